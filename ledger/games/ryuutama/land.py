"""Terrain, weather and the ground that a day covers."""

from fractions import Fraction
from math import prod

from ledger.engine import WordCell
from ledger.games.ryuutama.schema import Terrain, Weather
from ledger.games.ryuutama.sheets import TravelParty


def marches(cell: WordCell) -> Fraction:
    return Fraction(cell.value or 0)


def terrain(party: TravelParty) -> Terrain:
    return party.game.rules("terrain", Terrain).get(party.terrain.value) or Terrain(name="No terrain")


def weather(party: TravelParty) -> Weather:
    return party.game.rules("weather", Weather).get(party.weather.value) or Weather(name="No weather")


def described(party: TravelParty) -> str:
    return f"{terrain(party).title}, {weather(party).title}".lower()


@TravelParty.target.parts
def _target(party: TravelParty) -> list[tuple[str, int]]:
    ground, sky = terrain(party), weather(party)
    return [(ground.title, ground.number), (sky.title, sky.modifier)]


@TravelParty.movement.parts
def _factors(party: TravelParty) -> list[tuple[str, str]]:
    paces = [(party.game.move(pace.slot).title, pace.value) for pace in party.pace.filled()]
    return [(terrain(party).title, terrain(party).movement), *paces]


@TravelParty.movement.worked_out
def _movement(party: TravelParty) -> str:
    return str(prod(Fraction(str(factor)) for _, factor in _factors(party)))

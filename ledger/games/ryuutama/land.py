"""Terrain, weather and the ground that a day covers."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from ledger.errors import NotUnderstood
from ledger.games.ryuutama.schema import Terrain, Weather
from ledger.rules.shapes import Scope, Shape
from ledger.rules.table import Table
from ledger.values import quote


class Share(Shape):
    """An exact number of days' march, stored as `3/2`."""

    def parse(self, text: str, scope: Scope, key: str) -> str:
        if not re.fullmatch(r"[0-9]{1,9}(/[1-9][0-9]{0,3}|\.[0-9]{1,3})?", text):
            raise NotUnderstood(f"{key} counts days of marching, and {quote(text)} doesn't.", "Type it like 2 or 3/2.")
        return str(Fraction(text))


def share(table: Table, path: str) -> Fraction:
    return Fraction(table.word(path) or 0)


def terrain(table: Table) -> Terrain:
    return table.game.rules("terrain", Terrain).get(table.word("party.terrain")) or Terrain(name="No terrain")


def weather(table: Table) -> Weather:
    return table.game.rules("weather", Weather).get(table.word("party.weather")) or Weather(name="No weather")


def surroundings(table: Table) -> tuple[str, str]:
    return table.word("party.terrain"), table.word("party.weather")


def described(table: Table) -> str:
    return f"{terrain(table).title}, {weather(table).title}".lower()


def target_parts(table: Table, party: str) -> list[tuple[str, int]]:
    ground, sky = terrain(table), weather(table)
    return [(ground.title, ground.number), (sky.title, sky.modifier)]


def movement_factors(table: Table, party: str) -> Iterator[tuple[str, str]]:
    ground = terrain(table)
    yield ground.title, ground.movement
    for path in table.under("party.pace"):
        yield table.game.move(path.rpartition(".")[2]).title, table.word(path)


def movement(table: Table, party: str) -> str:
    return str(prod(Fraction(factor) for _, factor in movement_factors(table, party)))

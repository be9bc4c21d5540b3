"""Food and water: eating them, and going without. `party.food` counts every meal, those of a special kind too."""

from functools import partial

from ledger.engine import MoveInPlay, NumberCell, bonuses
from ledger.errors import Refused
from ledger.forms import AMOUNT, Hint
from ledger.games.ryuutama import land
from ledger.games.ryuutama.schema import MENU, Food, figure
from ledger.games.ryuutama.sheets import Traveller, TravelParty, character
from ledger.games.ryuutama.switches import JourneyRules
from ledger.values import counted

PLAIN = "ration"
SPECIAL = ("fresh", "delicious", "disgusting")


def _food_beside(kinds: tuple[str, ...], party: TravelParty) -> int:
    return party.food.value - sum(party.number_named(kind).value for kind in kinds)


def _gain(party: TravelParty, special: NumberCell, amount: int) -> None:
    party.food.fill(amount)
    special.fill(amount)


def _lose(party: TravelParty, special: NumberCell, amount: int | None) -> None:
    lost = special.value if amount is None else min(amount, special.value)
    special.drain(lost)
    party.food.drain(lost)


for _hooks in (TravelParty.fresh, TravelParty.delicious, TravelParty.disgusting):
    _hooks.highest(partial(_food_beside, SPECIAL[: SPECIAL.index(_hooks.name)]))
    _hooks.on_mark(_gain)
    _hooks.on_clear(_lose)


def _pantry(party: TravelParty) -> dict[str, int]:
    """The meals of each kind, in the order that they are eaten."""
    return {kind: _food_beside(SPECIAL, party) if kind == PLAIN else party.number_named(kind).value for kind in MENU}


def eat(move: MoveInPlay) -> None:
    """A meal by choice. It is the eater's food for the day, so upkeep won't feed them again."""
    party, eater = TravelParty(move.play), character(move.play, move.who)
    pantry = _pantry(party)
    kind = move.details.word("food") or next((kind for kind in MENU if pantry[kind] > 0), PLAIN)
    if kind not in MENU:
        raise Refused(f"There is no {kind} food in these rules.")
    stock, name = (party.food, "plain") if kind == PLAIN else (party.number_named(kind), kind)
    if stock.require(pantry[kind] > 0, f"The party has no {name} food.", Hint("Add some", "gain", stock, AMOUNT)):
        stock.clear(1)
    _digest(eater, kind)
    eater.today.include("eat")


def _digest(eater: Traveller, kind: str) -> None:
    play, food = eater.play, eater.game.rule("food", kind, Food)
    with play.because(f"{kind} food"):
        if food.condition:
            bonuses.drop(play, eater.path, lambda held: held.source == play.cause)
            bonuses.grant(play, eater.path, "bonus", food.condition, move="condition")
        if food.sickens_at is not None and eater.condition.value <= food.sickens_at:
            eater.mp.drain((eater.mp.value + 1) // 2)


def _feed_the_animals(party: TravelParty, pantry: dict[str, int], water: int) -> int:
    """From what the travellers have left. Returns the water that is left then."""
    play = party.play
    kept_free = (talent.animals for traveller in Traveller.present(play) for talent in traveller.talents)
    mouths = sum(heads for _, heads in party.herd) - figure(play, "free-animals") - sum(kept_free)
    if (needed := max(0, mouths) * figure(play, "animal-feed")) == 0:
        return water
    eaten, drunk = 0, min(water, needed)
    for kind in MENU:
        taken = min(needed - eaten, pantry[kind])
        pantry[kind], eaten = pantry[kind] - taken, eaten + taken
    short = f", short of the {needed} of each needed" if min(eaten, drunk) < needed else ""
    play.remark(f"Feeding {counted(mouths, 'animal')} takes {eaten} food and {drunk} water{short}.")
    return water - drunk


def take_upkeep(party: TravelParty) -> None:
    """The party is served in the order it was added, so the last go short first."""
    play = party.play
    if not JourneyRules(play).upkeep:
        return
    meals, thirst = figure(play, "meals-a-day"), land.terrain(party).water
    # Served on paper first, so that each supply changes once and the reply stays short.
    pantry, water = _pantry(party), party.water.value
    for traveller in Traveller.present(play):
        wanted = max(0, meals - 1) if "eat" in traveller.today else meals
        for kind in MENU:
            if eaten := min(wanted, pantry[kind]):
                pantry[kind], wanted = pantry[kind] - eaten, wanted - eaten
                _digest(traveller, kind)
        if wanted or water < thirst:
            traveller.hunger.fill(1, "short of food" if wanted else "short of water")
        else:
            traveller.hunger.put(0, "upkeep")
        water = max(0, water - thirst)
    water = _feed_the_animals(party, pantry, water)
    for kind in MENU:
        if pantry[kind] and play.game.rule("food", kind, Food).spoils:
            play.remark(f"{pantry[kind]} {kind} food spoiled.")
            pantry[kind] = 0
    for special in map(party.number_named, SPECIAL):
        special.drain(special.value - pantry[special.name], "upkeep")
    party.food.drain(party.food.value - sum(pantry.values()), "upkeep")
    party.water.drain(party.water.value - water, "upkeep")

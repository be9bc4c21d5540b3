"""Food and water: finding them, eating them and going without."""

from collections.abc import Callable

from ledger.errors import Refused
from ledger.games.ryuutama import land
from ledger.games.ryuutama.schema import Food, figure
from ledger.games.ryuutama.traveller import Traveller
from ledger.rules import bonuses
from ledger.rules.fields import Field
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.table import Table

PLAIN = "ration"
SPECIAL = ("fresh", "delicious", "disgusting")
MENU = ("fresh", PLAIN, "delicious", "disgusting")  # the order in which upkeep eats


def _food_field(kind: str) -> Field:
    """`party.food` counts every meal, and this says how many of them are of one kind."""

    def most(table: Table, party: str) -> int:
        earlier = SPECIAL[: SPECIAL.index(kind)]
        return table.number("party.food") - sum(table.number(f"party.{other}") for other in earlier)

    def gain(play: Play, path: str, amount: int) -> None:
        play.fill("party.food", amount)
        play.fill(path, amount)

    def lose(play: Play, path: str, amount: int | None) -> None:
        lost = play.number(path) if amount is None else min(amount, play.number(path))
        play.drain(path, lost)
        play.drain("party.food", lost)

    return Field(kind, hi=most, mark=gain, clear=lose, label=f"{kind} food", group="Supplies", status=True)


def _capacity(quality: str) -> Callable[[Table, str], list[tuple[str, int]]]:
    def parts(table: Table, party: str) -> list[tuple[str, int]]:
        items = (item for owner in (*table.present(), party) for item in table.things("item", owner))
        return [(table.name(item), amount) for item in items if (amount := table.number(f"{item}.{quality}"))]

    return parts


FIELDS = (
    *(Field(name, group="Supplies", pool=True, always=True) for name in ("food", "water", "herbs")),
    *map(_food_field, SPECIAL),
    Field("beds", parts=_capacity("sleeps"), group="Supplies"),
    Field("barrels", parts=_capacity("holds"), label="room for water", group="Supplies"),
)


def catch(move: MoveInPlay) -> int:
    """The rations that a hunt brings in."""
    if move.rolled is None or move.rolled.target is None or move.outcome == "fumble":
        return 0
    return max(move.total - move.rolled.target, figure(move.play, "critical-catch") * (move.outcome == "critical"))


def _stock(table: Table, kind: str) -> int:
    if kind == PLAIN:
        return table.number("party.food") - sum(table.number(f"party.{other}") for other in SPECIAL)
    return table.number(f"party.{kind}")


def _next_meal(table: Table) -> str:
    return next((kind for kind in MENU if _stock(table, kind) > 0), PLAIN)


def eat(move: MoveInPlay) -> None:
    """A meal by choice. It is the eater's food for the day, so upkeep won't feed them again."""
    play, eater = move.play, Traveller.named(move.play, move.who)
    kind = move.details.word("food") or _next_meal(play)
    if kind not in MENU:
        raise Refused(f"There is no {kind} food in these rules.")
    reason = f"The party has no {'plain' if kind == PLAIN else kind} food."
    stock = "party.food" if kind == PLAIN else f"party.{kind}"
    if play.require(_stock(play, kind) > 0, f"cost:{stock}", reason, f"Add some: tally gain {stock} N"):
        play.clear(stock, 1)
    _digest(play, eater, kind)
    play.include(eater.path("today"), ["eat"])


def _digest(play: Play, eater: Traveller, kind: str) -> None:
    food = play.game.rule("food", kind, Food)
    with play.because(f"{kind} food"):
        if food.condition:
            bonuses.drop(play, eater.who, lambda bonus: bonus.source == play.cause)
            bonuses.grant(play, eater.who, "bonus", food.condition, move="condition")
        if food.sickens_at is not None and eater.number("condition") <= food.sickens_at:
            play.drain(eater.path("mp"), (eater.number("mp") + 1) // 2)


def take_upkeep(play: Play) -> None:
    """The party is served in the order it was added, so the last go short first."""
    if not play.flag("rules.upkeep"):
        return
    party = [Traveller(play, pc) for pc in play.present()]
    meals, thirst = figure(play, "meals-a-day"), land.terrain(play).water
    # Served on paper first, so that each supply changes once and the reply stays short.
    pantry, water = {kind: _stock(play, kind) for kind in MENU}, play.number("party.water")
    for traveller in party:
        wanted = max(0, meals - ("eat" in traveller.words("today")))
        for kind in MENU:
            if eaten := min(wanted, pantry[kind]):
                pantry[kind], wanted = pantry[kind] - eaten, wanted - eaten
                _digest(play, traveller, kind)
        if wanted or water < thirst:
            play.fill(traveller.path("hunger"), 1, "short of food" if wanted else "short of water")
        else:
            play.put(traveller.path("hunger"), 0, "upkeep")
        water = max(0, water - thirst)
    for kind in MENU:
        if pantry[kind] and play.game.rule("food", kind, Food).spoils:
            play.remark(f"{pantry[kind]} {kind} food spoiled.")
            pantry[kind] = 0
    for kind in SPECIAL:
        play.drain(f"party.{kind}", play.number(f"party.{kind}") - pantry[kind], "upkeep")
    play.drain("party.food", play.number("party.food") - sum(pantry.values()), "upkeep")
    play.drain("party.water", play.number("party.water") - water, "upkeep")

"""Items with their wear and Value, and the load that they add up to."""

from collections.abc import Iterator, Mapping

from ledger import limits
from ledger.events import Added, Change
from ledger.games.root.words import NEW_ITEM, RANGES
from ledger.names import slug, titled
from ledger.rules import things
from ledger.rules.asks import Owed
from ledger.rules.details import Details
from ledger.rules.fields import Field, Kind, track
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect
from ledger.rules.shapes import Flag, Many, Word
from ledger.rules.table import Table
from ledger.values import Value, listed

_BASE_LOAD = 4


def owner(item: str) -> str:
    return item.partition(".")[0]


def handle(item: str) -> str:
    return item.rpartition(".")[2]


def is_whole(table: Table, item: str) -> bool:
    return table.word(f"{item}.state") != "destroyed"


def gear(table: Table, who: str) -> list[str]:
    return [item for item in table.things("item", who) if is_whole(table, item)]


def weapons(table: Table, who: str) -> list[str]:
    return [item for item in gear(table, who) if table.words(f"{item}.range")]


def armor(table: Table, who: str) -> list[str]:
    return [item for item in gear(table, who) if table.flag(f"{item}.armor")]


def expect_whole(play: Play, item: str) -> bool:
    whose = f"{play.name(owner(item))}'s {play.name(item)}"
    return play.require(is_whole(play, item), f"destroyed:{item}", f"{whose} is destroyed.", "Use another item.")


def create(move: MoveInPlay, unnamed: str, defaults: Mapping[str, Value]) -> str:
    """Add the item that a move brings, with whatever details of `add item` were typed on the move."""
    play, name = move.play, move.details.word("name")
    # Of two treasures picked at once, the name goes to the first.
    if Added(f"{move.who}.{slug(name)}", "item") in play.events:
        name = ""
    given = {**defaults, **{key: value for key, value in move.details.items() if key in NEW_ITEM and key != "name"}}
    item = f"{move.who}.{slug(name) if name else f'{unnamed}-{play.entry}'}"
    while not name and play.kind(item):
        item += "+"
    if name and name not in (handle(item), titled(handle(item))):
        given["name"] = name
    things.add(play, "item", item, given)
    return item


def check_loads(play: Play) -> None:
    """Refuse an entry that has piled more on someone than they can lift."""
    heavier = (
        owner(event.path)
        for event in play.events
        if isinstance(event, Change) and event.path.endswith(".load") and _grew(event)
    )
    for who in dict.fromkeys(heavier):
        load, most = play.number(f"{who}.load"), play.number(f"{who}.load.max")
        reason = f"{play.name(who)} would carry {load} Load, and can carry {most} at most."
        play.require(load <= most, f"load:{who}", reason, f"Put something down: tally remove {who}.ITEM")


def _grew(change: Change) -> bool:
    return isinstance(change.after, int) and isinstance(change.before, int) and change.after > change.before


def _mend(move: MoveInPlay, effect: Effect) -> None:
    play = move.play
    worn = [item for item in gear(play, move.who) if play.number(f"{item}.wear")]
    if "with" not in move.details and len(worn) > 1:
        raise Owed("with", f"the item to mend: {listed(map(handle, worn), 'or')}", "with=ITEM")
    for item in move.details.words("with") if "with" in move.details else worn:
        play.clear(f"{item}.wear", effect.amount)


def _mark_wear(play: Play, path: str, amount: int) -> None:
    if play.fill(path, amount):
        play.put(f"{path.removesuffix('.wear')}.state", "destroyed", "wear overflowed")


def _clear_wear(play: Play, path: str, amount: int | None) -> None:
    expect_whole(play, path.removesuffix(".wear"))
    play.drain(path, play.number(path) if amount is None else amount)


def _build(table: Table, item: str) -> dict[str, int]:
    return {
        "wear boxes": table.number(f"{item}.wear.max"),
        "further ranges": max(0, len(table.words(f"{item}.range")) - 1),
        "tags": len(table.words(f"{item}.tags")),
        "flaws": -len(table.words(f"{item}.flaws")),
    }


def _value(table: Table, item: str) -> Iterator[tuple[str, int]]:
    parts = _build(table, item) | {"set by hand": table.number(f"{item}.premium")}
    parts["never below 0"] = max(0, -sum(parts.values()))
    return ((name, amount) for name, amount in parts.items() if amount)


def _set_value(play: Play, path: str, value: Value) -> None:
    """Keep the difference from the formula, so that a tag added later still counts."""
    item = path.removesuffix(".value")
    play.put(f"{item}.premium", (value if isinstance(value, int) else 0) - sum(_build(play, item).values()))


def _prepare(play: Play, item: str, details: Details) -> None:
    if "boxes" in details:
        details["wear.max"] = details["boxes"]
    if details.words("range"):
        details.setdefault("deals", 1)


def _carried(table: Table, who: str) -> Iterator[tuple[str, int]]:
    return ((table.name(item), table.number(f"{item}.load")) for item in gear(table, who))


def _limit(table: Table, who: str) -> list[tuple[str, int]]:
    return [("base", _BASE_LOAD), ("Might", max(-_BASE_LOAD, table.number(f"{who}.might")))]


def is_burdened(table: Table, who: str) -> bool:
    return table.number(f"{who}.load") > table.number(f"{who}.load.limit")


LOAD = (
    Field("load", parts=_carried, group="Load", always=True, announce=True),
    Field("load.limit", parts=_limit, group="Load", always=True),
    Field("load.max", derive=lambda table, who: 2 * table.number(f"{who}.load.limit"), group="Load"),
    Field("burdened", Flag(), derive=is_burdened, group="Load", status=True, announce=True),
)
ITEM = Kind(
    "item",
    (
        # A player may always give an item its last use, so wear is never too dear.
        *track(Field("wear", counts="marked", mark=_mark_wear, pay=_mark_wear, clear=_clear_wear, group="Item"), 1),
        Field("state", Word("ok", "destroyed"), "ok", group="Item"),
        Field("range", RANGES, group="Item"),
        Field("deals", group="Item"),
        Field("armor", Flag(), group="Item"),
        Field("tags", Many(Word()), group="Item"),
        Field("flaws", Many(Word()), group="Item"),
        Field("load", default=1, group="Item"),
        Field("value", parts=_value, set=_set_value, group="Item", always=True),
        Field("premium", lo=-limits.NUMBER, label="Value beyond its build", signed=True),
    ),
    owners=("pc",),
    details={"boxes": NEW_ITEM["boxes"]},
    prepare=_prepare,
)
EFFECTS = {"mend": _mend, "treasure": lambda move, effect: create(move, "treasure", {"value": effect.amount})}

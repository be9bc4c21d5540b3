"""Things and money changing hands: gifts, purchases, sales, and items that are used up."""

from ledger.engine import things
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.events import Marked
from ledger.forms import Hint
from ledger.kit.evidence import growth
from ledger.model.details import Details
from ledger.model.fields import Field
from ledger.model.schema import Gear
from ledger.model.table import Table
from ledger.values import Value, counted, listed

TRADES = ("give", "buy", "sell")  # the verbs, for a review that must tell them from loot
_OF_THE_LOT = ("weight", "price")  # where an item has these, they are for all its uses together


def can_be_handed_over(field: Field) -> bool:
    return field.shape.holds is int and not field.slot and (field.pool or field.spend is not None)


def receive(play: Play, path: str, amount: int) -> None:
    """Nothing that was paid for or handed over is lost at a cap without a word."""
    before = len(play.events)
    play.mark(path, amount)
    marks = (event for event in play.events[before:] if isinstance(event, Marked))
    lost = sum(mark.asked - (growth(mark)) for mark in marks if mark.asked)
    play.require(lost <= 0, f"room:{path}", f"{play.label(path)} has no room for {lost} of that.")


def count_of(table: Table, item: str) -> int:
    """How many an item stands for, in a game whose items have a `count`."""
    field = table.locate(path := f"{item}.count")[1]
    return table.number(path) if field and field.since else 1  # any other is a homebrew pool


def stack_of(table: Table, item: str) -> tuple[str, int]:
    """The field that says how many of an item there are, and how many. Three potions are one item with three uses."""
    count, uses = count_of(table, item), table.number(f"{item}.uses")
    return ("count", count) if count > 1 or (not uses and table.has(f"{item}.count")) else ("uses", max(1, uses))


def take_uses(play: Play, item: str, amount: int) -> dict[str, int]:
    """Returns the numbers that leave with them. What won't divide stays."""
    fields, uses = play.game.kinds["item"].fields, play.number(f"{item}.uses")
    if amount > uses:
        hint = Hint("If it has more", "set", f"{item}.uses", amount)
        raise Refused(f"{play.name(item)} has {counted(uses, 'use')}, not {amount}.", hint)
    names = ("uses", *(name for name in _OF_THE_LOT if name in fields))
    shares = {name: play.number(f"{item}.{name}") * amount // uses for name in names}
    for name, share in shares.items():
        play.put(f"{item}.{name}", play.number(f"{item}.{name}") - share)
    return shares


def give_uses(play: Play, item: str, to: str, amount: int) -> None:
    """They join the same thing if the taker has it, and are otherwise a new item like this one."""
    is_kept, shares = _is_kept_by(play, item, to), take_uses(play, item, amount)
    theirs, likeness = f"{to}.{item.rpartition('.')[2]}", _likeness(play, item)
    if is_kept and play.kind(theirs) == "item" and _likeness(play, theirs) == likeness:
        for name, share in shares.items():
            play.put(f"{theirs}.{name}", play.number(f"{theirs}.{name}") + share)
    elif is_kept:
        path = things.free_paths(play, theirs)[0]
        if path != theirs and "name" in likeness:
            likeness["name"] = things.numbered(str(likeness["name"]), path)
        things.add(play, "item", path, likeness | shares)


def _likeness(table: Table, item: str) -> dict[str, Value]:
    """What each of its uses has in common. A value that would have a default is there even if it is nothing."""
    fields = (field for field in table.game.kinds["item"].fields.values() if not (field.derived or field.slot))
    own = (field for field in fields if field.lapses != "given" and field.name not in ("uses", *_OF_THE_LOT))
    values = ((field, table.get(f"{item}.{field.name}")) for field in own)
    return {field.name: value for field, value in values if value or field.default is not None}


def _is_kept_by(table: Table, item: str, to: str) -> bool:
    """Someone who is no player, and has no sheet for it, takes it out of the ledger."""
    owners = table.game.kinds[table.kind(item)].owners
    if table.kind(to) == "party" and "party" not in owners:
        raise Refused(f"Somebody has to carry {table.name(item)}.", f"Name a {listed(owners, 'or')}.")
    return table.kind(to) in owners


def give_item(play: Play, item: str, to: str) -> str:
    """Returns its new path, if it has one."""
    if _is_kept_by(play, item, to):
        return things.hand_over(play, item, to)
    things.remove(play, item)
    return ""


def give_some(play: Play, giver: str, name: str, amount: int, to: str) -> None:
    is_counted = play.has(f"{to}.{name}")
    if not is_counted and play.kind(to) in ("pc", "party"):
        raise Refused(
            f"{play.name(to)} has no {name} to add it to.", Hint("To use it up", "spend", f"{giver}.{name}", amount)
        )
    play.spend(f"{giver}.{name}", amount)
    if is_counted:
        receive(play, f"{to}.{name}", amount)


def listed_gear(table: Table, ware: str) -> Gear | None:
    gear = table.game.catalogue["gear"].get(ware)
    return gear if isinstance(gear, Gear) else None


def supply_of(table: Table, who: str, ware: str) -> str:
    """The pool that a ware of this name goes into: their own, or else the party's. An item of theirs comes first."""
    for path in () if table.kind(f"{who}.{ware}") else (f"{who}.{ware}", f"party.{ware}"):
        if (field := table.locate(path)[1]) and field.pool and can_be_handed_over(field):
            return path
    return ""


def acquire(play: Play, who: str, ware: str, count: int, details: Details) -> None:
    """More of a thing with uses adds to its uses. More of anything else is numbered on."""
    if supply := supply_of(play, who, ware):
        receive(play, supply, count)
        return
    gear, item = listed_gear(play, ware), f"{who}.{ware}"
    given = Details((gear.details() if gear else {}) | details)
    uses = given.number("uses") or (1 if given.word("heals") or play.word(f"{item}.heals") else 0)
    if uses and play.kind(item):
        play.fill(f"{item}.uses", uses * count)
    elif uses:
        things.add(play, "item", item, {**given, "uses": uses * count})
    else:
        for path in things.free_paths(play, item, count):
            name = {"name": things.numbered(given.word("name"), path)} if "name" in given and path != item else {}
            things.add(play, "item", path, given | name)


def use_up(play: Play, item: str) -> None:
    uses = f"{item}.uses"
    reason = f"{play.name(item.partition('.')[0])}'s {play.name(item)} has no uses left."
    owner, _, handle = item.partition(".")
    hint, listing = Hint("If it has", "set", uses, 1), gear.details() if (gear := listed_gear(play, handle)) else {}
    if "heals" in listing and not play.word(f"{item}.heals"):
        numbers = {f"{handle}.{key}": listing[key] for key in ("uses", "heals") if key in listing}
        hint = Hint("It was added without its listed numbers. To give it those", "set", owner, **numbers)
    play.require(play.number(uses), f"cost:{uses}", reason, hint)
    play.drain(uses, 1)

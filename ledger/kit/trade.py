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
from ledger.values import listed

TRADES = ("give", "buy", "sell")  # the verbs, for a review that must tell them from loot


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


def give_item(play: Play, item: str, to: str) -> str:
    """Returns its new path. Someone who is no player, and has no sheet for it, takes it out of the ledger."""
    owners = play.game.kinds[play.kind(item)].owners
    if play.kind(to) in owners:
        return things.hand_over(play, item, to)
    if play.kind(to) == "party":
        raise Refused(f"Somebody has to carry {play.name(item)}.", f"Name a {listed(owners, 'or')}.")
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

"""The turns of an evening's story, found by what its entries changed: who came and fell, and where the party went."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.sheets import owner_of
from ledger.entries import Record
from ledger.events import Added, Change
from ledger.kit import foes
from ledger.kit.evidence import growth
from ledger.model.table import Table
from ledger.names import titled
from ledger.state import rewind
from projections.phrasebook import filled
from projections.sentences import Teller, sentence

FELL = "went down"


class Turn(NamedTuple):
    """What befell `who`, as the rest of a sentence. With nobody, `what` is the whole of one."""

    who: tuple[str, ...]
    what: str
    opens_a_scene: bool = False
    ends_a_scene: bool = False


def turns_of(teller: Teller) -> dict[int, list[Turn]]:
    """By entry. The evening is walked backwards, so that each is seen on the table it left and the one it met."""
    table, found = Table(teller.game, dict(teller.night.table.state)), dict[int, list[Turn]]()
    for record in reversed(teller.night.records):
        touched = dict.fromkeys(owner_of(change.path) for change in record.each(Change))
        down = [npc for npc in touched if table.kind(npc) == "npc" and foes.is_beaten(table, npc)]
        down += (owner_of(change.path) for change in record.each(Change) if _looks_down(change))
        changes = list(_changes(teller, table, record))
        rewind(table.state, record.events)
        fell = (npc for npc in dict.fromkeys(down) if table.kind(npc) and not foes.is_beaten(table, npc))
        falls = (Turn((npc,), FELL) for npc in fell)
        found[record.number] = [*_comings(record), *falls, *changes, *_endings(teller, table, record)]
    return found


def told(teller: Teller, turns: list[Turn]) -> list[str]:
    """A sentence for each, but that those to whom the same thing happened share one."""
    alike: dict[str, list[str]] = {}
    for turn in turns:
        alike.setdefault(turn.what, []).extend(turn.who)
    return [sentence(f"{teller.names(who)} {what}" if who else what) for what, who in alike.items() if what]


def _looks_down(change: Change) -> bool:
    """The players are told this of a rough foe, in place of its numbers."""
    return change.path.endswith(".looks") and change.after == foes.DOWN and bool(change.before)


def _comings(record: Record) -> Iterator[Turn]:
    for added in record.each(Added):
        if added.kind in ("pc", "npc"):
            yield Turn((added.thing,), "joined the party" if added.kind == "pc" else "came on the scene")


def _changes(teller: Teller, table: Table, record: Record) -> Iterator[Turn]:
    """`table` is as the entry left it."""
    added = {event.thing for event in record.each(Added)}
    for change in record.each(Change):
        thing, _, field = change.path.partition(".")
        kind = table.kind(thing) if thing not in added and change.before != change.after else ""
        if change.path == "party.at" and change.after:
            yield Turn(("party",), f"came to {teller.table.name(str(change.after))}", opens_a_scene=True)
        elif change.path in teller.book.changes and change.before != change.after and record.intent.verb != "new":
            yield Turn((), _with_values(table, teller.book.changes[change.path]), opens_a_scene=True)
        elif kind == "pc" and (field, change.after) == ("retired", True):
            yield Turn((thing,), "retired")
        elif kind == "pc" and field == "state" and change.after in teller.book.states:
            yield Turn((thing,), teller.book.states[str(change.after)])
        elif (
            kind == "pc" and field.endswith(".reputation") and record.intent.verb not in ("remove", "set", "reconcile")
        ):
            way = "rose" if growth(change) > 0 else "sank"
            yield Turn((thing,), f"{way} in the eyes of {teller.table.name(field.partition('.')[0])}")
        elif kind in teller.game.clocks and field == table.game.kinds[kind].main:
            yield from _on_a_clock(table, thing, change)


def _on_a_clock(table: Table, clock: str, change: Change) -> Iterator[Turn]:
    step = table.word(f"{clock}.step")
    if not steps_left(table, clock):
        yield Turn((), f"Time ran out on {table.name(clock)}" + (f": {titled(step).lower()}" if step else ""))
    elif step and growth(change) > 0:
        yield Turn((), f"{table.name(clock)} moved on: {titled(step).lower()}")


def steps_left(table: Table, clock: str) -> int:
    """Before it is full, or has counted down."""
    path = f"{clock}.{table.game.kinds[table.kind(clock)].main}"
    field = table.field(path)[1]
    return table.number(path) if field.counts == "left" else table.bounds(clock, field)[1] - table.number(path)


def _endings(teller: Teller, table: Table, record: Record) -> Iterator[Turn]:
    """`table` is as the entry met it."""
    intent = record.intent
    if intent.verb == "end":
        yield Turn((), "", ends_a_scene=True)
    elif intent.verb in ("roll", "use") and (phrase := teller.book.scenes.get(intent.what)):
        yield Turn((), _with_values(table, phrase), ends_a_scene=True)
    elif intent.verb == "remove":
        standing = (npc for npc in intent.who if table.kind(npc) == "npc" and not foes.is_beaten(table, npc))
        yield from (Turn((npc,), "left the scene") for npc in standing if not intent.what)


def _with_values(table: Table, phrase: str) -> str:
    return filled(phrase, lambda path: str(table.get(path)).replace("-", " "))

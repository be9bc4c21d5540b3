"""Keeping an old entry's recorded amounts when today's rules would price it differently."""

from collections.abc import Sequence

from msgspec import structs

from ledger.errors import Refused
from ledger.events import Change, Changed, Event, Happening, Remarked
from ledger.model.table import Table
from ledger.state import PRIVATE, store
from ledger.values import Value, zero_like


def amounts(events: Sequence[Happening]) -> list[object]:
    """What the events did, apart from the values they started from."""
    return [
        (event.path, _step(event)) if isinstance(event, Change) else event
        for event in events
        if not isinstance(event, Remarked)
    ]


def carried_over(events: Sequence[Event], table: Table) -> tuple[Event, ...] | None:
    """The same amounts on another table, or None if they don't fit its ranges."""
    table, carried = Table(table.game, dict(table.state)), []
    for event in events:
        if isinstance(event, Change):
            held = table.state.get(event.path)
            if (held or None) != (event.before or None):
                if event.path.startswith(PRIVATE):
                    return None
                held = zero_like(event.before or event.after) if held is None else held
                event = structs.replace(event, before=held, after=_stepped(event, held))
            if not _fits(table, event):
                return None
            store(table.state, event.path, event.after)
        carried.append(event)
    return tuple(carried)


def _step(change: Change) -> object:
    before, after = change.before, change.after
    if not isinstance(change, Changed):
        if isinstance(before, int) and isinstance(after, int):
            return after - before
        if isinstance(before, tuple) and isinstance(after, tuple):
            return set(after) - set(before), set(before) - set(after)
    return after


def _stepped(change: Change, held: Value) -> Value:
    step = _step(change)
    if isinstance(change, Changed):
        return change.after
    if isinstance(step, tuple):
        return tuple(sorted({*(held if isinstance(held, tuple) else ()), *step[0]} - step[1]))
    return held + step if isinstance(step, int) and isinstance(held, int) else change.after


def _fits(table: Table, change: Change) -> bool:
    if change.path.startswith(PRIVATE):
        return True
    try:
        thing, field = table.field(change.path)
    except Refused:
        return False
    if field.shape.holds is not int or not isinstance(change.after, int):
        return True
    lo, hi = table.bounds(thing, field)
    return lo <= change.after <= hi

"""Changed values, ready to show as before → after."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from ledger.engine.things import DEFAULT
from ledger.events import (
    Change,
    Cleared,
    Happening,
    Marked,
)
from ledger.model.table import Table
from ledger.state import PRIVATE
from ledger.values import Value, show, those_that_hold, zero_like


class Step(Struct, frozen=True):
    """A value that changed. `lost` is what a cap or a floor kept out."""

    path: str
    who: str
    name: str
    label: str
    before: Value
    after: Value
    cause: str = ""
    lost: int = 0

    @property
    def text(self) -> str:
        notes = those_that_hold((self.cause, self.cause), (f"{self.lost} didn't fit", self.lost))
        return f"{self.name} · {self.label} {self.arrow}" + (f" ({', '.join(notes)})" if notes else "")

    @property
    def arrow(self) -> str:
        before, after = show(self.before, in_order=True), show(self.after, in_order=True)
        return f"stays {after}" if self.before == self.after else f"{before} → {after}"


def step_of(table: Table, change: Change, cause: str = "") -> Step:
    zero, lost = zero_like(change.before or change.after), 0
    if isinstance(change, Marked) and isinstance(change.before, int) and isinstance(change.after, int):
        lost = max(0, change.asked - (change.after - change.before))
    before, after = (zero if value is None else value for value in (change.before, change.after))
    return Step(change.path, change.path.partition(".")[0], *table.split_label(change.path), before, after, cause, lost)


def steps_of(table: Table, events: Iterable[Happening], obvious: Sequence[str] = ()) -> list[Step]:
    """The changes worth telling. A cause that is `obvious` from the headline is left out."""
    found: list[Step] = []
    for event in events:
        if not isinstance(event, Change) or event.path.startswith(PRIVATE) or event.cause == DEFAULT:
            continue
        field = table.locate(event.path)[1]
        idle = isinstance(event, Cleared) and event.before == event.after and event.cause
        if not (idle or (field and field.quiet)):
            new = step_of(table, event, "" if event.cause in obvious else cause_of(table, event))
            # One line will do for a value that moves again for the same reason.
            last = next((each for each in reversed(found) if each.path == new.path), None)
            if last and last.cause == new.cause and last.before != new.after:
                found.remove(last)
                new = structs.replace(new, before=last.before, lost=last.lost + new.lost)
            found.append(new)
    return found


def cause_of(table: Table, change: Change) -> str:
    return move.title if (move := table.game.moves.get(change.cause)) else change.cause

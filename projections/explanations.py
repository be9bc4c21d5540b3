"""Why a value is what it is."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from ledger import Moment, NotUnderstood, Refused
from ledger.engine import bonuses
from ledger.entries import Record, Version
from ledger.events import Added, Change, Marked
from ledger.forms import Hint
from ledger.history.repricing import amounts
from ledger.history.timeline import as_typed
from ledger.kit.game import Game
from ledger.model.fields import Field
from ledger.model.table import Table
from ledger.state import ROUGH
from ledger.values import Value
from projections import lookup
from projections.changes import Step, cause_of, step_of
from projections.history import describe

_FEW = 6


class Reason(Struct, frozen=True):
    """What an entry does to the value now. If entry `corrected_by` changed that, `was` is what it first did."""

    entry: int
    session: int
    text: str
    changes: list[Step]
    reverted: bool
    corrected_by: int
    was: list[Step]


class Part(Struct, frozen=True):
    source: str
    value: Value


class Why(Struct, frozen=True):
    """A stored value has `reasons`, oldest first. A worked-out one has `parts`."""

    path: str
    label: str
    value: Value
    worked_out: bool
    parts: list[Part]
    reasons: list[Reason]
    more: bool


def why(moment: Moment, path: str | Sequence[str], limit: int | None = None) -> Why:
    if lookup.is_roll(moment, first := lookup.words_of(path)[0]):
        raise Refused("A roll is explained by its entry.", Hint("Type", "show", first.partition(".")[0]))
    walked = lookup.whole_path(moment, lookup.words_of(path))
    table, path = moment.table, walked.path
    if len(walked.who) > 1:
        raise NotUnderstood("why explains one value.", Hint("Name one character", "why", path))
    thing, field = table.field(path)
    if thing in table.private(ROUGH):
        return Why(path, table.label(f"{thing}.looks"), table.get(f"{thing}.looks"), True, [], [], False)
    if field.derived:
        parts = _worked_out_from(table, thing, field)
    else:
        parts = [Part(f"#{bonus.entry} {bonus}", bonus.amount) for bonus in bonuses.held(table, thing, field.name)]
        parts += (Part(*part) for part in Game.of(table).parts_of(table, path))
    found = [] if field.derived else list(islice(reasons(moment, path), None if limit is None else limit + 1))
    return Why(
        path,
        table.label(path),
        table.get(path),
        field.derived,
        parts,
        found[:limit][::-1],
        limit is not None and len(found) > limit,
    )


def reasons(moment: Moment, path: str) -> Iterator[Reason]:
    """Newest first, back to when the thing came into play."""
    thing = moment.table.locate(path)[0]
    for record in moment.places():
        now, first = _touching(record, path), _touching(as_typed(record.entry), path) if record.revised_by else []
        corrected = record.reverted or (record.revised_by and amounts(now) != amounts(first))
        if now or first:
            was = first or now if record.reverted else first if corrected else []
            yield _reason(moment, record, [] if record.reverted else now, was, record.revised_by if corrected else 0)
        if (
            record.intent.verb in ("add", "import")
            and not record.reverted
            and any(added.thing == thing for added in record.each(Added))
        ):
            return


def _worked_out_from(table: Table, thing: str, field: Field) -> list[Part]:
    """The parts that the game lists. Failing those, the values that it read, less the empty ones if it read many."""
    watched = _Watched(table)
    if field.parts and (parts := [Part(*part) for part in field.parts(watched, thing)]):
        return parts
    if field.derive:
        field.derive(watched, thing)
    read = [Part(source, value) for source, value in watched.read.items()]
    return read if len(read) <= _FEW else [part for part in read if part.value] or read


def _reason(moment: Moment, record: Record, now: list[Change], was: list[Change], corrected_by: int) -> Reason:
    changes, earlier = (
        [step_of(moment.table, each, cause_of(moment.table, each)) for each in side] for side in (now, was)
    )
    return Reason(
        record.number, record.session, describe(moment, record), changes, record.reverted, corrected_by, earlier
    )


def _touching(version: Version, path: str) -> list[Change]:
    """A gain lost at a cap is worth seeing, but not a clear that found nothing to clear."""
    changes = (event for event in version.events if isinstance(event, Change) and event.path == path)
    return [change for change in changes if change.before != change.after or isinstance(change, Marked)]


class _Watched(Table):
    """Notes what a worked-out value reads, so that no game has to explain one."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.game, table.state)
        self._table = table
        self.read: dict[str, Value] = {}

    def get(self, path: str) -> Value:
        value = self._table.get(path)
        if self._table.has(path):
            self.read[path] = value
        return value

    def _value(self, path: str) -> Value:
        return self.get(path)

    def things(self, kind: str, owner: str = "") -> tuple[str, ...]:
        things = self._table.things(kind, owner)
        self.read[f"{owner}'s {kind}s" if owner else f"{kind}s"] = tuple(thing.rpartition(".")[2] for thing in things)
        return things

"""The sheets at two moments, or beside the paper."""

from collections.abc import Mapping
from itertools import islice

from msgspec import Struct

from ledger import Moment, NotUnderstood
from ledger.engine.things import default_of
from ledger.events import Change, Changed
from ledger.forms import Hint
from ledger.language import paths
from ledger.model.shapes import Scope
from ledger.model.table import Table
from ledger.state import difference
from ledger.values import Value
from projections.changes import Step, step_of, steps_of
from projections.explanations import Reason, reasons

_RECENT = 5


class Diff(Struct, frozen=True):
    """From just after entry `start` to just after entry `end`."""

    start: int
    end: int
    added: list[str]
    removed: list[str]
    changes: list[Step]


class Suspect(Struct, frozen=True):
    """A recent change. It `explains` the gap if it is just that size, and then `command` takes it out."""

    entry: int
    text: str
    changes: list[Step]
    explains: bool
    command: str


class Gap(Struct, frozen=True):
    """`gap` is paper less ledger, for a number. A value that is `worked_out` can't be accepted as it stands."""

    key: str
    path: str
    label: str
    ledger: Value
    paper: Value
    gap: int | None
    worked_out: bool
    recent: list[Suspect]


class Reconciliation(Struct, frozen=True):
    who: str
    agreed: list[str]
    gaps: list[Gap]


def diff(moment: Moment, start: int | str, end: int | str | None = None) -> Diff:
    """Between two entries or sessions, as the table saw them. With no `end`, up to the moment itself."""
    first, last = moment.at(start), moment if end is None else moment.at(end)
    old, new = first.table, last.table
    was, now = list(old.everything()), list(new.everything())
    removed = [thing for thing in was if not new.kind(thing)]
    changes = steps_of(new, (change for change in difference(old.state, new.state) if _is_news(old, new, change)))
    for thing in (thing for thing in now if old.kind(thing)):
        for field in new.game.kinds[new.kind(thing)].fields.values():
            path = f"{thing}.{field.name}"
            if field.derived and field.group and not field.slot and old.get(path) != new.get(path):
                changes.append(step_of(new, Changed(path, old.get(path), new.get(path))))
    added = [thing for thing in now if not old.kind(thing)]
    return Diff(first.number, last.number, added, removed, sorted(changes, key=lambda step: step.path))


def reconcile(moment: Moment, who: str, paper: Mapping[str, str]) -> Reconciliation:
    """`paper` holds the sheet's values as they would be typed: `{"injury": "2"}`."""
    table, found = moment.table, paths.walk(moment.table, who.split(".") if "." in who else [who])
    if len(found.who) > 1 or found.rest or not paper:
        raise NotUnderstood(
            "reconcile takes one sheet and its values.", Hint("For example", "reconcile", found.who[0], KEY="VALUE")
        )
    agreed, gaps = [], []
    for key, text in paper.items():
        name, field = paths.field_of(
            table, found.who[0], table.game.kinds[table.kind(found.who[0])], f"{found.name}.{key}".lstrip(".")
        )
        path = f"{found.who[0]}.{name}"
        ours, theirs = table.get(path), field.shape.parse(text, Scope(table, found.who[0]), key)
        if _plain(ours) == _plain(theirs):
            agreed.append(path)
            continue
        gap = theirs - ours if type(ours) is int and type(theirs) is int else None
        recent = (
            () if field.derived else islice((reason for reason in reasons(moment, path) if reason.changes), _RECENT)
        )
        suspects = [_suspect(reason, gap, theirs) for reason in recent][::-1]
        gaps.append(Gap(key, path, table.label(path), ours, theirs, gap, field.derived and not field.set, suspects))
    return Reconciliation(found.path, agreed, gaps)


def _is_news(old: Table, new: Table, change: Change) -> bool:
    """Not a value that left with its thing, nor a default that came with one."""
    thing, field = new.locate(change.path)
    return field is not None and (bool(old.kind(thing)) or change.after != default_of(new, thing, field))


def _plain(value: Value) -> Value:
    return tuple(sorted(value)) or None if isinstance(value, tuple) else value or None


def _suspect(reason: Reason, gap: int | None, paper: Value) -> Suspect:
    before, after = reason.changes[0].before, reason.changes[-1].after
    explains = before - after == gap if type(before) is int and type(after) is int else _plain(before) == _plain(paper)
    return Suspect(reason.entry, reason.text, reason.changes, explains, f"revert {reason.entry}" if explains else "")

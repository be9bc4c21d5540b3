"""What to tell the table after a write."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from ledger.engine.debts import debts
from ledger.entries import BOOKKEEPING, CORRECTIONS, Entry
from ledger.events import Added, Change, Changed, Removed, Rolled
from ledger.forms import Hint
from ledger.kit.fixtures import END_OF_SCENE, END_OF_SESSION, NEW_SESSION
from ledger.model.table import Table
from ledger.receipt import Receipt, Written
from ledger.spelling import spell
from ledger.state import PRIVATE
from projections import wording
from projections.changes import Step, step_of, steps_of
from projections.debts import Debt, debt
from projections.inputs import Offer, offer

_DONE = {
    "undo": "Undid",
    "redo": "Redid",
    "revert": "Reverted",
    "restore": "Restored",
    "amend": "Amended",
    "strike": "Struck the words of",
}
_ASKED_FOR = ("review", "mark", "add", "set")  # the guided review goes on to ask what these hints would have typed


class Correction(Struct, frozen=True):
    """The later entries that were `restated`, reverted by a cascade, or `kept` as rulings. `notes` tells it briefly."""

    restated: list[int]
    cascaded: list[int]
    kept: list[int]
    repriced: list[int]
    would_differ: list[int]
    notes: list[str]


class Reply(Struct, frozen=True):
    """`earlier` is empty, except after `undo 3` and the like, which write several entries.

    `offers` are those of the `hints` that end in a command.
    """

    entry: int
    headline: str
    command: str
    rolls: list[Rolled]
    results: list[str]
    changes: list[Step]
    owed: list[Debt]
    hints: list[str]
    correction: Correction | None
    dry_run: bool
    earlier: "list[Reply]"
    offers: list[Offer] = []

    @property
    def remarks(self) -> list[str]:
        """The hints that are no offer."""
        return [
            hint for hint in self.hints if not any(each.command and hint.endswith(each.command) for each in self.offers)
        ]


def reply(receipt: Receipt) -> Reply:
    *earlier, last = (_reply(written, receipt.dry_run) for written in receipt.written)
    return structs.replace(
        last,
        hints=[*last.hints, *map(str, receipt.notices)],
        offers=last.offers + _offers(receipt.written[-1].after, receipt.notices),
        earlier=[structs.replace(each, owed=[]) for each in earlier],
    )


def plain_reply(receipt: Receipt) -> Reply:
    """For someone who is being asked questions, and has no use for details or for lines with blanks."""

    def plain(written: Written) -> Reply:
        hints = (hint for hint in written.hints if not (isinstance(hint, Hint) and hint.form.intent.verb in _ASKED_FOR))
        told = _reply(structs.replace(written, hints=tuple(hints)), receipt.dry_run)
        return structs.replace(told, headline=headline_of(written, with_details=False), owed=[])

    # An amendment there only takes a resolved bond's words off its sheet.
    *earlier, last = (plain(each) for each in receipt.written if each.entry.intent.verb != "amend")
    return structs.replace(last, earlier=earlier, hints=[*last.hints, *map(str, receipt.notices)])


def _offers(table: Table, hints: Sequence[str]) -> list[Offer]:
    return [offer(table, hint) for hint in dict.fromkeys(hints) if isinstance(hint, Hint)]


def _reply(written: Written, dry_run: bool) -> Reply:
    entry, subject, after = written.entry, written.subject, written.after
    told = entry.intent.verb not in BOOKKEEPING or entry.intent.verb in ("amend", "restore")
    results = wording.results(after, subject) if told else []
    helped = (version for version in entry.versions if version.number == subject.intent.changes_roll)
    waiting = {change.path for change in entry.events if isinstance(change, Change) and change.path.startswith("~asks")}
    correction, ways = _correction(written)
    hints = (*ways, *written.hints)
    return Reply(
        entry.number,
        headline_of(written),
        str(spell(entry.intent)),
        list(subject.each(Rolled)) if told else [],
        results + [f"#{roll.number} is now: {wording.headline(after, roll)}" for roll in helped],
        _changes(entry, written.before, after),
        [debt(after, each) for each in debts(after, optional=True) if each.path in waiting] if waiting else [],
        list(dict.fromkeys(map(str, hints))),
        correction,
        dry_run,
        [],
        _offers(after, hints),
    )


def headline_of(written: Written, with_details: bool = True) -> str:
    verb, subject = written.entry.intent.verb, written.subject
    table = written.before if verb in ("undo", "revert", "remove") else written.after
    text = wording.headline(table, subject, written.prose, with_details)
    if verb in _DONE:
        text = f"the {subject.intent.verb} of #{subject.intent.target}" if subject.intent.verb in CORRECTIONS else text
        return f"{_DONE[verb]} #{subject.number}: {text}"
    return f"Before #{written.entry.before}: {text}" if written.entry.before else text


def _changes(entry: Entry, before: Table, after: Table) -> list[Step]:
    events = entry.events
    # A thing's arrival or departure says enough, without a line for each of its values.
    moved = [
        change.path.removeprefix("~kind.")
        for change in events
        if isinstance(change, Change) and change.path.startswith("~kind.")
    ]
    inside = tuple(f"{thing}." for thing in moved)
    rest = [event for event in events if isinstance(event, Change) and not event.path.startswith(inside)]
    obvious = (entry.intent.what, entry.intent.verb, NEW_SESSION, END_OF_SESSION, END_OF_SCENE)
    found = steps_of(after, rest, obvious)
    if not any(isinstance(event, Added | Removed) for event in events):
        for thing in moved:
            was, now = bool(before.kind(thing)), bool(after.kind(thing))
            found.append(Step(thing, thing, (after if now else before).name(thing), "in play", was, now))
    return found + list(_announced(before, after, rest))


def _announced(before: Table, after: Table, changes: Sequence[Change]) -> Iterator[Step]:
    """Worked-out values that moved with the stored ones."""
    paths = (change.path for change in changes if not change.path.startswith(PRIVATE))
    for thing in dict.fromkeys(path.partition(".")[0] for path in paths):
        for field in (
            after.game.kinds[after.kind(thing)].fields.values() if after.kind(thing) and before.kind(thing) else ()
        ):
            path = f"{thing}.{field.name}"
            if field.announce and (old := before.get(path)) != (new := after.get(path)):
                yield step_of(after, Changed(path, old, new))


def _correction(written: Written) -> tuple[Correction | None, list[Hint]]:
    if not (found := written.consequences):
        return None, []
    from projections import consequences  # few writes need it

    cascaded, kept, rolls = ([item.entry for item in items] for items in (found.cascaded, found.kept, found.otherwise))
    notes = consequences.notes_on(written.after, found, written.subject.intent.changes_roll)
    return Correction(found.restated, cascaded, kept, found.repriced, rolls, notes), consequences.ways_to_apply(found)

"""The log, and one entry in full."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice

from msgspec import Struct

from ledger import Moment, Refused
from ledger.actions.verbs import TYPED
from ledger.entries import BOOKKEEPING, CORRECTIONS, Record
from ledger.events import Added, Change, Removed, Rolled
from ledger.forms import Hint, flagged
from ledger.history.timeline import as_typed
from ledger.language import paths
from ledger.model.details import Details
from ledger.names import choose, matches, slug
from ledger.spelling import spell
from projections import wording
from projections.changes import Step, steps_of

RECENT = 20


class Line(Struct, frozen=True):
    """`status` is `standing`, `reverted` or `undone`. `revised_by` is the latest correction to restate it, or 0.

    A `secret` one has to do with something that is kept from the players now.
    """

    entry: int
    time: str
    session: int
    verb: str
    who: tuple[str, ...]
    text: str
    command: str
    status: str
    revised_by: int
    before: int
    label: str
    by: str
    ruling: bool
    results: list[str]
    changes: list[Step]
    secret: bool = False


class Log(Struct, frozen=True):
    """Oldest first. `more` says that earlier entries match too."""

    entries: list[Line]
    more: bool


class Turn(Struct, frozen=True):
    """Something that entry `entry` did to the one being shown."""

    entry: int
    time: str
    what: str
    text: str
    undone: bool


class Shown(Struct, frozen=True):
    line: Line
    rolls: list[Rolled]
    history: list[Turn]


def log(
    moment: Moment,
    *,
    who: str = "",
    session: int | str | None = None,
    kind: str = "",
    tag: str = "",
    text: str = "",
    everything: bool = False,
    limit: int | None = RECENT,
) -> Log:
    """The standing timeline; or with `everything`, each entry as it was typed and what became of it."""
    records = moment.records() if everything else moment.standing()
    if session is not None:
        records = _of_session(records, moment.session_named(session))
    if who:
        # Someone who has left the table still has a past.
        gone = not matches(who, moment.table.spellings()) and any(
            event.thing == slug(who) for record in moment.records() for event in record.each(Added)
        )
        names = {slug(who)} if gone else set(paths.subjects(moment.table, who))
        records = (record for record in records if not names.isdisjoint(involved(record)))
    if kind:
        kinds = [*TYPED, *BOOKKEEPING, "import", *moment.table.game.moves]
        word = choose(
            singular if (singular := slug(kind).removesuffix("s")) in TYPED else kind,
            kinds,
            "kind of entry",
            "Give a command or a move.",
            newer=moment.table.game.newer("rule"),
        )
        records = (
            record
            for record in records
            if word == record.intent.verb or (word == record.intent.what and record.intent.verb in ("roll", "use"))
        )
    if slug(tag) == "secret":
        records = filter(moment.is_secret, records)
    elif tag:
        records = (record for record in records if slug(tag) in Details(record.intent.details).words("tag"))
    if needle := slug(text):
        records = (record for record in records if needle in slug(f"{describe(moment, record)} {spell(record.intent)}"))
    found = list(records if limit is None else islice(records, limit + 1))
    return Log([line(moment, record) for record in reversed(found[:limit])], limit is not None and len(found) > limit)


def show(moment: Moment, entry: int | str) -> Shown:
    number, turns = moment.entry_named(str(entry)), list[Turn]()
    for record in moment.records():
        if record.number <= number:
            break
        version = next((version for version in record.entry.versions if version.number == number), None)
        if version or record.intent.target == number:
            what = (
                record.intent.verb
                if record.intent.target == number
                else "cascade"
                if version and version.reverted
                else "restated"
            )
            text = (
                wording.headline(moment.table, version, moment.prose(version))
                if version and not version.reverted
                else ""
            )
            turns.append(Turn(record.number, timestamp(record.entry.time), what, text, record.status == "undone"))
    if moment.hides(record := moment.record(number)):
        raise Refused(f"#{number} is a secret note.", Hint("To read it", flagged("show", str(number), secrets="")))
    first = as_typed(record.entry)
    typed = wording.headline(moment.table, first, "" if record.intent.target else moment.prose(first))
    turns.append(Turn(number, timestamp(record.entry.time), "entered", typed, False))
    return Shown(line(moment, record), list(record.each(Rolled)), turns[::-1])


def line(moment: Moment, record: Record) -> Line:
    entry, intent, table = record.entry, record.intent, moment.table
    inside = tuple(f"{event.thing}." for event in record.events if isinstance(event, Added | Removed))
    changes = (change for change in record.each(Change) if not change.path.startswith(inside))
    return Line(
        record.number,
        timestamp(entry.time),
        record.session,
        intent.verb,
        intent.who,
        describe(moment, record),
        str(spell(intent)),
        record.status,
        record.revised_by,
        entry.before,
        entry.label,
        entry.by,
        bool(record.waived),
        wording.results(table, record),
        steps_of(table, changes, (intent.what, intent.verb)),
        any(map(table.is_secret, involved(record))),
    )


def describe(moment: Moment, record: Record) -> str:
    # An amendment's own prose may be a secret's new wording, so it is only ever shown through that note.
    text = wording.headline(moment.table, record, "" if record.intent.target else moment.prose(record))
    new = next((version for version in record.entry.versions if version.number == record.intent.target), None)
    if record.intent.verb in CORRECTIONS and new and not (new.secret or moment.hides(new)):
        return f"{text}: {spell(new.intent)}"
    return text


def involved(record: Record) -> set[str]:
    """Whoever acted, was named, or had a value changed."""
    details = Details(record.intent.details)
    named = (word for key in details if key not in ("tag", "pick") for word in details.words(key))
    found = (*record.intent.who, *named, *(change.path for change in record.each(Change)))
    return {word.partition(".")[0].partition(":")[0] for word in found} | set(
        record.intent.what.split(".")[:1] if "." in record.intent.what else ()
    )


def timestamp(seconds: int) -> str:
    return datetime.fromtimestamp(max(0, min(seconds, 2**37)), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _of_session(records: Iterator[Record], session: int) -> Iterator[Record]:
    for record in records:
        if record.session < session:
            return
        if record.session == session:
            yield record

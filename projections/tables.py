"""The standing timeline as SQL tables, built with sqlite-utils. docs/sql.md describes them."""

import sqlite3
from collections.abc import Collection, Iterator

from sqlite_utils import Database

from ledger import Moment
from ledger.command import REMARKED_VERBS
from ledger.engine import rolls
from ledger.entries import Record
from ledger.events import Change, Rolled
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.model.details import Details
from ledger.model.notation import die_name
from ledger.spelling import spell
from ledger.state import PRIVATE, rewind
from ledger.values import Value, show, zero_like
from projections import sheets, wording
from projections.history import timestamp

_Rows = Iterator[tuple[object, ...]]
_BATCH = 2000
_LONGEST_EVENING = 20_000  # entries held at once for one session's review

COLUMNS = {
    "entries": "entry position session time verb who what command text label typist ruling",
    "notes": "entry session verb about tags text",
    "rolls": "entry session who move purpose dice faces modifier total target outcome physical dropped",
    "changes": "entry session who path before after delta asked cause",
    "sheets": "who kind field path value max",
    "reputation": "who faction reputation prestige rise_at notoriety fall_at",
    "pools": "who pool path value max",
    "reviews": "session who point title state evidence",
}
# `before`, `after` and `value` may hold a word, which SQLite keeps as it is. Numbers still compare as numbers.
_NUMBERS = (
    "entry position session ruling modifier total target physical before after delta asked value max "
    "reputation prestige rise_at notoriety fall_at"
)


def build(moment: Moment, file: str = "", wanted: Collection[str] = tuple(COLUMNS)) -> Database:
    """Into a new file, or by default a temporary one. Tables that aren't `wanted` are left empty."""
    database = Database(sqlite3.connect(file), execute_plugins=False)
    database.execute("PRAGMA journal_mode = OFF")
    database.conn.set_progress_handler(lambda: (moment.log.progress("Tabulating", 0, 0), 0)[1], 200_000)
    for name, columns in COLUMNS.items():
        types = {column: int if column in _NUMBERS.split() else str for column in columns.split()}
        keyed = name in ("entries", "notes")
        links = [("entry", "entries", "entry")] if name in ("notes", "rolls", "changes") else []
        database.table(name).create(types, pk="entry" if keyed else None, foreign_keys=links)
    batches: dict[str, list[tuple[object, ...]]] = {name: [] for name in wanted}

    def flush() -> None:
        for name, rows in batches.items():
            if rows:
                database.conn.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)
                rows.clear()

    for name, row in _rows(moment, wanted):
        batches[name].append(row)
        if len(batches[name]) >= _BATCH:
            flush()
    flush()
    # The story was read from its end, so its length is known only now.
    database.execute("UPDATE entries SET position = position + (SELECT count(*) FROM entries)")
    database.conn.commit()
    if "notes" in wanted:
        database.table("notes").enable_fts(["text"])
    return database


def _rows(moment: Moment, wanted: Collection[str]) -> Iterator[tuple[str, tuple[object, ...]]]:
    for name, present in (("sheets", _sheets), ("reputation", _reputation), ("pools", _pools)):
        yield from ((name, row) for row in (present(moment) if name in wanted else ()))
    makers = [
        (name, maker) for name, maker in (("notes", _notes), ("rolls", _rolls), ("changes", _changes)) if name in wanted
    ]
    if not (makers or "entries" in wanted or "reviews" in wanted):
        return
    state, night = dict(moment.head.state), list[Record]()
    after = moment.table
    for position, record in enumerate(moment.standing()):
        if "entries" in wanted:
            yield "entries", _entry(moment, record, -position)
        yield from ((name, row) for name, maker in makers for row in maker(moment, record))
        if "reviews" in wanted:
            rewind(state, record.events)
            if len(night) < _LONGEST_EVENING:
                night.append(record)
            if record.intent.verb == "start":
                yield from (("reviews", row) for row in _reviews(Evening(after, night[::-1], record.session)))
                after, night = moment.rulebooks.table(dict(state)), []


def _entry(moment: Moment, record: Record, position: int) -> tuple[object, ...]:
    intent, entry = record.intent, record.entry
    text = wording.headline(moment.table, record, moment.prose(record))
    where = (record.number, position, record.session, timestamp(entry.time))
    return (
        *where,
        intent.verb,
        ",".join(intent.who),
        intent.what,
        str(spell(intent)),
        text,
        entry.label,
        entry.by,
        bool(record.waived),
    )


def _notes(moment: Moment, record: Record) -> _Rows:
    if record.prose and record.intent.verb not in REMARKED_VERBS:
        details = Details(record.intent.details)
        about, tags = ",".join(details.words("about") or record.intent.who), ",".join(details.words("tag"))
        yield record.number, record.session, record.intent.verb, about, tags, moment.prose(record)


def _rolls(moment: Moment, record: Record) -> _Rows:
    for roll in record.each(Rolled):
        dice = " ".join(die_name(face.sides) for face in roll.faces if not face.dropped)
        faces = " ".join(str(face.value) for face in roll.shown) or None
        yield (
            record.number,
            record.session,
            roll.who,
            roll.move,
            roll.purpose,
            dice,
            faces,
            rolls.bonus_of(roll),
            roll.total,
            roll.target,
            roll.outcome,
            roll.physical,
            " ".join(str(face.value) for face in roll.faces if face.dropped and face.value is not None) or None,
        )


def _changes(moment: Moment, record: Record) -> _Rows:
    for change in record.each(Change):
        if not change.path.startswith(PRIVATE):
            before, after = (
                zero_like(change.before or change.after) if value is None else value
                for value in (change.before, change.after)
            )
            delta = after - before if type(before) is int and type(after) is int else None
            who = change.path.partition(".")[0]
            yield (
                record.number,
                record.session,
                who,
                change.path,
                _cell(before),
                _cell(after),
                delta,
                getattr(change, "asked", 0) or None,
                change.cause,
            )


def _sheets(moment: Moment) -> _Rows:
    table = moment.table
    for thing in table.everything():
        for _, cell in sheets.cells(table, thing):
            yield thing, table.kind(thing), cell.path[len(thing) + 1 :], cell.path, _cell(cell.value), cell.max


def _reputation(moment: Moment) -> _Rows:
    for each in sheets.reputation(moment).standings:
        yield each.who, each.faction, each.reputation, each.prestige, each.rise_at, each.notoriety, each.fall_at


def _pools(moment: Moment) -> _Rows:
    for row in sheets.pools(moment).pools:
        yield from ((row.who, cell.label, cell.path, _cell(cell.value), cell.max) for cell in row.cells)


def _reviews(night: Evening) -> _Rows:
    for section in Game.of(night.table).review(night):
        for each in section.questions:
            yield (
                night.session,
                section.who,
                each.id,
                each.title,
                each.state,
                ",".join(map(str, sorted({*each.evidence}))),
            )


def _cell(value: Value) -> int | str | None:
    return value if value is None or type(value) is int else show(value)

"""A read-only SQL query, bounded in time and memory. It runs on a copy, so it can't touch the campaign."""

import sqlite3
import time
from contextlib import closing

from msgspec import Struct

from ledger import Moment, NotUnderstood, Refused, limits
from ledger.forms import Hint
from ledger.values import listed, printable

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_HARMLESS_PRAGMAS = ("table_info", "table_list", "data_version")


class Answer(Struct, frozen=True):
    columns: list[str]
    rows: list[list[int | float | str | None]]


def sql(moment: Moment, query: str) -> Answer:
    from projections import tables

    query = printable(query)
    named = f"The tables are {listed(tables.COLUMNS)}."
    database = tables.build(moment, wanted=[name for name in tables.COLUMNS if name in query.lower()])
    with closing(database.conn) as connection:
        denied: list[int] = []
        deadline = time.monotonic() + limits.QUERY_SECONDS

        def is_late() -> bool:
            moment.log.progress("Querying", 0, 0)
            return time.monotonic() > deadline

        def authorize(action: int, subject: str | None, *_: str | None) -> int:
            # Opening a virtual table, as a search does, asks to update the schema without doing so.
            opening = action == sqlite3.SQLITE_UPDATE and subject == "sqlite_master"
            if action in _READING or opening or (action == sqlite3.SQLITE_PRAGMA and subject in _HARMLESS_PRAGMAS):
                return sqlite3.SQLITE_OK
            denied.append(action)
            return sqlite3.SQLITE_DENY

        connection.execute("PRAGMA query_only = ON")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.QUERY_VALUE_BYTES)
        connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, limits.QUERY_COLUMNS)
        connection.set_authorizer(authorize)
        connection.set_progress_handler(is_late, 1000)
        try:
            return _answer(connection.execute(query))
        except (sqlite3.Error, sqlite3.Warning, MemoryError, OverflowError) as error:
            if denied or "readonly" in str(error):
                raise Refused("sql only reads.", "Write a SELECT. The ledger changes through commands alone.") from None
            if time.monotonic() > deadline:
                raise Refused(
                    f"The query ran past the limit of {limits.QUERY_SECONDS} seconds.",
                    Hint("Narrow it, or use", "export", "FILE.db"),
                ) from None
            raise NotUnderstood(f"SQLite can't run that: {error}.", named) from None


def _answer(cursor: sqlite3.Cursor) -> Answer:
    rows: list[list[int | float | str | None]] = []
    size = 0
    for row in cursor:
        rows.append([value.hex() if isinstance(value, bytes) else value for value in row])
        size += sum(len(value) + 8 if isinstance(value, str) else 8 for value in rows[-1])
        if len(rows) > limits.QUERY_ROWS or size > limits.QUERY_BYTES:
            raise Refused(
                f"The answer is over the limit of {limits.QUERY_ROWS:,} rows or {limits.QUERY_BYTES >> 20} MB.",
                Hint("Add a LIMIT, or use", "export", "FILE.db"),
            )
    return Answer([column[0] for column in cursor.description or ()], rows)

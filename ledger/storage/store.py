"""The SQLite file, and the only module that knows about `eventsourcing`."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from ledger.errors import Damaged, TallyError, UnusableFile, reason
from ledger.storage.new_files import new_file

APPLICATION_ID = int.from_bytes(b"taly")
FORMAT = 1
LOCK_SECONDS = 30
SALVAGE = "To save every entry before the damage: tally verify --salvage NEW.tally"

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE prose (entry INTEGER PRIMARY KEY, salt BLOB, text TEXT)",
    *(
        f"CREATE TRIGGER no_{verb} BEFORE {verb} ON stored_events BEGIN SELECT RAISE(ABORT, 'append only'); END"
        for verb in ("update", "delete")
    ),
)


class _Recorder(SQLiteApplicationRecorder):
    """Works inside our transaction: the stock one begins its own, deferred, after the deciding is done."""

    def create(self, cursor: SQLiteCursor) -> None:
        self._create_table(cursor)

    def append(self, cursor: SQLiteCursor, number: int, row: bytes) -> None:
        self._insert_events(
            cursor, [StoredEvent(originator_id="campaign", originator_version=number, topic="entry", state=row)]
        )


class Store:
    """One connection. No read leaves a cursor open, since that would hold up writers."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.name = path, path.name if path else "the campaign"
        self._depth = 0
        address = _address(path, "mode=rw") if path else ":memory:"
        self._datastore = SQLiteDatastore(address, lock_timeout=LOCK_SECONDS, originator_id_type="text")
        # Keeps the pool from turning on WAL, where a copy of the main file alone can lack the latest entries.
        self._datastore.pool.is_journal_mode_wal = True
        self._recorder = _Recorder(self._datastore)
        try:
            self._connection = self._datastore.pool.get_connection(is_writer=None)
        except (PersistenceError, sqlite3.Error) as error:
            raise UnusableFile(f"{self.name} can't be opened: {error}.", "Check the file's permissions.") from None
        self._cursor = self._connection.cursor()
        self._cursor.sqlite_cursor.row_factory = None

    @classmethod
    def open(cls, path: Path, forgiving: bool = False) -> "Store":
        """A `forgiving` store only reads, and reads what it can of a file that has been cut short."""
        _check_header(path)
        store = cls(path)
        try:
            for pragma in ("writable_schema", "query_only") if forgiving else ():
                store.query(f"PRAGMA {pragma} = ON")
            store._configure()
        except TallyError:
            store.close()
            raise
        return store

    @classmethod
    def blank(cls, path: Path | None) -> "Store":
        """A store with its tables and no entries, in memory or in an empty file."""
        store = cls(path)
        store._configure()
        with store.transaction():
            store._recorder.create(store._cursor)
            for statement in _SCHEMA:
                store.query(statement)
        return store

    def _configure(self) -> None:
        for pragma in ("synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON", "trusted_schema = OFF"):
            self.query(f"PRAGMA {pragma}")

    def close(self) -> None:
        self._connection.close()
        self._datastore.close()

    @property
    def writing(self) -> bool:
        return self._depth > 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once, so that loading, deciding and appending see one ledger. May nest."""
        outermost = not self._depth
        self.query("BEGIN IMMEDIATE" if outermost else "SAVEPOINT step")
        self._depth += 1
        try:
            yield
            self.query("COMMIT" if outermost else "RELEASE step")
        except BaseException:
            with suppress(TallyError):  # after a full disk, SQLite has rolled back already
                for statement in ("ROLLBACK",) if outermost else ("ROLLBACK TO step", "RELEASE step"):
                    self.query(statement)
            raise
        finally:
            self._depth -= 1

    def query(self, statement: str, *values: object) -> Sequence[Any]:
        try:
            return self._cursor.sqlite_cursor.execute(statement, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._trouble(error) from None

    def long_query(self, still_working: Callable[[], object], statement: str, *values: object) -> Sequence[Any]:
        """For a statement that goes through the whole file, and can't say how far it has got."""
        connection = self._cursor.sqlite_cursor.connection
        connection.set_progress_handler(lambda: (still_working(), 0)[1], 5000)
        try:
            return self.query(statement, *values)
        finally:
            connection.set_progress_handler(None, 0)

    def append(self, number: int, row: bytes) -> None:
        try:
            self._recorder.append(self._cursor, number, row)
        except (PersistenceError, sqlite3.Error) as error:
            raise self._trouble(error) from None

    def last(self) -> int:
        return int(self.query("SELECT coalesce(max(rowid), 0) FROM stored_events")[0][0])

    def rows(self, first: int, last: int) -> list[bytes]:
        """A page of the notification log, without the cost of an object a row."""
        statement = (
            "SELECT CAST(coalesce(state, '') AS BLOB) FROM stored_events WHERE rowid BETWEEN ? AND ? ORDER BY rowid"
        )
        # A damaged page can hold stray row ids, so the range alone is no bound.
        return [row for (row,) in self.query(statement + " LIMIT ?", first, last, last - first + 1)]

    def _trouble(self, error: Exception) -> UnusableFile:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt  # SQLite's word for a Ctrl-C inside a progress handler
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return UnusableFile(
                f"Another program has kept {self.name} locked for {LOCK_SECONDS} seconds.", "Close it and try again."
            )
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            return UnusableFile(
                f"{self.name} or its folder is read-only. Nothing was written.", "Make it writable, or work on a copy."
            )
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return UnusableFile(
                f"The disk is full or failing ({error}). Nothing was written.", "Free some space and try again."
            )
        return Damaged(f"{self.name} is damaged: {error}.", "It was left untouched.", SALVAGE)


def create(path: Path | None, fill: Callable[[Store], object]) -> None:
    """A new campaign file, whole or not at all. With no path it is only rehearsed, in memory."""
    with new_file(path) if path else nullcontext() as draft, closing(Store.blank(draft)) as store:
        store.name = path.name if path else store.name
        fill(store)


def _check_header(path: Path) -> None:
    """Opened as immutable, so that SQLite neither locks nor mends a file that may not be ours.

    Reading the bytes ourselves would be simpler, but closing a file drops every lock that this process holds on it.
    """
    try:
        if not path.is_file():
            problem = "is not a file" if path.exists() else "doesn't exist"
            raise UnusableFile(f"{path} {problem}.", "Check the name, or start a campaign: tally new NAME --game GAME")
        with closing(sqlite3.connect(_address(path, "mode=ro&immutable=1"), uri=True)) as peek:
            peek.execute("PRAGMA writable_schema = ON")  # lets it read a file that is cut short, or being written
            application, version = (
                peek.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
    except (OSError, ValueError, sqlite3.OperationalError) as error:
        raise UnusableFile(f"{path} can't be read: {reason(error)}.", "Check the file's permissions.") from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            raise Damaged(f"{path} is damaged: {error}.", "It was left untouched. Open a backup instead.") from None
        application = version = 0
    if application != APPLICATION_ID:
        raise UnusableFile(f"{path} is not a tally campaign.", "It was left untouched. Name another with -c FILE.")
    if version > FORMAT:
        raise UnusableFile(
            f"{path} is in format {version}, newer than this tally's {FORMAT}.", "Upgrade tally to open it."
        )


def _address(path: Path, options: str) -> str:
    """Quoted, since a name with `?`, `#` or `%` would otherwise open another file."""
    return f"file:{quote(os.fsencode(path.absolute()))}?{options}"

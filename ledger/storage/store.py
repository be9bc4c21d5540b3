"""The SQLite file, and the only module that knows about `eventsourcing`."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore
from msgspec import Struct

from ledger.errors import Damaged, TallyError, UnusableFile
from ledger.forms import Hint, flagged
from ledger.storage.header import APPLICATION_ID, FORMAT, RECOVER, address, check_header, forgive
from ledger.storage.journals import check_journal
from ledger.storage.new_files import new_file

LOCK_SECONDS = 30
SALVAGE = Hint("To save every entry before the damage", flagged("verify", salvage="NEW.tally"))

_FAILURES = (PersistenceError, sqlite3.Error, UnicodeDecodeError, IndexError)  # the last for a column that is gone
_LONG_PAGE = 500
_MOST_WAITING = 500
_DISK_TROUBLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE prose (entry INTEGER PRIMARY KEY, salt BLOB, text TEXT)",
    *(
        f"CREATE TRIGGER no_{verb} BEFORE {verb} ON stored_events BEGIN SELECT RAISE(ABORT, 'append only'); END"
        for verb in ("update", "delete")
    ),
)


class _Datastore(SQLiteDatastore):
    """Keeps the recorder inside our transaction. The stock one begins its own, deferred, after the deciding is done."""

    cursor: SQLiteCursor

    def transaction(self, *, commit: bool) -> Any:
        return nullcontext(self.cursor)


class _Recorder(SQLiteApplicationRecorder):
    def select_states(self, first: int, last: int) -> list[Any]:
        """A page of the notification log. A long one skips the notifications, which would double a replay's time."""
        if last - first < _LONG_PAGE:
            return [each.state for each in self.select_notifications(first, limit=last - first + 1, stop=last)]
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(
                f"SELECT state FROM {self.events_table_name} WHERE rowid BETWEEN ? AND ? ORDER BY rowid", (first, last)
            )
            return [row[0] for row in cursor.fetchall()]


class Stamp(Struct, frozen=True):
    """What the system says of the file that has a name. Any write changes it, and a new file has a new `identity`."""

    identity: tuple[int, int]
    size: int
    written: int


class Store:
    """One connection. No read leaves a cursor open, since that would hold up writers."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.name = path, path.name if path else "the campaign"
        self._depth = 0
        # The newest rows of this transaction. Inserting many together takes a fifth of the time.
        self._waiting: list[StoredEvent] = []
        # The whole path of a file that others could replace. A draft has none, since it is ours alone.
        self.location: Path | None = None
        self._stamp: Stamp | None = None
        where = address(path, "mode=rw") if path else ":memory:"
        self._datastore = _Datastore(where, lock_timeout=LOCK_SECONDS, originator_id_type="text")
        # Keeps the pool from turning on WAL, where a copy of the main file alone can lack the latest entries.
        self._datastore.pool.is_journal_mode_wal = True
        self._recorder = _Recorder(self._datastore)
        try:
            self._connection = self._datastore.pool.get_connection(is_writer=None)
        except (PersistenceError, sqlite3.Error) as error:
            raise UnusableFile(f"{self.name} can't be opened: {error}.", "Check the file's permissions.") from None
        self._datastore.cursor = self._connection.cursor()
        self._cursor = self._connection.cursor()
        self._cursor.sqlite_cursor.row_factory = None

    @classmethod
    def open(cls, path: Path, forgiving: bool = False) -> "Store":
        """A `forgiving` store only reads, and reads what it can of a file that has been cut short."""
        stamp = _stamp_of(path)
        check_header(path)
        check_journal(path)
        store = cls(path)
        store.location, store._stamp = path.absolute(), stamp
        try:
            if forgiving:
                forgive(store._cursor.sqlite_cursor.connection)
                store.query("PRAGMA query_only = ON")
            store._configure()
            # Nothing reaches the file before a commit, so any change until then is somebody else's.
            store.query("PRAGMA cache_spill = OFF")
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
            store._recorder.create_table()
            for statement in _SCHEMA:
                store.query(statement)
        return store

    def copy_in_memory(self) -> "Store":
        """Somewhere to try things out, with no lock on the file."""
        copy = Store(None)
        copy.name = self.name
        try:
            self._cursor.sqlite_cursor.connection.backup(copy._cursor.sqlite_cursor.connection)
        except sqlite3.Error as error:
            copy.close()
            raise self._trouble(error) from None
        return copy

    def _configure(self) -> None:
        for pragma in ("synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON", "trusted_schema = OFF"):
            self.query(f"PRAGMA {pragma}")

    def close(self) -> None:
        self._connection.close()
        self._datastore.close()

    @property
    def writing(self) -> bool:
        return self._depth > 0

    @property
    def has_changed(self) -> bool:
        """Whether anyone else has written to the file, or put another in its place."""
        return self.location is not None and _stamp_of(self.location) != self._stamp

    @property
    def is_displaced(self) -> bool:
        """Whether the name has gone to another file. This connection still reads the old one."""
        now = self.location and _stamp_of(self.location)
        return (now and now.identity) != (self._stamp and self._stamp.identity)

    def swapped(self) -> UnusableFile:
        return UnusableFile(f"{self.name} was replaced in the middle of that.", "Nothing was written. Try it again.")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once, so that loading, deciding and appending see one ledger. May nest."""
        outermost = not self._depth
        self._insert_waiting()
        self.query("BEGIN IMMEDIATE" if outermost else "SAVEPOINT step")
        self._depth += 1
        try:
            if outermost:
                self._restamp()
            yield
            self._insert_waiting()
            if outermost and self.has_changed:
                raise self.swapped()
            self.query("COMMIT" if outermost else "RELEASE step")
            if outermost:
                self._restamp()
        except BaseException:
            self._waiting = []
            with suppress(TallyError):  # after a full disk, SQLite has rolled back already
                for statement in ("ROLLBACK",) if outermost else ("ROLLBACK TO step", "RELEASE step"):
                    self.query(statement)
            raise
        finally:
            self._depth -= 1

    def _restamp(self) -> None:
        """Accept the file as it is now, unless it is another."""
        if self.location and not self.is_displaced:
            self._stamp = _stamp_of(self.location)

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
        self._waiting.append(StoredEvent(originator_id="campaign", originator_version=number, topic="entry", state=row))
        if len(self._waiting) >= _MOST_WAITING or not self.writing:
            self._insert_waiting()

    def _insert_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        try:
            if waiting:
                self._claim_the_format()
                self._recorder.insert_events(waiting)
        except _FAILURES as error:
            raise self._trouble(error) from None

    def _claim_the_format(self) -> None:
        """An older file needs no other change. From its first new entry on, an older tally could misread it."""
        if self.query("PRAGMA user_version")[0][0] < FORMAT:
            self.query(f"PRAGMA user_version = {FORMAT}")

    def last(self) -> int:
        if self._waiting:
            return self._waiting[-1].originator_version
        try:
            return self._recorder.max_notification_id() or 0
        except _FAILURES as error:
            raise self._trouble(error) from None

    def rows(self, first: int, last: int) -> list[bytes]:
        """A page of the notification log. On a damaged page a row may hold anything, and is then empty."""
        if self._waiting and first >= (oldest := self._waiting[0].originator_version):
            return [each.state for each in self._waiting[first - oldest : last - oldest + 1]]
        try:
            page = self._recorder.select_states(first, last)
        except _FAILURES as error:
            raise self._trouble(error) from None
        stored = [state if type(state) is bytes else _as_bytes(state) for state in page]
        return stored + [each.state for each in self._waiting if each.originator_version <= last]

    def _trouble(self, error: Exception) -> UnusableFile:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt  # SQLite's word for a Ctrl-C inside a progress handler
        if self._connection.closed:
            return UnusableFile("The campaign is closed.", "Open it again, and take a new moment of it.")
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return UnusableFile(
                f"Another program has kept {self.name} locked for {LOCK_SECONDS} seconds.", "Close it and try again."
            )
        if self.is_displaced or (self.writing and self.has_changed and code not in _DISK_TROUBLE):
            return self.swapped()
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            return UnusableFile(
                f"{self.name} or its folder is read-only.", "Nothing was written. Make it writable, or work on a copy."
            )
        if code in _DISK_TROUBLE:
            return UnusableFile(
                f"The disk is full or failing ({error}).", "Nothing was written. Free some space and try again."
            )
        return Damaged(f"{self.name} is damaged: {error}.", "It was left untouched.", RECOVER, SALVAGE)


def create(path: Path | None, fill: Callable[[Store], object]) -> None:
    """A new campaign file, whole or not at all. With no path it is only rehearsed, in memory."""
    with new_file(path) if path else nullcontext() as draft, closing(Store.blank(draft)) as store:
        store.name = path.name if path else store.name
        fill(store)


def _as_bytes(state: object) -> bytes:
    return state.encode() if isinstance(state, str) else b""


def _stamp_of(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return Stamp((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns)

"""A crash can leave a journal, which SQLite plays onto whatever file has that name next, right or wrong."""

import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path

from ledger.errors import UnusableFile
from ledger.places import journal_of
from ledger.storage.header import RECOVER, address

# From SQLite's file format. Page 1 holds a count of all writes, then the file's size, free pages and schema's version.
_JOURNAL_HEADER = struct.Struct(">8xI8xII")
_EDITION = slice(24, 44)


def is_left_by_a_crash(path: Path) -> bool:
    """Whether a journal is waiting to be played. A read-only connection can tell, and can't play it."""
    try:
        if journal_of(path).exists():
            with closing(sqlite3.connect(address(path, "mode=ro"), uri=True, timeout=0)) as peek:
                peek.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def check_journal(path: Path) -> None:
    """Refuse a file that was put in the place of the one that crashed."""
    if not is_left_by_a_crash(path):
        return
    with suppress(OSError, struct.error):  # another process has just played it
        with path.open("rb") as file:
            now = file.read(100)[_EDITION]
        before = _first_page(journal_of(path))[_EDITION]
        # The file that crashed is as it was before that write, or one write on.
        if before and now != before and int.from_bytes(now[:4]) != int.from_bytes(before[:4]) + 1:
            raise UnusableFile(
                f"{journal_of(path).name} was left by a crash of another copy, and would damage this {path.name}.",
                "Both were left untouched. To keep this copy, move that journal out of the folder.",
                RECOVER,
            )


def _first_page(journal: Path) -> bytes:
    """Page 1 as it was before the write, or nothing if the journal doesn't open with a batch that holds it."""
    with journal.open("rb") as file:
        records, sector_size, page_size = _JOURNAL_HEADER.unpack(file.read(_JOURNAL_HEADER.size))
        for index in range(records):
            file.seek(sector_size + index * (4 + page_size + 4))
            if not (record := file.read(4 + 100)) or int.from_bytes(record[:4]) == 1:
                return record[4:]
    return b""

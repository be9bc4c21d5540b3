"""Looking at a file before opening it, since opening may write to it."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from ledger.errors import Damaged, UnusableFile, reason
from ledger.forms import Hint, flagged
from ledger.places import backups_of

APPLICATION_ID = int.from_bytes(b"taly")
FORMAT = 2
RECOVER = Hint("To go back to a backup", "recover")


def check_header(path: Path) -> None:
    """Opened as immutable, so that SQLite neither locks nor mends a file that may not be ours.

    Reading the bytes ourselves would be simpler, but closing a file drops every lock that this process holds on it.
    """
    try:
        hints = [RECOVER] if path.name and backups_of(path).is_dir() else []
        if not path.is_file():
            problem = "is not a file" if path.exists() else "doesn't exist"
            raise UnusableFile(
                f"{path} {problem}.",
                Hint("Check the name, or start a campaign", flagged("new", "NAME", game="GAME")),
                *hints,
            )
        with closing(sqlite3.connect(address(path, "mode=ro&immutable=1"), uri=True)) as peek:
            forgive(peek)
            application, version = (
                peek.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
    except (OSError, ValueError, sqlite3.OperationalError) as error:
        raise UnusableFile(f"{path} can't be read: {reason(error)}.", "Check the file's permissions.") from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            raise Damaged(f"{path} is damaged: {error}.", "It was left untouched.", RECOVER) from None
        application = version = 0
    if application != APPLICATION_ID:
        raise UnusableFile(
            f"{path} is not a tally campaign.", "It was left untouched. Name another with -c FILE.", *hints
        )
    if version > FORMAT:
        raise UnusableFile(
            f"{path} is in format {version}, newer than this tally's {FORMAT}.", "Upgrade tally to open it."
        )


def forgive(connection: sqlite3.Connection) -> None:
    """Let it read what it can of a file that is cut short, or being written."""
    if sys.version_info >= (3, 12):
        # Apple's SQLite starts in defensive mode, which ignores the pragma.
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, False)
    connection.execute("PRAGMA writable_schema = ON")


def address(path: Path, options: str) -> str:
    """Quoted, since a name with `?`, `#` or `%` would otherwise open another file."""
    return f"file:{quote(os.fsencode(path.absolute()))}?{options}"

"""Making a file that appears whole or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ledger.errors import UnusableFile, reason
from ledger.places import journal_of


@contextmanager
def new_file(path: Path, replace: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only once it is whole."""
    taken = UnusableFile(f"{path} already exists.", "Choose another name; it was left untouched.")
    draft = path.parent / f".tally-{os.urandom(6).hex()}.tmp"
    try:
        if not replace:
            if os.path.lexists(path):
                raise taken
            _refuse_stale_journal(path)
        sweep(path.parent)
        draft.with_suffix(".lock").touch(exist_ok=False)
        with _claimed(draft):
            draft.touch(exist_ok=False)
            yield draft
            _publish(draft, path, replace)
    except FileExistsError:
        raise taken from None
    except (OSError, ValueError, sqlite3.OperationalError) as error:
        raise UnusableFile(
            f"{path} can't be written: {reason(error)}.", "Check the name, the folder and the free space."
        ) from None
    finally:
        _discard(draft)


def sweep(folder: Path) -> None:
    """Delete the drafts that killed commands left behind, since they may hold words that are later struck."""
    for leftover in list(folder.glob(".tally-*.tmp*")):
        draft = leftover.with_suffix(".tmp")
        with suppress(sqlite3.Error):
            with _claimed(draft):
                pass
            _discard(draft)


@contextmanager
def _claimed(draft: Path) -> Iterator[None]:
    """Fails if someone is still filling it. SQLite's locks work on every system, and end with their process."""
    with closing(sqlite3.connect(draft.with_suffix(".lock").absolute(), timeout=0)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _discard(draft: Path) -> None:
    for file in (journal_of(draft), draft, draft.with_suffix(".lock")):
        with suppress(OSError, ValueError):
            file.unlink()


def _refuse_stale_journal(path: Path) -> None:
    if os.path.lexists(journal := journal_of(path)):
        raise UnusableFile(
            f"{journal} was left by a crash of an earlier {path.name}, and would damage a new file of that name.",
            "Choose another name, or move the journal to wherever that file went.",
        )


def _publish(draft: Path, path: Path, replace: bool) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if replace:
        journal_of(path).unlink(missing_ok=True)
    try:
        # A link fails if the name has been taken meanwhile. Some drives have no links.
        draft.replace(path) if replace else os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        draft.replace(path)
    with suppress(OSError):  # Windows can't sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

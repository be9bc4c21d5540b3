"""After a strike: getting the words out of the file's spare bytes, its backups and any abandoned draft."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from ledger.errors import UnusableFile
from ledger.places import backups_of, campaigns_in
from ledger.storage import backups
from ledger.storage.log import Log
from ledger.storage.new_files import sweep
from ledger.values import listed


def backups_hold(log: Log, wordings: Collection[int]) -> bool:
    """Whether a backup still has the words of any of these entries."""
    for file in campaigns_in(backups_of(log.store.path)) if log.store.path else ():
        with suppress(UnusableFile), backups.opened(file) as theirs:
            shared = log.shared_with(theirs)
            if any(number <= shared and theirs.prose(number) is not None for number in wordings):
                return True
    return False


def erase(log: Log, path: Path, number: int, strike_in: Callable[[Path], object]) -> str:
    """Safe to repeat, so that an interrupted strike can be finished. `strike_in` strikes the entry in a backup."""
    folder, unreached = backups_of(path), []
    sweep(path.parent)
    sweep(folder)
    rewrite(log)
    for file in campaigns_in(folder):
        try:
            with backups.opened(file) as theirs:
                has_the_entry = theirs.hash_at(number) == log.hash_at(number)
            if has_the_entry:
                strike_in(file)
        except UnusableFile:
            unreached.append(file.name)
    unreached += sorted(journal.name for journal in folder.glob("*.tally-journal"))
    if unreached:
        return f"Gone from this file, but these backups can't be opened and may hold the words: {listed(unreached)}."
    return "The words are gone from this file and its backups folder. Other copies and exports still hold them."


def rewrite(log: Log) -> None:
    """SQLite can leave old bytes in the unused part of a page, so every page is written afresh."""
    log.store.query("PRAGMA cache_spill = ON")  # or it would hold the whole file in memory
    try:
        log.long_query("Erasing", "VACUUM")
    finally:
        log.store.query("PRAGMA cache_spill = OFF")

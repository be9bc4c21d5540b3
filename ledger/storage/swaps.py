"""Following a campaign whose file is copied over or swapped while it is open, as people and sync tools do."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from ledger.errors import UnusableFile
from ledger.forms import Hint
from ledger.places import backups_of, campaigns_in, journal_of
from ledger.storage.log import Log
from ledger.storage.replay import Head
from ledger.storage.store import Store


class Acknowledged(Struct, frozen=True):
    """An entry that this process wrote. Its command is all that is left of it if the file is copied over."""

    number: int
    hash: bytes
    command: str


def holds(log: Log, head: Head | Acknowledged) -> bool:
    """Whether the log is still the one that led to this head, however it has grown."""
    return log.hash_at(head.number) == head.hash


def follow(log: Log, path: Path, head: Head | None, written: Sequence[Acknowledged]) -> str:
    """Connect the log to the file that has its name now. If that isn't the one it knew, returns what to say."""
    # SQLite's own caches can outlive a swap, so only a new connection will do.
    old, new = Log(log.store), Log(Store.open(path))
    new.store.path = old.store.path
    try:
        is_whole, last = head is None or holds(new, head), new.store.last()
    except BaseException:
        new.store.close()
        raise
    log.store = new.store
    with closing(old.store):
        if head is None or (is_whole and not old.store.is_displaced):
            return ""
        loaded = f"{path.name} was replaced while it was open, and has been loaded again."
        if is_whole:
            return f"{loaded} Nothing is missing: it ends at #{last}."
        lost = [entry for entry in written if not holds(new, entry)]
        first = min(last + 1, head.number, *(entry.number for entry in lost))
        lacks = f"#{first} to #{head.number}" if first < head.number else f"#{first}"
        told = f"{loaded} It ends at #{last}, and lacks the old one's {lacks}."
        if kept := _rescue(old, path, head):
            return Hint(f"{told} The old one is kept in {kept.parent.name}. To go back to it", "recover", kept.stem)
        entered = "".join(f"\n#{entry.number} {entry.command}" for entry in lost)
        told += f" These were entered here:{entered}\n" if lost else " "
        return Hint(f"{told}No backup has them all. For those that there are, see", "recover")


def _rescue(old: Log, path: Path, head: Head) -> Path | None:
    """A file that lost its name can be read until it is closed. One that was copied over is gone."""
    from ledger.storage import backups  # an ordinary write has no need of it

    for file in campaigns_in(backups_of(path)):
        with suppress(UnusableFile), backups.opened(file) as backup:
            if holds(backup, head):
                return file
    # The old connection would take a journal of the new file for its own.
    if old.store.is_displaced and not journal_of(path).exists():
        with suppress(UnusableFile):
            return backups.keep(old, path, f"replaced-entry-{head.number}")
    return None

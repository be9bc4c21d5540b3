"""Checking a whole file, and saving what is sound of a damaged one. Nothing is decided again."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from ledger.campaign import Campaign, StrPath
from ledger.errors import Damaged
from ledger.storage import caches
from ledger.storage.header import RECOVER
from ledger.storage.log import PAGE, Log, Progress
from ledger.storage.replay import Head, check_prose, replay
from ledger.storage.store import SALVAGE, Store, create


class Verified(Struct, frozen=True):
    """`hash` is the last entry's, which vouches for all before it."""

    entries: int
    hash: str
    caches_sound: bool


def verify(source: Campaign | StrPath, progress: Progress | None = None) -> Verified:
    """Checks the chain, every `before` and all prose. Raises `Damaged`, naming the first bad entry."""
    with _log_of(source, progress) as log:
        snapshot = caches.load_snapshot(log)
        head, sound = _checked(log, snapshot)
        if (problem := log.long_query("Checking", "PRAGMA quick_check(1)")[0][0]) != "ok":
            raise Damaged(f"Every entry is sound, but {log.store.name} is damaged around them: {problem}", SALVAGE)
        return Verified(head.number, head.hash.decode(), sound and caches.are_in_place(log))


def salvage(source: Campaign | StrPath, target: StrPath, progress: Progress | None = None) -> int:
    """Copy every entry before the first damaged one into a new campaign. Returns how many that is."""
    with _log_of(source, progress) as log:
        try:
            last = _checked(log, None)[0].number
        except Damaged as damage:
            if not (last := (damage.entry or 1) - 1):
                raise Damaged(damage.message, "No entry can be saved.", RECOVER, entry=1) from None

        def fill(store: Store) -> None:
            copy = Log(store, progress)
            with store.transaction():
                for first, rows in log.pages(1, last, "Saving"):
                    for number, row in enumerate(rows, first):
                        store.append(number, row)
                    for number, (salt, text) in log.prose_rows(first, first + len(rows) - 1).items():
                        copy.put_prose(number, salt, None if text is None else text.decode(errors="replace"))
                caches.rebuild(copy)

        create(Path(target), fill)
        return last


def _checked(log: Log, snapshot: Head | None) -> tuple[Head, bool]:
    """The head, and whether the snapshot agrees with the log."""

    def on_to(head: Head, last: int) -> Head:
        try:
            return replay(log, head, last, lambda outlines: check_prose(log, outlines))
        except Damaged as damage:
            # A page's hashes are checked before its values and prose, so an earlier entry may be bad too.
            if damage.entry and head.number < damage.entry - 1 < last:
                on_to(head, damage.entry - 1)
            raise

    head = on_to(Head(), snapshot.number) if snapshot else Head()
    return on_to(head, max(1, _extent(log))), head == snapshot


def _extent(log: Log) -> int:
    """The last entry's number. If that can't be read, a number past the damage."""
    with suppress(Damaged):
        return log.store.last()
    last = 0
    with suppress(Damaged):
        while log.store.rows(last + 1, last + PAGE):
            last += PAGE
    return last + PAGE


@contextmanager
def _log_of(source: Campaign | StrPath, progress: Progress | None) -> Iterator[Log]:
    if isinstance(source, Campaign):
        yield source.now().log
    else:
        with closing(Store.open(Path(source), forgiving=True)) as store:
            yield Log(store, progress)

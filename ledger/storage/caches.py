"""The snapshot and the index of labels. Both are checked against the log, and the next write mends them."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import MsgspecError, json

from ledger.errors import Damaged
from ledger.storage import hash_chain
from ledger.storage.hashing import sha256
from ledger.storage.log import Log
from ledger.storage.replay import Head, Outline, replay

SNAPSHOT_EVERY = 50  # replaying this many costs less than writing the state each time
_TABLES = {
    "snapshot": "(id INTEGER PRIMARY KEY, head BLOB, checksum TEXT)",
    "labels": "(label TEXT PRIMARY KEY, entry INTEGER)",
}
_HEAD = json.Decoder(Head)


def load_snapshot(log: Log) -> Head | None:
    """None unless it is whole and belongs to this log."""
    with suppress(Damaged, MsgspecError):
        for document, checksum in log.store.query("SELECT CAST(head AS BLOB), checksum FROM snapshot"):
            if sha256(document or b"").hexdigest() == checksum:
                head = _HEAD.decode(document)
                if hash_chain.hash_of(log.page(head.number, head.number)[0]) == head.hash:
                    return head
    return None


def save_snapshot(log: Log, head: Head) -> None:
    document = json.encode(head)
    log.store.query("INSERT OR REPLACE INTO snapshot VALUES (1, ?, ?)", document, sha256(document).hexdigest())


def labelled(log: Log, label: str, top: int) -> int | None:
    """The newest entry up to `top` with this label."""
    with suppress(Damaged):
        for (number,) in log.store.query("SELECT entry FROM labels WHERE label = ?", label):
            if isinstance(number, int) and 0 < number <= top and log.entry(number).label == label:
                return number
    needle = b'"label":' + json.encode(label)
    found = (first + index for first, rows in log.pages(1, top) for index, row in enumerate(rows) if needle in row)
    return max((number for number in found if log.entry(number).label == label), default=None)


def labels(log: Log) -> list[str]:
    with suppress(Damaged):
        return [str(label) for (label,) in log.store.query("SELECT label FROM labels ORDER BY entry DESC LIMIT 200")]
    return []


def save_label(log: Log, label: str, number: int) -> None:
    log.store.query("INSERT OR REPLACE INTO labels VALUES (?, ?)", label, number)


def are_in_place(log: Log) -> bool:
    found = dict(log.store.query("SELECT name, sql FROM sqlite_master WHERE name IN ('snapshot', 'labels')"))
    return found == {name: f"CREATE TABLE {name} {columns}" for name, columns in _TABLES.items()}


def rebuild(log: Log, on_page: Callable[[list[Outline]], object] = lambda outlines: None) -> Head:
    """Replay the whole log into fresh caches. Call it inside a transaction."""
    for name, columns in _TABLES.items():
        log.store.query(f"DROP TABLE IF EXISTS {name}")
        log.store.query(f"CREATE TABLE {name} {columns}")

    def index(outlines: list[Outline]) -> None:
        on_page(outlines)
        for outline in outlines:
            if outline.label:
                save_label(log, outline.label, outline.number)

    head = replay(log, Head(), log.store.last(), index)
    if head.number:
        save_snapshot(log, head)
    return head

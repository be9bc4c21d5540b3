"""Entries and their prose, in and out of the store. Every row read is checked against the chain."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import MsgspecError, json

from ledger import limits
from ledger.entries import Entry
from ledger.errors import Damaged, Refused
from ledger.storage import hash_chain
from ledger.storage.header import RECOVER
from ledger.storage.store import SALVAGE, Store

_T = TypeVar("_T")
Progress = Callable[[str, int, int], object]
"""Told what is being done, how much of it is, and how much there is (0 if that is unknown)."""

PAGE = 1000
ENTRIES = json.Decoder(Entry)
_ENCODER = json.Encoder()


class Log:
    def __init__(self, store: Store, progress: Progress | None = None) -> None:
        self.store = store
        self.progress: Progress = progress or (lambda *_: None)

    def long_query(self, doing: str, statement: str, *values: object) -> Sequence[Any]:
        return self.store.long_query(lambda: self.progress(doing, 0, 0), statement, *values)

    def damaged(self, number: int, problem: str) -> Damaged:
        message = f"{self.store.name} is damaged at #{number}: {problem}."
        return Damaged(message, "It was left untouched.", RECOVER, SALVAGE, entry=number)

    def hash_at(self, number: int) -> bytes:
        """Empty if there is no such entry. Two logs with the same hash there are the same up to there."""
        return b"".join(map(hash_chain.hash_of, self.store.rows(number, number)))

    def shared_with(self, other: "Log") -> int:
        """How many entries the two have in common before they part."""
        numbers = range(1, min(self.store.last(), other.store.last()) + 1)
        return bisect_left(numbers, True, key=lambda number: self.hash_at(number) != other.hash_at(number))

    def page(self, first: int, last: int) -> list[bytes]:
        try:
            rows = self.store.rows(max(1, first - 1), last)
        except Damaged:
            if first == last:
                raise self.damaged(first, "the entry can't be read") from None
            return [row for number in range(first, last + 1) for row in self.page(number, number)]
        previous = hash_chain.hash_of(rows.pop(0)) if first > 1 and rows else hash_chain.FIRST
        if (index := hash_chain.first_break(previous, rows)) is not None:
            raise self.damaged(first + index, "the entry doesn't match its hash")
        if len(rows) != last - first + 1:
            raise self.damaged(first + len(rows), "the entry is missing")
        return rows

    def pages(self, first: int, last: int, doing: str = "Reading") -> Iterator[tuple[int, list[bytes]]]:
        """Each with the number of its first row. Paging keeps memory flat."""
        for start in range(first, last + 1, PAGE):
            self.progress(doing, start - first, last - first + 1)
            yield start, self.page(start, min(last, start + PAGE - 1))

    def decode(self, decoder: "json.Decoder[_T]", first: int, rows: list[bytes]) -> list[_T]:
        decoded: list[_T] = []
        try:
            decoded.extend(map(decoder.decode, rows))
        except (MsgspecError, RecursionError, UnicodeDecodeError) as error:
            raise self.damaged(first + len(decoded), f"this tally can't read the entry ({error})") from None
        return decoded

    def entry(self, number: int) -> Entry:
        return self.decode(ENTRIES, number, self.page(number, number))[0]

    def backward(self, top: int) -> Iterator[Entry]:
        """Newest first. Pages start small, since most readers stop early."""
        last, size = top, 8
        while last > 0:
            first = max(1, last - size + 1)
            yield from reversed(self.decode(ENTRIES, first, self.page(first, last)))
            last, size = first - 1, min(PAGE // 4, size * 2)
            self.progress("Reading", top - last, top)

    def append(self, entry: Entry, previous: bytes) -> bytes:
        """Returns its hash."""
        row = hash_chain.seal(previous, _ENCODER.encode(entry))
        if len(row) > limits.ENTRY_BYTES:
            raise Refused(
                f"That would restate more than one entry can hold ({limits.ENTRY_BYTES >> 20} MB).",
                "Put the present right instead, with set or reconcile.",
            )
        self.decode(ENTRIES, entry.number, [row])  # msgspec checks nothing when it encodes
        self.store.append(entry.number, row)
        return hash_chain.hash_of(row)

    def prose(self, number: int) -> str | None:
        """None once it has been struck."""
        found = self.store.query("SELECT CAST(text AS TEXT) FROM prose WHERE entry = ?", number)
        return found[0][0] if found else None

    def erase_prose(self, number: int) -> None:
        """The empty row tells struck words from lost ones."""
        self.put_prose(number, None, None)

    def put_prose(self, number: int, salt: bytes | None, text: str | None) -> None:
        self.store.query("INSERT OR REPLACE INTO prose VALUES (?, ?, ?)", number, salt, text)

    def prose_rows(self, first: int, last: int) -> dict[int, tuple[bytes | None, bytes | None]]:
        """Salt and text by entry, the text as stored."""
        statement = "SELECT entry, CAST(salt AS BLOB), CAST(text AS BLOB) FROM prose WHERE entry BETWEEN ? AND ?"
        return {entry: (salt, text) for entry, salt, text in self.store.query(statement, first, last)}

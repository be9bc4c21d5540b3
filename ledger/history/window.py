"""The end of the story, read back only as far as a correction needs."""

from collections.abc import Iterator
from itertools import count

from ledger.entries import Record
from ledger.history.line import Line, adjustments_in
from ledger.history.moment import Moment
from ledger.state import State, rewind


class Window:
    """A place is given by its depth: how many entries come after it in the story. The present is at depth 0."""

    def __init__(self, moment: Moment) -> None:
        self._moment = moment
        self._unread = moment.places()
        self._read: list[Record] = []
        self._states = {0: moment.head.state}

    def before(self, depth: int) -> Iterator[Record]:
        """The entries before a place, last first."""
        for index in count(depth):
            while len(self._read) <= index:
                if (record := next(self._unread, None)) is None:
                    return
                self._read.append(record)
            yield self._read[index]

    def record(self, number: int) -> Record:
        """Most entries are in the story where their number puts them, and finding one there saves a second reading."""
        for record in self.before(0):
            if record.number == number:
                return record
            if record.number < number and not record.entry.before:
                break
        return self._moment.record(number)

    def depth_before(self, number: int) -> int:
        """The place just before an entry."""
        return next(depth for depth, record in enumerate(self.before(0), 1) if record.number == number)

    def state_at(self, depth: int) -> State:
        """A correction needs the same few places several times, so each is rewound once. Nothing may change it."""
        if depth not in self._states:
            start = max(known for known in self._states if known < depth)
            state = self._states[start].copy()
            for record in self._read[start:depth]:
                if not record.reverted:
                    rewind(state, record.events)
            self._states[depth] = state
        return self._states[depth]

    def widened(self, depth: int, follows: int) -> list[Record]:
        """In story order: the entries after a place, and enough before it to hold each roll that they follow."""
        wanted, span = {follows} - {0}, list[Record]()
        for record in self.before(0):
            if len(span) >= depth and not wanted:
                break
            span.append(record)
            wanted.discard(record.number)
            if record.intent.changes_roll:
                wanted.add(record.intent.changes_roll)
        return span[::-1]

    def line_at(self, depth: int, span: list[Record]) -> Line:
        """The story as it stands, run from the start of `span` to a place within it."""
        line = Line(self._moment.rulebooks, self.state_at(len(span)), adjustments_in(span))
        for record in span[: len(span) - depth]:
            line.advance(record)
        return line

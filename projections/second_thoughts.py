"""Rolls that stand as the table heard them, though a correction since would have them fall differently.

Nothing is stored for this. Each roll that a correction reached over is decided again on the table as it now stands.
"""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from ledger import Moment, Refused
from ledger.entries import Record
from ledger.events import Rolled
from ledger.history.line import Adjustments, Line, adjustments_in
from ledger.history.restate import Otherwise
from ledger.state import rewind


class SecondThoughts:
    """Every standing entry has to be shown to it, last first."""

    def __init__(self, moment: Moment) -> None:
        self._moment, self._state = moment, dict(moment.head.state)
        self._adjustments: Adjustments = {}
        self._bounds = _reached_over(moment)

    def on(self, record: Record, is_wanted: bool) -> list[Otherwise]:
        rewind(self._state, record.events)
        for roll, changes in adjustments_in([record]).items():
            self._adjustments[roll] = (*changes, *self._adjustments.get(roll, ()))
        place = record.entry.before or record.number
        if is_wanted and bisect_right(self._bounds, place) % 2 and any(roll.outcome for roll in record.each(Rolled)):
            with suppress(Refused):
                play = Line(self._moment.rulebooks, self._state, self._adjustments).decide_again(record)
                found = (Otherwise(record.number, *pair) for pair in play.otherwise)
                return [each for each in found if each.falls_differently]
        return []


def _reached_over(moment: Moment) -> list[int]:
    """The first entry of each stretch and the one after its last, in turn and in order."""
    bounds: list[int] = []
    for first, after in sorted(_stretches(moment)):
        if bounds and first <= bounds[-1]:
            bounds[-1] = max(bounds[-1], after)
        elif first < after:
            bounds += (first, after)
    return bounds


def _stretches(moment: Moment) -> Iterator[tuple[int, int]]:
    for record in moment.records():
        entry = record.entry
        if record.status != "undone" and (entry.versions or entry.before):
            first = min((entry.before or entry.number, *(version.number + 1 for version in entry.versions)))
            yield first, entry.number

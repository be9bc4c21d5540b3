"""A session one entry at a time, with the sheets as they stood."""

from msgspec import Struct

from ledger import Moment
from ledger.state import apply, rewind
from projections.evening import evening
from projections.history import Line, line
from projections.sheets import Row, glance


class Frame(Struct, frozen=True):
    line: Line
    sheets: list[Row]


class Replay(Struct, frozen=True):
    session: int
    frames: list[Frame]


def replay(moment: Moment, session: int | str | None = None) -> Replay:
    night = evening(moment, session)
    state, frames = dict(night.table.state), []
    for record in reversed(night.records):
        rewind(state, record.events)
    for record in night.records:
        apply(state, record.events)
        party, others = glance(moment.rulebooks.table(state))
        frames.append(Frame(line(moment, record), party + others))
    return Replay(night.session, frames)

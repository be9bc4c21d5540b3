"""One thing entered twice: the same line again, the same award in other words, or by hand what the rules had done."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger import Moment
from ledger.engine.sheets import owner_of
from ledger.entries import Record
from ledger.events import Change, Cleared, Marked
from ledger.kit.game import Game
from ledger.spelling import COUNTING
from ledger.values import counted, listed
from projections.history import describe
from projections.phrasebook import phrasebook_in

TWICE_SECONDS = 10
ECHO_SECONDS = 120
AWARD_SECONDS = 600  # for one that several people got
_REACH = 40  # entries
_BY_HAND = (*COUNTING, "harm", "heal")

Award = tuple[bool, str, int]
"""Whether it was marked or cleared, the path, and how much was asked for."""


class Repeat(NamedTuple):
    """`kind` is twice or echo. Reverting `entry` puts it right."""

    kind: str
    entry: int
    text: str


class Repeats:
    """The standing entries are shown to it, last first."""

    def __init__(self, moment: Moment) -> None:
        self._moment, self._later = moment, deque[Record](maxlen=2)
        self._awards = deque[tuple[Record, set[Award]]](maxlen=_REACH)
        game = Game.of(moment.table)
        self._prizes = {"xp", game.money, *phrasebook_in(game.folder).money}

    def of(self, record: Record) -> list[Repeat]:
        awards = _awards_in(record)
        found = [*self._same_line(record), *self._same_award(record, awards), *self._echoes(record)]
        self._later.appendleft(record)
        if awards:
            self._awards.appendleft((record, awards))
        elif record.intent.verb in ("roll", "start"):
            prizes = [each for each in self._awards if record.intent.verb == "roll" and self._is_a_prize(each[1])]
            self._awards = deque(prizes, maxlen=_REACH)
        return found

    def _is_a_prize(self, awards: set[Award]) -> bool:
        """A sum of money or XP, which is seldom the same twice running, as a wound or a single XP often is."""
        return all(
            is_marked and asked > 1 and path.partition(".")[2] in self._prizes for is_marked, path, asked in awards
        )

    def _same_line(self, record: Record) -> Iterator[Repeat]:
        # Answering one roll twice is how several of its picks or dice are spent.
        for again in islice(self._later, record.intent.verb != "pick"):
            gap, prose = again.entry.time - record.entry.time, self._moment.prose
            if again.intent == record.intent and 0 <= gap <= TWICE_SECONDS and prose(again) == prose(record):
                text = f"The same as #{record.number}, {counted(gap, 'second')} later: {describe(self._moment, record)}"
                yield Repeat("twice", again.number, text)

    def _same_award(self, record: Record, awards: set[Award]) -> Iterator[Repeat]:
        """One that does nothing but what another did. Of two that did the same, it is the later."""
        for again, its in self._awards if awards else ():
            if len(awards | its) > 1:
                limit = AWARD_SECONDS
            elif self._is_a_prize(awards):
                limit = ECHO_SECONDS
            else:
                limit = TWICE_SECONDS if again is self._later[0] else -1
            if 0 <= again.entry.time - record.entry.time <= limit and (its <= awards or awards <= its):
                spare, whole = (again, record) if its <= awards else (record, again)
                names = listed(map(self._moment.table.name, spare.intent.who))
                text = f"#{whole.number} did the same for {names}: {describe(self._moment, whole)}"
                yield Repeat("twice", spare.number, text)

    def _echoes(self, record: Record) -> Iterator[Repeat]:
        """A mark typed by hand just after the rules made the same one."""
        for typed in self._later if record.intent.verb not in COUNTING else ():
            by_hand = typed.first(Change) if typed.intent.verb in COUNTING else None
            if not isinstance(by_hand, Marked | Cleared) or not by_hand.asked:
                continue
            made = ((each.path, each.asked) for each in record.each(type(by_hand)))
            if (by_hand.path, by_hand.asked) in made and 0 <= typed.entry.time - record.entry.time <= ECHO_SECONDS:
                label = self._moment.table.label(by_hand.path)
                yield Repeat(
                    "echo", typed.number, f"{label} was changed by hand just after #{record.number} did the same."
                )


def _awards_in(record: Record) -> set[Award]:
    """What was asked for each of its subjects, and not what followed from that."""
    firsts: dict[str, Award] = {}
    for change in record.each(Change) if record.intent.verb in _BY_HAND else ():
        if isinstance(change, Marked | Cleared) and change.asked and owner_of(change.path) in record.intent.who:
            firsts.setdefault(owner_of(change.path), (isinstance(change, Marked), change.path, change.asked))
    return set(firsts.values())

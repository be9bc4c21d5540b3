"""Finding the entries of an evening that bear on a question of the review. They prove nothing: the table decides."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from ledger.engine.cells import SheetCell
from ledger.engine.sheets import owner_of
from ledger.entries import Record
from ledger.events import Added, Change, Fulfilled, Noted, Picked, Proposed, Removed, Rolled, Settled, Used
from ledger.kit.fixtures import TIME_PASSES
from ledger.model.details import Details
from ledger.model.schema import Clue
from ledger.model.table import Table
from ledger.state import PRIVATE


def growth(change: Change) -> int:
    """How far a number went up."""
    before, after = (value if isinstance(value, int) else 0 for value in (change.before, change.after))
    return after - before


def _ends_a_story(change: Change) -> bool:
    return change.path.endswith((".retired", ".state"))


class Wording(NamedTuple):
    """A note that is pinned to a sheet."""

    entry: int
    text: str
    about: tuple[str, ...]
    tags: tuple[str, ...]


class Settlement(NamedTuple):
    """`taken` is the entry whose words the table took: the proposal, an alternative to it, or neither."""

    settling: Record
    outcome: str
    proposal: Record
    taken: Record | None


class Evening:
    """One session's standing entries in story order, any since its end included, and the table after them."""

    def __init__(
        self,
        table: Table,
        records: Sequence[Record],
        session: int,
        pinned_to: Callable[[str], Sequence[Wording]] = lambda thing: (),
    ) -> None:
        self.table, self.records, self.session, self.pinned_to = table, records, session, pinned_to

    @cached_property
    def with_the_departed(self) -> Table:
        """The table with what was removed this evening put back: a beaten foe has often left play by the review."""
        removals = (change for record in self.records if record.first(Removed) for change in record.each(Change))
        gone = {change.path: change.before for change in removals if change.before and not change.after}
        return Table(self.table.game, gone | self.table.state) if gone else self.table

    @cached_property
    def absent(self) -> tuple[str, ...]:
        """Who was away, which `end` makes the table forget."""
        absent = self.table.words("session.absent")
        for record, change in self.changes("session.absent"):
            if record.intent.verb == "end" and isinstance(change.before, tuple):
                absent = change.before
        return absent

    def has_seen(self, pc: str) -> bool:
        """Whether a character belongs in its review. One who retires is in that evening's, and no later one."""
        if self.table.in_play(pc) or self.table.why_away(pc) != "retired":
            return True
        return any(change.after in (True, "retired") for _, change in self.changes(f"{pc}.") if _ends_a_story(change))

    def notes(self, who: str, *tags: str) -> list[int]:
        """Notes with one of these tags that are about `who` or about nobody in particular."""
        return [
            record.number
            for record in self.records
            for note in record.each(Noted)
            if not set(tags).isdisjoint(note.tags) and (who in note.about or not note.about or who == "party")
        ]

    def moves(self, who: str = "", ids: Collection[str] = ()) -> Iterator[tuple[Record, Rolled | Used]]:
        """Each move that was made, or those of one character, or those with these ids."""
        for record, made in self._moves:
            if who in ("", made.who) and (not ids or made.move in ids):
                yield record, made

    def changes(self, start: str = "", end: str = "") -> Iterator[tuple[Record, Change]]:
        """Changes to paths that start and end so."""
        for record, change in self._changes:
            if change.path.startswith(start) and change.path.endswith(end):
                yield record, change

    def changes_to(self, cell: SheetCell) -> list[tuple[Record, Change]]:
        return [(record, change) for record, change in self._changes if change.path == cell.path]

    def payments(self, who: str, *goals: str) -> list[int]:
        """Where one of these goals was fulfilled."""
        met = ((record, event) for record in self.records for event in record.each(Fulfilled))
        return [record.number for record, event in met if event.who == who and event.what in goals]

    def settlements(self) -> Iterator[Settlement]:
        """Of the proposals that were made this evening."""
        proposal, alternatives = None, dict[str, Record]()
        for record in self.records:
            if record.first(Proposed):
                proposal, alternatives = record, {}
            elif record.intent.verb == "decline":
                alternatives |= dict.fromkeys(record.intent.who, record)
            elif proposal and (settled := record.first(Settled)):
                chosen = settled.chosen or self._picked_after(record)
                taken = proposal if settled.outcome == "accepted" else alternatives.get(chosen)
                yield Settlement(record, settled.outcome, proposal, taken)

    def _picked_after(self, settling: Record) -> str:
        answers = (record for record in self.records if record.intent.follows == settling.number)
        return next((pick.options[0] for record in answers for pick in record.each(Picked)), "")

    @cached_property
    def _moves(self) -> list[tuple[Record, Rolled | Used]]:
        events = ((record, event) for record in self.records for event in record.events)
        return [
            (record, event)
            for record, event in events
            if isinstance(event, Used) or (isinstance(event, Rolled) and not event.purpose)
        ]

    @cached_property
    def _changes(self) -> list[tuple[Record, Change]]:
        changes = ((record, change) for record in self.records for change in record.each(Change))
        return [(record, change) for record, change in changes if not change.path.startswith(PRIVATE)]


class ClueFinder:
    """The entries that clues point to, for one character or for the party. A game adds signs of its own."""

    beaten_states: ClassVar[Collection[str]] = ()  # the values of `state` for a foe who is out of the fight

    def __init__(self, evening: Evening, who: str) -> None:
        self.evening, self.who, self.table = evening, who, evening.with_the_departed

    def of(self, clues: Iterable[Clue]) -> list[int]:
        return sorted({record.number for clue in clues for record in self.signs[clue.sign](self, clue)})

    def move(self, clue: Clue) -> Iterator[Record]:
        """One of `moves`, made by the character, beside them or for the whole party."""
        for record, made in self.evening.moves():
            details = Details(record.intent.details)
            is_theirs = (
                self.who in ("party", made.who, *details.words("ally"))
                or self.table.game.move(made.move).together
                or made.move == TIME_PASSES
            )
            if (
                is_theirs
                and not set(clue.moves).isdisjoint(self.names_of(made, details))
                and not (clue.hit and "hit" not in self.table.game.bands_of(made.outcome) and made.outcome)
                and (not clue.using or any(details.word(key) in clue.using for key in details))
                and any(self.fits(target, clue) for target in self.targets_of(made, details))
            ):
                yield record

    def defeat(self, clue: Clue) -> Iterator[Record]:
        return self.beaten(clue, self.beaten_states)

    def trade(self, clue: Clue) -> Iterator[Record]:
        """Items bought or sold, and those lost and gained if there were both."""
        lost, gained = list(self.items(Removed)), list(self.items(Added))
        for record, _ in (*lost, *gained):
            if (lost and gained) or record.intent.verb in ("buy", "sell"):
                yield record

    signs: ClassVar[Mapping[str, Callable[[Any, Clue], Iterable[Record]]]] = {
        "move": move,
        "defeat": defeat,
        "trade": trade,
    }

    def beaten(self, clue: Clue, states: Collection[str], by_anyone: bool = False) -> Iterator[Record]:
        """By this character, or by hand, which names nobody."""
        for record, change in self.evening.changes(end=".state"):
            actors = [who for who in record.intent.who if self.table.kind(who) == "pc"]
            took_part = not actors or self.who in ("party", *actors, *Details(record.intent.details).words("ally"))
            if change.after in states and (took_part or by_anyone) and self.fits(owner_of(change.path), clue):
                yield record

    def items(self, kind: type[Added | Removed]) -> Iterator[tuple[Record, str]]:
        """The character's items that came or went. For the party, anyone's."""
        for record in self.evening.records:
            for event in record.events:
                is_theirs = isinstance(event, Added | Removed) and self.who in ("party", owner_of(event.thing))
                if is_theirs and isinstance(event, kind) and self.table.kind(event.thing) == "item":
                    yield record, event.thing

    def names_of(self, made: Rolled | Used, details: Details) -> Collection[str]:
        """What a clue's `moves` may call this move."""
        return (made.move,)

    def targets_of(self, made: Rolled | Used, details: Details) -> Collection[str]:
        return details.words("on") or ("",)

    def fits(self, thing: str, clue: Clue) -> bool:
        return clue.on in ("", thing, self.table.kind(thing))

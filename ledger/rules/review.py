"""What a game declares for the read side: the session-end review, and standing with factions."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from ledger.entries import Record
from ledger.events import Change, Noted, Rolled, Used
from ledger.rules.table import Table


class Evening(NamedTuple):
    """One session's standing entries in story order, any since its end included, and the table after them."""

    table: Table
    records: Sequence[Record]
    session: int

    def notes(self, who: str, *tags: str) -> list[int]:
        """Notes with one of these tags that are about `who` or about nobody in particular."""
        return [
            record.number
            for record in self.records
            for note in record.each(Noted)
            if not set(tags).isdisjoint(note.tags) and (who in note.about or not note.about or who == "party")
        ]

    def moves(self, who: str = "", ids: Collection[str] = ()) -> Iterator[tuple[Record, Rolled | Used]]:
        for record in self.records:
            for event in record.events:
                made = isinstance(event, Used) or (isinstance(event, Rolled) and not event.purpose)
                if (
                    made
                    and isinstance(event, Used | Rolled)
                    and who in ("", event.who)
                    and (not ids or event.move in ids)
                ):
                    yield record, event

    def changes(self, start: str = "", end: str = "") -> Iterator[tuple[Record, Change]]:
        """Changes to paths that start and end so."""
        for record in self.records:
            for change in record.each(Change):
                if change.path.startswith(start) and change.path.endswith(end) and change.path[0] != "~":
                    yield record, change


class Question(Struct, frozen=True):
    """A drive, bond or other thing to look back on, with the entries that bear on it.

    An `open` one is put to the table, and a yes runs `command`. A `met` one has paid, or will at `end`.
    One that is only `noted` asks nothing.
    """

    id: str
    title: str
    text: str = ""
    state: Literal["open", "met", "noted"] = "noted"
    evidence: Sequence[int] = ()
    command: str = ""


class Offer(Struct, frozen=True):
    """Something that may be taken now. A word in CAPITALS in the command is for the user to fill in."""

    text: str
    command: str


class Section(Struct, frozen=True):
    """The review of one character, or of `party` or `gm`."""

    who: str
    facts: Sequence[str] = ()
    questions: Sequence[Question] = ()
    advances: Sequence[Offer] = ()
    swaps: Sequence[Offer] = ()


class Standing(Struct, frozen=True):
    """A character's name with a faction. `rise_at` and `fall_at` are the boxes a step needs, if one is possible."""

    who: str
    faction: str
    reputation: int
    prestige: int
    rise_at: int | None
    notoriety: int
    fall_at: int | None

"""What a game hands to the read side: its part of the session-end review, and standing with factions."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.forms import Form, Hint


class Question(Struct, frozen=True):
    """A drive, bond or other thing to look back on, with the entries that bear on it.

    An `open` one is put to the table, and a yes runs its `form`. A `met` one has paid, or will at `end`.
    One that is only `noted` asks nothing.
    """

    id: str
    title: str
    text: str = ""
    state: Literal["open", "met", "noted"] = "noted"
    evidence: Sequence[int] = ()
    form: Form | None = None


class Section(Struct, frozen=True):
    """The review of one character, or of `party` or `gm`."""

    who: str
    facts: Sequence[str] = ()
    questions: Sequence[Question] = ()
    advances: Sequence[Hint] = ()
    swaps: Sequence[Hint] = ()


class Standing(Struct, frozen=True):
    """A character's name with a faction. `rise_at` and `fall_at` are the boxes a step needs, if one is possible."""

    who: str
    faction: str
    reputation: int
    prestige: int
    rise_at: int | None
    notoriety: int
    fall_at: int | None

"""What a game hands to the read side: its part of the session-end review, and standing with factions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from ledger.forms import Form, Hint

if TYPE_CHECKING:
    from ledger.kit.interviews import Interview  # no write needs it


class Question(Struct, frozen=True):
    """A drive, bond or other thing to look back on, with the entries that bear on it.

    An `open` one is put to the table as it `asks`. A yes runs its `form` and `then` any others, and `pays` says what
    that would do. A `met` one has paid, or will at `end`. One that is only `noted` asks nothing.
    Where just one of several can be met, they are asked together, by the question that they are `one_of`.
    `quotes` are the pinned notes that give it in the table's own words.
    """

    id: str
    title: str
    text: str = ""
    state: Literal["open", "met", "noted"] = "noted"
    evidence: Sequence[int] = ()
    form: Form | None = None
    asks: str = ""
    pays: str = ""
    quotes: Sequence[int] = ()
    then: Sequence[Form] = ()
    one_of: str = ""


class Section(Struct, frozen=True):
    """The review of one character, or of `party` or `gm`.

    People are taken through its `interviews`. `advances` and `swaps` offer the same to programs, as lines with
    blanks. A pipe answers those by position, so a new one goes last.
    """

    who: str
    facts: Sequence[str] = ()
    questions: Sequence[Question] = ()
    advances: Sequence[Hint] = ()
    swaps: Sequence[Hint] = ()
    interviews: "Sequence[Interview]" = ()


class Standing(Struct, frozen=True):
    """A character's name with a faction. `rise_at` and `fall_at` are the boxes a step needs, if one is possible."""

    who: str
    faction: str
    reputation: int
    prestige: int
    rise_at: int | None
    notoriety: int
    fall_at: int | None


class Outlook(Struct, frozen=True):
    """What a character is heading for. `goals` has the title of each that can pay them, by the word it is paid under.

    `near` says, in a sentence each, what they are close to. `carries` are things of theirs that a story could pull on.
    """

    goals: dict[str, str] = {}
    near: Sequence[str] = ()
    carries: Sequence[str] = ()

"""What happened at the table. One set for all games; the tags and fields are the file format, so they are permanent."""

from msgspec import Struct

from ledger.values import Value


class Happening(Struct, frozen=True, omit_defaults=True, tag_field="event", gc=False):
    """The base of every event."""


class Change(Happening, frozen=True):
    """A value moved. `cause` is the move, cost or rule behind it, and empty if it was typed by hand."""

    path: str
    before: Value
    after: Value
    cause: str = ""


class Marked(Change, frozen=True, tag="marked"):
    """`asked` beside the values shows a gain lost at a cap."""

    asked: int = 0


class Cleared(Change, frozen=True, tag="cleared"):
    asked: int = 0


class Changed(Change, frozen=True, tag="changed"):
    """Set outright."""


class Corrected(Change, frozen=True, tag="corrected"):
    """One step from the old present to the new, after an undo, a redo or a correction."""


class Face(Struct, frozen=True, omit_defaults=True, gc=False):
    """A die and what it showed: `None` before it is rolled, or if only a total was given.

    `sides` is 0 for a Fate die. `entry` names the follow-up that added it.
    """

    sides: int
    purpose: str = ""
    value: int | None = None
    negative: bool = False
    dropped: bool = False
    entry: int = 0

    @property
    def die(self) -> str:
        return f"d{self.sides or 'F'}"


class Modifier(Struct, frozen=True, omit_defaults=True, gc=False):
    """`spends` is a path that the roll empties, or `PATH#ID` for a held bonus. `entry` names a follow-up."""

    source: str
    amount: int = 0
    spends: str = ""
    entry: int = 0


class Rolled(Happening, frozen=True, tag="rolled"):
    """A move's own roll has no `purpose`. Any other, such as damage, notes the result it was rolled `under`."""

    who: str
    move: str
    faces: tuple[Face, ...]
    total: int
    outcome: str = ""
    modifiers: tuple[Modifier, ...] = ()
    reading: str = "sum"
    target: int | None = None
    limit: tuple[int, int] | None = None
    physical: bool = True
    purpose: str = ""
    under: str = ""

    @property
    def shown(self) -> tuple[Face, ...]:
        """The dice that count, and none if only a total was given."""
        return tuple(face for face in self.faces if face.value is not None and not face.dropped)

    @property
    def is_called(self) -> bool:
        """Whether the table gave only its outcome, with no dice and no total."""
        return bool(self.outcome) and not (self.faces or self.total)

    def values(self, purpose: str) -> list[int]:
        return [face.value or 0 for face in self.shown if face.purpose == purpose]


class Adjusted(Happening, frozen=True, tag="adjusted"):
    """A follow-up by `who` changed the roll that `roller` made in entry `roll`. A reroll `replaces` its faces."""

    who: str
    roll: int
    roller: str
    purpose: str = ""
    modifiers: tuple[Modifier, ...] = ()
    faces: tuple[Face, ...] = ()
    replaces: bool = False


class Used(Happening, frozen=True, tag="used"):
    """A move with no dice."""

    who: str
    move: str
    outcome: str = ""


class Picked(Happening, frozen=True, tag="picked"):
    who: str
    move: str
    options: tuple[str, ...]


class Lapsed(Happening, frozen=True, tag="lapsed"):
    """What entry `entry` asked of `who` was still owed when the session ended."""

    who: str
    entry: int
    what: str


class Added(Happening, frozen=True, tag="added"):
    thing: str
    kind: str


class Removed(Happening, frozen=True, tag="removed"):
    thing: str


class Fulfilled(Happening, frozen=True, tag="fulfilled"):
    who: str
    what: str


class Advanced(Happening, frozen=True, tag="advanced"):
    who: str
    what: str


class Proposed(Happening, frozen=True, tag="proposed"):
    who: str


class Answered(Happening, frozen=True, tag="answered"):
    who: str
    agrees: bool


class Settled(Happening, frozen=True, tag="settled"):
    """`proposal` is the entry that proposed it, and `chosen` whose alternative was taken."""

    proposal: int
    outcome: str
    chosen: str = ""


class Noted(Happening, frozen=True, tag="noted"):
    about: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    secret: bool = False


class SessionStarted(Happening, frozen=True, tag="session-started"):
    session: int
    absent: tuple[str, ...] = ()


class SessionEnded(Happening, frozen=True, tag="session-ended"):
    session: int


class Remarked(Happening, frozen=True, tag="remarked"):
    """A result that changes no number, in the rules' words and never a user's."""

    text: str


class Overruled(Happening, frozen=True, tag="overruled"):
    """The GM waived a check."""

    check: str
    reason: str


Event = (
    Marked
    | Cleared
    | Changed
    | Corrected
    | Rolled
    | Adjusted
    | Used
    | Picked
    | Lapsed
    | Added
    | Removed
    | Fulfilled
    | Advanced
    | Proposed
    | Answered
    | Settled
    | Noted
    | SessionStarted
    | SessionEnded
    | Remarked
    | Overruled
)

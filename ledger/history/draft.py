"""What a write is asked to do, and the entry it comes to before that is appended."""

from msgspec import Struct

from ledger.entries import Intent, Version
from ledger.events import Event
from ledger.history.restate import Consequences
from ledger.model import Rulebook
from ledger.state import State


class Steering(Struct, frozen=True):
    """The flags of a write."""

    force: bool = False
    cascade: bool = False
    keep: bool = False
    rework: bool = False


class Draft(Struct):
    """`events` lead from the present to `state`. `subject` is the entry to describe in the reply."""

    intent: Intent
    events: tuple[Event, ...]
    state: State
    subject: Version
    waived: tuple[str, ...] = ()
    versions: tuple[Version, ...] = ()
    before: int = 0
    prose: str = ""
    hints: list[str] = []
    consequences: Consequences | None = None
    rules: Rulebook | None = None  # those in force afterwards, if the log can't say yet: it may bring a pack
    erases: tuple[int, ...] = ()  # the entries whose prose it strikes
    stacks: tuple[int, int] | None = None  # the undo and redo tops, if it isn't simply pushed

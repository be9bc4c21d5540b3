"""One command is one entry: what was meant, and the events it caused. Permanent, like the events."""

from collections.abc import Iterator
from typing import Any, Literal, TypeVar

from msgspec import Struct

from ledger.events import Event, Rolled, Used
from ledger.values import Value

_E = TypeVar("_E")

CORRECTIONS = frozenset({"revert", "restore", "amend"})
# These act on other entries, so they have no place of their own in the story.
BOOKKEEPING = CORRECTIONS | {"undo", "redo", "strike"}


class Intent(Struct, frozen=True, omit_defaults=True, gc=False):
    """A command with every prefix, label and `all` resolved, so that it can be decided again years later.

    `what` is the move, kind or goal, or the rest of a path after its subject. `target` is the entry that
    bookkeeping acts on, and `follows` the roll that a follow-up belongs to. An import has a `pack` or `steps`.
    """

    verb: str
    who: tuple[str, ...] = ()
    what: str = ""
    amount: Value = None
    faces: tuple[int, ...] = ()
    details: dict[str, Value] = {}
    follows: int = 0
    target: int = 0
    pack: dict[str, Any] = {}
    steps: "tuple[Intent, ...]" = ()

    @property
    def changes_roll(self) -> int:
        """The entry of the roll that this may change. A pick follows its roll too, but acts only when typed.

        One that names no step takes up an offer that was never stored, and so it needs the roll itself.
        """
        return 0 if self.verb == "pick" and self.what else self.follows


class Version(Struct, frozen=True, omit_defaults=True, gc=False):
    """An entry as a correction left it.

    `dormant` keeps rolls that its events no longer need, in case they are needed again.
    `prose` is the entry whose words it shows.
    """

    number: int
    intent: Intent
    events: tuple[Event, ...] = ()
    waived: tuple[str, ...] = ()
    dormant: tuple[Rolled, ...] = ()
    prose: int = 0
    reverted: bool = False

    @property
    def secret(self) -> bool:
        return bool(self.intent.details.get("secret"))

    def each(self, kind: type[_E]) -> Iterator[_E]:
        return (event for event in self.events if isinstance(event, kind))

    def made(self) -> Rolled | Used | None:
        """What came of its move: the move's own roll, else its use, else any roll."""
        found = [event for event in self.events if isinstance(event, Rolled | Used)]
        return min(found, key=lambda event: 1 if isinstance(event, Used) else 2 * bool(event.purpose), default=None)

    def first(self, kind: type[_E]) -> _E | None:
        return next(self.each(kind), None)


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    """One row of the ledger.

    `events` always lead from the present before it to the present after it. `undo` and `redo` are the tops of
    the two stacks afterwards. `prose` is a salted digest. `versions` holds each entry that this one restated.
    """

    number: int
    time: int
    intent: Intent
    events: tuple[Event, ...] = ()
    undo: int = 0
    redo: int = 0
    by: str = ""
    label: str = ""
    before: int = 0
    waived: tuple[str, ...] = ()
    prose: str = ""
    versions: tuple[Version, ...] = ()


Status = Literal["standing", "reverted", "undone"]


class Record(Version, frozen=True, kw_only=True):
    """An entry in its latest version, with its place in the story. Worked out on reading and never stored."""

    entry: Entry
    status: Status = "standing"
    revised_by: int = 0
    session: int = 0
    in_session: bool = False

    def version(self) -> Version:
        return Version(self.number, self.intent, self.events, self.waived, self.dormant, self.prose, self.reverted)

"""One entry being decided: a scratch copy of the table, and the only way that rules change it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypeVar, TypeVarTuple

from msgspec import Struct

from ledger.entries import Intent
from ledger.errors import Overrulable, Refused
from ledger.events import Adjusted, Change, Changed, Cleared, Event, Marked, Overruled, Remarked, Rolled
from ledger.forms import Hint
from ledger.inputs import Input
from ledger.model.details import Details
from ledger.model.fields import Field
from ledger.model.rulebook import Rulebook
from ledger.model.shapes import Many
from ledger.model.table import Table
from ledger.state import State, rewind, store
from ledger.values import Value, show

_T = TypeVar("_T")
_Ts = TypeVarTuple("_Ts")

Dice = Callable[[int], int]
"""Rolls one die with that many sides."""


class Followed(NamedTuple):
    """The roll that a follow-up belongs to, and what earlier follow-ups did to it."""

    number: int
    intent: Intent
    rolled: Rolled
    earlier: tuple[Adjusted, ...]


class Terms(Struct, frozen=True):
    """All that a decision depends on, beside the state and the intent.

    There are no `dice` when an entry is decided again: `stands` then says how much of its `recorded` rolls does: the
    whole rolls, their modifiers under new faces, or only their faces. `retyped` are the details just amended.
    """

    number: int
    dice: Dice | None = None
    force: bool = False
    waived: tuple[str, ...] = ()
    recorded: tuple[Rolled, ...] = ()
    stands: Literal["rolls", "modifiers", "faces"] = "rolls"
    retyped: frozenset[str] = frozenset()
    prose: int = 0  # the entry that holds its words, if that isn't this one
    adjustments: tuple[tuple[int, Adjusted], ...] = ()
    followed: Followed | None = None
    probe: Callable[[Rolled], None] | None = None  # shown each roll before it has faces


class Play(Table):
    """`mark`, `clear`, `spend`, `pay` and `set` go through the game's hooks; `fill`, `drain` and `put` are plain."""

    def __init__(self, game: Rulebook, state: State, intent: Intent, terms: Terms) -> None:
        super().__init__(game, state.copy())
        self.intent, self.terms = intent, terms
        self.details = Details(intent.details)
        self.cause = ""
        self.events: list[Event] = []
        self.hints: list[str] = []
        self.otherwise: list[tuple[Rolled, Rolled | None]] = []  # kept rolls, and how each would fall today
        self._remembered: dict[object, Any] = {}  # any change of state empties it

    @property
    def entry(self) -> int:
        return self.terms.number

    def typed(self, key: str) -> bool:
        """Whether a detail was typed just now. An old one that no longer fits is dropped, not refused."""
        return self.terms.dice is not None or key in self.terms.retyped

    def remembered(self, work: Callable[[Table, *_Ts], _T], *about: *_Ts) -> _T:
        found: _T | None = self._remembered.get((work, about))
        if found is None:
            found = self._remembered[work, about] = work(self, *about)
        return found

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def remark(self, text: str) -> None:
        """Record a result that changes no number."""
        self.events.append(Remarked(text))

    def hint(self, text: str) -> None:
        """Add a line to the reply. It isn't stored."""
        self.hints.append(text)

    def require(self, holds: object, check: str, reason: str, *hints: str, wants: Sequence[Input] = ()) -> bool:
        """Refuse unless it holds or the GM overrules. `check` is stored with the ruling, so it is permanent."""
        if holds:
            return True
        if not (self.terms.force or check in self.terms.waived):
            raise Overrulable(reason, *hints, wants=wants)
        self.events.append(Overruled(check, reason))
        return False

    def objects(self, key: str, check: str, reason: str, *hints: str) -> bool:
        """Refuse a detail that doesn't fit, and say whether the GM let it stand. After a correction it just lapses."""
        if not (self.typed(key) or check in self.terms.waived):
            return False
        self.require(False, check, reason, *hints)
        return True

    def changes(self) -> list[Change]:
        """What this entry has changed so far."""
        return [event for event in self.events if isinstance(event, Change)]

    @contextmanager
    def because(self, cause: str) -> Iterator[None]:
        """The cause of whatever changes inside, and the name in a cost's refusal."""
        outer, self.cause = self.cause, cause or self.cause
        try:
            yield
        finally:
            self.cause = outer

    def take_back(self, count: int) -> None:
        """Forget all but the first `count` events."""
        if taken := self.events[count:]:
            rewind(self.state, taken)
            del self.events[count:]
            self._remembered.clear()

    def mark(self, path: str, amount: int = 1, cause: str = "") -> None:
        field = self.field(path)[1]
        if field.mark:
            with self.because(cause):
                field.mark(self, path, amount)
        elif field.shape.holds is bool:
            self.put(path, True, cause)
        else:
            self.fill(path, amount, cause)

    def clear(self, path: str, amount: int | None = 1, cause: str = "") -> None:
        """An amount of None clears all."""
        field = self.field(path)[1]
        if field.clear:
            with self.because(cause):
                field.clear(self, path, amount)
        elif field.shape.holds is not int:
            self.put(path, None, cause)
        elif amount is None and self.number(path) < 0:
            self.put(path, 0, cause)
        else:
            self.drain(path, self.number(path) if amount is None else amount, cause)

    def spend(self, path: str, amount: int = 1, cause: str = "") -> None:
        """A cost taken out of a pool."""
        field = self.field(path)[1]
        with self.because(cause):
            if field.spend:
                field.spend(self, path, amount)
            else:
                self.cover(path, amount)
                self.clear(path, amount)

    def cover(self, path: str, amount: int) -> bool:
        if (held := self.number(path)) >= amount:
            return True
        return self.require(False, f"cost:{path}", f"{self.label(path)} is {held}, and {self._payee()} costs {amount}.")

    def pay(self, path: str, amount: int = 1, cause: str = "") -> None:
        """A cost marked on a track, which needs the free boxes."""
        field = self.field(path)[1]
        with self.because(cause):
            if field.pay:
                field.pay(self, path, amount)
                return
            self.expect_room(path, amount)
            self.mark(path, amount)

    def expect_room(self, path: str, amount: int) -> None:
        if (room := self.room(path)) < amount:
            marked = self.number(path)
            reason = f"{self.label(path)} is {marked} of {marked + room}, and {self._payee()} costs {amount}."
            self.require(False, f"cost:{path}", reason)

    def set(self, path: str, value: Value, cause: str = "") -> None:
        field = self.field(path)[1]
        if field.set:
            with self.because(cause):
                field.set(self, path, value)
        else:
            self.put(path, value, cause)

    def fill(self, path: str, amount: int, cause: str = "") -> int:
        """Raise a number as far as its cap. Returns what didn't fit."""
        thing, field = self._stored(path, int)
        before = self.number(path)
        if amount <= 0:
            return 0
        after = max(before, min(before + amount, self.bounds(thing, field)[1]))
        self._record(Marked(path, before, after, cause or self.cause, amount))
        return amount - (after - before)

    def drain(self, path: str, amount: int, cause: str = "") -> int:
        """Lower a number as far as its floor. Returns what wasn't there."""
        thing, field = self._stored(path, int)
        before = self.number(path)
        if amount <= 0:
            return 0
        after = min(before, max(before - amount, self.bounds(thing, field)[0]))
        self._record(Cleared(path, before, after, cause or self.cause, amount))
        return amount - (before - after)

    def include(self, path: str, words: Iterable[str], cause: str = "") -> None:
        self._relist(Marked, path, (*self.words(path), *words), cause)

    def exclude(self, path: str, words: Iterable[str], cause: str = "") -> None:
        kept = list(self.words(path))
        for word in words:
            if word in kept:
                kept.remove(word)
        self._relist(Cleared, path, tuple(kept), cause)

    def put(self, path: str, value: Value, cause: str = "") -> None:
        """Write a value outright. Even overruled, it stays in its range."""
        thing, field = self._stored(path, None if value is None else type(value))
        if value is None:
            value = field.shape.zero
        if isinstance(value, tuple):
            value = _tidied(field, value)
        elif isinstance(value, int) and field.shape.holds is int:
            lo, hi = self.bounds(thing, field)
            if not lo <= value <= hi:
                bound = f"under {lo}" if value < lo else f"over {hi}"
                reason = f"{self.label(path)} can't go {bound}, so {value} doesn't fit."
                hints = [f"Its limit is {thing}.{field.hi}"] if value > hi and isinstance(field.hi, str) else []
                self.require(False, f"range:{path}", reason, *hints)
                value = max(lo, min(hi, value))
                self.remark(f"{self.label(path)} is {value}, the nearest that fits.")
        before = self.state.get(path, field.shape.zero)
        if before != value and (before or value):
            self._record(Changed(path, before, value, cause or self.cause))

    def write(self, path: str, value: Value) -> None:
        """Write without a field: the core's own `~` paths, and wiping what a removed thing held."""
        if (before := self.state.get(path)) != (value or None):
            self._record(Changed(path, before, value or None))

    def _record(self, change: Marked | Cleared | Changed) -> None:
        self.events.append(change)
        store(self.state, change.path, change.after)
        self._remembered.clear()

    def _relist(self, kind: type[Marked | Cleared], path: str, words: tuple[str, ...], cause: str) -> None:
        after = _tidied(self._stored(path, tuple)[1], words)
        if after != (before := self.words(path)):
            self._record(kind(path, before, after, cause or self.cause))

    def _stored(self, path: str, holds: type | None) -> tuple[str, Field]:
        thing, field = self.field(path)
        if field.derived:
            raise Refused(f"{self.label(path)} is worked out from other values.", Hint("See them with", "why", path))
        if holds is not None and holds is not field.shape.holds:
            raise Refused(
                f"{self.label(path)} is {show(self.get(path))}, and can't be changed that way.",
                Hint("Use", "set", path, Input("value")),
            )
        return thing, field

    def _payee(self) -> str:
        move = self.game.moves.get(self.cause)
        return move.title if move else "this"


def _tidied(field: Field, words: tuple[str, ...]) -> tuple[str, ...]:
    return words if not isinstance(field.shape, Many) or field.shape.ordered else tuple(sorted({*words}))

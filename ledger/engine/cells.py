"""One value on one sheet. A cell reads it as the right type, and during a play it changes it too.

`mark`, `clear`, `spend`, `pay` and `set` go through the game's hooks; `fill`, `drain` and `put` are plain. A cell is
true when its value is, and the value itself is `.value`.
"""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from ledger.engine.play import Play
from ledger.model.table import Table

_C = TypeVar("_C", bound="SheetCell")


def playing(table: Table) -> Play:
    if not isinstance(table, Play):
        raise TypeError("Only a play can change the table.")
    return table


class SheetCell:
    """`slot` is the word that it was looked up by, if its field has a `*`."""

    __slots__ = ("path", "slot", "table")

    def __init__(self, table: Table, path: str, slot: str = "") -> None:
        self.table, self.path, self.slot = table, path, slot

    @property
    def name(self) -> str:
        """The last step of its path."""
        return self.path.rpartition(".")[2]

    @property
    def label(self) -> str:
        """`Ash's exhaustion`."""
        return self.table.label(self.path)

    @property
    def exists(self) -> bool:
        """Whether its thing is in play and has such a field."""
        return self.table.has(self.path)

    def __bool__(self) -> bool:
        return self.table.flag(self.path)

    def reset(self, cause: str = "") -> None:
        """Empty it outright."""
        playing(self.table).put(self.path, None, cause)


class NumberCell(SheetCell):
    __slots__ = ()

    @property
    def value(self) -> int:
        return self.table.number(self.path)

    @property
    def room(self) -> int:
        """How much more it can take."""
        return self.table.room(self.path)

    def mark(self, amount: int = 1, cause: str = "") -> None:
        playing(self.table).mark(self.path, amount, cause)

    def clear(self, amount: int | None = 1, cause: str = "") -> None:
        """An amount of None clears all."""
        playing(self.table).clear(self.path, amount, cause)

    def spend(self, amount: int = 1, cause: str = "") -> None:
        """A cost taken out of it, which is refused unless it is covered."""
        playing(self.table).spend(self.path, amount, cause)

    def pay(self, amount: int = 1, cause: str = "") -> None:
        """A cost marked on it, which is refused without the room."""
        playing(self.table).pay(self.path, amount, cause)

    def cover(self, amount: int) -> bool:
        """Refuse unless it holds this much."""
        return playing(self.table).cover(self.path, amount)

    def require(self, holds: object, reason: str, *hints: str) -> bool:
        """Refuse a cost on it, in the game's own words."""
        return playing(self.table).require(holds, f"cost:{self.path}", reason, *hints)

    def fill(self, amount: int = 1, cause: str = "") -> int:
        """Raise it as far as its cap. Returns what didn't fit."""
        return playing(self.table).fill(self.path, amount, cause)

    def drain(self, amount: int | None = 1, cause: str = "") -> int:
        """Lower it as far as its floor, or with None by all it holds. Returns what wasn't there."""
        return playing(self.table).drain(self.path, self.value if amount is None else amount, cause)

    def shift(self, amount: int, cause: str = "") -> None:
        """Fill it, or for an amount under 0 drain it."""
        if amount > 0:
            self.fill(amount, cause)
        else:
            self.drain(-amount, cause)

    def put(self, value: int, cause: str = "") -> None:
        playing(self.table).put(self.path, value, cause)

    def set(self, value: int, cause: str = "") -> None:
        playing(self.table).set(self.path, value, cause)


class TrackCell(NumberCell):
    __slots__ = ()

    @property
    def max(self) -> NumberCell:
        return NumberCell(self.table, f"{self.path}.max")


class FlagCell(SheetCell):
    __slots__ = ()

    @property
    def value(self) -> bool:
        return self.table.flag(self.path)

    def mark(self, cause: str = "") -> None:
        playing(self.table).mark(self.path, 1, cause)

    def clear(self, cause: str = "") -> None:
        playing(self.table).clear(self.path, 1, cause)

    def put(self, value: bool, cause: str = "") -> None:
        playing(self.table).put(self.path, value, cause)

    def set(self, value: bool, cause: str = "") -> None:
        playing(self.table).set(self.path, value, cause)


class WordCell(SheetCell):
    """No word is the empty string."""

    __slots__ = ()

    @property
    def value(self) -> str:
        return self.table.word(self.path)

    def put(self, value: str, cause: str = "") -> None:
        playing(self.table).put(self.path, value or None, cause)

    def set(self, value: str, cause: str = "") -> None:
        playing(self.table).set(self.path, value or None, cause)


class ListCell(SheetCell):
    __slots__ = ()

    @property
    def value(self) -> tuple[str, ...]:
        return self.table.words(self.path)

    def __contains__(self, word: str) -> bool:
        return word in self.value

    def include(self, *words: str, cause: str = "") -> None:
        playing(self.table).include(self.path, words, cause)

    def exclude(self, *words: str, cause: str = "") -> None:
        playing(self.table).exclude(self.path, words, cause)

    def put(self, words: Iterable[str], cause: str = "") -> None:
        playing(self.table).put(self.path, tuple(words), cause)

    def set(self, words: Iterable[str], cause: str = "") -> None:
        playing(self.table).set(self.path, tuple(words), cause)


class CellsBySlot(Generic[_C]):
    """The cells of a field with a `*` in its name: `ash.hold["defend"]`."""

    def __init__(self, table: Table, pattern: str, cell: Callable[[Table, str, str], _C]) -> None:
        self.table, self._cell = table, cell
        self._before, _, self._after = pattern.partition("*")

    def __getitem__(self, slot: str) -> _C:
        return self._cell(self.table, f"{self._before}{slot}{self._after}", slot)

    def filled(self) -> list[_C]:
        """Those that hold something, from A to Z."""
        paths = (path for path in self.table.under(self._before[:-1]) if path.endswith(self._after))
        return [self[path.removeprefix(self._before).removesuffix(self._after)] for path in paths]

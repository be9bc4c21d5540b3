"""What a move needs and wasn't given. State holds the debt, and play goes on."""

from collections.abc import Callable, Collection

from msgspec import Struct, json

from ledger.engine.play import Play
from ledger.inputs import Input
from ledger.model.table import Table
from ledger.values import Value


class Owed(Exception):
    """Raised by a step that can't finish without these `inputs`. `what` is the word that `WHO.owes` lists.

    An `optional` answer is taken if it comes, but nothing waits for it.
    """

    def __init__(self, what: str, text: str, *inputs: Input, optional: bool = False) -> None:
        self.what, self.text, self.inputs, self.optional = what, text, inputs, optional

    @property
    def options(self) -> tuple[str, ...]:
        """The words that answer it by themselves, with no key."""
        return tuple(choice for each in self.inputs if each.bare for choice in each.choices)


def picks_of(options: Collection[str], count: int = 1, blank: str = "OPTION") -> Input:
    return Input("pick", tuple(options), blank, count, bare=True)


class StoredDebt(Struct, frozen=True, array_like=True):
    """A step of the move made in `entry`, waiting with all it needs to be tried again."""

    who: str
    entry: int
    step: str
    move: str
    what: str
    optional: bool
    outcome: str
    total: int
    rolled_by_tally: bool
    details: dict[str, Value]

    @property
    def path(self) -> str:
        # An optional one replaces an older one, so those that nobody takes up never pile up.
        return f"~asks.{self.who}.{'offer' if self.optional else self.entry}.{self.step}"


_DECODER = json.Decoder(StoredDebt)


def debts(table: Table, who: str = "", *, optional: bool = False) -> list[StoredDebt]:
    """Newest first. With `optional`, also those that need no answer."""
    paths = table.under(f"~asks.{who}" if who else "~asks")
    found = (_DECODER.decode(str(table.state[path])) for path in paths)
    return sorted(
        (debt for debt in found if optional or not debt.optional), key=lambda debt: (-debt.entry, debt.optional)
    )


def record(play: Play, debt: StoredDebt) -> None:
    play.write(debt.path, json.encode(debt).decode())


def cancel(play: Play, debt: StoredDebt) -> None:
    play.write(debt.path, None)


def cancel_where(play: Play, ends: Callable[[StoredDebt], object], who: str = "") -> None:
    for debt in filter(ends, debts(play, who, optional=True)):
        cancel(play, debt)


def owes(table: Table, who: str) -> tuple[str, ...]:
    return tuple(sorted({debt.what for debt in debts(table, who)}))


def owes_parts(table: Table, who: str) -> list[tuple[str, Value]]:
    """What `owes` is made of: each debt's entry, and what it wants."""
    return [(f"#{debt.entry}", debt.what) for debt in debts(table, who)] or [("moves waiting for an answer", 0)]

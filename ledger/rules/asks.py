"""What a move needs and wasn't given. State holds the question, and play goes on."""

from collections.abc import Sequence

from msgspec import Struct, json

from ledger.rules.table import Table
from ledger.values import Value


class Owed(Exception):
    """Raised by a step that can't finish yet. `what` is the word that `WHO.owes` lists, and `example` how to answer.

    An `optional` answer is taken if it comes, but is never a debt. `wanted` is how many `options` are still to pick.
    """

    def __init__(
        self,
        what: str,
        text: str,
        example: str = "",
        options: Sequence[str] = (),
        wanted: int = 0,
        optional: bool = False,
    ) -> None:
        self.what, self.text, self.example = what, text, example
        self.options, self.wanted, self.optional = tuple(options), wanted, optional


class Ask(Struct, frozen=True, array_like=True):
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
        # A newer offer replaces an older one, so those that nobody takes up never pile up.
        return f"~asks.{self.who}.{'offer' if self.optional else self.entry}.{self.step}"


_DECODER = json.Decoder(Ask)


def asks(table: Table, who: str = "") -> list[Ask]:
    """Debts and offers, newest first."""
    found = [_DECODER.decode(str(table.state[path])) for path in table.under(f"~asks.{who}" if who else "~asks")]
    return sorted(found, key=lambda ask: (-ask.entry, ask.optional))


def debts(table: Table, who: str = "") -> list[Ask]:
    return [ask for ask in asks(table, who) if not ask.optional]


def owes(table: Table, who: str) -> tuple[str, ...]:
    return tuple(sorted({ask.what for ask in debts(table, who)}))


def owed_for(table: Table, who: str) -> list[tuple[str, Value]]:
    """What `owes` is made of: each debt's entry, and what it wants."""
    return [(f"#{ask.entry}", ask.what) for ask in debts(table, who)] or [("moves waiting for an answer", 0)]

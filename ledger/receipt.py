"""What a write hands back."""

from msgspec import Struct

from ledger.entries import Entry, Version
from ledger.history.restate import Consequences
from ledger.rules.table import Table


class Written(Struct, frozen=True):
    """One entry, with the table on either side. `subject` is the entry itself, or the one that it acted on."""

    entry: Entry
    subject: Version
    prose: str
    before: Table
    after: Table
    hints: tuple[str, ...] = ()
    consequences: Consequences | None = None


class Receipt(Struct):
    """`written` has one item, except after `undo 3` and the like. In a dry run nothing was kept."""

    written: list[Written]
    dry_run: bool = False
    notices: list[str] = []

    @property
    def entry(self) -> int:
        """The number of the last entry written."""
        return self.written[-1].entry.number

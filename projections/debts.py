"""What the table is waiting for."""

from msgspec import Struct

from ledger import Moment
from ledger.engine.answers import choosers, form_for, still_owed
from ledger.engine.debts import StoredDebt, debts
from ledger.model.table import Table
from projections.inputs import Control, controls, line_of


class Debt(Struct, frozen=True):
    """What entry `entry` wants of `who`. `options` maps each id to its few words. `line` answers it, with `inputs`.

    `choosers` are the move's targets, if the choice is theirs.
    """

    who: str
    name: str
    entry: int
    move: str
    what: str
    text: str
    command: str
    options: dict[str, str]
    optional: bool
    line: str = ""
    inputs: list[Control] = []
    choosers: tuple[str, ...] = ()


def debts_of(moment: Moment, who: str = "") -> list[Debt]:
    """Newest first, with those that are optional."""
    return [debt(moment.table, stored) for stored in debts(moment.table, who, optional=True)]


def debt(table: Table, stored: StoredDebt) -> Debt:
    owed, move = still_owed(table, stored), table.game.move(stored.move)
    options = {name: move.options[name].text if name in move.options else "" for name in owed.options}
    form, name = form_for(table, stored, owed), table.name(stored.who)
    told = (stored.who, name, stored.entry, move.title, stored.what, owed.text)
    return Debt(
        *told, str(form), options, stored.optional, line_of(form), controls(table, form), choosers(table, stored)
    )

"""What the table is waiting for."""

from msgspec import Struct

from ledger.rules.answers import command_for, question
from ledger.rules.asks import Ask
from ledger.rules.table import Table


class Debt(Struct, frozen=True):
    """A question that entry `entry` put to `who`. `options` maps each id to its few words."""

    who: str
    name: str
    entry: int
    move: str
    what: str
    text: str
    command: str
    options: dict[str, str]
    optional: bool


def debt(table: Table, ask: Ask) -> Debt:
    owed, move = question(table, ask), table.game.move(ask.move)
    options = {name: move.options[name].text if name in move.options else "" for name in owed.options}
    command = command_for(ask, owed)
    return Debt(
        ask.who, table.name(ask.who), ask.entry, move.title, ask.what, owed.text, command, options, ask.optional
    )

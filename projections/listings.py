"""What is in play, a line each."""

from msgspec import Struct

from ledger import Moment
from ledger.actions.monsters import MONSTER
from ledger.actions.things import addable
from ledger.model.table import Table
from ledger.names import Spellings, choose
from projections.sheets import Cell, cells, row_of

_MOST_CELLS = 6


class Listed(Struct, frozen=True):
    """`cells` are its few most telling values."""

    who: str
    name: str
    kind: str
    cells: list[Cell]
    secret: bool
    beaten: bool
    retired: bool


class Listing(Struct, frozen=True):
    things: list[Listed]


def in_play(moment: Moment, kind: str = "") -> Listing:
    """Everything that stands by itself, or everything of one kind. Items are listed only when they are asked for."""
    table = moment.table
    names = addable(table.game)
    if kind:
        words = {word: name for name in names for word in (name, f"{name}s")}
        others = dict.fromkeys((MONSTER, f"{MONSTER}s", "foes"), "npc") | {"characters": "pc", "party": "pc"}
        names = [choose(kind, Spellings(words | others), "kind of thing")]
    else:
        names = [name for name in names if not table.game.kinds[name].owners]
    things = list(table.everything())
    return Listing([_listed(table, thing) for name in names for thing in things if table.kind(thing) == name])


def _listed(table: Table, thing: str) -> Listed:
    row, shown = row_of(table, thing), {f"{thing}.{name}" for name in ("secret", "retired")}
    telling = (
        cell for field, cell in cells(table, thing) if field.group and cell.value and isinstance(cell.value, str)
    )
    if not row.cells:
        telling = (cell for field, cell in cells(table, thing) if field.group and cell.value)
    chosen = {
        cell.path: cell for cell in (*row.cells, *telling) if cell.path not in shown and not _is_usual(table, cell)
    }
    name = f"{table.name(thing.partition('.')[0])}'s {row.name}" if "." in thing else row.name
    return Listed(thing, name, row.kind, [*chosen.values()][:_MOST_CELLS], row.secret, row.beaten, row.retired)


def _is_usual(table: Table, cell: Cell) -> bool:
    return isinstance(cell.value, str) and cell.value == table.field(cell.path)[1].default

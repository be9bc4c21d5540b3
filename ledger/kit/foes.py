"""Foes in any game: how hurt one looks, and the blow that it deals."""

from collections.abc import Mapping

from msgspec import Struct

from ledger.model.table import Table
from ledger.values import Value

UNHURT, HURT, BADLY_HURT, DOWN = "unhurt", "hurt", "badly hurt", "down"


class Blow(Struct, frozen=True):
    """Dice or a flat number, and the details of `harm` that come with it, such as piercing."""

    damage: str
    details: Mapping[str, Value] = {}


def looks(table: Table, npc: str, vital: str, is_beaten: bool) -> str:
    """Badly hurt is half gone or more. `vital` is the field that wounds change."""
    if is_beaten:
        return DOWN
    path = f"{npc}.{vital}"
    held, most = table.number(path), table.number(f"{path}.max")
    lost = most - held if table.field(path)[1].counts == "left" else held
    return UNHURT if lost <= 0 else BADLY_HURT if 2 * lost >= most else HURT


def is_beaten(table: Table, npc: str) -> bool:
    return table.word(f"{npc}.looks") == DOWN


def standing(table: Table) -> list[str]:
    """In a game with no wounds, nobody is a foe."""
    return [npc for npc in table.things("npc") if table.word(f"{npc}.looks") not in ("", DOWN)]

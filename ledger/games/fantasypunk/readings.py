"""How the dice are read."""

from collections.abc import Sequence

from ledger.events import Face
from ledger.games.fantasypunk.sheets import Rules
from ledger.model import Move, Reading, Table

_ORACLE = ("mistake", "commotion", "suspicion", "misunderstanding", "delay", "complication")


def _highest(faces: Sequence[Face], count: int) -> int:
    return sum(sorted((face.value or 0 for face in faces), reverse=True)[:count])


def _best_two(messy_from: int, critical: bool) -> Reading:
    def outcome(total: int, faces: Sequence[Face], target: int | None) -> str:
        if len(faces) == 1 or total < messy_from:
            return "miss"
        return "messy" if total < 10 else "critical" if critical and total >= 12 else "solid"

    outcomes = ("critical", "solid", "messy", "miss")
    name = f"best-two-from-{messy_from}" + ("" if critical else "-no-critical")
    return Reading(name, outcomes if critical else outcomes[1:], outcome, lambda faces: _highest(faces, 2))


# A roll names its reading, so an old one keeps the bands it was made under when the switch changes.
_BEST_TWO = {(lowest, critical): _best_two(lowest, critical) for lowest in (6, 7) for critical in (True, False)}

ANY_SIX = Reading(
    "any-six",
    ("accepted", "alternative"),
    lambda total, faces, target: "accepted" if total == 6 else "alternative",
    lambda faces: _highest(faces, 1),
)
ORACLE = Reading("oracle", _ORACLE, lambda total, faces, target: _ORACLE[max(1, min(6, total)) - 1])
READINGS = (*_BEST_TWO.values(), ANY_SIX, ORACLE)


def best_two(table: Table, rule: Move) -> Reading:
    """A 12 is only solid for a move that has no critical effect."""
    return _BEST_TWO[7 if Rules(table).messy_from.value == 7 else 6, "critical" in rule.bands]

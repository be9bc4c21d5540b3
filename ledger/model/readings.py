"""How dice are read: their total, and the outcome."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ledger.events import Face


def add_up(faces: Sequence[Face]) -> int:
    return sum(-(face.value or 0) if face.negative else face.value or 0 for face in faces)


class Reading(Struct, frozen=True):
    """How a game reads dice. It sees nothing but the roll, so odds and old rolls can be worked out from it alone.

    `outcome` gets the total, the faces (none if only a total was typed) and the target. `outcomes` run best first.
    Neither function may depend on the order of dice that are alike. The name is stored, so it is permanent.
    """

    name: str
    outcomes: tuple[str, ...] = ()
    outcome: Callable[[int, Sequence[Face], int | None], str] = lambda total, faces, target: ""
    total: Callable[[Sequence[Face]], int] = add_up
    floor: int | None = None


SUM = Reading("sum")


def _band(total: int, faces: Sequence[Face], target: int | None) -> str:
    return "strong" if total >= 10 else "weak" if total >= 7 else "miss"


TWO_D6 = Reading("2d6", ("strong", "weak", "miss"), _band)
DAMAGE = Reading("damage", floor=0)

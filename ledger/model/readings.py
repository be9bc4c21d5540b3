"""How dice are read: their total, and the outcome."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct, structs

from ledger.events import Face
from ledger.model import notation

ON = " on "  # in a name, between a reading and the dice that it is made on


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


def dice_of(text: str) -> list[Face]:
    """A term that keeps only some of its dice has a name for them, unless it is the only one."""
    terms = notation.parse(text).terms
    return [
        Face(sides, _pool(terms, place), negative=term.negative)
        for place, term in enumerate(terms)
        for sides in term.each
    ]


@lru_cache(maxsize=256)
def on_dice(reading: Reading, text: str) -> Reading:
    """The same outcomes, from a total that leaves out the dice which this notation drops."""
    terms = notation.parse(text).terms
    keeping = {_pool(terms, place): term for place, term in enumerate(terms) if term.keep}

    def total(faces: Sequence[Face]) -> int:
        counted = [face for face in faces if face.purpose not in keeping]
        for name, term in keeping.items():
            pool = [face for face in faces if face.purpose == name]
            counted += (pool[place] for place in term.kept([face.value or 0 for face in pool]))
        return add_up(counted)

    return structs.replace(reading, name=reading.name + ON + text, total=total) if keeping else reading


def _pool(terms: Sequence[notation.Term], place: int) -> str:
    return f"pool {place + 1}" if terms[place].keep and len(terms) > 1 else ""

"""How the dice are read: the Duality Dice, an adversary's d20, and the dice of the death moves."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from ledger.events import Face
from ledger.model import notation
from ledger.model.readings import Reading, add_up
from ledger.values import is_number

HOPE, FEAR = Face(12, "Hope"), Face(12, "Fear")
PARTNER_HOPE, PARTNER_FEAR = Face(12, "partner's Hope"), Face(12, "partner's Fear")
ADVANTAGE, HELP = Face(6, "advantage"), Face(6, "help")
OWN_ADVANTAGE = Face(6, "own advantage")  # where help stacks, it doesn't compete with the help dice
DISADVANTAGE = Face(6, "disadvantage", negative=True)
TWENTY = Face(20)
NATURAL = 20  # the face that is a critical for any adversary
ATTACK = "attack"  # the purpose of the dice in an adversary's attack bonus
_FROM = " from "  # in a reading's name, before a lower face that is a critical
_D20_NAMES = {0: "d20", 1: "d20-higher", -1: "d20-lower"}

SIDES = ("hope", "fear", "critical")
SUCCESSES = ("critical", "success-hope", "success-fear", "success")
_ACTION_OUTCOMES = ("critical", "success-hope", "success-fear", "failure-hope", "failure-fear", "hope", "fear")
_PLAIN_OUTCOMES = ("critical", "success", "failure")

_Counted = Callable[[Sequence[Face]], Sequence[Face]]


def side_of(faces: Sequence[Face]) -> str:
    """`hope`, `fear` or `critical` for the one Duality pair among these dice, and empty without them."""
    pair = {face.purpose.rpartition(" ")[2]: _value(face) for face in faces}
    if not {"Hope", "Fear"} <= pair.keys():
        return ""
    return "critical" if pair["Hope"] == pair["Fear"] else "hope" if pair["Hope"] > pair["Fear"] else "fear"


def with_side(result: str, side: str) -> str:
    """`success` and `fear` make `success-fear`. Either may be unknown."""
    return side if side == "critical" else "-".join(filter(None, (result, side)))


def resized(die: Face, size: str) -> Face:
    return Face(int(size[1:]), die.purpose)


def parsed(written: str) -> notation.Notation:
    """Dice, or a flat number."""
    return notation.Notation((), int(written)) if is_number(written) else notation.parse(written)


def _value(face: Face) -> int:
    return face.value or 0


def _result(total: int, target: int | None) -> str:
    return "" if target is None else "success" if total >= target else "failure"


def _standing(set_aside: tuple[Face, Face], faces: Sequence[Face]) -> list[Face]:
    """One pair of d12s, and only the best of the advantage and help dice."""
    rivals = [face for face in faces if face.purpose in (ADVANTAGE.purpose, HELP.purpose)]
    idle = (ADVANTAGE.purpose, HELP.purpose, *(die.purpose for die in set_aside))
    return [*(face for face in faces if face.purpose not in idle), *sorted(rivals, key=_value)[-1:]]


def _duality(name: str, called: str) -> Reading:
    """`called` is the side that the table called out with a bare total. Faces outrank it."""
    counted = partial(_standing, (HOPE, FEAR) if name == "partner" else (PARTNER_HOPE, PARTNER_FEAR))

    def outcome(total: int, faces: Sequence[Face], target: int | None) -> str:
        side = side_of(counted(faces)) or called
        return with_side(_result(total, target), "" if name == "reaction" and side != "critical" else side)

    outcomes = _PLAIN_OUTCOMES if name == "reaction" else _ACTION_OUTCOMES
    return _reading(f"{name}-called-{called}" if called else name, outcomes, outcome, counted)


@cache
def d20(edge: int, critical: int = NATURAL) -> Reading:
    """With advantage, the `edge` is 1. `critical` is the lowest kept face that is one."""

    def kept(faces: Sequence[Face]) -> list[Face]:
        twenties = sorted((face for face in faces if face.purpose != ATTACK), key=_value)
        return twenties[:1] if edge < 0 else twenties[-1:]

    def counted(faces: Sequence[Face]) -> list[Face]:
        return [*kept(faces), *(face for face in faces if face.purpose == ATTACK)]

    def outcome(total: int, faces: Sequence[Face], target: int | None) -> str:
        return "critical" if add_up(kept(faces)) >= critical else _result(total, target)

    name = _D20_NAMES[edge] + (f"{_FROM}{critical}" if critical != NATURAL else "")
    return _reading(name, _PLAIN_OUTCOMES, outcome, counted)


def d20_named(name: str) -> Reading | None:
    """The reading of an adversary whose criticals start under 20."""
    base, _, critical = name.partition(_FROM)
    return next((d20(edge, int(critical)) for edge, each in _D20_NAMES.items() if each == base and critical), None)


def _reading(
    name: str, outcomes: tuple[str, ...], outcome: Callable[[int, Sequence[Face], int | None], str], counted: _Counted
) -> Reading:
    return Reading(name, outcomes, outcome, lambda faces: add_up(counted(faces)))


DUALITY = {
    (name, called): _duality(name, called) for name in ("action", "partner", "reaction") for called in ("", *SIDES)
}
SCAR = Reading("scar", ("no-scar", "scar"), lambda total, faces, level: "scar" if total <= (level or 0) else "no-scar")
RISK = Reading("risk", ("critical", "hope", "fear"), lambda total, faces, target: side_of(faces))
READINGS = (*DUALITY.values(), *map(d20, _D20_NAMES), SCAR, RISK)

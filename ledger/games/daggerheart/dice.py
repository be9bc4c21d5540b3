"""How the dice are read: the Duality Dice, an adversary's d20, and the dice of the death moves."""

from collections.abc import Callable, Sequence
from functools import partial

from ledger.events import Face
from ledger.model.readings import Reading, add_up

HOPE, FEAR = Face(12, "Hope"), Face(12, "Fear")
PARTNER_HOPE, PARTNER_FEAR = Face(12, "partner's Hope"), Face(12, "partner's Fear")
ADVANTAGE, HELP = Face(6, "advantage"), Face(6, "help")
OWN_ADVANTAGE = Face(6, "own advantage")  # where help stacks, it doesn't compete with the help dice
DISADVANTAGE = Face(6, "disadvantage", negative=True)
TWENTY = Face(20)

SIDES = ("hope", "fear", "critical")
SUCCESSES = ("critical", "success-hope", "success-fear", "success")
_ACTION_OUTCOMES = ("critical", "success-hope", "success-fear", "failure-hope", "failure-fear", "hope", "fear")
_PLAIN_OUTCOMES = ("critical", "success", "failure")

_Counted = Callable[[Sequence[Face]], Sequence[Face]]


def side_of(faces: Sequence[Face]) -> str:
    """`hope`, `fear` or `critical` for the one pair of d12s among these dice, and empty without them."""
    pair = {face.purpose.rpartition(" ")[2]: _value(face) for face in faces if face.sides == HOPE.sides}
    if len(pair) != 2:
        return ""
    return "critical" if pair["Hope"] == pair["Fear"] else "hope" if pair["Hope"] > pair["Fear"] else "fear"


def with_side(result: str, side: str) -> str:
    """`success` and `fear` make `success-fear`. Either may be unknown."""
    return side if side == "critical" else "-".join(filter(None, (result, side)))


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


def _d20(name: str, keep: Callable[..., Face]) -> Reading:
    def counted(faces: Sequence[Face]) -> list[Face]:
        return [keep(faces, key=_value)] if faces else []

    def outcome(total: int, faces: Sequence[Face], target: int | None) -> str:
        return "critical" if add_up(counted(faces)) == 20 else _result(total, target)

    return _reading(name, _PLAIN_OUTCOMES, outcome, counted)


def _reading(
    name: str, outcomes: tuple[str, ...], outcome: Callable[[int, Sequence[Face], int | None], str], counted: _Counted
) -> Reading:
    return Reading(name, outcomes, outcome, lambda faces: add_up(counted(faces)))


DUALITY = {
    (name, called): _duality(name, called) for name in ("action", "partner", "reaction") for called in ("", *SIDES)
}
D20 = {0: _d20("d20", max), 1: _d20("d20-higher", max), -1: _d20("d20-lower", min)}
SCAR = Reading("scar", ("no-scar", "scar"), lambda total, faces, level: "scar" if total <= (level or 0) else "no-scar")
RISK = Reading("risk", ("critical", "hope", "fear"), lambda total, faces, target: side_of(faces))
READINGS = (*DUALITY.values(), *D20.values(), SCAR, RISK)

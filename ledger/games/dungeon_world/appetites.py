"""A Barbarian's appetites: the dice for chasing one, and giving one up."""

from collections.abc import Sequence

from ledger.engine import MoveInPlay, Stages
from ledger.entries import Record
from ledger.errors import Refused
from ledger.events import Face, Rolled
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import levels
from ledger.games.dungeon_world.situations import maker_of
from ledger.kit import picks

_APPETITE = "appetite"  # stored as the purpose of the larger die
DICE = (Face(6), Face(8, _APPETITE))


def is_complicated(rolled: Rolled) -> bool:
    """Whether it was for an appetite, and its d6 beat its d8."""
    return any(plain > larger for plain, larger in zip(rolled.values(""), rolled.values(_APPETITE), strict=False))


def facts(records: Sequence[Record]) -> dict[str, bool]:
    return {"complication": any(map(is_complicated, records[0].each(Rolled)))}


def _sate(move: MoveInPlay) -> None:
    pc = maker_of(move)
    new = Hint("For a new one", "mark", pc.appetites, Input("amount", blank="WORD", bare=True))
    if not pc.appetites.value:
        raise Refused(f"{pc.name} has no appetite on record.", new)
    pc.appetites.exclude(*picks.choose(move, pc.appetites.value))
    levels.earn(pc, 1, "")
    move.play.hint(new)


IRREGULAR = {"sate": Stages(step=_sate)}

"""A roll for damage or healing as the sum of its sources."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.engine import Check, Play, rolls
from ledger.events import Face, Modifier, Rolled
from ledger.games.dungeon_world.situations import DungeonSituation
from ledger.model import notation
from ledger.model.readings import DAMAGE, add_up

DAMAGE_DICE, HEALING_DICE = ("damage", "damage-total"), ("heal", "heal-total")


class Share(Struct, frozen=True):
    """What one source adds to a roll, stored under its `name`. It doesn't count against the targets it `spares`."""

    name: str
    dice: str = ""
    amount: int = 0
    spends: str = ""
    spares: tuple[str, ...] = ()


def from_passives(now: DungeonSituation, changes: str) -> Iterator[Share]:
    for boost in now.boosts(changes):
        spares = tuple(target for target in now.targets if not now.reaches(boost.passive, target))
        yield Share(boost.title, boost.passive.dice, boost.amount, spares=spares)


def check_of(shares: Iterable[Share]) -> Check:
    dice, modifiers = list[Face](), []
    for share in shares:
        written = notation.parse(share.dice) if share.dice else notation.Notation((), 0)
        dice += written.dice(share.name)
        if share.amount + written.flat or share.spends:
            modifiers.append(Modifier(share.name, share.amount + written.flat, share.spends))
    return Check(dice, modifiers, DAMAGE)


def total_for(play: Play, rolled: Rolled, shares: Iterable[Share], target: str) -> int:
    """The roll without the shares that are meant for another of its targets."""
    spared = [share for share in shares if target in share.spares]
    dice, flat = {share.name for share in spared if share.dice}, {share.name for share in spared if not share.dice}
    if dice and not rolled.shown:
        play.hint("A total can't be split by target, so every die counts against each.")
    total = add_up(rolled.shown) + rolls.bonus_of(rolled) if rolled.shown else rolled.total
    total -= add_up([face for face in rolled.shown if face.purpose in dice])
    return total - sum(modifier.amount for modifier in rolled.modifiers if modifier.source in flat)


def top_of(dice: str) -> int:
    """The most that plain dice can come to."""
    written = notation.parse(dice)
    return written.flat + sum(-1 if die.negative else die.sides for die in written.dice())

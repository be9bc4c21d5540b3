"""An adversary's numbers as it is added, and the damage that it deals."""

from ledger.engine import WordCell, things
from ledger.games.daggerheart.dice import NATURAL
from ledger.games.daggerheart.schema import thresholds_in
from ledger.games.daggerheart.sheets import Adversary
from ledger.model import Details

_OF_AN_ATTACK = frozenset(["attack", "type", "direct", "critical", "horde", "minion", "range"])


@Adversary.before_adding
def _spell_out_the_attack(foe: Adversary, details: Details) -> None:
    """A line with none of these stores just what it always did."""
    if not _OF_AN_ATTACK.isdisjoint(details):
        details.update(Details(attack="0", type=("physical",), critical=NATURAL) | details)


@Adversary.after_adding
def _add_experiences(foe: Adversary, details: Details) -> None:
    for name, _, bonus in (each.partition(":") for each in details.words("experiences")):
        things.add(foe.play, "experience", f"{foe.path}.{name}", {"bonus": int(bonus)})


@Adversary.thresholds.worked_out
def _thresholds(foe: Adversary) -> str:
    return f"{foe.major.value}/{foe.severe.value}" if foe.major or foe.severe else ""


@Adversary.thresholds.on_set
def _set_thresholds(foe: Adversary, thresholds: WordCell, written: str) -> None:
    major, severe = thresholds_in(written) or (0, 0)
    foe.major.put(major)
    foe.severe.put(severe)


def is_thinned(foe: Adversary) -> bool:
    """Whether it is a horde with at least half of its HP marked."""
    return bool(foe.horde) and 2 * foe.hp.value >= foe.hp.max.value


def damage_of(foe: Adversary) -> str:
    return foe.horde.value if is_thinned(foe) else foe.damage.value

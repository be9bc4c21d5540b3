"""Turning damage into marked Hit Points: resistance, thresholds, armor and minions."""

from collections.abc import Sequence

from ledger.engine import MoveInPlay, Play
from ledger.errors import Refused
from ledger.forms import AMOUNT, Hint, Input
from ledger.games.daggerheart import death, equipment
from ledger.games.daggerheart.sheets import Adversary, Hero, HeroParty, HouseRules
from ledger.model import Details
from ledger.values import counted

_SEVERITIES = ("No", "Minor", "Major", "Severe", "Massive")  # by the HP that each marks


def harm(play: Play, who: str, amount: int | None) -> None:
    """All the subjects are dealt with at once, since the minions among them share one `spill=`."""
    if play.details.flag("critical") and play.intent.amount is not None:
        raise Refused(
            "critical= goes with an adversary's own damage, not with an amount.", "Leave out one or the other."
        )
    if who == play.intent.who[0]:
        deal(play, play.intent.who, amount, play.details)


def deal(play: Play, victims: Sequence[str], amount: int | None, hit: Details, attack: int | None = None) -> None:
    """`hit` has the details of a `harm`. `attack` is the total that a further minion's Difficulty has to allow."""
    further = sum(_hurt(Hero(play, who), amount, hit) for who in victims)
    _spill(play, hit.words("spill"), further, attack)


def wound(move: MoveInPlay, who: str, amount: int, past_armor: bool) -> None:
    """The `harm` effect. The move's `armor=` is for whoever has armor that could help."""
    victim, hit = Hero(move.play, who), Details(direct=past_armor)
    if "armor" in move.details and victim.armor_score and not past_armor:
        hit["armor"] = move.details["armor"]
    deal(move.play, [who], amount, hit)


def heal(play: Play, who: str, amount: int | None) -> None:
    patient = Hero(play, who)
    amount = _checked(patient, amount)
    require_healable(patient)
    patient.hp.clear(amount)


def require_healable(patient: Hero) -> None:
    death.require_in_play(patient, Hint("To bring them back", "set", patient.state, "ok"))


def _hurt(victim: Hero, amount: int | None, hit: Details) -> int:
    """An adversary is read as a character with no armor. Returns how many more minions could fall."""
    play, damage = victim.play, _after_resistance(victim, _checked(victim, amount), hit)
    death.require_targetable(victim)
    if damage > 0 and (per_minion := Adversary(play, victim.path).minion.value):
        _armor_slots(victim, hit)
        was_standing = victim.hp.room
        victim.hp.mark(victim.hp.room, "minion")
        HeroParty(play).resting.put(False)
        return damage // per_minion if was_standing else 0
    wounds = _severity(victim, damage)
    slots = min(_armor_slots(victim, hit), wounds)
    play.remark(f"{_SEVERITIES[wounds]} damage ({_thresholds(victim)})" if wounds else "No damage")
    equipment.remind_of_unworn(victim)
    if slots:
        victim.armor.fill(slots)
    victim.hp.mark(wounds - slots)
    if wounds and "armor" not in hit and not hit.flag("direct") and victim.armor.exists and victim.armor.room:
        play.hint(Hint("To mark armor for 1 HP fewer", "amend", play.entry, armor=1))
    HeroParty(play).resting.put(False)
    return 0


def _spill(play: Play, named: Sequence[str], allowed: int, attack: int | None) -> None:
    if not named:
        if allowed and any(foe.minion and not foe.defeated for foe in Adversary.all(play)):
            text = f"That could defeat {counted(allowed, 'more minion')} in range"
            play.hint(Hint(text, "amend", play.entry, Input("spill", blank="MINIONS")))
        return
    reason = f"That damage can defeat {counted(allowed, 'more minion')}, not {len(named)}."
    play.require(len(named) <= allowed, "spill", reason)
    for foe in (Adversary(play, who) for who in named):
        play.require(foe.minion and not foe.defeated, "spill-minion", f"{foe.name} is no standing minion.")
        is_reached = attack is None or attack >= foe.difficulty.value
        play.require(is_reached, "spill-difficulty", f"An attack of {attack} would have missed {foe.name}.")
        foe.hp.mark(foe.hp.room, "minion")


def _checked(victim: Hero, amount: int | None) -> int:
    if not victim.hp.exists:
        raise Refused(f"{victim.name} has no Hit Points.", "Name a character or an adversary.")
    if amount is None:
        raise Refused("How much?", Hint("Give the number", victim.play.intent.verb, victim, AMOUNT), wants=[AMOUNT])
    return amount


def _after_resistance(victim: Hero, damage: int, hit: Details) -> int:
    """Mixed damage is stopped or halved only if each of its types is."""
    types = set(hit.words("type") or ["physical"])
    if types <= {*victim.immune.value}:
        victim.play.remark(f"{victim.name} is immune")
        return 0
    if types <= {*victim.immune.value, *victim.resist.value}:
        victim.play.remark(f"Resisted: {damage} halves to {(damage + 1) // 2}")
        return (damage + 1) // 2
    return damage


def _severity(victim: Hero, damage: int) -> int:
    """An adversary may lack a threshold, and then no damage reaches it."""
    massive = 2 * victim.severe.value if HouseRules(victim.table).massive_damage else 0
    thresholds = (1, victim.major.value, victim.severe.value, massive)
    return max((wounds for wounds, least in enumerate(thresholds, 1) if 0 < least <= damage), default=0)


def _thresholds(victim: Hero) -> str:
    major, severe = victim.major.value, victim.severe.value
    return f"thresholds {major or 'none'}/{severe or 'none'}" if major or severe else "no thresholds are set"


def _armor_slots(victim: Hero, hit: Details) -> int:
    if not (slots := hit.number("armor")):
        return 0
    if not victim.armor.exists:
        raise Refused(f"{victim.name} has no armor slots.", "Leave out armor=.")
    free = victim.armor_score.value - victim.armor.value
    victim.play.require(slots == 1, "one-slot", f"A hit allows one armor slot, not {slots}.", "Type armor=1.")
    victim.play.require(not hit.flag("direct"), "direct", "Armor is no use against direct damage.")
    victim.armor.require(free >= slots, f"{victim.name} has {counted(free, 'free armor slot')}.")
    return slots

"""Rolling damage, and turning it into marked Hit Points."""

import re

from ledger.engine import Check, MoveInPlay, Play, Stages
from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.forms import AMOUNT, WHO, Hint, Input
from ledger.games.daggerheart import death
from ledger.games.daggerheart.sheets import Armament, Hero, HeroParty, HouseRules
from ledger.kit import items
from ledger.model import Details, notation
from ledger.values import counted

_UNARMED = "d4"
_ANY_DIE = Input("dice", ("d4", "d6", "d8", "d10", "d12", "d20"))
_SEVERITIES = ("No", "Minor", "Major", "Severe", "Massive")  # by the HP that each marks


def _gather_dice(move: MoveInPlay) -> Check:
    """Several weapons make one total, as in a Tag Team. Each uses its owner's Proficiency."""
    dice, modifiers = list[Face](), list[Modifier]()
    for owner, source, written in _sources(move):
        proficiency = max(1, Hero(move.play, owner).proficiency.value)
        parsed = notation.parse(re.sub(r"(?<![0-9])d", f"{proficiency}d", written))
        dice += parsed.dice()
        if parsed.flat:
            modifiers.append(Modifier(source, parsed.flat))
    if move.details.flag("critical"):
        modifiers.append(Modifier("critical", sum(die.sides for die in dice)))
    return Check(dice, [*modifiers, *move.modifiers()])


def _sources(move: MoveInPlay) -> list[tuple[str, str, str]]:
    """Whose dice, what they are called and how they are written."""
    roller, sources = Hero(move.play, move.who), []
    for weapon in (Armament(move.play, path) for path in move.details.words("with")):
        if not weapon.damage:
            hint = Hint("Give them", "set", weapon.damage, "d8+1") if weapon.exists else "Name a weapon."
            raise Refused(f"{weapon.name} has no damage dice.", hint)
        sources.append((weapon.owner, weapon.name, weapon.damage.value))
    if written := move.details.word("dice"):
        sources.append((move.who, "", written))
    if not sources and "total" not in move.details:
        if not roller.exists:
            weapons = [weapon for weapon in Armament.owned_by(roller) if weapon.damage]
            hint, wanted = "Give them, as in dice=2d8+4, or a weapon in with=.", items.which(weapons)
            raise Refused(f"Which dice does {move.name} deal?", hint, wants=[wanted if weapons else _ANY_DIE])
        move.play.hint("Unarmed, as there is no with= or dice=.")
    return sources or [(move.who, "", _UNARMED)]


def _offer_to_deal(move: MoveInPlay) -> None:
    if move.is_rolled:
        move.play.hint(Hint("To deal it", "harm", move.details.word("on") or WHO, max(0, move.total)))


DAMAGE_ROLL = Stages(dice=_gather_dice, fallen=_offer_to_deal)


def harm(play: Play, who: str, amount: int | None) -> None:
    _deal(Hero(play, who), amount, play.details)


def wound(move: MoveInPlay, who: str, amount: int, past_armor: bool) -> None:
    """The `harm` effect. The move's `armor=` is for whoever has armor that could help."""
    victim, hit = Hero(move.play, who), Details(direct=past_armor)
    if "armor" in move.details and victim.armor_score and not past_armor:
        hit["armor"] = move.details["armor"]
    _deal(victim, amount, hit)


def heal(play: Play, who: str, amount: int | None) -> None:
    patient = Hero(play, who)
    amount = _checked(patient, amount)
    require_healable(patient)
    patient.hp.clear(amount)


def require_healable(patient: Hero) -> None:
    death.require_in_play(patient, Hint("To bring them back", "set", patient.state, "ok"))


def _deal(victim: Hero, amount: int | None, hit: Details) -> None:
    """An adversary is read as a character with no armor. `hit` has the details of a `harm`."""
    play, damage = victim.play, _after_resistance(victim, _checked(victim, amount), hit)
    death.require_targetable(victim)
    wounds = _severity(victim, damage)
    slots = min(_armor_slots(victim, hit), wounds)
    play.remark(f"{_SEVERITIES[wounds]} damage ({_thresholds(victim)})" if wounds else "No damage")
    if slots:
        victim.armor.fill(slots)
    victim.hp.mark(wounds - slots)
    if wounds and "armor" not in hit and not hit.flag("direct") and victim.armor.exists and victim.armor.room:
        play.hint(Hint("To mark armor for 1 HP fewer", "amend", play.entry, armor=1))
    HeroParty(play).resting.put(False)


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

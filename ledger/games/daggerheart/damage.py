"""Rolling damage, and turning it into marked Hit Points."""

import re

from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.games.daggerheart import death
from ledger.rules import notation
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check
from ledger.rules.shapes import Scope, Shape
from ledger.rules.table import Table
from ledger.values import counted, quote

_UNARMED = "d4"
_SEVERITIES = ("No", "Minor", "Major", "Severe", "Massive")  # by the HP that each marks


class DamageDice(Shape):
    """Plain dice and a flat bonus: `d8+1`, or `2d6+3` with the number of dice fixed."""

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        written = "".join(text.lower().split())
        if written in ("", "none"):
            return None
        if any(t.explodes or t.keep or t.negative or t.sides == notation.FATE for t in notation.parse(text).terms):
            raise Refused(f"{key} takes plain dice and a bonus, not {quote(text)}.", "Write it like d8+1 or 2d6+3.")
        return written


def roll(move: MoveInPlay) -> None:
    """Several weapons make one total, as in a Tag Team. Each uses its owner's Proficiency."""
    play, dice, modifiers = move.play, list[Face](), list[Modifier]()
    for owner, source, written in _sources(move):
        proficiency = max(1, play.number(f"{owner}.proficiency"))
        parsed = notation.parse(re.sub(r"(?<![0-9])d", f"{proficiency}d", written))
        dice += parsed.dice()
        modifiers += [Modifier(source, parsed.flat)] * bool(parsed.flat)
    if move.details.flag("critical"):
        modifiers.append(Modifier("critical", sum(die.sides for die in dice)))
    total = move.roll(Check(dice, modifiers)).total
    play.hint(f"To deal it: tally harm {move.details.word('on', 'WHO')} {max(0, total)}")
    play.game.resolve(move)


def _sources(move: MoveInPlay) -> list[tuple[str, str, str]]:
    """Whose dice, what they are called and how they are written."""
    play, sources = move.play, []
    for weapon in move.details.words("with"):
        if not (written := play.word(f"{weapon}.damage")):
            hint = f"Give them: tally set {weapon}.damage d8+1" if play.kind(weapon) == "item" else "Name a weapon."
            raise Refused(f"{play.name(weapon)} has no damage dice.", hint)
        sources.append((weapon.partition(".")[0], play.name(weapon), written))
    if written := move.details.word("dice"):
        sources.append((move.who, "", written))
    if sources:
        return sources
    if "total" not in move.details:
        if play.kind(move.who) != "pc":
            raise Refused(f"Which dice does {move.name} deal?", "Give them, as in dice=2d8+4, or a weapon in with=.")
        play.hint("Unarmed, as there is no with= or dice=.")
    return [(move.who, "", _UNARMED)]


def harm(play: Play, who: str, amount: int | None) -> None:
    damage = _after_resistance(play, who, _checked(play, who, amount))
    death.require_targetable(play, who)
    wounds, slots = _severity(play, who, damage), _armor_slots(play, who)
    play.remark(f"{_SEVERITIES[wounds]} damage{_thresholds(play, who)}" if wounds else "No damage")
    if slots := min(slots, wounds):
        play.fill(f"{who}.armor", slots)
    play.mark(f"{who}.hp", wounds - slots)
    if wounds and "armor" not in play.details and not play.details.flag("direct") and _free_armor(play, who):
        play.hint(f"To mark armor for 1 HP fewer: tally amend {play.entry} armor=1")
    play.put("party.resting", False)


def heal(play: Play, who: str, amount: int | None) -> None:
    amount = _checked(play, who, amount)
    require_healable(play, who)
    play.clear(f"{who}.hp", amount)


def require_healable(play: Play, who: str) -> None:
    reason = f"{play.name(who)} is {play.word(f'{who}.state')}."
    play.require(not death.is_gone(play, who), f"gone:{who}", reason, f"To bring them back: tally set {who}.state ok")


def _checked(play: Play, who: str, amount: int | None) -> int:
    if not play.has(f"{who}.hp"):
        raise Refused(f"{play.name(who)} has no Hit Points.", "Name a character or an adversary.")
    if amount is None:
        raise Refused("How much?", f"Give the number: tally {play.intent.verb} {who} N")
    return amount


def _after_resistance(play: Play, who: str, damage: int) -> int:
    """Mixed damage is stopped or halved only if each of its types is."""
    types, immune = set(play.details.words("type") or ["physical"]), play.words(f"{who}.immune")
    if types <= {*immune}:
        play.remark(f"{play.name(who)} is immune")
        return 0
    if types <= {*immune, *play.words(f"{who}.resist")}:
        play.remark(f"Resisted: {damage} halves to {(damage + 1) // 2}")
        return (damage + 1) // 2
    return damage


def _severity(table: Table, who: str, damage: int) -> int:
    """An adversary may lack a threshold, and then no damage reaches it."""
    major, severe = table.number(f"{who}.major"), table.number(f"{who}.severe")
    massive = 2 * severe if table.flag("rules.massive-damage") else 0
    return max(
        (wounds for wounds, least in enumerate((1, major, severe, massive), 1) if 0 < least <= damage), default=0
    )


def _thresholds(table: Table, who: str) -> str:
    major, severe = table.number(f"{who}.major"), table.number(f"{who}.severe")
    return f" (thresholds {major or 'none'}/{severe or 'none'})" if major or severe else " (no thresholds are set)"


def _free_armor(table: Table, who: str) -> int:
    return table.number(f"{who}.armor.max") - table.number(f"{who}.armor")


def _armor_slots(play: Play, who: str) -> int:
    if not (slots := play.details.number("armor")):
        return 0
    if not play.has(f"{who}.armor"):
        raise Refused(f"{play.name(who)} has no armor slots.", "Leave out armor=.")
    free = _free_armor(play, who)
    play.require(slots == 1, "one-slot", f"A hit allows one armor slot, not {slots}.", "Type armor=1.")
    play.require(not play.details.flag("direct"), "direct", "Armor is no use against direct damage.")
    play.require(free >= slots, f"cost:{who}.armor", f"{play.name(who)} has {counted(free, 'free armor slot')}.")
    return slots

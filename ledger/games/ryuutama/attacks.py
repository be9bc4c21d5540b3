"""Attacks and their damage: with a kind of weapon, with whatever is in hand, or a monster's own."""

from collections.abc import Iterator

from msgspec import structs

from ledger.engine import Check, MoveInPlay, Play, Stages
from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.forms import Hint, Input
from ledger.games.ryuutama import checks, combat, day
from ledger.games.ryuutama.belongings import Belonging
from ledger.games.ryuutama.schema import PASSED, Weapon
from ledger.games.ryuutama.sheets import Being, Stranger, Traveller, character
from ledger.games.ryuutama.sums import Sum
from ledger.kit.foes import Blow
from ledger.model.readings import DAMAGE

UNARMED = "unarmed"


def _take_up_arms(move: MoveInPlay) -> None:
    """A traveller's `attack` is the move of the weapon in hand, with all that goes with that move."""
    play, attacker = move.play, character(move.play, move.who)
    held = attacker.in_hand
    if (named := Belonging(play, move.details.word("with"))).exists and named not in held:
        hint = (
            Hint("If it is", "set", named.equipped, True)
            if named.weapon
            else Hint("Say what it is", "set", named.weapon, Input("kind"))
        )
        raise Refused(f"{named.name} is not {move.name}'s equipped weapon.", hint)
    if not attacker.exists:
        return
    weapon = named if named.exists else next(iter(held), None)
    move.rule = move.game.rule("weapon", weapon.weapon.value if weapon else UNARMED, Weapon)
    if weapon is None:
        play.remark(f"{move.name} has no weapon equipped, so attacks unarmed.")
    elif not named.exists:
        play.remark(f"{move.name} attacks with {weapon.name}.")
    day.admit(move)


def _accuracy(move: MoveInPlay) -> Check:
    monster = Stranger(move.play, move.who)
    if isinstance(move.rule, Weapon) or not monster.accuracy.value or "stats" in move.details:
        return checks.gather(move, _number_to_hit)
    check, accuracy = checks.gather(move, _number_to_hit), Sum.of(monster.accuracy.value)
    added = [Modifier("accuracy", accuracy.flat)] if accuracy.flat else []
    return structs.replace(check, dice=accuracy.faces(monster.die), modifiers=[*added, *check.modifiers])


def _number_to_hit(move: MoveInPlay) -> int | None:
    """With no foe named, the GM judges the roll."""
    if not move.targets:
        return None
    foe = character(move.play, move.targets[0])
    reason = f"{foe.name} has no initiative yet, and that is the number to hit."
    hints = (Hint("Roll it first", "roll", foe, "initiative"), "Or give the number with vs=.")
    move.play.require(foe.defense, "initiative", reason, *hints, wants=[Input("vs")])
    return foe.defense.value or None


def _strike(move: MoveInPlay) -> None:
    attacker = Traveller(move.play, move.who)
    if len(move.targets) > 1:
        raise Refused("An attack has one target.", "Roll once for each.")
    if attacker.mastered and move.rule.id not in attacker.mastered:
        attacker.hp.drain(1, "unmastered weapon")
    elif attacker.exists and not attacker.mastered:
        move.play.hint(Hint("Taken as mastered, until you say", "set", attacker.mastered, Input("weapon")))
    judged_a_hit = not move.outcome and ("damage" in move.details or "damage-total" in move.details)
    if move.outcome in PASSED or judged_a_hit:
        move.attempt("damage")


def _its_own_damage(npc: Being) -> Sum:
    return Sum.of(npc.word_named("damage").value or "str")


def _dice(attacker: Being, dealt: Sum, is_critical: bool) -> list[Face]:
    return dealt.faces(attacker.die) * (2 if is_critical else 1)


def _from_talents(attacker: Being) -> Iterator[tuple[str, int]]:
    return ((talent.id, talent.damage) for talent in attacker.talents)


def damage(move: MoveInPlay) -> None:
    attacker, rule = Traveller(move.play, move.who), move.rule
    if isinstance(rule, Weapon):
        dealt = Sum((rule.damage,), rule.damage_modifier)
        extras = [(rule.id, dealt.flat), *((item.name, item.damage.value) for item in attacker.wielding(rule.id))]
    else:
        dealt = _its_own_damage(attacker)
        extras = [("", dealt.flat)]
    modifiers = [Modifier(source, amount) for source, amount in (*extras, *_from_talents(attacker)) if amount]
    check = Check(_dice(attacker, dealt, move.outcome == "critical"), modifiers, DAMAGE)
    # Against a foe kept on paper, it changes no number here.
    rolled = move.throw("damage", check, optional=not move.targets and bool(check.dice))
    # The foe may have left play while the dice were owed.
    for foe in filter(move.play.kind, move.targets):
        combat.harm(move.play, foe, rolled.total)


def blow(play: Play, npc: str) -> Blow:
    """The damage of its attack alone."""
    monster = Stranger(play, npc)
    dealt = _its_own_damage(monster)
    dice = "+".join(f"d{die.sides}" for die in _dice(monster, dealt, play.details.flag("critical")))
    flat = dealt.flat + sum(amount for _, amount in _from_talents(monster))
    return Blow(dice + (f"{flat:+}" if flat else "") if dice else str(max(0, flat)))


WEAPON = Stages(dice=_accuracy, afterwards=_strike)
ATTACK = WEAPON._replace(needs=_take_up_arms)

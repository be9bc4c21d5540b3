"""What a roll is made with: a weapon, a card or a feature, and so which trait and bonuses it has."""

from ledger.engine import MoveInPlay
from ledger.events import Modifier
from ledger.forms import Hint, Input
from ledger.games.daggerheart import belongings, equipment
from ledger.games.daggerheart.schema import TRAITS, rule_of
from ledger.games.daggerheart.sheets import Armament, Hero


def team_of(move: MoveInPlay) -> list[Hero]:
    """Whoever rolls: the mover, and in a Tag Team the partner too."""
    partners = move.details.words("partner") if rule_of(move.rule).kind == "tag-team" else ()
    return [Hero(move.play, who) for who in (move.who, *partners)]


def roller_of(move: MoveInPlay) -> Hero:
    """The one whose roll stands."""
    return Hero(move.play, move.details.word("pick", move.who) if len(team_of(move)) > 1 else move.who)


def is_attack(move: MoveInPlay) -> bool:
    rule = rule_of(move.rule)
    if rule.attack or (rule.kind == "tag-team" and move.targets):
        return True
    ability = belongings.named_in(move) if rule.kind in ("action", "tag-team") else None
    return ability is not None and (bool(ability.damage) or ability.roll.value == "attack")


def named_items(move: MoveInPlay) -> list[Armament]:
    return Armament.among(move.play, move.details.words("with"))


def strikes_with_a_weapon(move: MoveInPlay, member: Hero) -> bool:
    """Not if their card has a roll or damage of its own, unless that roll is the weapon's."""
    ability = belongings.named_in(move)
    if ability is None or ability.owner != member.path:
        return is_attack(move)
    return ability.roll.value == "attack" or (is_attack(move) and not (ability.roll or ability.damage))


def weapons_of(move: MoveInPlay, member: Hero) -> list[Armament]:
    """Those that are named, or else the equipped primary. Alone, they may name a borrowed one."""
    is_alone = len(team_of(move)) == 1
    named = [item for item in named_items(move) if item.is_weapon and (is_alone or item.owner == member.path)]
    if named or not (strikes_with_a_weapon(move, member) and member.primary):
        return named
    return [Armament(move.play, member.primary.value)]


def modifiers(move: MoveInPlay) -> list[Modifier]:
    """The trait, and what equipment adds."""
    roller, ability = roller_of(move), belongings.named_in(move)
    printed = ability.roll.value if ability and ability.owner == roller.path else ""
    is_a_spell = printed == "spellcast" or (rule_of(move.rule).spellcast and not printed)
    weapons = weapons_of(move, roller)
    lender = next((item for item in weapons if item.owner == roller.path), None)
    trait = move.details.word("trait") or move.details.word("stat") or (printed if printed in TRAITS else "")
    if is_a_spell and not trait:
        hint = Hint("If they have one", "set", roller.spellcast, Input("trait"))
        move.play.require(roller.spellcast, "spellcast", f"{roller.name} has no Spellcast trait.", hint)
        trait = roller.spellcast.value
    trait = trait or move.rule.stat or (lender.trait.value if lender else "")
    if ability and not (trait or printed):
        move.play.hint(Hint(f"{ability.name} adds no trait. If it should", "set", ability.roll, "spellcast"))
    found = [Modifier(trait, roller.number_named(trait).value)] if trait else []
    for item in equipment.equipped(roller):
        if is_a_spell and item.spellcast:
            found.append(Modifier(item.name, item.spellcast.value))
        is_wielded = item in weapons and strikes_with_a_weapon(move, roller)
        if item.attack and (is_wielded or (is_attack(move) and not item.is_weapon)):
            found.append(Modifier(item.name, item.attack.value))
    return found

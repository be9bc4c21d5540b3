"""What can be wrong with a homebrew rule in the fields that Dungeon World adds."""

from collections.abc import Iterator
from typing import get_args

from ledger import limits
from ledger.games.dungeon_world.schema import (
    CharacterClass,
    CompanionStat,
    DungeonMove,
    DungeonPassive,
    Extra,
    Spell,
    wares_in,
)
from ledger.games.dungeon_world.sheets import SCORES
from ledger.kit.faults import Fault, plain_dice, unknown
from ledger.model import Effect, Rule, Rulebook
from ledger.model.schema import found_in
from ledger.model.table import FIXTURES
from ledger.names import slug

_TAKE_DICE = ("damage", "damage-forward", "heal", "die", "camp", "forward-spell")
_WITH_A_ROLL = ("damage", "fixed-damage", "take-wounds", "heal")
_FOR_SOMEONE = ("forward", "ongoing", "armor-forward", "damage-forward", "hold", "heal", "harm")
_STATS = {"stat": tuple(SCORES), "companion": get_args(CompanionStat)}


def faults(game: Rulebook, rule: Rule) -> Iterator[Fault]:
    if isinstance(rule, CharacterClass):
        yield from plain_dice("damage", rule.damage)
        yield from _gear_faults(rule)
    for where, extra in found_in(rule, Extra):
        yield from plain_dice(f"{where}.dice", extra.dice or "nothing")
        yield from (
            (where, f"{each.do} can't come from an extra die") for each in extra.effects if each.do in _WITH_A_ROLL
        )
    for _, passive in found_in(rule, DungeonPassive):
        yield from _passive_faults(game, passive)
    if isinstance(rule, Spell):
        yield from _spell_faults(game, rule)
    if not isinstance(rule, DungeonMove):
        return
    yield from unknown("until", [rule.until], ["scene", "form", *game.moves])
    yield from unknown("default", [rule.default], rule.options)
    if rule.id in (rule.requires, rule.replaces):
        yield "replaces" if rule.replaces == rule.id else "requires", "a move can't name itself"
    for where, effect in found_in(rule, Effect):
        if effect.do in _FOR_SOMEONE and effect.to in FIXTURES:
            yield f"{where}.to", f"{effect.do} goes to a character, not to {effect.to}"
    for effect in rule.side_effects():
        if effect.do in ("damage", "fixed-damage", "take-wounds"):
            yield "effects", f"{effect.do} counts only among the effects of a band or an option"
        elif effect.do == "heal" and effect.dice:
            yield "effects", "heal takes dice only among the effects of a band or an option"
    if rule.book and not rule.prepares:
        yield "book", "it is for a move that prepares spells"


def _gear_faults(rule: CharacterClass) -> Iterator[Fault]:
    for choice in rule.choices:
        if "" in choice.bundles or len(choice.bundles) < max(choice.picks, len(choice.among)):
            yield "choices", "each needs at least as many bundles as picks, starting with different wares"
    for bundle in (rule.gear, *(bundle for choice in rule.choices for bundle in choice.among)):
        if any(
            not ware or not 1 <= count <= (limits.NUMBER if ware == "coins" else limits.COPIES)
            for count, ware in wares_in(bundle)
        ):
            yield "gear", f'write {bundle} like "staff + 3 bandages", with up to {limits.COPIES} of each'


def _spell_faults(game: Rulebook, spell: Spell) -> Iterator[Fault]:
    yield from (*plain_dice("damage", spell.damage), *plain_dice("heal", spell.heal))
    if not spell.playbook:
        yield "class", "it is needed"
    for name in ("penalty", "passive", "single", "until", "bars") if not spell.ongoing else ():
        if getattr(spell, name):
            yield name, "it is for a spell with ongoing = true"
    if spell.heals_up_to and (
        (field := game.kinds["pc"].field(spell.heals_up_to)) is None or field.shape.holds is not int
    ):
        yield "heals_up_to", f"it needs a number of a character's, and {spell.heals_up_to} isn't one"
    for effect in (effect for effect in spell.effects if effect.do in (*_WITH_A_ROLL, "hold")):
        yield "effects", f"a spell has no {effect.do} effect; use its damage, its heal, or a gain of hold.{spell.id}"


def _passive_faults(game: Rulebook, passive: DungeonPassive) -> Iterator[Fault]:
    if passive.plus and ((field := game.kinds["pc"].field(passive.plus)) is None or field.derived):
        yield "passive", f"plus needs a stored number of a character's, and {passive.plus} isn't one"
    if passive.changes == "load" and "unburdened" in passive.provided:
        yield "passive", "load can't depend on being unburdened, which depends on load"
    if passive.changes in ("die", "camp") and not passive.dice:
        yield "passive", f"{passive.changes} needs dice"
    if (passive.changes == "rote") != bool(passive.spell):
        yield "passive", "rote and spell come together"
    yield from plain_dice("passive", passive.dice)
    if passive.dice and passive.changes not in _TAKE_DICE:
        yield "passive", f"{passive.changes} takes an amount, not dice"
    if (stats := _STATS.get(passive.changes)) and passive.stat not in stats:
        yield "passive", f"stat is one of {', '.join(stats)}"
    yield from (("passive", f"write {tag} as {slug(tag)}") for tag in passive.weapon if tag != slug(tag))

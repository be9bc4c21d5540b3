"""What can be wrong with a homebrew rule in the fields that Dungeon World adds."""

from collections.abc import Iterator
from typing import get_args

from ledger.games.dungeon_world.schema import CharacterClass, CompanionStat, DungeonMove, DungeonPassive
from ledger.games.dungeon_world.sheets import SCORES
from ledger.kit.faults import Fault, plain_dice, unknown
from ledger.model import Effect, Rule, Rulebook
from ledger.model.schema import found_in
from ledger.model.table import FIXTURES
from ledger.names import slug

_TAKE_DICE = ("damage", "damage-forward", "heal")
_FOR_SOMEONE = ("forward", "ongoing", "armor-forward", "damage-forward", "hold", "heal", "harm")
_STATS = {"stat": tuple(SCORES), "companion": get_args(CompanionStat)}


def faults(game: Rulebook, rule: Rule) -> Iterator[Fault]:
    if isinstance(rule, CharacterClass):
        yield from plain_dice("damage", rule.damage)
    if not isinstance(rule, DungeonMove):
        return
    yield from unknown("until", [rule.until], ["scene", *game.moves])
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
    for passive in rule.passive:
        yield from _passive_faults(passive)


def _passive_faults(passive: DungeonPassive) -> Iterator[Fault]:
    yield from plain_dice("passive", passive.dice)
    if passive.dice and passive.changes not in _TAKE_DICE:
        yield "passive", f"{passive.changes} takes an amount, not dice"
    if (stats := _STATS.get(passive.changes)) and passive.stat not in stats:
        yield "passive", f"stat is one of {', '.join(stats)}"
    yield from (("passive", f"write {tag} as {slug(tag)}") for tag in passive.weapon if tag != slug(tag))

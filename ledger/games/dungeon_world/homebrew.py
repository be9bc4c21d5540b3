"""What can be wrong with a homebrew rule in the fields that Dungeon World adds."""

from collections.abc import Iterable, Iterator

from ledger.errors import TallyError
from ledger.games.dungeon_world import companions
from ledger.games.dungeon_world.characters import SCORES
from ledger.games.dungeon_world.schema import GameMove, Passive, Playbook
from ledger.names import slug
from ledger.rules import notation
from ledger.rules.effects import RECIPIENTS
from ledger.rules.faults import Fault
from ledger.rules.game import Game
from ledger.rules.schema import Effect, Rule

_TAKE_DICE = ("damage", "damage-forward", "heal")
_FOR_SOMEONE = ("forward", "ongoing", "armor-forward", "damage-forward", "hold", "heal", "harm")
_PART_OF_A_ROLL = ("damage", "fixed-damage", "heal", "take-wounds")
_STATS = {"stat": tuple(SCORES), "companion": companions.STATS}


def faults(game: Game, rule: Rule) -> Iterator[Fault]:
    if isinstance(rule, Playbook):
        yield from _dice("damage", [rule.damage])
    if not isinstance(rule, GameMove):
        return
    if rule.playbook and rule.playbook not in game.ids("class"):
        yield "class", f"there is no class {rule.playbook}"
    for name in ("requires", "replaces"):
        yield from _moves(game, name, [getattr(rule, name)])
    if rule.until != "scene":
        yield from _moves(game, "until", [rule.until])
    yield from _moves(game, "grants", rule.grants)
    if rule.id in (rule.requires, rule.replaces):
        yield "replaces" if rule.replaces == rule.id else "requires", "a move can't name itself"
    if rule.default and rule.default not in rule.options:
        yield "default", f"there is no option {rule.default}"
    yield from _dice("effects", (effect.dice for effect in rule.every_effect()))
    for effect in rule.every_effect():
        if effect.do in _FOR_SOMEONE and effect.to not in RECIPIENTS:
            yield "effects", f"{effect.do} goes to one of {', '.join(RECIPIENTS)}, not {effect.to}"
    costs = (*rule.costs, *(cost for option in rule.options.values() for cost in option.costs))
    for effect in (*costs, *rule.then, *(effect for passive in rule.passive for effect in passive.effects)):
        if effect.do in _PART_OF_A_ROLL:
            yield "effects", f"{effect.do} counts only among the effects of a band or an option"
    yield from _effects(game, "then", rule.then)
    for passive in rule.passive:
        yield from _passive(game, passive)


def _passive(game: Game, passive: Passive) -> Iterator[Fault]:
    yield from _moves(game, "passive", (*passive.moves, *passive.unless))
    yield from _dice("passive", [passive.dice])
    yield from _effects(game, "passive", passive.effects)
    if passive.dice and passive.changes not in _TAKE_DICE:
        yield "passive", f"{passive.changes} takes an amount, not dice"
    if (stats := _STATS.get(passive.changes)) and passive.stat not in stats:
        yield "passive", f"stat is one of {', '.join(stats)}"
    # A worked-out value could depend on this very passive.
    if passive.during and ((field := game.kinds["pc"].field(passive.during)) is None or field.derived):
        yield "passive", f"during needs a stored path of a character's, and {passive.during} isn't one"
    for word in [word for word in (*passive.when, *passive.weapon) if word != slug(word)]:
        yield "passive", f"write {word} as {slug(word)}"


def _moves(game: Game, field: str, ids: Iterable[str]) -> Iterator[Fault]:
    return ((field, f"there is no move {move}") for move in ids if move and move not in game.moves)


def _effects(game: Game, field: str, effects: Iterable[Effect]) -> Iterator[Fault]:
    for effect in effects:
        if effect.do not in game.effects:
            yield field, f"there is no effect {effect.do}"
        yield from _dice(field, [effect.dice])


def _dice(field: str, texts: Iterable[str]) -> Iterator[Fault]:
    for text in filter(None, texts):
        try:
            plain = all(term.sides and not (term.keep or term.explodes) for term in notation.parse(text).terms)
        except TallyError:
            plain = False
        if not plain:
            yield field, f"{text} is not plain dice, such as d6 or 2d4+1"

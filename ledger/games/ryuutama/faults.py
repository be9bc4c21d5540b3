"""What a homebrew rule can get wrong that the schema can't see: the ids it refers to."""

import re
from collections.abc import Collection, Iterable, Iterator

from ledger.games.ryuutama.checks import CHECK, PAIRS
from ledger.games.ryuutama.schema import SHARE, STATUSES, Action, Food, Gear, Hazard, Night, Status, Trade, Trait
from ledger.games.ryuutama.supplies import MENU
from ledger.rules.game import Game
from ledger.rules.schema import Effect, Move, Rule
from ledger.values import listed, quote

Faults = Iterator[tuple[str, str]]
_ON_A_NUMBER = ("divide", "multiply", "recover", "record", "catch")


def faults(game: Game, rule: Rule) -> Faults:
    match rule:
        case Action():
            if "roll" in rule.verbs and not rule.stat and "stats" not in rule.details:
                yield "stat", "a rolled move needs one, such as str+dex"
            yield from _among("combat-stat", [rule.combat_stat], PAIRS)
            yield from _among("role", [rule.role], game.ids("role"))
            yield from _among("class", [rule.trade], game.ids("class"))
            yield from _among("instead-of", [rule.instead_of], game.moves)
        case Hazard():
            yield from _among("status", [rule.status or "none"], STATUSES)
            yield from _among("verbs", rule.verbs, ["use"])
        case Status():
            yield from _among("id", [rule.id], STATUSES)
        case Food():
            yield from _among("id", [rule.id], MENU)
        case Night():
            yield from _among("id", [rule.id], CHECK.outcomes)
            yield from _among("effects", [effect.do or "none" for effect in rule.effects], game.effects)
        case Trait():
            yield from _among("checks", rule.checks, game.moves)
        case Trade():
            yield from _among("skills", rule.skills, game.ids("skill"))
        case Gear():
            yield from _among("suits", rule.suits, game.ids("terrain", "weather"))
            yield from _among("checks", rule.checks, game.moves)
    for effect in _effects(rule):
        yield from _of_effect(game, effect)


def _among(field: str, words: Iterable[str], known: Collection[str]) -> Faults:
    for word in words:
        if word and word not in known:
            choices = listed(known, "or") if len(known) <= 12 else "in these rules"
            yield field, f"{quote(word)} is not {choices}"


def _effects(rule: Rule) -> Iterator[Effect]:
    if isinstance(rule, Night):
        yield from rule.effects
    if isinstance(rule, Move):
        yield from rule.costs
        yield from (effect for band in rule.bands.values() for effect in band.effects)
        yield from (effect for option in rule.options.values() for effect in (*option.costs, *option.effects))


def _of_effect(game: Game, effect: Effect) -> Faults:
    if effect.do == "afflict":
        yield from _among("word", [effect.word or "none"], STATUSES)
    elif effect.do == "pace" and not re.fullmatch(SHARE, effect.word):
        yield "word", f"a pace is a fraction such as 1/2, not {quote(effect.word)}"
    elif effect.do in _ON_A_NUMBER:
        fields = (kind.field(effect.path) for kind in game.kinds.values())
        if not any(field and field.shape.holds is int and not field.derived for field in fields):
            yield "path", f"{effect.do} needs a stored number, and {quote(effect.path)} isn't one"

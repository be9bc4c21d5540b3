"""What can be wrong with a homebrew rule in Root's own fields."""

from collections.abc import Iterator
from typing import get_args

from ledger.games.root.schema import (
    MARK_CHANGES,
    SHEET_CHANGES,
    STATS,
    TRACKS,
    Drive,
    Harm,
    Kind,
    Nature,
    PlaybookMove,
    RootMove,
    RootPassive,
    Tag,
    Trait,
)
from ledger.games.root.words import Subject
from ledger.kit.faults import Fault, unknown
from ledger.kit.fixtures import TIME_PASSES
from ledger.model import Effect, Rule, Rulebook
from ledger.model.schema import found_in
from ledger.names import slug


def faults(game: Rulebook, rule: Rule) -> Iterator[Fault]:
    for where, effect in found_in(rule, Effect):
        if effect.do in ("deal", "suffer"):
            yield from unknown(f"{where}.path", [effect.path], get_args(Harm))
        if where.startswith("paces."):
            yield from unknown(f"{where}.do", [effect.do], ("mark", "clear", "pay", "gain"))
        elif effect.do == "mend" and not (
            where.startswith("options.") or isinstance(rule, Tag) or _names_its_item(rule, effect)
        ):
            yield where, "mend may have to ask which item, so it belongs in an option"
        if effect.do == "improve":
            yield from unknown(f"{where}.path", [effect.path or "none"], ("value", "wear.max", "load", "deals"))
        if effect.do == "fill":
            yield from unknown(f"{where}.path", [effect.path or "none"], TRACKS)
        if effect.do == "equip" and not (isinstance(rule, Trait) and rule.item):
            yield where, "equip belongs to a playbook move or a tag that names its item"
        if effect.do == "assist" and not (
            isinstance(rule, Trait) and rule.does("hold") and where.startswith("options.")
        ):
            yield where, "assist belongs in an option that a playbook move's hold buys"
    for where, passive in found_in(rule, RootPassive):
        yield from ((f"{where}.{field}", fault) for field, fault in _passive_faults(game, rule, passive))
    if isinstance(rule, PlaybookMove):
        yield from unknown("stat", [rule.raises], STATS)
        yield from unknown("playbook", [rule.playbook], game.ids("playbook"))
    if isinstance(rule, Trait) and rule.item != slug(rule.item):
        yield "item", f"write {rule.item} as {slug(rule.item)}"
    if isinstance(rule, RootMove) and abs(rule.gate) > 3:
        yield "gate", "reputation runs from -3 to +3"
    if isinstance(rule, Nature):
        paces = [pace for move in game.moves_as(RootMove) for pace in move.paces]
        for clue in rule.hints:
            yield from unknown("hints", clue.moves, [*game.moves, "weapon", TIME_PASSES])
            yield from unknown("hints", clue.using, [*game.ids("feat"), *paces])
            if clue.sign == "move" and not clue.moves:
                yield "hints", "a hint needs moves or a sign"
    if isinstance(rule, Drive) and rule.subject and not isinstance(game.kinds["pc"].fields[rule.id].shape, Subject):
        yield "subject", f"{rule.id} already means something on a sheet"


def _names_its_item(rule: Rule, effect: Effect) -> bool:
    return any(effect in passive.effects and "with" in passive.only for _, passive in found_in(rule, RootPassive))


def _passive_faults(game: Rulebook, rule: Rule, passive: RootPassive) -> Iterator[Fault]:
    paces = [pace for move in game.moves_as(RootMove) for pace in move.paces]
    wider = [*game.ids("feat"), *paces, "help", "interfere", "weapon", "reputation"]
    names = [*game.moves, *(wider if passive.by or isinstance(rule, Tag) or passive.changes == "bonus" else ())]
    yield from unknown("moves", passive.moves, names)
    yield from unknown("unless", passive.unless, names)
    yield from unknown("band", [passive.band], ["any", *game.band_groups, *game.outcomes])
    yield from unknown("kind", [passive.kind], get_args(Kind))
    if passive.changes == "roll" and (passive.effects or passive.band):
        yield "changes", "a roll takes only an amount; for effects or a band, change the result"
    if passive.changes == "result" and passive.amount:
        yield "amount", "a result takes effects, not an amount"
    if passive.changes in (*MARK_CHANGES, *SHEET_CHANGES, "bonus") and (passive.costs or passive.price or passive.once):
        yield "changes", f"{passive.changes} is no part of a move, so it has no price, costs or once"
    if passive.by and not isinstance(rule, Trait):
        yield "by", "only a playbook move, a tag or a flaw can be claimed"
    if passive.changes in ("option", "extra") and not passive.pick:
        yield "pick", f"an {passive.changes} needs its pick"
    if passive.changes == "grant":
        yield from unknown(
            "moves",
            passive.moves or ["none"],
            [*game.ids("feat"), *(each.id for each in game.moves_as(RootMove) if each.is_skill)],
        )
    numbers = [name for name, field in game.kinds["pc"].fields.items() if field.shape.holds is int and "." not in name]
    needed = {"stat": numbers, "step": numbers, "convert": get_args(Harm), "absorb-as": TRACKS, "boxes": TRACKS}
    optional = {
        "lift": ["full"],
        "dodge": get_args(Harm),
        **dict.fromkeys(("award", "double", "halve"), ("prestige", "notoriety")),
    }
    if passive.changes in needed:
        yield from unknown("word", [passive.word or "none"], needed[passive.changes])
    elif passive.changes in optional:
        yield from unknown("word", [passive.word], optional[passive.changes])
    elif passive.word and passive.changes != "bar":
        yield "word", f"{passive.changes} takes no word"

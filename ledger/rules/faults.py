"""What a rule can get wrong about its game: a stat, a band, a path or an owner that isn't there."""

from collections.abc import Iterable, Iterator

from ledger.names import nearest
from ledger.rules.effect_faults import effects_in, ignored_fields
from ledger.rules.effects import HELD_EFFECTS, PATH_EFFECTS, RECIPIENTS
from ledger.rules.schema import Effect, Move, Pool, Rule, Track
from ledger.rules.table import FIXTURES, Table
from ledger.values import listed, quote

Fault = tuple[str, str]
"""The field, and what is wrong with it."""


def rule_faults(table: Table, rule: Rule) -> Iterator[Fault]:
    if isinstance(rule, Move):
        yield from _move_faults(table, rule)
    for where, effect in effects_in(rule):
        yield from ((f"{where}.{field}", fault) for field, fault in ignored_fields(table.game, effect))
    yield from table.game.faults(rule)


def _move_faults(table: Table, move: Move) -> Iterator[Fault]:
    game = table.game
    yield from _unknown("stat", filter(None, [move.stat]), [*game.stats])
    yield from _unknown("details", move.details, [*game.move_details, "pick"])
    outcomes = ["any", *game.band_groups, *(outcome for reading in game.readings for outcome in reading.outcomes)]
    effects = {"costs": move.costs}
    for name, band in move.bands.items():
        yield from _unknown(f"bands.{name}", [] if move.code else [name], outcomes)
        yield from _unknown(f"bands.{name}.options", band.options, [*move.options])
        if band.picks and not (move.options or move.code):
            yield f"bands.{name}.picks", "the move has no options to pick from"
        effects[f"bands.{name}.effects"] = band.effects
    for name, option in move.options.items():
        effects |= {f"options.{name}.costs": option.costs, f"options.{name}.effects": option.effects}
    for where, some in effects.items():
        for effect in some:
            yield from ((f"{where}.{field}", fault) for field, fault in _effect_faults(table, effect))


def counter_faults(table: Table, rule: Track | Pool) -> Iterator[Fault]:
    owners = [kind for kind in table.game.kinds if kind not in ("rules", "session", "proposal")]
    if rule.start > rule.max:
        yield "start", f"{rule.start} is over its max of {rule.max}"
    if rule.owner not in owners:
        yield "owner", not_among(rule.owner, owners)
        return
    kind = table.game.kinds[rule.owner]
    old = kind.fields.get(rule.id)
    holders = (thing for thing in table.everything() if table.kind(thing) == rule.owner)
    if old and (old.derived or old.shape.holds is not int or old.signed or callable(old.hi)):
        yield "owner", f"a {rule.owner}'s {rule.id} isn't a plain track or pool, so it can't be replaced"
    elif not old and (
        rule.id in kind.details or table.kind(rule.id) or any(table.kind(f"{thing}.{rule.id}") for thing in holders)
    ):
        yield "owner", f"{rule.id} already names something; give it another id"


def _effect_faults(table: Table, effect: Effect) -> Iterator[Fault]:
    game = table.game
    if effect.do not in game.effects:
        yield "do", not_among(effect.do, [*game.effects])
    if game.effects.get(effect.do) not in (*PATH_EFFECTS.values(), *HELD_EFFECTS.values()):
        return
    if effect.to not in RECIPIENTS and not table.kind(effect.to):
        yield "to", not_among(effect.to, [*RECIPIENTS, *FIXTURES, *table.spellings()])
    if effect.do in PATH_EFFECTS:
        kinds = [game.kinds[kind]] if (kind := table.kind(effect.to)) else list(game.kinds.values())
        fields = [field for kind_ in kinds if (field := kind_.field(effect.path))]
        if not fields:
            yield "path", not_among(effect.path, [name for kind_ in kinds for name in kind_.fields])
        elif all(field.fixed or (field.derived and not field.mark) for field in fields):
            yield "path", f"{effect.path} follows from other values"
        elif fault := _misfit(effect, {field.shape.holds for field in fields}):
            yield fault
        if effect.amount < 0 and effect.do != "set" and not any(field.signed and field.mark for field in fields):
            yield "amount", f"{effect.do} takes 0 or more"


def _misfit(effect: Effect, holds: set[type]) -> Fault | None:
    """A word for a path that holds a number, or the other way about."""
    if effect.do == "set" and effect.word and holds <= {int, bool}:
        return "word", f"{effect.path} holds no word; give an amount, which is 1 for yes and 0 for no"
    if effect.amount != 1 and int not in holds and not (effect.do == "set" and bool in holds):
        return "amount", f"{effect.path} holds no number"
    return None


def _unknown(field: str, words: Iterable[str], known: list[str]) -> Iterator[Fault]:
    return ((field, not_among(word, known)) for word in words if word not in known)


def not_among(word: str, known: list[str]) -> str:
    if near := nearest(word, known):
        return f"{quote(word)} is unknown; did you mean {listed(near, 'or')}?"
    return f"{quote(word)} is unknown; use {listed(list(dict.fromkeys(known))[:14], 'or')}"

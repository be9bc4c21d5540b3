"""What a homebrew rule can get wrong about its game: a stat, a band, a path or an id that isn't there."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import structs

from ledger.engine.move import RECIPIENTS
from ledger.errors import TallyError
from ledger.kit.effects import NUMBER_EFFECTS, PATH_EFFECTS
from ledger.kit.game import Game
from ledger.model import notation
from ledger.model.schema import Data, Effect, Move, Numbers, Passive, Pool, Rule, Track, found_in
from ledger.model.shapes import Scope
from ledger.model.table import FIXTURES, Table
from ledger.names import nearest, slug
from ledger.spelling import text_of
from ledger.values import listed, quote

Fault = tuple[str, str]
"""The field, and what is wrong with it."""


def rule_faults(table: Table, rule: Rule) -> Iterator[Fault]:
    game = Game.of(table)
    if isinstance(rule, Move):
        yield from _move_faults(game, rule)
    if isinstance(rule, Numbers):
        yield from _numbers_faults(table, rule)
    for where, data in found_in(rule, Data):
        faults = list(_references(game, data))
        if isinstance(data, Effect):
            faults += _effect_faults(table, data)
        elif isinstance(data, Passive):
            faults += _passive_faults(game, data)
        yield from ((f"{where}.{field}".lstrip("."), fault) for field, fault in faults)
    yield from game.faults(rule)


def unknown(field: str, words: Iterable[str], known: Collection[str]) -> Iterator[Fault]:
    """A fault for each word that isn't known. An empty one was left out, and is none."""
    return ((field, not_among(word, list(known))) for word in words if word and word not in known)


def not_among(word: str, known: list[str]) -> str:
    if near := nearest(word, known):
        return f"{quote(word)} is unknown; did you mean {listed(near, 'or')}?"
    return f"{quote(word)} is unknown; use {listed(list(dict.fromkeys(known))[:14], 'or')}"


def plain_dice(field: str, text: str) -> Iterator[Fault]:
    try:
        terms = notation.parse(text).terms if text else ()
    except TallyError:
        terms = None
    if terms is None or any(not term.sides or term.keep or term.explodes for term in terms):
        yield field, f"{text} is not plain dice, such as d6 or 2d4+1"


def counter_faults(table: Table, rule: Track | Pool) -> Iterator[Fault]:
    owners = [kind for kind in table.game.kinds if kind not in ("rules", "session", "proposal")]
    if rule.start > rule.max:
        yield "start", f"{rule.start} is over its max of {rule.max}"
    if rule.owner not in owners:
        yield "owner", not_among(rule.owner, owners)
        return
    kind = table.game.kinds[rule.owner]
    old = kind.first_release_field(rule.id)
    holders = (thing for thing in table.everything() if table.kind(thing) == rule.owner)
    if old and (old.derived or old.shape.holds is not int or old.signed or callable(old.hi)):
        yield "owner", f"a {rule.owner}'s {rule.id} isn't a plain track or pool, so it can't be replaced"
    elif not old and (
        (rule.id in kind.details and rule.id not in table.game.newer("add key"))
        or table.kind(rule.id)
        or any(table.kind(f"{thing}.{rule.id}") for thing in holders)
    ):
        yield "owner", f"{rule.id} already names something; give it another id"


def _references(game: Game, data: Data) -> Iterator[Fault]:
    for field in structs.fields(data) if data.refers else ():
        if (among := data.refers.get(field.name)) is None:
            continue
        if isinstance(among, str):
            among = [word for name in among.split() for word in (game.moves if name == "move" else game.ids(name))]
        value = getattr(data, field.name)
        yield from unknown(field.encode_name, [value] if isinstance(value, str) else value, among)


def _outcomes(game: Game) -> list[str]:
    return ["any", *game.band_groups, *(outcome for reading in game.readings for outcome in reading.outcomes)]


def _move_faults(game: Game, move: Move) -> Iterator[Fault]:
    yield from unknown("stat", [move.stat], game.stats)
    yield from unknown("details", move.details, [*game.move_details, "pick"])
    for name, band in move.bands.items():
        yield from unknown(f"bands.{name}", [] if move.code else [name], _outcomes(game))
        yield from unknown(f"bands.{name}.options", band.options, move.options)
        if band.picks and not (move.options or move.code):
            yield f"bands.{name}.picks", "the move has no options to pick from"


def _numbers_faults(table: Table, rule: Numbers) -> Iterator[Fault]:
    """Its words, such as dice, have to pass as if they were typed. Its schema has checked its numbers."""
    kind = table.game.kinds[rule.adds]
    for name, value in rule.details().items():
        if isinstance(value, str) and (field := kind.fields.get(name)):
            try:
                field.shape.parse(text_of(value), Scope(table), name)
            except TallyError as problem:
                yield name, problem.message


def _passive_faults(game: Game, passive: Passive) -> Iterator[Fault]:
    yield from unknown("changes", [passive.changes or "none"], game.passive_changes)
    if type(passive) is Passive:
        yield from unknown("band", [passive.band], _outcomes(game))
        if passive.changes == "roll" and (passive.effects or passive.band):
            yield "changes", "a roll takes only an amount; for effects or a band, change the result"
        if passive.changes == "result" and passive.amount:
            yield "amount", "a result takes effects, not an amount"
    # A worked-out value could depend on this very passive.
    if passive.during and ((field := game.kinds["pc"].field(passive.during)) is None or field.derived):
        yield "during", f"it needs a stored path of a character's, and {passive.during} isn't one"
    yield from (("when", f"write {word} as {slug(word)}") for word in passive.when if word != slug(word))


def _effect_faults(table: Table, effect: Effect) -> Iterator[Fault]:
    game = Game.of(table)
    if (kind := game.effects.get(effect.do)) is None:
        yield "do", not_among(effect.do, [*game.effects])
        return
    blank, its = Effect(do=effect.do), f"{game.name}'s {effect.do}"
    given = [name for name, value in structs.asdict(effect).items() if value != getattr(blank, name)]
    # A field that the game ignored would quietly make the rule do something else.
    for name in given:
        known = {"word": kind.words, "to": kind.to}.get(name)
        if name not in kind.reads:
            yield name, f"{its} takes no {name}; it takes {listed(kind.reads) if kind.reads else 'nothing'}"
        elif known and getattr(effect, name) not in known:
            yield name, f"{its} knows {listed(known, 'or')}, not {quote(getattr(effect, name))}"
        elif name == "to" and not known and effect.to not in RECIPIENTS and not table.kind(effect.to):
            yield name, not_among(effect.to, [*RECIPIENTS, *FIXTURES, *table.spellings()])
        elif name == "dice":
            yield from plain_dice(name, effect.dice)
    for one, other in kind.either:
        if one in given and other in given:
            yield other, f"{its} takes {one} or {other}, not both"
    if effect.do in PATH_EFFECTS or effect.do in NUMBER_EFFECTS:
        yield from path_faults(table, effect, needs_a_number=effect.do in NUMBER_EFFECTS)


def path_faults(table: Table, effect: Effect, needs_a_number: bool) -> Iterator[Fault]:
    kinds = [table.game.kinds[kind]] if (kind := table.kind(effect.to)) else list(table.game.kinds.values())
    fields = [field for each in kinds if (field := each.field(effect.path))]
    holds = {field.shape.holds for field in fields}
    if not fields:
        yield "path", not_among(effect.path, [name for each in kinds for name in each.fields])
    elif needs_a_number and not any(field.shape.holds is int and not field.derived for field in fields):
        yield "path", f"{effect.do} needs a stored number, and {quote(effect.path)} isn't one"
    elif all(field.fixed or (field.derived and not field.mark) for field in fields):
        yield "path", f"{effect.path} follows from other values"
    elif effect.do == "set" and effect.word and holds <= {int, bool}:
        yield "word", f"{effect.path} holds no word; give an amount, which is 1 for yes and 0 for no"
    elif effect.amount != 1 and int not in holds and not (effect.do == "set" and bool in holds):
        yield "amount", f"{effect.path} holds no number"
    if effect.amount < 0 and effect.do != "set" and not any(field.signed and field.mark for field in fields):
        yield "amount", f"{effect.do} takes 0 or more"

"""Fields of a homebrew effect that its game would ignore, so that the rule would quietly do something else."""

from collections.abc import Iterator

from msgspec import Struct, structs

from ledger.rules.game import Game
from ledger.rules.schema import Effect
from ledger.values import listed, quote


def effects_in(data: object, where: str = "") -> Iterator[tuple[str, Effect]]:
    """Every effect in a rule, with the field that it is written in."""
    if isinstance(data, Effect):
        yield where, data
    elif isinstance(data, Struct):
        for field in structs.fields(data):
            yield from effects_in(getattr(data, field.name), f"{where}.{field.encode_name}".lstrip("."))
    elif isinstance(data, dict):
        for key, item in data.items():
            yield from effects_in(item, f"{where}.{key}")
    elif isinstance(data, tuple):
        for item in data:
            yield from effects_in(item, where)


def ignored_fields(game: Game, effect: Effect) -> Iterator[tuple[str, str]]:
    """Each with what is wrong."""
    if effect.do not in game.effect_fields:
        return
    declared = game.effect_fields[effect.do].split()
    reads = {name: values for name, _, values in (each.partition("=") for each in declared if "/" not in each)}
    blank = Effect(do=effect.do)
    given = {name: value for name, value in structs.asdict(effect).items() if value != getattr(blank, name)}
    for name, value in given.items():
        if name not in reads:
            yield name, f"{game.name}'s {effect.do} takes no {name}; it takes {listed(reads) if reads else 'nothing'}"
        elif reads[name] and value not in reads[name].split("|"):
            yield (
                name,
                f"{game.name}'s {effect.do} knows {listed(reads[name].split('|'), 'or')}, not {quote(str(value))}",
            )
    for one, other in (pair.split("/") for pair in declared if "/" in pair):
        if one in given and other in given:
            yield other, f"{game.name}'s {effect.do} takes {one} or {other}, not both"

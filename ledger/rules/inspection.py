"""Checking a pack of rules against its game, finding every fault in one pass."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import ValidationError, convert, structs, to_builtins

from ledger import limits
from ledger.names import nearest, slug
from ledger.rules.effects import HELD_EFFECTS, PATH_EFFECTS
from ledger.rules.game import Game
from ledger.rules.schema import Effect, Move, Pool, Rule, Track
from ledger.rules.table import FIXTURES, Table
from ledger.values import is_number, listed, plain_minus, printable, quote

_Fault = tuple[str, str]
_AS_WRITTEN = ("name", "text", "example", "chooser")  # every other string is an id, in any letter case
_RECIPIENTS = ("self", "target", "ally", "all", "others")


def inspect_pack(table: Table, document: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The pack as it will be stored, and its faults, each naming the item and the field."""
    game, pack, problems = table.game, dict[str, Any](), list[str]()
    for section, rule_id, item in _items(game, document, problems):
        sound, faults = _typed(item, game.sections[section])
        problems += (f"{section}.{rule_id}: {field}: {fault}" for field, fault in faults)
        if sound is not None:
            pack.setdefault(section, {})[rule_id] = sound
    # A counter that can't be laid on its owner is left out, so that the rest can still be checked.
    for section in ("track", "pool"):
        for rule_id, item in list(pack.get(section, {}).items()):
            counter = (
                convert({**item, "id": rule_id}, Track)
                if section == "track"
                else convert({**item, "id": rule_id}, Pool)
            )
            faults = list(_counter_faults(table, counter))
            problems += (f"{section}.{rule_id}: {field}: {fault}" for field, fault in faults)
            if any(field == "owner" for field, _ in faults):
                del pack[section][rule_id]
    extended = Table(game.with_pack(pack), table.state)
    for section, items in pack.items():
        for rule_id in items:
            problems += (
                f"{section}.{rule_id}: {field}: {fault}"
                for field, fault in rule_faults(extended, extended.game.catalogue[section][rule_id])
            )
    return pack, problems or ["It holds no rules. Start one with a line such as [move.my-move]."] * (not pack)


def rule_faults(table: Table, rule: Rule) -> Iterator[_Fault]:
    game = table.game
    if isinstance(rule, Move):
        if rule.stat and rule.stat not in game.stats:
            yield "stat", _not_among(rule.stat, [*game.stats])
        yield from (
            ("details", _not_among(key, [*game.move_details]))
            for key in rule.details
            if key not in (*game.move_details, "pick")
        )
        bands = ["any", *game.band_groups, *(outcome for reading in game.readings for outcome in reading.outcomes)]
        effects = {"costs": rule.costs}
        for name, band in rule.bands.items():
            if name not in bands and not rule.code:
                yield f"bands.{name}", _not_among(name, bands)
            yield from (
                (f"bands.{name}.options", _not_among(each, [*rule.options]))
                for each in band.options
                if each not in rule.options
            )
            if band.picks and not (rule.options or rule.code):
                yield f"bands.{name}.picks", "the move has no options to pick from"
            effects[f"bands.{name}.effects"] = band.effects
        for name, option in rule.options.items():
            effects |= {f"options.{name}.costs": option.costs, f"options.{name}.effects": option.effects}
        for where, some in effects.items():
            yield from (
                (f"{where}.{field}", fault) for effect in some for field, fault in _effect_faults(table, effect)
            )
    yield from game.faults(rule)


def _items(game: Game, document: Mapping[str, Any], problems: list[str]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    seen = set()
    for title, items in document.items():
        section = next((name for name in game.sections if slug(title) in (name, f"{name}s", f"{name}es")), "")
        if slug(title) == "game":
            problems += [f"game: the pack is for {quote(str(items))}, and this campaign plays {game.id}"] * (
                slug(str(items)) != game.id
            )
        elif slug(title) in ("name", "title") and isinstance(items, str):
            continue
        elif not section or not isinstance(items, dict | list):
            problems.append(
                f"{quote(title)}: "
                + (f"write each as [{section}.ID]" if section else _not_among(slug(title), [*game.sections]))
            )
        else:
            for key, item in items.items() if isinstance(items, dict) else (("", item) for item in items):
                item = _folded(item)
                rule_id = slug(key or str(item.get("id") or item.get("name") or "")) if isinstance(item, dict) else ""
                if not rule_id or is_number(rule_id) or len(rule_id) > limits.TEXT or (section, rule_id) in seen:
                    problems.append(
                        f"{section} {quote(key)}: each needs a table with an id of its own, as in [{section}.ID]"
                    )
                else:
                    seen.add((section, rule_id))
                    yield section, rule_id, {field: value for field, value in item.items() if field != "id"}


def _folded(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        # Fields of the schema may hold an underscore. Ids never do.
        keys = {
            name: slug(name)
            if key in ("options", "bands")
            else slug(name).replace("-", "_")
            if "_" in name
            else slug(name)
            for name in value
        }
        return {
            keys[name]: _folded(item, "" if key in ("options", "bands") else keys[name]) for name, item in value.items()
        }
    if isinstance(value, list):
        return [_folded(item, key) for item in value]
    if not isinstance(value, str):
        return value
    text = " ".join(printable(value).split())[: limits.PROSE]
    return text if key in _AS_WRITTEN else plain_minus(text).lower().removeprefix("+").replace(" ", "-")


def _typed(item: dict[str, Any], schema: type[Rule]) -> tuple[dict[str, Any] | None, list[_Fault]]:
    """The item's sound fields, and a fault for each of the others."""
    fields, sound, faults = (
        {field.encode_name: field for field in structs.fields(schema)},
        dict[str, Any](),
        list[_Fault](),
    )
    for name, value in item.items():
        if name == "code":
            faults.append((name, "homebrew can never name code; use costs, bands, options and effects"))
        elif name not in fields:
            faults.append((name, _not_among(name, [each for each in fields if each not in ("id", "code")])))
        else:
            # The entries of a table are tried one by one, since conversion stops at its first fault.
            parts = (
                [{key: part} for key, part in value.items()]
                if isinstance(value, dict) and name in ("bands", "options")
                else [value]
            )
            for part in parts:
                where = f"{name}.{next(iter(part))}" if part is not value else name
                try:
                    _check_numbers(part)
                    typed = _given(to_builtins(convert(part, fields[name].type, strict=False)), part)
                except ValidationError as error:
                    faults.append((where, str(error).replace("`", "").replace("$[...]", "").replace("at $", "at ")))
                else:
                    sound[name] = typed if part is value else {**sound.get(name, {}), **typed}
    missing = [name for name, field in fields.items() if field.required and name not in sound]
    return None if missing else sound, faults + [(name, "it is needed") for name in missing if name not in item]


def _given(typed: Any, given: Any) -> Any:
    """The converted value, without the defaults that conversion filled in."""
    if isinstance(typed, dict) and isinstance(given, dict):
        return {key: _given(value, given[key]) for key, value in typed.items() if key in given}
    if isinstance(typed, list | tuple) and isinstance(given, list):
        return [_given(*pair) for pair in zip(typed, given, strict=False)]
    return typed


def _check_numbers(value: Any) -> None:
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _check_numbers(item)
    too_long = isinstance(value, str) and is_number(value) and len(value) > 9
    if too_long or (isinstance(value, int | float) and not abs(value) <= limits.NUMBER):
        raise ValidationError(f"numbers go up to {limits.NUMBER:,}")


def _counter_faults(table: Table, rule: Track | Pool) -> Iterator[_Fault]:
    owners = [kind for kind in table.game.kinds if kind not in ("rules", "session", "proposal")]
    if rule.start > rule.max:
        yield "start", f"{rule.start} is over its max of {rule.max}"
    if rule.owner not in owners:
        yield "owner", _not_among(rule.owner, owners)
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


def _effect_faults(table: Table, effect: Effect) -> Iterator[_Fault]:
    game = table.game
    if effect.do not in game.effects:
        yield "do", _not_among(effect.do, [*game.effects])
    if game.effects.get(effect.do) not in (*PATH_EFFECTS.values(), *HELD_EFFECTS.values()):
        return
    if effect.to not in _RECIPIENTS and not table.kind(effect.to):
        yield "to", _not_among(effect.to, [*_RECIPIENTS, *FIXTURES, *table.spellings()])
    if effect.do in PATH_EFFECTS:
        kinds = [game.kinds[kind]] if (kind := table.kind(effect.to)) else list(game.kinds.values())
        fields = [field for kind_ in kinds if (field := kind_.field(effect.path))]
        if not fields:
            yield "path", _not_among(effect.path, [name for kind_ in kinds for name in kind_.fields])
        elif all(field.fixed or (field.derived and not field.mark) for field in fields):
            yield "path", f"{effect.path} follows from other values"
        if effect.amount < 0 and effect.do != "set" and not any(field.signed and field.mark for field in fields):
            yield "amount", f"{effect.do} takes 0 or more"


def _not_among(word: str, known: list[str]) -> str:
    near = nearest(word, known)
    return f"{quote(word)} is unknown; " + (
        f"did you mean {listed(near, 'or')}?" if near else f"use {listed(list(dict.fromkeys(known))[:14], 'or')}"
    )

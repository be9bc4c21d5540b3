"""From a parsed TOML document to a pack that fits its game, finding every fault in one pass."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import ValidationError, convert, structs, to_builtins

from ledger import limits
from ledger.kit.faults import Fault, counter_faults, not_among, rule_faults
from ledger.kit.game import Game
from ledger.model import catalogue
from ledger.model.schema import Pool, Rule, Track
from ledger.model.table import Table
from ledger.names import slug
from ledger.values import is_number, plain_minus, printable, quote

_WORDS = ("name", "text", "example", "chooser")
_IDS = ("to", "owner", "path")  # ids even when they have spaces
_TABLES = ("bands", "options")  # their keys are ids, not fields


def inspect_pack(table: Table, document: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The pack as it will be stored, and its faults, each naming the item and the field."""
    game, pack, problems = Game.of(table), dict[str, Any](), list[str]()

    def report(section: str, rule_id: str, faults: Iterable[Fault]) -> None:
        problems.extend(f"{section}.{rule_id}: {field}: {fault}" for field, fault in faults)

    items = list(_items(game, document, problems))
    if (counters := sum(section in ("track", "pool") for section, _, _ in items)) > limits.COUNTERS:
        return {}, [f"It has {counters:,} tracks and pools; the limit is {limits.COUNTERS:,}."]
    for section, rule_id, item in items:
        if len(problems) >= limits.PROBLEMS:
            return {}, problems
        sound, faults = _typed(item, game.sections[section])
        if sound is not None and isinstance(
            rule := catalogue.rule_from(sound, rule_id, game.sections[section]), Track | Pool
        ):
            faults += counter_faults(table, rule)
        report(section, rule_id, faults)
        # What is sound of a faulty item goes in too, so that the rest can be checked against it.
        if sound is not None and all(field != "owner" for field, _ in faults):
            pack.setdefault(section, {})[rule_id] = sound
    extended = Table(game.with_pack(pack), table.state)
    for section, rules in pack.items():
        for rule_id in rules:
            if len(problems) >= limits.PROBLEMS:
                return {}, problems
            report(section, rule_id, rule_faults(extended, extended.game.catalogue[section][rule_id]))
    if not (pack or problems):
        problems.append("It holds no rules. Start one with a line such as [move.my-move].")
    return pack, problems


def _items(game: Game, document: Mapping[str, Any], problems: list[str]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """From `[move.ID]` tables, or from `[[move]]` ones that have an id or a name."""
    seen = set()
    for title, items in document.items():
        if len(problems) >= limits.PROBLEMS:
            return
        if not (section := _section(game, slug(title), items, problems)):
            continue
        for key, item in items.items() if isinstance(items, dict) else (("", item) for item in items):
            item = _folded(item)
            rule_id = slug(key or str(item.get("id") or item.get("name") or "")) if isinstance(item, dict) else ""
            if not rule_id or is_number(rule_id) or len(rule_id) > limits.TEXT or (section, rule_id) in seen:
                problems.append(f"{section} {quote(key)}: each needs a table and an id of its own: [{section}.ID]")
            else:
                seen.add((section, rule_id))
                yield section, rule_id, {field: value for field, value in item.items() if field != "id"}


def _section(game: Game, title: str, items: object, problems: list[str]) -> str:
    """Empty for whatever holds no rules."""
    section = next((name for name in game.sections if title in (name, f"{name}s", f"{name}es")), "")
    section = section or (game.stat_blocks if title in ("monster", "monsters") else "")
    if section and isinstance(items, dict | list):
        return section
    if section:
        problems.append(f"{section}: write each as [{section}.ID]")
    elif title == "game":
        if slug(str(items)) != game.id:
            problems.append(f"game: the pack is for {quote(str(items))}, and this campaign plays {game.id}")
    elif title not in ("name", "title") or not isinstance(items, str):
        problems.append(f"section {not_among(title, [*game.sections])}")
    return ""


def _folded(value: Any, key: str = "") -> Any:
    """With keys and ids in lower case. A sentence stays as it was written."""
    if isinstance(value, dict) and key in _TABLES:
        return {slug(name): _folded(item) for name, item in value.items()}
    if isinstance(value, dict):
        keys = {name: slug(name).replace("-", "_") if "_" in name else slug(name) for name in value}
        return {keys[name]: _folded(item, keys[name]) for name, item in value.items()}
    if isinstance(value, list):
        return [_folded(item, key) for item in value]
    if not isinstance(value, str):
        return value
    text = " ".join(printable(value).split())[: limits.PROSE]
    if key in _WORDS or (" " in text and key not in _IDS):
        return text
    return plain_minus(text).lower().removeprefix("+").replace(" ", "-")


def _typed(item: dict[str, Any], schema: type[Rule]) -> tuple[dict[str, Any] | None, list[Fault]]:
    """The item's sound fields, or None if it lacks one that is needed; and a fault for each of the others."""
    fields = {field.encode_name: field for field in structs.fields(schema)}
    sound, faults = dict[str, Any](), list[Fault]()
    for name, value in item.items():
        if name == "code":
            faults.append((name, "homebrew can never name code; use costs, bands, options and effects"))
        elif name not in fields:
            faults.append((name, not_among(name, [each for each in fields if each not in ("id", "code")])))
        elif name in _TABLES and isinstance(value, dict):
            # One by one, since conversion stops at its first fault.
            for key, part in value.items():
                sound.setdefault(name, {}).update(
                    _converted({key: part}, fields[name].type, f"{name}.{key}", faults) or {}
                )
        elif (typed := _converted(value, fields[name].type, name, faults)) is not None:
            sound[name] = typed
    missing = [name for name, field in fields.items() if field.required and name not in sound]
    return None if missing else sound, faults + [(name, "it is needed") for name in missing if name not in item]


def _converted(value: Any, kind: Any, field: str, faults: list[Fault]) -> Any:
    try:
        _check_numbers(value)
        return _given(to_builtins(convert(value, kind, strict=False)), value)
    except ValidationError as error:
        faults.append((field, str(error).replace("`", "").replace("$[...]", "").replace("at $", "at ")))
        return None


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

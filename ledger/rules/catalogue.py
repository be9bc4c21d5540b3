"""Turning TOML sections into rules, and declared tracks and pools into fields."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import convert, structs

from ledger.rules.fields import Field, Kind
from ledger.rules.schema import Pool, Rule, Track

Catalogue = dict[str, dict[str, Rule]]
"""Rules by section and id. Two sections may share an id."""


def read_folder(folder: Path) -> dict[str, Any]:
    """Every TOML file of a game as one pack."""
    import tomllib

    pack: dict[str, Any] = {}
    for file in sorted(folder.glob("*.toml")):
        for section, items in tomllib.loads(file.read_text(encoding="utf-8")).items():
            pack.setdefault(section, {}).update(items)
    return pack


def merged(catalogue: Catalogue, pack: Mapping[str, Any], sections: Mapping[str, type[Rule]]) -> Catalogue:
    """A new catalogue in which the pack's rules are added, or replace those with their ids."""
    result = {section: dict(catalogue.get(section, {})) for section in sections}
    for section, items in pack.items():
        for rule_id, item in items.items():
            result[section][rule_id] = rule_from(item, rule_id, sections[section])
    return result


def rule_from(item: Mapping[str, Any], rule_id: str, schema: type[Rule]) -> Rule:
    return convert({**item, "id": rule_id}, schema)


def counter_fields(kind: Kind, rule: Track | Pool) -> list[Field]:
    """A new field; or the game's own with a new size and start, so that its rules still apply."""
    if (old := kind.fields.get(rule.id)) is None:
        field = Field(rule.id, default=rule.start, hi=rule.max, label=rule.name, always=True)
        if isinstance(rule, Track):
            return [structs.replace(field, group="Tracks", boxes=True, counts=rule.counts)]
        return [structs.replace(field, group="Pools", pool=True)]
    size = kind.fields.get(old.hi) if isinstance(old.hi, str) else None
    if size and not size.derived:
        return [structs.replace(size, default=rule.max), structs.replace(old, default=rule.start)]
    return [structs.replace(old, default=rule.start, hi=rule.max)]

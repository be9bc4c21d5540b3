"""Turning TOML sections into rules."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from msgspec import convert

from ledger.model import parsed
from ledger.model.schema import Rule

SPEECH, LAYOUT = parsed.SPEECH, parsed.LAYOUT  # the files in a game's folder that hold no rules

Sections = dict[str, dict[str, Rule]]
"""Rules by section and id. Two sections may share an id."""


def read_folder(folder: Path) -> tuple[dict[str, Any], dict[str, int]]:
    """A game's rules as one pack, and the release of each id that only files with a `since` have."""
    pack, since = dict[str, Any](), dict[str, int]()
    for document in parsed.documents(folder):
        release = document.pop("since", 0)
        for section, items in document.items():
            pack.setdefault(section, {}).update(items)
            since |= {rule_id: min(release, since.get(rule_id, release)) for rule_id in items}
    return pack, {rule_id: release for rule_id, release in since.items() if release}


def merged(catalogue: Sections, pack: Mapping[str, Any], sections: Mapping[str, type[Rule]]) -> Sections:
    """A new catalogue in which the pack's rules are added, or replace those with their ids."""
    result = {section: dict(catalogue.get(section, {})) for section in sections}
    for section, items in pack.items():
        for rule_id, item in items.items():
            result[section][rule_id] = rule_from(item, rule_id, sections[section])
    return result


def rule_from(item: Mapping[str, Any], rule_id: str, schema: type[Rule]) -> Rule:
    return convert({**item, "id": rule_id}, schema)


def without(data: Any, ignored: Collection[tuple[str, str, str]]) -> Any:
    """A pack less some fields of its effects. Each is given as the effect, the field, and its value if not any."""
    if isinstance(data, list):
        return [without(item, ignored) for item in data]
    if not isinstance(data, dict):
        return data
    dropped = {field for do, field, value in ignored if data.get("do") == do and value in ("", data.get(field))}
    return {key: without(item, ignored) for key, item in data.items() if key not in dropped}

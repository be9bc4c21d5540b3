"""Turning TOML sections into rules."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec import convert, json

from ledger.model import parsed
from ledger.model.schema import Rule

_R = TypeVar("_R", bound=Rule)

SPEECH, LAYOUT = parsed.SPEECH, parsed.LAYOUT  # the files in a game's folder that hold no rules


class Catalogue(Mapping[str, Mapping[str, Rule]]):
    """Rules by section and id. Two sections may share an id.

    A section becomes rules when it is first asked for, so a roll doesn't pay for the monsters or the gear.
    """

    def __init__(self, schemas: Mapping[str, type[Rule]]) -> None:
        self._schemas = schemas
        self._written: dict[str, Mapping[str, Any]] = {section: {} for section in schemas}
        self._read: dict[str, Mapping[str, Rule]] = {}

    def with_pack(self, pack: Mapping[str, Any]) -> "Catalogue":
        """A new one, in which the pack's rules are added, or replace those with their ids."""
        new = Catalogue(self._schemas)
        new._written, new._read = dict(self._written), dict(self._read)
        for section, items in pack.items():
            new._written[section] = {**self._written[section], **items}
            if section in new._read:
                new._read[section] = {**new._read[section], **self._rules_from(section, items)}
        return new

    def __getitem__(self, section: str) -> Mapping[str, Rule]:
        if section not in self._read:
            self._read[section] = self._rules_from(section, self._written[section])
        return self._read[section]

    def __iter__(self) -> Iterator[str]:
        return iter(self._schemas)

    def __len__(self) -> int:
        return len(self._schemas)

    def every(self, schema: type[_R]) -> Iterator[_R]:
        """The rules of one schema, without reading the sections of any other."""
        for section, own in self._schemas.items():
            if issubclass(own, schema):
                yield from cast(Iterable[_R], self[section].values())

    def _rules_from(self, section: str, items: Mapping[str, Any]) -> dict[str, Rule]:
        return {rule_id: rule_from(item, rule_id, self._schemas[section]) for rule_id, item in items.items()}


def read_folder(folder: Path) -> tuple[dict[str, Any], dict[str, int]]:
    """A game's rules as one pack, and the release of each id that only files with a `since` have."""
    pack, since = dict[str, Any](), dict[str, int]()
    for document in json.decode(parsed.as_json(folder)):
        release = document.pop("since", 0)
        for section, items in document.items():
            pack.setdefault(section, {}).update(items)
            since |= {rule_id: min(release, since.get(rule_id, release)) for rule_id in items}
    return pack, {rule_id: release for rule_id, release in since.items() if release}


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

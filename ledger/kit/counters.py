"""Tracks and pools that are declared as data, in a game's TOML or in homebrew."""

from msgspec import structs

from ledger.model.fields import Field, Kind
from ledger.model.schema import Pool, Track
from ledger.model.shapes import Number


def counter_fields(kind: Kind, rule: Track | Pool) -> list[Field]:
    """A new field; or the game's own with a new size and start, so that its rules still apply."""
    if (old := kind.first_release_field(rule.id)) is None:
        field = Field(rule.id, Number(), default=rule.start, hi=rule.max, label=rule.name, always=True)
        if isinstance(rule, Track):
            return [structs.replace(field, group="Tracks", boxes=True, counts=rule.counts)]
        return [structs.replace(field, group="Pools", pool=True)]
    size = kind.fields.get(old.hi) if isinstance(old.hi, str) else None
    if size and not size.derived:
        return [structs.replace(size, default=rule.max), structs.replace(old, default=rule.start)]
    return [structs.replace(old, default=rule.start, hi=rule.max)]

"""What the headings of a roster mean."""

from ledger.errors import NotUnderstood
from ledger.language import paths
from ledger.model.table import Table
from ledger.names import matches, slug
from ledger.values import listed, quote

_NAMES = ("name", "character", "character-name", "pc")
_NEAR = 0.7  # Injuries is just more like injury than this, and Description is no more like depletion


def is_name(heading: str) -> bool:
    return len(heading) < 40 and slug(heading) in _NAMES


class Headings:
    def __init__(self, table: Table) -> None:
        self._table, self._kind = table, table.game.kinds["pc"]
        self._keys = {name.replace(".", "-"): name for name in (*self._kind.fields, *self._kind.details)}
        self._older = [name for name in self._keys.values() if name not in self._kind.newer]

    def is_detail(self, heading: str) -> bool:
        """Whether it is the whole name of one, other than the character's name."""
        return not is_name(heading) and self._spelled(heading) in self._keys.values()

    def key(self, heading: str) -> str:
        """Empty if it is plainly not the game's. A near miss is refused, since it may hold real numbers."""
        if not (key := self._spelled(heading)).strip("."):
            return ""
        if key not in self._keys.values() and matches(key, self._kind.newer) and not matches(key, self._older):
            return ""  # a newer field has only its whole name, so a roster reads as it did before there was one
        try:
            if not matches(key, self._kind.details):
                paths.field_of(self._table, "pc", self._kind, key)
        except NotUnderstood:
            if near := self._near(slug(heading)):
                raise NotUnderstood(
                    f"the column {quote(heading)} is no detail of a pc; rename or delete it.",
                    f"Did you mean {listed(near[:3], 'or')}?",
                ) from None
            return ""
        return key

    def _spelled(self, heading: str) -> str:
        """`Injury Max` is `injury.max`, and `Short Rests` is `short-rests`."""
        if is_name(heading):
            return "name"
        if slug(heading) == "player-name":
            return "player"
        key = ".".join(map(slug, heading.replace("_", " ").split(".")))
        known = self._keys.get(key) or self._keys.get(f"{key.removeprefix('max-')}-max")
        return known or (key.replace("-", ".") if " " in heading else key)

    def _near(self, heading: str) -> list[str]:
        """The details that it may be a slip for, the start of, the long form of, or the initials of."""
        from difflib import SequenceMatcher

        words, near = heading[:80].split("-"), []
        for name in self._older:
            detail, field = name.strip("*."), self._kind.fields.get(name)
            is_like = any(SequenceMatcher(None, word, detail).ratio() > _NEAR for word in (heading[:80], *words))
            is_short_for = len(detail) > 2 and heading.startswith(detail) and not (field and field.derived)
            is_initials = len(words) > 1 and detail == "".join(word[:1] for word in words)
            if name != "name" and (is_like or is_short_for or is_initials or detail.startswith(heading)):
                near.append(name.replace("*", "NAME"))
        return near

"""The community's JSON lists of adversaries, weapons, armor, classes and abilities, read as homebrew.

Only numbers and names are taken. No description or feature text gets any further than this module.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ledger import limits
from ledger.errors import TallyError, UnusableFile
from ledger.games.daggerheart.schema import TRAITS, thresholds_in
from ledger.model import notation
from ledger.names import slug, titled
from ledger.values import is_number, listed, plain_minus, quote

_T = TypeVar("_T")
_Item = dict[str, Any]

_TYPES = {"phy": "physical", "physical": "physical", "mag": "magic", "magic": "magic", "magical": "magic"}
_BONUSES = {
    "evasion": ("evasion",),
    "armor score": ("score",),
    "attack rolls": ("attack",),
    "spellcast rolls": ("spellcast",),
    "severe damage threshold": ("severe",),
    "all character traits and evasion": (*TRAITS, "evasion"),
    **{trait: (trait,) for trait in TRAITS},
}


class _Unreadable(Exception):
    """With what the value should have been."""


class _Entry:
    """One object of the list. What can't be read is noted in `problems`, and left out."""

    def __init__(self, values: Mapping[str, object], place: int, problems: list[str]) -> None:
        self.values = {slug(key).replace("-", "_"): value for key, value in values.items()}
        self.name, self._problems = _text(self.values.get("name")), problems
        self._where = f"entry {place}" + (f", {quote(self.name)}" if self.name else "")

    def report(self, key: str, problem: str) -> None:
        self._problems.append(f"{self._where}: {key}: {problem}")

    def read(self, key: str, reader: Callable[[str], _T], needed: bool = False) -> _T | None:
        value = self.values.get(key)
        if isinstance(value, bool | list | dict):
            self.report(key, "it has to be text or a number")
        elif text := _text(value):
            try:
                return reader(text)
            except _Unreadable as wanted:
                self.report(key, f"{quote(text)} is not {wanted}")
        elif needed:
            self.report(key, "it is missing")
        return None

    def number(self, key: str, lo: int, hi: int, needed: bool = False) -> int | None:
        return self.read(key, lambda text: _number(text, lo, hi), needed)

    def feats(self, key: str) -> list[tuple[str, str]]:
        """The name and the text of each."""
        feats = self.values.get(key) or []
        if not (isinstance(feats, list) and all(isinstance(feat, dict) for feat in feats)):
            self.report(key, "it has to be a list of objects, each with a name")
            return []
        each = (_Entry(feat, 0, []) for feat in feats)
        return [(feat.name, _text(feat.values.get("text"))) for feat in each if feat.name]


def read(document: object) -> tuple[dict[str, Any], list[str]]:
    """Each entry's keys tell its kind."""
    pack, problems = dict[str, Any](), list[str]()
    found = enumerate(document if isinstance(document, list) else (), 1)
    entries = [_Entry(values if isinstance(values, dict) else {}, place, problems) for place, values in found]
    if not any(key in entry.values for entry in entries for key in _KINDS):
        kinds = listed((f"{kind} (with the key {key})" for key, (kind, _, _) in _KINDS.items()), "or")
        raise UnusableFile(
            f"That JSON is not a list of {kinds}.", "Nothing was loaded. Other homebrew is a .toml file."
        )
    for entry in entries:
        if (key := next((key for key in _KINDS if key in entry.values), None)) is None:
            entry.report("kind", f"it has none of the keys {listed(_KINDS, 'or')}")
            continue
        _, section, reader = _KINDS[key]
        item, handle = reader(entry), slug(entry.name)
        if not handle or is_number(handle) or len(entry.name) > limits.TEXT:
            entry.report("name", f"it needs one, with a letter in it and at most {limits.TEXT} characters")
            continue
        item["name"] = entry.name if entry.name != titled(handle) else None
        # Stress slots of 0 are the one zero that isn't the default.
        lean = {field: value for field, value in item.items() if value or (field == "stress" and value == 0)}
        if pack.setdefault(section, {}).setdefault(handle, lean) != lean:
            entry.report("name", f"an earlier entry with other values is also {handle}")
    return pack, problems


# The five kinds.


def _adversary(entry: _Entry) -> _Item:
    feats = entry.feats("feats")
    item: _Item = {
        "tier": entry.number("tier", 1, 4),
        "role": entry.read("type", lambda text: slug(text.partition("(")[0])),
        "difficulty": entry.number("difficulty", 1, 100, needed=True),
        "thresholds": entry.read("thresholds", _thresholds),
        "hp": entry.number("hp", 1, 100, needed=True),
        "stress": entry.number("stress", 0, 100),
        "attack": entry.read("atk", _attack),
        "range": entry.read("range", slug),
        **(entry.read("damage", _damage) or {}),
        "experiences": entry.read("experience", _experiences),
        "features": _names(
            re.sub(r" - (passive|action|reaction)\b.*", "", plain_minus(name), flags=re.I) for name, _ in feats
        ),
    }
    if item.get("type") == "either":
        entry.report("damage", "an adversary's is physical, magic or both")
    for name, text in feats:
        item |= _from_the_name(entry, name)
        if re.search(r"- ?passive$", plain_minus(name), re.I):
            resisted = re.findall(
                r"resistan(?:t|ce) to (physical|magic)(?: (?:and|or) (physical|magic))? damage", text.lower()
            )
            item["resist"] = sorted({*item.get("resist", ()), *(each for pair in resisted for each in pair if each)})
            item["direct"] = item.get("direct") or "attacks deal direct damage" in text.lower()
    return item


def _from_the_name(entry: _Entry, name: str) -> _Item:
    """`Minion (3)` and `Horde (1d4+1)`. A bracket with no digit in it, such as `(X)`, means nothing."""
    if not (found := re.match(r"(minion|horde) ?\(([^)]*[0-9][^)]*)\)", name.lower())):
        return {}
    try:
        return {found[1]: _number(found[2].strip(), 1, 1000) if found[1] == "minion" else _dice(found[2])}
    except _Unreadable as wanted:
        entry.report("feats", f"the bracket of {quote(name)} is not {wanted}")
        return {}


def _weapon(entry: _Entry) -> _Item:
    return {
        "tier": entry.number("tier", 1, 4),
        "trait": entry.read("trait", lambda text: _one_of(text, {trait: trait for trait in TRAITS})),
        "range": entry.read("range", slug),
        **(entry.read("damage", _damage, needed=True) or {}),
        "hands": entry.read("burden", lambda text: _one_of(text, {"one-handed": 0, "two-handed": 2})),
        "slot": entry.read(
            "primary_or_secondary", lambda text: _one_of(text, {"primary": "", "secondary": "secondary"})
        ),
        **_feat(entry),
    }


def _armor(entry: _Entry) -> _Item:
    feat = _feat(entry)
    return {
        "tier": entry.number("tier", 1, 4),
        "thresholds": entry.read("base_thresholds", lambda text: _thresholds(text) or "0/0", needed=True),
        **feat,
        "score": (entry.number("base_score", 0, 12, needed=True) or 0) + feat.get("score", 0),
    }


def _class(entry: _Entry) -> _Item:
    names = [entry.read("hope_feat_name", str) or "", *(name for name, _ in entry.feats("class_feats"))]
    return {
        "evasion": entry.number("evasion", 1, 100, needed=True),
        "hp": entry.number("hp", 1, 12, needed=True),
        "domains": [domain for key in ("domain_1", "domain_2") if (domain := entry.read(key, slug))],
        "features": _names(names),
    }


def _ability(entry: _Entry) -> _Item:
    return {
        "level": entry.number("level", 1, 10, needed=True),
        "domain": entry.read("domain", slug),
        "recall": entry.number("recall", 0, 12),
    }


def _feat(entry: _Entry) -> _Item:
    """A part of its text counts only if it is wholly a bonus that tally keeps."""
    name = entry.read("feat_name", str) or ""
    item: _Item = {"powerful": slug(name) in ("powerful", "massive"), "features": _names([name])}
    for part in plain_minus(entry.read("feat_text", str) or "").lower().split(";"):
        if found := re.fullmatch(r"([+-][0-9]{1,4}) to (.+?)\.?", part.strip()):
            item |= {field: item.get(field, 0) + int(found[1]) for field in _BONUSES.get(found[2], ())}
    return item


_KINDS: dict[str, tuple[str, str, Callable[[_Entry], _Item]]] = {
    "atk": ("adversaries", "monster", _adversary),
    "burden": ("weapons", "gear", _weapon),
    "base_score": ("armor", "gear", _armor),
    "domain_1": ("classes", "class", _class),
    "recall": ("abilities", "card", _ability),
}


# Values.


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""


def _names(names: Iterable[str]) -> list[str]:
    """A comma would part one name into two."""
    return [name.replace(",", "")[: limits.TEXT] for name in names if name]


def _number(text: str, lo: int, hi: int) -> int:
    if not (is_number(text) and len(text) < 10 and lo <= int(plain_minus(text)) <= hi):
        raise _Unreadable(f"a whole number from {lo} to {hi}")
    return int(plain_minus(text))


def _one_of(text: str, choices: Mapping[str, _T]) -> _T:
    if slug(text) not in choices:
        raise _Unreadable(listed(choices, "or"))
    return choices[slug(text)]


def _dice(text: str) -> str:
    written = "".join(plain_minus(text).lower().split()).removeprefix("+")
    if re.fullmatch(r"[0-9]{1,3}", written):
        return written
    try:
        if all(
            term.sides and not (term.explodes or term.negative or term.mixed) for term in notation.parse(text).terms
        ):
            return written
    except TallyError:
        pass
    raise _Unreadable("dice or a number, such as 1d12+2")


def _attack(text: str) -> int | str:
    return _number(text, -100, 100) if is_number(text) else _dice(text)


def _damage(text: str) -> _Item:
    """`1d12+2 phy`. Physical is the default, and so is left out."""
    found = re.fullmatch(r"(.*?[0-9]) ?(?:([a-z]+)(?: ?(/|or|and) ?([a-z]+))?)?", text.lower())
    if not found or not all(word in _TYPES for word in (found[2], found[4]) if word):
        raise _Unreadable("damage such as 1d12+2 phy, d8 mag or 3 phy/mag")
    types = sorted({_TYPES[word] for word in (found[2], found[4]) if word})
    kind = "either" if found[3] == "or" else types if len(types) > 1 else "magic" if types == ["magic"] else ""
    return {"damage": _dice(found[1]), "type": kind}


def _thresholds(text: str) -> str:
    if slug(text) == "none":
        return ""
    if (pair := thresholds_in(text)) is None or max(pair) > 1000 or 0 < pair[1] < pair[0]:
        raise _Unreadable("Major and Severe, such as 8/15 or 4/None")
    return f"{pair[0]}/{pair[1]}" if any(pair) else ""


def _experiences(text: str) -> dict[str, int]:
    parts = [] if slug(text) == "none" else re.split(r"(?<=[0-9]) ?[,;]", plain_minus(text).rstrip(",.; "))
    found = [re.fullmatch(r"(.*[^\W\d].*?)([+-]) ?([0-9]+)", part.strip()) for part in parts]
    if not all(found):
        raise _Unreadable("a list such as Night Eyes +3, Climber +2")
    return {slug(each[1]): _number(each[2] + each[3], -20, 20) for each in found if each}

"""Forgiving names: any case, no accents, and a prefix will do."""

import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache

from ledger.errors import NotUnderstood
from ledger.values import listed, quote

# Letters that Unicode doesn't decompose, and marks that a handle drops.
_FOLDED = {**dict.fromkeys(range(0x300, 0x370), ""), **dict.fromkeys(map(ord, "'’‘"), "")}
_FOLDED |= str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


@lru_cache(maxsize=1024)
def slug(name: str) -> str:
    """`"Old Tam"` is `old-tam`. Never holds a dot or a `~`, so it is safe as one step of a path."""
    plain = unicodedata.normalize("NFC", unicodedata.normalize("NFKD", name).casefold().translate(_FOLDED))
    kept = (c if c == "+" or unicodedata.category(c)[0] in "LNM" else " " for c in plain)
    return "-".join("".join(kept).split())


def titled(handle: str) -> str:
    return handle.replace("-", " ").title()


class Spellings(dict[str, str]):
    """Names that can be typed in more ways than one: each key is a spelling of its value."""


def matches(word: str, names: Collection[str], newer: Mapping[str, int] | None = None) -> list[str]:
    """What `word` could mean. `newer` has the release of each name that came later, and those never take a word."""
    word = slug(word)
    if newer and (word in newer or word not in names):
        for release in sorted({0, *newer.values()}):
            known_then = [name for name in names if newer.get(name, 0) <= release]
            if len(meant := _meanings(word, known_then, names)) == 1:
                return meant
    return _meanings(word, names, names)


def _meanings(word: str, candidates: Collection[str], names: Collection[str]) -> list[str]:
    found = [word] if word in candidates else [name for name in candidates if word and name.startswith(word)]
    return list(dict.fromkeys(names[name] for name in found)) if isinstance(names, Spellings) else found


def choose(word: str, names: Collection[str], what: str, *hints: str, newer: Mapping[str, int] | None = None) -> str:
    """The one name that `word` means, or an error with the candidates."""
    found = matches(word, names, newer)
    if len(found) == 1:
        return found[0]
    if found:
        raise NotUnderstood(f"{quote(word)} could be {_some(found)}.", "Type a little more of it.")
    raise unknown(word, names, what, *hints)


def unknown(word: str, names: Collection[str], what: str, *hints: str) -> NotUnderstood:
    if near := nearest(word, names):
        hints = (f"Did you mean {listed(near, 'or')}?",)
    elif names and (len(names) <= 12 or not hints):
        hints = (f"Choose from {_some(list(names))}.", *hints)
    return NotUnderstood(f"There is no {what} called {quote(word)}.", *hints)


def nearest(word: str, names: Collection[str], least: float = 0.6) -> list[str]:
    from difflib import SequenceMatcher

    word = slug(word)[:40]

    def likeness(name: str) -> float:
        # People type prefixes and single words of long names, so a slip in one of those counts too.
        forms = {name, name[: len(word)], *name.split("-")} if len(word) > 3 else {name}
        return max(SequenceMatcher(None, word, form).ratio() - 0.05 * (form != name) for form in forms)

    def is_plausible(name: str) -> bool:
        # A short word with another first letter is another word: gold is no slip for cold.
        shares_letters = sum(letter in name for letter in word) >= least * len(word)  # which is quick to test
        return (
            name != word and shares_letters and (len(word) > 4 or any(part[:1] == word[:1] for part in name.split("-")))
        )

    ranked = sorted(((likeness(name), name) for name in names if is_plausible(name)), key=lambda pair: -pair[0])[:3]
    return [name for score, name in ranked if score >= max(least, ranked[0][0] - 0.12)]


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= 12 else [*names[:11], f"{len(names) - 11} more"], "or")

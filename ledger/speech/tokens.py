"""Cutting a spoken line into words, numbers and marks, and bringing each word down to its stem."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from ledger.names import slug
from ledger.speech.vocabulary import Vocabulary

Sort = Literal["word", "number", "signed", "dice", "quoted", "keyed", "mark"]

ARTICLES = frozenset(["a", "an", "the", "his", "her", "their"])
SELVES = frozenset(["himself", "herself", "themselves", "themself", "itself", "self"])
_QUOTED = r"""\"[^"]*"|[“„«][^“”»]*[”“»]|(?<![^\s=])['‘][^'’]+['’](?![^\s,.])"""
_DICE = "[0-9]{0,3}d[0-9]{1,3}"
_PIECES = rf"""
      (?P<keyed>[^\W\d][\w.-]{{0,80}}=(?:{_QUOTED}|\S*[^\s,;]))
    | (?P<quoted>{_QUOTED})
    | (?P<dice>(?<!\w)(?:[bw]\[{_DICE}\]|{_DICE}(?:(?:k[hl]?|d[hl])[0-9]?)?)(?:[+-][0-9]{{1,3}})?(?!\w))
    | (?P<signed>(?<![0-9])[+−–-][0-9]{{1,9}})
    | (?P<number>[0-9]{{1,9}})
    | (?P<word>[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|['’](?=\w))*)
    | (?P<mark>[^\s_])
"""
_POSSESSIVES = ("'s", "'S", "’s", "’S")
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ing", ""), ("ion", ""), ("ed", ""), ("ss", "ss"), ("us", "us"), ("s", ""))


class Token(NamedTuple):
    """`word` is it in plain lower case, or a number's digits. `start` and `end` are its place in the line.

    A `keyed` one is `key=value`: its `word` is the key, and `value` the rest. A `quoted` one has a `value` too.
    """

    sort: Sort
    text: str
    word: str
    stem: str
    start: int
    end: int
    value: str = ""

    @property
    def is_number(self) -> bool:
        return self.sort in ("number", "signed")

    @property
    def number(self) -> int:
        return -int(self.word) if self.text[0] in "-−–" else int(self.word)


def tokens_of(line: str, vocabulary: Vocabulary) -> Iterator[Token]:
    for found in _pattern(vocabulary).finditer(line):
        text, place = found[0], found.span()
        if found.lastgroup == "spelled":
            for word in vocabulary.spelled.get(text.casefold(), slug(text)).split():
                sort: Sort = "number" if word.isdigit() else "word"
                yield Token(sort, text, word, stem_of(word, vocabulary), *place)
        elif found.lastgroup == "keyed":
            key, _, value = text.partition("=")
            key = ".".join(map(slug, key.split(".")))
            key = vocabulary.spelled.get(key, key)
            yield Token("keyed", text, key, stem_of(key, vocabulary), *place, _unquoted(value))
        elif found.lastgroup == "quoted":
            yield Token("quoted", text, slug(text), "", *place, _unquoted(text))
        elif found.lastgroup == "word":
            word = slug(text[:-2] if text.endswith(_POSSESSIVES) else text)
            yield Token("word", text, word, stem_of(word, vocabulary), *place)
        else:
            word = text.lstrip("+-−–") if found.lastgroup == "signed" else text.lower()
            yield Token(cast(Sort, found.lastgroup), text, word, word, *place)


@lru_cache(maxsize=8192)
def stem_of(word: str, vocabulary: Vocabulary) -> str:
    """`takes`, `took` and `taking` come to the same. A stem need not be a word."""
    word = vocabulary.irregular.get(word, word)
    for ending, instead in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= (4 if ending == "ion" else 3 - len(instead)):
            word = word.removesuffix(ending) + instead
            break
    if len(word) > 3:
        word = word.removesuffix("e").removesuffix("ion" if len(word) > 6 else "")
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


@cache
def _pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    """The idioms are grouped by how they start, so that each word is tried against only a few."""

    def whole(idiom: str) -> str:
        after = r"(?![^\W\d]|[='’])" if idiom[-1].isalpha() else r"(?!\w)" if any(map(str.isdigit, idiom)) else ""
        return re.escape(idiom) + after

    def starting(first: str) -> str:
        before = r"(?<![^\W\d])" if first.isalpha() else r"(?<!\S)" if first.isdigit() else ""
        own = sorted((idiom for idiom in vocabulary.spelled if idiom[0].lower() == first), key=len, reverse=True)
        return f"(?={re.escape(first)}){before}(?:{'|'.join(map(whole, own))})"

    idioms = "|".join(map(starting, dict.fromkeys(idiom[0].lower() for idiom in vocabulary.spelled)))
    return re.compile(rf"(?=\S) (?: (?P<spelled>{idioms}) | {_PIECES})", re.VERBOSE | re.IGNORECASE)

"""The words that came after the first release, so that none takes a prefix from an older word or a user's own."""

from collections.abc import Mapping
from functools import cache

Vocabularies = Mapping[int, Mapping[str, str]]
"""Words by their rank in age, and then by vocabulary: "verb", "kind", "rule" or "VERB key"."""

# A game lists its own beside these. A newer field has a `since`, and so does a file of newer rules.
NEWER_WORDS: dict[int, Mapping[str, str]] = {
    2: {
        "verb": "recover actions give buy sell retire list",
        "kind": "monster place clock",
        "add key": "copies",
        "start key": "number title",
        "note key": "pin",
        "roll key": "outcome forward to",
        "use key": "to",
        "harm key": "damage damage-total",
    },
    3: {"verb": "prep previously"},
}


def words_in(vocabularies: Vocabularies, vocabulary: str) -> dict[str, int]:
    """Each word that the first release lacked, with the release that brought it."""
    return {word: release for release, added in vocabularies.items() for word in added.get(vocabulary, "").split()}


@cache
def newer_words(vocabulary: str) -> Mapping[str, int]:
    return words_in(NEWER_WORDS, vocabulary)

"""The words that came after the first release, so that none takes a prefix from an older word or a user's own."""

from collections.abc import Mapping
from functools import cache

# By release and then by vocabulary: "verb", or a game's id and "kind", "key", "path" or "move".
NEWER_WORDS: dict[int, dict[str, str]] = {
    2: {
        "verb": "recover actions",
        **{f"{game} key": "outcome" for game in ("root", "dungeon-world", "ryuutama", "daggerheart", "fantasypunk")},
    }
}


@cache
def newer_words(vocabulary: str) -> Mapping[str, int]:
    """Each word that the first release lacked, with the release that brought it."""
    return {word: release for release, added in NEWER_WORDS.items() for word in added.get(vocabulary, "").split()}

"""The ways to say that a note is secret: `secret=yes`, `tag=secret`, or `#secret` among its words."""

import re
from collections.abc import Mapping

from ledger.entries import Intent
from ledger.values import Value

# These are compiled when they are first used, which for a roll is never.
_MARK = r"(?i)(?<![\w#])#(secret)(?![\w-])"
_LAST_WORD = r"(?i)\s+#secret[.,;:!?]*$"
_HINTED = r"(?i)\b(secrets?|secretly|gm[ -]only|hidden|private)\b"


def is_marked(text: str, details: Mapping[str, Value]) -> bool:
    """Whether its words or its tags say so."""
    tags = details.get("tag")
    return (isinstance(tags, tuple) and "secret" in tags) or re.search(_MARK, text) is not None


def sounds_secret(text: str, intent: Intent) -> bool:
    """Whether a public note may have been meant as a secret. It may also be about one, so this only earns a hint."""
    if intent.verb != "note" or "secret" in intent.details:
        return False
    tags = intent.details.get("tag")
    words = tags if isinstance(tags, tuple) else ()
    return "gm" in words or re.search(_HINTED, " ".join((text, *words))) is not None


def unmarked(text: str) -> str:
    """At the end the mark is only a mark. Anywhere else it is also a word of the sentence."""
    return re.sub(_MARK, r"\1", re.sub(_LAST_WORD, "", text))


def as_secret(details: Mapping[str, Value]) -> dict[str, Value]:
    """The details with `secret=yes` in place of any such tag."""
    hidden = {**details, "secret": True}
    if isinstance(tags := hidden.pop("tag", None), tuple) and (others := tuple(tag for tag in tags if tag != "secret")):
        hidden["tag"] = others
    return hidden

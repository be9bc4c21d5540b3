"""The ways to say that a note is secret: `secret=yes`, `tag=secret`, or `#secret` among its words."""

import re
from collections.abc import Mapping

from ledger.entries import Intent
from ledger.values import Value

_MARK = re.compile(r"(?<![\w#])#(secret)(?![\w-])", re.IGNORECASE)
_LAST_WORD = re.compile(r"\s+#secret[.,;:!?]*$", re.IGNORECASE)
_HINTED = re.compile(r"\b(secrets?|gm[ -]only|hidden|private)\b", re.IGNORECASE)


def is_marked(text: str, details: Mapping[str, Value]) -> bool:
    """Whether its words or its tags say so."""
    tags = details.get("tag")
    return (isinstance(tags, tuple) and "secret" in tags) or _MARK.search(text) is not None


def sounds_secret(text: str, intent: Intent) -> bool:
    """Whether a public note may have been meant as a secret. It may also be about one, so this only earns a hint."""
    if intent.verb != "note" or "secret" in intent.details:
        return False
    tags = intent.details.get("tag")
    words = tags if isinstance(tags, tuple) else ()
    return "gm" in words or _HINTED.search(" ".join((text, *words))) is not None


def unmarked(text: str) -> str:
    """At the end the mark is only a mark. Anywhere else it is also a word of the sentence."""
    return _MARK.sub(r"\1", _LAST_WORD.sub("", text))


def as_secret(details: Mapping[str, Value]) -> dict[str, Value]:
    """The details with `secret=yes` in place of any such tag."""
    hidden = {**details, "secret": True}
    if isinstance(tags := hidden.pop("tag", None), tuple) and (others := tuple(tag for tag in tags if tag != "secret")):
        hidden["tag"] = others
    return hidden

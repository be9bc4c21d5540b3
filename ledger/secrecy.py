"""The ways to say that a note is secret: `secret=yes`, `tag=secret`, or `#secret` among its words."""

import re
from collections.abc import Mapping

from ledger.values import Value

_MARK = re.compile(r"(?<![\w#])#(secret)(?![\w-])", re.IGNORECASE)
_LAST_WORD = re.compile(r"\s+#secret[.,;:!?]*$", re.IGNORECASE)


def is_marked(text: str, details: Mapping[str, Value]) -> bool:
    """Whether its words or its tags say so."""
    tags = details.get("tag")
    return (isinstance(tags, tuple) and "secret" in tags) or _MARK.search(text) is not None


def unmarked(text: str) -> str:
    """At the end the mark is only a mark. Anywhere else it is also a word of the sentence."""
    return _MARK.sub(r"\1", _LAST_WORD.sub("", text))


def as_secret(details: Mapping[str, Value]) -> dict[str, Value]:
    """The details with `secret=yes` in place of any such tag."""
    hidden = {**details, "secret": True}
    if isinstance(tags := hidden.pop("tag", None), tuple) and (others := tuple(tag for tag in tags if tag != "secret")):
        hidden["tag"] = others
    return hidden

"""The small values that state holds, and how they are read and written as text."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ledger import limits
from ledger.errors import NotUnderstood

Value = int | bool | str | tuple[str, ...] | None
"""Absent is the same as 0, no, none and the empty list: state never stores those."""

_MINUS = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(r"[+-]?[0-9]+")
# Control characters, bidirectional overrides and lone surrogates: none may reach a file or a terminal.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def show(value: Value, in_order: bool = False) -> str:
    """A value as `get` prints it. A list is sorted, unless it is wanted `in_order`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(value if in_order else sorted(value)) or "none"
    return "none" if value is None or value == "" else str(value)


def zero_like(value: Value) -> Value:
    """What absent means for a path that holds values like this one."""
    return False if isinstance(value, bool) else 0 if isinstance(value, int) else None


def plain_minus(text: str) -> str:
    return text if text.isascii() else text.translate(_MINUS)


@lru_cache(maxsize=64)
def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(plain_minus(text)) is not None


@lru_cache(maxsize=64)
def to_number(text: str, what: str = "That") -> int:
    if not is_number(text):
        raise NotUnderstood(f"{what} needs a whole number, not {quote(text)}.", "Type it like 2, +2 or -1.")
    if len(text) > 20 or abs(number := int(plain_minus(text))) > limits.NUMBER:
        raise NotUnderstood(f"{quote(text)} is too large.", f"Numbers go up to {limits.NUMBER:,}.")
    return number


def printable(text: str) -> str:
    """Text without control characters. Line breaks stay."""
    return UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text.replace("\r\n", "\n"))


def short_text(text: str, what: str = "That") -> str:
    text = " ".join(printable(text).split())
    if len(text) > limits.TEXT:
        raise NotUnderstood(
            f"{what} has {len(text):,} characters; the limit is {limits.TEXT}.", "Put the rest in a note."
        )
    return text


def quote(text: str) -> str:
    """A user's word inside one of our messages."""
    text = printable(text[:200]).replace("\n", " ")
    return f"'{text if len(text) <= 40 else text[:39] + '…'}'"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = [*words] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def those_that_hold(*remarks: tuple[str, object]) -> list[str]:
    """Each remark comes with the condition for making it."""
    return [remark for remark, holds in remarks if holds]

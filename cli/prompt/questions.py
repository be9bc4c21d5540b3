"""Asking the table to choose."""

from collections.abc import Sequence
from typing import Protocol

from cli.screen import Screen, Text, bold, dim
from ledger.names import slug

_PASSING = ("none", "skip", "later")


class Asker(Protocol):
    def answer(self, question: str, choices: Sequence[str] = ()) -> str: ...


def which(asker: Asker, screen: Screen, question: str, labels: Sequence[str]) -> int | str:
    """One of a few sentences, by its place. Otherwise whatever was typed instead, which may be nothing."""
    screen.line(bold(question))
    for number, label in enumerate(labels, 1):
        screen.line(bold(f"{number} "), label, indent=2, hang=2)
    while True:
        try:
            answer = asker.answer(f"[1-{len(labels)}, or Enter for none] ").strip()
        except (EOFError, KeyboardInterrupt):
            return ""
        if answer.lower() in ("q", "n", "no", "none"):
            return ""
        if answer in map(str, range(1, len(labels) + 1)):
            return int(answer) - 1
        if not answer.isdigit():
            return answer
        screen.line(dim("Type one of the numbers."), indent=2)


def among(asker: Asker, screen: Screen, question: str, choices: dict[str, str], count: int = 1) -> list[str]:
    """Some of the `choices`, each by its number or by a word of its label. With none listed, anything typed will do."""
    is_numbered = not all(label.lstrip("+-d").isdigit() for label in choices.values())
    items: list[list[Text]] = [
        [bold(f"{number} "), label] if is_numbered else [label] for number, label in enumerate(choices.values(), 1)
    ]
    if choices:
        screen.flow("", items, 1, 1, gap=3)
    while True:
        answer = asker.answer(f"{question} ", list(choices.values())).strip()
        if not answer or (slug(answer) in _PASSING and slug(answer) not in choices):
            return []
        if not choices:
            return [answer]
        parts = [answer] if count == 1 else answer.split(",") if "," in answer else answer.split()
        found = [_meant(part.strip(), choices, is_numbered) for part in parts if part.strip() != "and"]
        chosen = list(dict.fromkeys(each[0] for each in found if len(each) == 1))
        if all(len(each) == 1 for each in found) and len(chosen) == count:
            return chosen
        screen.line(dim(f"Choose {count} of those, or press Enter to leave it for later."), indent=2)


def _meant(typed: str, choices: dict[str, str], is_numbered: bool) -> list[str]:
    if is_numbered and typed in map(str, range(1, len(choices) + 1)):
        return [list(choices)[int(typed) - 1]]
    if not is_numbered:
        return [value for value, label in choices.items() if typed.lstrip("+d") == label.lstrip("+d")]
    word = slug(typed)
    exact = [value for value, label in choices.items() if word in (value, slug(label))]
    return exact or [value for value, label in choices.items() if word and f"-{word}" in f"-{slug(label)}"]

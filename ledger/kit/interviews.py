"""A choice of several steps, such as an advance, put to a player one question at a time.

A game writes it as a plain function that asks its questions and returns the commands that the answers come to. It is
run afresh with each new answer, so going back is just dropping the last, and a page can keep its place in a link.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from ledger.errors import NotUnderstood
from ledger.forms import Form
from ledger.inputs import Choice
from ledger.model.schema import Rule

_BEFORE_A_NAME = re.compile(r"^((it['’]?s|it is) called|call it) ", re.IGNORECASE)


class Decision(Struct, frozen=True):
    """It takes from `fewest` to `most` of its choices. With no choices, it takes the table's own words."""

    question: str
    choices: Sequence[Choice] = ()
    fewest: int = 1
    most: int = 1


class _Undecided(Exception):
    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class Asking:
    """Hands out the answers that have been given, and stops the interview at the first question that has none."""

    def __init__(self, answers: Sequence[str]) -> None:
        self._answers, self._has_begun = list(answers), False

    def one(self, question: str, choices: Iterable[Choice]) -> str:
        return self.some(question, choices, 1, 1)[0]

    def some(self, question: str, choices: Iterable[Choice], fewest: int, most: int) -> list[str]:
        """Several are answered with commas. One that leaves no choice isn't asked, unless it is the first."""
        choices = list(choices)
        values = [choice.value for choice in choices]
        if len(values) == fewest and self._has_begun:
            return values
        chosen = self._answer(Decision(question, choices, fewest, min(most, len(values)))).split(",")
        if not (fewest <= len(chosen) <= most and len({*chosen} & {*values}) == len(chosen)):
            count = str(most) if fewest == most else f"{fewest} to {most}"
            raise NotUnderstood(f"That takes {count} of the choices that are open.", "Choose again.")
        return chosen

    def words(self, question: str) -> str:
        return self._answer(Decision(question))

    def name(self, question: str) -> str:
        return _BEFORE_A_NAME.sub("", self.words(question))

    def _answer(self, decision: Decision) -> str:
        if not self._answers:
            raise _Undecided(decision)
        self._has_begun = True
        return self._answers.pop(0)


class Interview(Struct, frozen=True):
    """`title` says what it is for. One that is `seldom` wanted is offered in a line, and to the whole party at once.

    One that is `the_gms` comes to a command that no seat may enter.
    """

    id: str
    title: str
    script: Callable[[Asking], Sequence[Form]]
    seldom: bool = False
    the_gms: bool = False

    def after(self, answers: Sequence[str]) -> Decision | list[Form]:
        """The next question, or with none left, the commands."""
        try:
            return list(self.script(Asking(answers)))
        except _Undecided as stop:
            return stop.decision


def choices_of(rules: Iterable[Rule]) -> list[Choice]:
    """Their texts lose any aside on what to type, which has no bearing on choosing one."""
    return [Choice(rule.id, rule.title, re.sub(r" \(\S+=\S*\)", "", rule.text)) for rule in rules]

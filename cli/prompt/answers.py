"""Reading what is typed at one of the review's questions: a choice by its number or its name, or several."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ledger import TallyError
from ledger.inputs import Choice
from ledger.names import slug
from projections.reviews import Decision, Interview

_BETWEEN = re.compile(r"\s*(?:,|;|&|\band\b|\bthen\b|\bfor\b)\s*", re.IGNORECASE)
_SPARE = ("a", "an", "the", "take", "raise", "learn", "+1", "to", "my", "with", "please")
_DEPTH = 3  # questions that a name may skip


def fitting(typed: str, choices: Sequence[Choice], by_number: bool = True) -> list[Choice]:
    """Those that it is the whole name of, or else those with words that it starts."""
    typed = typed.strip().rstrip(".!")
    if typed.isdecimal():
        return [choice for number, choice in enumerate(choices, 1) if by_number and typed == str(number)]
    said, bare = slug(typed), "-".join(word for word in slug(typed).split("-") if word not in _SPARE)
    whole = [choice for choice in choices if {said, bare} & {slug(choice.label), choice.value}]
    begun = (choice for choice in choices if len(bare) > 1 and f"-{bare}" in f"-{slug(choice.label)}")
    return whole or list(begun)


def meant(typed: str, decision: Decision, by_number: bool = True) -> str | None:
    """The answer that a whole line comes to, if it can only be one."""
    if not decision.choices:
        return typed
    for parts in ([typed], _BETWEEN.split(typed), typed.split()):
        found = [fitting(part, decision.choices, by_number) for part in parts if part]
        values = list(dict.fromkeys(each[0].value for each in found if len(each) == 1))
        if len(values) == len(found) and decision.fewest <= len(values) <= decision.most:
            return ",".join(values)
    return None


def answers_in(typed: str, interview: Interview, given: Sequence[str]) -> list[str] | None:
    """One line may answer several questions: `hp and stress`, or just `might` for a stat, and that one."""
    decision = interview.after(given)
    if not isinstance(decision, Decision):
        return None
    if (answer := meant(typed, decision)) is not None:
        return [answer]
    if several := _in_turn(typed, interview, given):
        return several
    further = [] if fitting(typed, decision.choices) else list(_further_on(typed, interview, given, _DEPTH))
    return further[0][len(given) :] if len(further) == 1 else None


def _in_turn(typed: str, interview: Interview, given: Sequence[str]) -> list[str] | None:
    """By name only, since the later questions' numbers haven't been shown."""
    for gap in _BETWEEN.finditer(typed):
        first, rest = typed[: gap.start()], typed[gap.end() :]
        is_named = first and rest and not any(word.isdecimal() for word in re.findall(r"[\w+]+", typed))
        start = answers_in(first, interview, given) if is_named and len(typed) < 80 else None
        following = interview.after([*given, *start]) if start else None
        is_a_choice = isinstance(following, Decision) and following.choices
        if start and is_a_choice and (more := answers_in(rest, interview, [*given, *start])):
            return [*start, *more]
    return None


def _further_on(typed: str, interview: Interview, given: Sequence[str], depth: int) -> Iterator[list[str]]:
    """The ways to a later question that has this among its choices. It stops at the nearest that do."""
    ways = [[*given]]
    for _ in range(depth - 1):
        steps = [(way, decision) for way, decision in _next_questions(interview, ways)]
        found = [[*way, answer] for way, decision in steps if (answer := meant(typed, decision, False)) is not None]
        if found:
            yield from found
            return
        ways = [way for way, _ in steps]


def _next_questions(interview: Interview, ways: Sequence[list[str]]) -> Iterator[tuple[list[str], Decision]]:
    for way in ways:
        decision = interview.after(way)
        for choice in decision.choices if isinstance(decision, Decision) and decision.fewest == 1 else ():
            with suppress(TallyError):
                following = interview.after([*way, choice.value])
                if isinstance(following, Decision) and following.choices:
                    yield [*way, choice.value], following

"""Reading what is typed at one of the review's questions: a yes or a no, or choices by number or by name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ledger import TallyError
from ledger.inputs import Choice
from ledger.names import slug
from projections.reviews import Decision, Interview

_BETWEEN = re.compile(r"\s*(?:,\s*and\b|,|;|&|\band\b|\bthen\b|\bfor\b)\s*", re.IGNORECASE)
# Words that an answer may have, and a choice may lack.
_SPARE = re.compile(
    r"an?|the|and|to|in|of|my|her|his|their|with|please|(i|s?he|they|we)(ll|d)?|ll|will|wants?|like|takes?|picks|chooses"
    r"|(raise|learn|improve|increase|boost|bump|swap|give)s?|both|two|up|\+1|one|more|another|extra|all|box"
)
_SPELLED = {"hit-points": "hp", "hit-point": "hp"}
_A_COUNT = re.compile(r"\b(\d+|one|two|three)-?([a-z]+)")
_NUMBERS = {"one": "1", "two": "2", "three": "3"}
_YES = re.compile(r"y|yes|yeah|y[eu]p|aye|sure|ok|okay")
_YES_UNLESS_DENIED = re.compile(r"did|does|absolutely|definitely|totally|obviously|clearly|course")
_NO = re.compile(r"n|no|nope|nah|not|never|(did|does)nt?|none|nobody|nothing|skip|later|pass|next|done")
# Turns of phrase whose words, taken one by one, say the opposite or nothing.
_SAYINGS = {
    "yes": re.compile(
        r"\b((no|without(-a)?)-(doubt|question|contest)|why-not|(sounds|thats|looks)-(right|good|fine))\b"
    ),
    "no": re.compile(r"\b(dont|do-not)-think-so\b"),
}
_NO_OF_A_THING = re.compile(r"(?<=\w) no (?=\w)", re.IGNORECASE)  # "with no backup" answers nothing
_HEDGE = re.compile(r"maybe|perhaps|almost|nearly|hardly|if|unless")
_PASSING = re.compile(
    r"(n|no|nope|nah|none|nothing|done|next|pass|(skip|leave)(-it)?|(maybe-)?later|not-(yet|now|sure.*)|dunno|tbd"
    r"|(\w+-){0,2}((ha(s|ve)nt|not)-(yet-)?(decided|chosen|picked)|undecided|do(es)?nt-know|decide-later)(-\w+)?)?"
)
_GOING_BACK = re.compile(r"((oops|wait|no|sorry)-)*(b|u|oops|undo(-that)?|(go-)?back)(-please)?")
_MOST_SKIPPED = 2  # questions, by naming a later one's answer


def is_back(typed: str) -> bool:
    return _GOING_BACK.fullmatch(slug(typed)) is not None


def is_a_pass(typed: str) -> bool:
    """At a question that takes a choice or some words. An Experience may well be called No Mercy."""
    return _PASSING.fullmatch(slug(typed)) is not None and (not typed or bool(slug(typed)))


def yes_or_no(typed: str) -> bool | None:
    """None if it is neither, both, or in doubt."""
    said = slug(_NO_OF_A_THING.sub(" without ", typed))
    for meaning, saying in _SAYINGS.items():
        said = saying.sub(meaning, said)
    words = said.split("-")
    if typed.endswith("?") or any(map(_HEDGE.fullmatch, words)):
        return None
    is_no = not typed or any(map(_NO.fullmatch, words))
    may_be_denied = is_no or "without" in words  # "she did no such thing"
    is_yes = any(map(_YES.fullmatch, words)) or (not may_be_denied and any(map(_YES_UNLESS_DENIED.fullmatch, words)))
    return None if is_yes == is_no else is_yes


def fitting(typed: str, choices: Sequence[Choice], by_number: bool = True) -> list[Choice]:
    """Those that it is the whole name of, or else those with words that it starts."""
    typed = typed.strip().rstrip(".!")
    if typed.isdecimal():
        return [choice for number, choice in enumerate(choices, 1) if by_number and typed == str(number)]
    said = _SPELLED.get(_bare(typed), _bare(typed))
    whole = [each for each in choices if slug(typed) == slug(each.label)]
    whole = whole or [each for each in choices if said and said in (_bare(each.label), each.value)]
    whole = whole or [each for each in choices if _counts(typed) and _counts(typed) == _counts(each.label)]
    whole = whole or [each for each in choices if said and said == re.sub(r"^\d+-", "", _bare(each.label))]
    start = said or slug(typed)
    return whole or [
        each for each in choices if start[1:] and f"-{start}" in f"-{_bare(each.label)}-{slug(each.label)}"
    ]


def described(typed: str, decision: Decision) -> str | None:
    """The one choice whose description has those words: `she takes the exhaustion`."""
    found = [
        each.value for each in decision.choices if _bare(typed)[3:] and f"-{_bare(typed)}-" in f"-{_bare(each.text)}-"
    ]
    return found[0] if len(found) == 1 else None


def _counts(text: str) -> set[tuple[str, str]]:
    """So that `two mp and one hp` is `1 HP and 2 MP`. There are none if it says anything else too."""
    pairs = [] if _bare(_A_COUNT.sub("", slug(text))) else _A_COUNT.findall(slug(text))
    return {(_NUMBERS.get(number, number), word) for number, word in pairs}


def named_in(typed: str, party: Sequence[Choice]) -> list[Choice]:
    """Whoever a sentence has the name of."""
    return [each for each in party if f"-{slug(each.label)}-" in f"-{slug(typed)}-"] or fitting(typed, party, False)


def _bare(text: str) -> str:
    return "-".join(word for word in slug(text).split("-") if not _SPARE.fullmatch(word))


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
    if several := _in_turn(typed, interview, given, decision):
        return several
    further = [] if fitting(typed, decision.choices) else list(_further_on(typed, interview, given))
    return further[0][len(given) :] if len(further) == 1 else None


def _in_turn(typed: str, interview: Interview, given: Sequence[str], decision: Decision) -> list[str] | None:
    """A number is always one from the list on the screen."""
    if re.fullmatch(r"\d+(\D+\d+)+", typed) and not re.search(r"[a-z]", _BETWEEN.sub("", typed.lower())):
        found = [fitting(number, decision.choices) for number in re.findall(r"\d+", typed)]
        typed = ", ".join(each[0].label for each in found) if all(found) else ""
    for gap in _BETWEEN.finditer(typed if len(typed) < 80 else ""):
        first, rest = typed[: gap.start()], typed[gap.end() :]
        start = answers_in(first, interview, given) if first and rest and not rest[0].isdecimal() else None
        following = interview.after([*given, *start]) if start else None
        is_a_choice = isinstance(following, Decision) and following.choices
        if start and is_a_choice and (more := answers_in(rest, interview, [*given, *start])):
            return [*start, *more]
    return None


def _further_on(typed: str, interview: Interview, given: Sequence[str]) -> Iterator[list[str]]:
    """The ways to a later question that has this among its choices. It stops at the nearest that do."""
    ways = [[*given]]
    for _ in range(_MOST_SKIPPED):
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

"""Where the name of a new thing starts and ends. Any words will do for one, so it competes with every detail."""

from collections.abc import Iterator

from ledger.speech import costs
from ledger.speech.matcher import Fill
from ledger.speech.said import Said

NAME = "~name"
_LONGEST = 12  # tokens
_A_WORD = 2  # so that a word which could be a detail is one
_BEFORE_A_NAME = (":", ".", "-", "called", "named", "a", "an", "some", "another")
_PLURALS = (
    ("men", "man"),
    ("ves", "f"),
    ("ies", "y"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("xes", "x"),
    ("ss", "ss"),
    ("s", ""),
)


def name_fills(said: Said, starts: set[int]) -> Iterator[Fill]:
    """From each of these places, and from after each comma."""
    after_commas = {place + 1 for place in range(len(said)) if said.word(place) in (",", "and", "called", "named")}
    for start in sorted(starts | after_commas):
        while said.word(start) in _BEFORE_A_NAME and start + 1 < len(said):
            start += 1
        if start < len(said) and said.tokens[start].sort == "quoted":
            yield Fill(start, start + 1, NAME, said.tokens[start].value)
        else:
            yield from _runs(said, start)


def _runs(said: Said, start: int) -> Iterator[Fill]:
    for end in range(start + 1, min(len(said), start + _LONGEST) + 1):
        token = said.tokens[end - 1]
        is_glued = end - 1 > start and token.start == said.tokens[end - 2].end
        is_a_modifier = token.sort == "signed" and not is_glued
        if token.sort in ("keyed", "dice", "quoted") or is_a_modifier or token.word in (",", ":", ";", "("):
            return
        if token.sort != "mark" and (end - 1 not in said.filler or token.text[0].isupper() or end == len(said)):
            words = sum(each.sort != "mark" for each in said.tokens[start:end])
            doubt = _A_WORD if token.is_number and end < len(said) else 0  # it is more likely the next detail's
            yield Fill(start, end, NAME, said.text(start, end), words * _A_WORD + doubt)


def apart_from_the_name(said: Said, fill: Fill) -> Iterator[Fill]:
    """A value with no key may be the name's last word: a Cave Bear, light armor."""
    if not (fill.bare and fill.start and said.tokens[fill.start - 1].sort == "word"):
        yield fill
        return
    capitals = [token.text[0].isupper() for token in said.tokens[: fill.start + 1]]
    if fill.value != "yes" and not all(capitals[-2:]):
        yield fill._replace(cost=fill.cost + (0 if any(capitals[1:-1]) else costs.SLIGHT))


def singulars(plural: str) -> list[str]:
    """What one of them may be called, the likeliest first. It may be no plural at all."""
    fitting = (plural[: -len(ending)] + instead for ending, instead in _PLURALS if plural.lower().endswith(ending))
    return [*fitting, plural]

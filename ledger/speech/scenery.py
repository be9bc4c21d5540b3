"""Words that name nothing at the table, such as "the gate". They are kept as the entry's remark."""

from collections.abc import Iterator

from ledger.speech import costs
from ledger.speech.matcher import Fill
from ledger.speech.names import Found
from ledger.speech.said import Said

_POINTING = frozenset(["at", "on", "against", "vs", "with", "using"])
_OPENING = frozenset(["(", "-", "—", ":", ","])


def scenery(said: Said, after: int, led: bool = False, with_things: bool = False) -> Iterator[Fill]:
    """Each run of words from a place on. Where a slip would be costly it has to be `led`: "for", "from", a dash.

    `with_things` lets someone's things be scenery too, for a move that has no use for them.
    """
    named = {each.start for each in (*said.things, *(() if with_things else said.belongings)) if _is_a_name(said, each)}
    for start in range(after, len(said)):
        token, first = said.tokens[start], start
        if token.sort == "quoted" and start not in named:
            yield Fill(start, start + 1, "remark", token.value, costs.SCENERY)
        if start in said.filler or start in named or not _is_harmless(said, start):
            continue
        while first > after and first - 1 in said.filler and said.tokens[first - 1].sort == "word":
            first -= 1
        leads = (said.word(place) in said.vocabulary.leads for place in range(first, start + 1))
        if led and not (said.word(first - 1) in _OPENING or any(leads)):
            continue
        for end in set(_ends_of_run(said, start, named)):
            has_a_name = not named.isdisjoint(range(start, end))
            yield Fill(start, end, "remark", said.text(first, end), costs.SCENERY + (costs.CLOSE if has_a_name else 0))


def _is_a_name(said: Said, found: Found) -> bool:
    return not found.guessed and said.word(found.start) not in said.vocabulary.vague


def _ends_of_run(said: Said, start: int, named: set[int]) -> Iterator[int]:
    """It may stop at a name or take it in ("to free Quill"), unless a word points to it ("wildly at the captain")."""
    end = start + 1
    for place in range(start + 1, len(said)):
        token = said.tokens[place]
        is_glued = token.word == "-" and token.start == said.tokens[place - 1].end
        if place in named:
            yield end
        if (place in named and said.before(place) in (*_POINTING, "and")) or not (
            is_glued or _is_harmless(said, place)
        ):
            break
        if place not in said.filler:
            end = place + 1
    yield end


def _is_harmless(said: Said, place: int) -> bool:
    token = said.tokens[place]
    return token.sort == "word" and token.stem not in said.lexicon.weighty

"""Who a line could be about."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.speech import costs
from ledger.speech.matcher import Fill
from ledger.speech.said import Said
from ledger.values import listed

WHO = "~who"
_MOST = 6


class Subject(NamedTuple):
    """`word` is how the exact language names them, and `one` a thing that stands for them all.

    One that the line doesn't name has no `fill`, and a `cost` for being assumed.
    """

    word: str
    one: str
    kind: str
    name: str
    fill: Fill | None = None
    cost: int = 0

    @property
    def fills(self) -> list[Fill]:
        return [self.fill] if self.fill else []

    @property
    def needs(self) -> dict[str, str]:
        return {WHO: "Who?"} if self.fill else {}

    @property
    def end(self) -> int:
        return self.fill.end if self.fill else 0


def assumed(said: Said, word: str, cost: int = 0) -> Subject:
    return _subject(said, word)._replace(cost=cost)


def named_in(said: Said) -> list[Subject]:
    """The first to be named is the likeliest."""
    fills = list(_fills(said))
    first = min((fill.start for fill in fills), default=0)
    fills = [fill if fill.start == first else fill._replace(cost=fill.cost + costs.UNSAID) for fill in fills]
    best: dict[tuple[str, int], Fill] = {}
    for fill in sorted(fills, key=lambda fill: (fill.cost, -fill.end)):
        best.setdefault((fill.value, fill.start), fill)
    # "Vole" is no second subject beside "Captain Vole".
    whole = [
        fill
        for fill in best.values()
        if not any(other.value == fill.value and other.start < fill.start < other.end for other in best.values())
    ]
    return [_subject(said, fill.value)._replace(fill=fill) for fill in whole[:_MOST]]


def _fills(said: Said) -> Iterator[Fill]:
    things = [Fill(each.start, each.end, WHO, each.value, each.cost, guessed=each.guessed) for each in said.things]
    yield from things
    if said.table.present():
        for each in said.mentions("all"):
            if not each.guessed:
                yield Fill(each.start, each.end, WHO, "all")
                yield Fill(each.start, each.end, WHO, "party", costs.SLIGHT)
        yield from (fill._replace(value="all", cost=fill.cost + 1) for fill in things if fill.value == "party")
    lists = things
    for _ in range(_MOST):
        lists = [longer for fill in lists[: 2 * _MOST] for longer in _with_one_more(said, fill, things)]
        yield from lists


def _with_one_more(said: Said, fill: Fill, things: list[Fill]) -> Iterator[Fill]:
    place, named = fill.end, fill.value.split(",")
    while said.word(place) in (",", "and", "+", "the"):
        place += 1
    is_joined = place > fill.end and said.word(fill.end) != "the"
    for other in things:
        if (
            other.start == place
            and other.value not in named
            and said.table.kind(other.value) == said.table.kind(named[0])
        ):
            cost = fill.cost + other.cost + (0 if is_joined else costs.UNSAID)
            yield Fill(
                fill.start, other.end, WHO, f"{fill.value},{other.value}", cost, False, fill.guessed or other.guessed
            )


def _subject(said: Said, word: str) -> Subject:
    table = said.table
    things = table.present() if word == "all" else word.split(",")
    name = "Everyone" if word == "all" else listed(map(table.name, things))
    return Subject(word, things[0], table.kind(things[0]), name)

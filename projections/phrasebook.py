"""How a game's play is told afterwards, as data: `story.toml` here, with the game's own added."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec import convert

from ledger.model.parsed import STORY
from ledger.model.schema import Data

_BLANK = re.compile(r"\{([\w.-]+)(?:\|([^}]*))?\}")
_OPTIONAL = re.compile(r"\[([^]]*)\]")


class Phrasebook(Data, frozen=True):
    """A phrase has blanks for an entry's details and for paths. `{on|somebody}` says what to put if there is none, and
    `[ with {on}]` is left out if there is none. A move's phrase starts with both tenses of its verb: `talk/talked`.
    `{thing}` is the card or spell that a move was made by.
    """

    moves: dict[str, str] = {}
    outcomes: dict[str, tuple[str, ...]] = {}  # around a move's phrase, as `{do}` or `{did}`. Several take turns
    results: dict[str, dict[str, str]] = {}  # by move and outcome, where the above won't do
    routine: tuple[str, ...] = ()  # moves that are no part of the story
    weighty: tuple[str, ...] = ()  # and those that always are
    scenes: dict[str, str] = {}  # moves that end a scene, each with a whole sentence
    states: dict[str, str] = {}  # what befell a character, by the new value of their `state`
    changes: dict[str, str] = {}  # paths whose change opens a scene, each with a whole sentence
    pinned: dict[str, str] = {}  # by its tag, a pinned note's `{words}` and whom it is `{about}`
    tagged: dict[str, str] = {}  # the same for any other. An empty phrase leaves it out
    goals: dict[str, str] = {}  # any other was "fulfilled"
    advance: dict[str, str] = {}  # by the key of each detail, or by `key.value`
    swap: dict[str, str] = {}
    added: dict[str, str] = {}  # by the kind of a `{thing}` that is part of growing
    money: dict[str, tuple[str, str]] = {}  # by field, what one and several are called, if there is more than one coin


@cache
def phrasebook_in(folder: Path) -> Phrasebook:
    """A game with no `story.toml` is still told, by the titles of its moves."""
    usual, own = (
        tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
        for file in (Path(__file__).with_name(STORY), folder / STORY)
    )
    return convert(own | {name: phrases | own.get(name, {}) for name, phrases in usual.items()}, Phrasebook)


def filled(phrase: str, value_of: Callable[[str], str]) -> str:
    """Values go in last and all at once, so that a bracket in somebody's name is only a bracket."""

    def if_it_has_values(part: re.Match[str]) -> str:
        return part[1] if all(value_of(blank[1]) for blank in _BLANK.finditer(part[1])) else ""

    return _BLANK.sub(lambda blank: value_of(blank[1]) or blank[2] or "", _OPTIONAL.sub(if_it_has_values, phrase))


def tenses(phrase: str) -> tuple[str, str]:
    """`talk/talked them round` is `talk them round` and `talked them round`."""
    verb = re.match(r"([\w-]+)/([\w-]+)", phrase)
    return (verb[1] + phrase[verb.end() :], verb[2] + phrase[verb.end() :]) if verb else (phrase, phrase)

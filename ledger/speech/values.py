"""Reading one value of a given shape from the tokens at a place."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ledger.errors import TallyError
from ledger.model.fields import Shape
from ledger.model.shapes import Boxes, Dice, Faces, Flag, Loose, Many, Number, Pick, Scope, Text, Thing, Word
from ledger.speech import costs
from ledger.speech.names import Found, Names
from ledger.speech.said import Said
from ledger.speech.tokens import ARTICLES, Token

_BETWEEN_FACES = frozenset([",", "+", "/", "-", "and", "a", "an"])
_BETWEEN_ITEMS = frozenset([",", "+", "/", "and"])
_BEFORE_AN_ITEM = _BETWEEN_ITEMS | ARTICLES | {"its"}
_OF_A_PERSON = ("player", "pronouns", "species", "class", "playbook", "ancestry", "race")
_MOST_ITEMS = 8
_LONGEST_SUM = 8  # tokens


class Read(NamedTuple):
    """A value as the exact language would have it, and where its tokens end."""

    end: int
    text: str
    cost: int = 0
    guessed: str = ""


@lru_cache(maxsize=64)  # every frame of a roll asks at every place
def faces_at(said: Said, start: int) -> Sequence[Read]:
    """Each run of plain numbers that starts here, from the shortest."""
    runs, faces, place = list[Read](), list[str](), start
    while place < len(said) and said.tokens[place].sort == "number":
        faces.append(said.tokens[place].word)
        place += 1
        runs.append(Read(place, ",".join(faces)))
        while said.word(place) in _BETWEEN_FACES:
            place += 1
    return runs


class Reader:
    """Reads values of one shape. `names` replaces the shape's own choices."""

    def __init__(self, said: Said, shape: Shape, scope: Scope, names: Names | None = None) -> None:
        self.said, self.shape, self.scope = said, shape, scope
        self.item = shape.item if isinstance(shape, Many) else shape.holder if isinstance(shape, Boxes) else shape
        self.found: list[Found] = []
        if names or not isinstance(self.item, Number | Text):
            if names is None and isinstance(self.item, Pick) and scope.move:
                names = said.lexicon.options(scope.move.id, tuple(self.item.choices(scope)))
            self.found = said.find(names or said.scene.offered(self.item, scope))

    @property
    def is_open(self) -> bool:
        """Whether any words at all could be a value, so that it needs its key."""
        return isinstance(self.item, Text) or (isinstance(self.item, Word) and self.item.free)

    def starts(self) -> set[int]:
        """The places where a value could stand with no key."""
        if not self.found:
            return set(self.said.dice)
        owners = (each.start for each in self.said.things) if any("." in each.value for each in self.found) else ()
        return {*(each.start for each in self.found), *self.said.dice, *owners}

    def at(self, start: int, keyed: bool = True) -> Iterator[Read]:
        if start >= len(self.said):
            return
        if isinstance(self.shape, Faces):
            yield from faces_at(self.said, start)
        elif isinstance(self.shape, Many | Boxes):
            yield from self._list(start, keyed, _MOST_ITEMS)
        else:
            yield from self._one(start, keyed)

    def _list(self, start: int, keyed: bool, room: int) -> Iterator[Read]:
        firsts = self._boxes(start) if isinstance(self.shape, Boxes) else self._one(start, keyed)
        for first in sorted(firsts, key=lambda read: (read.cost, -read.end))[:3]:
            yield first
            place = first.end
            while self.said.word(place) in _BEFORE_AN_ITEM:
                place += 1
            # Two names side by side are rarely one list: "trick baron quill".
            is_joined = any(self.said.word(each) in _BETWEEN_ITEMS for each in range(first.end, place))
            if self.is_open and not is_joined and place in self._keys():
                continue
            if room > 1 and place < len(self.said) and (is_joined or keyed or not isinstance(self.item, Thing)):
                for rest in sorted(self._list(place, keyed, room - 1), key=lambda read: read.cost)[: 2 * _MOST_ITEMS]:
                    text = f"{first.text},{rest.text}"
                    yield Read(rest.end, text, first.cost + rest.cost, first.guessed or rest.guessed)
            if first.cost == 0 and first.end > start + 1:
                return  # a whole name of several words

    def _boxes(self, start: int) -> Iterator[Read]:
        """`plate`, `plate 2`, `2 on plate` or `2`."""
        tokens = self.said.tokens
        if tokens[start].sort == "number":
            yield Read(start + 1, tokens[start].word, costs.SLIGHT)
            place = start + 1
            while place in self.said.filler or self.said.word(place) in ("wear", self.said.game.vital or "wear"):
                place += 1
            yield from (read._replace(text=f"{read.text}:{tokens[start].word}") for read in self._named(place))
        for read in self._named(start):
            yield read
            place = read.end + (self.said.word(read.end) == ":")
            if place < len(tokens) and tokens[place].sort == "number":
                yield read._replace(end=place + 1, text=f"{read.text}:{tokens[place].word}")

    def _one(self, start: int, keyed: bool) -> Iterator[Read]:
        token, item = self.said.tokens[start], self.item
        if isinstance(item, Number):
            if token.is_number:
                yield Read(start + 1, str(token.number))
            elif item.among and token.sort == "dice" and token.word[0] == "d":
                yield Read(start + 1, token.word[1:])
            return
        named = list(self._named(start))
        yield from named
        if isinstance(item, Flag | Thing | Pick):
            return
        if isinstance(item, Dice) and keyed:
            yield from self._sums(start)
        if not self.is_open:
            is_a_number = token.sort == "number" or (token.sort == "signed" and item.signed)
            if (token.sort == "dice" or (keyed and is_a_number)) and not isinstance(item, Loose):
                text = str(token.number) if token.sort == "signed" else token.word
                with suppress(TallyError):
                    item.parse(text, self.scope, "")
                    yield Read(start + 1, text)
        elif keyed and not any(read.cost <= costs.SLIGHT for read in named):
            yield from self._free_words(start)

    def _sums(self, start: int) -> Iterator[Read]:
        """Dice that are more than one token, or none that looks like dice: `d8+d6`, `str + 1`, `spi`."""
        tokens, text = self.said.tokens, ""
        for end in range(start + 1, min(len(tokens), start + _LONGEST_SUM) + 1):
            token = tokens[end - 1]
            if text and text[-1] != "+" and token.text[0] not in "+-":
                return
            text += token.text
            if end > start + 1 or token.sort == "word":
                with suppress(TallyError):
                    if written := self.item.parse(text, self.scope, ""):
                        yield Read(end, str(written), -costs.SLIGHT * (end > start + 1))

    def _named(self, start: int) -> Iterator[Read]:
        for each in self.found:
            if each.start != start and "." not in each.value:
                continue
            inflection = (
                costs.PART_OF_A_NAME
                if each.is_inflected and not isinstance(self.item, Thing) and self._is_a_thing(each)
                else 0
            )
            read = Read(each.end, each.value, each.cost + inflection, each.guessed)
            if each.start == start:
                yield read
            else:
                # Someone else's thing comes after their name: "teo's debt".
                for owner in self.said.things:
                    is_before = owner.start == start and each.start - owner.end in (0, self.said.word(owner.end) == ".")
                    if is_before and each.value.startswith(f"{owner.value}."):
                        yield read._replace(cost=read.cost + owner.cost)

    def _is_a_thing(self, found: Found) -> bool:
        return any(thing.start == found.start for thing in self.said.things)

    def _free_words(self, start: int) -> Iterator[Read]:
        """Up to the next comma, or the next of a character's details: "class ranger ancestry elf"."""
        said, end = self.said, start
        if said.tokens[start].sort == "quoted":
            yield Read(start + 1, said.text(start, start + 1))
            return
        is_text = isinstance(self.item, Text)
        if said.word(start) in ARTICLES and not is_text and start + 1 < len(said):
            return
        while end < len(said) and (said.tokens[end].sort == "word" or (is_text and _is_of_a_text(said.tokens[end]))):
            end += 1
        for place, key in self._keys().items():
            # In a text such a word may be just a word, unless a number follows or it is about the person.
            is_a_key = not is_text or said.tokens[key.end].is_number or key.value in _OF_A_PERSON
            end = min(end, place) if place > start and is_a_key else end
        if end > start:
            yield Read(end, said.text(start, end), costs.SLIGHT if is_text else costs.UNLIKELY)

    def _keys(self) -> dict[int, Found]:
        """A character's details that have something after them, by their places."""
        found = self.said.find(self.said.lexicon.fields("pc"))
        return {each.start: each for each in found if not each.guessed and each.end < len(self.said)}


def _is_of_a_text(token: Token) -> bool:
    return token.sort != "keyed" and token.word not in (",", ";")

"""Finding names among the words of a line: whole, by their telling words, or by a near miss."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.speech import costs
from ledger.speech.tokens import ARTICLES, Token, tokens_of
from ledger.speech.vocabulary import Vocabulary

_SMALL_WORDS = frozenset(["a", "an", "the", "of", "and", "or", "to", "for", "in", "on", "with", "it", "your", "from"])
_PASSED_OVER = ARTICLES | {"-", ".", "+", ",", "/", "and", "of", "n", "by"}


class Spelling(NamedTuple):
    """One way to say a value. Unless it is `whole`, some of its words will do."""

    value: str
    text: str
    cost: int = 0
    whole: bool = False


class Name(NamedTuple):
    spelling: Spelling
    words: tuple[str, ...]
    stems: tuple[str, ...]
    telling: tuple[int, ...]  # the places of the words that make it whole


class Found(NamedTuple):
    """A value that the tokens from `start` up to `end` may mean."""

    start: int
    end: int
    value: str
    cost: int
    name: Name
    is_whole: bool
    is_inflected: bool
    guessed: str = ""  # the word as typed, if it was only a near miss


class Names:
    def __init__(self, spellings: Iterable[Spelling], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._by_stem = defaultdict[str, list[tuple[Name, int]]](list)
        self._by_initials = defaultdict[str, list[Name]](list)
        self._by_letter = defaultdict[str, dict[str, str]](dict)  # words, each with its stem
        self.stems_of = defaultdict[str, set[str]](set)  # by value
        known = set()
        for spelling in spellings:
            tokens = [token for token in tokens_of(spelling.text, vocabulary) if token.sort != "mark"]
            words, stems = tuple(token.word for token in tokens), tuple(token.stem or token.word for token in tokens)
            if tokens and (spelling.value, stems) not in known:
                known.add((spelling.value, stems))
                telling = tuple(place for place, word in enumerate(words) if word not in _SMALL_WORDS)
                telling += (len(words) - 1,) if words[-1] == "to" and spelling.whole else ()  # "down to" isn't "down"
                self._index(Name(spelling, words, stems, telling or tuple(range(len(words)))))

    def _index(self, name: Name) -> None:
        self.stems_of[name.spelling.value].update(name.stems)
        for place in name.telling[:1] if name.spelling.whole else name.telling:
            self._by_stem[name.stems[place]].append((name, place))
            self._by_letter[name.words[place][:1]][name.words[place]] = name.stems[place]
        if len(name.telling) > 1 and not name.spelling.whole:
            for places in {name.telling, tuple(range(len(name.words)))}:
                self._by_initials["".join(name.words[place][:1] for place in places)].append(name)

    @property
    def stems(self) -> Collection[str]:
        return self._by_stem.keys()

    @property
    def words(self) -> Iterator[str]:
        return (word for words in self._by_letter.values() for word in words)

    def among(self, tokens: Sequence[Token], strange: Collection[int] = ()) -> list[Found]:
        """`strange` are the places of words that mean nothing as they stand, and so may be near misses."""
        found: list[Found] = []
        for start, token in enumerate(tokens):
            if token.sort == "quoted":
                found += self._quoted(start, token)
            elif token.sort != "keyed" and token.stem in self._by_stem:
                found += self._from(tokens, start, token.stem, 0, strange)
            elif start in strange:
                for stem, cost in _near(self, token.word).items():
                    found += (each._replace(guessed=token.text) for each in self._from(tokens, start, stem, cost, ()))
                for name in self._by_initials.get(token.word, ()):
                    cost = costs.START_OF_A_WORD + name.spelling.cost
                    found.append(Found(start, start + 1, name.spelling.value, cost, name, True, False, token.text))
        return found

    def _quoted(self, start: int, token: Token) -> Iterator[Found]:
        inner = _words_in(token.value, self._vocabulary)
        for each in self.among(inner):
            if each.end == len(inner) and all(word.word in _SMALL_WORDS for word in inner[: each.start]):
                yield each._replace(start=start, end=start + 1)

    def _from(
        self, tokens: Sequence[Token], start: int, stem: str, cost: int, strange: Collection[int]
    ) -> Iterator[Found]:
        """The typed words have to come in the name's order, but may leave some out."""
        for name, first in self._by_stem[stem]:
            places, is_inflected = [first], tokens[start].word != name.words[first]
            yield from self._judged(name, places, start, start + 1, cost, is_inflected)
            for end, token in enumerate(tokens[start + 1 : start + 3 * len(name.stems)], start + 1):
                rest = range(places[-1] + 1, len(name.stems))
                place = next((place for place in rest if _is_word(token, name, place, end in strange)), None)
                if place is not None:
                    places.append(place)
                    is_inflected |= token.word != name.words[place]
                    yield from self._judged(name, places, start, end + 1, cost, is_inflected)
                elif token.word not in _PASSED_OVER or not rest:
                    break

    def _judged(
        self, name: Name, places: list[int], start: int, end: int, cost: int, is_inflected: bool
    ) -> Iterator[Found]:
        said = [place for place in name.telling if place in places]
        is_whole = len(said) == len(name.telling)
        if not is_whole:
            words = (name.words[place] for place in said)
            is_vague = all(self._is_vague(word) for word in words) and (len(said) == 1 or len(name.telling) > 3)
            if name.spelling.whole or is_vague:
                return
            cost += costs.PART_OF_A_NAME + (0 if said[0] == name.telling[0] else costs.SLIGHT)
        yield Found(start, end, name.spelling.value, cost + name.spelling.cost, name, is_whole, is_inflected)

    def _is_vague(self, word: str) -> bool:
        return word in self._vocabulary.vague or word in self._vocabulary.filler or word.isdigit() or len(word) < 2

    def near_misses(self, typed: str) -> dict[str, int]:
        near = {}
        for word, stem in self._by_letter.get(typed[:1], {}).items():
            if is_a_slip(typed, word) or is_a_slip(typed.removesuffix("s"), word):
                near[stem] = costs.SLIP
            elif len(typed) > 2 and word.startswith(typed):
                near.setdefault(stem, costs.START_OF_A_WORD)
        return near


_near = lru_cache(maxsize=256)(Names.near_misses)  # a strange word stays in the line while the rest is typed


@lru_cache(maxsize=8)  # every list of names looks inside the same quotation
def _words_in(text: str, vocabulary: Vocabulary) -> list[Token]:
    return [token for token in tokens_of(text, vocabulary) if token.sort != "mark"]


def _is_word(token: Token, name: Name, place: int, is_strange: bool) -> bool:
    if token.sort == "signed":
        return token.text[0] == "-" and token.word == name.words[place]  # goblin-2
    if token.sort in ("keyed", "quoted"):
        return False
    word = name.words[place]
    is_near = is_strange and ((len(token.word) > 2 and word.startswith(token.word)) or is_a_slip(token.word, word))
    return token.stem == name.stems[place] or is_near


def is_a_slip(typed: str, word: str) -> bool:
    """Two letters swapped, or one doubled. In a longer word, also one left out, added or wrong.

    Short words get less room because they have neighbours: track and trick, treat and threat.
    """
    if len(word) < 4 or abs(len(typed) - len(word)) > 1 or typed == word:
        return False
    at = next((at for at, pair in enumerate(zip(typed, word, strict=False)) if pair[0] != pair[1]), None)
    at = min(len(typed), len(word)) if at is None else at
    is_swapped = typed[at : at + 2] == word[at : at + 2][::-1] and typed[at + 2 :] == word[at + 2 :]
    is_added, is_left_out = typed[at + 1 :] == word[at:], typed[at:] == word[at + 1 :]
    is_doubled = (is_added and typed[at] == typed[at - 1]) or (is_left_out and word[at] == word[at - 1])
    is_wrong = typed[at + 1 :] == word[at + 1 :]
    return is_swapped or is_doubled or (len(word) > 6 and (is_added or is_left_out or is_wrong))

"""One line, or one clause of it, with what its words could name at this table."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from ledger.engine.answers import still_owed
from ledger.engine.debts import Owed, StoredDebt, debts
from ledger.history.moment import Moment
from ledger.kit.game import Game
from ledger.model.fields import Shape
from ledger.model.shapes import Scope
from ledger.model.table import FIXTURES
from ledger.names import Spellings
from ledger.speech.lexicon import lexicon_of
from ledger.speech.names import Found, Names, Spelling
from ledger.speech.tokens import ARTICLES, Token, tokens_of

MOST_TOKENS = 40  # only a text, such as a proposal's, runs on further
_NEVER_SPOKEN_OF = ("rules", "session", "proposal")
_MEANINGFUL_MARKS = frozenset('?#$%*<>"“”')


class Scene:
    """The names in play at one moment."""

    def __init__(self, moment: Moment) -> None:
        self.moment, self.table, self.game = moment, moment.table, Game.of(moment.table)
        self.lexicon = lexicon_of(self.game)
        self.vocabulary = self.lexicon.vocabulary
        self._names: dict[tuple[str, ...], Names] = {}
        self._offered: dict[tuple[Shape, str, str], Names] = {}
        self._owed: dict[str, Owed] = {}

    def names(self, choices: Collection[str]) -> Names:
        """For the choices of a shape, which may be things in play or words of the rules."""
        values = tuple(dict.fromkeys(choices.values() if isinstance(choices, Spellings) else choices))
        if values not in self._names:
            if not self._in_play.isdisjoint(values):
                spellings = (spelling for value in values for spelling in self._spellings(value))
                self._names[values] = self.lexicon.indexed(tuple(spellings))
            else:
                self._names[values] = self.lexicon.values(values)
        return self._names[values]

    def offered(self, shape: Shape, scope: Scope) -> Names:
        """The names of a shape's choices. They are remembered, since the frames of one line share most shapes."""
        if scope.details or scope.table is not self.table:
            return self.names(shape.choices(scope))
        key = (shape, scope.who, scope.move.id if scope.move else "")
        if key not in self._offered:
            self._offered[key] = self.names(shape.choices(scope))
        return self._offered[key]

    @cached_property
    def _in_play(self) -> set[str]:
        return {*FIXTURES, *(path.removeprefix("~kind.") for path in self.table.under("~kind"))}

    def _spellings(self, value: str) -> Iterable[Spelling]:
        if self.table.kind(value) in ("", value):
            return self.lexicon.spellings(value)
        return Spelling(value, self.table.name(value)), Spelling(value, value.rpartition(".")[2])

    @cached_property
    def things(self) -> Names:
        kinds = (kind for kind in self.game.kinds.values() if not kind.owners and kind.name not in _NEVER_SPOKEN_OF)
        return self.names([thing for kind in kinds for thing in self.table.things(kind.name)])

    @cached_property
    def belongings(self) -> Names:
        owners = {owner for kind in self.game.kinds.values() for owner in kind.owners}
        holders = (holder for kind in sorted(owners) for holder in self.table.things(kind))
        return self.names([thing for holder in holders for thing in self.table.belongings(holder)])

    def owed(self, debt: StoredDebt) -> Owed:
        if debt.path not in self._owed:
            self._owed[debt.path] = still_owed(self.table, debt)
        return self._owed[debt.path]

    @cached_property
    def debts(self) -> list[StoredDebt]:
        return debts(self.table, optional=True)


scene_at = lru_cache(maxsize=4)(Scene)  # a line is read again after every key, at the same few moments


class Said:
    """`tokens` stop at `MOST_TOKENS`; if the line goes on, `runs_on` is set."""

    def __init__(self, scene: Scene, line: str, tokens: Sequence[Token] | None = None) -> None:
        self.scene, self.line = scene, line
        self.table, self.game, self.lexicon, self.vocabulary = scene.table, scene.game, scene.lexicon, scene.vocabulary
        if tokens is None:
            tokens = [token for _, token in zip(range(MOST_TOKENS + 1), tokens_of(line, self.vocabulary), strict=False)]
        self.tokens, self.runs_on = tokens[:MOST_TOKENS], len(tokens) > MOST_TOKENS
        self._words = {place: token.word for place, token in enumerate(self.tokens) if token.sort != "keyed"}
        self._found: dict[Names, list[Found]] = {}
        self._parts: dict[str, Said] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def word(self, place: int) -> str:
        """Empty beyond either end, and for `key=value`."""
        return self._words.get(place, "")

    def text(self, start: int, end: int) -> str:
        """As it was typed, less any quotes around the whole."""
        if end - start == 1 and self.tokens[start].sort == "quoted":
            return self.tokens[start].value
        stop = len(self.line) if self.runs_on and end == len(self) else self.tokens[end - 1].end
        return self.line[self.tokens[start].start : stop].strip()

    def part(self, text: str) -> "Said":
        """The key or the value of a `key=value`. Every frame reads it, so it is cut up once."""
        if text not in self._parts:
            self._parts[text] = Said(self.scene, text)
        return self._parts[text]

    def find(self, names: Names) -> list[Found]:
        if names not in self._found:
            self._found[names] = names.among(self.tokens, self.strange)
        return self._found[names]

    def verbs(self, *verbs: str) -> list[Found]:
        return [found for found in self.find(self.lexicon.verbs) if found.value in verbs and not found.guessed]

    def mentions(self, *keys: str) -> list[Found]:
        return self.find(self.lexicon.keys(keys)) if keys else []

    @cached_property
    def things(self) -> list[Found]:
        return self.find(self.scene.things)

    @cached_property
    def belongings(self) -> list[Found]:
        return self.find(self.scene.belongings)

    @cached_property
    def strange(self) -> frozenset[int]:
        """The places of words that name nothing as they stand."""
        known = (self.lexicon.known, self.scene.things.stems, self.scene.belongings.stems)
        words = ((place, token) for place, token in enumerate(self.tokens) if token.sort == "word")
        return frozenset(place for place, token in words if not any(token.stem in stems for stems in known))

    @cached_property
    def filler(self) -> frozenset[int]:
        """The places of tokens that may be passed over in any reading."""
        return frozenset(
            place
            for place, token in enumerate(self.tokens)
            if (token.sort == "mark" and token.word not in _MEANINGFUL_MARKS)
            or (token.sort == "word" and token.word in self.vocabulary.filler)
        )

    @cached_property
    def dice(self) -> list[int]:
        """The places of tokens such as `2d6`."""
        return [place for place, token in enumerate(self.tokens) if token.sort == "dice"]

    def before(self, place: int) -> str:
        """The word before a place, past any article."""
        while self.word(place - 1) in ARTICLES:
            place -= 1
        return self.word(place - 1)

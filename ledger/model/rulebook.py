"""A game's rules as data, with any homebrew, and how to look one up."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ledger.errors import Refused
from ledger.model.catalogue import Catalogue
from ledger.model.fields import Kind, Shape
from ledger.model.readings import DAMAGE, ON, SUM, Reading, on_dice
from ledger.model.schema import Move, Result, Rule
from ledger.names import Spellings
from ledger.newer_words import NEWER_WORDS, Vocabularies, words_in
from ledger.values import Value

_R = TypeVar("_R", bound=Rule)
_M = TypeVar("_M", bound=Move)


class Shorthand(NamedTuple):
    """A word that stands for a move with some details filled in."""

    move: str
    details: Mapping[str, Value] = {}


class Rulebook:
    """The part of a `Game` that can be read without playing."""

    id: str
    name: str
    sections: Mapping[str, type[Rule]] = {"move": Move}  # of its TOML, each with its schema
    stats: Collection[str] = ()  # what a move's `stat` may be
    readings: Sequence[Reading] = ()
    band_groups: Mapping[str, Collection[str]] = {}  # bands that several outcomes share, such as `hit`
    shorthands: Mapping[str, Shorthand] = {}
    verb_details: Mapping[str, Mapping[str, Shape]] = {}  # what a verb always takes
    move_details: Mapping[str, Shape] = {}  # what a move takes if its data names it
    own_circumstances: Collection[str] = ()  # `when=` words that its Python waits for
    newer_words: Vocabularies = {}

    newer_rules: Mapping[str, int] = {}  # the ids in its files that have a `since`
    kinds: dict[str, Kind]
    worked_out: set[str]  # the last step of each path that isn't stored
    catalogue: Catalogue
    homebrew: frozenset[str] = frozenset()  # the ids that packs have brought

    def _load(self, pack: Mapping[str, Any]) -> None:
        self.catalogue = self.catalogue.with_pack(pack)
        self.moves = {move.id: move for move in self.catalogue.every(Move)}
        self.words_for = {verb: self._words_for(verb) for verb in ("roll", "use")}
        self._newer: dict[str, Mapping[str, int]] = {}
        self._circumstances: frozenset[str] | None = None
        self._has_circumstances: bool | None = None
        self._results: dict[tuple[str, str], Result] = {}

    def _words_for(self, verb: str) -> Spellings:
        ids = {move.id: move.id for move in self.moves.values() if verb in move.verbs}
        shorthands = {
            word: word if short.details else short.move
            for word, short in self.shorthands.items()
            if verb in self.moves[short.move].verbs
        }
        return Spellings(ids | shorthands)

    @property
    def circumstances(self) -> frozenset[str]:
        """Every `when=` word that a rule waits for."""
        if self._circumstances is None:
            self._circumstances = frozenset(self._each_circumstance())
        return self._circumstances

    @property
    def has_circumstances(self) -> bool:
        """A game that has none takes no `when=`. Every roll asks, so this stops at the first."""
        if self._has_circumstances is None:
            self._has_circumstances = any(self._each_circumstance())
        return self._has_circumstances

    def _each_circumstance(self) -> Iterator[str]:
        yield from self.own_circumstances
        for section, schema in self.sections.items():
            for rule in self.catalogue[section].values() if schema.may_have_circumstances() else ():
                yield from filter(None, rule.circumstances())

    def newer(self, vocabulary: str) -> Mapping[str, int]:
        """The words that it gained after the first release. One that homebrew uses is the table's own."""
        if vocabulary not in self._newer:
            words = {**(self.newer_rules if vocabulary == "rule" else {}), **words_in(NEWER_WORDS, vocabulary)}
            words |= words_in(self.newer_words, vocabulary)
            self._newer[vocabulary] = {word: release for word, release in words.items() if word not in self.homebrew}
        return self._newer[vocabulary]

    def ids(self, *sections: str) -> list[str]:
        return [rule_id for section in sections for rule_id in self.catalogue[section]]

    def rules(self, section: str, schema: type[_R]) -> dict[str, _R]:
        return {rule_id: rule for rule_id, rule in self.catalogue[section].items() if isinstance(rule, schema)}

    def rule(self, section: str, rule_id: str, schema: type[_R]) -> _R:
        if not isinstance(rule := self.catalogue[section].get(rule_id), schema):
            raise Refused(f"The {section} {rule_id} is not in these rules.")
        return rule

    def move(self, move_id: str) -> Move:
        """A move, or a blank one for a step that belongs to some other command."""
        return self.move_as(move_id, Move)

    def move_as(self, move_id: str, schema: type[_M]) -> _M:
        """As `move`, with the fields that a game has added."""
        found = self.moves.get(move_id)
        return found if isinstance(found, schema) else schema(id=move_id, verbs=())

    def moves_as(self, schema: type[_M]) -> list[_M]:
        return [move for move in self.moves.values() if isinstance(move, schema)]

    def reading(self, name: str) -> Reading:
        name, _, dice = name.partition(ON)
        for reading in (*self.readings, DAMAGE):
            if reading.name == name:
                return on_dice(reading, dice) if dice else reading
        return on_dice(SUM, dice) if dice else SUM

    @property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(outcome for reading in self.readings for outcome in reading.outcomes))

    def bands_of(self, outcome: str) -> tuple[str, ...]:
        """The names of the bands that an outcome falls in, widest first."""
        return ("any", *(name for name, outcomes in self.band_groups.items() if outcome in outcomes), outcome)

    def result(self, move: Move, outcome: str) -> Result:
        """What an outcome of a move brings. It is cached, because one roll looks it up many times."""
        if (result := self._results.get((move.id, outcome))) is None:
            result = self._results[move.id, outcome] = move.result(*self.bands_of(outcome))
        return result

    def options(self, scope: Any) -> Collection[str]:
        """Every word that `pick=` could be for the move of a `Scope`, whatever the outcome."""
        return scope.move.options if scope.move else ()

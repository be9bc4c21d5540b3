"""Every name that a game's rules have, indexed once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from ledger.kit.game import Game
from ledger.model.schema import Rule
from ledger.speech import costs
from ledger.speech.names import Names, Spelling
from ledger.speech.tokens import stem_of
from ledger.speech.vocabulary import vocabulary_in


class Lexicon:
    def __init__(self, game: Game) -> None:
        self.game, self.vocabulary = game, vocabulary_in(game.folder)
        self._rules = defaultdict[str, list[Rule]](list)
        for rules in game.catalogue.values():
            for rule in rules.values():
                self._rules[rule.id].append(rule)
        self.indexed = lru_cache(maxsize=512)(self._indexed)
        self.values = lru_cache(maxsize=512)(self._values)
        self.keys = lru_cache(maxsize=512)(self._keys)
        self.options = lru_cache(maxsize=512)(self._options)
        self._stemmed = lru_cache(maxsize=512)(self._stems)  # every frame asks for the same few
        self.fields = lru_cache(maxsize=None)(self._fields)

    def stems(self, words: Iterable[str]) -> frozenset[str]:
        return self._stemmed(tuple(words))

    def _stems(self, words: tuple[str, ...]) -> frozenset[str]:
        parts = (part for word in words for part in word.replace("+", " ").replace("-", " ").split())
        return frozenset(stem_of(part, self.vocabulary) for part in parts)

    def spellings(self, value: str, whole: bool = False) -> Iterator[Spelling]:
        """Its id, the title of any rule with that id, and the other words for it."""
        rules = self._rules.get(value, ())
        for text in (value, *(rule.title for rule in rules)):
            yield Spelling(value, text, 0, whole)
        for text in (*self.vocabulary.also.get(value, ()), *(text for rule in rules for text in rule.also)):
            yield Spelling(value, text, costs.SLIGHT, whole=True)

    def _indexed(self, spellings: tuple[Spelling, ...]) -> Names:
        return Names(spellings, self.vocabulary)

    def _values(self, values: tuple[str, ...]) -> Names:
        return Names((spelling for value in values for spelling in self.spellings(value)), self.vocabulary)

    def _keys(self, keys: tuple[str, ...]) -> Names:
        """A key is said whole, and one word for it is as good as another."""
        spellings = (spelling._replace(cost=0) for key in keys for spelling in self.spellings(key, whole=True))
        return Names(spellings, self.vocabulary)

    def _fields(self, kind: str) -> Names:
        """Those that may be typed in, and the details that `add` takes beside them."""
        spellings = [each for key in self.game.kinds[kind].details for each in self.spellings(key, whole=True)]
        for field in self.game.kinds[kind].fields.values():
            if field.fixed or field.quiet or field.only_derived:
                continue
            name = field.name.replace("*", "").strip(".")
            base, _, last = name.rpartition(".")
            # A maximum's label, such as "HP slots", is also what the table says of the boxes themselves.
            label = f"max {base}" if last == "max" else field.label.replace("*", "")
            said = [*self.spellings(name, whole=True), Spelling(name, label, 0, whole=True)]
            spellings += (each._replace(value=field.name) for each in said)
        return Names(spellings, self.vocabulary)

    def _options(self, move_id: str, options: tuple[str, ...], by_text: bool = False) -> Names:
        """Those on offer may also be named `by_text`: by any telling word of what they do."""
        move, spellings = self.game.move(move_id), list[Spelling]()
        for name in options:
            spellings += self.spellings(name)
            if option := move.options.get(name):
                spellings += (Spelling(name, text, costs.SLIGHT, whole=True) for text in option.also)
                spellings += [Spelling(name, option.text, costs.SLIGHT)] if by_text else []
        return Names(spellings, self.vocabulary)

    @cached_property
    def moves(self) -> Names:
        """By id, or by a shorthand."""
        spellings = [each for move in self.game.moves.values() if move.verbs for each in self.spellings(move.id)]
        for word, short in self.game.shorthands.items():
            value = word if short.details else short.move
            spellings += (each._replace(value=value) for each in self.spellings(word, whole=True))
        for move in (move for move in self.game.moves.values() if move.verbs and "+" not in move.id):
            spellings += [Spelling(move.id, move.id.replace("-", ""), 0, whole=True)] if "-" in move.id else []
        return Names(spellings, self.vocabulary)

    @cached_property
    def passives(self) -> Names:
        """The moves that are never made by themselves."""
        moves = (move for move in self.game.moves.values() if not move.verbs)
        return Names((Spelling(move.id, move.title, 0, whole=True) for move in moves), self.vocabulary)

    @cached_property
    def verbs(self) -> Names:
        ways = self.vocabulary.verbs.items()
        return Names((Spelling(verb, text, 0, whole=True) for verb, texts in ways for text in texts), self.vocabulary)

    @cached_property
    def outcomes(self) -> Names:
        return self.keys((*self.game.outcomes, *self.game.band_groups))

    @cached_property
    def weighty(self) -> frozenset[str]:
        """The stems that could change a result, and so are never scenery."""
        people = (self.game.kinds[kind] for kind in ("pc", "gm"))
        counted = (field for kind in people for field in kind.fields.values() if field.shape.holds in (int, bool))
        names = (field.name.replace("*", "").strip(".") for field in counted if not field.quiet)
        own = [name for name in (*names, *self.game.stats, *self.game.outcomes) if "." not in name and "-" not in name]
        keys = [*self.vocabulary.once, *self.vocabulary.dice, *self.vocabulary.afterthoughts, *self.game.band_groups]
        harmless = self.vocabulary.filler | self.vocabulary.everyday
        return self.stems((*self.vocabulary.weighty, *own, *keys)) - self.stems(harmless)

    @cached_property
    def known(self) -> frozenset[str]:
        """The stems that mean something as they stand, and so are no near miss for anything else."""
        vocabulary, kinds = self.vocabulary, self.game.kinds
        indexes = (self.moves, self.verbs, self.outcomes, self.fields("pc"), self.fields("gm"), self.keys((*kinds,)))
        plain = self.stems((*vocabulary.filler, *vocabulary.vague, *vocabulary.leads))
        return self.weighty.union(plain, *(names.stems for names in indexes))


lexicon_of = lru_cache(maxsize=16)(Lexicon)

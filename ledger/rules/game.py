"""What a game declares, and what it does unless it says otherwise. docs/architecture.md shows how to add one."""

from __future__ import annotations

import copy
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypeVar

from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Rolled
from ledger.names import Spellings
from ledger.newer_words import newer_words
from ledger.rules import asks, bonuses, catalogue, proposals, things
from ledger.rules.effects import PATH_EFFECT_FIELDS, PATH_EFFECTS, Apply, take_options
from ledger.rules.fields import Field, Kind
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Evening, Section, Standing
from ledger.rules.rolls import SUM, Check, Reading
from ledger.rules.schema import Move, Pool, Result, Rule, Track
from ledger.rules.shapes import OPTIONS, Flag, Many, Number, Scope, Shape, Text, Thing, Word
from ledger.rules.table import FIXTURES, Table
from ledger.values import Value

_R = TypeVar("_R", bound=Rule)
Step = Callable[[MoveInPlay], object]

_NAME = Field("name", Text(), set=things.rename)
_OWES = Field("owes", Many(Word()), derive=asks.owes, parts=asks.owed_for)
_CORE_FIELDS: dict[str, tuple[Field, ...]] = {
    "session": (
        Field("number", fixed=True, quiet=True, group="Session"),
        Field("open", Flag(), fixed=True, quiet=True, group="Session"),
        Field("absent", Many(Thing("pc")), group="Session"),
    ),
    "proposal": proposals.FIELDS,
    "rules": (),
    "gm": (_OWES,),
    "party": (_OWES,),
}
_CORE_DETAILS: dict[str, dict[str, Shape]] = {
    "roll": {"mod": Number(), "total": Number()},
    "start": {"absent": Many(Thing("pc"))},
    "note": {"about": Many(Thing()), "tag": Many(Word()), "secret": Flag()},
}


class Shorthand(NamedTuple):
    """A word that stands for a move with some details filled in."""

    move: str
    details: Mapping[str, Value] = {}


class Game:
    id: str
    name: str
    folder: Path  # its TOML files

    declared: Sequence[Kind] = ()  # `gm`, `party`, `rules` and `proposal` may be among them, to add fields
    sections: Mapping[str, type[Rule]] = {"move": Move}
    stats: Collection[str] = ()  # what a move's `stat` may be
    readings: Sequence[Reading] = ()
    band_groups: Mapping[str, Collection[str]] = {}  # bands that several outcomes share, such as `hit`
    shorthands: Mapping[str, Shorthand] = {}
    verb_details: Mapping[str, Mapping[str, Shape]] = {}  # what a verb always takes
    move_details: Mapping[str, Shape] = {}  # what a move takes if its data names it
    steps: Mapping[str, Step] = {}  # stored by name while they wait, so the names are permanent
    effects: Mapping[str, Apply] = {}
    effect_fields: Mapping[str, str] = {}  # what each of those reads; see `effects.py`

    def __init__(self) -> None:
        self.sections = {**self.sections, "track": Track, "pool": Pool}
        self.steps = {"options": take_options, **self.steps}
        self.effects = {**PATH_EFFECTS, **self.effects}
        self.effect_fields = {**PATH_EFFECT_FIELDS, **self.effect_fields}
        self._readings = {reading.name: reading for reading in (SUM, *self.readings)}
        declared = {kind.name: kind for kind in self.declared}
        self.kinds = {
            name: declared.get(name, Kind(name)).extended(_CORE_FIELDS.get(name, (_NAME, _OWES)))
            for name in (*declared, *FIXTURES)
        }
        self.catalogue: catalogue.Catalogue = {}
        self._homebrew: frozenset[str] = frozenset()
        self._load(catalogue.read_folder(self.folder))

    def with_pack(self, pack: Mapping[str, Any]) -> Self:
        game = copy.copy(self)
        game._load(pack)
        game._homebrew = self._homebrew.union(*pack.values())
        return game

    def _load(self, pack: Mapping[str, Any]) -> None:
        self.catalogue = catalogue.merged(self.catalogue, pack, self.sections)
        self.moves = {
            rule.id: rule for rules in self.catalogue.values() for rule in rules.values() if isinstance(rule, Move)
        }
        self.words_for = {
            verb: Spellings(
                {move.id: move.id for move in self.moves.values() if verb in move.verbs}
                | {
                    word: word if short.details else short.move
                    for word, short in self.shorthands.items()
                    if verb in self.moves[short.move].verbs
                }
            )
            for verb in ("roll", "use")
        }
        self.kinds = dict(self.kinds)
        counters = self.counters(pack)
        for owner in {rule.owner for rule in counters}:
            kind, own = self.kinds[owner], (rule for rule in counters if rule.owner == owner)
            self.kinds[owner] = kind.extended(field for rule in own for field in catalogue.counter_fields(kind, rule))
        fields = (field for kind in self.kinds.values() for field in kind.fields.values())
        self.worked_out = {field.name.rpartition(".")[2] for field in fields if field.derived}  # by their last steps
        self._results: dict[tuple[str, str], Result] = {}

    # Looking things up.

    def newer(self, vocabulary: Literal["kind", "key", "path", "move"]) -> Mapping[str, int]:
        """The words that it gained after the first release. One that homebrew uses is the table's own."""
        words = newer_words(f"{self.id} {vocabulary}")
        return {word: release for word, release in words.items() if word not in self._homebrew}

    def counters(self, pack: Mapping[str, Any]) -> list[Track | Pool]:
        rules = (self.catalogue[section][rule_id] for section in ("track", "pool") for rule_id in pack.get(section, ()))
        return [rule for rule in rules if isinstance(rule, Track | Pool)]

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
        return self.moves.get(move_id) or Move(id=move_id, verbs=())

    def result(self, move: Move, outcome: str) -> Result:
        """Kept, since one roll asks for it a dozen times."""
        if (move.id, outcome) not in self._results:
            groups = (name for name, outcomes in self.band_groups.items() if outcome in outcomes)
            self._results[move.id, outcome] = move.result("any", *groups, outcome)
        return self._results[move.id, outcome]

    def reading(self, name: str) -> Reading:
        return self._readings.get(name, SUM)

    def takes(self, verb: str, move: Move | None = None) -> Mapping[str, Shape]:
        """The details of a command. A `pick` takes those of the move that it answers."""
        shapes = {**_CORE_DETAILS.get(verb, {}), **self.verb_details.get(verb, {})}
        if move:
            if move.options or verb == "pick":
                shapes["pick"] = OPTIONS
            for key in move.details:
                shapes[key] = OPTIONS if key == "pick" else self.move_details[key]
        return shapes

    def options(self, scope: Scope) -> Collection[str]:
        """Every word that `pick=` could be for this move, whatever the outcome."""
        return scope.move.options if scope.move else ()

    def goals(self, scope: Scope) -> Collection[str]:
        """Every word that `fulfil` knows."""
        return ()

    def in_play(self, table: Table, pc: str) -> bool:
        """Whether `all` includes this character."""
        return True

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        """If the intent changes an earlier roll, a test for that roll. The latest that passes is the one."""
        return None

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        """What is wrong with a homebrew rule beyond the core's checks, as (field, problem)."""
        return ()

    # Moves. Override the part that differs.

    def make(self, move: MoveInPlay) -> None:
        self.prepare(move)
        move.apply(move.rule.costs)
        if move.play.intent.verb == "roll":
            move.roll(self.check(move))
        else:
            move.use()
        self.resolve(move)

    def prepare(self, move: MoveInPlay) -> None:
        """Refuse a move that can't be made, and take costs that its data doesn't list."""

    def check(self, move: MoveInPlay) -> Check:
        raise NotImplementedError

    def resolve(self, move: MoveInPlay) -> None:
        for band in move.bands():
            if band.text and len(move.play.intent.who) == 1:
                move.play.hint(band.text)
            move.apply(band.effects)
        if move.rule.code or move.rule.options:
            move.attempt(move.rule.code or "options")

    # The other verbs. Their details are in `play.details`.

    def started(self, play: Play) -> None:
        """A session has just opened."""

    def ending(self, play: Play) -> None:
        """The open session is about to close."""

    def end_scene(self, play: Play) -> None:
        things.lapse(play, "scene")
        for pc in play.things("pc"):
            bonuses.drop(play, pc, lambda bonus: bonus.kind in ("forward", "ongoing"))

    def decided(self, play: Play) -> None:
        """Runs last in every entry, for what follows from the state however it came about."""

    def harm(self, play: Play, who: str, amount: int | None) -> None:
        raise self._lacks("harm")

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        raise self._lacks("heal")

    def fulfil(self, play: Play, who: str, goal: str) -> None:
        raise self._lacks("fulfil")

    def advance(self, play: Play, who: str) -> None:
        raise self._lacks("advance")

    def swap(self, play: Play, who: str) -> None:
        raise self._lacks("swap")

    def propose(self, play: Play, who: str) -> None:
        proposals.propose(play, who)

    def answer(self, play: Play, who: str, agrees: bool) -> None:
        proposals.answer(play, who, agrees)

    def settle(self, play: Play) -> None:
        proposals.expect_open(play)
        if play.intent.faces:
            raise Refused(f"A proposal takes no dice in {self.name}.", "Just type: tally settle")
        proposals.close(play, "declined" if play.words("proposal.declined") else "accepted")

    # For the read side.

    def review(self, evening: Evening) -> Sequence[Section]:
        return ()

    def status(self, table: Table) -> Sequence[str]:
        """Lines for `status`, beyond the tracks, pools and debts that every game gets."""
        return ()

    def standings(self, table: Table) -> Sequence[Standing]:
        return ()

    def _lacks(self, verb: str) -> Refused:
        return Refused(
            f"{self.name} has no rule for {verb}.", "Change a number with mark, clear or set; see: tally sheet WHO"
        )

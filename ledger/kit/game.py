"""What a game declares, and what it gets unless it says otherwise. docs/architecture.md shows how to add one."""

import copy
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, cast

from msgspec import Struct

from ledger.engine import debts, things
from ledger.engine.move import EffectKind, Mechanics, MoveInPlay, Stages
from ledger.engine.play import Followed, Play
from ledger.engine.sheets import Sheet
from ledger.entries import Intent, Record
from ledger.errors import Refused, UnusableFile
from ledger.events import Rolled
from ledger.forms import WHO, Hint
from ledger.inputs import Input
from ledger.kit import amounts, counters, foes, forward, hold, passives, picks, proposals, regular, shared_sheets, trade
from ledger.kit.effects import NUMBER_EFFECTS, PATH_EFFECTS, for_each
from ledger.kit.evidence import Evening
from ledger.kit.fixtures import Proposal, Session
from ledger.kit.passives import Situation
from ledger.kit.review import Outlook, Section, Standing
from ledger.model import catalogue
from ledger.model.details import Details
from ledger.model.fields import Field, Kind, Shape
from ledger.model.rulebook import Shorthand
from ledger.model.schema import Gear, Monster, Move, Passive, Pool, Rule, Track
from ledger.model.shapes import FACES, OPTIONS, Dice, Flag, Many, Number, Scope, Text, Thing, Word
from ledger.model.table import FIXTURES, Table
from ledger.values import Value

_NAME = Field("name", Text(), set=things.rename)
_OWES = Field("owes", Many(Word()), derive=debts.owes, parts=debts.owes_parts)
_CORE_DETAILS: dict[str, dict[str, Shape]] = {
    "roll": {
        "mod": Number(),
        "total": Number(),
        "outcome": Word(among=lambda scope: scope.table.game.outcomes),
        "forward": Flag(),
    },
    "start": {"absent": Many(Thing("pc")), "number": Number(1, 100_000), "title": Text()},
    "harm": {"by": Thing("npc"), "damage": FACES, "damage-total": Number(0)},
    "heal": {"heal": FACES, "heal-total": Number(0)},
    "give": {"to": Thing()},
    "sell": {"price": Number(0), "total": Number(0)},
    "note": {"about": Many(Thing()), "tag": Many(Word()), "secret": Flag(), "pin": Flag()},
}


class Sort(Struct, frozen=True):
    """A word for `add` that stands for a kind with some details filled in, as `animal` may for an item."""

    kind: str
    details: Mapping[str, Value]


class Game(Mechanics):
    """Beside these, `Rulebook` and `Mechanics` list what may be declared."""

    folder: Path  # its TOML files
    sheets: Sequence[type[Sheet]] = ()  # the fixtures may be among them, to add fields
    regular = Stages()  # what all its moves do
    irregular: Mapping[str, Stages] = {}  # by the `code` in a move's data
    vital = ""  # the field that wounds change, if it has wounds
    money = ""  # the field that prices are paid from, on a character and on the party, if it has money
    stat_blocks = "monster"  # the section that `add monster` looks in
    sorts: Mapping[str, Sort] = {}
    clocks: Collection[str] = ("clock",)  # the kinds of thing that the GM may move when time passes
    item_details: Mapping[str, Shape] = {"on": Thing("pc", "npc"), **_CORE_DETAILS["heal"]}  # of `use WHO ITEM`
    # What may be given to a debt ahead of the answer that will use it.
    may_wait: Collection[str] = ("on", "with", "when", "ally", "damage", "damage-total", "heal", "heal-total")
    passive_changes: Collection[str] = ("roll", "result")
    # Effect fields that the first release ignored, each with the value if not any. Packs from then keep their meaning.
    once_ignored: Collection[tuple[str, str, str]] = ()

    def __init__(self) -> None:
        self.sections = dict(self.sections)
        for section, schema in (("gear", Gear), (self.stat_blocks, Monster), ("track", Track), ("pool", Pool)):
            self.sections.setdefault(section, schema)
        own_steps = {"options": picks.take_options, **self.steps}
        self.steps = {code: stages.step or own_steps["options"] for code, stages in self.irregular.items()} | own_steps
        declared = {sheet.kind_name: sheet.as_kind() for sheet in self.sheets}
        usual = {sheet.kind_name: sheet.as_kind() for sheet in (Session, Proposal)}
        own = {name: declared.get(name) or usual.get(name) or Kind(name) for name in (*declared, *FIXTURES)}
        self.kinds = {
            name: shared_sheets.with_newer(kind.extended(_core_fields(name)), self._declared_fields(name))
            for name, kind in shared_sheets.with_shared(own).items()
        }
        self.effects = {**self._usual_effects(), **self.effects}
        self._shared = regular.shared_stages(self.situation)
        rules, self.newer_rules = catalogue.read_folder(self.folder)
        self.catalogue = catalogue.Catalogue(self.sections)
        self._load(rules)

    @classmethod
    def of(cls, table: Table) -> "Game":
        """A table knows its game only as a `Rulebook`."""
        return cast(Game, table.game)

    def with_pack(self, pack: Mapping[str, Any], from_first_release: bool = False) -> Self:
        game = copy.copy(self)
        game._shared = regular.shared_stages(game.situation)
        game.homebrew = self.homebrew.union(*pack.values())
        game._load(catalogue.without(pack, self.once_ignored) if from_first_release else pack)
        return game

    def _load(self, pack: Mapping[str, Any]) -> None:
        super()._load(pack)
        self._takes: dict[tuple[str, str | None], Mapping[str, Shape]] = {}
        self.kinds = dict(self.kinds)
        for owner in {rule.owner for rule in self.counters(pack)}:
            kind, own = self.kinds[owner], (rule for rule in self.counters(pack) if rule.owner == owner)
            self.kinds[owner] = kind.extended(field for rule in own for field in counters.counter_fields(kind, rule))
        for owner, field in self.fields_from_rules():
            if self.kinds[owner].first_release_field(field.name) is None:
                self.kinds[owner] = self.kinds[owner].extended([field])
        fields = (field for kind in self.kinds.values() for field in kind.fields.values())
        self.worked_out = {field.name.rpartition(".")[2] for field in fields if field.derived}

    def _declared_fields(self, kind: str) -> Iterable[Field]:
        """Those that follow from its `vital` and its `money`."""
        if kind == "npc" and self.vital:
            yield Field("looks", Text(), derive=self._looks)
        if kind in ("pc", "party") and self.money:
            yield Field(self.money, Number(), group="Purse", pool=True)

    def _looks(self, table: Table, npc: str) -> str:
        return foes.looks(table, npc, self.vital, self.is_beaten(table, npc))

    def _usual_effects(self) -> dict[str, EffectKind]:
        """Each means the same in every game. One with no harm, healing or hold lacks those."""
        effects = {**PATH_EFFECTS, **NUMBER_EFFECTS, "forward": forward.BONUS_EFFECT, "ongoing": forward.BONUS_EFFECT}
        if "hold.*" in self.kinds["pc"].fields:
            give = for_each(lambda move, who, effect: hold.give(move, who, effect.amount))
            effects["hold"] = EffectKind(give, ("to", "amount"))
        if type(self).wound is not Game.wound:
            harm = for_each(lambda move, who, effect: self.wound(move, who, effect.amount, effect.word in _PAST_ARMOR))
            heal = for_each(lambda move, who, effect: self.restore(move.play, who, effect.amount))
            effects["harm"] = EffectKind(harm, ("to", "amount", "word"), words=_PAST_ARMOR)
            effects["heal"] = EffectKind(heal, ("to", "amount"))
        return effects

    def counters(self, pack: Mapping[str, Any]) -> list[Track | Pool]:
        rules = (self.catalogue[section][rule_id] for section in ("track", "pool") for rule_id in pack.get(section, ()))
        return [rule for rule in rules if isinstance(rule, Track | Pool)]

    def fields_from_rules(self) -> Iterable[tuple[str, Field]]:
        """Fields that rules bring, homebrew too, each with its kind: a condition that a pack adds."""
        return ()

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        """What is wrong with a homebrew rule beyond the kit's checks, as (field, problem)."""
        return ()

    # Moves.

    def stages(self, rule: Move) -> Sequence[Stages]:
        irregular = self.irregular.get(rule.code)
        return (self._shared, self.regular, irregular) if irregular else (self._shared, self.regular)

    def has_move(self, table: Table, who: str, rule: Move) -> bool:
        """Whether it is theirs to make at all. If it is, the rules may still refuse it just now."""
        return table.kind(who) == "pc"

    def move_meant(self, table: Table, who: str, move: str, words: Sequence[str]) -> str:
        """For a move named by the start of its id: their own of that name, perhaps by the line's other `words`."""
        return move

    def things_as_moves(self, table: Table, who: str, verb: str) -> Mapping[str, Shorthand]:
        """Things of theirs whose names stand for a move, as a card's does, by their paths."""
        return {}

    def group_of(self, rule: Move) -> str:
        """The heading that a move is listed under, such as its class. By default, its section."""
        return next(section for section, rules in self.catalogue.items() if rules.get(rule.id) is rule)

    def abilities(self, table: Table, who: str) -> Iterable[tuple[Rule, Passive]]:
        """The passives that someone has, each with its rule."""
        return ()

    def situation(self, move: MoveInPlay) -> Situation[Any]:
        """What passives are tested against during a move."""
        words, picked = move.details.words("when"), move.details.words("pick")
        return _Usual(move.play, move.who, move.rule.id, words, move.targets, picked, move.outcome)

    def takes(self, verb: str, move: Move | None = None) -> Mapping[str, Shape]:
        """The details of a command. A `pick` takes those of the move that it answers."""
        key = (verb, move.id if move else None)
        if key not in self._takes:
            self._takes[key] = self.details_of(verb, move)
        return self._takes[key]

    def details_of(self, verb: str, move: Move | None) -> Mapping[str, Shape]:
        """What `takes` remembers."""
        shapes = {**_CORE_DETAILS.get(verb, {}), **self.verb_details.get(verb, {})}
        if move is None:
            return shapes
        if move.options or verb == "pick":
            shapes["pick"] = OPTIONS
        of_effects = (key for name in sorted(move.effect_names) for key in self._details_of_effect(name))
        for key in (*move.details, *of_effects, *self.implied(verb, move)):
            shapes[key] = OPTIONS if key == "pick" else self.move_details[key]
        if verb == "roll" and self.takes_other_dice:
            shapes["dice"] = Dice()
        if verb != "pick":
            if move.travels:
                shapes["to"] = Thing("place")
            for stages in self.stages(move):
                shapes |= stages.details
            if self.has_circumstances:
                shapes.setdefault("when", passives.WHEN)
        return shapes

    def _details_of_effect(self, name: str) -> tuple[str, ...]:
        return self.effects[name].details if name in self.effects else ()

    def implied(self, verb: str, move: Move) -> Iterable[str]:
        """The `move_details` that follow from the rest of a move's data, so that it needn't list them."""
        return ()

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        """If the intent changes an earlier roll, a test for that roll. The latest that passes is the one."""
        return None

    def can_skip_dice(self, rule: Move, details: Mapping[str, Value]) -> bool:
        """Whether these details, typed or read, may let a rolled move be made with `use`. Its stages then decide."""
        return False

    def unstored_offers(
        self, table: Table, who: str, keys: Collection[str], standing: Iterable[Record]
    ) -> list[debts.StoredDebt]:
        """What a `pick` with these details could take up from a roll of a kind that is older than the offer.

        Such a roll has to store just what it always did, so the offer is found in the story, newest entry first.
        """
        return []

    def offer_of(self, table: Table, roll: Followed) -> debts.StoredDebt | None:
        """That offer again, as the `pick` is decided. `follows` has to pass the roll."""
        return None

    def wound(self, move: MoveInPlay, who: str, amount: int, past_armor: bool) -> None:
        """The `harm` effect: as `harm WHO N` does."""
        raise self._lacks("harm")

    def restore(self, play: Play, who: str, amount: int) -> None:
        """The `heal` effect: as `heal WHO N` does."""
        raise self._lacks("heal")

    # Foes and things.

    def is_beaten(self, table: Table, npc: str) -> bool:
        return False

    def stat_block(self, block: str) -> dict[str, Value]:
        """The details of `add npc` that a block comes to."""
        return self.rule(self.stat_blocks, block, Monster).details()

    def read_data(self, document: object) -> tuple[dict[str, Any], list[str]]:
        """A parsed JSON file of the game's content, as homebrew; and the values that can't be read."""
        raise UnusableFile(f"{self.name} has no data files to read.", "Write homebrew as a .toml file.")

    def blow(self, play: Play, npc: str) -> foes.Blow | None:
        """What `harm WHO by=NPC` deals. With None, that is left to the game's own `harm`."""
        return foes.Blow(damage) if (damage := play.word(f"{npc}.damage")) else None

    def price(self, table: Table, ware: str) -> int | None:
        """Of one, if it is listed."""
        return gear.price if (gear := trade.listed_gear(table, ware)) else None

    def own_gear(self, table: Table, who: str) -> Mapping[str, Gear]:
        """Gear that only their class lists, by id."""
        return {}

    def acquire(self, play: Play, who: str, ware: str, count: int, details: Details) -> None:
        """What `buy` does once it has paid. `details` are those of `add item`."""
        trade.acquire(play, who, ware, count, details)

    def give(self, play: Play, item: str, to: str, amount: int | None) -> None:
        """What `give` does with an item. Only a game whose items have a `count` gets an `amount`, for some of one."""
        trade.give_item(play, item, to)

    def apply_item(self, play: Play, who: str, item: str) -> None:
        """What using an item does, once the use is spent."""
        if heals := play.word(f"{item}.heals"):
            self.restore(play, play.details.word("on", who), amounts.thrown(play, who, heals, "heal"))
        elif "heal" in play.details or "heal-total" in play.details:
            raise Refused(f"{play.name(item)} doesn't heal.", Hint("If it does", "set", f"{item}.heals", "d8"))

    def resale(self, table: Table, item: str) -> int | None:
        """What `sell` fetches with no `price=`, if the rules say. For an item with a `count`, it is for them all."""
        return None

    # The other verbs. Their details are in `play.details`.

    def started(self, play: Play) -> None:
        """A session has just opened."""

    def ending(self, play: Play) -> None:
        """The open session is about to close."""

    def end_scene(self, play: Play) -> None:
        things.lapse(play, "scene")
        forward.end_with_the_scene(play)

    def decided(self, play: Play) -> None:
        """Runs last in every entry, for what follows from the state however it came about."""

    def harm(self, play: Play, who: str, amount: int | None) -> None:
        raise self._lacks("harm")

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        raise self._lacks("heal")

    def goals(self, scope: Scope) -> Collection[str]:
        """Every word that `fulfil` knows."""
        return ()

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
        proposals.settle(play)

    # For the read side.

    def facts(self, records: Sequence[Record]) -> Mapping[str, Value]:
        """More values under a move's entry, such as `last.hits`. `records` are that entry and its later answers."""
        return {}

    def parts_of(self, table: Table, path: str) -> Iterable[tuple[str, Value]]:
        """What a stored value is made of, for `why`, if something such as equipment has a share in it."""
        return ()

    def offers(self, table: Table, who: str) -> Iterable[Hint]:
        """What someone may take now beside their moves: the goals to fulfil, the advances and the swaps."""
        return ()

    def creation(self, given: Mapping[str, str]) -> Iterable[tuple[str, Input]]:
        """The questions that make a character, given the details chosen so far."""
        return ()

    def review(self, evening: Evening) -> Sequence[Section]:
        return ()

    def outlook(self, table: Table, pc: str) -> Outlook:
        """For `prep`."""
        return Outlook()

    def status(self, table: Table) -> Sequence[str]:
        """Lines for `status`, beyond the tracks, pools and debts that every game gets."""
        return ()

    def standings(self, table: Table, thing: str = "") -> Sequence[Standing]:
        """All of them, or those of one character or faction."""
        return ()

    def _lacks(self, verb: str) -> Refused:
        hint = Hint("Change a number with mark, clear or set; see", "sheet", WHO)
        return Refused(f"{self.name} has no rule for {verb}.", hint)


_PAST_ARMOR = ("direct", "all", "pierces")  # each game had its own word for it


class _Usual(Situation[Passive], frozen=True):
    def passives(self) -> Iterable[tuple[Rule, Passive]]:
        return Game.of(self.table).abilities(self.table, self.who)


def _core_fields(kind: str) -> tuple[Field, ...]:
    if kind in ("gm", "party"):
        return (_OWES,)
    return () if kind in FIXTURES else (_NAME, _OWES)

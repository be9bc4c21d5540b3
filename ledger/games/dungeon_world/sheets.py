"""Adventurers, their items and companions, and the monsters and hirelings that they meet."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, partial

from ledger import limits
from ledger.engine import Sheet
from ledger.engine.declaring import flag, number, switch, word, words
from ledger.errors import Refused
from ledger.forms import Hint
from ledger.games.dungeon_world.schema import (
    ANY_RACE,
    CharacterClass,
    DungeonMove,
    DungeonPassive,
    moves_of,
    spell_named,
)
from ledger.games.dungeon_world.words import (
    HOLD_GIVER,
    MAINTAINED_SPELL,
    MOVE,
    SPELL,
    Casting,
    RolledMove,
    StoredCasting,
)
from ledger.kit.forward import bonus
from ledger.kit.hold import hold
from ledger.kit.passives import CIRCUMSTANCE, WHEN
from ledger.model import Details, Many, Number, Owned, Rule, Scope, Shape, Table, Text, Thing, Word, listed_as
from ledger.model.rulebook import Rulebook
from ledger.model.shapes import FACES, Dice, Loose
from ledger.names import Spellings, slug
from ledger.values import Value

SCORES = {name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")}
DEBILITIES = {"str": "weak", "dex": "shaky", "con": "sick", "int": "stunned", "wis": "confused", "cha": "scarred"}
TOP_SCORE, TOP_LEVEL = 18, 10
_STEPS_UP_AT = (4, 6, 9, 13, 16, 18)
_CLASSLESS = CharacterClass()
_LANDS = ("forest", "plains", "desert", "mire", "delta", "depths", "islands", "sea", "mountains", "north", "wasteland")
_APPETITES = ("destruction", "power", "pleasures", "conquest", "riches", "glory")
_STATS = Spellings({stat: stat for stat in SCORES} | {score: stat for stat, score in SCORES.items()})

STAT = Word(among=lambda scope: _STATS)
PC, CREATURE = Thing("pc"), Thing("npc", "pc")
MOVE_DETAILS = {"on": Many(CREATURE, ordered=True), "with": Owned("item"), "when": WHEN, "ally": PC}
_CONDITIONS = {
    "on": CREATURE,
    "for": RolledMove(),
    "when": CIRCUMSTANCE,
}


def _races(scope: Scope) -> list[str]:
    return sorted({move.race for move in scope.table.game.moves_as(DungeonMove) if move.race} - {ANY_RACE})


def _gear_options(scope: Scope) -> list[str]:
    classes = scope.table.game.rules("class", CharacterClass).values()
    return list(dict.fromkeys(option for each in classes for option in each.gear_options))


class Piercing(Shape):
    """A number, or `all`. A field holds either `as_a_word`."""

    def __init__(self, *, as_a_word: bool = False) -> None:
        self.as_a_word = as_a_word

    def parse(self, text: str, scope: Scope, key: str) -> Value:
        amount = "all" if slug(text) == "all" else Number(0).parse(text or "0", scope, key)
        return (str(amount) if amount else None) if self.as_a_word else amount

    def choices(self, scope: Scope) -> Collection[str]:
        return ("all", "1", "2")


class DungeonRules(Sheet, kind="rules"):
    miss_xp = switch(True)
    encumbrance = switch(True)
    camp_rounding = word(Word("down", "up"), default="down", group="Switches", always=True)
    last_breath_bonuses = switch(False)
    forward_stacks = switch(True)
    fixed_damage_bonuses = switch(False)
    aid_needs_bond = switch(False)


class DungeonParty(Sheet, kind="party"):
    met = words(lapses="start", quiet=True, fixed=True)
    journey_rollers = words(lapses="scene", quiet=True)
    journey_days = number(lapses="scene", quiet=True)
    journey_saving = number(lapses="scene", quiet=True)


class Possession(Sheet, kind="item", owners=("pc",), main="uses", details={"like": listed_as("gear")}):
    armor = number(group="Item")
    damage = number(lo=-1000, group="Item", signed=True)
    piercing, weight, uses = (number(group="Item") for _ in range(3))
    tags = words(group="Tags")
    enhancements = words(group="Tags")
    carried = flag(default=True, group="Item", always=True, lapses="given")
    cures = flag(label="cures a debility", group="Item", since=2)
    enchanted = words(SPELL, ordered=True, lapses="given", label="enchanted by", group="Tags", since=2)

    def is_any(self, *tags: str) -> bool:
        return any(tag in self.tags for tag in tags)


class AnimalCompanion(Sheet, kind="companion", owners=("pc",)):
    ferocity = number(hi="ferocity.max", group="Companion", always=True)
    ferocity_max = number(name="ferocity.max", hi=1000, label="max ferocity")
    cunning, armor, instinct = (number(hi=1000, group="Companion", always=True) for _ in range(3))
    trainings = number(group="Companion")
    tags = words(group="Tags")


class Mortal(Sheet):
    """Anyone with HP."""

    hp = number(hi="hp.max", label="HP", group="Combat", always=True, boxes=True, counts="left")
    hp_max = number(name="hp.max", label="max HP")
    armor = number(group="Combat")
    state = word(Word("up", "down"), default="up", group="Combat", status=True)

    @property
    def is_beaten(self) -> bool:
        """Also true of one who has left play."""
        return self.state.value in ("", "down", "dead")


class MonsterOrHireling(Mortal, kind="npc"):
    damage = word(Dice(or_flat=True), group="Combat", since=2)
    piercing = word(Piercing(as_a_word=True), group="Combat", since=2)
    attack = word(Text(), group="Combat", since=2)
    attack_tags = words(label="attack tags", group="Combat", since=2)
    tags = words(group="Tags", since=2)
    loyalty = number(lo=-limits.NUMBER, group="Hireling", signed=True)
    forward = bonus()
    ongoing = bonus()


def stat_parts(stat: str, pc: "Adventurer") -> list[tuple[str, int]]:
    """What the score gives, then any debility."""
    score = pc.number_named(SCORES[stat]).value
    parts = [(f"{SCORES[stat]} {score}", sum(score >= step for step in _STEPS_UP_AT) - 3)]
    return [*parts, (DEBILITIES[stat], -1)] if pc.flag_named(DEBILITIES[stat]) else parts


class Adventurer(Mortal, kind="pc", details={"gear": Many(Word(among=_gear_options, free=True), ordered=True)}):
    """Max HP is worked out in `health.py`, the die in `damage.py`, load in `gear.py`, and spells in
    `spellbooks.py` and `castings.py`."""

    class_ = word(listed_as("class"), group="Character")
    race = word(Loose(among=_races), group="Character")
    alignment = word(Word("good", "lawful", "neutral", "chaotic", "evil"), group="Character")
    level = number(default=1, lo=1, hi=TOP_LEVEL, group="Character")
    cleric_level = number(hi=TOP_LEVEL, label="cleric level", group="Character")
    wizard_level = number(label="wizard level", group="Character", since=2)
    wizard_since = number(hi=TOP_LEVEL, quiet=True, fixed=True, since=2)  # the level at which it was 1
    strength, dexterity, constitution, intelligence, wisdom, charisma = (
        number(default=10, lo=1, hi=TOP_SCORE, group="Scores") for _ in SCORES
    )
    str_, dex, con, int_, wis, cha = (
        number(label=stat.upper(), group="Modifiers", always=True, signed=True, announce=True).summing(
            partial(stat_parts, stat)
        )
        for stat in SCORES
    )
    hp = Mortal.hp.again()
    hp_max = Mortal.hp_max.again(announce=True)
    hp_extra = number(name="hp.extra", lo=-1000, hi=1000, label="extra HP", signed=True)
    state = word(Word("up", "dying", "stable", "doomed", "dead"), default="up", group="Combat", status=True)
    armor = number(group="Combat", always=True, status=True, announce=True)
    damage = word(group="Combat", announce=True)
    xp = number(label="XP", group="Character", always=True, status=True)

    @number(name="xp.next", label="XP for the next level", since=2).summing
    def xp_next(self) -> list[tuple[str, int]]:
        return [("level", self.level.value), ("base", self.level_cost - self.level.value)]

    mentor = flag(group="Character")
    retired = flag(group="Character", status=True)
    weak, shaky, sick, stunned, confused, scarred = (
        flag(details={"by": CREATURE}, group="Debilities", status=True) for _ in DEBILITIES
    )

    @words()
    def debilities(self) -> tuple[str, ...]:
        return tuple(sorted(self.marked_debilities))

    weight = number(group="Gear", always=True)
    load = number(group="Gear", always=True)

    @number(label="over load", group="Gear", status=True, announce=True)
    def overload(self) -> int:
        return max(0, self.weight.value - self.load.value)

    @words()
    def items(self) -> tuple[str, ...]:
        return tuple(sorted(item.handle for item in self.carried))

    ammo, rations, coins, preparation = (number(group="Gear", pool=True) for _ in range(4))

    @words(label="starting", group="Moves")
    def class_moves(self) -> tuple[str, ...]:
        return tuple(move.id for move in self.all_moves.values() if move.playbook and move.id not in self.moves)

    moves = words(MOVE, label="advanced moves", group="Moves")
    trick = word(listed_as("move"), label="special trick", group="Moves")
    set_up = words(quiet=True, since=2)  # the moves that are made only once, and have been

    # `spells` and `spell-budget` rank after `species`, so that `sp` still means that.
    spells = words(SPELL, label="spellbook", group="Spells", since=3)
    prepared = words(SPELL, ordered=True, group="Spells", since=2)
    rotes = words(group="Spells", since=2)
    forgotten = words(SPELL, ordered=True, group="Spells", since=2)
    maintained = words(MAINTAINED_SPELL, ordered=True, group="Spells", status=True, announce=True, since=2)
    cast_penalty = number(label="cast penalty", group="Spells", signed=True, announce=True, since=2)
    spell_budget = number(label="spell budget", group="Spells", since=3)
    favored, borrowed = (words(SPELL, group="Spells", since=2) for _ in range(2))
    enchanted = words(SPELL, ordered=True, label="enchanted by", group="Spells", since=2)
    castings = words(StoredCasting(), ordered=True, quiet=True, fixed=True, since=2)  # oldest first
    crossed = words(quiet=True, fixed=True, since=2)  # spells that were readied by a class other than their own

    land = words(Word(*_LANDS, free=True), group="Nature", since=2)
    essences = words(group="Nature", since=2)
    form = word(group="Nature", status=True, since=2)
    form_traits = words(label="form is", group="Nature", since=2)
    form_boost = word(STAT, label="form boosts", group="Nature", since=2)
    form_flaw = word(STAT, label="form weakens", group="Nature", since=2)
    balance = number(
        details={"on": CREATURE, "heal": FACES, "heal-total": Number(0)}, group="Nature", pool=True, since=2
    )
    appetites = words(Word(*_APPETITES, free=True), group="Character", since=2)
    advisers = words(ordered=True, quiet=True, fixed=True, since=2)  # each as BONUS:WHO

    bonds = number(name="bonds.*", hi=100, label="bonds with *", group="Bonds").for_each(PC)
    quest = flag(label="on a quest", group="Vows", status=True)
    quest_terms = words(label="terms", group="Vows", quiet=True)
    sworn = word(CREATURE, label="sworn against", group="Vows", status=True)
    hold = hold(
        {**MOVE_DETAILS, "damage": FACES, "damage-total": Number(), "shunt": MAINTAINED_SPELL},
        label="* hold",
        givers=HOLD_GIVER,
    )
    ward = word(CREATURE, lapses="scene", group="Hold", quiet=True)
    halving = flag(lapses="scene", label="halves next blow", group="Hold", status=True)
    roles = words(lapses="scene", quiet=True)
    journey_rations = number(lapses="scene", quiet=True)
    forward = bonus(_CONDITIONS)
    ongoing = bonus(_CONDITIONS)
    aid = bonus()
    armor_forward = bonus(label="armor forward")
    damage_forward = words(
        Word("d4", "d6", "d8", "d10", "d12"),
        ordered=True,
        details={"on": CREATURE},
        label="damage forward",
        status=True,
    )
    better_aid = number(hi=100, label="next aid", group="Hold", signed=True, status=True)
    met = words(lapses="start", quiet=True, fixed=True)

    @property
    def in_play(self) -> bool:
        return self.state.value != "dead" and not self.retired

    @property
    def playbook(self) -> CharacterClass:
        found = self.game.catalogue["class"].get(self.class_.value)
        return found if isinstance(found, CharacterClass) else _CLASSLESS

    @property
    def all_moves(self) -> Mapping[str, DungeonMove]:
        return moves_of(self.game, self.class_.value, self.race.value, self.moves.value)

    @property
    def passives(self) -> list[tuple[Rule, DungeonPassive]]:
        """Those of their moves from A to Z, less any that a spell bars; and then those of the spells on them."""
        # One roll asks some twenty times, so this reads the paths without making a cell of each.
        word, listed, who = self.table.word, self.table.words, self.path
        own = _passives_of_moves(
            self.game, word(f"{who}.class"), word(f"{who}.race"), listed(f"{who}.moves"), listed(f"{who}.castings")
        )
        return [*own, *spells_on(self.table, who)]

    @property
    def in_force(self) -> list[Casting]:
        return [Casting.read(stored) for stored in self.castings.value]

    @property
    def marked_debilities(self) -> list[str]:
        return [debility for debility in DEBILITIES.values() if self.flag_named(debility)]

    @property
    def companion(self) -> AnimalCompanion | None:
        return next(iter(AnimalCompanion.owned_by(self)), None)

    @property
    def carried(self) -> list[Possession]:
        return [item for item in Possession.owned_by(self) if item.carried]

    @property
    def bonded(self) -> list[str]:
        return [pc for pc in self.table.things("pc") if self.bonds[pc]]

    @property
    def level_cost(self) -> int:
        return self.level.value + 7

    def is_trick(self, move_id: str) -> bool:
        """Whether a move came by Special Trick, and so works only with the companion."""
        trick = self.trick.value
        return bool(trick) and move_id in (trick, *self.game.move_as(trick, DungeonMove).grants)


@lru_cache(maxsize=256)
def _passives_of_moves(
    game: Rulebook, playbook: str, race: str, advanced: tuple[str, ...], castings: tuple[str, ...]
) -> tuple[tuple[Rule, DungeonPassive], ...]:
    in_force = (spell_named(game, Casting.read(stored).spell) for stored in castings)
    barred = [spell.playbook for spell in in_force if spell.bars == "class"]
    moves = (move for move in moves_of(game, playbook, race, advanced).values() if move.playbook not in barred)
    return tuple((move, passive) for move in moves for passive in move.passive)


def spells_on(table: Table, thing: str) -> list[tuple[Rule, DungeonPassive]]:
    """The passives of the ongoing spells on a character or an item."""
    spells = (spell_named(table.game, spell) for spell in Sheet(table, thing).list_named("enchanted").value)
    return [(spell, passive) for spell in spells for passive in spell.passive]


def player(table: Table, who: str, does: str) -> Adventurer:
    refusal = f"Only a player character {does}, and {{name}} isn't one."
    return Adventurer.named(table, who, refusal, Hint("See them", "status"))


def mortal(table: Table, who: str) -> Mortal:
    if table.kind(who) not in ("pc", "npc"):
        raise Refused(f"{table.name(who)} has no HP.", "Name a player character or an npc.")
    return Adventurer(table, who) if table.kind(who) == "pc" else MonsterOrHireling(table, who)


def mortals(table: Table, things: Iterable[str]) -> list[Mortal]:
    """Those of these things that are still in play, and have HP."""
    return [mortal(table, who) for who in things if table.kind(who) in ("pc", "npc")]


def _start_full(name: str, sheet: Sheet, details: Details) -> None:
    """Either of a number and its maximum stands for the other."""
    details.setdefault(f"{name}.max", details.number(name))
    details.setdefault(name, details.number(f"{name}.max"))


MonsterOrHireling.before_adding(partial(_start_full, "hp"))
Possession.uses.default(lambda item: 1 if item.word_named("heals") else 0)
AnimalCompanion.before_adding(partial(_start_full, "ferocity"))
SHEETS = (Adventurer, MonsterOrHireling, Possession, AnimalCompanion, DungeonParty, DungeonRules)

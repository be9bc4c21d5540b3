"""The things in play and their paths."""

from collections.abc import Callable, Iterable

from ledger import limits
from ledger.games.dungeon_world import companions, gear, health, held, levels, picks, words
from ledger.games.dungeon_world.characters import DEBILITIES, SCORES, TOP_LEVEL, TOP_SCORE, Character
from ledger.games.dungeon_world.passives import Situation
from ledger.games.dungeon_world.schema import moves_in
from ledger.rules.bonuses import bonus_field
from ledger.rules.details import Details
from ledger.rules.fields import Field, Kind, switch
from ledger.rules.play import Play
from ledger.rules.shapes import FACES, OPTIONS, Flag, Many, Number, Scope, Word, listed_as
from ledger.rules.table import Table

_ANY_MOVE = Word(among=lambda scope: scope.table.game.words_for["roll"])
_CONDITIONS = {"on": words.CREATURE, "for": _ANY_MOVE, "when": words.CIRCUMSTANCE}
_SPENDING = {
    "pick": OPTIONS,
    "on": words.TARGETS,
    "ally": words.PC,
    "with": words.ITEM,
    "when": words.WHEN,
    "damage": FACES,
    "damage-total": Number(),
}
_MET = Field("met", Many(Word()), lapses="start", quiet=True, fixed=True)
_TAGS = Field("tags", Many(Word()), group="Tags")


def _hp(default: Callable[[Table, str], int] | None = None) -> Field:
    return Field(
        "hp",
        default=default,
        hi="hp.max",
        mark=health.gain_hp,
        clear=health.clear_hp,
        set=health.set_hp,
        label="HP",
        group="Combat",
        always=True,
        boxes=True,
        counts="left",
    )


def _modifier(stat: str) -> Field:
    def parts(table: Table, who: str) -> Iterable[tuple[str, int]]:
        return Character(table, who).modifier(stat)

    return Field(stat, parts=parts, label=stat.upper(), group="Modifiers", always=True, signed=True, announce=True)


def _debility(name: str) -> Field:
    return Field(
        name,
        Flag(),
        mark=lambda play, path, amount: health.set_debility(play, path, True),
        set=health.set_debility,
        details={"by": words.CREATURE},
        group="Debilities",
        status=True,
    )


def _races(scope: Scope) -> list[str]:
    return sorted({move.race for move in moves_in(scope.table.game) if move.race})


def _item_names(table: Table, who: str) -> tuple[str, ...]:
    return tuple(sorted(item.rpartition(".")[2] for item in Character(table, who).items))


def _class_moves(table: Table, who: str) -> tuple[str, ...]:
    pc = Character(table, who)
    return tuple(move.id for move in pc.moves.values() if move.playbook and move.id not in pc.advanced)


def _settle_in(play: Play, who: str, details: Details) -> None:
    levels.set_moves(play, f"{who}.moves", play.words(f"{who}.moves"))
    if not play.number(f"{who}.hp") and "state" not in details:
        health.fall(play, who)


def _full(name: str) -> Callable[[Play, str, Details], None]:
    """Either of a number and its maximum stands for the other."""

    def prepare(play: Play, thing: str, details: Details) -> None:
        details.setdefault(f"{name}.max", details.number(name))
        details.setdefault(name, details.number(f"{name}.max"))

    return prepare


PC = Kind(
    "pc",
    (
        Field("class", listed_as("class"), group="Character"),
        Field("race", words.Loose(among=_races), group="Character"),
        Field("alignment", Word("good", "lawful", "neutral", "chaotic", "evil"), group="Character"),
        Field("level", default=1, lo=1, hi=TOP_LEVEL, group="Character"),
        Field("cleric-level", hi=TOP_LEVEL, label="cleric level", group="Character"),
        *(Field(score, default=10, lo=1, hi=TOP_SCORE, group="Scores") for score in SCORES.values()),
        *map(_modifier, SCORES),
        _hp(lambda table, who: table.number(f"{who}.hp.max")),
        Field("hp.max", parts=health.most_hp, label="max HP", announce=True),
        Field("hp.extra", lo=-1000, hi=1000, label="extra HP", signed=True),
        Field(
            "state",
            Word("up", "dying", "stable", "doomed", "dead"),
            "up",
            set=health.set_state,
            group="Combat",
            status=True,
        ),
        Field(
            "armor",
            parts=lambda table, who: gear.armor(Situation(Character(table, who))),
            group="Combat",
            always=True,
            status=True,
            announce=True,
        ),
        Field("damage", Word(), derive=lambda table, who: Character(table, who).playbook.damage, group="Combat"),
        Field("xp", mark=levels.mark_xp, label="XP", group="Character", always=True, status=True),
        Field("mentor", Flag(), group="Character"),
        Field("retired", Flag(), group="Character", status=True),
        *map(_debility, DEBILITIES.values()),
        Field("debilities", Many(Word()), derive=lambda table, who: tuple(sorted(Character(table, who).debilities))),
        Field("weight", parts=gear.weight, group="Gear", always=True),
        Field("load", parts=gear.load, group="Gear", always=True),
        Field("overload", derive=gear.overload, label="over load", group="Gear", status=True, announce=True),
        Field("items", Many(Word()), derive=_item_names),
        *(Field(name, group="Gear", pool=True) for name in ("ammo", "rations", "coins", "preparation")),
        Field("class-moves", Many(Word()), derive=_class_moves, label="starting", group="Moves"),
        Field("moves", Many(listed_as("move")), set=levels.set_moves, label="advanced moves", group="Moves"),
        Field("trick", listed_as("move"), label="special trick", group="Moves"),
        Field("bonds.*", slot=words.PC, hi=100, label="bonds with *", group="Bonds"),
        Field("quest", Flag(), label="on a quest", group="Vows", status=True),
        Field("quest-terms", Many(Word()), label="terms", group="Vows", quiet=True),
        Field("sworn", words.CREATURE, label="sworn against", group="Vows", status=True),
        Field(
            "hold.*",
            slot=listed_as("move"),
            lapses="scene",
            spend=picks.spend_hold,
            details=_SPENDING,
            label="* hold",
            group="Hold",
            status=True,
        ),
        Field("ward", words.CREATURE, lapses="scene", group="Hold", quiet=True),
        Field("halving", Flag(), lapses="scene", label="halves next blow", group="Hold", status=True),
        Field("roles", Many(Word()), lapses="scene", quiet=True),
        Field("journey-rations", lapses="scene", quiet=True),
        bonus_field("forward", _CONDITIONS),
        bonus_field("ongoing", _CONDITIONS),
        bonus_field("aid"),
        bonus_field("armor-forward"),
        Field(
            held.DAMAGE_FORWARD,
            Many(Word("d4", "d6", "d8", "d10", "d12"), ordered=True),
            set=held.set_damage_forward,
            clear=lambda play, path, amount: held.set_damage_forward(play, path, ()),
            details={"on": words.CREATURE},
            label="damage forward",
            status=True,
        ),
        Field("better-aid", hi=100, label="next aid", group="Hold", signed=True, status=True),
        _MET,
    ),
    added=_settle_in,
)
NPC = Kind(
    "npc",
    (
        _hp(),
        Field("hp.max", label="max HP"),
        Field("armor", group="Combat"),
        Field("state", Word("up", "down"), "up", group="Combat", status=True),
        Field("loyalty", lo=-limits.NUMBER, group="Hireling", signed=True),
        bonus_field("forward"),
        bonus_field("ongoing"),
    ),
    prepare=_full("hp"),
)
ITEM = Kind(
    "item",
    (
        Field("armor", group="Item"),
        Field("damage", lo=-1000, group="Item", signed=True),
        *(Field(name, group="Item") for name in ("piercing", "weight", "uses")),
        _TAGS,
        Field("enhancements", Many(Word()), group="Tags"),
        Field("carried", Flag(), True, group="Item", always=True),
    ),
    owners=("pc",),
    prepare=gear.stock,
    main="uses",
)
COMPANION = Kind(
    "companion",
    (
        Field("ferocity", hi="ferocity.max", group="Companion", always=True),
        Field("ferocity.max", hi=1000, label="max ferocity"),
        *(Field(name, hi=1000, group="Companion", always=True) for name in ("cunning", "armor", "instinct")),
        Field("trainings", parts=companions.trainings, group="Companion"),
        _TAGS,
    ),
    owners=("pc",),
    prepare=_full("ferocity"),
    added=companions.join,
)
RULES = Kind(
    "rules",
    (
        switch("miss-xp", True),
        switch("encumbrance", True),
        switch("camp-rounding", "down", "up"),
        switch("last-breath-bonuses", False),
        switch("forward-stacks", True),
        switch("fixed-damage-bonuses", False),
        switch("aid-needs-bond", False),
    ),
)
PARTY = Kind(
    "party",
    (
        _MET,
        Field("journey-rollers", Many(Word()), lapses="scene", quiet=True),
        Field("journey-days", lapses="scene", quiet=True),
        Field("journey-saving", lapses="scene", quiet=True),
    ),
)
KINDS = (PC, NPC, ITEM, COMPANION, PARTY, RULES)

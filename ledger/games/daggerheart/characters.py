"""The sheets: player characters, adversaries, the GM and the party."""

from collections.abc import Iterator

from msgspec import structs

from ledger.games.daggerheart import conditions, death, gold, levels, stress
from ledger.games.daggerheart.schema import TRAITS
from ledger.rules import bonuses
from ledger.rules.fields import Field, Kind, switch, track
from ledger.rules.shapes import Flag, Many, Thing, Word, listed_as
from ledger.rules.table import Table

DAMAGE_TYPES = Many(Word("physical", "magic"))
_HOPE_SLOTS, _MOST_SLOTS = 6, 12
_BONUS_CONDITIONS = {"on": Thing("pc", "npc"), "for": listed_as("move")}


def _slots(field: Field, size: int, least: int, most: int) -> tuple[Field, Field]:
    marked, maximum = track(structs.replace(field, counts="marked"), size, most)
    return marked, structs.replace(maximum, lo=least, label=f"{field.label} slots")


def _hope_slots(table: Table, pc: str) -> Iterator[tuple[str, int]]:
    yield "slots", _HOPE_SLOTS
    yield "scars", -table.number(f"{pc}.scars")


def _starting_hope(table: Table, pc: str) -> int:
    return min(2, table.number(f"{pc}.hope.max"))


def _major(table: Table, pc: str) -> Iterator[tuple[str, int]]:
    yield "armor", table.number(f"{pc}.major.base")
    yield "level", table.number(f"{pc}.level")


def _severe(table: Table, pc: str) -> Iterator[tuple[str, int]]:
    base, level = table.number(f"{pc}.severe.base"), table.number(f"{pc}.level")
    yield ("armor", base) if base else ("level again, unarmored", level)
    yield "level", level


def _starting_level(table: Table, pc: str) -> int:
    """A replacement for someone dead or retired joins at the party's level."""
    return levels.party_level(table) if any(death.is_gone(table, other) for other in table.things("pc")) else 1


_HP = Field("hp", label="HP")
_STRESS = Field("stress", label="Stress", mark=stress.force, pay=stress.pay)
_SHARED = (
    Field("resist", DAMAGE_TYPES, label="resists", group="Defense"),
    Field("immune", DAMAGE_TYPES, label="immune to", group="Defense"),
    *conditions.FIELDS,
    bonuses.bonus_field("forward", _BONUS_CONDITIONS),
    bonuses.bonus_field("ongoing", _BONUS_CONDITIONS),
)

PC = Kind(
    "pc",
    (
        Field("level", default=_starting_level, lo=1, hi=levels.TOP, group="Level", always=True),
        Field("tier", derive=levels.tier_of, group="Level", always=True, announce=True),
        Field("proficiency", default=levels.tier_of, lo=1, hi=12, label="Proficiency", group="Level", always=True),
        *(Field(trait, lo=-20, hi=20, group="Traits", signed=True, always=True) for trait in TRAITS),
        Field(
            "hope",
            default=_starting_hope,
            hi="hope.max",
            label="Hope",
            group="Tracks",
            boxes=True,
            pool=True,
            always=True,
        ),
        Field("hope.max", parts=_hope_slots, label="Hope slots", announce=True),
        *_slots(_HP, 6, 1, _MOST_SLOTS),
        *_slots(_STRESS, 6, 1, _MOST_SLOTS),
        Field("armor", hi="armor.max", label="armor", group="Tracks", boxes=True, counts="marked", always=True),
        Field("armor.max", hi=_MOST_SLOTS, label="Armor Score", group="Defense", always=True),
        Field("evasion", default=10, hi=100, label="Evasion", group="Defense", always=True),
        Field("major", parts=_major, label="Major", group="Defense", always=True, announce=True),
        Field("severe", parts=_severe, label="Severe", group="Defense", always=True, announce=True),
        Field("major.base", hi=1000, label="base Major"),
        Field("severe.base", hi=1000, label="base Severe"),
        *_SHARED,
        Field("state", Word(*death.STATES), "ok", group="Now", status=True),
        Field("scars", hi=_HOPE_SLOTS, group="Now"),
        Field("downtime", hi=10, label="downtime moves left", group="Now"),
        Field("tag-teamed", Flag(), lapses="start", label="Tag Team started", group="Now", quiet=True),
        Field("marked-traits", Many(Word(*TRAITS)), label="marked traits", group="Advances"),
        Field("advancements", Many(Word(), ordered=True), label="slots taken", group="Advances", quiet=True),
        *gold.FIELDS,
    ),
)
NPC = Kind(
    "npc",
    (
        *_slots(_HP, 6, 1, 100),
        *_slots(_STRESS, 6, 0, 100),
        Field("difficulty", default=10, hi=100, label="Difficulty", group="Defense", always=True),
        Field("major", hi=1000, label="Major", group="Defense"),
        Field("severe", hi=1000, label="Severe", group="Defense"),
        *_SHARED,
        Field(
            "defeated",
            Flag(),
            derive=lambda table, npc: not table.room(f"{npc}.hp"),
            group="Conditions",
            status=True,
            announce=True,
        ),
    ),
)
GM = Kind("gm", (Field("fear", hi=12, label="Fear", group="Pools", boxes=True, pool=True, always=True),))
PARTY = Kind(
    "party",
    (
        Field("level", derive=lambda table, party: levels.party_level(table), group="Level", always=True),
        Field("milestone", hi=levels.TOP, label="milestone level", group="Level"),
        Field("short-rests", label="short rests", group="Rests", status=True),
        Field("rest", Word("short", "long"), label="latest rest", group="Rests", quiet=True),
        Field("resting", Flag(), group="Rests", quiet=True),
    ),
)
RULES = Kind(
    "rules",
    (
        switch("help-stacks", False),
        switch("stress-overflow", "once", "each"),
        switch("massive-damage", False),
        switch("reaction-resources", False),
    ),
)

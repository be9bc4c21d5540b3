"""The shape of Ryuutama's data, shipped and homebrew alike."""

from typing import Annotated, Literal

from msgspec import Meta, field

from ledger.rules.schema import Amount, Count, Effect, Move, Rule
from ledger.rules.table import Table

STATS = ("str", "dex", "int", "spi")
STATUSES = ("injury", "poison", "sickness", "exhaustion", "muddled", "shock")
SEASONS = ("spring", "summer", "autumn", "winter")
SHARE = r"^[0-9]{1,3}(/[1-9][0-9]{0,2})?$"
Stat = Literal["str", "dex", "int", "spi"]


class Action(Move, frozen=True, rename="kebab"):
    """A check, or a move with no dice. Its `stat` is one stat or two: `str+dex`.

    A check of the day's routine says who it is `rolled-by`. A `daily` one is refused a second time, and one made
    `instead-of` another must come before it and keeps its roller out of it.
    """

    against: Literal["", "terrain"] = ""
    modifier: Amount = 0
    combat_stat: str = ""
    armor_hinders: bool = False
    concentration: bool = True
    rolled_by: Literal["", "everyone", "one"] = ""
    optional: bool = False
    daily: bool = False
    instead_of: str = ""
    role: str = ""
    trade: str = field(default="", name="class")


class Weapon(Action, frozen=True, rename="kebab"):
    details: tuple[str, ...] = ("damage", "damage-total")
    damage: Stat = "str"
    damage_modifier: Amount = 0


class Hazard(Move, frozen=True):
    verbs: tuple[Literal["roll", "use"], ...] = ("use",)
    status: str = "injury"
    strength: Count = 4


class Status(Rule, frozen=True):
    lowers: tuple[Stat, ...] = ()


class Terrain(Rule, frozen=True):
    """`water` is what a traveller drinks there in a day."""

    number: Count = 6
    movement: Annotated[str, Meta(pattern=SHARE)] = "1"
    water: Count = 1


class Weather(Rule, frozen=True):
    modifier: Amount = 0


class Night(Rule, frozen=True):
    """What an outcome of Camping does to each traveller in the morning, and to that day's Condition checks."""

    effects: tuple[Effect, ...] = ()
    condition: Amount = 0


class Trait(Rule, frozen=True):
    """A type, or a class skill that is always on. `checks` are bonuses by move."""

    checks: dict[str, Amount] = {}
    hp: Count = 0
    mp: Count = 0
    carrying: Count = 0
    damage: Count = 0
    concentration: Count = 0


class Trade(Rule, frozen=True):
    """A class. `skills` are the passive ones: a rolled skill names its class itself."""

    skills: tuple[str, ...] = ()


class Gear(Rule, frozen=True):
    """What an item of this name starts with."""

    armor: Count = 0
    penalty: Count = 0
    dodge: Count = 0
    sleeps: Count = 0
    holds: Count = 0
    suits: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    bonus: Amount = 0


class Food(Rule, frozen=True, rename="kebab"):
    """`condition` is a bonus on the next Condition check. At `sickens-at` Condition or less, it costs half one's MP."""

    condition: Amount = 0
    sickens_at: Amount | None = None
    spoils: bool = False


class Level(Rule, frozen=True):
    """Levels count up in order of `xp`. `pick` is the list on the sheet that gains a word."""

    xp: Annotated[int, Meta(ge=0)] = 0
    points: Count = 3
    stat: bool = False
    pick: Literal["", "speciality", "immunity", "class", "type", "season"] = ""


class Award(Rule, frozen=True):
    """Session XP for a hardest terrain + weather of at least `target`."""

    target: Count = 0
    xp: Annotated[int, Meta(ge=0, le=100_000)] = 0


class Figure(Rule, frozen=True):
    """A lone number that a table may read otherwise."""

    value: Count = 0


def figure(table: Table, name: str) -> int:
    return table.game.rule("figure", name, Figure).value

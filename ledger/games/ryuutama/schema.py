"""The shape of Ryuutama's data, shipped and homebrew alike."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from ledger.model import Effect, Move, Passive, Rule, Table
from ledger.model.schema import Amount, Count, Gear, Monster, Numbers
from ledger.values import Value

CHARACTERS = ("pc", "npc")
STATS = ("str", "dex", "int", "spi")
PAIRS = (*STATS, *(f"{first}+{second}" for first in STATS for second in STATS))
PASSED, FAILED = ("critical", "success"), ("failure", "fumble")
STATUSES = ("injury", "poison", "sickness", "exhaustion", "muddled", "shock")
ANYWHERE = "any"  # what an item suits, if that is all terrain and weather
SEASONS = ("spring", "summer", "autumn", "winter")
MENU = ("fresh", "ration", "delicious", "disgusting")  # the order in which upkeep eats
FRACTION = r"^[0-9]{1,3}(/[1-9][0-9]{0,2})?$"
Stat = Literal["str", "dex", "int", "spi"]
DieSize = Literal[0, 2, 4, 6, 8, 10, 12, 20]


class JourneyMove(Move, frozen=True, rename="kebab"):
    """A check, or a move with no dice. Its `stat` is one stat or two: `str+dex`.

    A check of the day's routine says who it is `rolled-by`. A `daily` one is refused a second time, and one made
    `instead-of` another must come before it and keeps its roller out of it. One that is no character's own is
    `listed-for` the party or the GM.
    """

    refers = {"combat_stat": PAIRS, "role": "role", "trade": "class", "instead_of": "move"}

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
    listed_for: Literal["", "party", "gm"] = ""


class Weapon(JourneyMove, frozen=True, rename="kebab"):
    details: tuple[str, ...] = ("damage", "damage-total")
    damage: Stat = "str"
    damage_modifier: Amount = 0


class Hazard(Move, frozen=True):
    refers = {"status": STATUSES, "verbs": ("use",)}

    verbs: tuple[Literal["roll", "use"], ...] = ("use",)
    status: Annotated[str, Meta(min_length=1)] = "injury"
    strength: Count = 4


class StatusRule(Rule, frozen=True):
    refers = {"id": STATUSES}

    lowers: tuple[Stat, ...] = ()


class Terrain(Rule, frozen=True):
    """`water` is what a traveller drinks there in a day."""

    number: Count = 6
    movement: Annotated[str, Meta(pattern=FRACTION)] = "1"
    water: Count = 1


class Weather(Rule, frozen=True):
    modifier: Amount = 0


class Night(Rule, frozen=True):
    """What an outcome of Camping does to each traveller in the morning, and to that day's Condition checks."""

    refers = {"id": (*PASSED, *FAILED)}

    effects: tuple[Effect, ...] = ()
    condition: Amount = 0

    def circumstances(self) -> Iterator[str]:
        return (effect.when for effect in self.effects)


class Talent(Rule, frozen=True):
    """A type, or a class skill that is always on. `checks` are bonuses by move, and so many `animals` eat free."""

    refers = {"checks": "move"}

    checks: dict[str, Amount] = {}
    hp: Count = 0
    mp: Count = 0
    carrying: Count = 0
    damage: Count = 0
    concentration: Count = 0
    animals: Count = 0
    passive: tuple[Passive, ...] = ()


class Trade(Rule, frozen=True):
    """A class. `skills` are those that are always on: a rolled skill names its class itself."""

    refers = {"skills": "skill"}

    skills: tuple[str, ...] = ()


class MonsterBlock(Monster, frozen=True):
    """`hp` and `mp` are its maxima, and each stat is the size of a die."""

    hp: Count = 0
    mp: Count = 0
    str_: DieSize = field(default=0, name="str")
    dex: DieSize = 0
    int_: DieSize = field(default=0, name="int")
    spi: DieSize = 0
    condition: Count = 0
    initiative: Count = 0
    armor: Count = 0
    level: Count = 0
    accuracy: str = ""
    damage: str = ""

    def details(self) -> dict[str, Value]:
        return {f"{key}.max" if key in ("hp", "mp") else key: value for key, value in super().details().items()}


class TravelGear(Gear, frozen=True):
    refers = {"checks": "move"}

    size: Count | None = None
    armor: Count = 0
    penalty: Count = 0
    dodge: Count = 0
    sleeps: Count = 0
    holds: Count = 0
    suits: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    bonus: Amount = 0
    cursed: bool = False
    count: Count = 0
    capacity: Count = 0
    animal: bool = False
    riders: Count = 0
    weapon: str = ""
    accuracy: Amount = 0
    damage: Amount = 0
    hp: Count = 0
    mp: Count = 0

    def details(self) -> dict[str, Value]:
        return super().details() | ({} if self.size is None else {"size": self.size})


class ListedSpell(Numbers, frozen=True):
    """What a spell of this name starts with."""

    usual_example = "add spell ash.{id}"
    adds = "spell"

    mp: Count = 0
    damage: str = ""
    heals: str = ""
    status: str = ""
    strength: Annotated[int, Meta(ge=1, le=1000)] = 4
    resisted: bool | None = None

    def details(self) -> dict[str, Value]:
        return super().details() | ({} if self.resisted is None else {"resisted": self.resisted})


class Food(Rule, frozen=True, rename="kebab"):
    """`condition` is a bonus on the next Condition check. At `sickens-at` Condition or less, it costs half one's MP."""

    refers = {"id": MENU}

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


class HouseFigure(Rule, frozen=True):
    """A lone number that a table may read otherwise."""

    value: Count = 0


def figure(table: Table, name: str) -> int:
    return table.game.rule("figure", name, HouseFigure).value

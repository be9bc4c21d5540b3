"""The paths of travellers, NPCs, items and the party, and how they are laid out."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import structs

from ledger import limits
from ledger.errors import Refused
from ledger.games.ryuutama import land, levels, supplies
from ledger.games.ryuutama.checks import CHECK
from ledger.games.ryuutama.schema import SEASONS, STATS, STATUSES, Gear
from ledger.games.ryuutama.traveller import CHARACTERS, NPC_SIZES, SIZES, Traveller
from ledger.rules import bonuses
from ledger.rules.details import Details
from ledger.rules.fields import Field, Kind, switch
from ledger.rules.play import Play
from ledger.rules.shapes import Flag, Many, Number, Word, listed_as
from ledger.rules.table import Table
from ledger.values import Value

_T = TypeVar("_T")
_MOVE = Word(among=lambda scope: scope.table.game.moves)
_SURROUNDINGS = Many(listed_as("terrain", "weather"))
_STATUSES = Many(Word(*STATUSES))
_POOLS = {"hp": "str", "mp": "spi"}


def _of(read: Callable[[Traveller], _T]) -> Callable[[Table, str], _T]:
    return lambda table, who: read(Traveller(table, who))


def _not_counted(play: Play, path: str, amount: int | None) -> None:
    raise Refused(f"{play.label(path)} is a die size, a d{play.number(path)}.", f"Use: tally set {path} SIZE")


def _stat(stat: str, sizes: tuple[int, ...]) -> Iterator[Field]:
    def sources(traveller: Traveller) -> list[tuple[str, Value]]:
        steps = [(source, f"a size {'up' if step > 0 else 'down'}") for source, step in traveller.steps(stat)]
        return [(stat.upper(), f"d{traveller.number(stat)}"), *steps]

    name, shape = stat.upper(), Number(among=sizes)
    yield Field(stat, shape, 6, sizes[0], sizes[-1], mark=_not_counted, clear=_not_counted, label=name, group="Stats")
    die = _of(lambda traveller: traveller.die(stat))
    yield Field(f"{stat}.die", derive=die, parts=_of(sources), label=f"{name} die", announce=True)


def _dice(traveller: Traveller) -> str:
    return " · ".join(f"{stat.upper()} d{traveller.die(stat)}" for stat in STATS)


_DICE = Field("dice", Word(), derive=_of(_dice), label="rolls", group="Today")


def _pool(name: str, shown: bool = True) -> Field:
    def full(table: Table, who: str) -> int:
        return table.number(f"{who}.{name}.max")

    def floor(table: Table, who: str) -> int:
        """A worse Condition stops a further fall sooner, but gives back no HP that is already lost."""
        return min(0, -table.number(f"{who}.condition"), table.number(f"{who}.hp")) if name == "hp" else 0

    field = Field(name, default=full, lo=floor, hi=f"{name}.max", label=name.upper(), group="Health", counts="left")
    return structs.replace(field, always=True, status=shown)


def _character(sizes: tuple[int, ...], is_pc: bool) -> tuple[Field, ...]:
    return (
        *(field for stat in STATS for field in _stat(stat, sizes)),
        _pool("hp"),
        _pool("mp", shown=is_pc),
        Field("state", Word("ok", "fainted", "dying", "dead"), "ok", group="Health", status=True),
        Field("condition", lo=-limits.NUMBER, group="Today", always=is_pc, status=True),
        Field("boost", Word(*STATS), group="Today"),
        bonuses.bonus_field("bonus", {"for": _MOVE}),
        *(Field(status, group="Statuses", status=True) for status in STATUSES),
        Field("statuses", _STATUSES, derive=_of(Traveller.statuses)),
        Field("relieved", _STATUSES, lapses="scene", label="relieved of", group="Statuses", status=True),
        Field("treated", Flag(), quiet=True),
        Field("today", Many(_MOVE), quiet=True),
        Field("initiative", lo=-limits.NUMBER, lapses="scene", group="Combat", status=True),
        Field("defense", derive=_of(Traveller.defense), group="Combat"),
        Field("armor", parts=_of(Traveller.armor), group="Combat", announce=True),
        Field("load", parts=_of(Traveller.load), group="Pack", always=is_pc, announce=True),
        Field("load.max", parts=_of(Traveller.max_load), label="limit", group="Pack" * is_pc),
        Field("class", Many(listed_as("class")), group="Traveller"),
        Field("type", Many(listed_as("type"), ordered=True), group="Traveller"),
        Field("immunity", _STATUSES, group="Traveller"),
    )


def _spend_xp(play: Play, path: str, amount: int) -> None:
    play.require(False, "spend-xp", "XP is never spent: it only adds up.", f"To take some back: tally clear {path} N")
    play.drain(path, amount)


PC = Kind(
    "pc",
    (
        *_character(SIZES, is_pc=True),
        Field("hp.max", parts=_of(Traveller.max_hp), label="max HP", announce=True),
        Field("mp.max", parts=_of(Traveller.max_mp), label="max MP", announce=True),
        *(Field(f"{name}.extra", hi=1000, label=f"{name.upper()} from levels", quiet=True) for name in _POOLS),
        Field("fumbles", label="fumble points", group="Health", pool=True),
        Field("hunger", label="days short", group="Statuses", status=True),
        Field("role", Many(listed_as("role")), group="Traveller"),
        Field("mastered", Many(listed_as("weapon")), group="Combat"),
        Field("speciality", _SURROUNDINGS, group="Traveller"),
        Field("season", Many(Word(*SEASONS)), label="favoured season", group="Traveller"),
        Field("level", derive=levels.level, group="Level", announce=True),
        Field("xp", spend=_spend_xp, label="XP", group="Level", always=True),
        Field("advances", derive=levels.waiting, label="levels to take", group="Level", status=True, announce=True),
        Field("taken", hi=1000, label="levels taken", quiet=True),
        structs.replace(_DICE, status=True),  # last, since a glance that is cut short should keep the statuses
    ),
)


def _twice(stat: str) -> Callable[[Table, str], int]:
    return lambda table, who: 2 * table.number(f"{who}.{stat}")


def _prepare_npc(play: Play, npc: str, details: Details) -> None:
    """A monster's block gives its HP and MP outright, whatever its stats."""
    for name, stat in _POOLS.items():
        if details.number(name) > 2 * details.number(stat, 6):
            details.setdefault(f"{name}.max", details[name])


def _set_armor(play: Play, path: str, value: Value) -> None:
    npc = Traveller(play, path.partition(".")[0])
    worn = sum(amount for _, amount in npc.worn("armor"))
    play.put(npc.path("hide"), (value if isinstance(value, int) else 0) - worn)


NPC = Kind(
    "npc",
    (
        *_character(NPC_SIZES, is_pc=False),
        *(Field(f"{name}.max", default=_twice(stat), label=f"max {name.upper()}") for name, stat in _POOLS.items()),
        Field("armor", parts=_of(Traveller.armor), set=_set_armor, group="Combat", announce=True),
        Field("hide", quiet=True),
        Field("level", hi=1000, group="Combat"),
        _DICE,
    ),
    prepare=_prepare_npc,
)


def _prepare_item(play: Play, item: str, details: Details) -> None:
    """Standard gear brings its numbers, whether it is named by `gear=` or by the item's own name."""
    if gear := play.game.rules("gear", Gear).get(details.word("gear") or item.rpartition(".")[2]):
        for name in ("armor", "penalty", "dodge", "sleeps", "holds", "suits", "checks", "bonus"):
            if value := getattr(gear, name):
                details.setdefault(name, value)
    works_worn = any(details.get(name) for name in ("armor", "suits", "cursed")) and not details.get("sleeps")
    if works_worn and "equipped" not in details and not item.startswith("party."):
        play.hint(f"It does nothing until it is worn: tally set {item}.equipped yes")


def _gives(table: Table, item: str) -> str:
    """Every item has a bonus, but only one that suits something has a use for it."""
    checks = ", ".join(table.words(f"{item}.checks"))
    return f"{table.number(f'{item}.bonus'):+} {checks}" if table.words(f"{item}.suits") else ""


ITEM = Kind(
    "item",
    (
        Field("size", default=1, hi=1000, group="Item"),
        Field("equipped", Flag(), group="Item"),
        Field("suits", _SURROUNDINGS, group="Item"),
        Field("bonus", default=1, lo=-1000, hi=1000, signed=True),
        Field("checks", Many(_MOVE), ("travel",)),
        Field("gives", Word(), derive=_gives, group="Item"),
        *(Field(name, hi=1000, group="Item") for name in ("armor", "penalty", "dodge", "sleeps", "holds")),
        Field("cursed", Flag(), group="Item"),
    ),
    owners=(*CHARACTERS, "party"),
    details={"gear": listed_as("gear")},
    prepare=_prepare_item,
)


def _today(field: Field) -> Field:
    return structs.replace(field, group="Journey", always=True, status=True)


PARTY = Kind(
    "party",
    (
        _today(Field("day", default=1, lo=1)),
        _today(Field("terrain", listed_as("terrain"), "grassland")),
        _today(Field("weather", listed_as("weather"), "clear")),
        _today(Field("target", parts=land.target_parts, announce=True)),
        _today(Field("movement", land.Share(), derive=land.movement, parts=land.movement_factors, announce=True)),
        Field("distance", land.Share(), "0", group="Journey", status=True),
        Field("pace.*", land.Share(), slot=_MOVE, label="pace from *", quiet=True),
        *(Field(f"lost.{day}", listed_as("terrain"), quiet=True) for day in ("today", "yesterday")),
        Field("today", Many(_MOVE), quiet=True),
        Field("tents", Flag(), True, group="Camp", always=True),
        Field("camp", Word(*CHECK.outcomes), group="Camp", status=True),
        Field("rest", lo=-1000, hi=1000, label="Condition from camp", group="Camp", signed=True, status=True),
        *supplies.FIELDS,
    ),
)

RULES = Kind(
    "rules",
    (switch("ties-cure", True), switch("resist-hazards", True), switch("upkeep", False), switch("support-target", 5)),
)

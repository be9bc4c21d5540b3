"""Travellers, NPCs and the party: what each holds, and what follows from that."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

from msgspec import structs

from ledger import limits
from ledger.engine import NumberCell, Sheet, things
from ledger.engine.declaring import Declaration, Declared, Hooks, Parts, flag, number, word, words
from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint, Input, name_for
from ledger.games.ryuutama.belongings import MOVE, Belonging
from ledger.games.ryuutama.schema import CHARACTERS, FAILED, PASSED, SEASONS, STATS, STATUSES, StatusRule, Talent, Trade
from ledger.games.ryuutama.sums import StatDice
from ledger.games.ryuutama.switches import JourneyRules
from ledger.kit import forward
from ledger.model import Field, Number, Scope, Shape, Table, Word, listed_as
from ledger.values import quote

SIZES = (4, 6, 8, 10, 12)
_NPC_SIZES = (2, *SIZES, 20)
_SURROUNDINGS = listed_as("terrain", "weather")


def stepped(size: int, steps: int) -> int:
    """A die so many sizes up or down. No step leads out of d4..d12, though an NPC may start outside it."""
    place = max(0, min(len(_NPC_SIZES) - 1, bisect_left(_NPC_SIZES, size) + steps))
    return max(min(size, SIZES[0]), min(max(size, SIZES[-1]), _NPC_SIZES[place])) if steps else size


def _stat(stat: str) -> tuple[Declared[NumberCell, int], Declared[NumberCell, int]]:
    """Its permanent die size, and the size that it rolls now."""

    def refuse_counting(being: "Being", size: NumberCell, amount: int | None) -> None:
        raise Refused(f"{size.label} is a die size, a d{size.value}.", Hint("Use", "set", size, Input("size")))

    def sources(being: "Being") -> Parts:
        yield stat.upper(), f"d{being.number_named(stat).value}"
        yield from ((source, f"a size {'up' if step > 0 else 'down'}") for source, step in being.steps(stat))

    size = number(SIZES, default=6, lo=SIZES[0], hi=SIZES[-1], label=stat.upper(), group="Stats")
    Hooks(size, object).on_mark(refuse_counting)
    Hooks(size, object).on_clear(refuse_counting)
    die = number(name=f"{stat}.die", label=f"{stat.upper()} die", announce=True).summing(sources)
    return size, die(lambda being: being.die(stat))


class Being(Sheet):
    """What player characters and NPCs share."""

    str_, str_die = _stat("str")
    dex, dex_die = _stat("dex")
    int_, int_die = _stat("int")
    spi, spi_die = _stat("spi")
    hp = number(hi="hp.max", label="HP", group="Health", counts="left", always=True, status=True)
    mp = number(hi="mp.max", label="MP", group="Health", counts="left", always=True, status=True)
    state = word(Word("ok", "fainted", "dying", "dead"), default="ok", group="Health", status=True)
    condition = number(lo=-limits.NUMBER, group="Today", always=True, status=True)
    boost = word(Word(*STATS), group="Today")
    bonus = forward.bonus({"for": MOVE})
    injury, poison, sickness, exhaustion, muddled, shock = (number(group="Statuses", status=True) for _ in STATUSES)

    @words(Word(*STATUSES))
    def statuses(self) -> tuple[str, ...]:
        return tuple(status for status in STATUSES if self.number_named(status))

    relieved = words(Word(*STATUSES), lapses="scene", label="relieved of", group="Statuses", status=True)
    treated = flag(quiet=True)
    today = words(MOVE, quiet=True)
    initiative = number(lo=-limits.NUMBER, lapses="scene", group="Combat", status=True)
    defense = number(group="Combat")
    armor = number(group="Combat", announce=True)

    @number(group="Pack", always=True, announce=True).summing
    def load(self) -> Parts:
        return [(item.name, item.bulk) for item in Belonging.owned_by(self) if not (item.equipped or item.in_)]

    @number(name="load.max", label="limit", group="Pack").summing
    def load_max(self) -> Parts:
        yield "STR + 3", self.str_.value + 3
        yield from ((talent.id, talent.carrying) for talent in self.talents if talent.carrying)
        yield "levels", max(0, Traveller(self.table, self.path).level.value - 1)

    class_ = words(listed_as("class"), group="Traveller")
    type_ = words(listed_as("type"), ordered=True, group="Traveller")
    immunity = words(Word(*STATUSES), group="Traveller")
    hp_max = number(name="hp.max", label="max HP")
    mp_max = number(name="mp.max", label="max MP")

    @property
    def in_play(self) -> bool:
        return self.state.value != "dead"

    @property
    def worn(self) -> list[Belonging]:
        return [item for item in Belonging.owned_by(self) if item.equipped]

    @property
    def in_hand(self) -> list[Belonging]:
        """The equipped weapon. Only a ruling makes it several."""
        return [item for item in self.worn if item.weapon.value]

    def wielding(self, kind: str) -> list[Belonging]:
        """The weapon whose numbers an attack of that kind adds, if they have one in hand."""
        return [item for item in self.in_hand if item.weapon.value == kind][:1]

    @property
    def talents(self) -> list[Talent]:
        """Types, a repeated one twice, then the skills that are always on."""
        types, skills = self.game.rules("type", Talent), self.game.rules("skill", Talent)
        trades = self.game.rules("class", Trade)
        learned = dict.fromkeys(skill for name in self.class_.value if name in trades for skill in trades[name].skills)
        return [
            *(types[name] for name in self.type_.value if name in types),
            *(skills[name] for name in learned if name in skills),
        ]

    def forget_initiative(self, cause: str = "") -> None:
        self.initiative.reset(cause)

    def beats(self, strength: int) -> bool:
        """Whether today's Condition is a match for a status of that strength."""
        condition = self.condition.value
        return condition > strength or (condition == strength and JourneyRules(self.table).ties_cure.value)

    def steps(self, stat: str, waking: bool = False) -> Iterator[tuple[str, int]]:
        """What moves a die. On `waking`, for the Condition check, there is no boost and every status counts."""
        if not waking and self.boost.value == stat:
            yield "boost", 1
        for status in self.statuses.value:
            silent = not waking and (self.beats(self.number_named(status).value) or status in self.relieved)
            if not silent and stat in self.game.rule("status", status, StatusRule).lowers:
                yield status, -1

    def die(self, stat: str, waking: bool = False) -> int:
        return stepped(self.number_named(stat).value, sum(step for _, step in self.steps(stat, waking)))


def _dice(being: Being) -> str:
    return " · ".join(f"{stat.upper()} d{being.die(stat)}" for stat in STATS)


class Traveller(Being, kind="pc"):
    """A player character. The rules read an NPC through this sheet too, and find empty what it lacks."""

    hp_max = number(name="hp.max", label="max HP", announce=True)
    mp_max = number(name="mp.max", label="max MP", announce=True)
    hp_extra = number(name="hp.extra", hi=1000, label="HP from levels", quiet=True)
    mp_extra = number(name="mp.extra", hi=1000, label="MP from levels", quiet=True)
    fumbles = number(label="fumble points", group="Health", pool=True)
    hunger = number(label="days short", group="Statuses", status=True)
    role = words(listed_as("role"), group="Traveller")
    mastered = words(listed_as("weapon"), group="Combat")
    speciality = words(_SURROUNDINGS, group="Traveller")
    season = words(Word(*SEASONS), label="favoured season", group="Traveller")
    level = number(group="Level", announce=True)
    xp = number(label="XP", group="Level", always=True)
    advances = number(label="levels to take", group="Level", status=True, announce=True)
    str_start = number(SIZES, name="str.start", label="starting STR", group="Level", since=2)
    spi_start = number(SIZES, name="spi.start", label="starting SPI", group="Level", since=2)
    str_first = number(SIZES, name="str.first", hi=SIZES[-1], quiet=True, since=2)
    spi_first = number(SIZES, name="spi.first", hi=SIZES[-1], quiet=True, since=2)
    taken = number(hi=1000, label="levels taken", quiet=True)
    dice = word(label="rolls", group="Today", status=True)(_dice)  # last: a glance cut short keeps the statuses


class Stranger(Being, kind="npc"):
    """An NPC or a monster."""

    hide = number(quiet=True)
    level = number(hi=1000, group="Combat")
    accuracy = word(StatDice(2), group="Combat", since=2)
    damage = word(StatDice(), group="Combat", since=2)
    dice = word(label="rolls", group="Today")(_dice)

    def forget_initiative(self, cause: str = "") -> None:
        """A monster's is printed with its accuracy, and stays."""
        if not self.accuracy.value:
            super().forget_initiative(cause)

    def end_scene(self) -> None:
        self.relieved.reset(things.LAPSED)
        self.forget_initiative(things.LAPSED)

    @classmethod
    def fields_of(cls, declared: Declaration[Any, Any]) -> Iterable[Field]:
        """A traveller's fields in the same places, with a wider range of dice and less on show."""
        wide = {"shape": Number(among=_NPC_SIZES), "lo": _NPC_SIZES[0], "hi": _NPC_SIZES[-1]}
        settings: dict[str, dict[str, Any]] = dict.fromkeys(STATS, wide)
        settings |= {"mp": {"status": False}, "condition": {"always": False}}
        settings |= {"load": {"always": False}, "load.max": {"group": ""}}
        settings |= {"relieved": {"lapses": ""}, "initiative": {"lapses": ""}}  # see `end_scene`
        return [structs.replace(field, **settings.get(field.name, {})) for field in super().fields_of(declared)]


def character(table: Table, who: str) -> Traveller:
    """For a name that was typed, and so might be anything's."""
    table.expect(who)
    if table.kind(who) not in CHARACTERS:
        hint = Hint("Name a character, or add one", "add", "npc", name_for())
        raise Refused(f"{table.name(who)} has no stats or HP.", hint)
    return Traveller(table, who)


class Marches(Shape):
    """An exact number of days' march, stored as `3/2`."""

    def parse(self, text: str, scope: Scope, key: str) -> str:
        if not re.fullmatch(r"[0-9]{1,9}(/[1-9][0-9]{0,3}|\.[0-9]{1,3})?", text):
            raise NotUnderstood(f"{key} counts days of marching, and {quote(text)} doesn't.", "Type it like 2 or 3/2.")
        return str(Fraction(text))


class TravelParty(Sheet, kind="party"):
    day = number(default=1, lo=1, group="Journey", always=True, status=True)
    terrain = word(listed_as("terrain"), default="grassland", group="Journey", always=True, status=True)
    weather = word(listed_as("weather"), default="clear", group="Journey", always=True, status=True)
    target = number(group="Journey", always=True, status=True, announce=True)
    movement = word(Marches(), group="Journey", always=True, status=True, announce=True)
    distance = word(Marches(), default="0", group="Journey", status=True)
    pace = word(Marches(), name="pace.*", label="pace from *", quiet=True).for_each(MOVE)
    lost_today = word(listed_as("terrain"), name="lost.today", quiet=True)
    lost_yesterday = word(listed_as("terrain"), name="lost.yesterday", quiet=True)
    today = words(MOVE, quiet=True)
    tents = flag(default=True, group="Camp", always=True)
    camp = word(Word(*PASSED, *FAILED), group="Camp", status=True)
    rest = number(lo=-1000, hi=1000, label="Condition from camp", group="Camp", signed=True, status=True)
    food, water, herbs = (number(group="Supplies", pool=True, always=True) for _ in range(3))
    fresh = number(label="fresh food", group="Supplies", status=True)
    delicious = number(label="delicious food", group="Supplies", status=True)
    disgusting = number(label="disgusting food", group="Supplies", status=True)

    @number(group="Supplies").summing
    def beds(self) -> Parts:
        return self._in_the_baggage(lambda item: item.sleeps.value)

    @number(label="room for water", group="Supplies").summing
    def barrels(self) -> Parts:
        return self._in_the_baggage(lambda item: item.holds.value)

    @number(group="Supplies", announce=True, since=3).summing  # later than `at`, which keeps `party.a`
    def animals(self) -> Parts:
        return self.herd

    @property
    def herd(self) -> list[tuple[str, int]]:
        return self._in_the_baggage(lambda item: item.animal.value)

    def _in_the_baggage(self, of_one: Callable[[Belonging], int]) -> list[tuple[str, int]]:
        return [(item.name, of_one(item) * item.how_many) for item in self.baggage if of_one(item)]

    @property
    def baggage(self) -> list[Belonging]:
        """The items of everyone present, and the party's own."""
        return [item for owner in (*Traveller.present(self.table), self) for item in Belonging.owned_by(owner)]

"""What follows from a character's sheet: today's dice, maxima, load and armor."""

from bisect import bisect_left
from collections.abc import Iterator

from ledger.errors import Refused
from ledger.games.ryuutama.schema import STATUSES, Status, Trade, Trait
from ledger.rules.table import Table

CHARACTERS = ("pc", "npc")
SIZES = (4, 6, 8, 10, 12)
NPC_SIZES = (2, *SIZES, 20)
Parts = Iterator[tuple[str, int]]


def stepped(size: int, steps: int) -> int:
    """No step leads out of d4..d12, though an NPC may start outside it."""
    place = max(0, min(len(NPC_SIZES) - 1, bisect_left(NPC_SIZES, size) + steps))
    return max(min(size, SIZES[0]), min(max(size, SIZES[-1]), NPC_SIZES[place])) if steps else size


class Traveller:
    """A player character or an NPC."""

    def __init__(self, table: Table, who: str) -> None:
        self.table, self.who = table, who

    @classmethod
    def named(cls, table: Table, who: str) -> "Traveller":
        """For a name that was typed, and so might be anything's."""
        table.expect(who)
        if table.kind(who) not in CHARACTERS:
            raise Refused(f"{table.name(who)} has no stats or HP.", "Name a character, or add one: tally add npc NAME")
        return cls(table, who)

    @property
    def name(self) -> str:
        return self.table.name(self.who)

    @property
    def is_pc(self) -> bool:
        return self.table.kind(self.who) == "pc"

    @property
    def is_dead(self) -> bool:
        return self.table.word(self.path("state")) == "dead"

    def path(self, name: str) -> str:
        return f"{self.who}.{name}"

    def number(self, name: str) -> int:
        return self.table.number(self.path(name))

    def words(self, name: str) -> tuple[str, ...]:
        return self.table.words(self.path(name))

    def traits(self) -> list[Trait]:
        """Types, a repeated one twice, then passive skills."""
        game = self.table.game
        types, skills, trades = game.rules("type", Trait), game.rules("skill", Trait), game.rules("class", Trade)
        learned = dict.fromkeys(
            skill for name in self.words("class") if name in trades for skill in trades[name].skills
        )
        return [
            *(types[name] for name in self.words("type") if name in types),
            *(skills[name] for name in learned if name in skills),
        ]

    # Statuses and dice.

    def statuses(self) -> tuple[str, ...]:
        return tuple(status for status in STATUSES if self.number(status))

    def beats(self, strength: int) -> bool:
        """Whether today's Condition is a match for a status of that strength."""
        condition = self.number("condition")
        return condition > strength or (condition == strength and self.table.flag("rules.ties-cure"))

    def steps(self, stat: str, waking: bool = False) -> Parts:
        """What moves a die. On `waking`, for the Condition check, there is no boost and every status counts."""
        if not waking and self.table.word(self.path("boost")) == stat:
            yield "boost", 1
        for status in self.statuses():
            silent = not waking and (self.beats(self.number(status)) or status in self.words("relieved"))
            if not silent and stat in self.table.game.rule("status", status, Status).lowers:
                yield status, -1

    def die(self, stat: str, waking: bool = False) -> int:
        return stepped(self.number(stat), sum(step for _, step in self.steps(stat, waking)))

    # Sums, as the parts that `why` lists.

    def max_hp(self) -> Parts:
        yield "twice STR", 2 * self.number("str")
        yield from ((trait.id, trait.hp) for trait in self.traits() if trait.hp)
        yield "levels", self.number("hp.extra")

    def max_mp(self) -> Parts:
        yield "twice SPI", 2 * self.number("spi")
        yield from ((trait.id, trait.mp) for trait in self.traits() if trait.mp)
        yield "levels", self.number("mp.extra")

    def max_load(self) -> Parts:
        yield "STR + 3", self.number("str") + 3
        yield from ((trait.id, trait.carrying) for trait in self.traits() if trait.carrying)
        yield "levels", max(0, self.number("level") - 1)

    def load(self) -> Parts:
        for item in self.table.things("item", self.who):
            if not self.table.flag(f"{item}.equipped"):
                yield self.table.name(item), self.table.number(f"{item}.size")

    def armor(self) -> Parts:
        if hide := self.number("hide"):
            yield "hide", hide
        yield from self.worn("armor")

    def equipped(self) -> list[str]:
        return [item for item in self.table.things("item", self.who) if self.table.flag(f"{item}.equipped")]

    def worn(self, quality: str) -> Parts:
        """The equipped items that have some of this, by name."""
        for item in self.equipped():
            if amount := self.table.number(f"{item}.{quality}"):
                yield self.table.name(item), int(amount)

    def defense(self) -> int:
        """The number to hit them, and 0 if it isn't known yet."""
        return max([0, self.number("initiative"), *(dodge for _, dodge in self.worn("dodge"))])

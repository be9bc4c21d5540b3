"""What Dungeon World adds to a passive's conditions: the companion, the weapon, the target, 12+ and Special Trick."""

from collections.abc import Callable, Iterable, Mapping

from ledger.engine import MoveInPlay, Reminder
from ledger.games.dungeon_world.schema import DungeonMove, DungeonPassive, Spell, spell_named
from ledger.games.dungeon_world.sheets import Adventurer, Possession, spells_on
from ledger.kit.passives import Boost, Situation
from ledger.model import Rule, Table

_CONDITIONS: Mapping[str, Callable[[Adventurer], object]] = {
    "unarmored": lambda pc: not any(item.armor for item in pc.carried),
    "unburdened": lambda pc: pc.weight.value < pc.load.value,
    "near-death": lambda pc: pc.hp.value < max(1, pc.con.value),
    # A Druid from before these moves had numbers keeps the old ones, until they are given a land.
    "rooted": lambda pc: pc.land.value or pc.class_.value != "druid",
}


class DungeonSituation(Situation[DungeonPassive], frozen=True):
    """`tags` are those of the `item` in `with=`, and `total` is the roll's."""

    tags: tuple[str, ...] = ()
    total: int = 0
    item: str = ""

    @property
    def pc(self) -> Adventurer:
        return Adventurer(self.table, self.who)

    def passives(self) -> Iterable[tuple[Rule, DungeonPassive]]:
        return self.table.remembered(_passives, self.who, self.item)

    def holds(self, passive: DungeonPassive) -> bool:
        # Healing with nobody named is taken to be an ally's; a blow with nobody named could be anyone's.
        targets = self.targets or (("",) if passive.target in ("", "ally") else ())
        return (
            super().holds(passive)
            and (not passive.weapon or any(tag in self.tags for tag in passive.weapon))
            and (not passive.companion or self.worth(passive) != 0)
            and not any(word in self.words for word in passive.except_when)
            and (not passive.form or passive.form in self.pc.form_traits)
            and all(_CONDITIONS[condition](self.pc) for condition in passive.provided)
            and any(self.reaches(passive, target) for target in targets)
        )

    def reaches(self, passive: DungeonPassive, target: str) -> bool:
        match passive.target:
            case "sworn":
                return target == self.pc.sworn.value
            case "unsworn":
                return self.pc.sworn.value not in ("", target)
            case "ally":
                return target != self.who
        return True

    def is_in(self, band: str) -> bool:
        return self.total >= 12 if band == "12+" else super().is_in(band)

    def worth(self, passive: DungeonPassive) -> int:
        if passive.companion and (companion := self.pc.companion):
            return passive.amount + companion.number_named(passive.companion).value
        return passive.amount + (self.pc.number_named(passive.plus).value if passive.plus else 0)

    def wanted(self, source: Rule, passive: DungeonPassive) -> list[tuple[str, ...]]:
        wanted = super().wanted(source, passive)
        return [*wanted, ("companion",)] if self.pc.is_trick(source.id) else wanted

    def reminder(self, boost: Boost[DungeonPassive]) -> Reminder:
        passive = boost.passive
        unit = "" if passive.changes in ("roll", "interference", "stat", "any-last-breath") else f" {passive.changes}"
        if passive.dice:
            return Reminder(boost.missing, f"{boost.title} (+{passive.dice}{unit})", passive.changes)
        size = f"{boost.amount:+}" if boost.amount else passive.stat.upper()
        return Reminder(boost.missing, f"{boost.title} ({size}{unit})" if size else boost.title)


def _passives(table: Table, who: str, item: str) -> list[tuple[Rule, DungeonPassive]]:
    """By id from A to Z, which is the order that their dice are typed in."""
    return sorted(Adventurer(table, who).passives + spells_on(table, item), key=lambda each: each[0].id)


def situation(move: MoveInPlay) -> DungeonSituation:
    words, item = (*move.details.words("when"), *rule_of(move).implies), item_of(move)
    picks, tags = move.details.words("pick"), item.tags.value if item else ()
    return DungeonSituation(
        move.play,
        move.who,
        move.rule.id,
        words,
        move.targets,
        picks,
        move.outcome,
        tags,
        move.total_or_zero,
        item.path if item else "",
    )


def rule_of(move: MoveInPlay) -> DungeonMove:
    return move.game.move_as(move.rule.id, DungeonMove)


def spell_of(move: MoveInPlay) -> Spell | None:
    return spell_named(move.game, move.details.word("spell")) if move.details.word("spell") else None


def maker_of(move: MoveInPlay) -> Adventurer:
    return Adventurer(move.play, move.who)


def item_of(move: MoveInPlay, key: str = "with") -> Possession | None:
    return Possession(move.play, move.details.word(key)) if move.details.word(key) else None

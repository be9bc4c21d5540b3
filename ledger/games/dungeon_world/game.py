"""Dungeon World's declarations, and which rule answers to which command."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from ledger.engine import Play, Stages
from ledger.entries import Intent, Record
from ledger.events import Rolled
from ledger.forms import Hint
from ledger.games.dungeon_world import (
    aid,
    appetites,
    blows,
    castings,
    companions,
    creating,
    damage,
    downtime,
    extras,
    gear,
    healing,
    health,
    held,
    journeys,
    levels,
    making,
    menus,
    rolling,
    session,
    shapeshifting,
    spellbooks,
    spells,
    wares,
)
from ledger.games.dungeon_world.schema import (
    CHANGES,
    SECOND_SPELLINGS,
    CharacterClass,
    DungeonMove,
    GroupQuestion,
    MonsterBlock,
    Spell,
    StandardGear,
    spell_named,
)
from ledger.games.dungeon_world.shares import HEALING_DICE
from ledger.games.dungeon_world.sheets import (
    CREATURE,
    DEBILITIES,
    MOVE_DETAILS,
    PC,
    SCORES,
    SHEETS,
    STAT,
    Adventurer,
    Piercing,
    Possession,
    mortal,
)
from ledger.games.dungeon_world.situations import situation
from ledger.games.dungeon_world.words import MAINTAINED_SPELL, MOVE, SPELL, AnswerToABlow, Protector
from ledger.inputs import Input
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.passives import WHEN
from ledger.kit.review import Outlook, Section
from ledger.model import Many, Move, Number, Owned, Passive, Rule, Scope, Shorthand, Table, Word, listed_as
from ledger.model.readings import DAMAGE, TWO_D6
from ledger.model.shapes import ENTRY, FACES, OPTIONS, Pick
from ledger.values import Value

_NEWER_WORDS = {
    "kind": "faction",
    "rule": "advice airborne appetite dangerous deduction followers magic moving no-tell obeyed obscure scales "
    + " ".join(SECOND_SPELLINGS),
    "add key": "gear like",
    "roll key": "dice spell damage damage-total extra extra-total shunt form boost flaw",
    "use key": "spell shunt",
    "pick key": "spell shunt extra extra-total",
    "harm key": "spell ally extra extra-total",
    "advance key": "spell",
}
_BASIC = (aid.MOVE, "defend", "defy-danger", "discern-realities", "hack-and-slash", "parley", "spout-lore", "volley")
# These go by id rather than by `code`, so that a homebrew move which replaces one keeps its rule.
_BY_ID = {
    aid.MOVE: aid.STAGES,
    health.LAST_BREATH: health.FACING_DEATH,
    damage.PLAIN: damage.WITH_NO_MOVE_ROLL,
    "encumbrance": Stages(use=lambda move: move.use("miss")),
}


class DungeonWorld(Game):
    id, name, folder = "dungeon-world", "Dungeon World", Path(__file__).parent
    sheets = SHEETS
    sections = {
        "move": DungeonMove,
        "roll": DungeonMove,  # made like a move without being one of the game's: a bare stat, or plain damage
        "class": CharacterClass,
        "spell": Spell,
        "gear": StandardGear,
        "monster": MonsterBlock,
        "question": GroupQuestion,
    }
    stats = rolling.STATS
    readings = (TWO_D6, rolling.TWICE, rolling.NO_MISS, DAMAGE)
    band_groups = {"hit": ("strong", "weak")}
    passive_changes = CHANGES
    own_circumstances = ("fed", "sleepless", "healer", "prepared", "stun")
    shorthands = {
        **{stat: Shorthand(score) for stat, score in SCORES.items()},
        "interfere": Shorthand(aid.MOVE, {"pick": ("interfere",)}),
        "journey": Shorthand("undertake-a-perilous-journey"),
        "camp": Shorthand("make-camp"),
        **{spelling: Shorthand(move) for spelling, move in SECOND_SPELLINGS.items()},
    }
    verb_details = {
        "roll": {**MOVE_DETAILS, "stat": STAT, "drop": Owned("item")},
        "use": MOVE_DETAILS,
        "pick": MOVE_DETAILS,
        "harm": {
            "piercing": Piercing(),
            "attackers": Number(1, 1000),
            "cover": Number(0, 1000),
            "by": CREATURE,
            "when": WHEN,
            "use": AnswerToABlow(),
            "with": Owned("item"),
            "pick": OPTIONS,
            "spell": MAINTAINED_SPELL,
            "ally": Protector(),
            "extra": FACES,
            "extra-total": Number(0),
        },
        "heal": {"by": CREATURE, "heal": FACES, "heal-total": Number(0), "when": WHEN},
        "fulfil": {"on": PC, "new": PC},
        "advance": {
            "move": Many(MOVE, ordered=True),
            "stat": STAT,
            "instead": Word("retire", "apprentice"),
            "class": listed_as("class"),
            "spell": spellbooks.SPELLS,
        },
    }
    move_details = {
        "damage": FACES,
        "damage-total": Number(),
        "heal": FACES,
        "heal-total": Number(0),
        "days": Number(1, 10_000),
        "coins": Number(0),
        "double": Pick(),
        "after": ENTRY,
        "spell": SPELL,
        "shunt": MAINTAINED_SPELL,
        "extra": FACES,
        "extra-total": Number(0),
    }
    item_details = {**Game.item_details, "pick": Word(*DEBILITIES.values())}

    regular = making.REGULAR
    irregular = {
        **downtime.IRREGULAR,
        **gear.IRREGULAR,
        **appetites.IRREGULAR,
        "journey": journeys.STAGES,
        "reroll": Stages(step=damage.reroll),
        "aegis": Stages(step=health.bloody_aegis),
        "encumbrance": Stages(step=rolling.fail_encumbered),
    }
    steps = {
        "options": menus.take,
        "aside": menus.take_aside,
        "damage": damage.deal,
        "heal": healing.mend,
        "commune": spellbooks.prepare,
        "tend": healing.tend,
        "dose": healing.dose,
        "camp-song": healing.sing,
        "spell-damage": spells.strike,
        "spell-heal": spells.mend,
        "extra": extras.throw,
        "convalesce": downtime.convalesce,
        "journey-role": journeys.name_role,
    }
    effects = {
        **held.EFFECTS,
        **damage.EFFECTS,
        **gear.EFFECTS,
        **companions.EFFECTS,
        **aid.EFFECTS,
        **healing.EFFECTS,
        **levels.EFFECTS,
        **spellbooks.EFFECTS,
        **castings.EFFECTS,
        **shapeshifting.EFFECTS,
    }
    vital, money, takes_other_dice = "hp", "coins", True
    may_wait = (*Game.may_wait, "double", "shunt", *extras.DETAILS)
    newer_words = {2: _NEWER_WORDS}
    once_ignored = [("harm", "word", "direct"), ("harm", "word", "pierces")]

    situation = staticmethod(situation)
    harm, wound, heal = staticmethod(blows.harm), staticmethod(blows.wound), staticmethod(healing.heal)
    fulfil, advance, ending = staticmethod(session.fulfil), staticmethod(levels.advance), staticmethod(session.pay)
    blow = staticmethod(blows.blow_of)
    price, acquire, move_meant = staticmethod(wares.price), staticmethod(wares.acquire), staticmethod(spells.cast_meant)

    def stages(self, rule: Move) -> Sequence[Stages]:
        stages = list(super().stages(rule))
        if rule.id in _BY_ID:
            stages.append(_BY_ID[rule.id])
        own = self.move_as(rule.id, DungeonMove)
        wanted = (
            ("ranged" in own.implies, gear.RANGED),
            (own.casts, spells.CASTING),
            (own.stakes, spells.STAKING),
            (own.prepares, spellbooks.PREPARING),
            (own.shifts, shapeshifting.SHIFTING),
        )
        return stages + [more for applies, more in wanted if applies]

    def implied(self, verb: str, move: Move) -> Iterable[str]:
        """A healer's dice for the `heal` command are owed under a blank move of that name."""
        rule = self.move_as(move.id, DungeonMove)
        yield from HEALING_DICE if move.id in (healing.BY_HAND, "balance") else ()
        yield from spells.DETAILS if rule.casts else ("spell",) if rule.stakes else ()
        yield from extras.DETAILS if rule.extra else ()

    def options(self, scope: Scope) -> Collection[str]:
        move = self.move_as(scope.move.id if scope.move else str(scope.details.get("use", "")), DungeonMove)
        pc = Adventurer(scope.table, scope.who)
        if move.code == "sate":
            return pc.appetites.value
        if move.id not in self.moves:  # hold from a spell
            return [option for spell in pc.maintained.value for option in spell_named(self, spell).options]
        # A newer move's options are offered only to its owner, so that they take no prefix from anyone else.
        owned, newer = pc.all_moves, self.newer("rule")
        others = (other for other in self.moves_as(DungeonMove) if other.id in owned or other.id not in newer)
        passives = (each for other in others for each in other.passive if move.id in each.moves)
        lists = [each.options for each in passives] + [each.options for each in move.asides.values()]
        return [*dict.fromkeys(chain(move.options, *lists))]

    def has_move(self, table: Table, who: str, rule: Move) -> bool:
        return table.kind(who) == "pc" and rule.id in Adventurer(table, who).all_moves

    def group_of(self, rule: Move) -> str:
        is_basic = rule.id in _BASIC or rule.id in self.catalogue["roll"]
        return self.move_as(rule.id, DungeonMove).playbook or ("basic" if is_basic else "special")

    def abilities(self, table: Table, who: str) -> Iterable[tuple[Rule, Passive]]:
        return Adventurer(table, who).passives if table.kind(who) == "pc" else ()

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        return damage.can_reroll if intent.what == damage.REROLL else aid.follows(intent)

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        from ledger.games.dungeon_world.homebrew import faults  # only an import needs it

        return faults(self, rule)

    def is_beaten(self, table: Table, npc: str) -> bool:
        return mortal(table, npc).is_beaten

    def restore(self, play: Play, who: str, amount: int) -> None:
        health.restore(mortal(play, who), amount)

    def apply_item(self, play: Play, who: str, item: str) -> None:
        if not healing.by_item(play, who, Possession(play, item)):
            super().apply_item(play, who, item)

    def end_scene(self, play: Play) -> None:
        castings.end_scene(play)
        held.end_scene(play)

    def decided(self, play: Play) -> None:
        held.end_vows(play)
        for pc in Adventurer.all(play):
            if pc.in_force:
                castings.settle(pc)
            if pc.form.value:
                shapeshifting.settle(pc)

    def goals(self, scope: Scope) -> Collection[str]:
        return [
            *session.OWN_GOALS,
            *self.ids("question"),
            *(move.id for move in self.moves_as(DungeonMove) if move.goal),
        ]

    def facts(self, records: Sequence[Record]) -> Mapping[str, Value]:
        return appetites.facts(records)

    def offers(self, table: Table, who: str) -> Iterator[Hint]:
        from ledger.games.dungeon_world.offers import offers  # no write needs these
        from ledger.games.dungeon_world.review import open_goals

        if who == "party":
            yield from open_goals(table, who)
        elif (pc := Adventurer(table, who)).exists and pc.in_play:
            yield from offers(pc)

    def own_gear(self, table: Table, who: str) -> Mapping[str, StandardGear]:
        return pc.playbook.own if (pc := Adventurer(table, who)).exists else {}

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        return creating.questions(self, given)

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.dungeon_world.review import review  # no write needs it

        return review(evening)

    def outlook(self, table: Table, pc: str) -> Outlook:
        from ledger.games.dungeon_world.review import outlook

        return outlook(Adventurer(table, pc))

    def status(self, table: Table) -> Sequence[str]:
        dying = (pc for pc in Adventurer.all(table) if pc.state.value == "dying" and not health.bargain_owed(pc))
        return [health.last_breath_due(pc).at_the_prompt for pc in dying]

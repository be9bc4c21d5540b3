"""Dungeon World's declarations, and which rule answers to which command."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from ledger.engine import Play, Stages
from ledger.entries import Intent
from ledger.events import Rolled
from ledger.forms import Hint
from ledger.games.dungeon_world import (
    aid,
    blows,
    companions,
    damage,
    downtime,
    gear,
    health,
    held,
    journeys,
    levels,
    making,
    menus,
    rolling,
    session,
)
from ledger.games.dungeon_world.schema import (
    CHANGES,
    CharacterClass,
    DungeonMove,
    GroupQuestion,
    MonsterBlock,
    StandardGear,
)
from ledger.games.dungeon_world.sheets import CREATURE, MOVE_DETAILS, PC, SCORES, SHEETS, Adventurer, Piercing, mortal
from ledger.games.dungeon_world.situations import situation
from ledger.inputs import Input
from ledger.kit.creation import shared_out
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.passives import WHEN
from ledger.kit.review import Section
from ledger.model import Many, Move, Number, Owned, Passive, Rule, Scope, Shorthand, Table, Word, listed_as
from ledger.model.readings import DAMAGE, TWO_D6
from ledger.model.shapes import ENTRY, FACES, OPTIONS, Pick
from ledger.names import Spellings

_STATS = Spellings({stat: stat for stat in SCORES} | {score: stat for stat, score in SCORES.items()})
_STAT = Word(among=lambda scope: _STATS)
_CANCELLING = Word(among=lambda scope: [move.id for move in scope.table.game.moves_as(DungeonMove) if move.cancels])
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
        "gear": StandardGear,
        "monster": MonsterBlock,
        "question": GroupQuestion,
    }
    stats = rolling.STATS
    readings = (TWO_D6, rolling.TWICE, DAMAGE)
    band_groups = {"hit": ("strong", "weak")}
    passive_changes = CHANGES
    own_circumstances = ("fed", "sleepless", "healer", "prepared", "stun")
    shorthands = {
        **{stat: Shorthand(score) for stat, score in SCORES.items()},
        "interfere": Shorthand(aid.MOVE, {"pick": ("interfere",)}),
        "journey": Shorthand("undertake-a-perilous-journey"),
        "camp": Shorthand("make-camp"),
    }
    verb_details = {
        "roll": {**MOVE_DETAILS, "stat": _STAT, "drop": Owned("item")},
        "use": MOVE_DETAILS,
        "pick": MOVE_DETAILS,
        "harm": {
            "piercing": Piercing(),
            "attackers": Number(1, 1000),
            "cover": Number(0, 1000),
            "by": CREATURE,
            "when": WHEN,
            "use": _CANCELLING,
            "with": Owned("item"),
            "pick": OPTIONS,
        },
        "heal": {"by": CREATURE, "heal": FACES, "heal-total": Number(0), "when": WHEN},
        "fulfil": {"on": PC, "new": PC},
        "advance": {
            "move": Many(listed_as("move"), ordered=True),
            "stat": _STAT,
            "instead": Word("retire", "apprentice"),
            "class": listed_as("class"),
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
    }

    regular = making.REGULAR
    irregular = {
        **downtime.IRREGULAR,
        **gear.IRREGULAR,
        "journey": journeys.STAGES,
        "reroll": Stages(step=damage.reroll),
        "aegis": Stages(step=health.bloody_aegis),
        "encumbrance": Stages(step=rolling.fail_encumbered),
    }
    steps = {
        "options": menus.take,
        "aside": menus.take_aside,
        "damage": damage.deal,
        "heal": damage.mend,
        "tend": damage.tend,
        "convalesce": downtime.convalesce,
        "journey-role": journeys.name_role,
    }
    effects = {**held.EFFECTS, **damage.EFFECTS, **gear.EFFECTS, **companions.EFFECTS, **aid.EFFECTS}
    vital, money, takes_other_dice = "hp", "coins", True
    may_wait = (*Game.may_wait, "double")
    newer_words = {2: {"kind": "faction", "roll key": "dice"}}
    once_ignored = [("harm", "word", "direct"), ("harm", "word", "pierces")]

    situation = staticmethod(situation)
    harm, wound, heal = staticmethod(blows.harm), staticmethod(blows.wound), staticmethod(damage.heal)
    fulfil, advance, ending = staticmethod(session.fulfil), staticmethod(levels.advance), staticmethod(session.pay)
    blow = staticmethod(blows.blow_of)
    end_scene, decided = staticmethod(held.end_scene), staticmethod(held.end_vows)

    def stages(self, rule: Move) -> Sequence[Stages]:
        stages = list(super().stages(rule))
        if rule.id in _BY_ID:
            stages.append(_BY_ID[rule.id])
        if "ranged" in self.move_as(rule.id, DungeonMove).implies:
            stages.append(gear.RANGED)
        return stages

    def implied(self, verb: str, move: Move) -> Iterable[str]:
        """A healer's dice for the `heal` command are owed under a blank move of that name."""
        return damage.HEALING_DICE if move.id == "heal" else ()

    def options(self, scope: Scope) -> Collection[str]:
        move = self.move_as(scope.move.id if scope.move else str(scope.details.get("use", "")), DungeonMove)
        passives = (each for other in self.moves_as(DungeonMove) for each in other.passive if move.id in each.moves)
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

    def goals(self, scope: Scope) -> Collection[str]:
        return [*session.OWN_GOALS, *self.ids("question")]

    def offers(self, table: Table, who: str) -> Iterator[Hint]:
        """Also the moves that cancel a blow, since those are made with `harm`."""
        from ledger.games.dungeon_world.review import open_goals

        if who == "party":
            yield from open_goals(table, who)
        elif (pc := Adventurer(table, who)).exists and pc.in_play:
            yield from (Hint(move.title, "harm", pc, use=move.id) for move in pc.all_moves.values() if move.cancels)
            yield from (*open_goals(table, who), *levels.offers(pc))

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        yield "Class?", Input("class")
        yield "Race?", Input("race")
        own = self.rules("class", CharacterClass).get(given.get("class", ""))
        yield "Alignment?", Input("alignment", list(own.goals) if own else ())
        scores = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
        yield from shared_out(given, scores, (16, 15, 13, 12, 9, 8))

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.dungeon_world.review import review  # no write needs it

        return review(evening)

    def status(self, table: Table) -> Sequence[str]:
        dying = (pc for pc in Adventurer.all(table) if pc.state.value == "dying" and not health.bargain_owed(pc))
        return [health.last_breath_due(pc).at_the_prompt for pc in dying]

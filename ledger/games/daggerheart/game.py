"""Daggerheart's declarations, and which stages each kind of move goes through."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ledger.engine import Play, Stages
from ledger.games.daggerheart import (  # noqa: F401  (they hook their rules onto the sheets)
    belongings,
    conditions,
    damage,
    death,
    details,
    dice,
    duality,
    gold,
    levels,
    moves,
    rests,
    stress,
)
from ledger.games.daggerheart.schema import (
    TRAITS,
    Advancement,
    AdversaryBlock,
    CombatCondition,
    DaggerheartGear,
    DaggerheartMove,
    DifficultyLabel,
    DualityOutcome,
    HeroTrait,
    rule_of,
)
from ledger.games.daggerheart.sheets import SHEETS, Adversary, GameMaster, Hero, HeroParty, living
from ledger.inputs import Input
from ledger.kit.creation import shared_out
from ledger.kit.evidence import Evening
from ledger.kit.faults import unknown
from ledger.kit.fixtures import Session
from ledger.kit.game import Game
from ledger.kit.review import Section
from ledger.model import Field, Move, Rule, Scope, Shorthand, Table

_LAYERS = {
    **dict.fromkeys(("action", "reaction", "tag-team"), (duality.CHECK,)),
    "damage": (damage.DAMAGE_ROLL,),
    "death": (death.DEATH_MOVE,),
    "rest": (rests.REST,),
    "downtime": (duality.CHECK, rests.DOWNTIME),
}


class Daggerheart(Game):
    id, name, folder = "daggerheart", "Daggerheart", Path(__file__).parent
    sheets = SHEETS
    sections = {
        "move": DaggerheartMove,
        "outcome": DualityOutcome,
        "condition": CombatCondition,
        "trait": HeroTrait,
        "difficulty": DifficultyLabel,
        "advancement": Advancement,
        "monster": AdversaryBlock,
        "gear": DaggerheartGear,
    }
    stats = TRAITS
    readings = dice.READINGS
    band_groups = {
        "success": ("critical", "success-hope", "success-fear"),
        "failure": ("failure-hope", "failure-fear"),
        "with-hope": ("critical", "success-hope", "failure-hope", "hope"),
        "with-fear": ("success-fear", "failure-fear", "fear"),
    }
    shorthands = {trait: Shorthand("action", {"trait": trait}) for trait in TRAITS}
    verb_details, move_details = details.OF_VERBS, details.OF_MOVES

    regular = moves.EVERY_MOVE
    irregular = {
        "milestone": levels.MILESTONE,
        "prepare": rests.PREPARE,
        "recall": belongings.RECALL,
        "risk-it-all": death.RISK_IT_ALL,
    }
    steps = {duality.STEP: duality.give_hope_and_fear}
    vital, money, clocks = "hp", "handfuls", ("clock", "countdown")
    bonus_holders = tuple(moves.MAKERS)
    newer_words = {2: {"kind": "faction", "roll key": "stat", "harm key": "by", "heal key": "heal heal-total"}}
    once_ignored = [("forward", "word", "once"), ("ongoing", "word", "once")]

    harm, wound = staticmethod(damage.harm), staticmethod(damage.wound)
    heal, restore = staticmethod(damage.heal), staticmethod(damage.heal)
    advance, offers = staticmethod(levels.advance), staticmethod(levels.offers)
    abilities, decided = staticmethod(belongings.abilities), staticmethod(death.follow_wounds)

    def stages(self, rule: Move) -> Sequence[Stages]:
        """The layers of its kind go between those of every move and its own."""
        shared, every_move, *own = super().stages(rule)
        move = rule_of(rule)
        layers = (rests.RECOVERY,) if move.kind == "downtime" and move.clears else _LAYERS[move.kind]
        return (shared, every_move, *layers, *own)

    def implied(self, verb: str, move: Move) -> Iterable[str]:
        of_kind = details.implied(verb, rule_of(move))
        return (*of_kind, "armor") if move.does("harm") else of_kind

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and rule_of(scope.move).kind == "tag-team":
            return scope.table.spellings(("pc",))
        return super().options(scope)

    def has_move(self, table: Table, who: str, rule: Move) -> bool:
        return any(table.kind(who) in moves.makers(rule_of(rule), verb) for verb in rule.verbs)

    def group_of(self, rule: Move) -> str:
        kind = rule_of(rule).kind
        return f"{kind} move" if kind in ("death", "rest", "downtime") else "move"

    def fields_from_rules(self) -> Iterable[tuple[str, Field]]:
        return conditions.fields(self)

    def faults(self, rule: Rule) -> Iterator[tuple[str, str]]:
        fields = self.kinds["pc"].fields.values()
        numbers = [field.name for field in fields if field.shape.holds is int and not field.derived]
        if isinstance(rule, DaggerheartMove):
            yield from unknown("clears", [rule.clears], numbers)
        elif isinstance(rule, Advancement):
            yield from unknown("raises", [rule.raises], numbers)
        elif isinstance(rule, CombatCondition) and conditions.is_taken(self, rule.id):
            yield "id", f"{rule.id} already means something on a sheet"

    def is_beaten(self, table: Table, npc: str) -> bool:
        return Adversary(table, npc).defeated.value

    def started(self, play: Play) -> None:
        if Session(play).number_.value == 1:
            fear = GameMaster(play).fear
            fear.put(min(len(living(play)), fear.value + fear.room))
        belongings.refresh(Hero.all(play), ("session",))

    def end_scene(self, play: Play) -> None:
        super().end_scene(play)
        moves.end_given_bonuses(play)

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        yield from shared_out(given, tuple(self.stats), (2, 1, 1, 0, 0, -1), "{:+}")
        yield from (
            ("Evasion?", Input("evasion")),
            ("HP slots?", Input("hp.max")),
            ("Armor Score?", Input("armor.max")),
        )
        yield "The armor's base Major threshold?", Input("major.base")
        yield "The armor's base Severe threshold?", Input("severe.base")

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.daggerheart.review import review  # no write needs it

        return review(evening)

    def status(self, table: Table) -> Sequence[str]:
        party = HeroParty(table)
        lines = [death.reminder(hero) for hero in Hero.all(table) if hero.state.value == "dying"]
        waiting = [f"{hero.name} {hero.downtime.value}" for hero in Hero.present(table) if hero.downtime]
        if waiting and party.resting:
            lines.append(f"Downtime moves left in this {party.rest.value} rest: {', '.join(waiting)}")
        return lines

"""Daggerheart's declarations, and which stages each kind of move goes through."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ledger.engine import Play, Stages
from ledger.entries import Intent
from ledger.events import Rolled
from ledger.forms import Hint
from ledger.games.daggerheart import (  # noqa: F401  (they hook their rules onto the sheets)
    adversaries,
    belongings,
    classes,
    conditions,
    damage,
    death,
    details,
    dice,
    duality,
    equipment,
    gold,
    helping,
    hits,
    levels,
    moves,
    rests,
    stress,
    wounds,
)
from ledger.games.daggerheart.schema import (
    TRAITS,
    Advancement,
    AdversaryBlock,
    CardListing,
    CombatCondition,
    DaggerheartGear,
    DaggerheartMove,
    DifficultyLabel,
    DualityOutcome,
    HeroClass,
    HeroTrait,
    rule_of,
)
from ledger.games.daggerheart.sheets import SHEETS, Adversary, GameMaster, Hero, HeroParty, living
from ledger.inputs import Input
from ledger.kit.evidence import Evening
from ledger.kit.faults import unknown
from ledger.kit.fixtures import Session
from ledger.kit.foes import Blow
from ledger.kit.game import Game
from ledger.kit.review import Outlook, Section
from ledger.model import Field, Move, Reading, Rule, Scope, Shape, Shorthand, Table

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
        "class": HeroClass,
        "card": CardListing,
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
        "activate": belongings.ACTIVATION,
        "help": helping.HELP,
        "milestone": levels.MILESTONE,
        "prepare": rests.PREPARE,
        "recall": belongings.RECALL,
        "risk-it-all": death.RISK_IT_ALL,
    }
    steps = {duality.STEP: duality.give_hope_and_fear, hits.STEP: hits.deal}
    may_wait = (*Game.may_wait, *details.OF_DAMAGE)
    vital, money, clocks = "hp", "handfuls", ("clock", "countdown")
    bonus_holders = tuple(moves.MAKERS)
    newer_words = details.NEWER
    once_ignored = [("forward", "word", "once"), ("ongoing", "word", "once")]

    heal, restore = staticmethod(wounds.heal), staticmethod(wounds.heal)
    harm, wound = staticmethod(wounds.harm), staticmethod(wounds.wound)
    advance, abilities = staticmethod(levels.advance), staticmethod(belongings.abilities)
    facts, parts_of = staticmethod(hits.facts), staticmethod(equipment.parts_of)
    unstored_offers, offer_of = staticmethod(hits.unstored_offers), staticmethod(hits.offer_of)

    def stages(self, rule: Move) -> Sequence[Stages]:
        """The layers of its kind go between those of every move and its own."""
        shared, every_move, *own = super().stages(rule)
        move = rule_of(rule)
        layers = (rests.RECOVERY,) if move.kind == "downtime" and move.clears else _LAYERS[move.kind]
        return (shared, every_move, *layers, *own)

    def implied(self, verb: str, move: Move) -> Iterable[str]:
        of_kind = details.implied(verb, rule_of(move))
        return (*of_kind, "armor") if move.does("harm") else of_kind

    def details_of(self, verb: str, move: Move | None) -> Mapping[str, Shape]:
        shapes = super().details_of(verb, move)
        is_aimed = move and verb != "use" and rule_of(move).kind in ("action", "reaction", "tag-team", "damage")
        return {**shapes, "on": details.TARGETS} if is_aimed else shapes

    def reading(self, name: str) -> Reading:
        return dice.d20_named(name) or super().reading(name)

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        return (lambda roll: roll.who in intent.who and not roll.purpose) if intent.verb == "pick" else None

    def things_as_moves(self, table: Table, who: str, verb: str) -> Mapping[str, Shorthand]:
        return belongings.as_moves(Hero(table, who), verb)

    def offers(self, table: Table, who: str) -> Iterator[Hint]:
        if (hero := Hero(table, who)).exists:
            yield from (*belongings.offers(hero), *equipment.offers(hero), *levels.offers(table, who))

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and rule_of(scope.move).kind == "tag-team":
            return scope.table.spellings(("pc",))
        return super().options(scope)

    def has_move(self, table: Table, who: str, rule: Move) -> bool:
        if rule_of(rule).spellcast and not Hero(table, who).spellcast:
            return False
        if rule.code == belongings.ACTIVATE:
            return False  # each card and feature is offered by its own name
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

    def blow(self, play: Play, npc: str) -> Blow | None:
        return damage.blow(play)

    def read_data(self, document: object) -> tuple[dict[str, Any], list[str]]:
        from ledger.games.daggerheart.data_files import read  # no other write needs it

        return read(document)

    def decided(self, play: Play) -> None:
        equipment.follow_items(play)
        hits.lapse(play)
        death.follow_wounds(play)

    def started(self, play: Play) -> None:
        if Session(play).number_.value == 1:
            fear = GameMaster(play).fear
            fear.put(min(len(living(play)), fear.value + fear.room))
        belongings.refresh(Hero.all(play), ("session",))

    def end_scene(self, play: Play) -> None:
        super().end_scene(play)
        moves.end_given_bonuses(play)
        hits.end_offers(play)

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        return classes.questions(self, given)

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.daggerheart.review import review  # no write needs it

        return review(evening)

    def outlook(self, table: Table, pc: str) -> Outlook:
        from ledger.games.daggerheart.review import outlook

        return outlook(Hero(table, pc))

    def status(self, table: Table) -> Sequence[str]:
        party = HeroParty(table)
        lines = [death.reminder(hero) for hero in Hero.all(table) if hero.state.value == "dying"]
        waiting = [f"{hero.name} {hero.downtime.value}" for hero in Hero.present(table) if hero.downtime]
        if waiting and party.resting:
            lines.append(f"Downtime moves left in this {party.rest.value} rest: {', '.join(waiting)}")
        return lines

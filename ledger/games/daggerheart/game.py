"""Daggerheart's declarations, and which rules each kind of move goes through."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import structs

from ledger.errors import Refused
from ledger.games.daggerheart import (
    actions,
    belongings,
    characters,
    conditions,
    countdowns,
    damage,
    death,
    details,
    dice,
    levels,
    rests,
    review,
)
from ledger.games.daggerheart.schema import (
    TRAITS,
    Advancement,
    Condition,
    DaggerheartMove,
    Difficulty,
    MoveKind,
    Outcome,
    rule_of,
)
from ledger.rules.effects import HELD_EFFECT_FIELDS, HELD_EFFECTS
from ledger.rules.game import Game, Shorthand
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Evening, Section
from ledger.rules.schema import Move, Rule
from ledger.rules.shapes import Scope, Shape
from ledger.rules.table import Table
from ledger.values import listed

_ROLLERS = ("pc", "npc", "gm")
_KINDS: dict[MoveKind, tuple[Callable[[MoveInPlay], None], tuple[str, ...]]] = {
    "action": (actions.roll, _ROLLERS),
    "reaction": (actions.roll, _ROLLERS),
    "tag-team": (actions.roll, ("pc",)),
    "damage": (damage.roll, _ROLLERS),
    "death": (death.make, ("pc",)),
    "rest": (rests.rest, ("party", "gm")),
    "downtime": (rests.downtime, ("pc",)),
}
_MAKERS = {"pc": "a player character", "npc": "an adversary", "gm": "the GM", "party": "the party"}


class Daggerheart(Game):
    id, name, folder = "daggerheart", "Daggerheart", Path(__file__).parent
    declared = (
        characters.PC,
        characters.GM,
        characters.PARTY,
        characters.NPC,
        countdowns.KIND,
        *belongings.KINDS,
        characters.RULES,
    )
    sections = {
        "move": DaggerheartMove,
        "outcome": Outcome,
        "condition": Condition,
        "trait": Rule,
        "difficulty": Difficulty,
        "advancement": Advancement,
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
    verb_details = details.OF_VERBS
    move_details = details.OF_MOVES
    steps = {
        "duality": actions.duality,
        "milestone": levels.milestone,
        "prepare": rests.prepare,
        "recall": belongings.recall,
        "risk-it-all": death.risk_it_all,
    }
    effects = {name: HELD_EFFECTS[name] for name in ("forward", "ongoing")}
    effect_fields = {name: HELD_EFFECT_FIELDS[name] for name in effects}

    def with_pack(self, pack: Mapping[str, Any]) -> Self:
        game = super().with_pack(pack)
        for name in ("pc", "npc"):
            new = [each for each in game.ids("condition") if each not in game.kinds[name].fields]
            game.kinds[name] = game.kinds[name].extended(map(conditions.condition_field, new))
        return game

    def takes(self, verb: str, move: Move | None = None) -> Mapping[str, Shape]:
        implied = details.implied(verb, rule_of(move)) if move else ()
        return {**{key: self.move_details[key] for key in implied}, **super().takes(verb, move)}

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and rule_of(scope.move).kind == "tag-team":
            return scope.table.spellings(("pc",))
        return super().options(scope)

    def in_play(self, table: Table, pc: str) -> bool:
        return not death.is_gone(table, pc)

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        sheet = self.kinds["pc"].fields
        numbers = [name for name, field in sheet.items() if field.shape.holds is int and not field.derived]
        if isinstance(rule, DaggerheartMove) and rule.clears and rule.clears not in numbers:
            yield "clears", f"a character has no track called {rule.clears}"
        if isinstance(rule, Advancement):
            if rule.raises and rule.raises not in numbers:
                yield "raises", f"a character has no number called {rule.raises}"
            yield from (("bars", f"{bar} is no advancement") for bar in rule.bars if bar not in self.ids("advancement"))
        if isinstance(rule, Condition):
            fields = (self.kinds[kind].fields.get(rule.id) for kind in ("pc", "npc"))
            if any(field and not (field.mark and field.group == "Conditions") for field in fields):
                yield "id", f"{rule.id} already means something on a sheet"
        if type(rule) is Rule and rule.id not in TRAITS:
            yield "id", f"the traits are {listed(TRAITS)}"

    def make(self, move: MoveInPlay) -> None:
        play, rule = move.play, rule_of(move.rule)
        make, makers = _KINDS[rule.kind]
        if play.intent.verb == "use" and rule.kind not in ("death", "downtime"):
            make, makers = self._use, tuple(_MAKERS)
        if play.kind(move.who) not in (makers := tuple(kind for kind in makers if kind in (rule.by or makers))):
            example = [f"For example: tally {rule.example}"] * bool(rule.example)
            makers_named = listed((_MAKERS[kind] for kind in makers), "or")
            raise Refused(f"{rule.title} is for {makers_named}, not {move.name}.", *example)
        # The fallen still roll the damage of their last blow.
        if rule.kind not in ("death", "damage"):
            death.require_able(play, move.who)
        costs = list(rule.costs)
        if costs and "cost" in move.details:
            costs[0] = structs.replace(costs[0], amount=move.details.number("cost"))
        move.apply(costs)
        make(move)

    def _use(self, move: MoveInPlay) -> None:
        if feature := move.details.word("feature"):
            move.play.spend(f"{feature}.left")
        move.use()
        self.resolve(move)

    def started(self, play: Play) -> None:
        if play.number("session.number") == 1:
            play.put("gm.fear", min(len(death.living(play)), play.bounds(*play.field("gm.fear"))[1]))
        belongings.refresh(play, play.things("pc"), ("session",))

    def decided(self, play: Play) -> None:
        death.follow_wounds(play)

    def harm(self, play: Play, who: str, amount: int | None) -> None:
        damage.harm(play, who, amount)

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        damage.heal(play, who, amount)

    def advance(self, play: Play, who: str) -> None:
        levels.advance(play, who)

    def review(self, evening: Evening) -> Sequence[Section]:
        return review.review(evening)

    def status(self, table: Table) -> Sequence[str]:
        lines = [death.reminder(table, pc) for pc in table.things("pc") if table.word(f"{pc}.state") == "dying"]
        waiting = [f"{table.name(pc)} {left}" for pc in table.present() if (left := table.number(f"{pc}.downtime"))]
        if waiting and table.flag("party.resting"):
            lines.append(f"Downtime moves left in this {table.word('party.rest')} rest: {', '.join(waiting)}")
        return lines

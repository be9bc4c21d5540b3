"""Ryuutama's declarations, and the order in which a move happens."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from ledger.errors import Refused
from ledger.games.ryuutama import (
    checks,
    combat,
    day,
    faults,
    levels,
    review,
    schema,
    sheets,
    skills,
    statuses,
    supplies,
)
from ledger.games.ryuutama.effects import EFFECT_FIELDS, EFFECTS
from ledger.games.ryuutama.schema import STATS, STATUSES, Action, Hazard, Weapon
from ledger.games.ryuutama.traveller import CHARACTERS, Traveller
from ledger.rules.game import Game, Shorthand
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Evening, Section
from ledger.rules.schema import Rule
from ledger.rules.shapes import FACES, Flag, Many, Number, Scope, Thing, Word
from ledger.rules.table import Table

_PEOPLE = Many(Thing(*CHARACTERS))


class Ryuutama(Game):
    id, name, folder = "ryuutama", "Ryuutama", Path(__file__).parent
    declared = (sheets.PC, sheets.PARTY, sheets.NPC, sheets.ITEM, sheets.RULES)
    sections = {
        "move": Action,
        "weapon": Weapon,
        "hazard": Hazard,
        "status": schema.Status,
        "terrain": schema.Terrain,
        "weather": schema.Weather,
        "camp": schema.Night,
        "type": schema.Trait,
        "role": Rule,
        "class": schema.Trade,
        "skill": schema.Trait,
        "gear": schema.Gear,
        "food": schema.Food,
        "level": schema.Level,
        "award": schema.Award,
        "figure": schema.Figure,
    }
    stats = checks.PAIRS
    readings = (checks.CHECK, combat.DAMAGE)
    band_groups = {"pass": checks.PASSED, "fail": checks.FAILED}
    shorthands = {pair: Shorthand("check", {"stats": tuple(pair.split("+"))}) for pair in checks.PAIRS}
    verb_details = {
        "roll": {"vs": Number(), "concentrate": Many(Word("mp", "fumble")), "on": _PEOPLE},
        "use": {"on": _PEOPLE},
        "pick": {"stat": Word(*STATS)},
        "harm": {"direct": Flag()},
        "advance": {
            "hp": Number(0, 100),
            "mp": Number(0, 100),
            "stat": Word(*STATS),
            "pick": Word(among=levels.every_pick),
        },
    }
    move_details = {
        "help": _PEOPLE,
        "stats": Many(Word(*STATS), ordered=True),
        "combat": Flag(),
        "damage": FACES,
        "damage-total": Number(0),
        "food": Word(*supplies.MENU),
        "level": Number(1, 1000),
    }
    steps = {
        "condition": statuses.wake,
        "travel": statuses.hearten,
        "boost": statuses.boost,
        "out-of-shape": statuses.out_of_shape,
        "direction": day.find_the_way,
        "camping": day.make_camp,
        "next-day": day.next_day,
        "eat": supplies.eat,
        "music": skills.music,
        "healing": skills.healing,
        "first-aid": skills.first_aid,
        "damage": combat.damage,
        "victory": combat.victory,
        "raise-stat": levels.raise_stat,
        "learn": levels.learn,
    }
    effects, effect_fields = EFFECTS, EFFECT_FIELDS

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and scope.move.code in ("condition", "travel", "first-aid"):
            return (*STATS, *STATUSES)
        if scope.move and scope.move.id == levels.ADVANCE:
            return [*super().options(scope), *levels.every_pick(scope)]
        return super().options(scope)

    def in_play(self, table: Table, pc: str) -> bool:
        return not Traveller(table, pc).is_dead

    def faults(self, rule: Rule) -> Iterable[tuple[str, str]]:
        return faults.faults(self, rule)

    def make(self, move: MoveInPlay) -> None:
        self.prepare(move)
        move.apply(move.rule.costs)
        if isinstance(move.rule, Hazard):
            statuses.strike(move, move.rule)
        elif isinstance(move.rule, Action) and move.play.intent.verb == "roll":
            checks.roll(move, move.rule, self._target(move, move.rule))
        else:
            move.use()
        self.resolve(move)

    def prepare(self, move: MoveInPlay) -> None:
        if move.play.intent.verb == "roll":
            for who in (move.who, *move.details.words("help")):
                roller, hint = Traveller.named(move.play, who), f"If they aren't: tally set {who}.state ok"
                move.play.require(not roller.is_dead, "dead", f"{roller.name} is dead, and rolls no more.", hint)
        if isinstance(move.rule, Action):
            day.admit(move, move.rule)

    def _target(self, move: MoveInPlay, rule: Action) -> int | None:
        if "vs" in move.details:
            return move.details.number("vs")
        if rule.against == "terrain":
            return move.play.number("party.target")
        if isinstance(rule, Weapon):
            return combat.defense(move)
        return skills.first_aid_target(move) if rule.code == "first-aid" else None

    def resolve(self, move: MoveInPlay) -> None:
        super().resolve(move)
        if isinstance(move.rule, Weapon):
            combat.attack(move, move.rule)

    def decided(self, play: Play) -> None:
        combat.take_stock(play)

    def harm(self, play: Play, who: str, amount: int | None) -> None:
        combat.harm(play, who, _given(play, who, amount), play.details.flag("direct"))

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        combat.heal(play, who, _given(play, who, amount))

    def advance(self, play: Play, who: str) -> None:
        levels.advance(play, who)

    def review(self, evening: Evening) -> Sequence[Section]:
        return review.sections(evening)

    def status(self, table: Table) -> Sequence[str]:
        lines = list(day.remaining(table))
        return lines + ["When the night is over: use party next-day"] * bool(table.word("party.camp"))


def _given(play: Play, who: str, amount: int | None) -> int:
    if amount is None:
        raise Refused("How many HP?", f"Give a number: tally {play.intent.verb} {who} N")
    return amount

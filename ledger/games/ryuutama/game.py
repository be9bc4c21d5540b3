"""Ryuutama's declarations, and which rule answers to which command."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ledger.engine import MoveInPlay, Play, Stages, bonuses
from ledger.games.ryuutama import checks, combat, day, effects, levels, schema, skills, statuses, supplies
from ledger.games.ryuutama.schema import PAIRS, STATS, STATUSES, Hazard, JourneyMove, Talent, Weapon
from ledger.games.ryuutama.sheets import CHARACTERS, Being, Belonging, JourneyRules, Stranger, Traveller, TravelParty
from ledger.inputs import Input
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.review import Section
from ledger.model import Effect, Flag, Many, Move, Number, Passive, Rule, Scope, Shorthand, Table, Thing, Word
from ledger.model.readings import DAMAGE
from ledger.model.schema import found_in
from ledger.model.shapes import FACES

_PEOPLE = Many(Thing(*CHARACTERS))
_POINTS = Number(0, levels.MOST_POINTS)
_HAZARD = Stages(use=statuses.strike)


class Ryuutama(Game):
    id, name, folder = "ryuutama", "Ryuutama", Path(__file__).parent
    sheets = (Traveller, TravelParty, Stranger, Belonging, JourneyRules)
    sections = {
        "move": JourneyMove,
        "weapon": Weapon,
        "hazard": Hazard,
        "status": schema.StatusRule,
        "terrain": schema.Terrain,
        "weather": schema.Weather,
        "camp": schema.Night,
        "type": Talent,
        "role": Rule,
        "class": schema.Trade,
        "skill": Talent,
        "gear": schema.TravelGear,
        "monster": schema.MonsterBlock,
        "food": schema.Food,
        "level": schema.Level,
        "award": schema.Award,
        "figure": schema.HouseFigure,
    }
    stats = PAIRS
    readings = (checks.CHECK, DAMAGE)
    band_groups = {"pass": schema.PASSED, "fail": schema.FAILED}
    shorthands = {pair: Shorthand("check", {"stats": tuple(pair.split("+"))}) for pair in PAIRS}
    verb_details = {
        "roll": {"vs": Number(), "concentrate": Many(Word("mp", "fumble")), "on": _PEOPLE},
        "use": {"on": _PEOPLE},
        "pick": {"stat": Word(*STATS)},
        "harm": {"direct": Flag()},
        "advance": {"hp": _POINTS, "mp": _POINTS, "stat": Word(*STATS), "pick": Word(among=levels.every_pick)},
    }
    move_details = {
        "help": _PEOPLE,
        "stats": Many(Word(*STATS), ordered=True),
        "combat": Flag(),
        "damage": FACES,
        "damage-total": Number(0),
        "food": Word(*schema.MENU),
        "level": Number(1, 1000),
    }

    regular = Stages(needs=day.admit, dice=checks.gather, modifiers=checks.modifiers, fallen=checks.share_fumbles)
    irregular = {
        "condition": Stages(step=statuses.wake),
        "travel": Stages(step=statuses.hearten),
        "direction": Stages(step=day.find_the_way),
        "camping": Stages(step=day.make_camp),
        "next-day": Stages(step=day.next_day),
        "eat": Stages(step=supplies.eat),
        "victory": Stages(step=combat.victory),
        **skills.IRREGULAR,
    }
    steps = {
        "boost": statuses.boost,
        "out-of-shape": statuses.out_of_shape,
        "damage": combat.damage,
        "raise-stat": levels.raise_stat,
        "learn": levels.learn,
    }
    effects = effects.EFFECTS
    newer_words = {2: {"kind": "faction", "harm key": "by", "heal key": "heal heal-total"}}
    once_ignored = [("harm", "word", "all"), ("harm", "word", "pierces")]
    vital, money = "hp", "gold"
    bonus_holders = CHARACTERS

    advance, offers = staticmethod(levels.advance), staticmethod(levels.offers)
    restore, decided = staticmethod(combat.heal), staticmethod(combat.take_stock)
    status = staticmethod(day.remaining)

    def stages(self, rule: Move) -> Sequence[Stages]:
        if isinstance(rule, Weapon):
            return (*super().stages(rule), combat.WEAPON)
        return (*super().stages(rule), _HAZARD) if isinstance(rule, Hazard) else super().stages(rule)

    def implied(self, verb: str, move: Move) -> Iterable[str]:
        """Any check may be made with other stats, and `stat=` is the start of that word."""
        return ("stats",) if verb == "roll" and move.stat else ()

    def is_beaten(self, table: Table, npc: str) -> bool:
        return Being(table, npc).state.value != "ok"

    def options(self, scope: Scope) -> Collection[str]:
        if scope.move and scope.move.code in ("condition", "travel", "first-aid"):
            return (*STATS, *STATUSES)
        if scope.move and scope.move.id == levels.ADVANCE:
            return [*super().options(scope), *levels.every_pick(scope)]
        return super().options(scope)

    def has_move(self, table: Table, who: str, rule: Move) -> bool:
        """The GM has the hazards, and the party's moves too."""
        if not isinstance(rule, JourneyMove):
            return who == "gm"
        if rule.listed_for:
            return who in ("gm", rule.listed_for)
        return table.kind(who) in CHARACTERS and (not rule.trade or rule.trade in Being(table, who).class_)

    def group_of(self, rule: Move) -> str:
        move = self.move_as(rule.id, JourneyMove)
        if move.trade:
            return f"{move.trade} skill"
        return "journey check" if move.rolled_by else super().group_of(rule)

    def abilities(self, table: Table, who: str) -> Iterable[tuple[Rule, Passive]]:
        moves = [move for move in self.moves.values() if move.passive and self.has_move(table, who, move)]
        rules: list[Talent | Move] = [*Being(table, who).talents, *moves]
        return [(rule, passive) for rule in rules for passive in rule.passive]

    def faults(self, rule: Rule) -> Iterator[tuple[str, str]]:
        if isinstance(rule, JourneyMove) and "roll" in rule.verbs and not rule.stat and "stats" not in rule.details:
            yield "stat", "a rolled move needs one, such as str+dex"
        for where, effect in found_in(rule, Effect):
            yield from ((f"{where}.{field}", fault) for field, fault in effects.faults(self, effect))

    def end_scene(self, play: Play) -> None:
        super().end_scene(play)
        for npc in Stranger.all(play):
            bonuses.drop(play, npc.path, lambda held: held.kind in ("forward", "ongoing"))

    def wound(self, move: MoveInPlay, who: str, amount: int, past_armor: bool) -> None:
        combat.harm(move.play, who, amount, past_armor)

    def harm(self, play: Play, who: str, amount: int | None) -> None:
        combat.harm(play, who, combat.typed_amount(play, who, amount), play.details.flag("direct"))

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        combat.heal(play, who, combat.typed_amount(play, who, amount))

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        yield from (("Class?", Input("class")), ("Type?", Input("type")))
        dice = {str(sides): f"d{sides}" for sides in (4, 6, 8)}
        yield from ((f"{stat.upper()}?", Input(stat, dice)) for stat in ("str", "dex", "int", "spi"))
        yield from (("Mastered weapon?", Input("mastered")), ("Role in the party?", Input("role")))

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.ryuutama.review import review  # no write needs it

        return review(evening)

"""Ryuutama's declarations, and which rule answers to which command."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import structs

from ledger.engine import MoveInPlay, Play, Stages, bonuses, things
from ledger.entries import Record
from ledger.forms import Hint
from ledger.games.ryuutama import (
    attacks,
    carrying,
    checks,
    combat,
    day,
    effects,
    levels,
    magic,
    schema,
    shopping,
    skills,
    statuses,
    supplies,
)
from ledger.games.ryuutama.belongings import Belonging, Spell
from ledger.games.ryuutama.schema import (
    ANYWHERE,
    CHARACTERS,
    PAIRS,
    STATS,
    STATUSES,
    Hazard,
    JourneyMove,
    Talent,
    Weapon,
)
from ledger.games.ryuutama.sheets import Being, Stranger, Traveller, TravelParty
from ledger.games.ryuutama.switches import JourneyRules
from ledger.inputs import Input
from ledger.kit import forward
from ledger.kit.evidence import Evening
from ledger.kit.faults import unknown
from ledger.kit.game import Game, Sort
from ledger.kit.review import Outlook, Section
from ledger.model import Effect, Flag, Many, Move, Number, Passive, Rule, Scope, Shorthand, Table, Thing, Word
from ledger.model.readings import DAMAGE
from ledger.model.schema import found_in
from ledger.model.shapes import FACES, Owned
from ledger.values import Value

_PEOPLE = Many(Thing(*CHARACTERS))
_POINTS = Number(0, levels.MOST_POINTS)
_HAZARD = Stages(use=statuses.strike)


class Ryuutama(Game):
    id, name, folder = "ryuutama", "Ryuutama", Path(__file__).parent
    sheets = (Traveller, TravelParty, Stranger, Belonging, Spell, JourneyRules)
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
        "spell": schema.ListedSpell,
        "food": schema.Food,
        "level": schema.Level,
        "award": schema.Award,
        "figure": schema.HouseFigure,
    }
    stats = PAIRS
    readings = (checks.CHECK, checks.SURE, DAMAGE)
    band_groups = {"pass": schema.PASSED, "fail": schema.FAILED}
    shorthands = {pair: Shorthand("check", {"stats": tuple(pair.split("+"))}) for pair in PAIRS}
    verb_details = {
        "roll": {"vs": Number(), "concentrate": Many(Word("mp", "fumble")), "on": _PEOPLE},
        "use": {"on": _PEOPLE},
        "pick": {"stat": Word(*STATS)},
        "harm": {"direct": Flag(), "critical": Flag()},
        "advance": {"hp": _POINTS, "mp": _POINTS, "stat": Word(*STATS), "pick": Word(among=levels.every_pick)},
    }
    move_details = {
        "help": _PEOPLE,
        "stats": Many(Word(*STATS), ordered=True),
        "combat": Flag(),
        "damage": FACES,
        "damage-total": Number(0),
        "heal": FACES,
        "heal-total": Number(0),
        "with": Owned("item"),
        "spell": Owned("spell"),
        "resisted": Flag(),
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
        "attack": attacks.ATTACK,
        "cast": magic.CAST,
        **skills.IRREGULAR,
    }
    steps = {
        "boost": statuses.boost,
        "out-of-shape": statuses.out_of_shape,
        "damage": attacks.damage,
        "raise-stat": levels.raise_stat,
        "learn": levels.learn,
        **magic.STEPS,
    }
    effects = effects.EFFECTS
    sorts = {"animal": Sort("item", {"animal": True})}
    newer_words = {
        2: {
            "kind": "faction spell animal",
            "rule": "attack any",  # the type of that name is older than the move
            "harm key": "by critical",
            "heal key": "heal heal-total",
        }
    }
    once_ignored = [("harm", "word", "all"), ("harm", "word", "pierces")]
    vital, money = "hp", "gold"
    bonus_holders = CHARACTERS

    advance, status = staticmethod(levels.advance), staticmethod(day.remaining)
    harm, restore, blow = staticmethod(combat.typed_harm), staticmethod(combat.heal), staticmethod(attacks.blow)
    acquire, give, resale = staticmethod(shopping.acquire), staticmethod(shopping.give), staticmethod(shopping.resale)

    def decided(self, play: Play) -> None:
        carrying.keep_in_order(play)
        combat.take_stock(play)

    def offers(self, table: Table, who: str) -> Iterable[Hint]:
        return [*levels.offers(table, who), *carrying.weapon_swaps(table, who)]

    def facts(self, records: Sequence[Record]) -> Mapping[str, Value]:
        return {"hits": magic.hits(records)}

    def stages(self, rule: Move) -> Sequence[Stages]:
        if isinstance(rule, Weapon):
            return (*super().stages(rule), attacks.WEAPON)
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
        """Whoever has an attack of their own, as a monster does and a traveller with a weapon in hand, uses that."""
        if not self._may_make(table, who, rule):
            return False
        being = Being(table, who)
        if rule.code == "cast":
            return bool(Spell.owned_by(being))
        if rule.code == "attack":
            return table.kind(who) == "npc" or bool(being.in_hand)
        if isinstance(rule, Weapon) and checks.has_attack(self) and (table.kind(who) == "npc" or being.in_hand):
            return table.kind(who) == "npc" and bool(being.wielding(rule.id))
        return True

    def _may_make(self, table: Table, who: str, rule: Move) -> bool:
        """The GM has the hazards, and the party's moves too."""
        if not isinstance(rule, JourneyMove):
            return who == "gm"
        if rule.listed_for:
            return who in ("gm", rule.listed_for)
        return table.kind(who) in CHARACTERS and (not rule.trade or rule.trade in Being(table, who).class_)

    def things_as_moves(self, table: Table, who: str, verb: str) -> Mapping[str, Shorthand]:
        """A spell's name is enough to cast it."""
        spells = Spell.owned_by(Being(table, who)) if verb == "roll" and self.move("cast").code else []
        return {spell.path: Shorthand("cast", {"spell": spell.path}) for spell in spells}

    def group_of(self, rule: Move) -> str:
        move = self.move_as(rule.id, JourneyMove)
        if move.trade:
            return f"{move.trade} skill"
        return "journey check" if move.rolled_by else super().group_of(rule)

    def abilities(self, table: Table, who: str) -> Iterable[tuple[Rule, Passive]]:
        moves = [move for move in self.moves.values() if move.passive and self._may_make(table, who, move)]
        rules: list[Talent | Move] = [*Being(table, who).talents, *moves]
        return [(rule, self._for_any_weapon(passive)) for rule in rules for passive in rule.passive]

    def _for_any_weapon(self, passive: Passive) -> Passive:
        """One that names `attack` names every weapon."""
        lists = {"moves": passive.moves, "unless": passive.unless} if checks.has_attack(self) else {}
        wider = {key: (*ids, *self.ids("weapon")) for key, ids in lists.items() if checks.ATTACK in ids}
        return structs.replace(passive, **wider) if wider else passive

    def faults(self, rule: Rule) -> Iterator[tuple[str, str]]:
        if isinstance(rule, JourneyMove) and "roll" in rule.verbs and not rule.stat and "stats" not in rule.details:
            yield "stat", "a rolled move needs one, such as str+dex"
        if isinstance(rule, schema.TravelGear):
            yield from unknown("suits", rule.suits, [*self.ids("terrain", "weather"), ANYWHERE])
        for where, effect in found_in(rule, Effect):
            yield from ((f"{where}.{field}", fault) for field, fault in effects.faults(self, effect))

    def end_scene(self, play: Play) -> None:
        things.lapse(play, "scene")
        for npc in Stranger.all(play):
            npc.end_scene()
        forward.end_with_the_scene(play)
        for npc in Stranger.all(play):
            bonuses.drop(play, npc.path, lambda held: held.kind in ("forward", "ongoing"))

    def wound(self, move: MoveInPlay, who: str, amount: int, past_armor: bool) -> None:
        combat.harm(move.play, who, amount, past_armor)

    def heal(self, play: Play, who: str, amount: int | None) -> None:
        combat.heal(play, who, combat.typed_amount(play, who, amount))

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        yield from (("Class?", Input("class")), ("Type?", Input("type")))
        dice = {str(sides): f"d{sides}" for sides in (4, 6, 8)}
        yield from ((f"{stat.upper()}?", Input(stat, dice)) for stat in ("str", "dex", "int", "spi"))
        yield from (("Mastered weapon?", Input("mastered")), ("Role in the party?", Input("role")))
        yield "Gold?", Input("gold")

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.ryuutama.review import review  # no write needs it

        return review(evening)

    def outlook(self, table: Table, pc: str) -> Outlook:
        from ledger.games.ryuutama.review import outlook

        return outlook(Traveller(table, pc))

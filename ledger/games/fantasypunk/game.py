"""fantasypunk's declarations, and which rule answers to which command."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ledger.engine import EffectKind, Play, Stages
from ledger.entries import Intent
from ledger.events import Rolled
from ledger.games.fantasypunk import bearers, burdens, chances, interventions, naming, pools, results, stakes, weighing
from ledger.games.fantasypunk.readings import READINGS
from ledger.games.fantasypunk.schema import TRAITS, TaleMove, Trait, is_chance
from ledger.games.fantasypunk.sheets import (
    BACKGROUND,
    SHEETS,
    Bearer,
    StakedProposal,
)
from ledger.inputs import Input
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.review import Outlook, Section
from ledger.model import Effect, Move, Passive, Rule, Scope, Shape, Shorthand, Table, Word, listed_as
from ledger.model.schema import found_in


class Fantasypunk(Game):
    id, name, folder = "fantasypunk", "fantasypunk", Path(__file__).parent
    sheets = SHEETS
    sections = {
        "move": TaleMove,
        "trait": Trait,
        **dict.fromkeys(("shortcoming", "question", "proposal", "background"), Rule),
    }
    stats = TRAITS
    readings = READINGS
    band_groups = {"hit": ("critical", "solid", "messy")}
    shorthands = {trait: Shorthand("take-a-chance", {"approach": trait}) for trait in TRAITS}
    verb_details = {
        "use": {"on": chances.DETAILS["on"]},
        "pick": {"burden": naming.BURDEN, "with": naming.BURDEN},
        "propose": {"kind": listed_as("proposal")},
        "settle": {"pick": naming.PLAYER},
    }
    move_details = {
        **chances.DETAILS,
        "approach": Word(*TRAITS),
        "stat": Word(*TRAITS),
        "by": naming.PLAYER,
        "background": BACKGROUND,
    }

    regular = Stages(
        needs=bearers.check_needs,
        dice=chances.gather_dice,
        fallen=chances.read_burden_die,
        result=results.follow_outcome,
        questions=lambda move: move.attempt(results.OPTION),
    )
    irregular = {
        "give-it-a-try": chances.GIVE_IT_A_TRY,
        "take-a-shortcoming": results.TAKE_A_SHORTCOMING,
        "small-rest": bearers.SMALL_REST,
        **interventions.IRREGULAR,
    }
    steps = {
        results.MESSY_HIT: results.choose_shortcoming,
        results.OPTION: results.take_options,
        "alternative": stakes.choose_alternative,
        "interference": interventions.interfere,
        **{name: way.step for name, way in weighing.WEIGHINGS.items()},
    }
    effects = {
        **weighing.EFFECTS,
        **bearers.EFFECTS,
        "refill": EffectKind(pools.refill, ("to",), to=weighing.RECIPIENTS),
        "intuition": EffectKind(results.listen_to_intuition),
    }
    newer_words = {2: {"kind": "faction item", "roll key": "stat"}}
    once_ignored = [(do, field, "") for do in ("forward", "ongoing") for field in ("fits", "when", "versus")]

    propose, answer, settle = staticmethod(stakes.propose), staticmethod(stakes.answer), staticmethod(stakes.settle)
    end_scene = staticmethod(bearers.retire_the_retiring)  # forward and ongoing outlast a scene here

    def details_of(self, verb: str, move: Move | None) -> Mapping[str, Shape]:
        """An irregular move takes only its own details: the same key may mean one thing there, or a list."""
        if move and verb != "pick" and (move.code or move.anonymous):
            return self.irregular.get(move.code, Stages()).details
        return super().details_of(verb, move)

    def implied(self, verb: str, move: Move) -> Iterable[str]:
        if verb != "roll":
            return ()
        return (*chances.DETAILS, "pick", "stat") if move.stat else ("approach", *chances.DETAILS, "pick")

    def options(self, scope: Scope) -> Collection[str]:
        if (move := scope.move) is None:
            return ()
        if move.id == stakes.HAVE_A_SAY:
            return naming.PLAYER.choices(scope)
        if move.code == "seek-answers":
            return self.ids("question")
        if is_chance(move) or move.id == "take-a-shortcoming":
            return results.words_for(move, scope)
        return move.options

    def has_move(self, table: Table, who: str, rule: Move) -> bool:
        """A Bearer who has listed no Remarkable Moves is taken to have them all."""
        bearer, move = Bearer(table, who), self.move_as(rule.id, TaleMove)
        if bearer.exists:
            return not move.gm and (not (move.stat and bearer.moves) or move.id in bearer.moves)
        if table.kind(who) in ("gm", "npc"):
            return not (move.needs or move.stat or move.code == "group-effort")
        return who == "party" and move.code == "group-effort"

    def group_of(self, rule: Move) -> str:
        if rule.anonymous or rule.stat:
            return "care move" if rule.anonymous else "remarkable move"
        return "gm move" if self.move_as(rule.id, TaleMove).gm else "move"

    def abilities(self, table: Table, who: str) -> Iterable[tuple[Rule, Passive]]:
        moves = map(self.move, Bearer(table, who).moves.value)
        return [(move, passive) for move in moves for passive in move.passive]

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        return interventions.roll_to_help(table, intent) if self.move(intent.what).code == "offer-help" else None

    def faults(self, rule: Rule) -> Iterator[tuple[str, str]]:
        for where, effect in found_in(rule, Effect):
            if effect.do in weighing.WEIGHINGS and effect.amount < 0:
                yield where, f"{effect.do} takes an amount of 0 or more"

    def started(self, play: Play) -> None:
        stakes.withdraw(play)
        pools.deal(play)

    def ending(self, play: Play) -> None:
        stakes.withdraw(play)
        bearers.retire_the_retiring(play)

    def decided(self, play: Play) -> None:
        bearers.check_traits(play)
        burdens.take_stock(play)

    def creation(self, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
        yield "Background?", Input("background")
        yield "Striving to be?", Input("striving")
        yield "Struggling to be?", Input("struggling", [each for each in self.stats if each != given.get("striving")])
        yield from (("Two remarkable moves?", Input("moves", picks=2)), ("Unique Trait?", Input("unique")))

    def review(self, evening: Evening) -> Sequence[Section]:
        from ledger.games.fantasypunk.review import review  # no write needs it

        return review(evening)

    def outlook(self, table: Table, pc: str) -> Outlook:
        burdens = Bearer(table, pc).load
        told = (
            f"{each.name}, at Weight {each.weight.value}{' and cracked' if each.cracked else ''}" for each in burdens
        )
        return Outlook(carries=list(told))

    def status(self, table: Table) -> Sequence[str]:
        lines = [f"{each.name} carries {', '.join(map(str, each.load))}" for each in Bearer.present(table) if each.load]
        return [*lines, stakes.next_step(table)] if StakedProposal(table).is_open else lines

"""fantasypunk's declarations, and which rule answers to which command."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from ledger.entries import Intent
from ledger.events import Rolled
from ledger.games.fantasypunk import bearers, burdens, chances, interventions, picks, pools, proposals, weighing
from ledger.games.fantasypunk.readings import READINGS
from ledger.games.fantasypunk.review import review
from ledger.games.fantasypunk.schema import TRAITS, TaleMove, Trait, effects_of, is_chance
from ledger.games.fantasypunk.shapes import AnyBurden, Target
from ledger.rules.fields import Field, Kind, switch
from ledger.rules.game import Game, Shorthand
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Evening, Section
from ledger.rules.schema import Move, Rule
from ledger.rules.shapes import ENTRY, OPTIONS, Many, Number, Scope, Shape, Thing, Word, listed_as
from ledger.rules.table import Table
from ledger.values import listed

_SWITCHES = (
    switch("starting-weight", 0),
    switch("gm-dice", True),
    switch("keep-party-dice", False),
    Field("messy-from", Number(among=(6, 7)), 6, lo=6, hi=7, group="Switches", always=True),
)
_SHARED = (
    Kind("gm", [Field("dice", group="Pool", always=True, pool=True)]),
    Kind("party", [Field("dice", group="Pool", always=True, pool=True), Field("spent", group="Pool", pool=True)]),
    Kind("session", [Field("pool-size", label="Personal Pool size", group="Session", quiet=True)]),
    Kind("rules", _SWITCHES),
)

_RECIPIENTS = ("self", "target", "all", "others", "gm")
_PLAYER, _CHARACTER, _BURDEN = Thing("pc", "gm"), Thing("pc", "npc", "gm"), AnyBurden()
_CHANCE: dict[str, Shape] = {
    "true": Number(among=(0, 1, 2, 3)),
    "with": _BURDEN,
    "uneven": listed_as("shortcoming"),
    "help": Many(_PLAYER),
    "on": Many(Target()),
}
# All that each irregular move takes, by its code. The same key may mean one thing or a list.
_IRREGULAR: dict[str, dict[str, Shape]] = {
    "give-it-a-try": {"true": _CHANCE["true"]},
    "take-a-shortcoming": {"pick": OPTIONS},
    "seek-answers": {"pick": OPTIONS, "by": _PLAYER},
    "offer-help": {"on": _CHARACTER, "after": ENTRY},
    "get-in-the-way": {"on": _CHARACTER, "pick": OPTIONS, "with": _BURDEN},
    "group-effort": {"by": Many(Thing("pc")), "with": Many(_BURDEN), "mod": Number(), "total": Number()},
    "small-rest": {"pick": OPTIONS, "with": Many(_BURDEN)},
}


class Fantasypunk(Game):
    id, name, folder = "fantasypunk", "fantasypunk", Path(__file__).parent
    declared = (bearers.BEARER, Kind("npc"), burdens.BURDEN, *_SHARED, proposals.PROPOSAL)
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
        "use": {"on": _CHANCE["on"]},
        "pick": {"burden": _BURDEN, "with": _BURDEN},
        "propose": {"kind": listed_as("proposal")},
        "settle": {"pick": _PLAYER},
    }
    move_details = {**_CHANCE, "approach": Word(*TRAITS), "by": _PLAYER, "background": bearers.BACKGROUND}
    steps = {
        "give-it-a-try": chances.give_it_a_try,
        "take-a-shortcoming": picks.take_a_shortcoming,
        "seek-answers": interventions.seek_answers,
        "offer-help": interventions.offer_help,
        "get-in-the-way": interventions.get_in_the_way,
        "group-effort": interventions.group_effort,
        "small-rest": bearers.small_rest,
        # These may wait for a pick.
        picks.MESSY_HIT: picks.choose_shortcoming,
        picks.OPTION: picks.take_options,
        "alternative": proposals.choose_alternative,
        "interference": interventions.interfere,
        **{name: way.step for name, way in weighing.WEIGHINGS.items()},
    }
    effects = {
        **dict.fromkeys(weighing.WEIGHINGS, weighing.apply),
        **dict.fromkeys(("forward", "ongoing"), bearers.hold_bonus),
        "refill": pools.refill,
        "intuition": picks.listen_to_intuition,
        "hand-over": bearers.hand_over,
        "begin-anew": bearers.begin_anew,
    }
    effect_fields = {
        **dict.fromkeys(("heighten", "alleviate", "make-permanent"), "to amount word=all"),
        **dict.fromkeys(("crack", "mend", "erase"), "to word=all"),
        **dict.fromkeys(("forward", "ongoing", "refill"), "to"),
        **dict.fromkeys(("intuition", "hand-over", "begin-anew"), ""),
    }

    def takes(self, verb: str, move: Move | None = None) -> Mapping[str, Shape]:
        shapes = super().takes(verb, move)
        if move is None or verb == "pick":
            return shapes
        if move.anonymous:
            return {}
        if move.code:
            return _IRREGULAR[move.code]
        if verb == "roll":
            approach = {} if move.stat else {"approach": self.move_details["approach"]}
            return {**approach, **_CHANCE, "pick": OPTIONS, **shapes}
        return shapes

    def options(self, scope: Scope) -> Collection[str]:
        if (move := scope.move) is None:
            return ()
        if move.id == proposals.HAVE_A_SAY:
            return _PLAYER.choices(scope)
        if move.code == "seek-answers":
            return self.ids("question")
        if is_chance(move) or move.id == "take-a-shortcoming":
            return picks.words_for(move, scope)
        return move.options

    def in_play(self, table: Table, pc: str) -> bool:
        return table.word(f"{pc}.state") != "retired"

    def follows(self, table: Table, intent: Intent) -> Callable[[Rolled], bool] | None:
        return interventions.roll_to_help(table, intent) if self.move(intent.what).code == "offer-help" else None

    def faults(self, rule: Rule) -> Iterator[tuple[str, str]]:
        if isinstance(rule, Trait) and rule.id not in TRAITS:
            yield "id", "the five Traits can be reworded, but not added to"
        if isinstance(rule, Move):
            for where, effect in effects_of(rule):
                if effect.do in Fantasypunk.effects and effect.to not in _RECIPIENTS:
                    yield f"{where}.to", f"{effect.do} is done to {listed(_RECIPIENTS, 'or')}"
                if effect.do in weighing.WEIGHINGS and effect.amount < 0:
                    yield where, f"{effect.do} takes an amount of 0 or more"

    def make(self, move: MoveInPlay) -> None:
        bearers.check_needs(move)
        move.apply(move.rule.costs)
        if move.rule.code:
            self.steps[move.rule.code](move)
        elif move.play.intent.verb == "roll":
            chances.take_a_chance(move)
        else:
            move.use()
            picks.resolve(move)

    def started(self, play: Play) -> None:
        proposals.withdraw(play)
        pools.deal(play)

    def ending(self, play: Play) -> None:
        proposals.withdraw(play)
        bearers.retire_the_retiring(play)

    def end_scene(self, play: Play) -> None:
        """Forward and ongoing outlast a scene here."""
        bearers.retire_the_retiring(play)

    def decided(self, play: Play) -> None:
        bearers.check_traits(play)
        burdens.take_stock(play)

    def propose(self, play: Play, who: str) -> None:
        proposals.propose(play, who)

    def answer(self, play: Play, who: str, agrees: bool) -> None:
        proposals.answer(play, who, agrees)

    def settle(self, play: Play) -> None:
        proposals.settle(play)

    def review(self, evening: Evening) -> Sequence[Section]:
        return review(evening)

    def status(self, table: Table) -> Sequence[str]:
        loads = ((table.name(pc), burdens.load(table, pc)) for pc in table.present())
        lines = [f"{name} carries {', '.join(map(str, load))}" for name, load in loads if load]
        return [*lines, proposals.next_step(table)] if proposals.is_open(table) else lines

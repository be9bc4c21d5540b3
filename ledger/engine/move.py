"""A move being made, and the stages that a game or an irregular move may supply for it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self, cast

from msgspec import Struct, structs

from ledger.engine import debts, rolls
from ledger.engine.debts import Owed, StoredDebt
from ledger.engine.play import Followed, Play
from ledger.engine.rolls import Check, NoFaces, Thrown
from ledger.errors import Refused
from ledger.events import Adjusted, Face, Modifier, Overruled, Rolled, Used
from ledger.forms import Hint
from ledger.inputs import Input
from ledger.model.details import Details
from ledger.model.fields import Shape
from ledger.model.readings import TWO_D6
from ledger.model.rulebook import Rulebook
from ledger.model.schema import Band, Effect, Move
from ledger.values import Value

Step = Callable[["MoveInPlay"], object]


class Stages(NamedTuple):
    """What a game does for all its moves, or what one irregular move does differently. They run in this order.

    Those marked + add to the wider ones, which run first. The others replace them.
    """

    needs: Step | None = None  # + refuse a move that can't be made, and settle its details
    costs: Step | None = None  # by default, those in its data
    dice: "Callable[[MoveInPlay], Check] | None" = None  # for a move that is rolled
    modifiers: "Callable[[MoveInPlay], Iterable[Modifier]] | None" = None  # + `dice` gets them from `move.modifiers()`
    use: Step | None = None  # for a move that isn't rolled; by default `move.use()`
    fallen: Step | None = None  # + what the dice bring, whatever the move: XP for a miss
    bands: Step | None = None  # by default, say their text and apply their effects
    result: Step | None = None  # + what else the outcome does
    questions: Step | None = None  # by default, attempt the `step`
    afterwards: Step | None = None  # + narrowest first, and even for a move that was stopped

    step: Step | None = None  # the part that may be owed something, stored under the move's `code`
    details: Mapping[str, Shape] = {}  # + what it takes, beside those that its data lists


class Plan(Struct, frozen=True):
    """All the stages of one move, with the replaced ones left out."""

    beforehand: Sequence[Step]  # needs and costs
    dice: "Callable[[MoveInPlay], Check] | None"
    modifiers: "Sequence[Callable[[MoveInPlay], Iterable[Modifier]]]"
    use: Sequence[Step]
    fallen: Sequence[Step]
    resolution: Sequence[Step]  # bands, result and questions
    afterwards: Sequence[Step]
    has_step: bool

    @classmethod
    def of(cls, stages: Sequence[Stages]) -> Self:
        """From the widest to the narrowest."""
        every = {name: [getattr(each, name) for each in stages if getattr(each, name)] for name in Stages._fields}
        return cls(
            every["needs"] + every["costs"][-1:],
            next(reversed(every["dice"]), None),
            every["modifiers"],
            every["use"][-1:],
            every["fallen"],
            every["bands"][-1:] + every["result"] + every["questions"][-1:],
            every["afterwards"][::-1],
            bool(every["step"]),
        )


class EffectKind(Struct, frozen=True):
    """What one `do` does, and what it reads, so that homebrew with any other field is refused."""

    apply: "Callable[[MoveInPlay, Effect], object]"
    reads: tuple[str, ...] = ()  # the fields of `Effect`
    words: tuple[str, ...] = ()  # what `word` may be, if not anything
    to: tuple[str, ...] = ()  # what `to` may be, if not any recipient
    either: tuple[tuple[str, str], ...] = ()  # fields that it doesn't read together
    details: tuple[str, ...] = ()  # the game's `move_details` that a move with it takes


class Mechanics(Rulebook):
    """The part of a `Game` that making a move needs."""

    steps: Mapping[str, Step] = {}  # stored by name while they wait, so the names are permanent
    effects: Mapping[str, EffectKind] = {}
    bonus_holders: Collection[str] = ("pc",)  # the kinds of thing that a forward can go to

    takes_other_dice = False  # whether its moves are 2d6, for which `dice=` may name others

    def stages(self, rule: Move) -> Sequence[Stages]:
        """Widest first."""
        raise NotImplementedError

    def _load(self, pack: Mapping[str, Any]) -> None:
        super()._load(pack)
        self._plans: dict[str, Plan] = {}

    def plan(self, rule: Move) -> Plan:
        if rule.id not in self._plans:
            self._plans[rule.id] = Plan.of(self.stages(rule))
        return self._plans[rule.id]


class Reminder(Struct, frozen=True):
    """A bonus that would count if these words were added to `when=`. `dice` is the roll that it adds dice to."""

    words: tuple[str, ...]
    text: str
    dice: str = ""


class MoveInPlay:
    """One character's move. A step that is tried again later gets a new one, with the outcome and the details."""

    def __init__(
        self, play: Play, who: str, rule: Move, details: Mapping[str, Value], faces: Sequence[int] = ()
    ) -> None:
        self.play, self.who, self.rule = play, who, rule
        self.game = cast(Mechanics, play.game)
        self.details = Details(details)
        self.faces = tuple(faces)
        self.entry = play.entry
        self.is_rolled = play.intent.verb == "roll"
        self.is_stopped = False
        self.outcome, self.total_or_zero = "", 0
        self.rolled_by_tally = False
        self.picks: tuple[str, ...] = ()
        self.rolled: Rolled | None = None  # only in the entry that rolled: a later step has `outcome` and `total`
        self.reminders: list[Reminder] = []

    @classmethod
    def resumed(cls, play: Play, debt: StoredDebt, answer: Mapping[str, Value]) -> Self:
        details = {**debt.details, **answer}
        if picks := Details(debt.details).words("pick") + Details(answer).words("pick"):
            details["pick"] = picks
        return cls(play, debt.who, play.game.move(debt.move), details)._with_result_of(debt)

    @property
    def name(self) -> str:
        return self.play.name(self.who)

    @property
    def total(self) -> int:
        """A rule that works from the number can't do with an outcome that was only called."""
        if "outcome" in self.details and not self.total_or_zero:
            raise Refused(
                f"{self.rule.title} works from the number, not just the outcome.", "Give the dice or the total."
            )
        return self.total_or_zero

    @property
    def stat(self) -> str:
        """The one that it adds: its own, unless `stat=` names another."""
        return self.details.word("stat", self.rule.stat)

    @property
    def keeps_forward(self) -> bool:
        """Whether `forward=no` has kept it back for a later roll."""
        return self.details.get("forward") is False

    @property
    def plan(self) -> Plan:
        return self.game.plan(self.rule)

    @property
    def targets(self) -> tuple[str, ...]:
        return self.details.words("on")

    @property
    def followed(self) -> Followed:
        """For a follow-up: the roll that `Game.follows` picked out."""
        if self.play.terms.followed is None:
            raise Refused(f"{self.rule.title} follows a roll, and there is none.")
        return self.play.terms.followed

    # Dice.

    def modifiers(self) -> list[Modifier]:
        """Those of all its stages: passives, and whatever the move itself adds."""
        return [modifier for stage in self.plan.modifiers for modifier in stage(self)]

    def roll(self, check: Check) -> Rolled:
        """The move's own roll, with `mod=` added. Work from the result alone: decided again, it is the recorded one."""
        if self.game.takes_other_dice and (dice := self.details.word("dice")):
            has_bands = check.reading.outcomes == TWO_D6.outcomes and check.reading.total is TWO_D6.total
            check = (check if has_bands else structs.replace(check, reading=TWO_D6)).on_dice(dice)
        if mod := self.details.number("mod"):
            check = structs.replace(check, modifiers=(*check.modifiers, Modifier("mod", mod)))
        total = self.details.number("total") if "total" in self.details else None
        thrown = Thrown(self.faces, total, outcome=self.details.word("outcome"))
        rolled = self.rolled = rolls.make(self.play, self.who, self.rule.id, check, thrown, under=check.under)
        self.outcome, self.total_or_zero, self.rolled_by_tally = rolled.outcome, rolled.total, not rolled.physical
        return rolled

    def throw(self, purpose: str, check: Check, optional: bool = False) -> Rolled:
        """Further dice, typed as `PURPOSE=FACES` or `PURPOSE-total=N`. Inside a step they are owed if not given."""
        total = self.details.number(f"{purpose}-total") if f"{purpose}-total" in self.details else None
        may_roll = self.rolled_by_tally or self.details.is_left_to_tally(purpose)
        thrown = Thrown(self.details.numbers(purpose), total, purpose, may_roll)
        under = " ".join((self.outcome, *sorted(self.picks))).strip()
        try:
            return rolls.make(self.play, self.who, self.rule.id, check, thrown, purpose, under)
        except NoFaces:
            self.details.pop(purpose, None)
            faces = Input(purpose, dice=tuple(die.sides for die in check.dice))
            raise Owed(purpose, f"{purpose}: {rolls.describe(check.dice)}", faces, optional=optional) from None

    def use(self, outcome: str = "") -> None:
        """Record the move as made without dice."""
        self.outcome = outcome
        self.play.emit(Used(self.who, self.rule.id, outcome))

    def adjust(self, modifiers: Iterable[Modifier] = (), faces: Iterable[Face] = (), replaces: bool = False) -> None:
        """For a follow-up: change the roll it follows, whose results are then worked out again."""
        number, _, rolled, _ = self.followed
        if rolled.is_called:
            total = Input("total", blank="N")
            raise Refused(f"#{number} has no total to change.", Hint("Give it one first", "amend", number, total))
        self.play.emit(Adjusted(self.who, number, rolled.who, rolled.purpose, tuple(modifiers), tuple(faces), replaces))

    # The result.

    def stop(self) -> None:
        """Leave out the stages that are still to come. If a step is to take them up with `pipeline.resolve`, attempt
        it first: resolving starts the move again."""
        self.is_stopped = True

    def bands(self) -> Sequence[Band]:
        return self.game.result(self.rule, self.outcome).bands

    def band_effects(self) -> Sequence[Effect]:
        return self.game.result(self.rule, self.outcome).effects

    def offer(self) -> Band:
        """The band whose options are on offer."""
        return self.game.result(self.rule, self.outcome).offer

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self.game.effects[effect.do].apply(self, effect)

    def recipients(self, effect: Effect) -> tuple[str, ...]:
        """`to` is one of `RECIPIENTS`, or the handle of a thing such as gm or party."""
        match effect.to:
            case "self":
                return (self.who,)
            case "target":
                return self.targets
            case "ally":
                return self.details.words("ally")
            case "all":
                return self.play.present()
            case "others":
                return tuple(pc for pc in self.play.present() if pc != self.who)
        return (effect.to,)

    def refuse_stray(self, key: str, reason: str) -> None:
        """Refuse a detail that has no use here. It is dropped whatever the GM says."""
        if self.details.pop(key, None):
            self.play.objects(key, f"stray:{key}", reason, f"Leave out {key}=.")

    # Steps.

    def need(self, text: str, *inputs: Input) -> None:
        """Inside a step: wait for the first of these details. The others may come with it."""
        if inputs[0].key not in self.details:
            raise Owed(inputs[0].key, text, *inputs)

    def attempt(self, step: str) -> bool:
        """Run one of the game's steps. If it is owed something, none of it happens until `pick` brings the answer."""
        play, events, hints = self.play, len(self.play.events), len(self.play.hints)
        try:
            self.game.steps[step](self)
        except Owed as owed:
            # The answer so far is kept, so a ruling that allowed it must be too.
            rulings = [event for event in play.events[events:] if isinstance(event, Overruled)]
            play.take_back(events)
            play.events += rulings
            del play.hints[hints:]
            result = (self.outcome, self.total_or_zero, self.rolled_by_tally)
            debt = StoredDebt(
                self.who, self.entry, step, self.rule.id, owed.what, owed.optional, *result, {**self.details}
            )
            debts.record(play, debt)
            return False
        return True

    def passed_to(self, who: str, details: Mapping[str, Value] | None = None) -> "MoveInPlay":
        """The same move and result, for a step that is someone else's to answer or that starts with other details."""
        return MoveInPlay(self.play, who, self.rule, details or {})._with_result_of(self)

    def _with_result_of(self, made: "MoveInPlay | StoredDebt") -> Self:
        self.entry, self.outcome, self.rolled_by_tally = made.entry, made.outcome, made.rolled_by_tally
        self.total_or_zero = made.total if isinstance(made, StoredDebt) else made.total_or_zero
        return self


RECIPIENTS = ("self", "target", "ally", "all", "others")

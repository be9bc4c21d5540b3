"""What Daggerheart's TOML, and its homebrew, may say beyond the core's schema."""

from typing import Annotated, Literal

from msgspec import Meta

from ledger.model import Move, Rule
from ledger.model.schema import Amount, Count, Gear, Monster
from ledger.values import Value

TRAITS = ("agility", "strength", "finesse", "instinct", "presence", "knowledge")
MoveKind = Literal["action", "reaction", "tag-team", "damage", "death", "rest", "downtime"]


class DaggerheartMove(Move, frozen=True):
    """`kind` decides the dice and the rules around them. `by` lists the kinds of thing that make it, if not anyone."""

    kind: MoveKind = "action"
    by: tuple[Literal["pc", "npc", "gm", "party"], ...] = ()
    attack: bool = False  # ends the roller's Hidden
    long: bool = False  # a long rest, or a downtime move that needs one
    clears: str = ""  # the track that a downtime move clears
    shares: tuple[Literal["hope", "fear", "stress"], ...] = ()  # what a Tag Team's roll also gives for the partner

    @property
    def is_check(self) -> bool:
        """Whether its roll is an action or a reaction, which is judged against a Difficulty."""
        return self.kind in ("action", "reaction", "tag-team") or (self.kind == "downtime" and not self.clears)


class DualityOutcome(Rule, frozen=True):
    """What an action roll gives: Hope, Fear, Stress cleared, and ticks on each type of countdown."""

    hope: Count = 0
    fear: Count = 0
    stress: Count = 0
    progress: Count = 0
    consequence: Count = 0


class HeroTrait(Rule, frozen=True):
    refers = {"id": TRAITS}
    usual_example = "roll ash {id} 7 4 vs=13"


class DifficultyLabel(Rule, frozen=True):
    usual_example = "roll ash agility 7 4 vs={id}"

    value: Count = 10


class CombatCondition(Rule, frozen=True):
    """`against` is +1 if rolls against its holder have advantage, and -1 for disadvantage."""

    usual_example = "mark ash.{id}"

    against: Amount = 0


class Advancement(Rule, frozen=True):
    """`slots` and `card_levels` are for tiers 2, 3 and 4. `raises` is a path that gains 1, up to `most` if given."""

    refers = {"bars": "advancement"}

    picks: Count = 1
    slots: tuple[Count, Count, Count] = (1, 1, 1)
    raises: str = ""
    most: Count = 0
    card_levels: tuple[Count, Count, Count] | None = None
    bars: tuple[str, ...] = ()  # advancements that it closes in the same tier
    once: bool = False


class AdversaryBlock(Monster, frozen=True):
    """`hp` and `stress` are its slots."""

    refers = {"resist": ("physical", "magic"), "immune": ("physical", "magic")}

    difficulty: Annotated[int, Meta(ge=0, le=100)] = 0
    hp: Annotated[int, Meta(ge=0, le=100)] = 0
    stress: Annotated[int, Meta(ge=0, le=100)] | None = None
    major: Count = 0
    severe: Count = 0
    damage: str = ""
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()

    def details(self) -> dict[str, Value]:
        details = {f"{key}.max" if key == "hp" else key: value for key, value in super().details().items()}
        details.pop("stress", None)
        return details if self.stress is None else details | {"stress.max": self.stress}


class DaggerheartGear(Gear, frozen=True):
    damage: str = ""
    trait: str = ""


def rule_of(move: Move) -> DaggerheartMove:
    return move if isinstance(move, DaggerheartMove) else DaggerheartMove(id=move.id, verbs=())

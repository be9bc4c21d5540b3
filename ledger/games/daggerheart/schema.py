"""What Daggerheart's TOML holds beyond the core's schema."""

from typing import Literal

from ledger.rules.schema import Amount, Count, Move, Rule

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


class Outcome(Rule, frozen=True):
    """What an action roll gives: Hope, Fear, Stress cleared, and ticks on each type of countdown."""

    hope: Count = 0
    fear: Count = 0
    stress: Count = 0
    progress: Count = 0
    consequence: Count = 0


class Difficulty(Rule, frozen=True):
    value: Count = 10


class Condition(Rule, frozen=True):
    """`against` is +1 if rolls against its holder have advantage, and -1 for disadvantage."""

    against: Amount = 0


class Advancement(Rule, frozen=True):
    """`slots` and `card_levels` are for tiers 2, 3 and 4. `raises` is a path that gains 1, up to `most` if given."""

    picks: Count = 1
    slots: tuple[Count, Count, Count] = (1, 1, 1)
    raises: str = ""
    most: Count = 0
    card_levels: tuple[Count, Count, Count] | None = None
    bars: tuple[str, ...] = ()  # advancements that it closes in the same tier
    once: bool = False


def rule_of(move: Move) -> DaggerheartMove:
    return move if isinstance(move, DaggerheartMove) else DaggerheartMove(id=move.id, verbs=())

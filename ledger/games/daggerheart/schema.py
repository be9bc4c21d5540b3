"""What Daggerheart's TOML, and its homebrew, may say beyond the core's schema."""

from typing import Annotated, Literal

from msgspec import Meta

from ledger.model import Move, Rule
from ledger.model.schema import Amount, Count, Gear, Monster, Numbers
from ledger.values import Value

TRAITS = ("agility", "strength", "finesse", "instinct", "presence", "knowledge")
_TYPES = ("physical", "magic")
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Tier = Annotated[int, Meta(ge=0, le=4)]
Words = str | tuple[str, ...]
MoveKind = Literal["action", "reaction", "tag-team", "damage", "death", "rest", "downtime"]


class DaggerheartMove(Move, frozen=True):
    """`kind` decides the dice and the rules around them. `by` lists the kinds of thing that make it, if not anyone."""

    kind: MoveKind = "action"
    by: tuple[Literal["pc", "npc", "gm", "party"], ...] = ()
    attack: bool = False  # ends the roller's Hidden, and a hit offers its damage
    spellcast: bool = False  # rolled on the Spellcast trait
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
    """`hp` and `stress` are its slots. `features`, here and below, are names alone, for the sheet."""

    refers = {"resist": _TYPES, "immune": _TYPES, "type": _TYPES}

    difficulty: Annotated[int, Meta(ge=0, le=100)] = 0
    hp: Annotated[int, Meta(ge=0, le=100)] = 0
    stress: Annotated[int, Meta(ge=0, le=100)] | None = None
    major: Count = 0
    severe: Count = 0
    thresholds: str = ""
    attack: int | str = ""
    damage: int | str = ""
    type: Words = ()
    direct: bool = False
    critical: Annotated[int, Meta(ge=0, le=20)] = 0
    minion: Count = 0
    horde: int | str = ""
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    tier: Tier = 0
    role: str = ""
    range: str = ""
    experiences: dict[str, Bonus] = {}
    features: tuple[str, ...] = ()

    def details(self) -> dict[str, Value]:
        details = _as_typed(super().details(), "attack", "damage", "horde")
        details.pop("stress", None)
        if pair := thresholds_in(self.thresholds):
            # As two details, so that either can be typed over.
            del details["thresholds"]
            details = {"major": pair[0], "severe": pair[1], **details}
        if self.experiences:
            details["experiences"] = tuple(f"{name}:{bonus}" for name, bonus in self.experiences.items())
        return details if self.stress is None else details | {"stress.max": self.stress}


class DaggerheartGear(Gear, frozen=True):
    refers = {"type": (*_TYPES, "either")}

    tier: Tier = 0
    thresholds: str = ""
    score: Bonus = 0
    damage: int | str = ""
    trait: str = ""
    range: str = ""
    hands: Annotated[int, Meta(ge=0, le=2)] = 0
    slot: str = ""
    type: Words = ()
    powerful: bool = False
    equipped: bool = False
    evasion: Bonus = 0
    agility: Bonus = 0
    strength: Bonus = 0
    finesse: Bonus = 0
    instinct: Bonus = 0
    presence: Bonus = 0
    knowledge: Bonus = 0
    major: Amount = 0
    severe: Amount = 0
    attack: Bonus = 0
    spellcast: Bonus = 0
    features: tuple[str, ...] = ()

    def details(self) -> dict[str, Value]:
        return _as_typed(super().details(), "damage")


class HeroClass(Numbers, frozen=True):
    """`hp` is its slots."""

    usual_example = "add pc Ash class={id}"
    adds = "pc"

    evasion: Annotated[int, Meta(ge=0, le=100)] = 0
    hp: Annotated[int, Meta(ge=0, le=12)] = 0
    domains: tuple[str, ...] = ()
    spellcast: str = ""
    features: tuple[str, ...] = ()

    def details(self) -> dict[str, Value]:
        return _as_typed(super().details())


class CardListing(Numbers, frozen=True):
    usual_example = "add card ash.{id}"
    adds = "card"
    refers = {"type": (*_TYPES, "either")}

    level: Annotated[int, Meta(ge=0, le=10)] = 0
    domain: str = ""
    recall: Annotated[int, Meta(ge=0, le=12)] = 0
    hope: Annotated[int, Meta(ge=0, le=12)] = 0
    stress: Annotated[int, Meta(ge=0, le=12)] = 0
    roll: str = ""
    vs: Annotated[int, Meta(ge=0, le=100)] = 0
    damage: int | str = ""
    type: Words = ()
    powerful: bool = False
    times: str = ""
    uses: Annotated[int, Meta(ge=0, le=100)] = 0
    per: str = ""

    def details(self) -> dict[str, Value]:
        return _as_typed(super().details(), "damage")


def _as_typed(details: dict[str, Value], *dice: str) -> dict[str, Value]:
    """TOML may give a number for `dice` and one word for a list. A pack folds a one-word name to lower case."""
    typed = {"hp.max" if key == "hp" else key: str(value) if key in dice else value for key, value in details.items()}
    if isinstance(one := typed.get("type"), str):
        typed["type"] = (one,)
    if isinstance(names := typed.get("features"), tuple):
        typed["features"] = tuple(name.title() if name.islower() else name for name in names)
    return typed


def thresholds_in(text: str) -> tuple[int, int] | None:
    """Major and Severe, from `8/15` or `4/none`."""
    major, _, severe = "".join(text.lower().split()).replace("none", "0").partition("/")
    is_sound = all(part.isascii() and part.isdigit() and len(part) < 10 for part in (major, severe))
    return (int(major), int(severe)) if is_sound else None


def rule_of(move: Move) -> DaggerheartMove:
    return move if isinstance(move, DaggerheartMove) else DaggerheartMove(id=move.id, verbs=())

"""Root's rules as data: what its TOML, and any homebrew, may say beyond the core's schema."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import structs

from ledger.events import Modifier
from ledger.rules.move import MoveInPlay
from ledger.rules.rolls import Check
from ledger.rules.schema import Amount, Count, Data, Effect, Move, Rule

STATS = ("charm", "cunning", "finesse", "luck", "might")
TRACKS = ("injury", "exhaustion", "depletion")
Stat = Literal["charm", "cunning", "finesse", "luck", "might"]
PcTrack = Literal["injury", "exhaustion", "depletion"]
Harm = Literal["injury", "exhaustion", "depletion", "wear", "morale"]


class Pace(Data, frozen=True):
    """The band shares out `size` marks on the `pool` tracks, or one for each member if `size` is 0.

    In `flight` each member pays that much exhaustion or injury, and as much wear.
    """

    text: str = ""
    bonus: Amount = 0
    effects: tuple[Effect, ...] = ()
    pool: tuple[PcTrack, ...] = ()
    size: Count = 0
    flight: Count = 0


class RootMove(Move, frozen=True, dict=True):
    """A `weapon` move is open to all, or is a skill that does or doesn't need its tag on the weapon."""

    weapon: Literal["", "basic", "tagged", "untagged"] = ""
    far: bool = False  # Long Shot can wrap it
    kinds: tuple[Harm, ...] = ()  # what `kind=` chooses between, for a `deal` with no path
    gate: Amount = 0  # the reputation it needs
    bonus: Amount = 0
    facts: dict[str, Amount] = {}  # modifiers for what `has=` names
    lacking: dict[str, Amount] = {}  # and for what it leaves out
    cap: Amount | None = None
    paces: dict[str, Pace] = {}
    once: bool = False  # a session, for each character
    unrolled: str = ""  # the outcome of `use`

    def does(self, *effects: str) -> bool:
        return not self._effects.isdisjoint(effects)

    @cached_property
    def _effects(self) -> set[str]:
        return {effect.do for effect in self.every_effect()}

    @property
    def is_skill(self) -> bool:
        return self.weapon in ("tagged", "untagged")


class GmMove(RootMove, frozen=True):
    verbs: tuple[Literal["roll", "use"], ...] = ("use",)

    def __post_init__(self) -> None:
        _suggest(self, f"use gm {self.id} on=ash")


class Mark(Data, frozen=True):
    """Boxes that both characters mark with the faction that a new connection names."""

    side: Literal["prestige", "notoriety"]
    amount: Count
    names: Literal["faction", "helped", "harmed"] = "faction"


class Connection(RootMove, frozen=True):
    verbs: tuple[Literal["roll", "use"], ...] = ()
    marks: tuple[Mark, ...] = ()


class Hint(Data, frozen=True):
    """Entries that the review sets beside a drive or a nature. `evidence.py` says what each `sign` finds.

    `on` narrows it to an `npc`, a `group`, a `beast`, the drive's `subject` or a handle. `using` is a feat or a pace.
    """

    sign: Literal[
        "move", "rise", "fall", "prestige", "harm", "defeat", "rout", "thrift", "rally", "ruin", "gift", "alms",
        "windfall", "trade",
    ] = "move"  # fmt: skip
    moves: tuple[str, ...] = ()
    hit: bool = False
    using: tuple[str, ...] = ()
    on: str = ""
    amount: Count = 0


class Nature(Rule, frozen=True):
    hints: tuple[Hint, ...] = ()

    def __post_init__(self) -> None:
        _suggest(self, f"fulfil ash {self.id}")


class Drive(Nature, frozen=True):
    """`subject` says what it names, and `auto` what pays it unasked."""

    subject: str = ""
    auto: Literal["", "rise", "fall", "arrival"] = ""


class Feat(Rule, frozen=True):
    risks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _suggest(self, f"roll ash attempt feat={self.id}")


class Risk(Rule, frozen=True):
    def __post_init__(self) -> None:
        _suggest(self, f"pick ash risk risk={self.id}")


class Faction(Rule, frozen=True):
    def __post_init__(self) -> None:
        _suggest(self, f"add faction {self.id}")


class Block(Rule, frozen=True):
    injury: Count = 1
    exhaustion: Count = 1
    wear: Count = 0
    morale: Count = 1
    deals: dict[Literal["injury", "exhaustion", "wear"], Count] = {}
    beast: bool = False

    def __post_init__(self) -> None:
        _suggest(self, f"add npc vetch block={self.id}")


class Group(Rule, frozen=True):
    """From `members` up, every track gains `boxes` and harm is multiplied by `times`."""

    members: Count = 0
    boxes: Count = 0
    times: Count = 1


class Playbook(Rule, frozen=True):
    """`stats` run from Charm to Might. `feats` are the fixed ones; the other lists are to choose from."""

    stats: tuple[Amount, Amount, Amount, Amount, Amount] = (0, 0, 0, 0, 0)
    value: Count = 0
    feats: tuple[str, ...] = ()
    free_feats: Count = 0
    natures: tuple[str, ...] = ()
    drives: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    connections: tuple[str, ...] = ()
    standing: str = ""

    def __post_init__(self) -> None:
        _suggest(self, f"add pc wick playbook={self.id}")
        if not self.text:
            stats = ", ".join(f"{stat.title()} {value:+}" for stat, value in zip(STATS, self.stats, strict=True))
            structs.force_setattr(self, "text", f"{stats}; {self.value} Value of gear")


class PlaybookMove(Rule, frozen=True):
    """Only those that change a number on the sheet are listed: any other word will do as a playbook move."""

    stat: Stat | None = None
    boxes: dict[PcTrack, Count] = {}

    def __post_init__(self) -> None:
        _suggest(self, f"advance ash move={self.id}")


class Advance(Rule, frozen=True):
    """One advance buys `most` of its kind, up to `cap` in all."""

    cap: Count = 0
    most: Count = 1


class Irregular(NamedTuple):
    """The Python of a move whose data names a `code`, in the order it runs. Only `step` may be owed something."""

    prepare: Callable[[MoveInPlay], object] | None = None
    modifiers: Callable[[MoveInPlay], Iterable[Modifier]] | None = None
    dice: Callable[[MoveInPlay], Check] | None = None
    result: Callable[[MoveInPlay], object] | None = None
    step: Callable[[MoveInPlay], object] | None = None


def rule_of(move: MoveInPlay) -> RootMove:
    return move.rule if isinstance(move.rule, RootMove) else RootMove(id=move.rule.id)


def _suggest(rule: Rule, example: str) -> None:
    if not rule.example:
        structs.force_setattr(rule, "example", example)

"""Root's rules as data: what its TOML, and any homebrew, may say beyond the core's schema."""

from typing import Annotated, Literal

from msgspec import Meta, structs

from ledger.engine import MoveInPlay
from ledger.model import Effect, Move, Passive, Rule
from ledger.model.schema import Amount, Clue, Count, Data, Gear

STATS = ("charm", "cunning", "finesse", "luck", "might")
TRACKS = ("injury", "exhaustion", "depletion")
ADVANCES = ("stat", "move", "borrow", "skills", "feats", "track", "connection")
PcTrack = Literal["injury", "exhaustion", "depletion"]
Harm = Literal["injury", "exhaustion", "depletion", "wear", "morale"]


class Pace(Data, frozen=True):
    """How fast the band travels. It shares out `size` marks on the `pool` tracks, or one a head if `size` is 0.

    In `flight` each member pays that much exhaustion or injury, and as much wear.
    """

    text: str = ""
    bonus: Amount = 0
    effects: tuple[Effect, ...] = ()
    pool: tuple[PcTrack, ...] = ()
    size: Count = 0
    flight: Count = 0

    @property
    def tracks(self) -> tuple[str, ...]:
        """Those that the band may put its marks on."""
        return (*self.pool, "injury", "wear") if self.flight else self.pool


class RootMove(Move, frozen=True, dict=True):
    """A `weapon` move is open to all, or is a skill that does or doesn't need its tag on the weapon."""

    refers = {"unrolled": ("strong", "weak", "miss")}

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

    @property
    def is_skill(self) -> bool:
        return self.weapon in ("tagged", "untagged")


class GmMove(RootMove, frozen=True):
    usual_example = "use gm {id} on=ash"

    verbs: tuple[Literal["roll", "use"], ...] = ("use",)


class Mark(Data, frozen=True):
    """Boxes that both characters mark with the faction that a new connection names."""

    side: Literal["prestige", "notoriety"]
    amount: Count
    names: Literal["faction", "helped", "harmed"] = "faction"


class Connection(RootMove, frozen=True):
    verbs: tuple[Literal["roll", "use"], ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def needs(self) -> list[str]:
        """The details that a new one has to name."""
        return list(dict.fromkeys(["on", *(mark.names for mark in self.marks)]))


class RootClue(Clue, frozen=True):
    """`evidence.py` has Root's own signs. `on` may also be a `group`, a `beast` or the drive's `subject`."""

    sign: Literal[
        "move", "rise", "fall", "prestige", "harm", "defeat", "rout", "thrift", "rally", "ruin", "gift", "alms",
        "windfall", "trade",
    ] = "move"  # fmt: skip


class Nature(Rule, frozen=True):
    usual_example = "fulfil ash {id}"

    hints: tuple[RootClue, ...] = ()


class Drive(Nature, frozen=True):
    """`subject` says what it names, and `auto` what pays it unasked."""

    subject: str = ""
    auto: Literal["", "rise", "fall", "arrival"] = ""


class RoguishFeat(Rule, frozen=True):
    usual_example = "roll ash attempt feat={id}"
    refers = {"risks": "risk"}

    risks: tuple[str, ...] = ()


class Risk(Rule, frozen=True):
    usual_example = "pick ash risk risk={id}"


class KnownFaction(Rule, frozen=True):
    usual_example = "add faction {id}"


class NpcBlock(Rule, frozen=True):
    usual_example = "add npc vetch block={id}"

    injury: Count = 1
    exhaustion: Count = 1
    wear: Count = 0
    morale: Count = 1
    deals: dict[Literal["injury", "exhaustion", "wear"], Count] = {}
    beast: bool = False


class RootGear(Gear, frozen=True):
    refers = {"range": ("intimate", "close", "far")}

    boxes: Annotated[int, Meta(ge=0, le=100)] = 0
    load: Count = 0
    range: tuple[str, ...] = ()
    deals: Count = 0
    armor: bool = False
    tags: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()


class Group(Rule, frozen=True):
    """A size of mob. From `members` up, every track gains `boxes` and harm is multiplied by `times`."""

    members: Count = 0
    boxes: Count = 0
    times: Count = 1


class RootPlaybook(Rule, frozen=True):
    """`stats` run from Charm to Might. `feats` are the fixed ones; the other lists are to choose from."""

    usual_example = "add pc wick playbook={id}"
    refers = {"feats": "feat", "natures": "nature", "drives": "drive", "skills": "move", "connections": "connection"}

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
        if not self.text:
            stats = ", ".join(f"{stat.title()} {value:+}" for stat, value in zip(STATS, self.stats, strict=True))
            structs.force_setattr(self, "text", f"{stats}; {self.value} Value of gear")


class PlaybookMove(Rule, frozen=True):
    """Only those that change a number are listed: any other word will do as a playbook move."""

    usual_example = "advance ash move={id}"

    stat: Literal["charm", "cunning", "finesse", "luck", "might"] | None = None
    boxes: dict[PcTrack, Count] = {}
    passive: tuple[Passive, ...] = ()


class Advance(Rule, frozen=True):
    """One advance buys `most` of its kind, up to `cap` in all."""

    refers = {"id": ADVANCES}

    cap: Count = 0
    most: Count = 1


SECTIONS: dict[str, type[Rule]] = {
    "move": RootMove,
    "stat": RootMove,
    "nature": Nature,
    "drive": Drive,
    "connection": Connection,
    "feat": RoguishFeat,
    "risk": Risk,
    "advance": Advance,
    "playbook": RootPlaybook,
    "playbook-move": PlaybookMove,
    "gm-move": GmMove,
    "npc": NpcBlock,
    "group": Group,
    "gear": RootGear,
    "faction": KnownFaction,
}


def rule_of(move: MoveInPlay) -> RootMove:
    return move.game.move_as(move.rule.id, RootMove)

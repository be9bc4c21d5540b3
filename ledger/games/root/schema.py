"""Root's rules as data: what its TOML, and any homebrew, may say beyond the core's schema."""

from collections.abc import Iterator
from functools import cached_property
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
Kind = Literal[Harm, "coin", "path", "forest"]
PLAIN_SHOT = "target-someone"  # what Long Shot wraps unless `via=` says otherwise
ARMED = ("strike", "wear")  # the effects that have to know the weapon
REPUTATIONS = ("reputation", "ill-repute")  # as a move's stat; the second rolls a negative one as a bonus
ROLES = ("luminary", "paladin", "emissary")

# What a passive may change. docs/root.md says what each does.
DICE_CHANGES = ("roll", "stat", "lift")
BLOW_CHANGES = ("blow", "take", "dodge", "thick", "absorb-as", "spare", "spill")  # these fit a `harm` line too
SHEET_CHANGES = ("load", "weightless", "value", "durable", "boxes", "stock", "destroyed")  # no claim brings these
_AWARDS = ("prestige", "notoriety")
MARK_CHANGES = {
    **dict.fromkeys(("award", "double", "halve", "step"), _AWARDS),
    "offset": ("notoriety",),
    "spill": ("exhaustion",),
    "spare": ("wear",),
}
"""Each with the boxes whose `mark` may claim it."""
CHANGES = (
    *DICE_CHANGES, *BLOW_CHANGES, *SHEET_CHANGES, *MARK_CHANGES,
    "result", "cost", "no-dice", "bonus", "grant", "untrained", "again", "help", "as-wear", "pool", "reputation",
    "gate", "picks", "bar", "every", "option", "extra", "deal", "convert", "pierce", "dent", "each-harm", "no-reply",
    "slip",
)  # fmt: skip
Condition = Literal[
    "rolled", "unrolled", "in-a-ruin", "known-feat", "unknown-feat", "own-playbook", "improvised", "famous", "studied",
    "with", "without", "just", "enemy", "its-faction", "other-faction",
]  # fmt: skip


class RootPassive(Passive, frozen=True):
    """One `by` claim counts only with `has=`, and an auto one also while `rules.playbook-moves` is on.

    `costs` are paid before the dice, and a `price` only if its effect comes up. Beside moves, `moves` and `unless`
    may name a feat, a pace, `help`, `weapon` or `reputation`.
    """

    refers = {}  # `faults.py` checks its moves

    by: Literal["", "claim", "auto"] = ""
    word: str = ""
    costs: tuple[Effect, ...] = ()
    price: tuple[Effect, ...] = ()
    once: Literal["", "session", "scene"] = ""

    total: Count = 0  # the least that the roll comes to
    against: Literal["", "npc", "group", "enemy"] = ""
    role: Literal["", "luminary", "paladin", "emissary"] = ""  # which is then the word that claims it
    kind: str = ""
    only: tuple[Condition, ...] = ()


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
    kinds: tuple[Kind, ...] = ()  # what `kind=` chooses between, for a `deal` with no path
    gate: Amount = 0  # the reputation it needs
    bonus: Amount = 0
    facts: dict[str, Amount] = {}  # modifiers for what `has=` names
    lacking: dict[str, Amount] = {}  # and for what it leaves out
    cap: Amount | None = None
    paces: dict[str, Pace] = {}
    once: bool = False  # a session, for each character
    unrolled: str = ""  # the outcome of `use`
    passive: tuple[RootPassive, ...] = ()

    @cached_property
    def names(self) -> frozenset[str]:
        """What a passive may call it, whatever its details."""
        sorts = {"weapon": self.weapon, "reputation": self.gate or self.stat in REPUTATIONS}
        return frozenset([self.id, *(sort for sort, holds in sorts.items() if holds)])

    @cached_property
    def uses_weapon(self) -> bool:
        return self.weapon == "tagged" or bool(self.weapon and self.far) or self.does(*ARMED)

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


class Trait(RootMove, frozen=True, dict=True):
    """A move that only those who have it may make or claim: a playbook's, or an item's tag or flaw."""

    verbs: tuple[Literal["roll", "use"], ...] = ()
    item: str = ""  # the one that it equips, or wears
    fleeting: bool = False  # that item goes at the end of the scene
    while_held: bool = False  # its bonuses end with its hold
    or_self: bool = False  # with no `on=`, it is for whoever makes it

    @property
    def is_plain(self) -> bool:
        """Whether it holds no more than a playbook move once could, and so still counts beside a move of its id."""
        return not (self.verbs or any(passive.by for passive in self.passive))

    def effects_of(self, option: str) -> Iterator[Effect]:
        yield from self.options[option].effects if option in self.options else ()
        yield from (effect for passive in self.passive if passive.pick == option for effect in passive.effects)


class PlaybookMove(Trait, frozen=True, dict=True):
    """Its `stat` is what it rolls. If it isn't rolled, that stat gains 1. Any other word will do as a playbook move."""

    usual_example = "advance ash move={id}"

    playbook: str = ""
    boxes: dict[PcTrack, Count] = {}

    @property
    def raises(self) -> str:
        return "" if "roll" in self.verbs else self.stat


class Tag(Trait, frozen=True, dict=True):
    """One that is `on_weapon` counts only on the move's weapon. A `waiver` is the price of ignoring it on one line."""

    usual_example = "gain ash.sword.tags {id}"

    on_weapon: bool = False
    waiver: tuple[Effect, ...] = ()


class Flaw(Tag, frozen=True, dict=True):
    usual_example = "gain ash.sword.flaws {id}"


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
    "tag": Tag,
    "flaw": Flaw,
}


def rule_of(move: MoveInPlay) -> RootMove:
    rule = move.game.moves.get(move.rule.id)
    return rule if isinstance(rule, RootMove) else move.game.move_as(move.rule.id, RootMove)

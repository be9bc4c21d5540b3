"""Vagabonds with their gear and connections, the denizens they meet, the ruin they are in, and the house rules."""

from ledger import limits
from ledger.engine import MoveInPlay, NumberCell, Sheet
from ledger.engine.declaring import Parts, flag, number, switch, track, word, words
from ledger.games.root import words as shapes
from ledger.games.root.schema import STATS, TRACKS
from ledger.kit import forward, hold
from ledger.model import Number, Text, Thing, Word, listed_as

BEST_STAT = 3
_BASE_LOAD = 4


class HouseRules(Sheet, kind="rules"):
    auto_drives = switch(True)
    check_skills = switch(True)
    reputation_carry = switch(True)
    reputation_rebound = switch(True)
    reputation_bank = switch(True)
    exact_gates = switch(False)
    favor_needs_prestige = switch(True)
    modifier_cap = switch(False)
    cap_bonuses = switch(False)
    repeat_picks = switch(False)
    quick_shot_miss_costs = switch(False)
    mob_empty_tracks = switch(True)
    setup_pays = switch(False)
    swapped_drive_pays = switch(False)
    late_connection_marks = switch(True)
    playbook_moves = flag(group="Switches", always=True, since=2)


class Faction(Sheet, kind="faction"):
    """Declared here too, so that it keeps its place among Root's kinds."""


class Delve(Sheet, kind="party"):
    """How deep the band is in a ruin, and what it has turned up on that level."""

    level = number(label="ruin level", group="Ruin", status=True)
    scavenged = flag(group="Ruin", status=True, quiet=True)
    maps = number(group="Ruin", pool=True)
    dice = words(Number(1, 6), ordered=True, label="scavenge dice", group="Ruin", status=True)

    @number(group="Ruin", pool=True)
    def finds(self) -> int:
        return len(self.dice.value)


class Denizen(Sheet, kind="npc"):
    """An NPC, or a group of `count` of them. One wear track stands for all its gear."""

    block = word(listed_as("npc"), group="Block")
    count = number(default=1, group="Block")
    faction = word(shapes.FACTION, group="Block")
    drive = word(Text(), group="Block")
    injury, exhaustion, wear, morale = (track(0, most=2000) for _ in range(4))
    state = word(Word("ok", "out", "routed"), default="ok", group="Tracks", status=True)
    ruined = flag(label="gear ruined", group="Tracks", status=True)
    deals_injury = number(name="deals.injury", group="Harm")
    deals_exhaustion = number(name="deals.exhaustion", group="Harm")
    deals_wear = number(name="deals.wear", group="Harm")

    @property
    def blow(self) -> dict[str, int]:
        """The harm that it deals, by kind."""
        dealt = (self.deals_injury, self.deals_exhaustion, self.deals_wear)
        return {kind.name: kind.value for kind in dealt if kind}


class Equipment(Sheet, kind="item", owners=("pc",), details={"boxes": shapes.NEW_ITEM["boxes"]}):
    """An item. One that has a `range` is a weapon."""

    wear = track(1, group="Item", details=shapes.marked_with("wear"))
    state = word(Word("ok", "destroyed"), default="ok", group="Item")
    range = words(shapes.RANGES.item, group="Item")
    deals = number(group="Item")
    armor = flag(group="Item")
    tags = words(group="Item")
    flaws = words(group="Item")
    load = number(default=1, group="Item")
    value = number(group="Item", always=True)
    premium = number(lo=-limits.NUMBER, label="Value beyond its build", signed=True)
    faction = word(shapes.FACTION, group="Item", since=2)
    depletion = number(hi="depletion.max", group="Item", boxes=True, counts="marked", since=2)
    depletion_max = number(name="depletion.max", label="depletion boxes", since=2)
    # The tags that work once in a while, and have.
    used = words(name="session.used", lapses="start", quiet=True, since=2)
    used_this_scene = words(name="session.scene", lapses="scene", quiet=True, since=2)

    @property
    def is_whole(self) -> bool:
        return self.state.value != "destroyed"


class Tie(Sheet, kind="connection", owners=("pc",), handles=shapes.CONNECTION, main="on"):
    """One vagabond's connection to another. Its handle is the id of its rule: `ash.rival`."""

    on = word(shapes.PC, group="Connection")
    faction, helped, harmed = (word(shape, group="Connection") for shape in shapes.NAMED_FACTIONS.values())
    seen = flag(label="seen together", group="Connection")
    lesson = word(shapes.LESSON, group="Connection")


class Vagabond(Sheet, kind="pc"):
    charm, cunning, finesse, luck, might = (
        number(lo=-9, hi=BEST_STAT, group="Stats", signed=True, always=True) for _ in STATS
    )
    injury, exhaustion, depletion = (track(4, details=shapes.marked_with(name)) for name in TRACKS)
    state = word(Word("ok", "helpless", "dead"), default="ok", group="Tracks", status=True)
    playbook = word(listed_as("playbook"), group="Playbook")
    nature = word(shapes.NATURE, group="Playbook")
    drives = words(shapes.DRIVE, group="Playbook")
    fulfilled = words(shapes.DRIVE, lapses="start", quiet=True, group="Playbook")
    advances = number(group="Playbook", status=True, pool=True)

    @words(shapes.CONNECTION)
    def connections(self) -> tuple[str, ...]:
        return self.connections_held

    feats = words(shapes.FEAT, group="Training")
    skills = words(shapes.SKILL, group="Training")
    granted = words(shapes.TRAINING, group="Training")
    moves = words(shapes.PLAYBOOK_MOVE, group="Training")
    borrowed = words(shapes.PLAYBOOK_MOVE, group="Training")

    # What some playbook moves keep track of.
    oath, just, enemy = (word(shapes.FACTION, group="Playbook", since=2) for _ in range(3))
    role = word(shapes.ROLE, group="Playbook", since=2)
    masked = flag(group="Playbook", status=True, since=2)
    exposed = flag(lapses="scene", group="Playbook", status=True, since=2)
    legacy = number(hi=3, group="Playbook", boxes=True, counts="marked", since=2)
    diplomat = number(hi=BEST_STAT, group="Playbook", signed=True, announce=True, since=2)
    diplomat_shift = number(name="session.diplomat", lo=-1, hi=BEST_STAT, quiet=True, since=2)
    studied = words(Thing(), name="session.studied", lapses="scene", quiet=True, since=2)
    favors = words(name="session.favors", quiet=True, since=2)
    lent = words(name="session.lent", fixed=True, quiet=True, since=2)

    load = number(group="Load", always=True, announce=True)

    @number(name="load.limit", group="Load", always=True).summing
    def load_limit(self) -> Parts:
        return [("base", _BASE_LOAD), ("Might", max(-_BASE_LOAD, self.might.value))]

    @number(name="load.max", group="Load")
    def load_max(self) -> int:
        return 2 * self.load_limit.value

    @flag(group="Load", status=True, announce=True)
    def burdened(self) -> bool:
        return self.load.value > self.load_limit.value

    coin = number(group="Load")
    hold = hold.hold(shapes.SPENDING_HOLD, pool=True)
    forward, ongoing = forward.bonus(shapes.BONUS_CONDITIONS), forward.bonus(shapes.BONUS_CONDITIONS)
    reputation = number(name="*.reputation", lo=-3, hi=3, signed=True).for_each(shapes.FACTION)
    prestige = number(name="*.prestige", hi=15, details=shapes.marked_with("prestige")).for_each(shapes.FACTION)
    notoriety = number(name="*.notoriety", hi=9, details=shapes.marked_with("notoriety")).for_each(shapes.FACTION)
    # What a session allows once. These last until the next one starts, so a review after `end` is right.
    # They share one step so that they don't get in the way of prefixes: `ash.sw` is the sword.
    used = words(name="session.used", lapses="start", quiet=True)
    used_this_scene = words(name="session.scene", lapses="scene", quiet=True, since=2)
    swapped = flag(name="session.swapped", lapses="start", quiet=True)
    swapped_in = words(shapes.DRIVE, name="session.swapped-in", lapses="start", quiet=True)

    @property
    def in_play(self) -> bool:
        return self.state.value != "dead"

    @property
    def others(self) -> list[str]:
        return [pc for pc in self.table.things("pc") if pc != self.path]

    @property
    def gear(self) -> list[Equipment]:
        """Their items, less any that are destroyed."""
        return [item for item in Equipment.owned_by(self) if item.is_whole]

    @property
    def weapons(self) -> list[Equipment]:
        return [item for item in self.gear if item.range]

    @property
    def armor(self) -> list[Equipment]:
        return [item for item in self.gear if item.armor]

    @property
    def connections_held(self) -> tuple[str, ...]:
        ties = self.table.things(Tie.kind_name, self.path)
        return tuple(sorted(tie.rpartition(".")[2] for tie in ties)) if ties else ()

    @property
    def playbook_moves(self) -> tuple[str, ...]:
        return self.moves.value + self.borrowed.value

    def knows(self, training: str) -> bool:
        return training in self.feats or training in self.skills or training in self.granted

    def boxes(self, side: str, faction: str) -> NumberCell:
        """Their `prestige` or their `notoriety`."""
        return (self.prestige if side == "prestige" else self.notoriety)[faction]

    def tie(self, connection: str) -> Tie:
        return Tie(self.table, f"{self.path}.{connection}")

    def is_tied(self, connection: str, other: str) -> bool:
        """Whether they own this connection, and it names `other`."""
        return bool(other) and self.tie(connection).on.value == other


def roller(move: MoveInPlay) -> Vagabond:
    """Whoever makes the move, with dice or without."""
    return Vagabond(move.play, move.who)


SHEETS = (Vagabond, Denizen, Faction, Tie, Equipment, Delve, HouseRules)

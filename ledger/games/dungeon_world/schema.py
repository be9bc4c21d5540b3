"""What Dungeon World's TOML may say, beyond the core's schema. Homebrew may say the same."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, field, structs

from ledger.model import Effect, Move, Passive, Rule, Rulebook
from ledger.model.schema import Amount, Band, Clue, Count, Gear, Monster

CHANGES = (
    # Numbers: an `amount`, a `companion` stat, or for the first three `dice`.
    *("damage", "damage-forward", "heal", "roll", "piercing", "armor", "hp", "load", "hold", "picks"),
    *("rations", "roles", "trainings", "stat"),
    "interference",  # the roll of whoever interferes with the owner
    "companion",  # the `stat` of the owner's companion, for as long as they have the move
    # Permissions.
    *("no-clumsy", "no-roll", "roll-twice", "double", "many-targets", "throw-anything"),
    # Moments at which `effects` happen.
    *("result", "debility"),
)
CompanionStat = Literal["ferocity", "cunning", "armor", "instinct"]


class DungeonPassive(Passive, frozen=True):
    """A passive that may also add dice, lend a companion's stat, or depend on the weapon, the target or a 12+."""

    dice: str = ""
    companion: Literal["", CompanionStat] = ""
    stat: str = ""
    becomes: Count | None = None  # hold that takes the place of the sum
    options: tuple[str, ...] = ()  # a list of its own for `amount` picks; with no amount, more for the move's list
    among: str = ""  # which of the move's `lists` gets the picks

    weapon: tuple[str, ...] = ()  # any of these tags
    band: Literal["", "any", "12+", "strong", "weak", "hit", "miss"] = ""
    target: Literal["", "sworn", "unsworn", "ally"] = ""


class DungeonMove(Move, frozen=True):
    """A move with no `class` is everybody's. Level 1 is a starting move, or with a `race` a race move."""

    refers = {"playbook": "class", "requires": "move", "replaces": "move", "grants": "move"}

    playbook: str = field(default="", name="class")
    race: str = ""
    level: Annotated[int, Meta(ge=1, le=10)] = 1
    requires: str = ""
    replaces: str = ""
    grants: tuple[str, ...] = ()
    first: bool = False  # only as the very first advance
    borrows: Count | None = None  # takes another class's move, chosen as if this many levels lower
    trick: bool = False  # what it borrows needs when=companion
    passive: tuple[DungeonPassive, ...] = ()

    needs: tuple[str, ...] = ()  # details that it can't do without
    implies: tuple[str, ...] = ()  # `when=` words that go without saying
    others: bool = False  # `on=` leaves out whoever makes it
    cancels: bool = False  # made with `harm WHO use=MOVE`
    declared: bool = False  # picked before the roll, so a miss takes the picks and gives nothing
    optional: bool = False  # its picks may be passed up
    default: str = ""  # the pick, if none is typed
    lists: dict[str, Band] = {}  # several lists to pick from, whatever the outcome
    asides: dict[str, Band] = {}  # by outcome, a list for the story that holds nothing up
    until: str = ""  # the move that ends the bonuses it gave, or "scene"
    then: tuple[Effect, ...] = ()  # what each holder gets at that time

    def __post_init__(self) -> None:
        # Most class moves would say the same two things, and the TOML is read by every command.
        if self.cancels or (self.passive and not (self.stat or self.bands or self.code)):
            structs.force_setattr(self, "verbs", ())
        if self.playbook and not self.example and "roll" not in self.verbs:
            structs.force_setattr(self, "example", f"{'use ash' if self.verbs else 'mark ash moves'} {self.id}")

    def side_effects(self) -> Iterator[Effect]:
        """Those that come from neither a band nor a pick, and so can't be part of a roll for damage or healing."""
        yield from (*self.costs, *self.then)
        yield from (cost for option in self.options.values() for cost in option.costs)
        yield from (effect for passive in self.passive for effect in passive.effects)


class CharacterClass(Rule, frozen=True):
    """A class. The defaults serve a character who has none. `goals` are by alignment."""

    hp: Count = 6
    damage: str = "d6"
    load: Count = 9
    goals: dict[str, str] = {}


class MonsterBlock(Monster, frozen=True):
    """A `piercing` of "all" ignores armor."""

    hp: Count = 0
    armor: Count = 0
    damage: str = ""
    piercing: Count | Literal["all"] = 0


class StandardGear(Gear, frozen=True):
    armor: Count = 0
    damage: Amount = 0
    piercing: Count = 0
    weight: Count = 0
    tags: tuple[str, ...] = ()


class GroupQuestion(Rule, frozen=True):
    """Asked at End of Session. Its evidence is hits on `moves`, and foes `downed` or `loot` gained."""

    refers = {"moves": "move"}

    xp: Count = 1
    moves: tuple[str, ...] = ()
    downed: bool = False
    loot: bool = False

    def clues(self) -> Iterator[Clue]:
        yield Clue(moves=self.moves, hit=True)
        if self.downed:
            yield Clue(sign="defeat")
        if self.loot:
            yield Clue(sign="loot")


def replaced_by(game: Rulebook, moves: Iterable[str]) -> set[str]:
    """Everything that these moves have taken the place of, at any remove."""
    gone: set[str] = set()
    for move in moves:
        while (move := game.move_as(move, DungeonMove).replaces) and move not in gone:
            gone.add(move)
    return gone


@lru_cache(maxsize=256)
def moves_of(game: Rulebook, playbook: str, race: str, advanced: tuple[str, ...] = ()) -> Mapping[str, DungeonMove]:
    """Every move that comes with a class, a race and these advances, by id from A to Z."""
    starting = (move for move in game.moves_as(DungeonMove) if move.level == 1)
    ids = {move.id for move in starting if move.playbook in ("", playbook) and move.race in ("", race)}.union(advanced)
    ids.update([granted for move in ids for granted in game.move_as(move, DungeonMove).grants])
    return {move: game.move_as(move, DungeonMove) for move in sorted(ids - replaced_by(game, ids))}

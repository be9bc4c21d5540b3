"""What Dungeon World's TOML may say, beyond the core's schema. Homebrew may say the same."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field, structs

from ledger.rules.game import Game
from ledger.rules.schema import Amount, Band, Count, Data, Effect, Move, Rule

Changes = Literal[
    # Numbers: an `amount`, a `companion` stat, or for the first three `dice`.
    "damage",
    "damage-forward",
    "heal",
    "roll",
    "interference",  # the roll of whoever interferes with the owner
    "piercing",
    "armor",
    "hp",
    "load",
    "hold",
    "picks",
    "rations",
    "roles",
    "trainings",
    "stat",
    "companion",  # the `stat` of the owner's companion, for as long as they have the move
    # Permissions.
    "no-clumsy",
    "no-roll",
    "roll-twice",
    "double",
    "many-targets",
    "throw-anything",
    # Moments at which `effects` happen.
    "result",
    "debility",
]


class Passive(Data, frozen=True):
    """One way in which owning a move `changes` play. Every condition given has to hold."""

    changes: Changes
    amount: Amount = 0
    dice: str = ""
    companion: Literal["", "ferocity", "cunning", "armor", "instinct"] = ""
    stat: str = ""
    becomes: Count | None = None  # hold that takes the place of the sum
    options: tuple[str, ...] = ()  # a list of its own for `amount` picks; with no amount, more for the move's list
    among: str = ""  # which of the move's `lists` gets the picks
    effects: tuple[Effect, ...] = ()
    text: str = ""

    moves: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    when: tuple[str, ...] = ()  # any of these words
    weapon: tuple[str, ...] = ()  # any of these tags
    during: str = ""  # a path of the owner's that isn't empty
    pick: str = ""
    band: Literal["", "12+", "strong", "weak", "hit", "miss"] = ""
    target: Literal["", "sworn", "unsworn", "ally"] = ""


class GameMove(Move, frozen=True):
    """A move with no `class` is everybody's. Level 1 is a starting move, or with a `race` a race move."""

    playbook: str = field(default="", name="class")
    race: str = ""
    level: Annotated[int, Meta(ge=1, le=10)] = 1
    requires: str = ""
    replaces: str = ""
    grants: tuple[str, ...] = ()
    first: bool = False  # only as the very first advance
    borrows: Count | None = None  # takes another class's move, chosen as if this many levels lower
    trick: bool = False  # what it borrows needs when=companion
    passive: tuple[Passive, ...] = ()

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


class Playbook(Rule, frozen=True):
    """A class. The defaults serve a character who has none. `goals` are by alignment."""

    hp: Count = 6
    damage: str = "d6"
    load: Count = 9
    goals: dict[str, str] = {}


class Gear(Rule, frozen=True):
    """What an item of this name starts with."""

    armor: Count = 0
    damage: Amount = 0
    piercing: Count = 0
    weight: Count = 0
    uses: Count = 0
    tags: tuple[str, ...] = ()


class GroupQuestion(Rule, frozen=True):
    """Asked at End of Session. Its evidence is hits on `moves`, and foes `downed` or `loot` gained."""

    xp: Count = 1
    moves: tuple[str, ...] = ()
    downed: bool = False
    loot: bool = False


def move_in(game: Game, move_id: str) -> GameMove:
    found = game.moves.get(move_id)
    return found if isinstance(found, GameMove) else GameMove(id=move_id, verbs=())


def moves_in(game: Game) -> Iterator[GameMove]:
    return (move for move in game.moves.values() if isinstance(move, GameMove))

"""What Dungeon World's TOML may say, beyond the core's schema. Homebrew may say the same."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, field, structs

from ledger.model import Effect, Move, Passive, Rule, Rulebook
from ledger.model.schema import Amount, Band, Clue, Count, Data, Gear, Monster
from ledger.names import slug, titled
from ledger.values import Value, counted, is_number

CHANGES = (
    # Numbers: an `amount`, a `companion` stat, or for the first three `dice`.
    *("damage", "damage-forward", "heal", "roll", "piercing", "armor", "hp", "load", "hold", "picks"),
    *("rations", "roles", "trainings", "stat"),
    "interference",  # the roll of whoever interferes with the owner
    "companion",  # the `stat` of the owner's companion, for as long as they have the move
    "die",  # `dice` that the damage die is at least
    "camp",  # `dice` of healing for everyone who heals in the owner's camp
    *("last-breath", "any-last-breath"),  # the owner's, or anybody's; they count though nothing else does
    "cast-penalty",  # how much lighter it is
    "forward-spell",  # the damage or healing of a cast that spends this move's forward
    "form-stats",  # how much a form's boost= adds, and its flaw= takes
    "empower",  # `options` for a cast, at `amount` picks from its 7-9 list
    "rote",  # a `spell` that is one
    # Permissions.
    *("no-clumsy", "no-roll", "roll-twice", "double", "many-targets", "throw-anything"),
    *("no-rations", "no-miss", "appetite", "shunt", "stake-for-ally"),
    # Moments at which `effects` happen.
    *("result", "debility", "dealt", "healed"),
)
CompanionStat = Literal["ferocity", "cunning", "armor", "instinct"]
Condition = Literal["unarmored", "unburdened", "near-death", "rooted"]  # `situations.py` says what each means
ANY_RACE = "any"
SECOND_SPELLINGS = {"my-love-for-you-is-like-a-truck": "like-a-truck"}


class DungeonPassive(Passive, frozen=True):
    """A passive that may also add dice, lend a companion's stat, or depend on the weapon, the target or a 12+."""

    refers = {**Passive.refers, "spell": "spell"}

    dice: str = ""
    plus: str = ""  # a stored number of the owner's, added to the amount
    spell: str = ""
    companion: Literal["", CompanionStat] = ""
    stat: str = ""
    becomes: Count | None = None  # hold that takes the place of the sum
    options: tuple[str, ...] = ()  # a list of its own for `amount` picks; with no amount, more for the move's list
    among: str = ""  # which of the move's `lists` gets the picks

    weapon: tuple[str, ...] = ()  # any of these tags
    band: Literal["", "any", "12+", "strong", "weak", "hit", "miss"] = ""
    target: Literal["", "sworn", "unsworn", "ally"] = ""
    except_when: tuple[str, ...] = field(default=(), name="except")  # none of these words is claimed
    provided: tuple[Condition, ...] = ()
    form: str = ""  # a trait of the owner's present form


class Extra(Data, frozen=True):
    """A die typed as `extra=`, whose total is the amount of its `effects`. With `moves`, it comes with those."""

    refers = {"moves": "move"}

    dice: str
    effects: tuple[Effect, ...] = ()
    text: str = ""  # what follows the number in the reply
    moves: tuple[str, ...] = ()


class DungeonMove(Move, frozen=True):
    """A move with no `class` is everybody's. Level 1 is a starting move, or with a `race` a race move."""

    refers = {"playbook": "class", "requires": "move", "replaces": "move", "grants": "move"} | {
        "lenders": "class", "casts": "class", "prepares": "class", "counts_as": "move",
    }  # fmt: skip

    playbook: str = field(default="", name="class")
    race: str = ""
    level: Annotated[int, Meta(ge=1, le=10)] = 1
    requires: str = ""
    replaces: str = ""
    grants: tuple[str, ...] = ()
    first: bool = False  # only as the very first advance
    either: bool = False  # one of the starting moves that a new character chooses between
    borrows: Count | None = None  # takes another class's move, chosen as if this many levels lower
    lenders: tuple[str, ...] = ()  # the classes that it borrows from, if not any
    goal: str = ""  # what End of Session asks whether they did, for 1 XP
    trick: bool = False  # what it borrows needs when=companion
    passive: tuple[DungeonPassive, ...] = ()

    needs: tuple[str, ...] = ()  # details that it can't do without
    implies: tuple[str, ...] = ()  # `when=` words that go without saying
    others: bool = False  # `on=` leaves out whoever makes it
    cancels: bool = False  # made with `harm WHO use=MOVE`
    meets: bool = False  # made that way too, but the blow lands
    protects: bool = False  # the blow may be another's, with the maker in ally=
    once: Literal["", "ever", "session", "at-a-time"] = ""  # the last is while they hold no bonus from it
    declared: bool = False  # picked before the roll, so a miss takes the picks and gives nothing
    optional: bool = False  # its picks may be passed up
    default: str = ""  # the pick, if none is typed
    lists: dict[str, Band] = {}  # several lists to pick from, whatever the outcome
    asides: dict[str, Band] = {}  # by outcome, a list for the story that holds nothing up
    until: str = ""  # the move that ends the bonuses it gave, or "scene" or "form"
    then: tuple[Effect, ...] = ()  # what each holder gets at that time
    counts_as: str = ""  # it also ends what lasts until that move
    lasting: bool = False  # its hold outlasts the scene
    extra: Extra | None = None

    casts: str = ""  # the class whose spells it casts
    prepares: str = ""  # the class whose spells it readies
    book: bool = False  # it readies them from a spellbook, and not from the whole list
    stakes: bool = False  # it risks a ready spell without casting it
    shifts: bool = False  # it takes a form, which lasts as long as its hold

    def __post_init__(self) -> None:
        # Most class moves would say the same two things, and the TOML is read by every command.
        if self.answers_a_blow or (self.passive and not (self.stat or self.bands or self.code)):
            structs.force_setattr(self, "verbs", ())
        if self.playbook and not self.example and "roll" not in self.verbs:
            structs.force_setattr(self, "example", f"{'use ash' if self.verbs else 'mark ash moves'} {self.id}")

    @property
    def answers_a_blow(self) -> bool:
        return self.cancels or self.meets

    def circumstances(self) -> Iterator[str]:
        yield from super().circumstances()
        yield from (word for passive in self.passive for word in passive.except_when)

    def side_effects(self) -> Iterator[Effect]:
        """Those that come from neither a band nor a pick, and so can't be part of a roll for damage or healing."""
        yield from (*self.costs, *self.then)
        yield from (cost for option in self.options.values() for cost in option.costs)
        yield from (effect for passive in self.passive for effect in passive.effects)


class ByHand(Data, frozen=True):
    """A line for the table to type. CASTER and DIE are filled in, with who cast it and their damage die."""

    text: str
    line: str


class Spell(Rule, frozen=True):
    """Level 0 is a rote. Its `effects` come on a hit, and its `passive` list counts while it is in force."""

    refers = {"playbook": "class"}
    usual_example = "roll ash cast 5 5 spell={id}"

    playbook: str = field(default="", name="class")
    level: Annotated[int, Meta(ge=0, le=10)] = 1
    needs: tuple[Literal["on", "with"], ...] = ()  # its passives are then the target's, or the item's
    many: bool = False  # it takes any number of targets
    effects: tuple[Effect, ...] = ()
    extra: Extra | None = None
    by_hand: ByHand | None = None

    damage: str = ""
    ignores_armor: bool = False
    heal: str = ""
    heals_up_to: str = ""  # a number of the caster's, in place of dice
    drains: bool = False  # the target drops to 0 HP, and what it had is the healing

    ongoing: bool = False
    penalty: Count = 0  # to Cast a Spell
    passive: tuple[DungeonPassive, ...] = ()
    single: bool = False  # a new casting replaces the old, whatever its target
    until: Literal["", "scene", "cast", "hurt", "target-hurt", "hold"] = ""
    bars: Literal["", "casting", "class"] = ""  # Cast a Spell, or all the moves of its class
    options: tuple[str, ...] = ()  # what its hold is spent on

    @property
    def heals(self) -> bool:
        return bool(self.heal or self.heals_up_to or self.drains)

    def circumstances(self) -> Iterator[str]:
        yield from super().circumstances()
        yield from (effect.when for effect in self.effects)


class MonsterBlock(Monster, frozen=True):
    """A `piercing` of "all" ignores armor."""

    hp: Count = 0
    armor: Count = 0
    attack: str = ""
    damage: str = ""
    piercing: Count | Literal["all"] = 0
    attack_tags: tuple[str, ...] = field(default=(), name="attack-tags")
    tags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.text:
            pierces = "ignores armor" if self.piercing == "all" else self.piercing and f"{self.piercing} piercing"
            body = _joined(self.hp and f"{self.hp} HP", self.armor and f"{self.armor} armor")
            attack = _joined(f"{self.attack} {self.damage}".strip(), pierces)
            parts = (body or "No numbers", attack, _joined(*self.tags))
            structs.force_setattr(self, "text", "; ".join(filter(None, parts)))


class StandardGear(Gear, frozen=True):
    """A pack with a `supply` is bought as that many `uses` in the pool. One that `cures` may clear a debility."""

    usual_example = "add item ash.{id} like={id}"

    armor: Count = 0
    damage: Amount = 0
    piercing: Count = 0
    weight: Count = 0
    tags: tuple[str, ...] = ()
    cures: bool = False
    supply: Literal["", "ammo", "rations"] = ""

    def __post_init__(self) -> None:
        if not self.text:
            text = _joined(
                *self.tags,
                self.armor and f"{self.armor} armor",
                self.damage and f"{self.damage:+} damage",
                self.piercing and f"{self.piercing} piercing",
                self.heals and f"heals {self.heals}",
                self.uses and (f"{self.uses} {self.supply}" if self.supply else counted(self.uses, "use")),
                f"weight {self.weight}",
                self.price and counted(self.price, "coin"),
            )
            structs.force_setattr(self, "text", text)

    def details(self) -> dict[str, Value]:
        return {key: value for key, value in super().details().items() if key != "supply"}


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def wares_in(bundle: str) -> Iterator[tuple[int, str]]:
    """`staff + 3 bandages`, as each count and ware."""
    for words in filter(None, map(str.split, bundle.split("+"))):
        has_count = len(words) > 1 and is_number(words[0])
        yield int(words[0]) if has_count else 1, slug(" ".join(words[has_count:]))


class GearChoice(Data, frozen=True):
    """Bundles of starting gear, each typed in `gear=` by its first ware."""

    among: tuple[str, ...]
    picks: Annotated[int, Meta(ge=1, le=20)] = 1

    @property
    def bundles(self) -> dict[str, str]:
        return {next(wares_in(bundle), (0, ""))[1]: bundle for bundle in self.among}


class CharacterClass(Rule, frozen=True):
    """A class. The defaults serve a character who has none. `goals` are by alignment.

    Its starting `gear` always comes, with one of each of its `choices`. Its `own` items replace the listed ones.
    """

    hp: Count = 6
    damage: str = "d6"
    load: Count = 9
    goals: dict[str, str] = {}
    gear: str = ""
    choices: tuple[GearChoice, ...] = ()
    own: dict[str, StandardGear] = {}

    @property
    def gear_options(self) -> dict[str, str]:
        """Each with what it is called at the table."""
        return {option: titled(bundle) for choice in self.choices for option, bundle in choice.bundles.items()}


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


def spell_named(game: Rulebook, spell_id: str) -> Spell:
    """Or a blank one, for a spell whose pack has since been taken back."""
    found = game.catalogue["spell"].get(spell_id)
    return found if isinstance(found, Spell) else Spell(id=spell_id)


def is_open_to(game: Rulebook, move: DungeonMove, playbook: str) -> bool:
    """Whether it is everybody's, or that class's. A table's own class has none of a newer namesake's moves."""
    if move.playbook != playbook:
        return not move.playbook
    return not (playbook in game.homebrew and playbook in game.newer_rules and move.id in game.newer("rule"))


@lru_cache(maxsize=256)
def moves_of(game: Rulebook, playbook: str, race: str, advanced: tuple[str, ...] = ()) -> Mapping[str, DungeonMove]:
    """Every move that comes with a class, a race and these advances, by id from A to Z."""
    starting = (move for move in game.moves_as(DungeonMove) if move.level == 1 and not move.either)
    own = (move for move in starting if is_open_to(game, move, playbook) and move.race in ("", ANY_RACE, race))
    ids = {move.id for move in own}.union(advanced)
    ids.update([granted for move in ids for granted in game.move_as(move, DungeonMove).grants])
    return {move: game.move_as(move, DungeonMove) for move in sorted(ids - replaced_by(game, ids))}

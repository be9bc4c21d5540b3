"""Rules as data: the schema of every game's TOML, and of homebrew. A game may subclass `Rule` and `Move`."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct, structs

from ledger import limits
from ledger.names import titled
from ledger.values import Value

_D = TypeVar("_D", bound="Data")

Amount = Annotated[int, Meta(ge=-1000, le=1000)]
Count = Annotated[int, Meta(ge=0, le=1000)]


class Data(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Any table in the TOML.

    `refers` names the fields that hold ids, so that homebrew is checked for ones that don't exist. Each has the
    sections that its ids come from, in one string, or else a tuple of the very words that it allows.
    """

    refers: ClassVar[Mapping[str, str | Collection[str]]] = {}


class Effect(Data, frozen=True):
    """One thing a move does: `do` it `to` someone, on their `path`. See `kit/effects.py`; a game may add its own."""

    do: str
    path: str = ""
    amount: Amount = 1
    to: str = "self"
    word: str = ""
    dice: str = ""
    # The conditions of a forward or an ongoing.
    fits: str = ""
    when: str = ""
    versus: bool = False


class Option(Data, frozen=True):
    """An option that a move offers."""

    text: str = ""
    costs: tuple[Effect, ...] = ()
    effects: tuple[Effect, ...] = ()
    repeatable: bool = False
    also: tuple[str, ...] = ()  # other words for it at the table

    @property
    def changes_a_number(self) -> bool:
        return bool(self.costs or self.effects)


class Band(Data, frozen=True):
    """What an outcome does. It offers `picks` of `options` (by default the move's), or gives `every` one."""

    text: str = ""
    effects: tuple[Effect, ...] = ()
    picks: Count = 0
    every: bool = False
    options: tuple[str, ...] = ()
    chooser: str = ""


class Result(Struct, frozen=True):
    """The bands that an outcome brings, widest first, and the narrowest that offers options, with those spelled out."""

    bands: tuple[Band, ...]
    offer: Band
    effects: tuple[Effect, ...]


class Passive(Data, frozen=True):
    """One way in which having a rule `changes` play. Every condition given has to hold.

    In any game it may change the `roll` by an `amount`, or have `effects` on a `result`. A game may add more.
    """

    refers = {"moves": "move", "unless": "move"}

    changes: str
    amount: Amount = 0
    effects: tuple[Effect, ...] = ()
    text: str = ""

    moves: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    when: tuple[str, ...] = ()  # any of these words, typed as when=
    during: str = ""  # a path of the owner's that isn't empty
    pick: str = ""
    band: str = ""  # an outcome, or a group of them


class Clue(Data, frozen=True):
    """Entries for the review to set beside a question. `kit/evidence.py` says what each `sign` finds.

    `on` narrows it to a kind of thing, or to one by its handle. `using` is a word among the move's details.
    """

    sign: str = "move"
    moves: tuple[str, ...] = ()
    hit: bool = False
    using: tuple[str, ...] = ()
    on: str = ""
    amount: Count = 0


class Rule(Data, frozen=True):
    """Anything in the catalogue. `example` is a line to paste, without the leading `tally`."""

    usual_example: ClassVar[str] = ""  # for one that gives none, with {id} in it

    id: str = ""
    name: str = ""
    text: str = ""
    example: str = ""
    also: tuple[str, ...] = ()  # other words for it at the table

    @property
    def title(self) -> str:
        return self.name or titled(self.id)

    @property
    def sample(self) -> str:
        """Its own example, or the usual one."""
        return self.example or self.usual_example.format(id=self.id)

    @classmethod
    def may_have_circumstances(cls) -> bool:
        return "passive" in cls.__struct_fields__ or cls.circumstances is not Rule.circumstances

    def circumstances(self) -> Iterator[str]:
        """The `when=` words that it waits for."""
        for passive in getattr(self, "passive", ()):
            yield from passive.when
            yield from (effect.when for effect in passive.effects)


class Move(Rule, frozen=True, dict=True):
    """`verbs` are the commands that make it: none, if it is passive or made through another command.

    `code` names the game's own stages for an irregular move. An `anonymous` move records neither who nor why.
    One that is made `together` is rolled once, however many are named. One that `travels` takes `to=PLACE`.
    """

    verbs: tuple[Literal["roll", "use"], ...] = ("roll",)
    stat: str = ""
    details: tuple[str, ...] = ()
    costs: tuple[Effect, ...] = ()
    bands: dict[str, Band] = {}
    options: dict[str, Option] = {}
    passive: tuple[Passive, ...] = ()
    code: str = ""
    anonymous: bool = False
    together: bool = False
    travels: bool = False

    def result(self, *names: str) -> Result:
        bands = tuple(self.bands[name] for name in names if name in self.bands)
        offer = next((band for band in reversed(bands) if band.picks or band.every), Band())
        effects = tuple(effect for band in bands for effect in band.effects)
        return Result(bands, structs.replace(offer, options=offer.options or tuple(self.options)), effects)

    def does(self, *effects: str) -> bool:
        """Whether it has any of these effects, among its costs, bands or options."""
        return not self.effect_names.isdisjoint(effects)

    @cached_property
    def effect_names(self) -> frozenset[str]:
        return frozenset(effect.do for effect in self.every_effect())

    def circumstances(self) -> Iterator[str]:
        yield from super().circumstances()
        yield from (effect.when for effect in self.every_effect())

    def every_effect(self) -> Iterator[Effect]:
        yield from self.costs
        for band in self.bands.values():
            yield from band.effects
        for option in self.options.values():
            yield from (*option.costs, *option.effects)


class Numbers(Rule, frozen=True):
    """A rule whose other fields are details of `add`. They are copied when it is added, under any typed."""

    adds: ClassVar[str] = "npc"  # the kind of thing

    def details(self) -> dict[str, Value]:
        own = (field for field in structs.fields(self) if field.name not in (*Rule.__struct_fields__, "price"))
        return {field.encode_name: value for field in own if (value := getattr(self, field.name))}


class Gear(Numbers, frozen=True):
    """What an item of this name starts with, and what `buy` pays for it."""

    usual_example = "add item ash.{id}"
    adds = "item"

    price: Annotated[int, Meta(ge=0, le=limits.NUMBER)] | None = None
    uses: Count = 0
    heals: str = ""


class Monster(Numbers, frozen=True):
    """A stat block, for `add monster`."""

    usual_example = "add monster {id}"


class Track(Rule, frozen=True):
    """A row of boxes on every thing of the `owner` kind."""

    owner: str = "pc"
    max: Annotated[int, Meta(ge=1, le=100)] = 4
    start: Count = 0
    counts: Literal["marked", "left"] = "marked"


class Pool(Rule, frozen=True):
    """A number to gain and spend, on every thing of the `owner` kind."""

    owner: str = "party"
    max: Annotated[int, Meta(ge=1, le=limits.NUMBER)] = limits.NUMBER
    start: Count = 0


def found_in(data: object, schema: type[_D], where: str = "") -> Iterator[tuple[str, _D]]:
    """Every table of one kind in a rule, however deep, with the field that it is written in."""
    if isinstance(data, schema):
        yield where, data
    if isinstance(data, Struct):
        for name, encoded in zip(data.__struct_fields__, data.__struct_encode_fields__, strict=True):
            yield from found_in(getattr(data, name), schema, f"{where}.{encoded}".lstrip("."))
    elif isinstance(data, dict):
        for key, item in data.items():
            yield from found_in(item, schema, f"{where}.{key}")
    elif isinstance(data, tuple):
        for item in data:
            yield from found_in(item, schema, where)

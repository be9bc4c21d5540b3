"""Rules as data: the schema of every game's TOML, and of homebrew. A game may subclass `Rule` and `Move`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from ledger import limits
from ledger.names import titled

Amount = Annotated[int, Meta(ge=-1000, le=1000)]
Count = Annotated[int, Meta(ge=0, le=1000)]


class Data(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Effect(Data, frozen=True):
    """One thing a move does: `do` it `to` someone, on their `path`. See `effects.py`; a game may add its own."""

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


class Choice(Data, frozen=True):
    """An option that a move offers."""

    text: str = ""
    costs: tuple[Effect, ...] = ()
    effects: tuple[Effect, ...] = ()
    repeatable: bool = False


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


class Rule(Data, frozen=True):
    """Anything in the catalogue. `example` is a line to paste, without the leading `tally`."""

    id: str = ""
    name: str = ""
    text: str = ""
    example: str = ""

    @property
    def title(self) -> str:
        return self.name or titled(self.id)


class Move(Rule, frozen=True):
    """`verbs` are the commands that make it: none, if it is passive or made through another command.

    `code` names the game's own step for an irregular move. An `anonymous` move records neither who nor why.
    One that is made `together` is rolled once, however many are named.
    """

    verbs: tuple[Literal["roll", "use"], ...] = ("roll",)
    stat: str = ""
    details: tuple[str, ...] = ()
    costs: tuple[Effect, ...] = ()
    bands: dict[str, Band] = {}
    options: dict[str, Choice] = {}
    code: str = ""
    anonymous: bool = False
    together: bool = False

    def result(self, *names: str) -> Result:
        bands = tuple(self.bands[name] for name in names if name in self.bands)
        offer = next((band for band in reversed(bands) if band.picks or band.every), Band())
        return Result(bands, structs.replace(offer, options=offer.options or tuple(self.options)))

    def every_effect(self) -> Iterator[Effect]:
        yield from self.costs
        for band in self.bands.values():
            yield from band.effects
        for option in self.options.values():
            yield from (*option.costs, *option.effects)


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

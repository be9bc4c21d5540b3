"""How a game's sheets are laid out, as data: its `layout.toml`. A field that it doesn't place goes by its `group`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import convert

from ledger.model.catalogue import LAYOUT
from ledger.model.schema import Data

Style = Literal["tracks", "tiles", "words", "rules", "things", "standings"]


class Spot(Data, frozen=True):
    """One field's place on a sheet."""

    field: str
    label: str = ""
    beside: tuple[str, ...] = ()  # fields that are shown small with it
    of: str = ""  # the field that it counts toward
    roll: str = ""  # the move or the shorthand that a tap on it rolls
    # A `die` has that many sides, and `dice` are counted. A `bar` is a track that never has boxes.
    shape: Literal["", "round", "diamond", "shield", "die", "dice", "bar"] = ""


class Block(Data, frozen=True):
    """`rules` are words with what each does. `things` are those of a `kind`, with `fields` of theirs first.

    A `minor` one is left off a screen that shows the whole party.
    """

    title: str
    style: Style = "words"
    fields: tuple[str | Spot, ...] = ()
    kind: str = ""
    minor: bool = False

    @property
    def spots(self) -> list[Spot]:
        return [Spot(field=each) if isinstance(each, str) else each for each in self.fields]


class SheetLayout(Data, frozen=True):
    under_name: tuple[str, ...] = ()
    alarms: tuple[str, ...] = ()  # fields that can't be missed, beside `state` and the conditions
    omit: tuple[str, ...] = ()
    rare: tuple[str, ...] = ()  # tracks that few characters use, and so are left out while empty
    blocks: tuple[Block, ...] = ()


class Layout(Data, frozen=True):
    palette: Literal["moss", "ember", "sky", "violet", "rose"] = "ember"
    # The groups of moves that are in reach without opening anything, each with its heading. `*` is any that bears the
    # name of something on the sheet, such as their class.
    moves: dict[str, str] = {}
    details: tuple[str, ...] = (
        "on",
        "with",
    )  # those that a move's form has in sight. Up to `on`, they precede the dice
    goods: tuple[str, ...] = ()  # what characters often hand to each other, beside money and items
    foe: tuple[str, ...] = ()  # the fields that the GM is asked for a new foe
    blow: tuple[str, ...] = ()  # and the details of a foe's blow, beside its dice
    sheets: dict[str, SheetLayout] = {}


@cache
def layout_in(folder: Path) -> Layout:
    file = folder / LAYOUT
    return convert(tomllib.loads(file.read_text("utf-8")), Layout) if file.exists() else Layout()

"""How a game declares its paths: kinds of thing, and the fields that each has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from ledger import limits
from ledger.rules.shapes import Flag, Number, Shape, Word
from ledger.values import Value

if TYPE_CHECKING:
    from ledger.rules.details import Details
    from ledger.rules.play import Play
    from ledger.rules.table import Table


class Field(Struct, frozen=True):
    """One path pattern under a thing. A `*` in the name stands for any word of the `slot` shape.

    A bound is a number, the name of a sibling field, or a function of the table and the thing. So is a `default`,
    less the sibling; it is written when the thing is added, so changing it later leaves old campaigns alone.
    """

    name: str
    shape: Shape = Number()
    default: Value | Callable[[Table, str], Value] = None
    lo: int | str | Callable[[Table, str], int] = 0
    hi: int | str | Callable[[Table, str], int] = limits.NUMBER
    slot: Shape | None = None
    lapses: Literal["", "start", "end", "scene"] = ""  # when it goes back to its default

    # Worked out and never stored. Give `parts` for a sum, so that `why` can list them.
    derive: Callable[[Table, str], Value] | None = None
    parts: Callable[[Table, str], Iterable[tuple[str, Value]]] | None = None

    # The game's own handling, given the whole path. `clear` gets None for "all".
    mark: Callable[[Play, str, int], object] | None = None
    clear: Callable[[Play, str, int | None], object] | None = None
    spend: Callable[[Play, str, int], object] | None = None
    pay: Callable[[Play, str, int], object] | None = None
    set: Callable[[Play, str, Value], object] | None = None
    details: Mapping[str, Shape] = {}  # what a typed mark, gain, clear or spend also takes
    fixed: bool = False  # only the rules write it

    # Layout. A field with no `group` is left off the sheet, and an empty one unless it is shown `always`.
    label: str = ""
    group: str = ""
    always: bool = False
    signed: bool = False  # shown as +1, and may be gained as -1
    boxes: bool = False  # drawn as boxes, and part of the party's status
    counts: Literal["", "marked", "left"] = ""
    pool: bool = False  # listed by `pools`
    status: bool = False  # part of the party's status when it isn't empty or at its default
    announce: bool = False  # worked out, yet a reply says when it changes
    quiet: bool = False  # stored, yet left out of replies

    @property
    def derived(self) -> bool:
        return self.derive is not None or self.parts is not None

    @property
    def floating(self) -> bool:
        """Whether its range depends on other values."""
        return not (isinstance(self.lo, int) and isinstance(self.hi, int))


def track(field: Field, size: int, most: int = 100) -> tuple[Field, Field]:
    """A row of boxes: `field`, and beside it `FIELD.max` for the size."""
    maximum = Field(f"{field.name}.max", default=size, hi=most, label=f"{field.name} boxes")
    return structs.replace(field, hi=maximum.name, boxes=True, always=True, group=field.group or "Tracks"), maximum


def switch(name: str, default: bool | int | str, *others: str, lo: int = 0) -> Field:
    """A field of `rules`. In an older file a newer switch reads no, 0 or none: make that the old behaviour."""
    shape = Flag() if isinstance(default, bool) else Number() if isinstance(default, int) else Word(default, *others)
    return Field(name, shape, default, lo=lo, group="Switches", always=True)


class Kind:
    """A kind of thing, such as `pc` or `item`. One with `owners` lives under them: `ash.sword`.

    `prepare` may fill in the details of an `add` before they are written, and `added` acts on them afterwards.
    `details` are those that aren't fields. `main` is the field that the thing's bare path means.
    """

    def __init__(
        self,
        name: str,
        fields: Iterable[Field] = (),
        *,
        owners: tuple[str, ...] = (),
        details: Mapping[str, Shape] | None = None,
        handles: Shape | None = None,
        main: str = "",
        prepare: Callable[[Play, str, Details], object] | None = None,
        added: Callable[[Play, str, Details], object] | None = None,
    ) -> None:
        self.name, self.owners, self.main = name, owners, main
        self.details = details or {}
        self.handles = handles  # the names it may have, if they aren't free
        self.prepare, self.added = prepare, added
        self.fields = {field.name: field for field in fields}
        self.floating = [
            field for field in self.fields.values() if field.floating and not (field.derived or field.slot)
        ]

    def extended(self, fields: Iterable[Field]) -> Kind:
        return Kind(
            self.name,
            (*self.fields.values(), *fields),
            owners=self.owners,
            details=self.details,
            handles=self.handles,
            main=self.main,
            prepare=self.prepare,
            added=self.added,
        )

    def field(self, name: str) -> Field | None:
        if found := self.fields.get(name):
            return found
        steps = name.split(".")
        for index in range(len(steps)):
            if found := self.fields.get(".".join([*steps[:index], "*", *steps[index + 1 :]])):
                return found
        return None


def slot_of(field: Field, name: str) -> str:
    """The word that stands for the `*` of `field` in `name`."""
    return name.split(".")[field.name.split(".").index("*")]

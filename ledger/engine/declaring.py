"""Declaring the fields of a sheet, and hooking a game's rules onto them.

    class Vagabond(Sheet, kind="pc"):
        injury = track(4, counts="marked")

        @number(group="Load")
        def limit(self) -> int: ...           # worked out, and never stored

    @Vagabond.injury.on_mark                  # in the module that has the rule
    def _overflow(pc: Vagabond, injury: TrackCell, amount: int) -> None: ...

A field is named like its attribute, with a hyphen for each inner underscore, unless it is given a `name`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, Literal, Self, TypedDict, TypeVar, Unpack, overload

from msgspec import structs

from ledger.engine.cells import CellsBySlot, FlagCell, ListCell, NumberCell, SheetCell, TrackCell, WordCell
from ledger.model.fields import Field, Lapse, Shape
from ledger.model.shapes import Flag, Many, Number, Word
from ledger.model.table import Table
from ledger.values import Value

Parts = Iterable[tuple[str, Value]]
"""What a worked-out value is made of, each with its name, for `why` to list."""

_S = TypeVar("_S")
_C = TypeVar("_C", bound=SheetCell)
_V = TypeVar("_V")
_F = Callable[[_S, _C, _V], object]


class Settings(TypedDict, total=False):
    """`model/fields.py` says what each means."""

    name: str
    default: Value
    lo: int | str
    hi: int | str
    lapses: Lapse
    details: Mapping[str, Shape]
    since: int
    fixed: bool
    sums_bonuses: bool
    label: str
    group: str
    always: bool
    signed: bool
    boxes: bool
    counts: Literal["", "marked", "left"]
    pool: bool
    status: bool
    announce: bool
    quiet: bool


class Hooks(Generic[_S, _C, _V]):
    """Decorators that give one field of one sheet its rules. Sheets that derive from it get them too."""

    def __init__(self, declaration: "Declaration[_C, _V]", sheet: type) -> None:
        self._declaration, self._hooks = declaration, declaration.hooks_of(sheet)

    @property
    def name(self) -> str:
        """The field's, for finding it among events."""
        return self._declaration.field.name

    def again(self, **settings: Unpack[Settings]) -> "Declared[_C, _V]":
        """For a derived sheet: the same field and hooks, in a new place or with other settings."""
        old = self._declaration
        declared = Declared(old.cell, old.empty, old.field.shape, {}, old.size)
        declared.field, declared.hooks = structs.replace(old.field, **settings), old.hooks
        return declared

    def on_mark(self, hook: _F[_S, _C, int]) -> _F[_S, _C, int]:
        self._hooks["mark"] = hook
        return hook

    def on_clear(self, hook: _F[_S, _C, int | None]) -> _F[_S, _C, int | None]:
        """The amount is None for "all"."""
        self._hooks["clear"] = hook
        return hook

    def on_spend(self, hook: _F[_S, _C, int]) -> _F[_S, _C, int]:
        self._hooks["spend"] = hook
        return hook

    def on_pay(self, hook: _F[_S, _C, int]) -> _F[_S, _C, int]:
        self._hooks["pay"] = hook
        return hook

    def on_set(self, hook: _F[_S, _C, _V]) -> _F[_S, _C, _V]:
        self._hooks["set"] = hook
        return hook

    def worked_out(self, read: Callable[[_S], _V]) -> Callable[[_S], _V]:
        self._hooks["derive"] = read
        return read

    def parts(self, read: Callable[[_S], Parts]) -> Callable[[_S], Parts]:
        """The value is their sum, unless it is also `worked_out`."""
        self._hooks["parts"] = read
        return read

    def default(self, read: Callable[[_S], _V]) -> Callable[[_S], _V]:
        self._hooks["default"] = read
        return read

    def lowest(self, read: Callable[[_S], int]) -> Callable[[_S], int]:
        self._hooks["lo"] = read
        return read

    def highest(self, read: Callable[[_S], int]) -> Callable[[_S], int]:
        self._hooks["hi"] = read
        return read


class Declaration(Generic[_C, _V]):
    """One line of a sheet's class. `size` is the field beside a track that says how long it is."""

    def __init__(self, cell: type[_C], empty: _V, shape: Shape, settings: Settings, size: Field | None = None) -> None:
        self.cell, self.empty, self.size = cell, empty, size
        self.field = structs.replace(Field("", shape), **settings)
        self.hooks: dict[type, dict[str, Callable[..., Any]]] = {}

    def __set_name__(self, owner: type, attribute: str) -> None:
        if not self.field.name:
            self.field = structs.replace(self.field, name=attribute.strip("_").replace("_", "-"))

    def hooks_of(self, sheet: type) -> dict[str, Callable[..., Any]]:
        return self.hooks.setdefault(sheet, {})

    def fields(self, sheet: Callable[[Table, str], object], lineage: Iterable[type]) -> Iterator[Field]:
        """What the ledger knows it by, with the hooks of a sheet and of those that it derives from."""
        field = self.field
        if self.hooks:
            hooks = {name: hook for each in (object, *lineage) for name, hook in self.hooks.get(each, {}).items()}
            field = structs.replace(field, **{name: self._adapted(sheet, name, hook) for name, hook in hooks.items()})
        if self.size is None:
            yield field
            return
        yield structs.replace(field, hi=f"{field.name}.max")
        yield structs.replace(
            self.size, name=f"{field.name}.max", label=self.size.label or f"{field.name} boxes", since=field.since
        )

    def _adapted(self, sheet: Callable[[Table, str], object], name: str, hook: Callable[..., Any]) -> Any:
        """The ledger deals in paths, and a hook in sheets and cells."""

        def read(table: Table, thing: str) -> object:
            return hook(sheet(table, thing))

        def change(table: Table, path: str, value: Value) -> None:
            thing = table.locate(path)[0]
            slot = self.field.slot_in(path[len(thing) + 1 :]) if self.field.slot else ""
            given = self.empty if name == "set" and value is None else value
            hook(sheet(table, thing), self.cell(table, path, slot), given)

        return change if name in ("mark", "clear", "spend", "pay", "set") else read


class Declared(Declaration[_C, _V]):
    """On a sheet it gives a cell, and on the sheet's class its hooks."""

    @overload
    def __get__(self, sheet: None, owner: type[_S]) -> Hooks[_S, _C, _V]: ...
    @overload
    def __get__(self, sheet: object, owner: type) -> _C: ...
    def __get__(self, sheet: Any, owner: type) -> Hooks[Any, _C, _V] | _C:
        if sheet is None:
            return Hooks(self, owner)
        return self.cell(sheet.table, f"{sheet.path}.{self.field.name}")

    def __call__(self, read: Callable[[Any], _V]) -> Self:
        """As a decorator: the method works the value out."""
        self.hooks_of(object)["derive"] = read
        return self

    def summing(self, read: Callable[[Any], Parts]) -> Self:
        """As a decorator: the method gives the parts that add up to the value."""
        self.hooks_of(object)["parts"] = read
        return self

    def for_each(self, slot: Shape) -> "DeclaredBySlot[_C, _V]":
        """One such value for each word of a shape. Its `name` has a `*` where that word goes."""
        declared = DeclaredBySlot(self.cell, self.empty, self.field.shape, {})
        declared.field, declared.hooks = structs.replace(self.field, slot=slot), self.hooks
        return declared


class DeclaredBySlot(Declaration[_C, _V]):
    @overload
    def __get__(self, sheet: None, owner: type[_S]) -> Hooks[_S, _C, _V]: ...
    @overload
    def __get__(self, sheet: object, owner: type) -> CellsBySlot[_C]: ...
    def __get__(self, sheet: Any, owner: type) -> Hooks[Any, _C, _V] | CellsBySlot[_C]:
        if sheet is None:
            return Hooks(self, owner)
        return CellsBySlot(sheet.table, f"{sheet.path}.{self.field.name}", self.cell)


def number(among: tuple[int, ...] = (), **settings: Unpack[Settings]) -> Declared[NumberCell, int]:
    return Declared(NumberCell, 0, Number(among=among), settings)


def track(
    size: int, least: int = 0, most: int = 100, size_label: str = "", **settings: Unpack[Settings]
) -> Declared[TrackCell, int]:
    """A row of boxes, and beside it `NAME.max` for how many there are: `size` at first, and `least` to `most`."""
    usual: Settings = {"boxes": True, "always": True, "group": "Tracks", "counts": "marked"}
    return Declared(TrackCell, 0, Number(), usual | settings, Field("", Number(), size, least, most, label=size_label))


def flag(**settings: Unpack[Settings]) -> Declared[FlagCell, bool]:
    return Declared(FlagCell, False, Flag(), settings)


def word(shape: Shape | None = None, **settings: Unpack[Settings]) -> Declared[WordCell, str]:
    """Any one word, or whatever the shape allows."""
    return Declared(WordCell, "", shape or Word(), settings)


def words(
    item: Shape | None = None, ordered: bool = False, **settings: Unpack[Settings]
) -> Declared[ListCell, tuple[str, ...]]:
    """A sorted set of words, or if `ordered` a list."""
    empty: tuple[str, ...] = ()
    return Declared(ListCell, empty, Many(item or Word(), ordered=ordered), settings)


SWITCH: Settings = {"group": "Switches", "always": True}
"""For a field of `rules`. In an older file a newer switch reads no, 0 or none: make that the old behaviour."""


def switch(default: bool) -> Declared[FlagCell, bool]:
    return Declared(FlagCell, False, Flag(), SWITCH | {"default": default})

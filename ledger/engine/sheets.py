"""A thing in play, as a class that declares its fields. `declaring.py` shows one."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Self

from ledger.engine.cells import FlagCell, ListCell, NumberCell, WordCell, playing
from ledger.engine.declaring import Declaration
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.model.details import Details
from ledger.model.fields import Field, Kind, Shape
from ledger.model.rulebook import Rulebook
from ledger.model.table import Table


class Sheet:
    """`path` is the thing: `ash`, or `ash.sword`. The party's, the GM's and the other fixtures' sheets need none.

    A sheet may be put over anything, even a thing that has left play. What that thing lacks reads as empty.
    """

    kind_name: ClassVar[str] = ""
    _kind: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(
        cls,
        kind: str = "",
        owners: tuple[str, ...] = (),
        details: Mapping[str, Shape] | None = None,
        handles: Shape | None = None,
        main: str = "",
    ) -> None:
        """`Kind` says what each of these means. A class with no `kind` holds what several sheets share."""
        cls._kind = dict(cls._kind)
        if kind:
            cls.kind_name = kind
            cls._kind = {"owners": owners, "details": details or {}, "handles": handles, "main": main}

    def __init__(self, table: Table, path: str = "") -> None:
        self.table, self.path = table, path or self.kind_name

    @classmethod
    def all(cls, table: Table) -> list[Self]:
        """In the order that they were added."""
        return [cls(table, thing) for thing in table.things(cls.kind_name)]

    @classmethod
    def present(cls, table: Table) -> list[Self]:
        """The player characters that `all` stands for."""
        return [cls(table, pc) for pc in table.present()]

    @classmethod
    def owned_by(cls, owner: "Sheet") -> list[Self]:
        return [cls(owner.table, thing) for thing in owner.table.things(cls.kind_name, owner.path)]

    @classmethod
    def among(cls, table: Table, things: Iterable[str]) -> list[Self]:
        """Those of these things that are of this kind."""
        return [cls(table, thing) for thing in things if table.kind(thing) == cls.kind_name]

    @classmethod
    def named(cls, table: Table, thing: str, refusal: str, *hints: str) -> Self:
        """For a name that was typed, and so might be anything's. The refusal has `{name}` where that goes."""
        if table.kind(thing) != cls.kind_name:
            raise Refused(refusal.format(name=table.name(thing)), *hints)
        return cls(table, thing)

    @property
    def name(self) -> str:
        return self.table.name(self.path)

    @property
    def handle(self) -> str:
        """`sword`, of `ash.sword`."""
        return self.path.rpartition(".")[2]

    @property
    def owner(self) -> str:
        """`ash`, of `ash.sword` and of `ash`."""
        return owner_of(self.path)

    @property
    def exists(self) -> bool:
        """Whether there is such a thing, and it is of this kind."""
        kind = self.table.kind(self.path)
        return bool(kind) and self.kind_name in ("", kind)

    @property
    def game(self) -> Rulebook:
        return self.table.game

    @property
    def play(self) -> Play:
        return playing(self.table)

    # For a field that is named by data or by a detail, such as the stat of a move.

    def number_named(self, name: str) -> NumberCell:
        return NumberCell(self.table, f"{self.path}.{name}")

    def flag_named(self, name: str) -> FlagCell:
        return FlagCell(self.table, f"{self.path}.{name}")

    def word_named(self, name: str) -> WordCell:
        return WordCell(self.table, f"{self.path}.{name}")

    def list_named(self, name: str) -> ListCell:
        return ListCell(self.table, f"{self.path}.{name}")

    @classmethod
    def before_adding(cls, hook: Callable[[Self, Details], object]) -> Callable[[Self, Details], object]:
        """A decorator, for a rule that fills in the details of an `add` before they are written."""
        cls._kind["prepare"] = lambda play, thing, details: hook(cls(play, thing), details)
        return hook

    @classmethod
    def after_adding(cls, hook: Callable[[Self, Details], object]) -> Callable[[Self, Details], object]:
        cls._kind["added"] = lambda play, thing, details: hook(cls(play, thing), details)
        return hook

    @property
    def in_play(self) -> bool:
        """For a player character: whether `all` includes them. A game overrides it."""
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and other.path == self.path

    def __hash__(self) -> int:
        return hash(self.path)

    @classmethod
    def as_kind(cls) -> Kind:
        """Inherited fields come first. A class moves one by naming it again: `hp = Creature.hp.again()`."""
        declared: dict[str, Declaration[Any, Any]] = {}
        for ancestor in reversed(cls.__mro__):
            for attribute, value in vars(ancestor).items():
                if isinstance(value, Declaration):
                    declared.pop(attribute, None)
                    declared[attribute] = value
        fields = (field for each in declared.values() for field in cls.fields_of(each))
        return Kind(cls.kind_name, **cls._kind, in_play=lambda table, pc: cls(table, pc).in_play).extended(fields)

    @classmethod
    def fields_of(cls, declared: Declaration[Any, Any]) -> Iterable[Field]:
        """Also for a field that a rule brings, such as a homebrew condition."""
        return declared.fields(cls, reversed(cls.__mro__))


def owner_of(path: str) -> str:
    return path.partition(".")[0]

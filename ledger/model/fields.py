"""Kinds of thing, and the fields that each has. Games declare them as sheets: see `engine/sheets.py`.

A field's functions are given the table, and the table is built on fields. So that the two don't import each other,
those arguments have no type here. A sheet types them, where they are written.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

from msgspec import Struct, structs

from ledger import limits
from ledger.values import Value

Lapse = Literal["", "start", "end", "scene", "given"]  # the last is when its thing changes hands


class Shape:
    """What a field or a detail may hold: how that is typed, completed and checked. `shapes.py` has the usual ones."""

    holds: type = str
    zero: Value = None
    signed = False  # for one that holds words: whether `-2` is among them
    is_rare = False  # a detail that is neither offered nor listened for while it has no choices

    def parse(self, text: str, scope: Any, key: str) -> Value:
        raise NotImplementedError

    def choices(self, scope: Any) -> Collection[str]:
        """The words that fit, for prefixes and completion."""
        return ()

    def things(self, value: Value) -> Iterable[str]:
        """The things that a value names. An entry can't stand once one of them is gone."""
        return ()


class Field(Struct, frozen=True):
    """One path pattern under a thing. A `*` in the name stands for any word of the `slot` shape.

    A bound is a number, the name of a sibling field, or a function of the table and the thing. So is a `default`,
    less the sibling; it is written when the thing is added, so changing it later leaves old campaigns alone.
    """

    name: str
    shape: Shape
    default: Value | Callable[..., Value] = None
    lo: int | str | Callable[..., int] = 0
    hi: int | str | Callable[..., int] = limits.NUMBER
    slot: Shape | None = None
    lapses: Lapse = ""  # when it goes back to its default

    # Worked out from the table and the thing, and never stored. A sum gives its `parts`, so that `why` can list them.
    derive: Callable[..., Value] | None = None
    parts: Callable[..., Iterable[tuple[str, Value]]] | None = None

    # The game's own handling, given the play, the whole path and the amount. `clear` gets None for "all".
    mark: Callable[..., object] | None = None
    clear: Callable[..., object] | None = None
    spend: Callable[..., object] | None = None
    pay: Callable[..., object] | None = None
    set: Callable[..., object] | None = None
    details: Mapping[str, Shape] = {}  # what a typed mark, gain, clear or spend also takes
    since: int = 0  # the release that brought it, if not the first. It takes no prefix or name that was in use
    fixed: bool = False  # only the rules write it
    sums_bonuses: bool = False  # it follows the held bonuses of the kind that it is named for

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
    def only_derived(self) -> bool:
        """Whether it is worked out, with no hook that would let it be set or marked."""
        return self.derived and not (self.set or self.mark)

    @property
    def floating(self) -> bool:
        """Whether its range depends on other values."""
        return not (isinstance(self.lo, int) and isinstance(self.hi, int))

    def slot_in(self, name: str) -> str:
        """The word that stands for this field's `*` in a name."""
        return name.split(".")[self.name.split(".").index("*")]


class Kind(Struct, frozen=True, eq=False, dict=True):
    """A kind of thing, such as `pc` or `item`. One with `owners` lives under them: `ash.sword`."""

    name: str
    fields: Mapping[str, Field] = {}
    owners: tuple[str, ...] = ()
    details: Mapping[str, Shape] = {}  # what `add` takes beside the fields
    handles: Shape | None = None  # the names it may have, if they aren't free
    main: str = ""  # the field that the thing's bare path means

    # Given the play, the thing and the details of its `add`: before they are written, and after.
    prepare: Callable[..., object] | None = None
    added: Callable[..., object] | None = None
    in_play: Callable[..., bool] | None = None  # given the table and the thing: whether `all` includes it

    @cached_property
    def floating(self) -> list[Field]:
        return [field for field in self.fields.values() if field.floating and not (field.derived or field.slot)]

    @cached_property
    def newer(self) -> dict[str, int]:
        """The names and the steps of paths that only its newer fields have, each with its release."""
        since: dict[str, int] = {}
        for field in self.fields.values():
            for word in (field.name, *field.name.split(".")):
                since[word] = min(field.since, since.get(word, field.since))
        return {word: release for word, release in since.items() if release}

    def first_release_field(self, name: str) -> Field | None:
        """A newer field gives way to homebrew of the same name, which may be older than it is."""
        field = self.fields.get(name)
        return None if field is None or field.since else field

    def extended(self, fields: Iterable[Field]) -> Self:
        return structs.replace(self, fields={**self.fields, **{field.name: field for field in fields}})

    def field(self, name: str) -> Field | None:
        return self.fields.get(name) or _with_a_slot(self, name)


@lru_cache(maxsize=1024)
def _with_a_slot(kind: Kind, name: str) -> Field | None:
    """Remembered, since one mark finds its field half a dozen times."""
    steps = name.split(".")
    for index in range(len(steps)):
        if found := kind.fields.get(".".join([*steps[:index], "*", *steps[index + 1 :]])):
            return found
    return None

"""The shapes of fields and details: how each is typed, completed and checked."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from ledger import limits
from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint
from ledger.model import notation
from ledger.model.details import ROLL
from ledger.model.fields import Shape
from ledger.model.schema import Move
from ledger.model.table import Table
from ledger.names import Spellings, choose, matches, slug
from ledger.values import Value, is_number, listed, quote, short_text, to_number


class Scope(NamedTuple):
    """Where a word was typed: the subject, the move if there is one, and the details read so far."""

    table: Table
    who: str = ""
    move: Move | None = None
    details: Mapping[str, Value] = {}


class Number(Shape):
    """A whole number. A detail gives its range here; a field's range is the field's own."""

    holds, zero = int, 0

    def __init__(self, lo: int = -limits.NUMBER, hi: int = limits.NUMBER, *, among: tuple[int, ...] = ()) -> None:
        self.lo, self.hi, self.among = lo, hi, among

    def parse(self, text: str, scope: Scope, key: str) -> int:
        number = to_number(text, key)
        if self.among and number not in self.among:
            raise Refused(f"{key} can be {listed(map(str, self.among), 'or')}, not {number}.")
        if not self.lo <= number <= self.hi:
            bound = f"at least {self.lo}" if number < self.lo else f"at most {self.hi}"
            raise Refused(f"{key} is {bound}, not {number}.")
        return number

    def choices(self, scope: Scope) -> Collection[str]:
        return [str(number) for number in self.among]


class Flag(Shape):
    holds, zero = bool, False
    _SPELLINGS = Spellings(
        dict.fromkeys(("yes", "true", "on", "1"), "yes") | dict.fromkeys(("no", "false", "off", "0"), "no")
    )

    def parse(self, text: str, scope: Scope, key: str) -> bool:
        if len(found := matches(text, self._SPELLINGS)) != 1:
            raise NotUnderstood(f"{key} is yes or no, not {quote(text)}.")
        return found == ["yes"]

    def choices(self, scope: Scope) -> Collection[str]:
        return ("yes", "no")


class Text(Shape):
    """A few words, kept as typed."""

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        return short_text(text, key) or None


class Dice(Shape):
    """Dice such as `d8+5` or `b[2d10]`, with a known number of faces to give. If `or_flat`, a number will do too."""

    def __init__(self, *, or_flat: bool = False) -> None:
        self.or_flat = or_flat

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if slug(text) in ("", "none"):
            return None
        if self.or_flat and is_number(text):
            return str(Number(0).parse(text, scope, key))
        if any(term.explodes for term in notation.parse(text).terms):
            raise Refused(f"{key} can't take dice that explode.", "Roll them by themselves, and give the total.")
        return notation.tidied(text)


class Word(Shape):
    """One of the given words, or of those a function offers. With none given, or if `free`, any word will do."""

    def __init__(
        self, *words: str, among: Callable[[Scope], Collection[str]] | None = None, free: bool = False
    ) -> None:
        self.words, self.among = words, among
        self.free = free or not (words or among)

    def choices(self, scope: Scope) -> Collection[str]:
        if self.among is None:
            return self.words
        return [*self.words, *self.among(scope)] if self.words else self.among(scope)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        word, choices = slug(short_text(text, key)), self.choices(scope)
        if word in ("", "none") and word not in choices:
            return None
        if self.free:
            return word
        if len(found := matches(text, choices, newer := scope.table.game.newer("rule"))) == 1:
            return found[0]
        return choose(text, choices, key, Hint("The game's words", "moves"), newer=newer)


class Loose(Word):
    """Any word, though the start of a known one is taken to mean it."""

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        found = matches(text, self.choices(scope), scope.table.game.newer("rule"))
        return found[0] if len(found) == 1 else Word().parse(text, scope, key)


def listed_as(*sections: str, free: bool = False) -> Word:
    """An id from the game's catalogue, homebrew included."""
    return Word(among=lambda scope: scope.table.game.ids(*sections), free=free)


class Thing(Shape):
    """A thing in play of one of these kinds, or of any. `gm` and `party` are kinds too."""

    def __init__(self, *kinds: str) -> None:
        self.kinds = kinds

    def choices(self, scope: Scope) -> Collection[str]:
        return scope.table.spellings(self.kinds)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        table, word = scope.table, slug(text)
        if word in ("", "none"):
            return None
        kind = table.kind(word)
        if kind and (not self.kinds or kind in self.kinds):
            return word
        if kind:
            raise Refused(f"{table.name(word)} is no {listed(self.kinds, 'or')}, which {key} needs.")
        what = listed(self.kinds, "or") if self.kinds else "one"
        kind = next((kind for kind in self.kinds if kind not in ("gm", "party")), "pc")
        hints = Hint("To add one", "add", kind, word[:40]), "For one that was removed, look back with --at ENTRY."
        return choose(text, self.choices(scope), what, *hints[: 1 if self.kinds else 2])

    def things(self, value: Value) -> Iterable[str]:
        return (value,) if isinstance(value, str) else ()


class Owned(Thing):
    """An owned thing, as its whole path. `sword` is the subject's own, and `bo.sword` is Bo's."""

    def choices(self, scope: Scope) -> Collection[str]:
        return scope.table.spellings(self.kinds, owner=scope.who) if scope.who else ()

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if slug(text) in ("", "none"):
            return None
        owner, dot, name = text.partition(".")
        if dot and not matches(text, self.choices(scope)):
            scope, text = scope._replace(who=str(Thing().parse(owner, scope, key))), name
        if len(found := matches(text, self.choices(scope))) == 1:
            return found[0]
        what = f"{listed(self.kinds, 'or')} of {scope.table.name(scope.who)}'s"
        return choose(
            text, self.choices(scope), what, Hint("To add one", "add", self.kinds[0], f"{scope.who}.{slug(text)[:40]}")
        )


class Many(Shape):
    """A list with commas. Stored in a field it is a sorted set, unless it is `ordered`."""

    holds, zero = tuple, ()

    def __init__(self, item: Shape, *, ordered: bool = False) -> None:
        self.item, self.ordered, self.is_rare = item, ordered, item.is_rare

    def choices(self, scope: Scope) -> Collection[str]:
        return self.item.choices(scope)

    def parse(self, text: str, scope: Scope, key: str) -> tuple[str, ...]:
        words = [word.strip() for word in text.split(",") if word.strip()]
        if len(words) > limits.WORDS:
            raise NotUnderstood(f"{key} lists {len(words):,} items; the limit is {limits.WORDS:,}.")
        if [slug(word) for word in words] == ["all"] and type(self.item) is Thing:
            return scope.table.present()
        items = (self.item.parse(word, scope, key) for word in words)
        return tuple(str(item) for item in items if item is not None)

    def things(self, value: Value) -> Iterable[str]:
        return (thing for item in value for thing in self.item.things(item)) if isinstance(value, tuple) else ()


class Faces(Many):
    """What each die showed, in order, or `roll` to leave them to tally."""

    def __init__(self) -> None:
        super().__init__(Number(), ordered=True)

    def parse(self, text: str, scope: Scope, key: str) -> tuple[str, ...]:
        return (ROLL,) if slug(text) == ROLL else super().parse(text, scope, key)


class Pick(Shape):
    """An option of the move being made."""

    def choices(self, scope: Scope) -> Collection[str]:
        return scope.table.game.options(scope)

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        choices, word = self.choices(scope), slug(text)
        if word == "none" and word not in choices:
            return None
        if not matches(text, choices) and any(word in move.options for move in scope.table.game.moves.values()):
            name = scope.move.title if scope.move else "this"
            raise Refused(f"{quote(text)} is not an option of {name}.", f"Its options are {listed(choices)}.")
        return choose(text, choices, "option")


class Boxes(Shape):
    """Where marks go: `ash:2,bo`, `all`, or a bare number. Each item is stored as `THING:N`, with no thing if bare."""

    holds, zero = tuple, ()

    def __init__(self, holder: Shape) -> None:
        self.holder = holder

    def choices(self, scope: Scope) -> Collection[str]:
        return self.holder.choices(scope)

    def parse(self, text: str, scope: Scope, key: str) -> tuple[str, ...]:
        boxes: list[str] = []
        for item in filter(None, map(str.strip, text.split(","))):
            name, _, count = ("", "", item) if is_number(item) else item.partition(":")
            number = Number(0, 1000).parse(count or "1", scope, key)
            holders = Many(self.holder).parse(name, scope, key) if name else ("",)
            boxes += (f"{holder}:{number}" for holder in holders)
        return tuple(boxes)

    def things(self, value: Value) -> Iterable[str]:
        return filter(None, (item.partition(":")[0] for item in value)) if isinstance(value, tuple) else ()


FACES = Faces()
OPTIONS = Many(Pick(), ordered=True)
ENTRY = Number(1)
"""A detail of this very shape may be typed as `last` or as a label too."""

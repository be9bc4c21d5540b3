"""The state as the rules see it: things in play, and their values by path. Games read it through typed sheets."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar, TypeVarTuple

from ledger.errors import Refused
from ledger.model.fields import Field
from ledger.model.rulebook import Rulebook
from ledger.names import Spellings, slug, titled
from ledger.state import State
from ledger.values import Value

_T = TypeVar("_T")
_Ts = TypeVarTuple("_Ts")

# Always in play, each the only thing of its kind.
FIXTURES = {"gm": "GM", "party": "Party", "rules": "Rules", "session": "Session", "proposal": "Proposal"}


class Table:
    def __init__(self, game: Rulebook, state: State) -> None:
        self.game, self.state = game, state

    def kind(self, thing: str) -> str:
        """`pc`, `item` and so on, and empty if there is no such thing."""
        return thing if thing in FIXTURES else str(self.state.get("~kind." + thing, ""))

    def things(self, kind: str, owner: str = "") -> tuple[str, ...]:
        """Whole paths, in the order they were added."""
        if kind in FIXTURES:
            return () if owner else (kind,)
        return self.private(f"~roster.{owner}.{kind}" if owner else f"~roster.{kind}")

    def everything(self) -> Iterator[str]:
        for kind in self.game.kinds:
            for thing in self.things(kind):
                yield thing
                yield from self.belongings(thing)

    def belongings(self, owner: str) -> list[str]:
        return [thing for kind in self.game.kinds.values() if kind.owners for thing in self.things(kind.name, owner)]

    def present(self) -> tuple[str, ...]:
        """The player characters that `all` stands for."""
        absent = self.private("session.absent")
        return tuple(pc for pc in self.things("pc") if pc not in absent and self.in_play(pc))

    def in_play(self, pc: str) -> bool:
        """Whether a player character is still in the story: not dead or retired, as their game has it."""
        test = self.game.kinds["pc"].in_play
        return self.state.get(f"{pc}.retired") is not True and (test is None or test(self, pc))

    def why_away(self, pc: str) -> str:
        """For a character who isn't present: `dead`, `retired` or `absent`."""
        return "absent" if self.in_play(pc) else "retired" if self.get(f"{pc}.retired") is True else "dead"

    def is_secret(self, thing: str) -> bool:
        """Whether it is kept from the players, or its owner is."""
        return self.state.get(f"{_subject(thing)}.secret") is True

    def is_rough(self, thing: str) -> bool:
        """Whether the players are shown a word for this foe, and no numbers."""
        shown = self.state.get(f"{thing}.shown") or self.state.get("rules.foes-shown")
        return shown == "rough" and self.kind(thing) == "npc"

    def name(self, thing: str) -> str:
        return FIXTURES.get(thing) or str(self.state.get(thing + ".name") or titled(thing.rpartition(".")[2]))

    def spellings(self, kinds: tuple[str, ...] = (), owner: str = "") -> Spellings:
        """Each thing by its handle and by its present name."""
        things = [thing for kind in kinds or self.game.kinds for thing in self.things(kind, owner)]
        names = {slug(self.name(thing)): thing for thing in things}
        return Spellings(names | {thing.rpartition(".")[2]: thing for thing in things})

    def locate(self, path: str) -> tuple[str, Field | None]:
        """The thing that a path belongs to, and its field. The thing is empty if it isn't in play."""
        thing, _, name = path.partition(".")
        if not (kind := self.kind(thing)):
            return "", None
        step, _, rest = name.partition(".")
        if rest and (owned := self.state.get(f"~kind.{thing}.{step}")):
            thing, kind, name = f"{thing}.{step}", str(owned), rest
        return thing, self.game.kinds[kind].field(name)

    def field(self, path: str) -> tuple[str, Field]:
        """As `locate`, for a path that has to exist."""
        thing, field = self.locate(path)
        if not thing:
            raise Refused(f"{self.name(path.partition('.')[0])} is not in play.")
        name = path[len(thing) + 1 :]
        if field is None:
            raise Refused(f"{self.name(thing)} has no {name.replace('.', ' ')}.")
        if field.slot:
            for other in field.slot.things(field.slot_in(name)):
                self.expect(other)
        return thing, field

    def expect(self, thing: str) -> None:
        if not self.kind(thing):
            raise Refused(f"{self.name(thing)} is not in play.")

    def has(self, path: str) -> bool:
        return self.locate(path)[1] is not None

    def get(self, path: str) -> Value:
        """Stored or worked out. A path that doesn't exist reads as absent."""
        if (value := self.state.get(path)) is not None:
            return value
        thing, field = self.locate(path)
        if field is None:
            return None
        if field.derive:
            return field.derive(self, thing)
        if field.parts:
            return sum(amount for _, amount in field.parts(self, thing) if isinstance(amount, int))
        return field.shape.zero

    def number(self, path: str) -> int:
        value = self._value(path)
        return value if isinstance(value, int) else 0

    def flag(self, path: str) -> bool:
        return bool(self._value(path))

    def word(self, path: str) -> str:
        value = self._value(path)
        return value if isinstance(value, str) else ""

    def words(self, path: str) -> tuple[str, ...]:
        value = self._value(path)
        return value if isinstance(value, tuple) else ()

    def private(self, path: str) -> tuple[str, ...]:
        """A stored list, without the cost of looking for its field."""
        value = self.state.get(path)
        return value if isinstance(value, tuple) else ()

    def remembered(self, work: Callable[["Table", *_Ts], _T], *about: *_Ts) -> _T:
        """For what one roll asks many times, and that rests on the state alone. A play works it out once."""
        return work(self, *about)

    def under(self, prefix: str) -> list[str]:
        """The stored paths below a prefix: `under("ash.hold")`."""
        prefix += "."
        return sorted(path for path in self.state if path.startswith(prefix))

    def bounds(self, thing: str, field: Field) -> tuple[int, int]:
        lo = self._bound(thing, field.lo)
        return lo, max(lo, self._bound(thing, field.hi))

    def room(self, path: str) -> int:
        """How much more a number can take."""
        return self.bounds(*self.field(path))[1] - self.number(path)

    def label(self, path: str) -> str:
        """A path in the table's words: `Ash's Eyrie prestige`."""
        owner, rest = self.split_label(path)
        return f"{owner}'s {rest}" if rest else owner

    def split_label(self, path: str) -> tuple[str, str]:
        """`("Ash", "Eyrie prestige")`."""
        owner, _, rest = path.partition(".")
        thing, field = self.locate(path)
        if field is None:
            return self.name(owner), rest.replace(".", " ")
        words = field.label or field.name.replace(".", " ")
        if field.slot:
            slot = field.slot_in(path[len(thing) + 1 :])
            words = words.replace("*", self.name(slot) if self.kind(slot) else slot)
        return self.name(owner), words if thing == owner else f"{self.name(thing)} {words}"

    def _value(self, path: str) -> Value:
        """As `get`, with None for any zero. Most paths read are absent, and few of those need their field found."""
        value = self.state.get(path)
        return self.get(path) if value is None and path.rpartition(".")[2] in self.game.worked_out else value

    def _bound(self, thing: str, bound: int | str | Callable[..., int]) -> int:
        if isinstance(bound, int):
            return bound
        return self.number(f"{thing}.{bound}") if isinstance(bound, str) else bound(self, thing)


class SettledTable(Table):
    """A table whose state never changes, so that it can index its paths and list a thing's own without a search."""

    @cached_property
    def _by_subject(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self.state:
            index.setdefault(_subject(path), []).append(path)
        return index

    @cached_property
    def _spellings(self) -> dict[tuple[tuple[str, ...], str], Spellings]:
        return {}

    def spellings(self, kinds: tuple[str, ...] = (), owner: str = "") -> Spellings:
        if (kinds, owner) not in self._spellings:
            self._spellings[kinds, owner] = super().spellings(kinds, owner)
        return self._spellings[kinds, owner]

    def under(self, prefix: str) -> list[str]:
        paths = self._by_subject.get(_subject(prefix), ())
        return sorted(path for path in paths if path.startswith(f"{prefix}."))


def _subject(path: str) -> str:
    return path.partition(".")[0]

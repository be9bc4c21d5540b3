"""The one filter between the ledger and the players: secret things are left out, and rough foes lose their numbers.

It works on the state and on entries, so a projection that is given its output has nothing to leak.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import json, structs

from ledger.engine.bonuses import Bonus
from ledger.engine.debts import StoredDebt
from ledger.engine.sheets import owner_of
from ledger.model.shapes import Text
from ledger.model.table import Table
from ledger.names import slug
from ledger.state import PINS, PRIVATE, ROUGH, State
from ledger.values import Value

_SEEN_OF_A_ROUGH_FOE = ("name", "state", "shown", "looks")
_NAMED_IN_PART = ("npc", "faction", "place", "")  # the last, for one that has just been removed
_NAME_NOTHING = ("pick", "tag", "when", "has", "pace", "outcome", "stat")  # details whose words are the rules' own
_IN_MANY_NAMES = frozenset(
    """the and for von van der del old young new big little great high low black white red green blue grey gray dark
    north south east west first last one two three man woman king queen prince princess lord lady sir dame duke duchess
    baron baroness count countess captain general sergeant lieutenant commander chief master mistress mayor doctor
    father mother brother sister uncle aunt elder saint mister miss mrs with from secret hidden""".split()  # noqa: SIM905
)


class Veil:
    """`hidden` and `rough` hold for the present. Going back through the story, `recall` adds those since removed."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.hidden: dict[str, str] = {}  # each with its name
        self.rough: set[str] = set()
        self.clocks: set[str] = set()  # whose steps are seen only as they are reached
        things = [
            thing for kind in table.game.kinds.values() if "secret" in kind.fields for thing in table.things(kind.name)
        ]
        for thing in things:
            self.recall(thing)
        seen = (thing for thing in (*things, *table.things("pc")) if thing not in self.hidden)
        self.open_names = frozenset(map(table.name, seen))

    def __bool__(self) -> bool:
        return bool(self.hidden or self.rough or self.clocks)

    def recall(self, thing: str) -> None:
        """Treat a thing as the table has it."""
        self.forget(thing)
        if self.table.kind(thing) == "clock":
            self.clocks.add(thing)
        if self.table.is_secret(thing):
            self.hidden[thing] = self.table.name(thing)
        elif self.table.is_rough(thing) and self.table.has(f"{thing}.looks"):
            self.rough.add(thing)

    def forget(self, thing: str) -> None:
        self.hidden.pop(thing, None)
        self.rough.discard(thing)

    def hides_thing(self, thing: str) -> bool:
        """What a rough foe owns is hidden with its numbers."""
        return owner_of(thing) in self.hidden or ("." in thing and owner_of(thing) in self.rough)

    def is_named_in(self, text: str) -> bool:
        return bool(self.hidden) and _names(tuple(self.hidden.items())).search(slug(text)) is not None

    def is_spoken_of(self, prose: str) -> bool:
        """In someone's own words, part of a name is enough: Vex, for Captain Vex. A clock's is only a description."""
        if not (self.hidden and prose):
            return False
        names = tuple(name for thing, name in self.hidden.items() if self.table.kind(thing) in _NAMED_IN_PART)
        return self.is_named_in(prose) or not _telling_words(names, self.open_names).isdisjoint(_words(prose))

    def state(self) -> State:
        if not self:
            return self.table.state
        seen: State = {path: shown for path, value in self.table.state.items() if (shown := self.value(path, value))}
        seen |= {f"{foe}.looks": self.table.get(f"{foe}.looks") for foe in self.rough if self.table.kind(foe)}
        seen[ROUGH] = tuple(sorted(self.rough))
        return seen

    def hides_path(self, path: str, value: Value = None) -> bool:
        subject, _, rest = path.partition(".")
        if path.startswith(PRIVATE):
            return self._hides_private(subject, rest)
        if subject in self.hidden or (subject in self.rough and not self._is_plain_to_see(path, value)):
            return True
        if self.hidden.keys().isdisjoint(rest.split(".")):
            return False
        thing, field = self.table.locate(path)
        return field is None or bool(field.slot and field.slot_in(path[len(thing) + 1 :]) in self.hidden)

    def _is_plain_to_see(self, path: str, value: Value) -> bool:
        """Of a rough foe's flags, a condition is and a line of its stat block isn't."""
        rest = path.partition(".")[2]
        if value is not True or "." in rest:
            return rest in _SEEN_OF_A_ROUGH_FOE
        field = self.table.game.kinds["npc"].fields.get(rest)
        return field is not None and field.status

    def value(self, path: str, value: Value) -> Value:
        """What the players see at a path, which may be nothing."""
        if self.hides_path(path, value):
            return None
        if path.startswith(PRIVATE):
            return self._private_value(path, value)
        if isinstance(value, tuple) and (clock := path.removesuffix(".steps")) in self.clocks:
            reached = self.table.state.get(f"{clock}.filled")
            return value[: reached if isinstance(reached, int) else 0]
        if not self.hidden or not isinstance(value, str | tuple) or (field := self.table.locate(path)[1]) is None:
            return value
        if isinstance(value, tuple):
            return tuple(word for word in value if not any(map(self.hides_thing, field.shape.things((word,)))))
        names = (
            value
            if isinstance(field.shape, Text) and field.name != "name"
            else next(iter(field.shape.things(value)), "")
        )
        return None if self.hides_thing(names) else value

    def details(self, details: Mapping[str, Value]) -> dict[str, Value]:
        """Without the words that name something hidden, or a clock's steps."""
        kept: dict[str, Value] = {}
        for key, value in details.items():
            words = value if isinstance(value, tuple) else (value,) if isinstance(value, str) else ()
            seen = tuple(word for word in words if key in _NAME_NOTHING or not self.hides_thing(word.partition(":")[0]))
            if (seen or not words) and key != "steps" and self.hidden.keys().isdisjoint(key.split(".")):
                kept[key] = seen if isinstance(value, tuple) else value
        return kept

    def _hides_private(self, sort: str, rest: str) -> bool:
        if sort == "~kind":
            return self.hides_thing(rest)
        if sort == "~roster":
            return "." in rest and self.hides_thing(rest)
        return owner_of(rest) in self.hidden or (owner_of(rest) in self.rough and f"{sort}." != PINS)

    def _private_value(self, path: str, value: Value) -> Value:
        if not self.hidden:
            return value
        if path.startswith("~asks") and isinstance(value, str):
            debt = json.decode(value, type=StoredDebt)
            return json.encode(structs.replace(debt, details=self.details(debt.details))).decode()
        if not isinstance(value, tuple):
            return value
        if path.startswith(PINS):
            theirs = {pin for thing in self.hidden for pin in self.table.private(PINS + thing)}
            return tuple(pin for pin in value if pin not in theirs)
        if path.startswith("~bonuses"):
            return tuple(each for each in value if json.decode(each, type=Bonus).on not in self.hidden)
        return tuple(thing for thing in value if not self.hides_thing(thing))


@lru_cache(maxsize=16)
def _names(hidden: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    """A copy answers to its name without the number, too."""
    words = {re.sub("-[0-9]+$", "", slug(word)) for pair in hidden for word in pair}
    return re.compile(rf"(?<![^-+])(?:{'|'.join(map(re.escape, filter(None, words)))})(?:e?s)?(?![^-+])")


@lru_cache(maxsize=16)
def _telling_words(hidden: tuple[str, ...], open_names: frozenset[str]) -> set[str]:
    """Those that could only mean something hidden."""
    common = _words(" ".join((*open_names, *_IN_MANY_NAMES)))
    return {word for word in _words(" ".join(hidden)) - common if len(word) > 2 and not word.isdigit()}


def _words(text: str) -> set[str]:
    """Each without the ending of a plural or a possessive."""
    words = re.split("[-+]", slug(re.sub(r"['’][sS]\b", "", text)))
    return {re.sub("(?<=...)(?:(?<=[xsh])es|(?<!s)s)$", "", word) for word in words}

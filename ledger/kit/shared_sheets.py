"""What every table keeps, whatever its game. A game gets each of these kinds and fields that it doesn't have itself."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from ledger import limits
from ledger.engine import ListCell, NumberCell, Sheet, TrackCell
from ledger.engine.declaring import flag, number, track, word, words
from ledger.kit import items
from ledger.model.details import Details
from ledger.model.fields import Field, Kind
from ledger.model.shapes import Dice, Number, Text, Thing, Word
from ledger.names import titled

RELEASE = 2
LONGEST_CLOCK = 100
_SHOWN = Word("exact", "rough")


class Person(Sheet, kind="pc"):
    player = word(Text(), group="About")
    pronouns = word(Text(), group="About")
    species = word(Text(), group="About")
    retired = flag(group="About", status=True)


class Concealable(Sheet):
    secret = flag(group="GM")


class Foe(Concealable, kind="npc", details={"copies": Number(1, limits.COPIES)}):
    shown = word(_SHOWN, label="shown to players", group="GM")


class Faction(Concealable, kind="faction"):
    pass


class Place(Concealable, kind="place"):
    ruler = word(Thing("faction", "npc", "pc"), group="Place")


class Clock(Concealable, kind="clock", main="filled"):
    filled = track(4, least=1, most=LONGEST_CLOCK, size_label="size", label="clock", group="Clock", status=True)
    steps = words(ordered=True, group="Clock")
    of = word(Thing(), group="Clock")

    @number()
    def size(self) -> int:
        return self.filled.max.value

    @word(group="Clock", status=True, announce=True)
    def step(self) -> str:
        """The latest that has been reached."""
        return next(reversed(self.steps.value[: self.filled.value]), "")


@Clock.before_adding
def _take_its_size(clock: Clock, details: Details) -> None:
    if size := details.pop("size", None) or len(details.words("steps")):
        details.setdefault("filled.max", size)


@Clock.size.on_set
def _resize(clock: Clock, size: NumberCell, value: int) -> None:
    clock.filled.max.put(value)


@Clock.steps.on_set
def _name_the_steps(clock: Clock, steps: ListCell, names: tuple[str, ...]) -> None:
    steps.put(names)
    if names:
        clock.filled.max.put(len(names))


@Clock.filled.on_mark
def _tick(clock: Clock, filled: TrackCell, amount: int) -> None:
    had_room = filled.room
    filled.fill(amount)
    if had_room and not filled.room:
        clock.play.remark(f"{clock.name} is full" + (f": {titled(clock.step.value)}." if clock.step else "."))


class Item(Sheet, kind="item", owners=("pc",)):
    uses = number(group="Item")
    heals = word(Dice(or_flat=True), group="Item")


Item.before_adding(items.stock)


@Item.uses.default
def _one_dose(item: Item) -> int:
    return 1 if item.heals else 0


class Company(Sheet, kind="party"):
    at = word(Thing("place"), group="Where", status=True)


class TableRules(Sheet, kind="rules"):
    foes_shown = word(_SHOWN, default="rough", group="Switches", always=True)


SHEETS = (Person, Foe, Faction, Place, Clock, Item, Company, TableRules)


def with_shared(kinds: Mapping[str, Kind]) -> dict[str, Kind]:
    """The kinds that a game declares, and the fixtures, with whatever they lack."""
    whole = dict(kinds)
    for shared in (sheet.as_kind() for sheet in SHEETS):
        if own := kinds.get(shared.name):
            own = structs.replace(own, details={**shared.details, **own.details})
            whole[shared.name] = with_newer(own, shared.fields.values())
        else:
            whole[shared.name] = shared
    return whole


def with_newer(kind: Kind, fields: Iterable[Field]) -> Kind:
    return kind.extended(structs.replace(field, since=RELEASE) for field in fields if field.name not in kind.fields)

"""A sheet as its game lays it out, in the table's words. The terminal and the pages both draw these."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, structs

from ledger.engine import bonuses
from ledger.engine.things import default_of
from ledger.kit import layout
from ledger.kit.game import Game
from ledger.kit.layout import Layout, SheetLayout, Spot, layout_in
from ledger.model.fields import Field
from ledger.model.shapes import Dice, Many, Text
from ledger.model.table import Table
from ledger.names import titled
from ledger.values import Value
from projections.naming import label_of, rule_named
from projections.sheets import Cell, Standing, cells

_UNDER_ANY_NAME = ("species", "pronouns", "player")


class Tile(Struct, frozen=True):
    """One value. `note` is the small print: what a rule does, or the values that go with it.

    One that `steps` may be marked and cleared by hand. `roll` is the word after `roll WHO` for a tap on it.
    """

    path: str
    label: str
    text: str
    value: Value = None
    max: int | None = None
    counts: str = ""
    shape: str = ""
    note: str = ""
    roll: str = ""
    steps: bool = False
    is_track: bool = False


class Block(Struct, frozen=True):
    """What it has depends on its `style`: `things`, `standings` with the names of their factions, or else `tiles`."""

    title: str
    style: layout.Style
    tiles: Sequence[Tile] = ()
    things: "Sequence[Card]" = ()
    standings: Sequence[tuple[str, Standing]] = ()
    minor: bool = False


class Card(Struct, frozen=True):
    """`alarms` can't be missed. `switches` are the conditions that could be turned on or off."""

    who: str
    name: str
    kind: str
    about: list[str]
    alarms: list[Tile]
    blocks: list[Block]
    switches: list[Tile]
    secret: bool = False
    worn: Sequence[Tile] = ()  # of an item: whether it is equipped, or carried

    @property
    def tiles(self) -> list[Tile]:
        return [tile for block in self.blocks for tile in block.tiles]


def layout_of(table: Table) -> Layout:
    return layout_in(Game.of(table).folder)


def card_of(table: Table, thing: str) -> Card:
    return _Sheet(table, thing).card()


class _Sheet:
    """Each value is taken from `_left` as it is placed, and what remains goes by its group."""

    def __init__(self, table: Table, thing: str) -> None:
        self.table, self.thing, self.kind = table, thing, table.kind(thing)
        self.layout = layout_of(table).sheets.get(self.kind, SheetLayout())
        self._all = {cell.path[len(thing) + 1 :]: (field, cell) for field, cell in cells(table, thing)}
        self._left = {name: None for name in self._all if name not in (*self.layout.omit, "secret")}

    def card(self) -> Card:
        about = self._about()
        switches = [self._tile(Spot(field=name), name) for name, (field, _) in self._all.items() if _is_a_switch(field)]
        worn = [self._tile(Spot(field=name), name) for name, (field, _) in self._all.items() if _is_worn(field)]
        alarms = self._alarms()
        placed = [self._block(block) for block in self.layout.blocks]
        blocks = [*self._first_tracks(placed), *self._held(), *self._the_rest(), *self._other_things()]
        blocks = [block for block in blocks if block.tiles or block.things or block.standings]
        is_secret = self.table.is_secret(self.thing) and "." not in self.thing
        return Card(
            self.thing, self.table.name(self.thing), self.kind, about, alarms, blocks, switches, is_secret, worn
        )

    def _about(self) -> list[str]:
        """Two fields may say the same, as an ancestry and a species do."""
        words: dict[str, str] = {}
        for name in self.layout.under_name or _UNDER_ANY_NAME:
            for tile in self._tiles(Spot(field=name)):
                words.setdefault(tile.text.casefold(), tile.text)
        return list(words.values())

    def _alarms(self) -> list[Tile]:
        names = [name for name, (field, _) in self._all.items() if name in ("state", "retired") or _is_a_status(field)]
        return [tile for name in (*names, *self.layout.alarms) for tile in self._tiles(Spot(field=name))]

    def _block(self, block: layout.Block) -> Block:
        table, made = self.table, Block(block.title, block.style, minor=block.minor)
        if block.style == "things":
            return structs.replace(made, things=[card_of(table, each) for each in table.things(block.kind, self.thing)])
        if block.style == "standings":
            standings = Game.of(table).standings(table, self.thing)
            return structs.replace(made, standings=[(table.name(each.faction), each) for each in standings])
        if block.style == "rules":
            return structs.replace(made, tiles=[tile for spot in block.spots for tile in self._rules(spot)])
        always = block.style != "words"
        return structs.replace(made, tiles=[tile for spot in block.spots for tile in self._tiles(spot, always)])

    def _first_tracks(self, blocks: list[Block]) -> list[Block]:
        """A track that the layout doesn't know, such as a homebrew one, goes with the others."""
        names = [name for name in self._left if self._all[name][0].boxes and self._all[name][1].max]
        more = [tile for name in names for tile in self._tiles(Spot(field=name), always=name not in self.layout.rare)]
        if blocks and blocks[0].style == "tracks":
            return [structs.replace(blocks[0], tiles=[*blocks[0].tiles, *more]), *blocks[1:]]
        return [Block("Tracks", "tracks", more), *blocks]

    def _held(self) -> Iterator[Block]:
        table, tiles = self.table, []
        for bonus in bonuses.held(table, self.thing):
            parts = (("against", bonus.on), ("on", bonus.move), ("when", bonus.when), ("from", bonus.source))
            note = ", ".join(f"{word} {label_of(table, value)}" for word, value in parts if value)
            path = f"{self.thing}.{bonus.kind}"
            tiles.append(Tile(path if table.has(path) else "", bonus.kind.replace("-", " "), bonus.size, note=note))
        yield Block("Holds", "words", tiles)

    def _the_rest(self) -> Iterator[Block]:
        groups: dict[str, list[Tile]] = {}
        for name in list(self._left):
            field = self._all[name][0]
            if field.group and not field.quiet:
                is_wanted = field.always and field.shape.holds is not bool and not field.boxes
                is_wanted &= field.pool or field.signed or self.kind != "pc"
                groups.setdefault(field.group, []).extend(self._tiles(Spot(field=name), is_wanted))
        return (Block(title, "words", tiles, minor=self.kind == "pc") for title, tiles in groups.items())

    def _other_things(self) -> Iterator[Block]:
        placed = [block.kind for block in self.layout.blocks]
        for kind in (kind.name for kind in self.table.game.kinds.values() if kind.owners and kind.name not in placed):
            yield self._block(layout.Block(title=f"{titled(kind)}s", style="things", kind=kind, minor=True))

    def _tiles(self, spot: Spot, always: bool = False) -> Iterator[Tile]:
        """A value at its default says nothing, so it is left out unless it is wanted `always`."""
        for name in [name for name in self._left if spot.field in (name, self._all[name][0].name)]:
            del self._left[name]
            self._left.pop(spot.of, None)
            field, cell = self._all[name]
            is_usual = (cell.value or None) == (default_of(self.table, self.thing, field) or None)
            matters = field.shape.holds is not bool and (
                field.always or (field.shape.holds is int and self.kind == "pc")
            )
            if field.shape.holds is bool and not (is_usual or cell.value):
                yield Tile(cell.path, f"not {cell.label}", "", True)
            elif always or (cell.value and (matters or not is_usual)):
                yield self._tile(spot, name)

    def _tile(self, spot: Spot, name: str) -> Tile:
        field, cell = self._all[name]
        text, most = self._text(field, cell), cell.max
        if spot.shape == "die" and isinstance(cell.value, int):
            text = f"d{cell.value}"
        if spot.of in self._all:
            text = f"{cell.value}/{self._all[spot.of][1].value}"
        is_track = bool(field.boxes or field.counts or spot.shape == "dice")
        return Tile(
            cell.path,
            spot.label or cell.label,
            text,
            cell.value,
            most,
            field.counts,
            spot.shape,
            self._note(spot, cell),
            spot.roll,
            self._has_steps(spot, name),
            is_track,
        )

    def _has_steps(self, spot: Spot, name: str) -> bool:
        """It is a number that goes up and down in play."""
        field = self._all[name][0]
        if field.shape.holds is not int or field.fixed or field.only_derived or field.slot:
            return False
        is_main = name == self.table.game.kinds[self.kind].main and name != "bonus"
        is_counted = bool(field.boxes or field.pool or field.counts or field.spend)
        return is_main or is_counted or name == Game.of(self.table).money or spot.of == f"{name}.next"

    def _note(self, spot: Spot, cell: Cell) -> str:
        others = [self._all[name][1] for name in spot.beside if name in self._all]
        for name in spot.beside:
            self._left.pop(name, None)
        if spot.shape == "die":
            return ", ".join(f"usually d{other.value}" for other in others if other.value != cell.value)
        if len(others) == 1:
            return others[0].text
        return " · ".join(f"{other.label} {other.text}" for other in others if other.value)

    def _text(self, field: Field, cell: Cell) -> str:
        shape = field.shape.item if isinstance(field.shape, Many) else field.shape
        if isinstance(cell.value, bool):
            return ""
        if isinstance(cell.value, int):
            return cell.text if cell.max is None else f"{cell.value}/{cell.max}"
        if isinstance(shape, Text | Dice) or (field.derive and isinstance(cell.value, str) and " " in cell.value):
            return (
                label_of(self.table, str(cell.value))
                if self.table.kind(str(cell.value)) and field.name != "name"
                else cell.text
            )
        return ", ".join(label_of(self.table, word) for word in _words(cell.value))

    def _rules(self, spot: Spot) -> Iterator[Tile]:
        """Each word of a field, with what it does."""
        if spot.field in self._left:
            del self._left[spot.field]
            field, cell = self._all[spot.field]
            for word in _words(cell.value):
                rule = rule_named(self.table, word, field.name.removesuffix("s"))
                yield Tile(cell.path, cell.label, rule.title if rule else titled(word), note=rule.text if rule else "")


def _is_a_status(field: Field) -> bool:
    return field.status and field.shape.holds is bool


def _is_a_switch(field: Field) -> bool:
    return _is_a_status(field) and not (field.only_derived or field.fixed) and field.name != "retired"


def _is_worn(field: Field) -> bool:
    return field.lapses == "given" and field.shape.holds is bool


def _words(value: Value) -> Iterable[str]:
    return value if isinstance(value, tuple) else (str(value),) if value else ()

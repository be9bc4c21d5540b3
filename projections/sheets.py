"""Sheets, pools, reputation and the party's status, laid out from what the game declares."""

from collections.abc import Iterator

from msgspec import Struct

from ledger import Moment, NotUnderstood, limits
from ledger.engine import bonuses
from ledger.engine.debts import debts
from ledger.engine.things import default_of
from ledger.forms import Hint
from ledger.kit import fixtures
from ledger.kit.game import Game
from ledger.kit.review import Standing as Standing
from ledger.language import paths
from ledger.model.fields import Field
from ledger.model.table import Table
from ledger.values import Value, show
from projections.debts import Debt, debt

MOST_BOXES = 12  # more than this can't be counted at a glance


class Cell(Struct, frozen=True):
    """One value. A track has `boxes`, and `counts` says whether its number is those marked or those left."""

    path: str
    label: str
    value: Value
    text: str
    max: int | None = None
    boxes: bool = False
    counts: str = ""

    @property
    def drawn(self) -> str:
        if not (self.boxes and isinstance(self.value, int) and 0 < (self.max or 0) <= MOST_BOXES):
            return ""
        return "■" * self.value + "□" * ((self.max or 0) - max(0, self.value))


class Sheet(Struct, frozen=True):
    who: str
    name: str
    kind: str
    groups: dict[str, list[Cell]]
    belongings: "list[Sheet]"
    standings: list[Standing]
    bonuses: list[str]
    owed: list[Debt]


class Row(Struct, frozen=True):
    who: str
    name: str
    cells: list[Cell]
    absent: bool = False


class Pools(Struct, frozen=True):
    pools: list[Row]


class Reputation(Struct, frozen=True):
    names: dict[str, str]
    standings: list[Standing]


class Proposal(Struct, frozen=True):
    entry: int
    by: str
    text: str
    agreed: list[str]
    declined: list[str]


class Status(Struct, frozen=True):
    """`others` are the things beside the party that have something to show: a wounded foe, a countdown."""

    campaign: str
    game: str
    entry: int
    session: int
    open: bool
    party: list[Row]
    others: list[Row]
    lines: list[str]
    proposal: Proposal | None
    owed: list[Debt]


class Glance(Struct, frozen=True):
    """What the prompt's bar shows: those who are present, what they share, and each debt in a few words."""

    party: list[Row]
    shared: list[Row]
    owed: list[str]


def sheet(moment: Moment, who: str, *owned: str) -> Sheet:
    """Of `ash`, of `ash.sword`, or of anything else in play."""
    found = paths.walk(moment.table, [who, *owned])
    if found.rest or not moment.table.kind(found.path):
        raise NotUnderstood(f"{found.path} has no sheet.", Hint("For one value", "get", found.path))
    return sheet_of(moment.table, found.path)


def party_sheets(moment: Moment) -> list[Sheet]:
    """Every player character's."""
    return [sheet_of(moment.table, pc) for pc in moment.table.things("pc")]


def sheet_of(table: Table, thing: str) -> Sheet:
    groups: dict[str, list[Cell]] = {}
    for field, cell in cells(table, thing):
        if field.group and (field.always or cell.value):
            groups.setdefault(field.group, []).append(cell)
    return Sheet(
        thing,
        table.name(thing),
        table.kind(thing),
        groups,
        [sheet_of(table, owned) for owned in table.belongings(thing)],
        list(Game.of(table).standings(table, thing)),
        [str(bonus) for bonus in bonuses.held(table, thing)],
        [debt(table, owed) for owed in debts(table, thing)],
    )


def pools(moment: Moment) -> Pools:
    table = moment.table
    rows = (
        Row(thing, table.name(thing), [cell for _, cell in cells(table, thing, "pool")]) for thing in table.everything()
    )
    return Pools([row for row in rows if row.cells])


def reputation(moment: Moment) -> Reputation:
    table = moment.table
    standings = list(Game.of(table).standings(table))
    return Reputation({thing: table.name(thing) for each in standings for thing in (each.who, each.faction)}, standings)


def status(moment: Moment) -> Status:
    table = moment.table
    return Status(
        moment.title,
        table.game.id,
        moment.number,
        moment.session,
        table.flag("session.open"),
        *glance(table),
        [_status_line(line) for line in Game.of(table).status(table)],
        _open_proposal(moment),
        [debt(table, owed) for owed in debts(table)],
    )


def _status_line(line: str) -> str:
    return line.at_the_prompt if isinstance(line, Hint) else line


def at_a_glance(moment: Moment) -> Glance:
    table, proposal = moment.table, fixtures.Proposal(moment.table)
    party, shared = glance(table, leaving_out="npc")
    owed = [f"{table.name(each.who)} {each.what} #{each.entry}" for each in debts(table)]
    if proposal.is_open:
        owed.append(f"proposal #{proposal.entry.value}")
    return Glance([row for row in party if not row.absent], shared, owed)


def glance(table: Table, leaving_out: str = "") -> tuple[list[Row], list[Row]]:
    """The party's tracks and pools, and those of whatever else has something to show."""
    absent = table.words("session.absent")
    others = (thing for kind in table.game.kinds if kind not in ("pc", leaving_out) for thing in table.things(kind))
    return (
        [Row(pc, table.name(pc), list(_glance(table, pc)), pc in absent) for pc in table.things("pc")],
        [Row(thing, table.name(thing), found) for thing in others if (found := list(_glance(table, thing)))],
    )


def cells(table: Table, thing: str, *marks: str) -> Iterator[tuple[Field, Cell]]:
    """A thing's values: all of them, or those whose fields have one of these layout marks."""
    for field in table.game.kinds[table.kind(thing)].fields.values():
        if marks and not any(getattr(field, mark) for mark in marks):
            continue
        paths = [f"{thing}.{field.name}"]
        if field.slot:
            below = table.under(paths[0].partition(".*")[0])
            paths = [path for path in below if table.locate(path)[1] is field]
        yield from ((field, _cell(table, thing, field, path)) for path in paths)


def _cell(table: Table, thing: str, field: Field, path: str) -> Cell:
    value, label = table.get(path), table.split_label(path)[1]
    label = label.removeprefix(f"{table.name(thing)} ") if "." in thing else label
    text, most = show(value).replace(",", ", ") if isinstance(value, tuple) else show(value), None
    if field.shape.holds is int:
        text = f"{value:+}" if field.signed and value else text
        if (field.boxes or field.pool or field.counts) and (hi := table.bounds(thing, field)[1]) < limits.NUMBER:
            text, most = f"{value}/{hi} {field.counts if value or field.counts == 'left' else ''}".strip(), hi
    elif isinstance(value, str) and any(field.shape.things(value)):
        text = table.name(value)
    return Cell(path, label, value, text, most, field.boxes, field.counts)


def _glance(table: Table, thing: str) -> Iterator[Cell]:
    is_pc = table.kind(thing) == "pc"
    for field, cell in cells(table, thing, "boxes", "status", "pool"):
        moved = (cell.value or None) != (default_of(table, thing, field) or None)
        if field.boxes and field.counts == "left" and not field.status:
            moved = cell.value != cell.max
        if moved or (field.always and cell.max != 0 and (field.status or field.pool or is_pc)):
            yield cell


def _open_proposal(moment: Moment) -> Proposal | None:
    table = moment.table
    if table.word("proposal.outcome") != "open":
        return None
    entry = table.number("proposal.entry")
    agreed, declined = ([table.name(who) for who in table.words(f"proposal.{side}")] for side in ("agreed", "declined"))
    return Proposal(entry, table.name(table.word("proposal.by")), moment.prose(moment.record(entry)), agreed, declined)

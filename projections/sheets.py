"""Sheets, pools, reputation and the party's status, laid out from what the game declares."""

from collections.abc import Iterator

from msgspec import Struct, structs

from ledger import Moment, NotUnderstood, limits
from ledger.engine import bonuses
from ledger.engine.debts import debts
from ledger.engine.things import default_of
from ledger.forms import Hint
from ledger.kit import fixtures, foes
from ledger.kit.game import Game
from ledger.kit.review import Standing as Standing
from ledger.language import paths
from ledger.model.fields import Field
from ledger.model.shapes import Many
from ledger.model.table import Table
from ledger.state import ROUGH
from ledger.values import Value, show
from projections.debts import Debt, debt
from projections.notes import Note, notes_about

MOST_BOXES = 12  # more than this can't be counted at a glance
_ONE_SHEETS_REACH = 5_000  # entries searched for notes, which is some fifty sessions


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
    notes: list[Note] = []


class Row(Struct, frozen=True):
    """A foe who is `beaten` and a character who has `retired` are for a view to leave out."""

    who: str
    name: str
    cells: list[Cell]
    absent: bool = False
    kind: str = ""
    secret: bool = False
    beaten: bool = False
    retired: bool = False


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
    """`others` are the things beside the party that have something to show: every foe, a clock."""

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
    title: str = ""


class Glance(Struct, frozen=True):
    """What the prompt's bar shows: those who are present, what they share, each debt in brief, and standing foes."""

    party: list[Row]
    shared: list[Row]
    owed: list[str]
    foes: list[Row] = []


def sheet(moment: Moment, who: str, *owned: str) -> Sheet:
    """Of `ash`, of `ash.sword`, or of anything else in play."""
    found = paths.walk(moment.table, [who, *owned])
    if found.rest or not moment.table.kind(found.path):
        raise NotUnderstood(f"{found.path} has no sheet.", Hint("For one value", "get", found.path))
    notes = notes_about(moment, [found.path], _ONE_SHEETS_REACH)
    return structs.replace(sheet_of(moment.table, found.path), notes=notes[found.path])


def party_sheets(moment: Moment) -> list[Sheet]:
    """Every player character's."""
    notes = notes_about(moment, moment.table.things("pc"), limits.REACH)
    return [structs.replace(sheet_of(moment.table, pc), notes=its) for pc, its in notes.items()]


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
        table.word("session.title"),
    )


def _status_line(line: str) -> str:
    return line.at_the_prompt if isinstance(line, Hint) else line


def at_a_glance(moment: Moment) -> Glance:
    table, proposal = moment.table, fixtures.Proposal(moment.table)
    party, shared = glance(table, leaving_out="npc")
    owed = [f"{table.name(each.who)} {each.what} #{each.entry}" for each in debts(table)]
    if proposal.is_open:
        owed.append(f"proposal #{proposal.entry.value}")
    fighting = [_foe_in_brief(table, npc) for npc in foes.standing(table)]
    return Glance([row for row in party if not (row.absent or row.retired)], shared, owed, fighting)


def _foe_in_brief(table: Table, npc: str) -> Row:
    """Its wounds alone, and as a number, since a large cast has many."""
    path = f"{npc}.{'looks' if npc in table.private(ROUGH) else Game.of(table).vital}"
    cell = structs.replace(_cell(table, npc, table.field(path)[1], path), boxes=False)
    return Row(npc, table.name(npc), [] if cell.max == 0 else [cell], kind="npc", secret=table.is_secret(npc))


def glance(table: Table, leaving_out: str = "") -> tuple[list[Row], list[Row]]:
    """The party's tracks and pools, and those of whatever else has something to show."""
    kinds = (kind for kind in table.game.kinds if kind not in ("pc", leaving_out))
    others = (row_of(table, thing) for kind in kinds for thing in table.things(kind))
    is_foe = {"npc"} if Game.of(table).vital else set()
    return [row_of(table, pc) for pc in table.things("pc")], [row for row in others if row.cells or row.kind in is_foe]


def row_of(table: Table, thing: str) -> Row:
    kind = table.kind(thing)
    return Row(
        thing,
        table.name(thing),
        list(_glance(table, thing)),
        absent=thing in table.private("session.absent"),
        kind=kind,
        secret=table.is_secret(thing),
        beaten=kind == "npc" and foes.is_beaten(table, thing),
        retired=kind == "pc" and table.get(f"{thing}.retired") is True,
    )


def cells(table: Table, thing: str, *marks: str) -> Iterator[tuple[Field, Cell]]:
    """A thing's values: all of them, or those whose fields have one of these layout marks."""
    is_rough = thing in table.private(ROUGH)
    for field in table.game.kinds[table.kind(thing)].fields.values():
        if is_rough:
            if field.name == "looks" or table.state.get(f"{thing}.{field.name}") is True:
                yield (
                    structs.replace(field, group="Now", status=True),
                    _cell(table, thing, field, f"{thing}.{field.name}"),
                )
            continue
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
    in_order = isinstance(field.shape, Many) and field.shape.ordered
    text, most = show(value, in_order).replace(",", ", ") if isinstance(value, tuple) else show(value), None
    if field.shape.holds is int:
        text = f"{value:+}" if field.signed and value else text
        if (field.boxes or field.pool or field.counts) and (hi := table.bounds(thing, field)[1]) < limits.NUMBER:
            text, most = f"{value}/{hi} {field.counts if value or field.counts == 'left' else ''}".strip(), hi
    elif isinstance(value, str) and any(field.shape.things(value)):
        text = table.name(value)
    return Cell(path, label, value, text, most, field.boxes, field.counts)


def _glance(table: Table, thing: str) -> Iterator[Cell]:
    is_pc, vital = table.kind(thing) == "pc", f"{thing}.{Game.of(table).vital}"
    for field, cell in cells(table, thing, "boxes", "status", "pool"):
        moved = (cell.value or None) != (default_of(table, thing, field) or None)
        if field.boxes and field.counts == "left" and not field.status:
            moved = cell.value != cell.max
        if moved or (field.always and cell.max != 0 and (field.status or field.pool or is_pc or cell.path == vital)):
            yield cell


def _open_proposal(moment: Moment) -> Proposal | None:
    table = moment.table
    if table.word("proposal.outcome") != "open":
        return None
    entry = table.number("proposal.entry")
    agreed, declined = ([table.name(who) for who in table.words(f"proposal.{side}")] for side in ("agreed", "declined"))
    return Proposal(entry, table.name(table.word("proposal.by")), moment.prose(moment.record(entry)), agreed, declined)

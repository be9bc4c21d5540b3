"""Reputation, pools and tracks over the sessions, as series ready to draw."""

from collections.abc import Collection
from itertools import dropwhile, islice, takewhile

from msgspec import Struct

from ledger import Moment
from ledger.events import Change
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.model.table import Table
from projections.sheets import cells

REACH = 5_000  # entries: some fifty sessions, and quick enough to draw again after every write


class Series(Struct, frozen=True):
    """Each point is a position in the story and the value from there on."""

    path: str
    name: str
    points: list[tuple[int, int]]


class Plot(Struct, frozen=True):
    title: str
    lo: int
    hi: int
    series: list[Series]


class Plots(Struct, frozen=True):
    """Positions run from 0 to `length`. `sessions` gives the position at which each started."""

    length: int
    sessions: dict[int, int]
    plots: list[Plot]


def plots(moment: Moment, up_to: Evening | None = None, leaving_out: Collection[str] = ()) -> Plots:
    """Only what has moved since the first session began, and by default up to the present."""
    table, session = (up_to.table, up_to.session) if up_to else (moment.table, moment.session)
    so_far = dropwhile(lambda record: record.session > session, moment.standing())
    records = list(takewhile(lambda record: record.session or not session, islice(so_far, REACH)))
    wanted = {path: each for path, each in _plotted(table).items() if {*path.split(".")}.isdisjoint(leaving_out)}
    points: dict[str, list[tuple[int, int]]] = {}
    for position, record in enumerate(reversed(records), 1):
        for change in record.each(Change):
            if change.path in wanted and change.before != change.after:
                before, after = (value if isinstance(value, int) else 0 for value in (change.before, change.after))
                line = points.setdefault(change.path, [(0, before)])
                line[len(line) - (line[-1][0] == position) :] = [(position, after)]
    sessions = {
        record.session: position for position, record in enumerate(reversed(records)) if record.intent.verb == "start"
    }
    found = []
    for title in dict.fromkeys(wanted[path][0] for path in wanted if path in points):
        members = {path: each for path, each in wanted.items() if each[0] == title}
        series = [
            Series(path, name, points.get(path) or [(0, table.number(path))]) for path, (_, name, _) in members.items()
        ]
        values = [
            0,
            1,
            *(value for each in series for _, value in each.points),
            *(top for _, _, top in members.values()),
        ]
        found.append(Plot(title, min(values), max(values), series))
    return Plots(len(records), sessions, found)


def _plotted(table: Table) -> dict[str, tuple[str, str, int]]:
    """For each path: its plot's title, its line's name, and a value that the scale must reach."""
    wanted = {}
    for each in Game.of(table).standings(table):
        wanted[f"{each.who}.{each.faction}.reputation"] = (
            f"Reputation: {table.name(each.faction)}",
            table.name(each.who),
            1,
        )
    for thing in table.everything():
        owner = thing.partition(".")[0]
        for field, cell in cells(table, thing, "boxes", "pool") if table.kind(owner) != "npc" else ():
            if not field.derived and type(cell.value) is int:
                label = f"{cell.label} {cell.counts}".strip()
                title = f"{table.name(owner)}: {label}" if owner != thing else label[:1].upper() + label[1:]
                wanted[cell.path] = (title, table.name(thing), cell.max or 0)
    return wanted

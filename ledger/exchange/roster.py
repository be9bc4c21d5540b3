"""A party from a spreadsheet: one character a row or a column, under headings named like the details of `add`."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ledger import limits
from ledger.campaign import Campaign, StrPath
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused, TallyError, all_at_once
from ledger.exchange.headings import Headings
from ledger.exchange.layouts import Block, Layout, Line, header_width, lay_out
from ledger.exchange.spreadsheets import read_grid
from ledger.history.moment import Moment
from ledger.language.command import Command
from ledger.language.phrase import Past
from ledger.language.resolve import resolve
from ledger.names import slug
from ledger.receipt import Receipt
from ledger.rules.decide import decide
from ledger.rules.fields import Kind
from ledger.rules.play import Terms
from ledger.rules.table import Table
from ledger.values import listed, plain_minus, quote

_BLANKS = ("", "-", "n/a")
_MOST_NAMED = 20


class Enrolled(Struct, frozen=True):
    """`skipped` were in play already. If that is everyone, nothing is written and there is no `receipt`.

    `notices` tell of the rows and columns that were left out, and of anything else that was assumed.
    """

    receipt: Receipt | None
    skipped: list[str]
    notices: list[str] = []


class _NobodyNew(Exception):
    pass


def import_party(
    campaign: Campaign, source: StrPath, *, force: bool = False, dry_run: bool = False, by: str = "", label: str = ""
) -> Enrolled:
    """One undoable step. A faulty file gets all its errors at once, and nobody is added."""
    source, headings = Path(source), Headings(campaign.now().table)
    grid = read_grid(source, lambda rows: header_width(rows, headings))
    layout = lay_out(grid.rows, headings)
    _check_size(layout, source.name)
    keys = _keys(layout, headings, source.name)
    skipped, notices = list[str](), [*grid.notices, *_notices(layout, keys)]

    def intent(moment: Moment) -> Intent:
        table, steps, problems = moment.table, list[Intent](), list[tuple[str, TallyError]]()
        seen: dict[str, tuple[str, dict[str, str]]] = {}
        for header, line in ((block.header, line) for block in layout.blocks for line in block.characters):
            try:
                details = _details(header, keys, line, table.game.kinds["pc"])
                name = details.pop("name")
                where, earlier = seen.setdefault(slug(name), (line.where, details))
                if earlier != details:
                    raise NotUnderstood(f"{quote(name)} is on {where} too, with other values.")
                if where != line.where:
                    notices.append(f"{quote(name)} on {line.where} repeats {where}, and counts once.")
                elif slug(name) in table.spellings(("pc",)):
                    skipped.append(name)
                else:
                    past = Past(moment.entry_named, moment.standing)
                    steps.append(resolve(table, Command("add", ["pc", name], details), past)[0])
                    play = decide(table.game, table.state, steps[-1], Terms(moment.number + 1, campaign.dice, force))
                    table = Table(table.game, play.state)
            except TallyError as problem:
                problems.append((line.where, problem))
        if problems:
            raise _one_error(source.name, problems)
        if not steps:
            raise _NobodyNew
        return Intent("import", steps=tuple(steps))

    with suppress(_NobodyNew):
        receipt = campaign.enter(intent, force=force, dry_run=dry_run, by=by, label=label)
        receipt.notices += notices
        return Enrolled(receipt, skipped, notices)
    return Enrolled(None, skipped, notices)


def _check_size(layout: Layout, name: str) -> None:
    if not layout.blocks:
        raise NotUnderstood(
            f"{name} has no header with a name column.", "Start it with a row such as: name,charm,drives"
        )
    if not 1 <= (count := sum(len(block.characters) for block in layout.blocks)) <= limits.PARTY:
        raise NotUnderstood(
            f"{name} has {count:,} characters under its header.", *_left_out(layout), f"Give 1 to {limits.PARTY}."
        )
    if (count := len({cell for block in layout.blocks for cell in block.header.cells})) > limits.COLUMNS:
        raise NotUnderstood(
            f"{name} has {count:,} headings; the limit is {limits.COLUMNS:,}.", "Delete the spare ones."
        )


def _keys(layout: Layout, headings: Headings, name: str) -> dict[str, str]:
    """The detail that each heading stands for, and nothing for one that isn't the game's."""
    keys, problems = dict[str, str](), list[tuple[str, TallyError]]()
    for block in layout.blocks:
        for heading in (heading for heading in block.header.filled if heading not in keys):
            try:
                keys[heading] = headings.key(heading)
            except NotUnderstood as problem:
                keys[heading] = ""
                problems.append((block.header.where, problem))
    if problems:
        raise _one_error(name, problems)
    return keys


def _notices(layout: Layout, keys: dict[str, str]) -> list[str]:
    notices = _left_out(layout)
    if foreign := [quote(heading) for heading, key in keys.items() if not key]:
        notices.append(f"Skipped, as not part of this game's sheet: {_some(foreign)}.")
    bare = [line for block in layout.blocks for line in _with_only_a_name(block, keys)]
    if bare and len(bare) < sum(len(block.characters) for block in layout.blocks):
        notices.append(f"Nothing but a name, so every value is the default: {_some(list(map(_shown, bare)))}.")
    return notices


def _left_out(layout: Layout) -> list[str]:
    return [f"Left out, as no character: {_some(list(map(_shown, layout.left_out)))}."] if layout.left_out else []


def _with_only_a_name(block: Block, keys: dict[str, str]) -> list[Line]:
    details = [index for index, heading in enumerate(block.header.cells) if keys.get(heading) not in (None, "", "name")]
    return [line for line in block.characters if not any("".join(line.cells[index : index + 1]) for index in details)]


def _shown(line: Line) -> str:
    return f"{line.where} ({quote(', '.join(line.filled))})"


def _some(items: list[str]) -> str:
    return listed(items if len(items) <= _MOST_NAMED else [*items[:_MOST_NAMED], f"{len(items) - _MOST_NAMED} more"])


def _one_error(name: str, problems: list[tuple[str, TallyError]]) -> TallyError:
    """A fault that several lines share is told once, at the first."""
    told: dict[str, str] = {}
    for where, problem in problems:
        told.setdefault(" ".join((problem.message, *problem.hints[:1])), where)
    kind = Refused if all(isinstance(problem, Refused) for _, problem in problems) else NotUnderstood
    return all_at_once(kind, name, [f"{where}: {text}" for text, where in told.items()])


def _details(header: Line, keys: dict[str, str], line: Line, kind: Kind) -> dict[str, str]:
    details: dict[str, str] = {}
    for index, cell in enumerate(line.cells):
        if plain_minus(cell).lower() in _BLANKS:
            continue
        if not (heading := "".join(header.cells[index : index + 1])):
            raise NotUnderstood(
                f"{quote(cell)} is in cell {index + 1}, which has no heading.",
                "A list with commas needs quotes around it.",
            )
        if not (key := keys[heading]):
            continue
        if key in details or ("\n" in cell and key == "name"):
            raise NotUnderstood(
                f"There is more than one {key}.", "Keep one column for it, and close every quotation mark."
            )
        holds = field.shape.holds if (field := kind.field(key)) else str
        if holds is int:
            cell = re.sub(r"(?<=\d)[.,]0{1,2}$", "", cell)
        details[key] = re.sub(r"[;|\n]", ",", cell) if holds is tuple else cell
    if "name" not in details:
        raise NotUnderstood("The name is empty.")
    return details

"""A party from a spreadsheet: one character a row or a column, under headings named like the details of `add`."""

import re
from pathlib import Path

from msgspec import Struct, structs

from ledger import limits
from ledger.actions import verbs
from ledger.actions.decide import decide
from ledger.campaign import Campaign, StrPath
from ledger.command import Command
from ledger.engine.play import Terms
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused, TallyError, all_at_once
from ledger.exchange.headings import Headings
from ledger.exchange.layouts import Block, Layout, Strip, header_width, lay_out
from ledger.exchange.spreadsheets import read_grid
from ledger.model.fields import Kind
from ledger.model.table import Table
from ledger.names import slug
from ledger.receipt import Receipt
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


def import_party(
    campaign: Campaign, source: StrPath, *, force: bool = False, dry_run: bool = False, by: str = "", label: str = ""
) -> Enrolled:
    """One undoable step. A faulty file gets all its errors at once, and nobody is added."""
    source, headings = Path(source), Headings(campaign.now().table)
    grid = read_grid(source, lambda rows: header_width(rows, headings))
    layout = lay_out(grid.rows, headings)
    _check_size(layout, source.name)
    keys = _keys(layout, headings, source.name)
    enrolled = Enrolled(None, [], [*grid.notices, *_notices(layout, keys)])
    steps, problems = _steps(campaign, layout, keys, force, enrolled)
    if problems:
        raise _one_error(source.name, problems)
    if not steps:
        return enrolled
    receipt = campaign.submit(Intent("import", steps=tuple(steps)), force=force, dry_run=dry_run, by=by, label=label)
    receipt.notices += enrolled.notices
    return structs.replace(enrolled, receipt=receipt)


def _steps(
    campaign: Campaign, layout: Layout, keys: dict[str, str], force: bool, enrolled: Enrolled
) -> tuple[list[Intent], list[tuple[str, TallyError]]]:
    """An `add` for each new character, tried in turn so that every line's fault is found. `enrolled` hears the rest."""
    moment = campaign.now()
    table: Table = moment.table
    steps, problems = list[Intent](), list[tuple[str, TallyError]]()
    seen: dict[str, tuple[str, dict[str, str]]] = {}
    for header, line in ((block.header, line) for block in layout.blocks for line in block.characters):
        try:
            details = _details(header, keys, line, table.game.kinds["pc"])
            name = details.pop("name")
            where, earlier = seen.setdefault(slug(name), (line.where, details))
            if earlier != details:
                raise NotUnderstood(f"{quote(name)} is on {where} too, with other values.")
            if where != line.where:
                enrolled.notices.append(f"{quote(name)} on {line.where} repeats {where}, and counts once.")
            elif slug(name) in table.spellings(("pc",)):
                enrolled.skipped.append(name)
            else:
                steps.append(verbs.read(table, Command("add", ["pc", name], details), moment.past)[0])
                table = decide(table.game, table.state, steps[-1], Terms(moment.number + 1, campaign.dice, force))
        except TallyError as problem:
            problems.append((line.where, problem))
    return steps, problems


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


def _with_only_a_name(block: Block, keys: dict[str, str]) -> list[Strip]:
    details = [index for index, heading in enumerate(block.header.cells) if keys.get(heading) not in (None, "", "name")]
    return [line for line in block.characters if not any("".join(line.cells[index : index + 1]) for index in details)]


def _shown(line: Strip) -> str:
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


def _details(header: Strip, keys: dict[str, str], line: Strip, kind: Kind) -> dict[str, str]:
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

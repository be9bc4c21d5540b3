"""A party from a spreadsheet: one character a row, in columns named like the details of `add`."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ledger import limits
from ledger.campaign import Campaign, StrPath
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused, TallyError, all_at_once
from ledger.history.moment import Moment
from ledger.language import paths
from ledger.language.command import Command
from ledger.language.phrase import Past
from ledger.language.resolve import resolve
from ledger.names import matches, slug
from ledger.receipt import Receipt
from ledger.rules.decide import decide
from ledger.rules.fields import Kind
from ledger.rules.play import Terms
from ledger.rules.table import Table
from ledger.text_files import read_text
from ledger.values import plain_minus, quote

_NAME_COLUMNS = ("name", "character", "character-name", "pc")
_BLANKS = ("", "-", "n/a")
_Row = tuple[int, list[str]]


class Enrolled(Struct, frozen=True):
    """`skipped` were in play already. If that is everyone, nothing is written and there is no `receipt`."""

    receipt: Receipt | None
    skipped: list[str]


class _NobodyNew(Exception):
    pass


def import_party(
    campaign: Campaign, source: StrPath, *, force: bool = False, dry_run: bool = False, by: str = "", label: str = ""
) -> Enrolled:
    """One undoable step. A faulty file gets all its errors at once, and nobody is added."""
    source, skipped = Path(source), list[str]()
    header, *rows = _table(read_text(source, limits.TABLE_BYTES), source.name)

    def intent(moment: Moment) -> Intent:
        table, steps, problems, seen = moment.table, list[Intent](), list[tuple[int, TallyError]](), dict[str, _Row]()
        columns = [_key(title, table.game.kinds["pc"]) for title in header[1]]
        _check_columns(table, header, columns, source.name)
        for line, cells in rows:
            try:
                details = _details(columns, cells, table.game.kinds["pc"])
                name = details.pop("name", "")
                if (earlier := seen.setdefault(slug(name), (line, cells)))[1] != cells:
                    raise NotUnderstood(f"{quote(name)} is on line {earlier[0]} too, with other values.")
                if slug(name) in table.spellings(("pc",)):
                    skipped.extend([name] * (earlier[0] == line))
                    continue
                step = resolve(table, Command("add", ["pc", name], details), Past(moment.entry_named, moment.standing))[
                    0
                ]
                table = Table(
                    table.game,
                    decide(table.game, table.state, step, Terms(moment.number + 1, campaign.dice, force)).state,
                )
                steps.append(step)
            except TallyError as problem:
                problems.append((line, problem))
        if problems:
            kind = Refused if all(isinstance(problem, Refused) for _, problem in problems) else NotUnderstood
            told = {" ".join((problem.message, *problem.hints[:1])): line for line, problem in reversed(problems)}
            raise all_at_once(
                kind,
                source.name,
                [f"line {line}: {text}" for text, line in sorted(told.items(), key=lambda item: item[1])],
            )
        if not steps:
            raise _NobodyNew
        return Intent("import", steps=tuple(steps))

    with suppress(_NobodyNew):
        return Enrolled(campaign.enter(intent, force=force, dry_run=dry_run, by=by, label=label), skipped)
    return Enrolled(None, skipped)


def _table(text: str, name: str) -> list[_Row]:
    """From the header on. The delimiter is whichever makes the widest row that has a name column."""
    found: list[list[_Row]] = []
    problem = NotUnderstood(
        f"{name} has no header with a name column.", "Start it with a row such as: name,charm,drives"
    )
    for delimiter in ",;\t|":
        try:
            rows = list(_rows(text, delimiter, name))
        except NotUnderstood as error:
            problem = error
            continue
        headers = [index for index, (_, cells) in enumerate(rows) if any(slug(cell) in _NAME_COLUMNS for cell in cells)]
        if headers:
            start = max(headers, key=lambda index: sum(map(bool, rows[index][1])))
            found.append([rows[start], *(row for row in rows[start + 1 :] if row[1] != rows[start][1])])
    if not found:
        raise problem
    best = max(found, key=lambda rows: sum(map(bool, rows[0][1])))
    if len(best) == 1 or len(best) > limits.PARTY + 1:
        raise NotUnderstood(
            f"{name} has {len(best) - 1:,} characters under its header.", f"Give 1 to {limits.PARTY}, one a row."
        )
    return best


def _rows(text: str, delimiter: str, name: str) -> Iterator[_Row]:
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t"), 1
    try:
        for cells in reader:
            if any(cells := [_unquoted(cell) for cell in cells]) and not cells[0].startswith("#"):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise NotUnderstood(
            f"{name}, line {line}: {error}.", "Look for a quotation mark that is never closed."
        ) from None


def _unquoted(cell: str) -> str:
    """Less curly quotes around it, and the `'` or `="…"` that keeps a spreadsheet from reading +2 as a formula."""
    found = re.fullmatch(r'[“„](.*)[”“]|="(.*)"|\'([+-].*)', cell.strip())
    return (found[found.lastindex or 0] if found else cell).strip()


def _key(title: str, kind: Kind) -> str:
    """`Injury Max` is `injury.max`, and `Short Rests` is `short-rests`."""
    key = ".".join(map(slug, title.replace("_", " ").split(".")))
    if key in _NAME_COLUMNS:
        return "name"
    known = {name.replace(".", "-"): name for name in (*kind.fields, *kind.details)}
    return (
        known.get(key)
        or known.get(f"{key.removeprefix('max-')}-max")
        or (key.replace("-", ".") if " " in title else key)
    )


def _check_columns(table: Table, header: _Row, columns: list[str], name: str) -> None:
    kind, problems = table.game.kinds["pc"], []
    for title, key in zip(header[1], columns, strict=True):
        try:
            if key and not matches(key, kind.details):
                paths.field_of(table, "pc", kind, key)
        except NotUnderstood as problem:
            guess = "".join(f" {hint}" for hint in problem.hints if hint.endswith("?"))
            problems.append(
                f"line {header[0]}: the column {quote(title)} is no detail of a pc; rename or delete it.{guess}"
            )
    if problems:
        raise all_at_once(NotUnderstood, name, problems)


def _details(columns: list[str], cells: list[str], kind: Kind) -> dict[str, str]:
    details: dict[str, str] = {}
    for index, cell in enumerate(cells):
        key = columns[index] if index < len(columns) else ""
        if plain_minus(cell).lower() in _BLANKS:
            continue
        if not key:
            raise NotUnderstood(
                f"{quote(cell)} is in column {index + 1}, which has no heading.",
                "A list with commas needs quotes around it.",
            )
        if key in details or ("\n" in cell.strip() and key == "name"):
            raise NotUnderstood(
                f"There is more than one {key}.", "Keep one column for it, and close every quotation mark."
            )
        holds = field.shape.holds if (field := kind.field(key)) else str
        if holds is int:
            cell = re.sub(r"(?<=\d)[.,]0{1,2}$", "", cell)
        details[key] = re.sub(r"[;|\n]", ",", cell) if holds is tuple else cell
    if "name" not in details:
        raise NotUnderstood("The name is empty.")
    if slug(details["name"]) in ("total", "totals", "sum", "average"):
        raise NotUnderstood(f"{quote(details['name'])} looks like a sum and not a character.", "Delete that row.")
    return details

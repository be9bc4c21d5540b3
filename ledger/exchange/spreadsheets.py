"""The cells of a spreadsheet, whether it was saved as text or as a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from ledger import limits
from ledger.errors import NotUnderstood
from ledger.text_files import read_bytes, read_text
from ledger.values import listed, quote

WORKBOOKS = (".xlsx", ".ods")
_ERROR_CELL = re.compile(rb' t="e"|value-type="error"')  # calamine gives such a cell as an empty one


class FilledRow(NamedTuple):
    """One that isn't empty, less its trailing empty cells."""

    number: int
    cells: list[str]


Score = Callable[[list[FilledRow]], int]
"""How much some rows look like the table that is wanted: 0 for not at all."""


class Grid(NamedTuple):
    rows: list[FilledRow]
    notices: list[str]


def read_grid(path: Path, score: Score) -> Grid:
    return _workbook(path, score) if path.suffix.lower() in WORKBOOKS else _delimited(path, score)


def _delimited(path: Path, score: Score) -> Grid:
    """The delimiter is whichever scores best."""
    saved = read_text(path, limits.TABLE_BYTES)
    readings, problems = [], []
    for delimiter in ",;\t|":
        try:
            readings.append(_split(saved.text, delimiter, path.name))
        except NotUnderstood as problem:
            problems.append(problem)
    best = max(readings, key=score, default=[])
    if problems and not score(best):
        raise problems[0]
    return Grid(best, saved.notices)


def _split(text: str, delimiter: str, name: str) -> list[FilledRow]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    rows, line = [], 1
    try:
        for cells in reader:
            rows += _row(line, map(_unquoted, cells), name)
            line = reader.line_num + 1
    except csv.Error as error:
        raise NotUnderstood(
            f"{name}, line {line}: {error}.", "Look for a quotation mark that is never closed."
        ) from None
    # A first line such as `sep=;` only tells a spreadsheet the delimiter.
    return rows[1:] if re.match(r'"?sep=.?"?\n', text, re.IGNORECASE) else rows


def _workbook(path: Path, score: Score) -> Grid:
    """The first sheet that scores. A later one is more likely foes or gear than more of the party."""
    import zlib
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    data = io.BytesIO(read_bytes(path, limits.WORKBOOK_BYTES))
    too_large = NotUnderstood(
        f"{path.name} is over the limit of {limits.WORKBOOK_BYTES >> 20} MB unpacked or {limits.CELLS:,} cells.",
        "Copy the party into a workbook of its own.",
    )
    try:
        parts = ZipFile(data)
        if sum(part.file_size for part in parts.infolist()) > limits.WORKBOOK_BYTES:
            raise too_large
        has_errors = any(_ERROR_CELL.search(parts.read(name)) for name in parts.namelist() if name.endswith(".xml"))
        data.seek(0)
        workbook = CalamineWorkbook.from_filelike(data)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if sheet.height * sheet.width > limits.CELLS:
                raise too_large
            top, left = sheet.start or (0, 0)
            lines = enumerate(sheet.to_python(), top + 1)
            rows = [row for number, cells in lines for row in _row(number, map(_text, [""] * left + cells), path.name)]
            if score(rows):
                return Grid(rows, _workbook_notices(name, workbook.sheet_names, has_errors))
    except (BadZipFile, CalamineError, RuntimeError, zlib.error) as error:
        raise NotUnderstood(
            f"{path.name} can't be read as a workbook: {error}.", "Save it again with no password, or as CSV."
        ) from None
    return Grid([], [])


def _workbook_notices(read: str, sheets: list[str], has_errors: bool) -> list[str]:
    notices = []
    if others := [quote(sheet) for sheet in sheets if sheet != read]:
        notices.append(f"Read the sheet {quote(read)}, and not {listed(others[:10], 'or')}.")
    if has_errors:
        notices.append("The workbook has a cell with an error, such as #REF!. One in the party was read as empty.")
    return notices


def _row(number: int, cells: Iterable[str], name: str) -> list[FilledRow]:
    """That row, or none if it is empty."""
    kept = list(cells)
    while kept and not kept[-1]:
        kept.pop()
    if len(kept) > limits.COLUMNS:
        raise NotUnderstood(
            f"{name}, line {number}: {len(kept):,} columns; the limit is {limits.COLUMNS:,}.", "Delete the spare ones."
        )
    return [FilledRow(number, kept)] if kept else []


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _unquoted(cell: str) -> str:
    """Less curly quotes around it, and the `'` or `="…"` that keeps a spreadsheet from reading +2 as a formula."""
    found = re.fullmatch(r'[“„](.*)[”“]|="(.*)"|\'([+-].*)', cell.strip())
    return (found[found.lastindex or 0] if found else cell).strip()

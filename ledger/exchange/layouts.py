"""Finding the characters among a roster's rows. Whatever isn't one is named, so nobody vanishes or is invented."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.exchange.headings import Headings, is_name
from ledger.exchange.spreadsheets import FilledRow
from ledger.names import slug

_SUMS = ("total", "totals", "subtotal", "grand-total", "sum", "average")
# A sentence, a date, a count, or what programs and people put under a table.
_REMARK = re.compile(
    r"[:=©]|[.!?]$|\d{4}|(\S+\s+){5}|^\W|^\d+ |^page \d"
    r"|^(exported|generated|printed|created|updated|last updated|made|source|notes?|end|total)\b",
    re.IGNORECASE,
)


class Strip(NamedTuple):
    """A row of the file, or a column if that is how its characters run. `where` is `line 4` or `column B`."""

    where: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Block(NamedTuple):
    header: Strip
    characters: list[Strip]


class Layout(NamedTuple):
    blocks: list[Block]
    left_out: list[Strip]


def header_width(rows: list[FilledRow], headings: Headings) -> int:
    """How much these rows look like a roster."""
    if turned := _name_row(rows, headings):
        return len(turned[0].cells)
    return max((sum(map(bool, row.cells)) for row in rows if any(map(is_name, row.cells))), default=0)


def lay_out(rows: list[FilledRow], headings: Headings) -> Layout:
    if turned := _name_row(rows, headings):
        return _in_columns(rows, headings, *turned)
    blocks, left_out = list[Block](), list[Strip]()
    for row in rows:
        line = Strip(f"line {row.number}", row.cells)
        if _is_header(line, blocks[-1].header if blocks else None, headings):
            blocks.append(Block(line, []))
        elif blocks and not _is_aside(line, blocks[-1].header):
            blocks[-1].characters.append(line)
        else:
            left_out.append(line)
    # `Name,Our Band` above the real header heads a few facts about the campaign, and not a party.
    while len(blocks) > 1 and _is_preamble(blocks[0], blocks[1], headings):
        preamble = blocks.pop(0)
        left_out += (preamble.header, *preamble.characters)
    return Layout(blocks, sorted(left_out, key=lambda line: int(line.where.split()[1])))


def _name_column(header: Strip) -> int:
    return next(index for index, cell in enumerate(header.cells) if is_name(cell))


def _is_header(line: Strip, above: Strip | None, headings: Headings) -> bool:
    """Under another header, a cell that says PC may be just a value."""
    if not any(map(is_name, line.cells)):
        return False
    if above is None or len(line.filled) == 1 or any(map(headings.is_detail, line.cells)):
        return True
    return is_name("".join(line.cells[_name_column(above) :][:1]))


def _is_aside(line: Strip, header: Strip) -> bool:
    """A comment, a sum or a footer."""
    first, name = line.filled[0], "".join(line.cells[_name_column(header) :][:1])
    if slug(name or first) in _SUMS:
        return True
    if len(line.filled) > 1:
        return first.startswith("#") and not re.fullmatch(r"#(\d.*| \d+)?", first)
    return bool(_REMARK.search(first)) if name else line.cells[0] == first


def _is_preamble(block: Block, following: Block, headings: Headings) -> bool:
    if not block.characters:
        return block.header.cells != following.header.cells
    has_details, next_has = (any(map(headings.is_detail, each.header.cells)) for each in (block, following))
    return len(block.header.filled) > 1 and next_has and not has_details


def _name_row(rows: list[FilledRow], headings: Headings) -> tuple[FilledRow, int] | None:
    """If the characters are in columns: the row with their names, and the column with the headings."""
    # A title may start further left than the table.
    wide = (row for row in rows if sum(map(bool, row.cells)) > 1)
    left = min((next(index for index, cell in enumerate(row.cells) if cell) for row in wide), default=0)
    down = [row for row in rows if len(row.cells) > left + 1 and headings.is_detail(row.cells[left])]
    if not down:
        return None
    named = [row for row in rows if any(map(is_name, row.cells))]
    # With no heading that says Name, the names are over the first detail.
    above = [row for row in rows if row.number < down[0].number and len(row.cells) > left + 1][-1:]
    for row in named[:1] or above:
        is_labelled = not named or is_name("".join(row.cells[left : left + 1]))
        if is_labelled and len(row.cells) > left + 1 and len(down) > sum(map(headings.is_detail, row.cells)):
            return row, left
    return None


def _in_columns(rows: list[FilledRow], headings: Headings, names: FilledRow, left: int) -> Layout:
    rest = [row for row in rows if row is not names]
    asides = [row for row in rest if len(row.cells) <= left + 1 and not headings.is_detail(row.cells[-1])]
    aside_numbers = {row.number for row in asides}
    kept = [names, *(row for row in rest if row.number not in aside_numbers and len(row.cells) > left)]
    header = Strip(f"column {_letters(left)}", ["name", *(row.cells[left] for row in kept[1:])])
    characters, left_out = list[Strip](), [Strip(f"line {row.number}", row.cells) for row in asides]
    for line in _columns(kept, left + 1):
        (left_out if _is_aside(line, header) else characters).append(line)
    return Layout([Block(header, characters)], left_out)


def _columns(rows: list[FilledRow], first: int) -> Iterator[Strip]:
    for index in range(first, max(len(row.cells) for row in rows)):
        cells = ["".join(row.cells[index : index + 1]) for row in rows]
        if any(cells):
            yield Strip(f"column {_letters(index)}", cells)


def _letters(index: int) -> str:
    """As a spreadsheet has it: A to Z, then AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)

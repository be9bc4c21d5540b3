"""The bar under the prompt: the party's tracks, the pools and the debts, in as few lines as will do."""

from textwrap import wrap

from cli.screen import width
from ledger import Moment
from ledger.values import printable
from projections import at_a_glance
from projections.sheets import Cell, Row

_MOST_LINES = 10


def bar_lines(moment: Moment, columns: int) -> list[tuple[str, str]]:
    """Pieces of text, each with its style."""
    now = at_a_glance(moment)
    party, session = now.party, f"session {moment.session}" if moment.is_open else "no session open"
    title = f"── {moment.title} · {session} · #{moment.number} "
    lines = [[("dim", title + "─" * (columns - 1 - width(title)))]]
    gutter = max((width(row.name) for row in party), default=0) + 1
    wrapped = [line for row in party for line in _wrapped(row, gutter, columns - 1 - gutter)]
    whole = [line for row in party for line in _wrapped(row, gutter, 10_000)]
    lines += wrapped if len(wrapped) <= _MOST_LINES - 2 else whole
    shared = [piece for row in now.shared for piece in (("name", f"{row.name} "), ("", _cells(row.cells) + "   "))]
    owed = [("owed", "owed: " + ", ".join(now.owed))] if now.owed else []
    tail = [line for line in (shared, owed) if line]
    pieces = [
        piece
        for line in (*lines[: _MOST_LINES - len(tail)], *tail)
        for piece in (*_clipped(line, columns - 1), ("", "\n"))
    ]
    return pieces[:-1]


def _wrapped(row: Row, gutter: int, room: int) -> list[list[tuple[str, str]]]:
    groups: list[list[Cell]] = [[]]
    for cell in row.cells:
        if groups[-1] and width(_cells([*groups[-1], cell])) > room:
            groups.append([])
        groups[-1].append(cell)
    names = [row.name, *[""] * len(groups)]
    return [
        [("name", name + " " * (gutter - width(name))), ("", _cells(cells))]
        for name, cells in zip(names, groups, strict=False)
    ]


def _cells(cells: list[Cell]) -> str:
    def short(cell: Cell) -> str:
        return (
            cell.label
            if cell.value is True
            else f"{cell.label} {cell.drawn or cell.text.removesuffix(' ' + cell.counts)}"
        )

    return "  ".join(map(short, cells))


def _clipped(line: list[tuple[str, str]], room: int) -> list[tuple[str, str]]:
    clipped = []
    for style, text in line:
        text = printable(text)[: max(0, room) + 1]
        while text and width(text) > room:
            text = text[:-2] + "…" if len(text) > 1 else ""
        clipped.append((style, text))
        room -= width(text)
    return clipped


def reading_lines(text: str, columns: int) -> list[str]:
    """Always two, so that the bar keeps still as the line is typed."""
    first, *rest = wrap(printable(text), max(10, columns - 2)) or [""]
    return [_clipped([("", line)], columns - 1)[0][1] for line in (first, "  " + " ".join(rest))]

"""The bar under the prompt: the party's tracks, the foes, the pools and the debts, in as few lines as will do."""

from textwrap import wrap

from cli.screen import width
from ledger import Moment
from ledger.values import printable
from projections import at_a_glance
from projections.sheets import Cell, Row

_MOST_LINES = 12
_FOE_LINES = 3


def bar_lines(moment: Moment, columns: int) -> list[tuple[str, str]]:
    """Pieces of text, each with its style."""
    now = at_a_glance(moment)
    party, session = now.party, f"session {moment.session}" if moment.is_open else "no session open"
    title = f"── {moment.title} · {session} · #{moment.number} "
    lines = [[("dim", title + "─" * (columns - 1 - width(title)))]]
    gutter = max((width(row.name) for row in party), default=0) + 1
    wrapped = [line for row in party for line in _wrapped(row, gutter, columns - 1 - gutter)]
    whole = [line for row in party for line in _wrapped(row, gutter, 10_000)]
    fight = _fight(now.foes, columns - 1)
    lines += wrapped if len(wrapped) + len(fight) <= _MOST_LINES - 4 else whole
    shared = [piece for row in now.shared for piece in _in_brief(row)]
    owed = [("owed", "owed: " + ", ".join(now.owed))] if now.owed else []
    tail = [line for line in (*fight, shared, owed) if line]
    pieces = [
        piece
        for line in (*lines[: _MOST_LINES - len(tail)], *tail)
        for piece in (*_clipped(line, columns - 1), ("", "\n"))
    ]
    return pieces[:-1]


def _fight(foes: list[Row], room: int) -> list[list[tuple[str, str]]]:
    """The foes who stand, side by side. If they don't all fit, those that came in last are the ones at hand."""
    lines: list[list[tuple[str, str]]] = []
    for shown in range(min(len(foes), _FOE_LINES * room // 8), 0, -1):
        more = [[("dim", f"and {len(foes) - shown} more")]] if shown < len(foes) else []
        lines = [[("owed", "vs ")]]
        for pieces in (*map(_in_brief, foes[-shown:]), *more):
            if len(lines[-1]) > 1 and width("".join(text for _, text in (*lines[-1], *pieces)).rstrip()) > room:
                lines.append([("", "   ")])
            lines[-1] += pieces
        if len(lines) <= _FOE_LINES:
            break
    return lines


def _in_brief(row: Row) -> list[tuple[str, str]]:
    return [("name", f"{row.name} "), ("dim", "(secret) " if row.secret else ""), ("", _cells(row.cells) + "   ")]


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

"""The one place where text reaches a terminal: cleaned, wrapped to its width, and coloured if that is welcome."""

import copy
import os
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, Self, TextIO

from ledger.values import UNPRINTABLE

_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_ASCII = str.maketrans(
    {"→": "->", "·": "-", "■": "#", "□": ".", "…": "...", "“": '"', "”": '"', "✓": "+", "▲": "^", "▼": "v"}
)
_OUR_OWN = frozenset(map(chr, _ASCII))  # each one column wide
_WIDEST_CELL = 80
_MOST_PADDING = 2**20  # a table that could need more spaces than this is for a program to read


class Span(NamedTuple):
    """An unbreakable span is never split by wrapping."""

    text: str
    style: str = ""
    unbreakable: bool = False


Text = str | Span


def bold(text: str) -> Span:
    return Span(text, "bold")


def dim(text: str) -> Span:
    return Span(text, "dim")


def width(text: str) -> int:
    if max(text, default=" ") < "\u0300" or _OUR_OWN.issuperset(letter for letter in text if letter >= "\u0300"):
        return len(text)
    from wcwidth import wcswidth  # only for text that needs it, which keeps it off most writes

    return max(0, wcswidth(UNPRINTABLE.sub("", text).replace("\n", " ")))


class Screen:
    def __init__(self, stream: TextIO, prefix: str = "tally ") -> None:
        self.stream = stream
        self.prefix = prefix  # what goes before a command that is offered for pasting
        self.is_terminal = stream.isatty()
        self.colour = self.is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._wraps = self.is_terminal
        self._encoding = getattr(stream, "encoding", None) or "utf-8"

    @property
    def columns(self) -> int:
        """Piped text is laid out for 80 columns, but a line of prose is never broken."""
        try:
            return max(40, os.get_terminal_size(self.stream.fileno()).columns or 80) if self.is_terminal else 80
        except OSError:
            return 80

    def wrapping(self) -> Self:
        """For what is looked at and never searched, so that it fits even in a pipe."""
        screen = copy.copy(self)
        screen._wraps = True
        return screen

    def command(self, text: str) -> Span:
        return Span(self.prefix + text, "cyan", unbreakable=True)

    def write(self, text: str) -> None:
        if not self._encoding.lower().startswith("utf"):
            text = text.translate(_ASCII).encode(self._encoding, "replace").decode(self._encoding)
        self.stream.write(text)

    def line(self, *parts: Text, indent: int = 0, hang: int = 2) -> None:
        """Lines after the first are indented by `hang` more."""
        out, column, room = [" " * indent], indent, self.columns if self._wraps else 1 << 30
        for span in (Span(part) if isinstance(part, str) else part for part in parts):
            text = UNPRINTABLE.sub("", span.text)
            for piece in [text.replace("\n", " ")] if span.unbreakable else re.findall(r"\n|[^ \n]+| +", text):
                if piece == "\n" or (column + width(piece) > room and column > indent + hang and piece.strip()):
                    self.write("".join(out).rstrip(" ") + "\n")
                    out = [" " * (indent + hang)]
                    column = indent + hang
                if piece != "\n":
                    styled = self.colour and span.style and piece.strip()
                    out.append(f"\x1b[{_CODES[span.style]}m{piece}\x1b[0m" if styled else piece)
                    column += width(piece)
        self.write("".join(out).rstrip(" ") + "\n")

    def flow(self, head: Text, items: Sequence[Sequence[Text]], gutter: int, indent: int = 0, gap: int = 2) -> None:
        """A heading in the gutter, then items side by side, as many to a line as fit."""
        line, column = [head, " " * max(1, gutter - _width([head]))], indent + max(gutter, _width([head]) + 1)
        for index, item in enumerate(items):
            if index and column + _width(item) > self.columns:
                self.line(*line, indent=indent, hang=gutter)
                line, column = [" " * gutter], indent + gutter
            line += [*item, " " * gap]
            column += _width(item) + gap
        self.line(*line, indent=indent, hang=gutter)

    def table(self, rows: Sequence[Sequence[Text]], indent: int = 0) -> None:
        """Columns lined up. The last may wrap, and a very long cell pushes only its own row along."""
        widths = [[_width([cell]) for cell in row] for row in rows]
        sizes = [
            max(size if size <= _WIDEST_CELL else 0 for size in column) for column in zip_longest(*widths, fillvalue=0)
        ]
        if len(rows) * sum(sizes[:-1]) > _MOST_PADDING:
            sizes = [0] * len(sizes)
        for row, its in zip(rows, widths, strict=True):
            gaps = (" " * (max(0, size - own) + 2) for size, own in zip(sizes, its, strict=False))
            padded = (part for pair in zip(row, gaps, strict=True) for part in pair)
            self.line(*padded, indent=indent, hang=min(sum(size + 2 for size in sizes[: len(row) - 1]), 48))


def _width(parts: Sequence[Text]) -> int:
    return sum(width(part if isinstance(part, str) else part.text) for part in parts)

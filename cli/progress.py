"""A progress bar that appears only on a terminal, and only once the wait is long enough to notice."""

import math
import time
from typing import TextIO

_PATIENCE = 0.4
_REDRAW = 0.1
_CELLS = 30


class Bar:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream if stream.isatty() else None
        self._due = self._heard = -math.inf
        self._drawn = False

    def __call__(self, doing: str, done: int, total: int) -> None:
        if self._stream is None:
            return
        now, before = time.monotonic(), self._heard
        self._heard = now
        # After a silence this is new work: at the prompt, the time spent typing is no wait.
        if now - before > _PATIENCE and not self._drawn:
            self._due = now + _PATIENCE
        elif now >= self._due:
            self._due, self._drawn = now + _REDRAW, True
            share = min(1, done / total) if total else now % 1
            # With no total to measure against, one cell runs along the bar.
            cells = "#" * int(share * _CELLS) if total else "." * int(share * _CELLS) + "#"
            self._stream.write(f"\r{doing:<10} [{cells:.<{_CELLS}}] {f'{share:.0%}' if total else '':>4}")
            self._stream.flush()

    def clear(self) -> None:
        if self._stream and self._drawn:
            self._stream.write("\r" + " " * (_CELLS + 20) + "\r")
            self._stream.flush()
        self._heard, self._drawn = -math.inf, False

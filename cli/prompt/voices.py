"""Where the prompt's lines and answers come from: a person at a terminal, or a pipe."""

from collections.abc import Sequence
from typing import Protocol, TextIO

from ledger import limits


class Voice(Protocol):
    """Both methods raise EOFError when there is no more, and KeyboardInterrupt on Ctrl-C."""

    is_live: bool

    def command(self) -> str: ...

    def answer(self, question: str, choices: Sequence[str] = ()) -> str: ...

    def put_back(self, line: str) -> None:
        """That was no answer, so let it be the next command."""

    def keep(self, line: str) -> None:
        """It was refused, so leave it there to edit."""


class Pipe:
    is_live = False

    def __init__(self, source: TextIO, echo: TextIO) -> None:
        self._source, self._echo = source, echo
        self._held: list[str] = []

    def command(self) -> str:
        if self._held:
            return self._held.pop()
        self._echo.flush()
        if not (line := self._source.readline(limits.LINE + 2)):
            raise EOFError
        # The rest of a line that is too long must not run as a command of its own.
        rest = line
        while len(rest) > limits.LINE and not rest.endswith("\n"):
            rest = self._source.readline(limits.LINE + 2)
        return line.lstrip("\ufeff").rstrip("\r\n")

    def answer(self, question: str, choices: Sequence[str] = ()) -> str:
        self._echo.write(question.rstrip() + "\n")
        return self.command()

    def put_back(self, line: str) -> None:
        self._held.append(line)

    def keep(self, line: str) -> None:
        """A pipe can't edit."""

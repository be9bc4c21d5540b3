"""One command being read, a word at a time."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from ledger import limits
from ledger.entries import Record
from ledger.errors import NotUnderstood
from ledger.language import paths
from ledger.language.command import Command
from ledger.language.details import read_details
from ledger.names import slug
from ledger.rules.schema import Move
from ledger.rules.shapes import Scope, Shape
from ledger.rules.table import Table
from ledger.values import Value, is_number, printable, quote, to_number


class Past(NamedTuple):
    """The story before the place where a command goes: an entry by its name, and the standing entries, newest first."""

    entry: Callable[[str], int]
    standing: Callable[[], Iterator[Record]]


class Phrase:
    """`words` and `typed` are what is still unread. `prose` is its text, which never goes into the intent."""

    def __init__(self, table: Table, command: Command, past: Past, usage: str) -> None:
        self.table, self.game, self.past, self.usage = table, table.game, past, usage
        self.verb, self.words, self.typed = command.verb, list(command.words), dict(command.details)
        self.prose = ""

    def misuse(self, problem: str) -> NotUnderstood:
        return NotUnderstood(problem, f"Type it as: tally {self.verb} {self.usage}".strip())

    def take(self, what: str) -> str:
        if not self.words:
            raise self.misuse(f"{self.verb} needs {what}.")
        return self.words.pop(0)

    def who(self) -> tuple[str, ...]:
        self.words = paths.joined(self.table, self.words)
        return paths.subjects(self.table, self.take("to know who"))

    def details(
        self, who: str = "", move: Move | None = None, shapes: Mapping[str, Shape] | None = None
    ) -> dict[str, Value]:
        if not self.typed:
            return {}
        shapes = self.game.takes(self.verb, move) if shapes is None else shapes
        return read_details(self.typed, shapes, Scope(self.table, who, move), self.verb, self.past.entry)

    def faces(self) -> tuple[int, ...]:
        words, self.words = [face for word in self.words for face in word.replace("+", ",").split(",") if face], []
        if stray := next((word for word in words if not is_number(word)), None):
            raise NotUnderstood(
                f"{quote(stray)} is not the face of a die.", f"A detail needs its key, as in pick={slug(stray)[:40]}"
            )
        return tuple(map(to_number, words))

    def text(self, needed: bool) -> None:
        self.prose, self.words = printable(" ".join(self.words)).strip(), []
        if needed and not self.prose:
            raise self.misuse(f"{self.verb} needs some text.")
        if len(self.prose) > limits.PROSE:
            raise NotUnderstood(
                f"That text has {len(self.prose):,} characters; the limit is {limits.PROSE:,}.", "Split it in two."
            )

    def path(self) -> list[str]:
        words, self.words = [self.take("a path"), *self.words], []
        return words

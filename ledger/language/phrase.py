"""One command being read, a word at a time."""

from collections.abc import Callable, Iterator, Mapping
from itertools import filterfalse

from msgspec import Struct

from ledger import limits
from ledger.command import Command
from ledger.entries import Record
from ledger.errors import NotUnderstood
from ledger.forms import Hint
from ledger.kit.game import Game
from ledger.language import paths
from ledger.language.details import checked_value, key_named, read_value
from ledger.model.fields import Shape
from ledger.model.shapes import ENTRY, Scope
from ledger.model.table import Table
from ledger.names import slug
from ledger.spelling import text_of
from ledger.values import Value, is_number, printable, quote, to_number


class Past(Struct, frozen=True):
    """The story before the place where a command goes: an entry by its name, and the standing entries, newest first."""

    entry: Callable[[str], int]
    standing: Callable[[], Iterator[Record]]


class Phrase:
    """`words` and `typed` are what is still unread. `prose` is its text, which never goes into the intent."""

    def __init__(self, table: Table, command: Command, past: Past, usage: str) -> None:
        self.table, self.game, self.past, self.usage = table, Game.of(table), past, usage
        self.verb, self.words, self.typed = command.verb, list(command.words), dict(command.details)
        self.prose = ""
        # For an amendment.
        self.is_amendment = self.had_prose = False
        self.former_subject = ""

    def misuse(self, problem: str) -> NotUnderstood:
        return NotUnderstood(problem, Hint.usage(self.verb, self.usage))

    def take(self, what: str) -> str:
        if not self.words:
            raise self.misuse(f"{self.verb} needs {what}.")
        return self.words.pop(0)

    def who(self) -> tuple[str, ...]:
        self.words = paths.joined(self.table, self.words)
        return paths.subjects(self.table, self.take("to know who"))

    def details(
        self, known: Mapping[str, Value], scope: Scope, shapes: Mapping[str, Shape] | None = None
    ) -> dict[str, Value]:
        """The details that an intent has already, checked, and then those that were typed."""
        if not (known or self.typed):
            return {}
        shapes = self.game.takes(self.verb, scope.move) if shapes is None else shapes
        had, typed = (
            {key if key in shapes else key_named(key, shapes, scope, self.verb): value for key, value in some.items()}
            for some in (known, self.typed)
        )
        details: dict[str, Value] = {}
        # Which options there are may depend on the other details.
        for key in sorted(had | typed, key=lambda key: key == "pick"):
            here = scope._replace(details={**scope.details, **details})
            if shapes[key] is ENTRY:
                details[key] = self.past.entry(text_of(typed[key] if key in typed else had[key]))
            elif key in typed:
                details[key] = read_value(str(typed[key]), shapes[key], here, key)
            else:
                details[key] = checked_value(had[key], shapes[key], here, key, self.former_subject)
        return details

    def faces(self, known: tuple[int, ...] = ()) -> tuple[int, ...]:
        words, self.words = list(filter(None, ",".join(self.words).replace("+", ",").split(","))), []
        if stray := next(filterfalse(is_number, words), None):
            raise NotUnderstood(
                f"{quote(stray)} is not the face of a die.", f"A detail needs its key, as in pick={slug(stray)[:40]}"
            )
        return tuple(map(to_number, words or map(str, known)))

    def text(self, needed: bool) -> None:
        self.keep(" ".join(self.words))
        self.words = []
        if needed and not (self.prose or self.had_prose):
            raise self.misuse(f"{self.verb} needs some text.")

    def keep(self, prose: str) -> None:
        self.prose = printable(prose).strip()
        if len(self.prose) > limits.PROSE:
            raise NotUnderstood(
                f"That text has {len(self.prose):,} characters; the limit is {limits.PROSE:,}.", "Split it in two."
            )

    def path(self) -> list[str]:
        words, self.words = [self.take("a path"), *self.words], []
        return words

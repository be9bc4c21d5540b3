"""A command as data, with blanks for what is still to give. Every offer, debt and hint is printed from one."""

from collections.abc import Mapping
from typing import Protocol, Self

from msgspec import Struct, structs

from ledger.command import Command
from ledger.entries import CORRECTIONS, Intent
from ledger.inputs import Input as Input
from ledger.spelling import COUNTING, spell
from ledger.values import Value

_ON_AN_ENTRY = CORRECTIONS | {"strike"}


class HasPath(Protocol):
    """A sheet, or one value on a sheet."""

    @property
    def path(self) -> str: ...


class Form(Struct, frozen=True):
    """An intent as far as it is known, and the `inputs` that it lacks. `words` are those that no intent holds."""

    intent: Intent
    inputs: tuple[Input, ...] = ()
    words: tuple[str, ...] = ()
    flags: Mapping[str, str] = {}

    @classmethod
    def of(cls, command: Command) -> Self:
        """A command just as it was typed."""
        return cls(Intent(command.verb, details=dict(command.details)), (), tuple(command.words), command.flags)

    def filled(self, answers: Mapping[str, str]) -> Command:
        """The command with these texts for its inputs, by key. An input with no answer is left out."""
        given = [(each, (each.lead + answers.get(each.key, "")).rstrip(",")) for each in self.inputs]
        bare = {each.key: text for each, text in given if each.bare and text}
        intent = structs.replace(
            self.intent,
            who=(bare.pop("who"),) if "who" in bare else self.intent.who,
            what=bare.pop("what", self.intent.what),
            amount=bare.pop("amount", self.intent.amount),
            details={**self.intent.details, **{each.key: text for each, text in given if text and not each.bare}},
        )
        command, prose = spell(intent), bare.pop("text", "")
        if intent.verb == "set" and len(command.details) == 1:
            name, value = command.details.popitem()
            command.words = [f"{command.words[0]}.{name}", value]
        command.words += self.words
        command.words += (word for text in bare.values() for word in text.split())
        if prose:
            command.words.append(prose)
        command.flags = dict(self.flags)
        return command

    def __str__(self) -> str:
        """The line to type, with a word in capitals for each input."""
        command = self.filled({each.key: each.placeholder for each in self.inputs})
        # Quotes show that a sentence goes there.
        return command.line(quote_last=any(each.bare and each.key == "text" for each in self.inputs))


def form(verb: str, /, *parts: "HasPath | Input | Value", **details: "HasPath | Value") -> Form:
    """A form from its parts in the order that they are typed. An `Input` may stand in for any of them.

    `form("roll", "ash", "trust-fate", feat="sneak")`, `form("set", ash.state, "ok")`, `form("amend", 17, mod=1)`,
    `form("advance", ash, Input("stat"))`, `form("harm", ash, Input("amount", blank="N", bare=True))`.
    """
    inputs = tuple(part for part in parts if isinstance(part, Input))
    known = [None if isinstance(part, Input) else _value(part) for part in parts]
    first, second, *_ = *known, None, None
    given = {key.rstrip("_").replace("_", "-"): _value(value) for key, value in details.items()}
    who, what = (str(first),) if first else (), str(second or "")
    if verb in _ON_AN_ENTRY and isinstance(first, int):
        return Form(Intent(verb, details=given, target=first), inputs)
    if verb == "note":
        return Form(Intent(verb, details=given), inputs, (str(first),) if first else ())
    if verb == "add":
        return Form(Intent(verb, (what,) if what else (), str(first), details=given), inputs)
    if verb in ("harm", "heal"):
        return Form(Intent(verb, who, amount=second, details=given), inputs)
    subject, _, name = str(first or "").partition(".")
    if verb in COUNTING and name:
        return Form(Intent(verb, (subject,), name, second, details=given), inputs)
    if verb == "set" and name and inputs:
        blank = inputs[0].blank or inputs[0].key.upper()
        return Form(Intent(verb, (subject,)), (structs.replace(inputs[0], key=name, blank=blank, bare=False),))
    if verb == "set" and name:
        return Form(Intent(verb, (subject,), details={name: second}))
    if verb == "end":
        return Form(Intent(verb, what=str(first or "")))
    return Form(Intent(verb, who, what, details=given), inputs)


def _value(part: HasPath | Value) -> Value:
    return part if part is None or isinstance(part, int | str | tuple) else part.path


class Hint(str):
    """A few words and the command that goes with them. As a string it reads `TEXT: tally COMMAND`.

    Give a `Form`, or the arguments of `form`: `Hint("If it is over", "set", ash.state, "ok")`.
    """

    text: str
    form: Form
    at_the_prompt: str  # where a command needs no `tally` before it

    def __new__(
        cls, text: str, command: str | Form, /, *parts: HasPath | Input | Value, **details: HasPath | Value
    ) -> Self:
        made = command if isinstance(command, Form) else form(command, *parts, **details)
        return cls._around(text, made, f"{text}: " if text else "", str(made))

    @classmethod
    def usage(cls, verb: str, usage: str) -> Self:
        """How a command is typed in general, such as `roll WHO MOVE [FACES]`."""
        return cls._around("Type it as", Form(Intent(verb)), "Type it as: ", f"{verb} {usage}".strip())

    @classmethod
    def spoken(cls, text: str, line: str) -> Self:
        """A line as it would be said."""
        return cls._around(text, Form(Intent("")), f"{text}: ", line)

    @classmethod
    def glossed(cls, made: Form, text: str, width: int = 0) -> Self:
        """One of several ways on, with the command first and padded to a `width`."""
        return cls._around(text, made, "", f"{made!s:<{width}}    {text}")

    @classmethod
    def _around(cls, text: str, made: Form, before: str, line: str) -> Self:
        hint = str.__new__(cls, f"{before}tally {line}")
        hint.text, hint.form, hint.at_the_prompt = text, made, before + line
        return hint

    @property
    def is_ready(self) -> bool:
        """Whether it ends in a whole command, with nothing left to fill in."""
        made = self.form
        is_whole = made.intent.who or made.intent.target or made.words or made.intent.verb in ("start", "end", "settle")
        return bool(is_whole) and not made.inputs and str(made) in self

    def __getnewargs__(self) -> tuple[str, Form]:  # type: ignore[override]
        return self.text, self.form


def flagged(verb: str, *words: str, **flags: str) -> Form:
    """A command with flags: `flagged("log", all="")`."""
    return Form(Intent(verb), words=words, flags=flags)


# Inputs that many forms have.
WHO = Input("who", bare=True)
AMOUNT = Input("amount", blank="N", bare=True)
DICE = Input("faces", bare=True)
TEXT = Input("text", bare=True)


def name_for(owner: HasPath | str = "") -> Input:
    """The name of a thing to add, under its owner if it has one."""
    return Input("who", blank="NAME", lead=f"{_value(owner)}." if owner else "", bare=True)

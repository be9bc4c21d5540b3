"""Putting the review's questions to a person. At any of them they may go back, leave, or type a command."""

from collections.abc import Callable, Sequence
from functools import partial

from cli.prompt import answers
from cli.prompt.voices import Voice
from cli.screen import Screen, Span, dim
from cli.views import reply
from cli.views import review as view
from ledger import Refused
from ledger.forms import Form
from ledger.inputs import Choice
from ledger.values import listed, quote
from projections.reviews import Decision, Interview

_YES = ("y", "yes", "yeah", "yep", "sure", "ok", "okay")
_NO = ("", "n", "no", "nope", "nah", "none", "nobody", "nothing", "skip", "later", "pass", "next", "done")
_BACK, _LEAVE = ("b", "back", "go back", "u", "undo", "oops"), ("q", "quit", "exit", "stop")
_ONE_WORD_COMMANDS = ("s", "l", "status", "log", "sheet", "reputation", "pools", "redo")


class Back(Exception):
    """To the question before."""


class Left(Exception):
    """For later."""


class Interrupted(Exception):
    """A command was run in place of an answer, and may have changed what there is to ask."""


class Asker:
    """`count` is how many answers it has been given."""

    def __init__(self, screen: Screen, voice: Voice, obey: Callable[[str], object]) -> None:
        self.screen, self.voice, self.obey, self.count = screen, voice, obey, 0

    def yes(self, question: str) -> bool:
        while True:
            typed = self._typed(f"{question}[y/N]")
            if (word := _first_word(typed)) in (*_YES, *_NO):  # "n not really" is a no, and not a note
                return word in _YES
            self._no_answer(typed, "Answer y or n.")

    def who(self, question: str, party: Sequence[Choice]) -> str:
        """In one line, since the answer is usually nobody."""
        self.screen.line(question)
        while True:
            typed = self._typed("[a name, or Enter for nobody]" if party[1:] else "[y/N]", party)
            if len(found := answers.fitting(typed, party, by_number=False)) == 1:
                return found[0].value
            if _first_word(typed) in _NO:
                return ""
            if _first_word(typed) in _YES:
                return self.choice(Decision("Who?", party), "Enter for nobody") if party[1:] else party[0].value
            self._no_answer(typed, f"Name {listed((each.label for each in party), 'or')}.")

    def choice(self, decision: Decision, otherwise: str) -> str:
        """Empty if they pass. `otherwise` says what that comes to."""
        found = self._decided(decision, otherwise, lambda typed: _listed(answers.meant(typed, decision)))
        return found[0] if found else ""

    def through(self, interview: Interview, otherwise: str) -> list[Form]:
        """The commands that it comes to, or none if they pass at any point."""
        lines: list[list[str]] = []
        while True:
            given = [answer for line in lines for answer in line]
            try:
                if not isinstance(step := interview.after(given), Decision):
                    return step
                found = self._decided(step, otherwise, partial(answers.answers_in, interview=interview, given=given))
            except (Back, Refused) as stop:
                if not lines:
                    raise
                if isinstance(stop, Refused):
                    reply.error(self.screen, stop)
                lines.pop()
                continue
            if not found:
                return []
            lines.append(found)

    def _decided(self, decision: Decision, otherwise: str, read: Callable[[str], list[str] | None]) -> list[str]:
        if decision.question:
            self.screen.line(Span("? ", "yellow"), decision.question, indent=2, hang=4)
        view.choices(self.screen, decision.choices)
        how = "a number or a name" if decision.most == 1 else "numbers or names"
        while True:
            typed = self._typed(f"[{how}; {otherwise}]" if decision.choices else f"[{otherwise}]", decision.choices)
            if typed.lower() in _NO and not (typed and _is_a_whole_name(typed, decision)):
                return []
            if typed.lower() in _YES and len(decision.choices) == 1:
                return [decision.choices[0].value]
            if typed.endswith("?") and (asked := answers.fitting(typed[:-1], decision.choices)):
                self.screen.table([[choice.label, dim(choice.text)] for choice in asked], 6)
            elif found := read(typed):
                return found
            elif len(close := answers.fitting(typed, decision.choices)) > 1:
                self.screen.line(f"{listed((choice.label for choice in close), 'or')}?", indent=4)
            else:
                self._no_answer(typed, _what_it_takes(decision), is_a_near_miss=_is_partly_right(typed, decision))

    def _typed(self, prompt: str, choices: Sequence[Choice] = ()) -> str:
        typed = self.voice.answer(f"    {prompt} ", [choice.label for choice in choices]).strip()
        self.count += 1
        if typed.lower() in _LEAVE:
            raise Left
        if typed.lower() in _BACK:
            raise Back
        return typed

    def _no_answer(self, typed: str, how: str, is_a_near_miss: bool = False) -> None:
        if not is_a_near_miss and (" " in typed or typed.lower() in _ONE_WORD_COMMANDS):
            self.obey(typed)
            raise Interrupted
        self.screen.line(dim(f"{quote(typed)} is no answer to that. {how} Or type back, q or a command."), indent=4)


def _first_word(typed: str) -> str:
    return typed.partition(" ")[0].rstrip(",.!").lower()


def _listed(answer: str | None) -> list[str] | None:
    return None if answer is None else [answer]


def _is_a_whole_name(typed: str, decision: Decision) -> bool:
    return any(typed.lower() == choice.label.lower() for choice in decision.choices)


def _is_partly_right(typed: str, decision: Decision) -> bool:
    """Such a line was meant as an answer, and mustn't be run as a command."""
    words = typed.replace(",", " ").split()
    return (bool(words and answers.fitting(words[0], decision.choices)) and decision.most > 1) or all(
        map(str.isdecimal, words)
    )


def _what_it_takes(decision: Decision) -> str:
    if decision.most == 1:
        return "Choose one; add ? to a name to hear what it does."
    return f"Choose {decision.most}." if decision.fewest == decision.most else f"Choose up to {decision.most}."

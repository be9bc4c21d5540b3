"""Putting the review's questions to a person. At any of them they may go back, leave, or type a command."""

from collections.abc import Callable, Sequence
from functools import partial

from cli.prompt import answers
from cli.prompt.voices import Voice
from cli.screen import Screen, Span, dim
from cli.verbs import SPELLINGS
from cli.views import reply
from cli.views import review as view
from ledger import Refused
from ledger.forms import Form
from ledger.inputs import Choice
from ledger.values import listed, quote
from projections.reviews import Decision, Interview

_LEAVE = ("q", "quit", "exit", "stop")
_SHORT_COMMANDS = ("s", "l", "help")
# These open many a sentence that is meant as an answer, so they are commands only in their exact form.
_ALSO_ANSWERS = ("pick", "advance", "swap", "give", "gain", "use", "mark", "add", "new", "play", "set", "start")


class Back(Exception):
    """To the question before."""


class Left(Exception):
    """For later."""


class Interrupted(Exception):
    """A command was run in place of an answer, and has changed what there is to ask."""


class Asker:
    """`obey` runs a command, and says whether it wrote anything. `count` is how many answers have been given."""

    def __init__(self, screen: Screen, voice: Voice, obey: Callable[[str], bool]) -> None:
        self.screen, self.voice, self.obey, self.count = screen, voice, obey, 0

    def yes(self, question: str) -> bool:
        while True:
            typed = self._typed(f"{question}[y/N]")
            if not _is_a_command(typed) and (answer := answers.yes_or_no(typed)) is not None:
                if not answer and " " in typed:  # a yes shows what it paid, but a misread no would go unseen
                    self.screen.line(dim("Taken as no. If it wasn't, type back."), indent=4)
                return answer
            self._no_answer(typed, "Answer y or n.")

    def who(self, question: str, party: Sequence[Choice]) -> tuple[str, str]:
        """In one line, since the answer is usually nobody. With them comes whatever was said after their name."""
        self.screen.line(question)
        while True:
            typed = self._typed("[a name, or Enter for nobody]" if party[1:] else "[y/N]", party)
            found, answer = answers.named_in(typed, party), answers.yes_or_no(typed)
            if not _is_a_command(typed):
                if answer is False:
                    return "", ""
                if len(found) == 1 or (answer and len(party) == 1):
                    chosen = (found or party)[0]
                    return chosen.value, typed.lower().partition(chosen.label.lower())[2]
                if answer:
                    return self.choice(Decision("Who?", party), "Enter for nobody"), ""
            self._no_answer(typed, f"Name {listed((each.label for each in party), 'or')}.")

    def choice(self, decision: Decision, otherwise: str) -> str:
        """Empty if they pass. `otherwise` says what that comes to."""

        def read(typed: str) -> list[str] | None:
            answer = answers.meant(typed, decision) or answers.described(typed, decision)
            return None if answer is None else [answer]

        return "".join(self._decided(decision, otherwise, read))

    def through(self, interview: Interview, otherwise: str, said: str = "") -> list[Form]:
        """The commands that it comes to, or none if they pass at any point. What is `said` already may be an answer."""
        lines = [found] if (found := answers.answers_in(said.strip(), interview, [])) and said else []
        while True:
            given = [answer for line in lines for answer in line]
            try:
                if not isinstance(step := interview.after(given), Decision):
                    return step
                self._say_what_is_chosen(interview, given)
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

    def _say_what_is_chosen(self, interview: Interview, given: list[str]) -> None:
        """The start of a name may have been taken for another."""
        labels = []
        for place, answer in enumerate(given):
            if isinstance(decision := interview.after(given[:place]), Decision):
                labels += [choice.label for choice in decision.choices if choice.value in answer.split(",")]
        if labels:
            self.screen.line(dim(f"So far: {', '.join(labels)}"), indent=4)

    def _decided(self, decision: Decision, otherwise: str, read: Callable[[str], list[str] | None]) -> list[str]:
        if decision.question:
            self.screen.line(Span("? ", "yellow"), decision.question, indent=2, hang=4)
        view.choices(self.screen, decision.choices)
        how = "a number or a name" if decision.most == 1 else "numbers or names"
        while True:
            typed = self._typed(f"[{how}; {otherwise}]" if decision.choices else f"[{otherwise}]", decision.choices)
            close = answers.fitting(typed.removesuffix("?"), decision.choices)
            if answers.is_a_pass(typed) and not any(typed.lower() == each.label.lower() for each in close):
                return []
            if len(decision.choices) == 1 and answers.yes_or_no(typed):
                return [decision.choices[0].value]
            if close and typed.endswith("?"):
                self.screen.table([[choice.label, dim(choice.text)] for choice in close], 6)
            elif not typed.startswith("/") and (found := read(typed)):
                return found
            elif close[1:]:
                self.screen.line(f"{listed((choice.label for choice in close), 'or')}?", indent=4)
            else:
                self._no_answer(typed, _what_it_takes(decision))

    def _typed(self, prompt: str, choices: Sequence[Choice] = ()) -> str:
        typed = self.voice.answer(f"    {prompt} ", [choice.label for choice in choices]).strip()
        self.count += 1
        if typed.lower() in _LEAVE:
            raise Left
        if answers.is_back(typed):
            raise Back
        return typed

    def _no_answer(self, typed: str, how: str) -> None:
        """Play as it is spoken is never guessed at here, where most lines are meant as answers."""
        if not _is_a_command(typed):
            self.screen.line(
                dim(f"{quote(typed)} is no answer to that. {how} Or type back, or / and a line of play."), indent=4
            )
        elif self.obey(typed.removeprefix("/")):
            raise Interrupted


def _is_a_command(typed: str) -> bool:
    verb = typed.removeprefix("tally ").partition(" ")[0].lower()
    is_plain = verb in _SHORT_COMMANDS or (verb in SPELLINGS and verb not in _ALSO_ANSWERS)
    return typed.startswith("/") or is_plain or (verb in SPELLINGS and ("=" in typed or "." in typed.rstrip(".")))


def _what_it_takes(decision: Decision) -> str:
    if decision.most == 1:
        return "Choose one, or add ? to a name to hear what it does."
    return f"Choose {decision.most}." if decision.fewest == decision.most else f"Choose up to {decision.most}."

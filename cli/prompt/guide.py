"""The guided review: one character at a time, each point with its evidence, then advances, then the swap.

It keeps no record of its own. What has paid is in the ledger, so it can be left and resumed and never pays twice.
"""

import sys
from collections.abc import Callable
from contextlib import suppress

from cli.context import Context
from cli.doubts import listener_for
from cli.prompt.voices import Pipe, Voice
from cli.screen import bold, dim
from cli.speaking import only_reading, run_reading
from cli.views import reply
from cli.views import review as view
from ledger import TallyError
from projections.inputs import Offer
from projections.reviews import Part, Review, review

_YES, _NO, _LEAVE = ("y", "yes"), ("n", "no", ""), ("q", "quit")


class _Left(Exception):
    pass


class _Unanswered(Exception):
    """A pipe has gone on to its next command, or run dry."""


class Guide:
    """`obey` runs a command that is typed in place of an answer."""

    def __init__(self, context: Context, voice: Voice, obey: Callable[[str], object] | None = None) -> None:
        self.context, self.screen, self.voice = context, context.screen, voice
        self.obey = obey or self._run
        self.declined: set[tuple[int, str, str]] = set()

    def walk(self, closing: bool) -> None:
        """If `closing`, the table has asked to end the session. Otherwise it is asked at the finish."""
        found = self._review()
        if path := self.context.campaign.path:
            from cli.web.room import announce_the_review

            with suppress(TallyError):  # the walk needs no screen
                announce_the_review(path, self.context.campaign.now())
        self.screen.line(bold(f"Review of session {found.session}"), dim("  q leaves it for later"))
        try:
            for who in [part.who for part in found.parts]:
                self._character(who)
            if self._is_open() and (closing or self._choose("Close the session? [y/N] ", (*_YES, *_NO)) in _YES):
                self._close()
        except _Unanswered:
            if closing and self._is_open():
                self._run("end")
        except (_Left, KeyboardInterrupt, EOFError):
            self.screen.line(
                "Left for later; what was paid is kept. Carry on with: ",
                self.screen.command("end" if closing and self._is_open() else "review --ask"),
            )

    def _review(self) -> Review:
        found = review(self.context.campaign.now())
        self.context.bar.clear()
        return found

    def _is_open(self) -> bool:
        return self.context.campaign.now().is_open

    def _close(self) -> None:
        """Some games pay only now, which may open new advances."""
        before = {part.who: part.advances for part in self._review().parts}
        self.screen.line()
        self._run("end")
        for part in self._review().parts:
            if part.advances and part.advances != before.get(part.who):
                self.screen.line(bold(part.name))
                self._offers(part.who, "Advance", lambda part: part.advances)

    def _part(self, who: str) -> Part:
        """Afresh each time, since any answer may change it."""
        parts = self._review().parts
        return next((part for part in parts if part.who == who), Part(who, who, [], [], [], [], []))

    def _character(self, who: str) -> None:
        part, session = self._part(who), self.context.campaign.now().session
        self.screen.line()
        view.heading(self.screen, part)
        view.evidence(self.screen, part.notes)
        for point_id in [point.id for point in part.points]:
            point = next((point for point in self._part(who).points if point.id == point_id), None)
            if point is None or (session, who, point_id) in self.declined:
                continue
            view.point(self.screen, point)
            if point.command and self._choose("    Was it met? [y/N] ", (*_YES, *_NO)) in _YES:
                self._run(point.command)
            elif point.command:
                self.declined.add((session, who, point_id))
        self._offers(who, "Advance", lambda part: part.advances)
        self._offers(who, "Swap", lambda part: part.swaps)

    def _offers(self, who: str, what: str, offered: Callable[[Part], list[Offer]]) -> None:
        while offers := offered(self._part(who)):
            for number, offer in enumerate(offers, 1):
                self.screen.line(bold(f"{number} "), offer.command.split(" ", 2)[-1], "  ", dim(offer.text), indent=4)
            numbers = tuple(str(number) for number in range(1, len(offers) + 1))
            answer = self._choose(
                f"    {what}? [number, or Enter for none] ",
                (*numbers, *_NO, *(_YES if len(offers) == 1 else ())),
                again=False,
            )
            if answer in _NO:
                return
            if answer != "?":
                self._fill_in_and_run(offers[0 if answer in _YES else int(answer) - 1])

    def _choose(self, question: str, answers: tuple[str, ...], again: bool = True) -> str:
        """After a command typed in its place, ask `again`, or return `?` so that the caller can."""
        while True:
            answer = self._ask(question)
            # "n not really" is a no, and not a note. From a pipe it can only be the next command.
            if (word := (answer.partition(" ")[0].rstrip(",.!") if self.voice.is_live else answer).lower()) in answers:
                return word
            if not self.voice.is_live:
                self.voice.put_back(answer)
                raise _Unanswered
            if " " in answer or answer in ("u", "s", "undo", "status"):
                self.obey(answer)
                if not again:
                    return "?"
            else:
                self.screen.line(dim("Answer as shown, type a whole command, or q to leave."), indent=4)

    def _ask(self, question: str, choices: list[str] | None = None) -> str:
        try:
            answer = self.voice.answer(question, choices or ()).strip()
        except EOFError:
            raise _Left if self.voice.is_live else _Unanswered from None
        if answer.lower() in _LEAVE:
            raise _Left
        return answer

    def _fill_in_and_run(self, offer: Offer) -> None:
        """An empty answer drops that detail."""
        line = offer.line
        for wanted in offer.inputs:
            start = wanted.lead if wanted.bare else f"{wanted.key}={wanted.lead}"
            choices = [choice.value.removeprefix(wanted.lead) for choice in wanted.choices]
            typed = self._ask(f"    {line} {start}", choices).lower().replace(", ", ",").replace(" ", "-")
            if typed or wanted.lead.endswith(","):
                line += f" {start}{typed}".rstrip(",")
        self._run(line)

    def _run(self, line: str) -> None:
        try:
            listener, line = listener_for(self.context), line.removeprefix("tally ")
            reading = only_reading(listener, line, listener.hear(line))
            reading.commands[0].flags.pop("ask", None)
            run_reading(self.context, reading)
        except TallyError as problem:
            reply.error(self.screen, problem)


def guide_in_shell(context: Context) -> None:
    voice: Voice = Pipe(sys.stdin, sys.stdout)
    if sys.stdin.isatty() and context.screen.is_terminal:
        from cli.prompt.terminal import Terminal

        voice = Terminal(context)
    with suppress(EOFError):
        Guide(context, voice).walk(closing=False)

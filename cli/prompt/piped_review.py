"""The review, answered from a pipe. A pipe answers by position, so the order of these questions never changes.

A line that is no answer is the next command, and ends the review.
"""

from collections.abc import Callable
from contextlib import suppress

from cli.context import Context
from cli.doubts import listener_for
from cli.prompt.voices import Voice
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
    """It has gone on to its next command, or run dry."""


class PipedReview:
    def __init__(self, context: Context, voice: Voice) -> None:
        self.context, self.screen, self.voice = context, context.screen, voice
        self._declined: set[tuple[int, str, str]] = set()

    def walk(self, closing: bool) -> None:
        """If `closing`, the table has asked to end the session. Otherwise it is asked at the finish."""
        found = self._review()
        self.screen.line(bold(f"Review of session {found.session}"), dim("  q leaves it for later"))
        try:
            for who in [part.who for part in found.parts if part.who != "party" or part.points or part.facts]:
                self._character(who)
            if self._is_open() and (closing or self._choose("Close the session? [y/N] ", (*_YES, *_NO)) in _YES):
                self._close()
        except _Unanswered:
            if closing and self._is_open():
                self._run("end")
        except (_Left, KeyboardInterrupt):
            again = "end" if closing and self._is_open() else "review --ask"
            self.screen.line("Left for later; what was paid is kept. Carry on with: ", self.screen.command(again))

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
        view.notes(self.screen, part)
        for point_id in [point.id for point in part.points]:
            point = next((point for point in self._part(who).points if point.id == point_id), None)
            if point is None or (session, who, point_id) in self._declined:
                continue
            self.screen.line(bold(point.title), f": {point.text}" if point.text else "", indent=2)
            for each in point.evidence:
                self.screen.line(f"#{each.entry} {each.text}", indent=6)
            if point.command and self._choose("    Was it met? [y/N] ", (*_YES, *_NO)) in _YES:
                self._run(point.command)
            elif point.command:
                self._declined.add((session, who, point_id))
        self._offers(who, "Advance", lambda part: part.advances)
        self._offers(who, "Swap", lambda part: part.swaps)

    def _offers(self, who: str, what: str, offered: Callable[[Part], list[Offer]]) -> None:
        while offers := offered(self._part(who)):
            for number, offer in enumerate(offers, 1):
                self.screen.line(bold(f"{number} "), offer.command.split(" ", 2)[-1], "  ", dim(offer.text), indent=4)
            numbers = tuple(str(number) for number in range(1, len(offers) + 1))
            answers = (*numbers, *_NO, *(_YES if len(offers) == 1 else ()))
            answer = self._choose(f"    {what}? [number, or Enter for none] ", answers)
            if answer in _NO:
                return
            self._fill_in_and_run(offers[0 if answer in _YES else int(answer) - 1])

    def _choose(self, question: str, answers: tuple[str, ...]) -> str:
        answer = self._ask(question)
        if answer.lower() not in answers:
            self.voice.put_back(answer)
            raise _Unanswered
        return answer.lower()

    def _ask(self, question: str) -> str:
        with suppress(EOFError):
            if (answer := self.voice.answer(question).strip()).lower() in _LEAVE:
                raise _Left
            return answer
        raise _Unanswered

    def _fill_in_and_run(self, offer: Offer) -> None:
        """An empty answer drops that detail."""
        line = offer.line
        for wanted in offer.inputs:
            start = wanted.lead if wanted.bare else f"{wanted.key}={wanted.lead}"
            typed = self._ask(f"    {line} {start}").lower().replace(", ", ",").replace(" ", "-")
            if typed or wanted.lead.endswith(","):
                line += f" {start}{typed}".rstrip(",")
        self._run(line)

    def _run(self, line: str) -> None:
        try:
            listener = listener_for(self.context)
            run_reading(self.context, only_reading(listener, line, listener.hear(line)))
        except TallyError as problem:
            reply.error(self.screen, problem)

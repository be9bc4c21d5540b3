"""The guided review, for a person: what is owed, each character's points and advance, the swaps, and the close.

What has paid is in the ledger, and each question is found afresh from there. So it can be left and resumed, phones can
answer beside it, and it never pays twice.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cli import writes
from cli.context import Context
from cli.prompt.asking import Asker, Back, Interrupted, Left
from cli.prompt.voices import Voice
from cli.screen import bold, dim
from cli.views import reply
from cli.views import review as view
from ledger import TallyError
from ledger.command import Command, parse
from ledger.inputs import Choice
from projections.debts import Debt
from projections.replies import plain_reply
from projections.reviews import Decision, Opening, Part, Point, Review, interview, review
from projections.sheets import status

Key = tuple[object, ...]


class _Step(NamedTuple):
    """`take` asks, and acts on the answer. It returns whether to ask the same again, if it is still there to ask."""

    key: Key
    take: Callable[[], bool]
    part: Part | None = None


class _Place(NamedTuple):
    """Where `back` leads: a question, what had been dealt with before it, and the entries written since."""

    done: frozenset[Key]
    written: list[int]


class _Ended(Exception):
    """The session was closed in the middle of its review."""


class Guide:
    """`obey` runs a command that is typed in place of an answer."""

    def __init__(self, context: Context, voice: Voice, obey: Callable[[str], object]) -> None:
        self.context, self.screen, self.campaign = context, context.screen, context.campaign
        self.ask, self.obey = Asker(context.screen, voice, self._in_place_of_an_answer), obey
        self._done, self._places = frozenset[Key](), list[_Place]()
        self._introduced, self._session, self._has_finished = "", 0, False

    def walk(self, closing: bool) -> None:
        """If `closing`, the table has asked to end the session. Otherwise it is asked at the finish."""
        found = self._review()
        self._begin(found, closing)
        try:
            while step := next((each for each in self._steps(closing) if each.key not in self._done), None):
                self._take(step)
        except _Ended:
            self.screen.line("The rest went unasked. To go through it after all: ", self.screen.command("review --ask"))
            return
        except (Left, KeyboardInterrupt, EOFError):
            again = "end" if closing and self.campaign.now().is_open else "review --ask"
            self.screen.line("Left for later; what was paid is kept. Carry on with: ", self.screen.command(again))
            return
        self._has_finished = True
        if not self.campaign.now().is_open:
            after = (self.screen.command("recap"), " tells the evening, and ", self.screen.command("prep"))
            self.screen.line("That is everything. ", *after, " is your page for next time.")

    def _begin(self, found: Review, closing: bool) -> None:
        """One that was left carries on. An `end` just after a whole review asks only about what is still owed."""
        if found.session != self._session or (self._has_finished and not closing):
            self._done = frozenset()
        self._done = frozenset(key for key in self._done if key[0] not in ("owed", "close"))
        self._places, self._introduced, self._session, self._has_finished = [], "", found.session, False
        self.screen.line(bold(f"Review of session {found.session}"))
        self.screen.line(dim("Enter is no, back takes back an answer, and q leaves the rest for later."))
        view.left_out(self.screen, found)

    def _in_place_of_an_answer(self, line: str) -> bool:
        """An `end` is the table giving up on the rest, and mustn't begin a review within this one."""
        if line.split()[:1] == ["end"] and line.split()[1:] in ([], ["now"], ["session"]):
            self._entered(Command("end"))
            raise _Ended
        before = self.campaign.now().number
        self.obey("review" if line.split()[:1] == ["review"] else line)
        self.ask.voice.keep("")
        return self.campaign.now().number != before

    def _review(self) -> Review:
        found = review(self.campaign.now())
        self.context.bar.clear()
        return found

    def _take(self, step: _Step) -> None:
        if step.part and step.part.who != self._introduced:
            self.screen.line()
            view.heading(self.screen, step.part)
        self._introduced = step.part.who if step.part else ""
        place, asked = _Place(self._done, []), self.ask.count
        self._places.append(place)
        try:
            if not step.take():
                self._done |= {step.key}
        except Interrupted:
            self._places.pop()
        except Back:
            self._places.pop()
            self._go_back()
        else:
            if self.ask.count == asked:  # it asked nothing, so it is no place to go back to
                self._places.pop()
                if self._places:  # a close that needed no asking is taken back with the answer before it
                    self._places[-1].written.extend(place.written)

    def _go_back(self) -> None:
        if not self._places:
            self.screen.line(dim("This is the first question."), indent=4)
            return
        place = self._places[-1]
        while place.written:
            is_the_latest = self.campaign.now().head.undo == place.written[-1]
            if not self._entered(Command("undo") if is_the_latest else Command("revert", [str(place.written[-1])])):
                return
            place.written.pop()
        self._done, self._introduced = self._places.pop().done, ""

    # What there is to ask, in order.

    def _steps(self, closing: bool) -> Iterator[_Step]:
        found = self._review()
        for owed in found.owed:
            yield _Step(("owed", owed.who, owed.entry, owed.what), partial(self._owed, owed))
        for part in (part for part in found.parts if part.has_something):
            yield _Step(("told", part.who), partial(self._settled_points, part), part)
            together: dict[str, list[Point]] = {}
            for point in (point for point in part.points if point.command):
                together.setdefault(point.one_of or point.id, []).append(point)
            for name, points in together.items():
                yield _Step(("point", part.who, name), partial(self._points, points), part)
            for opening in (each for each in part.openings if not each.seldom):
                yield _Step(("opening", part.who, opening.id), partial(self._opening, part.who, opening), part)
        for title in dict.fromkeys(each.title for part in found.parts for each in part.openings if each.seldom):
            yield _Step(("seldom", title), partial(self._seldom, found, title))
        if found.open and (proposal := status(self.campaign.now()).proposal):
            yield _Step(("proposal", proposal.entry), partial(self._proposal, proposal.by, proposal.text))
        if found.open:
            yield _Step(("close",), partial(self._close, closing))

    def _owed(self, owed: Debt) -> bool:
        self.screen.line()
        view.owed(self.screen, owed)
        line, lapses = f"pick {owed.who} for={owed.entry}", "Enter leaves it unanswered"
        if len(owed.inputs) == 1 and (wanted := owed.inputs[0]).choices:
            answer = self.ask.choice(Decision("", wanted.choices, 1, wanted.picks), lapses)
            words = answer and f"{wanted.key}={answer}"
        else:
            takes_numbers = [each.kind for each in owed.inputs] in (["number"], ["faces"])
            how = "Type what was rolled." if takes_numbers else f"Type the rest of: {owed.command}"
            words = self.ask.choice(Decision(how), lapses)
            if takes_numbers and "=" not in words and (numbers := re.findall(r"-?\d+", words)):
                words = f"{owed.inputs[0].key}={','.join(numbers)}"
        if words:
            self._write(parse(f"{line} {words}"))
        return bool(words)

    def _settled_points(self, part: Part) -> bool:
        for point in (point for point in part.points if not point.command):
            view.point(self.screen, point)
        view.notes(self.screen, part)
        return False

    def _points(self, points: list[Point]) -> bool:
        first, chosen = points[0], None
        pays = f"A yes {first.pays}. " if first.pays else ""
        if len(points) == 1:
            view.point(self.screen, first)
            chosen = first if self.ask.yes(pays) else None
        else:
            for point in points:
                view.point(self.screen, point, asking=False)
            choices = [Choice(point.id, point.title) for point in points]
            answer = self.ask.choice(Decision(f"{first.one_of} {pays}", choices), "Enter for none")
            chosen = next((point for point in points if point.id == answer), None)
        if chosen:
            self._write(*map(parse, (chosen.command, *chosen.then)))
        return False

    def _opening(self, who: str, opening: Opening, said: str = "") -> bool:
        forms = self.ask.through(interview(self.campaign.now(), who, opening.id), "Enter leaves it for later", said)
        if forms:
            self._write(*(form.filled({}) for form in forms))
        return bool(forms)

    def _seldom(self, found: Review, title: str) -> bool:
        theirs = {part.who: each for part in found.parts for each in part.openings if each.title == title}
        party = [Choice(part.who, part.name) for part in found.parts if part.who in theirs]
        self.screen.line()
        who, said = self.ask.who(f"Does {'anyone' if party[1:] else party[0].label} want to {title.lower()}?", party)
        if who:
            with suppress(Back):
                self._opening(who, theirs[who], said)
        return bool(who)

    def _proposal(self, by: str, text: str) -> bool:
        self.screen.line()
        self.screen.line(f"{by}'s proposal is still open: “{text}”")
        if self.ask.yes("Settle it now? "):
            self._write(Command("settle"))
        return False

    def _close(self, closing: bool) -> bool:
        self.screen.line()
        unanswered = self._review().owed
        for owed in unanswered:
            view.owed(self.screen, owed)
        question = "Close the session, and let that lapse? " if unanswered else "Close the session? "
        if (closing and not unanswered) or self.ask.yes(question):
            self._write(Command("end"))
        elif closing:
            self._done = frozenset(key for key in self._done if key[0] != "owed")
            return True
        return False

    def _write(self, *commands: Command) -> None:
        self._places[-1].written.extend(self._entered(*commands))

    def _entered(self, *commands: Command) -> list[int]:
        """All or none. Returns their entries."""
        try:
            receipt = writes.together(self.context, commands)
        except TallyError as problem:
            reply.error(self.screen, problem)
            return []
        entries = [each.entry.number for each in receipt.written]
        self.context.own_entries.update(entries)
        reply.reply(self.screen, plain_reply(receipt))
        return entries

"""The loop that stays open all evening. Nothing typed, and no Ctrl-C, ends it."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import takewhile

from cli.context import Context
from cli.dispatch import dispatch, stays_in_the_shell
from cli.doubts import listener_for
from cli.problems import report, unexpected
from cli.prompt import questions
from cli.prompt.characters import fill_in_character
from cli.prompt.guide import Guide
from cli.prompt.help import show_help, welcome
from cli.prompt.piped_review import PipedReview
from cli.prompt.voices import Pipe, Voice
from cli.screen import Screen, Span, bold, dim
from cli.speaking import only_reading, run_reading
from cli.streams import is_closed_pipe
from cli.verbs import GROUPS, SPELLINGS, VALUED, verb_named
from cli.views import history as history_view
from cli.views.reply import offered
from ledger import Conflict, NotUnderstood, Refused, TallyError, UnusableFile
from ledger.command import Command, parse
from ledger.forms import Hint
from ledger.speech import Reading
from ledger.values import quote
from projections import history
from projections.previews import told_apart

_NEWS = 10
_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")  # what is left of other encodings, read as UTF-8


class Prompt:
    def __init__(self, context: Context, voice: Voice, json: bool = False) -> None:
        self.context, self.screen, self.json = context, context.screen, json
        self.voice = voice
        self._seen = context.campaign.now().number

    @cached_property
    def _review(self) -> Guide | PipedReview:
        """It is kept, so that a review that is resumed doesn't ask again what was answered no."""
        return (
            Guide(self.context, self.voice, self.obey) if self.voice.is_live else PipedReview(self.context, self.voice)
        )

    def walk_the_review(self, closing: bool) -> None:
        self._put_on_the_screens(self.context.campaign.now().session)
        self._review.walk(closing)
        if self.voice.is_live and self.context.campaign.now().is_open:  # play goes on
            self._put_on_the_screens(0)

    def _put_on_the_screens(self, session: int) -> None:
        if path := self.context.campaign.path:
            from cli.web.room import announce_the_review

            with suppress(TallyError):  # the walk needs no screen
                announce_the_review(path, self.context.campaign.now(), session)

    def loop(self) -> None:
        while True:
            try:
                line = self.voice.command().strip()
                if line.lower() in ("quit", "exit", "q"):
                    break
                self.obey(line)
            except EOFError:
                break
            except KeyboardInterrupt:
                if not self.voice.is_live:
                    raise
                self.screen.line(dim("To leave, type quit or press Ctrl-D."))
        with suppress(UnusableFile):
            self.tell_news()  # a last look, while a file that was swapped away can still be rescued

    def obey(self, line: str) -> None:
        line = line.removeprefix("tally ").strip()
        try:
            was_replaced = False
            with suppress(UnusableFile):  # the command will say so, unless it is the one that mends it
                was_replaced = self.tell_news()
            if line and line[0] != "#":
                self._obey(line, was_replaced)
        except TallyError as problem:
            self._complain(problem)
            if not isinstance(problem, UnusableFile):
                self.voice.keep(line)
        except Exception as bug:
            if isinstance(bug, EOFError) or is_closed_pipe(bug) or os.environ.get("TALLY_DEBUG"):
                raise
            self._complain(unexpected(bug))
        finally:
            self.context.bar.clear()
            self.screen.stream.flush()
            with suppress(TallyError):
                self._seen = self.context.campaign.now().number

    def has_news(self) -> bool:
        campaign = self.context.campaign
        return campaign.now().number > self._seen or bool(campaign.notices)

    def tell_news(self) -> bool:
        """Entries written from another terminal, or that the file is another one now. Returns whether it is."""
        campaign = self.context.campaign
        moment, seen = campaign.now(), self._seen
        self._seen = moment.number
        was_replaced = bool(campaign.notices)
        if self.json:
            return was_replaced
        if was_replaced:
            while campaign.notices:
                self.screen.line(Span(offered(self.screen, campaign.notices.pop(0)), "yellow"))
            # An older copy may still hold words that were struck since.
            if not (latest := next(moment.records())).prose:
                self.screen.line(dim("Its latest entry:"))
                history_view.entry(self.screen, history.line(moment, latest))
        else:
            newer = takewhile(lambda record: record.number > max(seen, moment.number - _NEWS), moment.records())
            news = [record for record in newer if record.number not in self.context.own_entries]
            if news:
                self.screen.line(dim("From elsewhere:"))
            for record in reversed(news):
                history_view.entry(self.screen, history.line(moment, record))
        self.context.own_entries.clear()
        return was_replaced

    def _obey(self, line: str, was_replaced: bool) -> None:
        if _NOT_UTF8.search(line):
            raise NotUnderstood(
                f"{quote(line)} is not UTF-8, so it wasn't entered.", Hint("For a file, use", "run", "FILE")
            )
        words = line.lower().split()
        if (words[0] in ("help", "?") and (len(words) < 3 or words[1] in SPELLINGS)) or words[-1] == "--help":
            show_help(self.context, next((word for word in words if word not in ("help", "?", "--help")), ""))
            return
        heard = self._understood(line)
        if isinstance(heard, str):
            self.screen.line(dim(f"{quote(line)} was not entered."))
            if heard:
                self._obey(heard, was_replaced)
            else:
                self.voice.keep(line)
            return
        reading, otherwise = heard
        try:
            self._carry_out(reading, otherwise, was_replaced)
        except NotUnderstood:
            # A command that isn't rehearsed shows only now that it was no exact one: "undo that", "show ash".
            again = () if reading.rehearsals or reading.cover else listener_for(self.context).hear_spoken(line).readings
            if len(again) != 1:
                raise
            self._carry_out(again[0], (), was_replaced)

    def _carry_out(self, reading: Reading, otherwise: Sequence[Reading], was_replaced: bool) -> None:
        command = reading.commands[0]
        command.verb = verb_named(command.verb)
        command.flags |= {"json": ""} if self.json else {}
        if stays_in_the_shell(command):
            raise NotUnderstood(
                f"That {command.verb} is for the shell.", "Use another terminal; this one will see what it writes."
            )
        if was_replaced and command.verb in GROUPS["Taking things back"]:
            raise Refused(
                f"That {command.verb} was meant for the old file, so it wasn't run.",
                "Look at the log, and type it again if it still applies.",
            )
        closes = command == Command("end") and self.context.campaign.now().is_open
        if closes or (command.verb, command.flags) == ("review", {"ask": ""}):
            self.walk_the_review(closing=command.verb == "end")
            return
        if (command.verb, command.words) == ("end", ["now"]):
            command.words = []
        if self.voice.is_live and (command.verb, command.words[:1], command.details) == ("add", ["pc"], {}):
            fill_in_character(self.context, self.voice, command)
        try:
            run_reading(self.context, reading, otherwise)
        except Conflict as conflict:
            if self.json:
                raise
            self._settle(command, conflict)

    def _understood(self, line: str) -> tuple[Reading, Sequence[Reading]] | str:
        """The reading, and what else it is often meant to do. Or what the table typed in place of a choice."""
        try:
            listener = listener_for(self.context)
        except UnusableFile:
            if line.split()[0].lower() != "recover":
                raise
            return Reading([parse(line, VALUED)]), ()
        if line.lower().split() == ["end", "now"]:
            return Reading([Command("end", ["now"])]), ()
        if self.voice.is_live and line.lower().split() in (["add", "pc"], ["new", "pc"]):
            return Reading([Command("add", ["pc"])]), ()
        heard = listener.hear(line)
        readings = [*heard.readings, *heard.otherwise]
        if not (self.voice.is_live and len(readings) > 1):
            return only_reading(listener, line, heard), heard.otherwise
        chosen = questions.which(self.voice, self.screen, "Which do you mean?", told_apart(readings))
        return chosen if isinstance(chosen, str) else (readings[chosen], ())

    def _settle(self, command: Command, conflict: Conflict) -> None:
        for line in conflict.message.split("\n"):
            self.screen.line(Span(line, "yellow"), hang=4)
        ways = {"cascade": "revert them too", "keep": "let them stand as played", "cancel": "change nothing"}
        if not any(clash.keepable for clash in conflict.clashes):
            del ways["keep"]
        elif not all(clash.keepable for clash in conflict.clashes):
            ways["keep"] = "let those stand that can, and revert the rest"
        self.screen.table([[bold(way), text] for way, text in ways.items()], 2)
        answer = ""
        with suppress(EOFError, KeyboardInterrupt):
            answer = self.voice.answer(
                "[c]ascade, [k]eep, or Enter to cancel? " if "keep" in ways else "[c]ascade, or Enter to cancel? ",
                list(ways),
            ).strip()
        way = {"c": "cascade", "k": "keep", "": "cancel"}.get(answer.lower(), answer.lower())
        if way in ("cascade", "keep") and way in ways:
            command.flags |= {"cascade": "", way: ""}
            dispatch(self.context, command)
            return
        if way not in ways:
            self.voice.put_back(answer)
        self.screen.line("Cancelled. Nothing was written.")

    def _complain(self, problem: TallyError) -> None:
        self.context.bar.clear()
        self.screen.stream.flush()
        report(problem, self.screen if self.voice.is_live else Screen(sys.stderr, ""), self.json)


def open_prompt(context: Context, serving_flags: Sequence[str] = ()) -> None:
    """With any of the flags of `serve`, the pages are served for as long as it stays open."""
    is_live = sys.stdin.isatty() and context.screen.is_terminal
    if is_live and context.has_no_campaign():
        from cli.prompt.founding import found_a_campaign

        if not found_a_campaign(context):
            return
    with ExitStack() as stack:
        if serving_flags:
            from cli.web.invitation import announce, serving

            links = stack.enter_context(serving(context.campaign.path or context.find(), [*serving_flags]))
            context.show(links, lambda screen, _: announce(screen, links, "--lan" in serving_flags, "quit stops it."))
        _converse(context, is_live)


def review_in_shell(context: Context) -> None:
    prompt = Prompt(context, Pipe(sys.stdin, sys.stdout))
    if sys.stdin.isatty() and context.screen.is_terminal:
        from cli.prompt.terminal import Terminal

        prompt.voice = Terminal(context)
    prompt.walk_the_review(closing=False)


def _converse(context: Context, is_live: bool) -> None:
    context.screen.prefix = ""
    prompt = Prompt(context, Pipe(sys.stdin, sys.stdout), context.wants_json)
    if is_live:
        from cli.prompt.terminal import Terminal

        prompt.voice = Terminal(context, prompt.has_news, prompt.tell_news)
        welcome(context)
    else:
        context.scripted = True
    prompt.loop()

"""The loop that stays open all evening. Nothing typed, and no Ctrl-C, ends it."""

import os
import re
import sys
from contextlib import suppress
from itertools import takewhile

from cli.context import Context
from cli.dispatch import dispatch, stays_in_the_shell
from cli.problems import report, unexpected
from cli.prompt.guide import Guide
from cli.prompt.voices import Pipe, Voice
from cli.running import describe
from cli.screen import Screen, Span, bold, dim
from cli.streams import is_closed_pipe
from cli.verbs import GROUPS, SPELLINGS, VALUED, VERBS, verb_named
from cli.views import history as history_view
from cli.views.reply import offered
from ledger import Conflict, NotUnderstood, Refused, TallyError, UnusableFile
from ledger.command import Command, parse
from ledger.forms import Hint
from ledger.speech import expand
from ledger.values import quote
from projections import history

_SHORT_FORMS = (
    ("ash persuade 4 3", "a roll or a move; with no faces, tally rolls"),
    ("ash exhaustion +1", "mark or gain; -1 clears or spends"),
    ("strain", "answer the latest question with one of its options"),
    ("n ash freed the miller #justice", "a note; #secret hides it"),
    ("ash", "a sheet"),
    ("actions ash", "what they can do now"),
    ("ash persuade 4 3 label=gate", "name an entry, to amend gate later"),
    ("u  r  s  l", "undo, redo, status, log"),
    ("end", "walk the review, then close; end now skips the walk"),
    ("help COMMAND", "how to type it; Tab completes"),
    ("quit", "or Ctrl-D; every entry is already saved"),
)
_NEWS = 10
_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")  # what is left of other encodings, read as UTF-8


class Evening:
    def __init__(self, context: Context, voice: Voice, json: bool = False) -> None:
        self.context, self.screen, self.json = context, context.screen, json
        self.guide = Guide(context, voice, self.obey)
        self._seen = context.campaign.now().number

    @property
    def voice(self) -> Voice:
        return self.guide.voice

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
        elif moment.number > seen:
            self.screen.line(dim("From elsewhere:"))
            for record in reversed(
                list(takewhile(lambda record: record.number > max(seen, moment.number - _NEWS), moment.records()))
            ):
                history_view.entry(self.screen, history.line(moment, record))
        return was_replaced

    def _obey(self, line: str, was_replaced: bool) -> None:
        if _NOT_UTF8.search(line):
            raise NotUnderstood(
                f"{quote(line)} is not UTF-8, so it wasn't entered.", Hint("For a file, use", "run", "FILE")
            )
        words = line.lower().split()
        if words[0] in ("help", "?") or words[-1] == "--help":
            self._help(next((word for word in words if word not in ("help", "?", "--help")), ""))
            return
        command = self._understood(line)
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
            self.guide.walk(closing=command.verb == "end")
            return
        if (command.verb, command.words) == ("end", ["now"]):
            command.words = []
        try:
            dispatch(self.context, command)
        except Conflict as conflict:
            if self.json:
                raise
            self._settle(command, conflict)

    def _understood(self, line: str) -> Command:
        try:
            return expand(self.context.campaign.now(), line, SPELLINGS, VALUED)
        except UnusableFile:
            if line.split()[0].lower() != "recover":
                raise
            return parse(line, VALUED)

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

    def _help(self, word: str) -> None:
        if word:
            spec = describe(verb := verb_named(word))
            self.screen.line(bold(f"{verb} {spec.usage}"), dim("".join(f" --{flag}" for flag in spec.flags)))
            self.screen.line(spec.summary, indent=2)
            self.screen.line(self.screen.command(spec.example), indent=2)
            return
        self.screen.table([[Span(form, "cyan"), text] for form, text in _SHORT_FORMS], 2)
        self.screen.flow(
            dim("Commands"), [[verb] for verb in VERBS if not stays_in_the_shell(Command(verb))], 10, 2, gap=1
        )

    def _complain(self, problem: TallyError) -> None:
        self.context.bar.clear()
        self.screen.stream.flush()
        report(problem, self.screen if self.voice.is_live else Screen(sys.stderr, ""), self.json)


def open_prompt(context: Context) -> None:
    context.screen.prefix = ""
    evening = Evening(context, Pipe(sys.stdin, sys.stdout), context.wants_json)
    if sys.stdin.isatty() and context.screen.is_terminal:
        from cli.prompt.terminal import Terminal

        evening.guide.voice = Terminal(context, evening.has_news, evening.tell_news)
        moment = context.campaign.now()
        context.screen.line(
            bold(moment.title),
            f" · {moment.game_name}. ",
            dim("Type help for the short forms, and quit to leave."),
        )
    else:
        context.scripted = True
    evening.loop()

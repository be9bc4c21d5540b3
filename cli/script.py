"""Scripts: one command a line, all or nothing."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from cli.context import Context
from cli.dispatch import dispatch, stays_in_the_shell
from cli.screen import Screen, Span, dim
from cli.verbs import VALUED, WRITES, verb_named
from cli.views import reply
from ledger import Campaign, NotUnderstood, Refused, TallyError, limits
from ledger.command import Command, parse, split
from ledger.forms import Hint
from ledger.text_files import read_text
from ledger.values import printable


class Ran(Struct):
    commands: int = 0
    entries: int = 0
    checks: int = 0
    file: str = ""
    dry_run: bool = False
    hints: list[str] = []


def read(path: Path) -> str:
    return read_text(path, limits.SCRIPT_BYTES).text


def run_script(text: str, campaign: Campaign) -> Ran:
    """Append a script to a campaign, printing nothing. A `game` line, if there is one, must name its game."""
    if (game := _game_of(text)) and game != campaign.now().game:
        raise Refused(f"The script is for {game}, and the campaign plays {campaign.now().game}.")
    runner = _Runner(text, Context(Screen(io.StringIO()), quiet=True), echo=False, force=False)
    runner.into(campaign)
    return runner.ran


def run(text: str, context: Context, echo: bool = False, dry_run: bool = False, force: bool = False) -> Ran:
    """One that opens with `game NAME` is a whole campaign, in memory or in the new file that `-c` names."""
    runner, game, file = _Runner(text, context, echo, force), _game_of(text), context.command.flags.get("campaign")
    runner.ran.dry_run = dry_run
    if game and file and not dry_run:
        Campaign.create(file, game, then=runner.into).close()
        runner.ran.file = file
    elif game:
        with Campaign.in_memory(game) as campaign:
            runner.into(campaign)
    else:
        with context.campaign.batch(dry_run=dry_run):
            runner.into(context.campaign)
        runner.ran.file = str(context.campaign.path or "")
        runner.ran.hints, context.campaign.notices = runner.ran.hints + context.campaign.notices, []
    return runner.ran


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line[0].strip()) for number, line in enumerate(re.finditer(r".*\n?", text), 1))


def _game_of(text: str) -> str:
    words = next((line.split(None, 1) for _, line in _lines(text) if line and line[0] != "#"), [""])
    return words[1].strip("\"“”'‘’") if words[0].lower() == "game" and len(words) == 2 else ""


def _as_spoken(context: Context, command: Command, typed: str) -> str:
    from cli.doubts import listener_for  # only a demo needs it

    return min(typed, listener_for(context).briefest(command), key=len)


class _Runner:
    """Writes are silent and reads print, unless everything is echoed."""

    def __init__(self, text: str, outer: Context, echo: bool, force: bool) -> None:
        self.text, self.outer, self.force = text, outer, force
        self.silent = outer.quiet or outer.wants_json
        self.echo = echo and not self.silent
        self.ran = Ran()

    def into(self, campaign: Campaign) -> None:
        context, total = Context(self.outer.screen, campaign=campaign), self.text.count("\n") + 1
        game_line = (
            next(number for number, line in _lines(self.text) if line[:1] not in ("", "#"))
            if _game_of(self.text)
            else 0
        )
        context.typist, context.bar, context.scripted = self.outer.typist, self.outer.bar, True
        context.is_a_script = True
        with campaign.batch():
            first = campaign.now().number
            for number, line in _lines(self.text):
                if not number % 100:
                    self.outer.bar("Running", number, total)
                if line[:1] == "#" and self.echo:
                    context.screen.line()
                    context.screen.line(dim(line))
                elif line[:1] not in ("", "#") and number != game_line:
                    try:
                        self._line(context, line)
                    except TallyError as problem:
                        problem.message = f"Line {number}: {printable(line[:100])}\n{problem.message}"
                        problem.hints += ("Nothing from the script was written.",)
                        raise
                    if context.unsaid:
                        meant = "; ".join(str(hint.form) for hint in context.unsaid if isinstance(hint, Hint))
                        self.ran.hints.append(f"Line {number} took all its words for the name. Did you mean: {meant}")
                        context.unsaid = []
            self.ran.entries = campaign.now().number - first

    def _line(self, context: Context, line: str) -> None:
        words = split(line)
        words = words[1:] if words[0].lower() == "tally" and words[1:] else words
        must_refuse = words[0].lower() == "refused"
        command = parse(words[must_refuse:], VALUED)
        verb = verb_named(command.verb)
        is_a_write = verb in WRITES and not command.flags
        if not is_a_write and (stays_in_the_shell(command) or verb in ("run", "backup", "export", "recover")):
            raise NotUnderstood(
                f"That {verb} can't be part of a script.",
                "Run it from the shell. A script for a new campaign opens with: game NAME",
            )
        writes = verb in WRITES or verb in ("reconcile", "import")
        if self.force and writes and not must_refuse:
            command.flags["force"] = ""
        self.ran.commands += 1
        self.ran.checks += must_refuse or verb == "expect"
        context.quiet = self.silent or (writes and not self.echo)
        if self.echo and verb != "expect":
            typed = line.split(None, 1)[1] if must_refuse else line
            context.screen.line(dim("> "), Span(_as_spoken(context, command, typed), "cyan"), hang=4)
        try:
            dispatch(context, command)
        except Refused as refusal:
            if not must_refuse:
                raise
            if self.echo:
                reply.error(context.screen, refusal)
        else:
            if must_refuse:
                raise Refused("That was to be refused, but the rules allow it.")

"""The commands for finding a mistake."""

import sys

import projections
from cli.commands import writes
from cli.context import Context
from cli.dispatch import arguments, session_of
from cli.screen import Screen, dim
from cli.views import history as view
from cli.views import tracing
from ledger import NotUnderstood, limits
from ledger.language.command import Command
from ledger.values import to_number
from projections import history
from projections.playback import Replay


def log(context: Context, command: Command) -> None:
    words, flag = arguments(command, 0, 1), command.flags.get
    found = history.log(
        context.moment(command),
        who=words[0] if words else flag("who", ""),
        session=flag("session"),
        kind=flag("kind", ""),
        tag=flag("tag", ""),
        text=flag("text", ""),
        everything="all" in command.flags,
        limit=_limit(command, None if flag("session") else history.RECENT),
    )
    context.show(command, found, view.log)


def show(context: Context, command: Command) -> None:
    entry = next(iter(arguments(command, 0, 1)), "last")
    context.show(command, history.show(context.moment(command), entry), view.shown)


def why(context: Context, command: Command) -> None:
    words = arguments(command, 1, limits.WORDS)
    context.show(command, projections.why(context.moment(command), words, _limit(command, None)), tracing.why)


def diff(context: Context, command: Command) -> None:
    words = arguments(command, 1, 2)
    context.show(command, projections.diff(context.moment(command), *words), tracing.diff)


def replay(context: Context, command: Command) -> None:
    session = session_of(command)
    found = projections.replay(context.moment(command), session)
    context.show(
        command,
        found,
        _step_through if context.screen.is_terminal and sys.stdin.isatty() and not context.scripted else tracing.replay,
    )


def audit(context: Context, command: Command) -> None:
    session = session_of(command)
    context.show(command, projections.audit(context.moment(command), session), tracing.audit)


def reconcile(context: Context, command: Command) -> None:
    who = ".".join(arguments(command, 1, 3, details=True))
    paper = {key: text for key, text in command.details.items() if key not in ("label", "before")}
    found = projections.reconcile(context.moment(command), who, paper)
    if "accept" not in command.flags or all(gap.worked_out for gap in found.gaps):
        context.show(command, found, tracing.reconciliation)
        return
    settled = paper.keys() - {gap.key for gap in found.gaps if not gap.worked_out}
    command.details = {key: text for key, text in command.details.items() if key not in settled}
    receipt = writes.run(context, command)
    receipt.notices += (
        f"{gap.label} is worked out, so it was left. See: tally why {gap.path}" for gap in found.gaps if gap.worked_out
    )
    writes.answer(context, command, receipt)


def _step_through(screen: Screen, found: Replay) -> None:
    screen.line(dim("Enter steps on, b steps back, q stops."))
    index = 0
    while index < len(found.frames):
        tracing.frame(screen, found.frames[index])
        try:
            answer = input(f"{index + 1}/{len(found.frames)} ").strip().lower()
        except EOFError:
            return
        if answer.startswith("q"):
            return
        index = max(0, index - 1) if answer.startswith("b") else index + 1


def _limit(command: Command, default: int | None) -> int | None:
    if "limit" not in command.flags:
        return default
    if (limit := to_number(command.flags["limit"], "--limit")) < 0:
        raise NotUnderstood("--limit takes 0 or more.", "0 shows all.")
    return limit or None

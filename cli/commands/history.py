"""The commands for finding a mistake."""

from cli.context import Context
from cli.dispatch import arguments
from cli.views import history as view
from ledger import NotUnderstood
from ledger.language.command import Command
from ledger.values import to_number
from projections import history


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


def _limit(command: Command, default: int | None) -> int | None:
    if "limit" not in command.flags:
        return default
    if (limit := to_number(command.flags["limit"], "--limit")) < 0:
        raise NotUnderstood("--limit takes 0 or more.", "0 shows all.")
    return limit or None

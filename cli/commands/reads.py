"""The commands that read the sheets."""

from cli.context import Context
from cli.dispatch import arguments, session_of
from cli.views import catalogue as catalogue_view
from cli.views import review as review_view
from cli.views import sheets as view
from ledger import NotUnderstood, limits
from ledger.language.command import Command
from ledger.names import slug
from ledger.values import show
from projections import catalogue, lookup, reviews, sheets


def status(context: Context, command: Command) -> None:
    arguments(command)
    context.show(command, sheets.status(context.moment(command)), view.status)


def sheet(context: Context, command: Command) -> None:
    words = arguments(command, 0, 5)
    if not words or slug(words[0]) == "all":
        context.show(command, sheets.sheets(context.moment(command)), view.sheets)
    else:
        context.show(command, sheets.sheet(context.moment(command), *words), view.sheet)


def reputation(context: Context, command: Command) -> None:
    arguments(command)
    context.show(command, sheets.reputation(context.moment(command)), view.reputation)


def pools(context: Context, command: Command) -> None:
    arguments(command)
    context.show(command, sheets.pools(context.moment(command)), view.pools)


def review(context: Context, command: Command) -> None:
    session = session_of(command)
    if "ask" not in command.flags:
        context.show(command, reviews.review(context.moment(command), session), review_view.review)
    elif session or {"at", "json"} & command.flags.keys() or context.scripted:
        raise NotUnderstood(
            "--ask talks through the present session, and nothing else.", "Type just: tally review --ask"
        )
    else:
        from cli.prompt.guide import guide_in_shell

        guide_in_shell(context)


def get(context: Context, command: Command) -> None:
    words = arguments(command, 1, limits.WORDS)
    value = lookup.get(context.moment(command), words)
    context.tell(command, {"value": sorted(value) if isinstance(value, tuple) else value}, show(value))


def expect(context: Context, command: Command) -> None:
    *path, wanted = arguments(command, 2, limits.WORDS)
    lookup.expect(context.moment(command), path, wanted)
    context.show(command, {"holds": True}, lambda *_: None)


def moves(context: Context, command: Command) -> None:
    name = " ".join(arguments(command, 0, 12))
    found = catalogue.moves(command.flags.get("game") or context.moment(command), name)
    context.show(command, found, catalogue_view.catalogue)

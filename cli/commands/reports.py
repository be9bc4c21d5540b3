"""Odds, statistics, the recap and SQL."""

import projections
from cli.context import Context
from cli.dispatch import arguments, session_of
from cli.views import reports as view
from ledger import limits
from ledger.language.command import Command
from ledger.rules.notation import looks_like_dice
from ledger.values import printable


def odds(context: Context, command: Command) -> None:
    arguments(command, 1 if command.words and looks_like_dice(command.words[0]) else 2, limits.WORDS, details=True)
    context.show(command, projections.odds(context.moment(command), command), view.odds)


def stats(context: Context, command: Command) -> None:
    session = session_of(command)
    context.show(command, projections.stats(context.moment(command), session), view.stats)


def recap(context: Context, command: Command) -> None:
    session = session_of(command)
    moment = context.moment(command)
    told = projections.recap(moment, session)
    if "html" in command.flags:
        from cli.web.pages import recap_page

        text = recap_page(moment, told).encode("ascii", "xmlcharrefreplace").decode()
    else:
        text = projections.markdown(told)
    context.show(command, told, lambda screen, _: screen.write(printable(text)))


def sql(context: Context, command: Command) -> None:
    query = " ".join(arguments(command, 1, limits.WORDS))
    context.show(command, projections.sql(context.moment(command), query), view.answer)

"""Odds, statistics, the recap and SQL."""

from typing import Annotated

import typer

import projections
from cli.commands.options import At, Secrets, Session, SessionWord, argument, commands, context_of, option
from cli.views import reports as view
from ledger.command import Command
from ledger.values import printable

app = commands()


@app.command(epilog="odds ash persuade")
def odds(
    ctx: typer.Context,
    words: Annotated[list[str], argument("WHO MOVE [DETAILS]")],
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """The exact chance of each outcome, with today's modifiers."""
    context = context_of(ctx)
    asked = Command("odds", words, context.command.details)
    context.show(projections.odds(context.moment(at, secrets), asked), view.odds)


@app.command(epilog="stats")
def stats(
    ctx: typer.Context, which: SessionWord = None, session: Session = None, at: At = None, secrets: Secrets = False
) -> None:
    """Rolls against what the dice should give, the spotlight, and fairness."""
    context = context_of(ctx)
    context.show(projections.stats(context.moment(at, secrets), which or session), view.stats)


@app.command(epilog="recap")
def recap(
    ctx: typer.Context,
    which: SessionWord = None,
    session: Session = None,
    html: Annotated[
        bool, option("html", "One self-contained page with the sheets and plots, in place of Markdown.")
    ] = False,
    at: At = None,
    secrets: Annotated[bool, option("secrets", "Changes nothing here: a recap is for the players.")] = False,
) -> None:
    """Previously…, as Markdown or as a page. Never holds a secret."""
    context = context_of(ctx)
    moment = context.moment(at, secrets)
    told = projections.recap(moment, which or session)
    if html:
        from cli.web.pages import recap_page

        text = recap_page(moment, told).encode("ascii", "xmlcharrefreplace").decode()
    else:
        text = projections.markdown(told)
    context.show(told, lambda screen, _: screen.write(printable(text)))


@app.command(epilog='sql "select who, avg(total) from rolls group by who"')
def sql(
    ctx: typer.Context, query: Annotated[list[str], argument("QUERY")], at: At = None, secrets: Secrets = False
) -> None:
    """A read-only query over the standing timeline."""
    context = context_of(ctx)
    context.show(projections.sql(context.moment(at, secrets), " ".join(query)), view.answer)

"""Odds, statistics, the recap, prep and SQL."""

from typing import Annotated

import typer
from msgspec import structs

import projections
from cli.commands.options import At, Secrets, Session, SessionWord, argument, commands, context_of, option
from cli.views import reports as view
from ledger import Moment, NotUnderstood
from ledger.command import Command
from ledger.forms import Hint, flagged
from ledger.names import Spellings, choose
from ledger.values import listed
from projections.recaps import Chronicle, Recap

app = commands()
_READERS = Spellings(
    {"sms": "text", "plain": "text"} | {each: each for each in ("discord", "text", "markdown", "html")}
)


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


@app.command(epilog="recap --for discord")
def recap(
    ctx: typer.Context,
    words: Annotated[list[str] | None, argument("[SESSION]")] = None,
    session: Session = None,
    everything: Annotated[bool, option("all", "The whole campaign's chronicle.")] = False,
    reader: Annotated[
        str | None, option("for", "discord, in parts that fit a message, or text, with no Markdown.", "WHERE")
    ] = None,
    html: Annotated[
        bool, option("html", "One self-contained page with the sheets and plots, in place of Markdown.")
    ] = False,
    at: At = None,
    secrets: Annotated[bool, option("secrets", "Changes nothing here: a recap is for the players.")] = False,
) -> None:
    """Previously…: a session told to the players. Never holds a secret."""
    said = [*(words or ())]
    if reader:
        said.append(choose(reader, _READERS, "format"))
    if html:
        said.append("html")
    if everything:
        said.append("all")
    which, written_for = _asked_for(said)
    context = context_of(ctx)
    moment = context.moment(at, secrets)
    told = projections.chronicle(moment) if which == "all" else projections.recap(moment, which or session)
    parts = _written(moment, told, written_for or "markdown")
    if written_for not in (None, "html"):
        told = structs.replace(told, parts=parts)
    context.show(told, lambda screen, _: view.parts(screen, parts))


def _asked_for(words: list[str]) -> tuple[str | None, str | None]:
    """The session and the format. The flags may be said as words too: `recap all for discord`."""
    said = [word.lower() for word in words if word.lower() not in ("for", "as", "in", "of", "session")]
    readers = {_READERS[word] for word in said if word in _READERS}
    sessions = {word for word in said if word not in _READERS}
    if len(readers) > 1 or len(sessions) > 1:
        raise NotUnderstood(
            f"A recap is of one session or all, in one format, not {listed([*sorted(sessions), *sorted(readers)])}.",
            Hint("For example", flagged("recap", "3", **{"for": "text"})),
        )
    return next(iter(sessions), None), next(iter(readers), None)


def _written(moment: Moment, told: Recap | Chronicle, reader: str) -> list[str]:
    if reader == "html":
        from cli.web.pages import recap_page

        return [recap_page(moment, told).encode("ascii", "xmlcharrefreplace").decode()]
    if reader == "discord":
        return projections.discord_parts(told)
    return [projections.plain_text(told) if reader == "text" else projections.markdown(told)]


@app.command(epilog="prep")
def prep(
    ctx: typer.Context,
    at: At = None,
    secrets: Annotated[bool, option("secrets", "Changes nothing here: prep always has them.")] = False,
) -> None:
    """The GM's page for next week, secrets and all."""
    context = context_of(ctx)
    context.show(projections.prep(context.moment(at, True)), view.prep)


@app.command(epilog='sql "select who, avg(total) from rolls group by who"')
def sql(
    ctx: typer.Context, query: Annotated[list[str], argument("QUERY")], at: At = None, secrets: Secrets = False
) -> None:
    """A read-only query over the standing timeline."""
    context = context_of(ctx)
    context.show(projections.sql(context.moment(at, secrets), " ".join(query)), view.answer)

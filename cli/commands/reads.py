"""The commands that read the sheets."""

from typing import Annotated

import typer

import projections
from cli.commands.options import At, GameId, Secrets, Session, SessionWord, argument, commands, context_of, option
from cli.screen import Screen
from cli.views import actions as actions_view
from cli.views import cards as cards_view
from cli.views import catalogue as catalogue_view
from cli.views import review as review_view
from cli.views import sheets as view
from ledger import NotUnderstood
from ledger.forms import Hint, flagged
from ledger.names import slug
from ledger.values import show
from projections.cards import card_of

app = commands()


@app.command(epilog="status")
def status(ctx: typer.Context, at: At = None, secrets: Secrets = False) -> None:
    """The party, and what is owed."""
    context = context_of(ctx)
    context.show(projections.status(context.moment(at, secrets)), view.status)


@app.command(epilog="sheet ash")
def sheet(
    ctx: typer.Context,
    who: Annotated[list[str] | None, argument("[WHO]")] = None,
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """One sheet, or the whole party's."""
    context = context_of(ctx)
    moment = context.moment(at, secrets)
    is_one = who and slug(who[0]) != "all"
    pages = [projections.sheet(moment, *who)] if who and is_one else projections.party_sheets(moment)

    def draw(screen: Screen, _: object) -> None:
        cards_view.sheets(screen, [(card_of(moment.table, page.who), page) for page in pages])

    context.show(pages[0] if is_one else pages, draw)


@app.command("list", epilog="list npc")
def in_play(
    ctx: typer.Context, kind: Annotated[str, argument("[KIND]")] = "", at: At = None, secrets: Secrets = False
) -> None:
    """What is in play, a line each."""
    context = context_of(ctx)
    context.show(projections.in_play(context.moment(at, secrets), kind), view.listing)


@app.command(epilog="actions ash")
def actions(
    ctx: typer.Context, who: Annotated[list[str], argument("WHO")], at: At = None, secrets: Secrets = False
) -> None:
    """What someone can do now, and why anything is blocked."""
    context = context_of(ctx)
    context.show(projections.actions(context.moment(at, secrets), " ".join(who)), actions_view.actions)


@app.command(epilog="reputation")
def reputation(ctx: typer.Context, at: At = None, secrets: Secrets = False) -> None:
    """Characters by factions, and how far the next step is."""
    context = context_of(ctx)
    context.show(projections.reputation(context.moment(at, secrets)), view.reputation)


@app.command(epilog="pools")
def pools(ctx: typer.Context, at: At = None, secrets: Secrets = False) -> None:
    """Every pool."""
    context = context_of(ctx)
    context.show(projections.pools(context.moment(at, secrets)), view.pools)


@app.command(epilog="review")
def review(
    ctx: typer.Context,
    which: SessionWord = None,
    session: Session = None,
    ask: Annotated[bool, option("ask", "Walk through it one question at a time.")] = False,
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """The session-end review, with the evening's evidence."""
    context = context_of(ctx)
    if not ask:
        context.show(projections.review(context.moment(at, secrets), which or session), review_view.review)
    elif which or session or at or context.wants_json or context.scripted:
        hint = Hint("Type just", flagged("review", ask=""))
        raise NotUnderstood("--ask talks through the present session, and nothing else.", hint)
    else:
        from cli.prompt.loop import review_in_shell

        review_in_shell(context)


@app.command(epilog="get ash.injury")
def get(
    ctx: typer.Context, path: Annotated[list[str], argument("PATH")], at: At = None, secrets: Secrets = False
) -> None:
    """One bare value."""
    context = context_of(ctx)
    moment = context.moment(at, secrets)
    value = projections.get(moment, path)
    if isinstance(value, tuple) and not projections.is_a_sequence(moment, path):
        value = tuple(sorted(value))
    context.tell({"value": value}, show(value, in_order=True))


@app.command(epilog="expect ash.charm 1")
def expect(
    ctx: typer.Context,
    path: Annotated[list[str], argument("PATH")],
    value: Annotated[str, argument("VALUE")],
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """Nothing if the value holds, and otherwise status 1."""
    context = context_of(ctx)
    projections.expect(context.moment(at, secrets), path, value)
    context.show({"holds": True}, lambda *_: None)


@app.command(epilog="moves persuade")
def moves(
    ctx: typer.Context,
    name: Annotated[list[str] | None, argument("[NAME|WHO]")] = None,
    game: GameId = None,
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """The game's catalogue, one item with a line to paste, or someone's moves."""
    context = context_of(ctx)
    context.show(projections.moves(game or context.moment(at, secrets), " ".join(name or ())), catalogue_view.catalogue)

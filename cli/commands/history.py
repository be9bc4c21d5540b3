"""The commands for finding a mistake."""

import sys
from typing import Annotated

import typer

import projections
from cli import writes
from cli.commands.options import (
    At,
    DryRun,
    Force,
    Limit,
    Secrets,
    Session,
    SessionWord,
    argument,
    commands,
    context_of,
    limit_of,
    option,
)
from cli.screen import Screen, dim
from cli.verbs import WRITE_FLAGS
from cli.views import history as view
from cli.views import tracing
from ledger.command import Command
from ledger.forms import Hint
from ledger.names import slug
from projections.history import RECENT
from projections.playback import Replay

app = commands()


@app.command(epilog="log --who ash --kind roll")
def log(
    ctx: typer.Context,
    about: Annotated[str | None, argument("[WHO]")] = None,
    who: Annotated[str, option("who", "Only entries that involve them.", "WHO")] = "",
    session: Session = None,
    kind: Annotated[str, option("kind", "Only this command or move.", "KIND")] = "",
    tag: Annotated[str, option("tag", "Only notes with this tag.", "TAG")] = "",
    text: Annotated[str, option("text", "Only entries with these words.", "TEXT")] = "",
    everything: Annotated[bool, option("all", "Also what was undone or corrected, and the corrections.")] = False,
    limit: Limit = None,
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """The latest entries."""
    context = context_of(ctx)
    found = projections.log(
        context.moment(at, secrets),
        who=about or who,
        session=session,
        kind=kind,
        tag=tag,
        text=text,
        everything=everything,
        limit=limit_of(limit, None if session else RECENT),
    )
    context.show(found, view.secrets_left_out if slug(tag) == "secret" and not secrets else view.log)


@app.command(epilog="show last")
def show(
    ctx: typer.Context, entry: Annotated[str, argument("[ENTRY]")] = "last", at: At = None, secrets: Secrets = False
) -> None:
    """One entry: its arithmetic, its changes and its history."""
    context = context_of(ctx)
    context.show(projections.show(context.moment(at, secrets), entry), view.shown)


@app.command(epilog="why ash.injury")
def why(
    ctx: typer.Context,
    path: Annotated[list[str], argument("PATH")],
    limit: Limit = None,
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """Each change to a value, or the parts of a worked-out one."""
    context = context_of(ctx)
    context.show(projections.why(context.moment(at, secrets), path, limit_of(limit, None)), tracing.why)


@app.command(epilog="diff 2 last")
def diff(
    ctx: typer.Context,
    first: Annotated[str, argument("A")],
    second: Annotated[str | None, argument("[B]")] = None,
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """What changed between two entries or sessions."""
    context = context_of(ctx)
    context.show(projections.diff(context.moment(at, secrets), first, second), tracing.diff)


@app.command(epilog="replay s1")
def replay(
    ctx: typer.Context, which: SessionWord = None, session: Session = None, at: At = None, secrets: Secrets = False
) -> None:
    """Step through a session, with the sheets as they stood."""
    context = context_of(ctx)
    is_watched = context.screen.is_terminal and sys.stdin.isatty() and not context.scripted
    found = projections.replay(context.moment(at, secrets), which or session)
    context.show(found, _step_through if is_watched else tracing.replay)


@app.command(epilog="audit")
def audit(
    ctx: typer.Context, which: SessionWord = None, session: Session = None, at: At = None, secrets: Secrets = False
) -> None:
    """Likely mistakes, each with the command that would fix it."""
    context = context_of(ctx)
    context.show(projections.audit(context.moment(at, secrets), which or session), tracing.audit)


@app.command(epilog="reconcile ash injury=2 exhaustion=1")
def reconcile(
    ctx: typer.Context,
    who: Annotated[list[str], argument("WHO KEY=VALUE…")],
    accept: Annotated[bool, option("accept", "Record the differences.")] = False,
    dry_run: DryRun = False,
    force: Force = False,
    cascade: Annotated[bool, option("cascade", WRITE_FLAGS["cascade"].help)] = False,
    keep: Annotated[bool, option("keep", WRITE_FLAGS["keep"].help)] = False,
    at: At = None,
    secrets: Secrets = False,
) -> None:
    """Compare with the paper sheet."""
    context = context_of(ctx)
    typed = context.command.details
    paper = {key: text for key, text in typed.items() if key not in ("label", "before")}
    found = projections.reconcile(context.moment(at, secrets), ".".join(who), paper)
    if not accept or all(gap.worked_out for gap in found.gaps):
        context.show(found, tracing.reconciliation)
        return
    settled = paper.keys() - {gap.key for gap in found.gaps if not gap.worked_out}
    command = Command(
        "reconcile", who, {key: text for key, text in typed.items() if key not in settled}, {"accept": ""}
    )
    receipt = context.campaign.run(
        command, force=force, dry_run=dry_run, cascade=cascade, keep=keep, by=context.typist_now
    )
    left = (gap for gap in found.gaps if gap.worked_out)
    receipt.notices += (Hint(f"{gap.label} is worked out, so it was left. See", "why", gap.path) for gap in left)
    writes.answer(context, receipt)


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

"""`run` and `demo`."""

from pathlib import Path
from typing import Annotated

import typer

from cli import script
from cli.commands.options import DryRun, Force, GameId, argument, commands, context_of
from cli.screen import Screen, dim
from ledger import limits
from ledger.games import GAMES
from ledger.names import choose
from ledger.text_files import read_text
from ledger.values import counted

app = commands()


@app.command(epilog="demo daggerheart")
def demo(ctx: typer.Context, which: Annotated[str | None, argument("[GAME]")] = None, game: GameId = None) -> None:
    """Play a bundled example evening."""
    context, chosen = context_of(ctx), choose(which or game or next(iter(GAMES)), GAMES, "game")
    prefix, context.screen.prefix = context.screen.prefix, ""  # it is shown as typed at the prompt
    ran = script.run(script.read(example(chosen)), context, echo=True)
    context.screen.prefix = prefix

    def view(screen: Screen, _: object) -> None:
        screen.line()
        if ran.file:
            screen.line(dim(f"Saved in {ran.file}. Carry on with: "), screen.command(f"play -c {ran.file}"))
        else:
            screen.line(
                dim("That ran in memory. To keep it and play on: "), screen.command(f"demo {chosen} -c demo.tally")
            )

    context.show(ran, view)


@app.command(epilog="run evening.play")
def run(
    ctx: typer.Context, file: Annotated[str, argument("FILE")], dry_run: DryRun = False, force: Force = False
) -> None:
    """Run a script, all or nothing."""
    context, saved = context_of(ctx), read_text(Path(file), limits.SCRIPT_BYTES)
    ran = script.run(saved.text, context, dry_run=dry_run, force=force)
    ran.hints += saved.notices
    where = f"Saved in {ran.file}." if ran.file else "It ran in memory; -c FILE would keep it."
    entries = counted(ran.entries, "entry", "entries")
    counts = f"{counted(ran.commands, 'command')}, {entries}, {counted(ran.checks, 'check')}"
    context.tell(
        ran, "\n".join([f"{counts} passed. {'Dry run: nothing was written.' if dry_run else where}", *ran.hints])
    )


def example(game: str) -> Path:
    """A wheel carries the examples inside this package. In a checkout they are beside it."""
    package = Path(__file__).parent.parent
    folder = package / "examples" if (package / "examples").is_dir() else package.parent / "examples"
    return folder / f"{game}.play"

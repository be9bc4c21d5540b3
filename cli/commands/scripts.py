"""`run` and `demo`."""

from pathlib import Path

from cli import script
from cli.context import Context
from cli.dispatch import arguments
from cli.screen import Screen, dim
from ledger import limits
from ledger.games import GAMES
from ledger.language.command import Command
from ledger.names import choose
from ledger.text_files import read_text
from ledger.values import counted


def run(context: Context, command: Command) -> None:
    saved = read_text(Path(arguments(command, 1)[0]), limits.SCRIPT_BYTES)
    ran = script.run(saved.text, context, echo=False, flags=command.flags)
    ran.hints += saved.notices
    where = (
        "Dry run: nothing was written."
        if ran.dry_run
        else f"Saved in {ran.file}."
        if ran.file
        else "It ran in memory; -c FILE would keep it."
    )
    entries = counted(ran.entries, "entry", "entries")
    summary = f"{counted(ran.commands, 'command')}, {entries}, {counted(ran.checks, 'check')} passed. {where}"
    context.tell(command, ran, "\n".join([summary, *ran.hints]))


def demo(context: Context, command: Command) -> None:
    game = choose(next(iter(arguments(command, 0, 1)), command.flags.get("game", next(iter(GAMES)))), GAMES, "game")
    ran = script.run(script.read(example(game)), context, echo=True, flags=command.flags)

    def view(screen: Screen, _: object) -> None:
        screen.line()
        if ran.file:
            screen.line(dim(f"Saved in {ran.file}. Carry on with: "), screen.command(f"play -c {ran.file}"))
        else:
            screen.line(
                dim("That ran in memory. To keep it and play on: "), screen.command(f"demo {game} -c demo.tally")
            )

    context.show(command, ran, view)


def example(game: str) -> Path:
    """A wheel carries the examples inside this package. In a checkout they are beside it."""
    package = Path(__file__).parent.parent
    folder = package / "examples" if (package / "examples").is_dir() else package.parent / "examples"
    return folder / f"{game}.play"

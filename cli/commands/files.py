"""The commands that act on whole files."""

from pathlib import Path

from cli.context import Context
from cli.dispatch import arguments
from cli.screen import Screen, bold
from ledger import Campaign, NotUnderstood
from ledger.games import GAMES
from ledger.language.command import Command
from ledger.values import listed


def new(context: Context, command: Command) -> None:
    name = " ".join(arguments(command, 0 if context.path else 1, 12)).removesuffix(".tally")
    if not (game := command.flags.get("game")):
        raise NotUnderstood("Which game?", f"Add --game with {listed(GAMES, 'or')}.")
    path, dry_run = Path(context.path or f"{name}.tally"), "dry-run" in command.flags
    title = Path(name).name or path.stem
    with Campaign.in_memory(game, title) if dry_run else Campaign.create(path, game, title) as campaign:
        rules = campaign.now().table.game

    def view(screen: Screen, _: object) -> None:
        screen.line("Dry run: would create " if dry_run else "#1 Created ", bold(str(path)), f" for {rules.name}.")
        screen.line(
            "Next: ",
            screen.command("add pc NAME"),
            ", ",
            screen.command("start"),
            ", or all of it at ",
            screen.command("play"),
            indent=3,
        )

    context.show(command, {"entry": 1, "file": str(path), "game": rules.id, "dry_run": dry_run}, view)

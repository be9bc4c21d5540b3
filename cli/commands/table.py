"""The two commands that stay open all evening."""

from typing import Annotated

import typer

from cli.commands.options import commands, context_of, option
from ledger import NotUnderstood
from ledger.values import to_number

app = commands()


@app.command(epilog="play")
def play(ctx: typer.Context) -> None:
    """Open the prompt, for a whole evening."""
    from cli.prompt.loop import open_prompt

    open_prompt(context_of(ctx))


@app.command(epilog="serve --lan")
def serve(
    ctx: typer.Context,
    port: Annotated[str | None, option("port", "The port to listen on; 0 for any free one.", "N")] = None,
    lan: Annotated[bool, option("lan", "Open it to the room, behind an unguessable link.")] = False,
) -> None:
    """Serve a live, read-only table view."""
    from cli.web import server

    number = None if port is None else to_number(port, "--port")
    if number is not None and not 0 <= number <= 65535:
        raise NotUnderstood(f"There is no port {number}.", "Ports run from 1 to 65535, and 0 takes any free one.")
    server.serve(context_of(ctx), number, lan)

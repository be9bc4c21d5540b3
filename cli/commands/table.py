"""The two commands that stay open all evening."""

from typing import Annotated

import typer

from cli.commands.options import commands, context_of, option
from ledger import NotUnderstood
from ledger.values import to_number

app = commands()

Port = Annotated[str | None, option("port", "The port to listen on; 0 for any free one.", "N")]
Lan = Annotated[bool, option("lan", "Open it to the room, behind an unguessable link.")]
Seats = Annotated[bool, option("seats", "Let the players log their own play from their phones.")]
NewLinks = Annotated[bool, option("new-links", "Replace every link, and free every seat.")]


@app.command(epilog="play --seats --lan")
def play(
    ctx: typer.Context, seats: Seats = False, lan: Lan = False, port: Port = None, new_links: NewLinks = False
) -> None:
    """Open the prompt, for a whole evening."""
    from cli.prompt.loop import open_prompt

    _port(port)
    given = {"--seats": seats, "--lan": lan, f"--port={port}": port is not None, "--new-links": new_links}
    open_prompt(context_of(ctx), [flag for flag, is_given in given.items() if is_given])


@app.command(epilog="serve --seats --lan")
def serve(
    ctx: typer.Context, seats: Seats = False, lan: Lan = False, port: Port = None, new_links: NewLinks = False
) -> None:
    """Serve the live table to browsers. Without --seats it only reads."""
    from cli.web import server

    server.serve(context_of(ctx), _port(port), lan, seats, new_links)


def _port(text: str | None) -> int | None:
    number = None if text is None else to_number(text, "--port")
    if number is not None and not 0 <= number <= 65535:
        raise NotUnderstood(f"There is no port {number}.", "Ports run from 1 to 65535, and 0 takes any free one.")
    return number

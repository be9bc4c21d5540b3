"""The two commands that stay open all evening."""

from cli.context import Context
from cli.dispatch import arguments
from ledger import NotUnderstood
from ledger.language.command import Command
from ledger.values import to_number


def play(context: Context, command: Command) -> None:
    from cli.prompt.evening import open_prompt

    arguments(command)
    open_prompt(context, json="json" in command.flags)


def serve(context: Context, command: Command) -> None:
    from cli.web.server import serve

    arguments(command)
    port = to_number(command.flags["port"], "--port") if "port" in command.flags else None
    if port is not None and not 0 <= port <= 65535:
        raise NotUnderstood(f"There is no port {port}.", "Ports run from 1 to 65535, and 0 takes any free one.")
    serve(context, command, port, lan="lan" in command.flags)

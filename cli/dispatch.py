"""Running one command, for the shell, the prompt and scripts alike."""

from cli import writes
from cli.context import Context
from cli.verbs import WRITES, check_flags, verb_named, write_flags
from ledger.command import Command


def stays_in_the_shell(command: Command) -> bool:
    """Whether it opens another campaign or takes over the terminal, which a script or the prompt can't do."""
    return verb_named(command.verb) in ("new", "play", "serve", "demo") or "campaign" in command.flags


def dispatch(context: Context, command: Command) -> None:
    command.verb = verb_named(command.verb)
    outer, context.command = context.command, command
    try:
        if command.verb in WRITES:
            if command.flags:
                check_flags(command, write_flags(command.verb))
            writes.write(context, command)
        else:
            from cli import running  # importing typer costs as much as all the rest of a roll

            running.run(context, command)
    finally:
        context.command = outer

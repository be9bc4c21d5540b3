"""Running one command, for the shell, the prompt and scripts alike."""

from cli import writes
from cli.context import Context
from cli.verbs import WRITES, verb_named
from ledger.command import Command


def stays_in_the_shell(command: Command) -> bool:
    """Whether it opens another campaign or takes over the terminal, which a script or the prompt can't do."""
    return verb_named(command.verb) in ("new", "play", "serve", "demo") or "campaign" in command.flags


def dispatch(context: Context, command: Command) -> None:
    command.verb = verb_named(command.verb)
    outer, context.command = context.command, command
    try:
        if command.verb in WRITES:
            writes.write(
                context, command, _doubts(context, command) if command.verb in ("add", "clear", "undo") else []
            )
        else:
            from cli import running  # importing typer costs as much as all the rest of a roll

            running.run(context, command)
    finally:
        context.command = outer


def _doubts(context: Context, command: Command) -> list[str]:
    """What an exact line is often meant to do instead. A script is only told of a name that swallowed its details."""
    if command.verb == "add" and not command.words[3 if context.is_a_script else 2 :]:
        return []  # a name of one word has swallowed nothing
    if (command.verb != "add" and context.is_a_script) or not command.words:
        return []
    from cli import doubts  # most writes have no use for it, and it is slow to import

    return doubts.about(context, command)

"""The `tally` command."""

import os
import sys
from collections.abc import Sequence

from cli.context import Context
from cli.dispatch import dispatch
from cli.problems import BUG, report, unexpected
from cli.screen import Screen
from cli.streams import is_closed_pipe
from cli.verbs import SPELLINGS, VALUED, WRITES
from ledger import NotUnderstood, TallyError
from ledger.command import Command, parse

_TYPER_FLAGS = {"help", "version", "install-completion", "show-completion"}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        status = _run(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nInterrupted. An entry is either whole or not there; see: tally log", file=sys.stderr)
        return 130
    except OSError as error:
        # Python flushes again on the way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe(error):
            return 0
        print(f"The system refused: {error.strerror}.\n  To see what was entered: tally log", file=sys.stderr)
        return 3
    return status


def _run(words: list[str]) -> int:
    context = Context(Screen(sys.stdout))
    try:
        command = parse(words, VALUED)
        context.path, context.typist = command.flags.get("campaign", ""), command.flags.get("as", "")
        if command.verb in ("", "help") or not _TYPER_FLAGS.isdisjoint(command.flags):
            from cli.shell import explain

            return explain(context, command)
        _exact_or_spoken(context, command, words)
    except TallyError as problem:
        context.bar.clear()
        sys.stdout.flush()
        report(problem, Screen(sys.stderr), "--json" in words)
        return problem.status
    except Exception as bug:
        if isinstance(bug, OSError) or os.environ.get("TALLY_DEBUG"):
            raise
        report(unexpected(bug), Screen(sys.stderr), "--json" in words)
        return BUG
    finally:
        context.close()
    return 0


def _exact_or_spoken(context: Context, command: Command, words: list[str]) -> None:
    """What the exact language understands, or the rules refuse, is not read again."""
    is_verb = command.verb in SPELLINGS
    try:
        dispatch(context, command)
    except NotUnderstood as problem:
        if is_verb and command.verb not in (*WRITES, "new", "show"):
            raise
        from cli.speaking import speak_in_shell

        speak_in_shell(context, words, command, problem, is_verb)

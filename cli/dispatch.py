"""Finding a command's handler, for the shell, the prompt and scripts alike."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from cli.context import Context
from cli.specs import ALIASES, EVERYWHERE, FLAGS, SPECS
from ledger import NotUnderstood
from ledger.language.command import Command
from ledger.names import Spellings, choose, unknown
from ledger.newer_words import newer_words
from ledger.values import listed, quote

_VERBS = Spellings({verb: verb for verb in SPECS} | ALIASES)


def verb_named(word: str) -> str:
    return _VERBS.get(word) or choose(word, _VERBS, "command", "tally --help lists them.", newer=newer_words("verb"))


def stays_in_the_shell(command: Command) -> bool:
    """Whether it opens another campaign or takes over the terminal, which a script or the prompt can't do."""
    verb = verb_named(command.verb)
    return verb in ("new", "play", "serve", "demo") or "campaign" in command.flags


def dispatch(context: Context, command: Command) -> None:
    command.verb = verb_named(command.verb)
    spec = SPECS[command.verb]
    for name, value in command.flags.items():
        if name not in (allowed := (*spec.flags, *EVERYWHERE)):
            takes = f"{command.verb} takes {listed('--' + flag for flag in allowed)}."
            if name in FLAGS:
                raise NotUnderstood(f"--{name} doesn't go with {command.verb}.", takes)
            raise unknown(name, allowed, "flag", takes)
        if bool(value) != bool(FLAGS[name].value):
            raise NotUnderstood(f"--{name} takes no value." if value else f"--{name} needs a value.")
    _handler(spec.handler)(context, command)


@cache
def _handler(name: str) -> Callable[[Context, Command], None]:
    module, _, function = name.partition(".")
    handler: Callable[[Context, Command], None] = getattr(import_module(f"cli.commands.{module}"), function)
    return handler


def arguments(command: Command, least: int = 0, most: int | None = None, details: bool = False) -> list[str]:
    """A command's words, once there are as many as it takes. `key=value` may stand for one of its flags."""
    spec, most = SPECS[command.verb], least if most is None else most
    usage = f"Type it as: tally {command.verb} {spec.usage}".strip()
    for key in [] if details else list(command.details):
        if key not in spec.flags or not FLAGS[key].value:
            raise NotUnderstood(f"{command.verb} doesn't take {quote(key + '=')}.", usage)
        command.flags[key] = command.details.pop(key)
    if len(command.words) < least:
        raise NotUnderstood(f"{command.verb} needs more than that.", usage, f"For example: tally {spec.example}")
    if len(command.words) > most:
        raise NotUnderstood(f"{quote(command.words[most])} is one word too many.", usage)
    return command.words


def session_of(command: Command) -> str | None:
    """Named by the command's one word, or by `--session`."""
    return next(iter(arguments(command, 0, 1)), None) or command.flags.get("session")

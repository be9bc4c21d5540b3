"""Running the reading, reporting and file commands through typer, and describing any command."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.main import get_command

from cli.context import Context
from cli.verbs import MODULE_OF, VALUED, WRITES, Switch, check_flags, write_flags
from ledger import NotUnderstood
from ledger.command import Command, parse
from ledger.forms import Form, Hint
from ledger.values import quote

_WITH_DETAILS = {"odds": None, "reconcile": None, "import": ("label",)}  # with the keys, if not any


class Description(NamedTuple):
    usage: str
    summary: str
    example: str
    flags: dict[str, Switch]


@cache
def _commands_in(module: str) -> TyperGroup:
    group = get_command(import_module(f"cli.commands.{module}").app)
    assert isinstance(group, TyperGroup)
    return group


def typer_command(verb: str) -> TyperCommand:
    command = _commands_in(MODULE_OF[verb]).commands[verb]
    assert isinstance(command, TyperCommand)
    return command


@cache
def describe(verb: str) -> Description:
    if verb in WRITES:
        return Description(*WRITES[verb], write_flags(verb))
    command = typer_command(verb)
    usage = " ".join(each.metavar or "" for each in command.params if isinstance(each, TyperArgument))
    options = (each for each in command.params if isinstance(each, TyperOption))
    flags = {each.opts[0].removeprefix("--"): Switch(each.help or "", each.metavar or "") for each in options}
    return Description(usage, command.help or "", command.epilog or verb, flags)


def run(context: Context, command: Command) -> None:
    """The line was split by the one parser, so that flags may come anywhere and a word may start with a minus."""
    own = describe(command.verb).flags
    _take_flags_from_details(command, own)
    check_flags(command, own)
    _check_words(command)
    flags = [f"--{name}={value}" if value else f"--{name}" for name, value in command.flags.items() if name in own]
    runner = typer_command(command.verb)
    with runner.make_context(command.verb, [*flags, "--", *command.words], obj=context) as parsed:
        runner.invoke(parsed)


def _take_flags_from_details(command: Command, own: dict[str, Switch]) -> None:
    """`key=value` may stand for a flag."""
    kept = _WITH_DETAILS.get(command.verb, ())
    for key in [key for key in command.details if kept is not None and key not in kept]:
        if key not in own or not own[key].value:
            usage = Hint.usage(command.verb, describe(command.verb).usage)
            raise NotUnderstood(f"{command.verb} doesn't take {quote(key + '=')}.", usage)
        command.flags[key] = command.details.pop(key)


def _check_words(command: Command) -> None:
    """Typer would refuse these too, but with no next step."""
    arguments = [each for each in typer_command(command.verb).params if isinstance(each, TyperArgument)]
    if len(command.words) < sum(each.required for each in arguments):
        raise needs_more(command.verb)
    if len(command.words) > len(arguments) and all(each.nargs == 1 for each in arguments):
        usage = Hint.usage(command.verb, describe(command.verb).usage)
        raise NotUnderstood(f"{quote(command.words[len(arguments)])} is one word too many.", usage)


def needs_more(verb: str) -> NotUnderstood:
    about = describe(verb)
    example = Hint("For example", Form.of(parse(about.example, VALUED)))
    return NotUnderstood(f"{verb} needs more than that.", Hint.usage(verb, about.usage), example)

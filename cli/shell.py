"""`--help` and shell completion, which typer lays out and installs."""

import os
from contextlib import suppress
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from cli.completion import in_shell
from cli.context import Context
from cli.running import describe
from cli.verbs import EVERYWHERE, GROUPS, VERBS, Switch, verb_named
from ledger import Refused, TallyError
from ledger.command import Command
from ledger.forms import Hint, flagged
from ledger.speech import example_of

_ABOUT = "A campaign ledger for tabletop role-playing games. See it work with: tally demo"
_BASH_CUTS = ("=", ":")


def explain(context: Context, command: Command) -> int:
    if "version" in command.flags:
        from importlib.metadata import version

        print(f"tally {version('campaign-ledger')}")
        return 0
    if flag := next((flag for flag in command.flags if flag.endswith("-completion")), None):
        if flag == "install-completion" and _is_powershell():
            raise Refused(
                "Installing completion would loosen PowerShell's execution policy, so nothing was changed.",
                Hint("Print the script, and add it to your profile yourself", flagged("--show-completion")),
            )
        return _invoke([f"--{flag}"])
    if os.environ.get("_TALLY_COMPLETE") == "complete_bash":
        return _complete_in_bash()
    verb = next(iter(command.words), "") if command.verb == "help" else command.verb
    if not verb:
        return _invoke(["--help"])
    verb = verb_named(verb)
    return _invoke([verb, "--help"], _example_in_play(context, verb))


def _example_in_play(context: Context, verb: str) -> str:
    try:
        return example_of(context.campaign.now(), verb)
    except TallyError:
        return ""


def _is_powershell() -> bool:
    import shellingham

    with suppress(shellingham.ShellDetectionFailure):
        return shellingham.detect_shell()[0] in ("powershell", "pwsh")
    return False


def _complete_in_bash() -> int:
    """Bash cuts `on=eyrie` into three words and replaces only the last, which typer doesn't allow for."""
    line = os.environ["COMP_WORDS"]
    pieces = [*(line.split("\n") if "\n" in line else line.split()), ""][1 : int(os.environ["COMP_CWORD"]) + 1]
    words: list[str] = []
    for before, piece in zip(["", *pieces], pieces, strict=False):
        if words and (piece in _BASH_CUTS or before in _BASH_CUTS):
            words[-1] += piece
        else:
            words.append(piece.strip("\"'"))
    *words, partial = words or [""]
    kept = max(map(partial.rfind, _BASH_CUTS)) + 1
    print("\n".join(word[kept:] for word in in_shell(words, partial)))
    return 0


class _Page(TyperCommand):
    """What `--help` and completion know of one command."""

    def __init__(self, verb: str, example: str = "") -> None:
        about = describe(verb)
        words = TyperArgument(param_decls=["words"], nargs=-1, metavar=about.usage, autocompletion=self._complete)
        flags = [_option(name, flag) for name, flag in (about.flags | EVERYWHERE).items()]
        label = "\n\nAdd label=WORD to name the entry, for amend and --at." if verb in GROUPS["Logging play"] else ""
        super().__init__(
            verb,
            params=[words, *flags] if about.usage else [*flags],
            help=f"{about.summary}{label}\n\n\b\nExample:\n  tally {example or about.example}",
            short_help=about.summary,
            context_settings={"ignore_unknown_options": True},
            rich_markup_mode=None,
        )

    def _complete(self, ctx: Any, args: list[str], incomplete: str) -> list[str]:
        named = ["-c", path] if (path := ctx.params.get("campaign")) else []
        return in_shell([str(self.name), *(ctx.params.get("words") or ()), *named], incomplete)


def _option(name: str, flag: Switch) -> TyperOption:
    names = ["campaign", "--campaign", "-c"] if name == "campaign" else [f"{name.replace('-', '_')}_", f"--{name}"]
    return TyperOption(param_decls=names, help=flag.help, metavar=flag.value or None, is_flag=not flag.value)


class _Pages(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return VERBS

    def get_command(self, ctx: Any, cmd_name: str) -> TyperCommand | None:
        return _Page(cmd_name, ctx.obj or "") if cmd_name in VERBS else None

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """For completion in the other shells: typer wants the verb first, and tally takes `-c FILE` before it too."""
        if args[:1] in (["-c"], ["--campaign"]):
            args = [*args[2:3], *args[:2], *args[3:]] if args[2:] else []
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for group, verbs in GROUPS.items():
            with formatter.section(group):
                formatter.write_dl([(verb, describe(verb).summary) for verb in verbs])


def _invoke(words: list[str], example: str = "") -> int:
    app = typer.Typer(name="tally", rich_markup_mode=None)
    app.callback(cls=_Pages, help=_ABOUT)(lambda: None)
    try:
        app(words, prog_name="tally", obj=example)
    except SystemExit as done:
        return int(done.code or 0)
    return 0

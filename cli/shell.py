"""`--help` and shell completion, built with typer from the table of commands."""

import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

import typer

from cli.dispatch import verb_named
from cli.specs import EVERYWHERE, FLAGS, SPECS, Spec
from ledger import Refused
from ledger.language.command import Command

_ABOUT = "A campaign ledger for tabletop role-playing games. See it work with: tally demo"
_BASH_CUTS = ("=", ":")
_GROUPS = ("Logging play", "Taking things back", "Reading", "Finding a mistake", "Reports", "Around the file")


def explain(command: Command) -> int:
    if "version" in command.flags:
        from importlib.metadata import version

        print(f"tally {version('campaign-ledger')}")
        return 0
    if flag := next((flag for flag in command.flags if flag.endswith("-completion")), None):
        if flag == "install-completion" and _is_powershell():
            raise Refused(
                "Installing completion would loosen PowerShell's execution policy, so nothing was changed.",
                "Print the script, and add it to your profile yourself: tally --show-completion",
            )
        return _invoke([f"--{flag}"])
    if os.environ.get("_TALLY_COMPLETE") == "complete_bash":
        return _complete_in_bash()
    verb = next(iter(command.words), "") if command.verb == "help" else command.verb
    return _invoke([verb_named(verb), "--help"] if verb else ["--help"])


def build() -> typer.Typer:
    app = typer.Typer(name="tally", help=_ABOUT, rich_markup_mode=None, cls=_Grouped)
    for verb, spec in sorted(SPECS.items(), key=lambda item: _GROUPS.index(item[1].group)):
        text = f"{spec.summary}\n\n\b\nExample:\n  tally {spec.example}"
        settings = {"ignore_unknown_options": True}
        app.command(verb, help=text, short_help=spec.summary, context_settings=settings)(_signature(verb, spec))
    return app


def _is_powershell() -> bool:
    import shellingham

    with suppress(shellingham.ShellDetectionFailure):
        return shellingham.detect_shell()[0] in ("powershell", "pwsh")
    return False


def _complete_in_bash() -> int:
    """Bash cuts `on=eyrie` into three words and replaces only the last, which typer doesn't allow for."""
    from cli.completion import in_shell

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


class _Grouped(typer.core.TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """For completion in the other shells: typer wants the verb first, and tally takes `-c FILE` before it too."""
        if args[:1] in (["-c"], ["--campaign"]):
            args = [*args[2:3], *args[:2], *args[3:]] if args[2:] else []
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for group in _GROUPS:
            with formatter.section(group):
                formatter.write_dl([(verb, spec.summary) for verb, spec in SPECS.items() if spec.group == group])


def _invoke(words: list[str]) -> int:
    try:
        build()(words, prog_name="tally")
    except SystemExit as done:
        return int(done.code or 0)
    return 0


def _signature(verb: str, spec: Spec) -> Callable[..., None]:
    """Typer reads a function's signature. This one is never called, since `dispatch` runs the commands."""

    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        from cli.completion import in_shell

        named = ["-c", path] if (path := ctx.params.get("campaign")) else []
        return in_shell([verb, *(ctx.params.get("words") or ()), *named], incomplete)

    def described(**_: object) -> None: ...

    argument = typer.Argument(metavar=spec.usage, autocompletion=complete, show_default=False)
    kinds: dict[str, tuple[object, object]] = (
        {"words": (Annotated[list[str] | None, argument], None)} if spec.usage else {}
    )
    for name in (*spec.flags, *EVERYWHERE):
        flag, names = FLAGS[name], [f"--{name}", *["-c"] * (name == "campaign")]
        option = typer.Option(*names, help=flag.help, metavar=flag.value or None, show_default=False)
        kinds["typist" if name == "as" else name.replace("-", "_")] = (
            (Annotated[str | None, option], None) if flag.value else (Annotated[bool, option], False)
        )
    parameters = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for name, (kind, default) in kinds.items()
    ]
    described.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    described.__annotations__ = {name: kind for name, (kind, _) in kinds.items()}
    return described

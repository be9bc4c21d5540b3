"""The arguments and flags that several commands share."""

from typing import Annotated, Any

import typer

from cli.context import Context
from cli.verbs import WRITE_FLAGS
from ledger import NotUnderstood
from ledger.values import to_number


def commands() -> typer.Typer:
    return typer.Typer(add_completion=False, rich_markup_mode=None)


def context_of(ctx: typer.Context) -> Context:
    context: Context = ctx.obj
    return context


def argument(usage: str) -> Any:
    return typer.Argument(metavar=usage, show_default=False)


def option(name: str, text: str, value: str | None = None) -> Any:
    """A flag. One with a `value` takes one."""
    return typer.Option(f"--{name}", help=text, metavar=value, show_default=False)


def limit_of(text: str | None, default: int | None) -> int | None:
    if text is None:
        return default
    if (limit := to_number(text, "--limit")) < 0:
        raise NotUnderstood("--limit takes 0 or more.", "0 shows all.")
    return limit or None


At = Annotated[
    str | None,
    option("at", "As the table saw it after this entry, or at the end of a session: 41, a label, s3.", "ENTRY"),
]
Secrets = Annotated[bool, option("secrets", "Include secret notes.")]
Session = Annotated[str | None, option("session", "That session.", "N")]
SessionWord = Annotated[str | None, argument("[SESSION]")]
Limit = Annotated[str | None, option("limit", "How many of the latest to show; 0 for all.", "N")]
GameId = Annotated[str | None, option("game", "root, dungeon-world, ryuutama, daggerheart or fantasypunk.", "GAME")]
DryRun = Annotated[bool, option("dry-run", WRITE_FLAGS["dry-run"].help)]
Force = Annotated[bool, option("force", WRITE_FLAGS["force"].help)]

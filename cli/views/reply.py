"""The reply to a write, and an error."""

from itertools import zip_longest

from msgspec import structs

from cli.screen import Screen, Span, bold, dim
from ledger import Overrulable, TallyError
from ledger.forms import Hint
from projections.changes import Step
from projections.debts import Debt
from projections.replies import Reply

_MOST_CHANGES = 40


def reply(screen: Screen, told: Reply) -> None:
    for each in (*told.earlier, told):
        _entry(screen, each)
    if told.dry_run:
        screen.line(dim("Nothing was written."))


def _entry(screen: Screen, told: Reply) -> None:
    screen.line(dim("Dry run: " if told.dry_run else f"#{told.entry} "), bold(told.headline), hang=4)
    for result in told.results:
        screen.line(result, indent=4)
    changes(screen, told.changes[:_MOST_CHANGES])
    if len(told.changes) > _MOST_CHANGES:
        screen.line(dim(f"and {len(told.changes) - _MOST_CHANGES} more; see them with --json"), indent=4)
    if told.correction and not told.changes and told.command.split()[0] in ("revert", "restore", "amend"):
        screen.line("No sheet changes.", indent=4)
    for note in told.correction.notes if told.correction else ():
        screen.line(Span(note, "yellow"), indent=4)
    shorter = {f"{each.text}: tally {each.command}": f"{each.text}: {each.command}" for each in told.offers}
    for hint in told.hints:
        screen.line(dim(hint if screen.prefix else shorter.get(hint, hint)), indent=4)
    for owed, following in zip_longest(told.owed, told.owed[1:]):
        # Several characters with the same options share one list of them.
        shared = following and following.options == owed.options
        debt(screen, structs.replace(owed, options={}) if shared else owed, indent=4)


def changes(screen: Screen, steps: list[Step], indent: int = 4) -> None:
    for step in steps:
        start = f"{step.name} · {step.label} "
        screen.line(start, bold(step.arrow), dim(step.text[len(start + step.arrow) :]), indent=indent)


def debt(screen: Screen, owed: Debt, indent: int, where: bool = False) -> None:
    start = f"{owed.name} {'may log' if owed.optional else 'owes'}" + (
        f" for #{owed.entry} {owed.move}" if where else ""
    )
    screen.line(
        Span(f"{start}: {owed.text}", "" if owed.optional else "yellow"),
        "  ",
        screen.command(owed.command),
        indent=indent,
    )
    if where or not any(owed.options.values()):
        if owed.options:
            screen.line(", ".join(owed.options), indent=indent + 2, hang=0)
    else:
        screen.table([[option, dim(text)] for option, text in owed.options.items()], indent + 2)


def error(screen: Screen, problem: TallyError) -> None:
    for line in problem.message.split("\n"):
        screen.line(Span(line, "red"))
    for hint in problem.hints:
        screen.line(offered(screen, hint), indent=2, hang=4)
    if isinstance(problem, Overrulable):
        screen.line("The GM can overrule it: add --force", indent=2)


def offered(screen: Screen, hint: str) -> str:
    """At the prompt, a command needs no `tally` before it."""
    return hint.at_the_prompt if isinstance(hint, Hint) and not screen.prefix else hint

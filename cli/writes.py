"""Every command that makes an entry."""

from collections.abc import Sequence

from cli.context import Context
from cli.verbs import EVERYWHERE, check_flags, write_flags
from cli.views import reply as view
from ledger import Receipt
from ledger.command import Command
from projections import reply


def write(context: Context, command: Command, doubts: list[str]) -> None:
    """`doubts` go with the reply, or wait for the end of a script."""
    check(command)
    receipt = entered(context, command)
    if doubts:
        receipt.notices += doubts
        context.unsaid += doubts if context.quiet else ()
    answer(context, receipt)


def check(command: Command) -> None:
    if command.flags:
        check_flags(command, write_flags(command.verb))


def entered(context: Context, command: Command) -> Receipt:
    flags = {name: value for name, value in command.flags.items() if name not in EVERYWHERE}
    return context.campaign.run(Command(command.verb, command.words, command.details, flags), by=context.typist_now)


def together(context: Context, commands: Sequence[Command]) -> Receipt:
    """All are entered, or none."""
    campaign, is_dry = context.campaign, "dry-run" in commands[0].flags
    with campaign.batch(dry_run=is_dry):
        for command in commands:
            command.flags.pop("dry-run", None)
        written = [each for command in commands for each in entered(context, command).written]
    receipt = Receipt(written, is_dry)
    receipt.notices, campaign.notices = campaign.notices, []
    return receipt


def answer(context: Context, receipt: Receipt) -> None:
    if not context.quiet:
        context.own_entries.update(() if receipt.dry_run else (each.entry.number for each in receipt.written))
        context.show(reply(receipt), view.reply)

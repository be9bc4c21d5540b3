"""Every command that makes an entry."""

from cli.context import Context
from cli.views import reply as view
from ledger import Receipt
from ledger.language.command import Command
from projections.replies import reply

_THE_SHELLS = ("campaign", "json", "at", "secrets")


def write(context: Context, command: Command) -> None:
    answer(context, command, run(context, command))


def run(context: Context, command: Command) -> Receipt:
    flags = {name: value for name, value in command.flags.items() if name not in _THE_SHELLS}
    return context.campaign.run(
        Command(command.verb, command.words, command.details, flags), by=flags.get("as", context.typist)
    )


def answer(context: Context, command: Command, receipt: Receipt) -> None:
    if not context.quiet:
        context.show(command, reply(receipt), view.reply)

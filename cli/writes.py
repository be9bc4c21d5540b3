"""Every command that makes an entry."""

from cli.context import Context
from cli.verbs import EVERYWHERE
from cli.views import reply as view
from ledger import Receipt
from ledger.command import Command
from projections import reply


def write(context: Context, command: Command) -> None:
    flags = {name: value for name, value in command.flags.items() if name not in EVERYWHERE}
    receipt = context.campaign.run(Command(command.verb, command.words, command.details, flags), by=context.typist_now)
    answer(context, receipt)


def answer(context: Context, receipt: Receipt) -> None:
    if not context.quiet:
        context.show(reply(receipt), view.reply)

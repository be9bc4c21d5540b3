"""Erasing an entry's prose for good. The entry keeps its digest, so the chain still verifies."""

from itertools import takewhile

from ledger.command import Command
from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint
from ledger.history.draft import Draft
from ledger.history.moment import Moment


class AlreadyStruck(Refused):
    """Neither the campaign nor a backup has any of the words of `entry` left."""

    def __init__(self, entry: int) -> None:
        super().__init__(f"#{entry} is struck already.", Hint("To take the entry out", "revert", entry))
        self.entry = entry


def strike(moment: Moment, command: Command) -> Draft:
    """Erases every wording the entry has had. It is on neither stack and moves neither."""
    from ledger.storage.erasing import backups_hold  # no other write needs it

    if len(command.words) != 1 or command.details:
        raise NotUnderstood("strike takes one entry.", Hint.usage("strike", "ENTRY"))
    record = moment.record(moment.entry_named(command.words[0]))
    if record.intent.verb == "amend":
        record = moment.record(record.intent.target)
    if not (wordings := _wordings(moment, record.number)):
        raise Refused(
            f"#{record.number} has no words to strike.", Hint("To take the entry out", "revert", record.number)
        )
    unstruck = [number for number in wordings if moment.log.prose(number) is not None]
    if not (unstruck or backups_hold(moment.log, wordings)):
        raise AlreadyStruck(record.number)
    intent, head = Intent("strike", target=record.number), moment.head
    return Draft(intent, (), head.state, record.version(), erases=tuple(unstruck), stacks=(head.undo, head.redo))


def _wordings(moment: Moment, number: int) -> list[int]:
    """The entries that gave it words: itself, and its amendments."""
    since = takewhile(lambda entry: entry.number >= number, moment.log.backward(moment.number))
    return [entry.number for entry in since if entry.prose and number in (entry.number, entry.intent.target)]

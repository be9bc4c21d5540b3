"""Erasing an entry's prose for good. The entry keeps its digest, so the chain still verifies."""

from ledger.entries import Intent
from ledger.errors import NotUnderstood, Refused
from ledger.history.draft import Draft
from ledger.history.moment import Moment
from ledger.language.command import Command


def strike(moment: Moment, command: Command) -> Draft:
    """Erases every wording the entry has had. It is on neither stack and moves neither."""
    if len(command.words) != 1 or command.details:
        raise NotUnderstood("strike takes one entry.", "Type it as: tally strike ENTRY")
    record = moment.record(moment.entry_named(command.words[0]))
    if record.intent.verb == "amend":
        record = moment.record(record.intent.target)
    holders = []
    for entry in moment.log.backward(moment.number):
        if (
            entry.prose
            and record.number in (entry.number, entry.intent.target)
            and moment.log.prose(entry.number) is not None
        ):
            holders.append(entry.number)
        if entry.number == record.number:
            break
    if not holders:
        raise Refused(
            f"#{record.number} has no words to strike.", f"To take the entry out: tally revert {record.number}"
        )
    for number in holders:
        moment.log.erase_prose(number)
    intent = Intent("strike", target=record.number)
    return Draft(intent, (), moment.head.state, record.version(), stacks=(moment.head.undo, moment.head.redo))

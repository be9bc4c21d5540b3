"""One player's seat. Its lines are read among the things that players know of, and decided on the whole table."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ledger.actions import verbs
from ledger.campaign import Campaign
from ledger.command import Command, parse
from ledger.entries import Intent, Record
from ledger.errors import Conflict, NotUnderstood, Refused, TallyError
from ledger.events import Rolled
from ledger.forms import Form, Hint
from ledger.history.audience import PlayersMoment
from ledger.history.moment import Moment
from ledger.history.veil import Veil
from ledger.receipt import Receipt
from ledger.seats import rights, telling
from ledger.seats.rights import NotYours
from ledger.speech import Listener, Reading
from ledger.values import quote


class Unsure(NotUnderstood):
    """The line could mean several things. There is a hint for each that is one command."""

    def __init__(self, line: str, readings: Sequence[Reading]) -> None:
        hints = (Hint("", Form.of(each.commands[0])) if len(each.commands) == 1 else str(each) for each in readings)
        super().__init__(f"{quote(line)} could mean {len(readings)} things.", *hints)


class Seat(NamedTuple):
    """`verbs` are all of a front end's commands, so that one which is the GM's is refused and not misheard."""

    campaign: Campaign
    who: str
    verbs: Collection[str] = tuple(Campaign.verbs)

    def enter(self, line: str, text: str = "") -> Receipt:
        """`text` is the words of a note or a proposal, if the line is exact and lacks them."""
        whole = self.campaign.now()
        if whole.table.kind(self.who) != "pc":
            raise Refused("That character is no longer in play.", "Ask the GM for a new link.")
        try:
            return telling.told(self._entered(_without_secrets(whole), line, text))
        except Unsure:
            raise  # it has only their own words
        except TallyError as problem:
            raise telling.refusal_for(whole.table, self.who, problem) from None

    def _entered(self, moment: Moment, line: str, text: str) -> Receipt:
        if text:
            command = parse(line)
            rights.check_command(command)
            command.words.append(text)
            reading = Reading([command])
        else:
            reading = self._reading(moment, line)
        is_dry = "dry-run" in reading.commands[0].flags
        if reading.commands[0].verb == "undo":
            return self._undo(reading.commands[0], is_dry)
        intents = self._intents(moment, reading)
        with self.campaign.batch(dry_run=is_dry and len(intents) > 1):
            is_tried = is_dry and len(intents) == 1
            receipts = [self.campaign.submit(*each, dry_run=is_tried, by=self.who) for each in intents]
        return Receipt([written for receipt in receipts for written in receipt.written], is_dry)

    def _reading(self, moment: Moment, line: str) -> Reading:
        """Of several, those that are somebody else's drop out. So a line with no name is the seat's own."""
        heard = Listener(moment, self.verbs).hear(line)
        if heard.problem:
            if heard.refused:
                self._check_refused(moment, heard.refused.commands[0])
            raise heard.problem
        allowed, refusals = list[Reading](), list[NotYours]()
        for reading in heard.readings:
            try:
                for command in reading.commands:
                    rights.check_command(command)
                if reading.rehearsals:
                    self._intents(moment, reading)
                allowed.append(reading)
            except NotYours as refusal:
                refusals.append(refusal)
        if not allowed:
            raise refusals[0]
        if len(allowed) > 1:
            raise Unsure(line, allowed)
        return allowed[0]

    def _check_refused(self, moment: Moment, command: Command) -> None:
        """Whose it is comes before what the rules say of it."""
        if command.verb in self.verbs:
            rights.check_command(command)
            self._intents(moment, Reading([command]))

    def _intents(self, moment: Moment, reading: Reading) -> list[tuple[Intent, str]]:
        read = [(each.draft.intent, each.draft.prose) for each in reading.rehearsals]
        read = read or [verbs.read(moment.table, command, moment.past) for command in reading.commands]
        return [(rights.as_theirs(moment.table, self.who, intent), prose) for intent, prose in read]

    def _undo(self, command: Command, is_dry: bool) -> Receipt:
        """It is a revert, since others may have written since."""
        if command.words or command.details:
            raise NotYours("Undoing more than one entry")
        record = self.latest()
        if record is None:
            raise Refused("You have entered nothing in this session to undo.")
        if any(not roll.physical for roll in record.each(Rolled)):
            raise NotYours(f"tally rolled #{record.number}, so taking it back")
        revert = Command("revert", [str(record.number)])
        try:
            (tried,) = self.campaign.run(revert, dry_run=True).written
            clashes = tried.consequences.voided if tried.consequences else []
        except Conflict as conflict:
            clashes = [clash.entry for clash in conflict.clashes]
        if clashes:
            message = f"Later entries depend on #{record.number}, so only the GM can take it back."
            raise Conflict(message, "They have been asked.", clashes=())
        return self.campaign.run(revert, dry_run=is_dry, by=self.who)

    def latest(self) -> Record | None:
        """What its undo would take back."""
        moment = self.campaign.now(secrets=True)
        for record in moment.standing():
            if record.entry.by == self.who and record.intent.verb in (*rights.VERBS, "set"):
                return record
            if record.intent.verb == "start":
                break
        return None


def _without_secrets(whole: Moment) -> Moment:
    """The rules need a rough foe's numbers to try a line. Those are kept out of what is said about it instead."""
    veil = Veil(whole.table)
    veil.rough.clear()
    return PlayersMoment(whole, veil)

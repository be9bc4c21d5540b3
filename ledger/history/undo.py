"""Undo and redo: an editor's two stacks, linked through the rows so that they outlive the process."""

from collections.abc import Iterator
from itertools import islice

from ledger import limits
from ledger.command import Command
from ledger.entries import Entry, Intent
from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint, flagged
from ledger.history.draft import Draft
from ledger.history.moment import Moment
from ledger.history.timeline import as_typed
from ledger.state import State, apply, difference, rewind
from ledger.values import counted, to_number


def steps(moment: Moment, command: Command) -> int:
    """How many the command asks for, if there are that many to take."""
    verb = command.verb
    if len(command.words) > 1 or command.details:
        raise NotUnderstood(f"{verb} takes only a count.", Hint("To take out one old entry", "revert", "ENTRY"))
    count = to_number(command.words[0], verb) if command.words else 1
    if not 1 <= count <= limits.UNDO:
        raise Refused(f"{verb} takes 1 to {limits.UNDO:,} steps, not {count}.")
    if not (depth := len(list(islice(_stack(moment, verb), count)))):
        raise Refused(f"There is nothing to {verb}.", Hint("See what was taken back with", flagged("log", all="")))
    if depth < count:
        hints = [Hint(f"To take out entry {count} alone", "revert", count)] if verb == "undo" else []
        raise Refused(f"{verb} can go only {counted(depth, 'step')}, not {count}.", *hints)
    return count


def _stack(moment: Moment, verb: str) -> Iterator[int]:
    """The entries on a stack, from the top. What lies under each is what was on top just before it."""
    top = moment.head.undo if verb == "undo" else moment.head.redo
    while top:
        yield top
        beneath = moment.log.entry(top - 1)
        top = beneath.undo if verb == "undo" else beneath.redo


def undo(moment: Moment) -> Draft:
    """The redo stack holds the undo entries themselves."""
    target, state = moment.log.entry(moment.head.undo), dict(moment.head.state)
    rewind(state, target.events)
    stacks = (moment.log.entry(target.number - 1).undo, moment.number + 1)
    return _draft(moment, "undo", target, state, stacks)


def redo(moment: Moment) -> Draft:
    undoing, state = moment.log.entry(moment.head.redo), dict(moment.head.state)
    target = moment.log.entry(undoing.intent.target)
    apply(state, target.events)
    return _draft(moment, "redo", target, state, (target.number, moment.log.entry(undoing.number - 1).redo))


def _draft(moment: Moment, verb: str, target: Entry, state: State, stacks: tuple[int, int]) -> Draft:
    events = difference(moment.head.state, state)
    return Draft(Intent(verb, target=target.number), events, state, as_typed(target), stacks=stacks)

"""Undo and redo: an editor's two stacks, linked through the rows so that they outlive the process."""

from collections.abc import Iterator

from ledger.entries import Entry, Intent
from ledger.history.draft import Draft
from ledger.history.moment import Moment
from ledger.history.timeline import as_typed
from ledger.state import State, apply, difference, rewind


def stack(moment: Moment, verb: str) -> Iterator[int]:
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

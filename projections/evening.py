"""One session, cut out of the standing timeline."""

from itertools import islice

from ledger import Moment, limits
from ledger.entries import Record
from ledger.history.moment import not_kept_here
from ledger.kit.evidence import Evening
from ledger.model.table import SettledTable
from ledger.state import rewind


def evening(moment: Moment, session: int | str | None = None) -> Evening:
    """By default the open session, or else the latest. What was entered after its end belongs to it."""
    number = moment.session if session is None else moment.session_named(session)
    if not number:
        return Evening(moment.table, list(islice(moment.standing(), limits.REACH))[::-1], 0)
    state, records = dict(moment.head.state), list[Record]()
    for record in moment.standing():
        if record.session > number:
            rewind(state, record.events)
            continue
        if record.session < number:
            raise not_kept_here(number)
        records.append(record)
        if record.intent.verb == "start":
            break
    return Evening(SettledTable(moment.rulebooks.game(state), state), records[::-1], number)

"""Sessions, cut out of the standing timeline."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice

from ledger import Moment, limits
from ledger.history.moment import not_kept_here
from ledger.kit.evidence import Evening
from ledger.model.table import SettledTable, Table
from ledger.state import rewind
from projections.notes import wordings


def evening(moment: Moment, session: int | str | None = None) -> Evening:
    """By default the open session, or else the latest. What was entered after its end belongs to it."""
    number = moment.session if session is None else moment.session_named(session)
    if not number:
        records = list(islice(moment.standing(), limits.REACH))[::-1]
        return Evening(moment.table, records, 0, partial(wordings, moment, moment.table))
    found = next(evenings(moment, latest=number), None)
    if found is None or found.session != number:
        raise not_kept_here(number)
    return found


def evenings(moment: Moment, latest: int = 0) -> Iterator[Evening]:
    """Each session that was played, last first, in one pass. Each has the table as corrections have left it."""
    state = dict(moment.head.state)
    for number, newest_first in groupby(moment.standing(), lambda record: record.session):
        if not number:
            return
        records = []
        for record in newest_first:
            records.append(record)
            if record.intent.verb == "start":
                break
        if not 0 < latest < number:
            table: Table = SettledTable(moment.rulebooks.game(state), dict(state))
            yield Evening(table, records[::-1], number, partial(wordings, moment, table))
        for record in records:
            rewind(state, record.events)

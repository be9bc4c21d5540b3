"""The projections as files for other programs."""

import csv
import re
import sqlite3
from contextlib import closing
from os import PathLike
from pathlib import Path

from ledger import Moment
from ledger.storage.new_files import new_file
from ledger.values import printable

_COLUMNS = "entry,session,time,row,who,move,dice,faces,modifier,total,outcome,path,before,after,cause,text,dropped"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?"
# A formula; or what would turn into a date, a time or another number: 5/4, 1:30, 4,5, 1e3, 007, may-5.
_MISREAD = re.compile(
    rf"[=+\-@＝＋－＠]|(?:\d+(?:[/:.,e-]\d+)+|0\d+|{_MONTH}[ /-]?\d+|\d+[ /-]?{_MONTH})$", re.IGNORECASE
)
_ROLLS_AND_CHANGES = """
SELECT entry, entries.session, time, row, parts.who, move, dice, faces, modifier, total, outcome, path, before, after,
       cause, text, dropped
FROM (
    SELECT entry, rowid AS turn, 'roll' AS row, who, trim(move || ' ' || purpose) AS move, dice, faces, modifier, total,
           outcome, NULL AS path, NULL AS before, NULL AS after, NULL AS cause, dropped
    FROM rolls
    UNION ALL
    SELECT entry, rowid, 'change', who, NULL, NULL, NULL, NULL, NULL, NULL, path, before, after, cause, NULL
    FROM changes
) AS parts JOIN entries USING (entry)
ORDER BY position, row DESC, turn
"""


def export_tables(moment: Moment, target: str | PathLike[str], *, replace: bool = False) -> None:
    """A SQLite file of every table, with full-text search on `notes`."""
    from projections import tables

    with new_file(Path(target), replace) as draft:
        try:
            database = tables.build(moment, str(draft))
            with closing(database.conn):
                for name in ("rolls", "changes"):
                    database.table(name).create_index(["entry"])
                database.conn.commit()
        except sqlite3.OperationalError as error:
            raise OSError(error) from None


def export_rows(moment: Moment, target: str | PathLike[str], *, replace: bool = False) -> None:
    """A CSV of the rolls and changes in story order. The mark at its start tells a spreadsheet that it is UTF-8."""
    from projections import tables

    with new_file(Path(target), replace) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_COLUMNS.split(","))
        try:
            with closing(tables.build(moment, wanted=("entries", "rolls", "changes")).conn) as connection:
                writer.writerows(map(_inert, row) for row in connection.execute(_ROLLS_AND_CHANGES))
        except sqlite3.OperationalError as error:
            raise OSError(error) from None


def _inert(value: object) -> object:
    """Text that a spreadsheet would take for more than text gets a leading apostrophe, also where it might split."""
    if not isinstance(value, str):
        return value
    pieces = printable(value).replace("\n", " ").split(";")
    return ";".join(f"'{piece}" if _MISREAD.match(piece.lstrip(' "')) else piece for piece in pieces)

"""What replay is measured against. Each runs as a process of its own: `python rivals.py NAME ARGUMENT`."""

import sys
import time


def floor(path):
    """Only reads, hashes and decodes the rows."""
    import sqlite3
    from hashlib import sha256

    from msgspec import json

    previous, decode = b"0" * 64, json.Decoder().decode
    for (row,) in sqlite3.connect(path).execute("SELECT state FROM stored_events ORDER BY rowid"):
        previous = sha256(previous + row[73:]).hexdigest().encode()
        decode(row)


def replay(path):
    """Prints the seconds of tally's checked replay, and the number of events in it."""
    from pathlib import Path

    from ledger.storage.log import Log
    from ledger.storage.replay import Head, replay
    from ledger.storage.store import Store

    log, events = Log(Store.open(Path(path))), []
    start = time.perf_counter()
    replay(log, Head(), log.store.last())
    seconds = time.perf_counter() - start
    replay(log, Head(), log.store.last(), lambda page: events.append(sum(len(each.events) for each in page)))
    print(seconds, sum(events))


def aggregate(count):
    """Prints the seconds that a stock Aggregate, with its JSON transcoder, takes to replay so many events."""
    from eventsourcing.application import Application
    from eventsourcing.domain import Aggregate, event

    global Sheets  # its topic is an import path

    class Sheets(Aggregate):
        def __init__(self):
            self.values = {}

        @event("Marked")
        def mark(self, path, before, after, cause):
            self.values[path] = after

    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"stock-{count}.db"})
    if not application.recorder.max_notification_id():
        sheets = Sheets()
        for number in range(1, int(count)):
            sheets.mark(f"pc{number % 4}.injury", number % 3, number % 3 + 1, "engage-in-melee")
            if not number % 10_000:
                application.save(sheets)
        application.save(sheets)
    (first,) = application.recorder.select_notifications(1, 1)
    start = time.perf_counter()
    assert application.repository.get(first.originator_id).version == int(count)
    print(time.perf_counter() - start)


def beancount(count):
    """Prints the seconds of an uncached load of so many transactions."""
    from pathlib import Path

    from beancount import loader

    with Path(path := f"books-{count}.beancount").open("w") as file:
        file.writelines(f"2000-01-01 open {account}\n" for account in ("Assets:Purse", "Expenses:Ale"))
        for number in range(int(count)):
            file.write(f'2001-01-{number % 28 + 1:02} * "Ale"\n  Expenses:Ale {number % 9 + 1} GP\n  Assets:Purse\n')
    loader.initialize(use_cache=False)
    start = time.perf_counter()
    entries, errors, _ = loader.load_file(path)
    seconds = time.perf_counter() - start
    assert len(entries) == int(count) + 2 and not errors
    print(seconds)


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])

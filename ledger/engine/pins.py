"""Notes that stay on a sheet. The state lists them, so that no read has to search the log for one."""

from typing import NamedTuple

from ledger.engine.play import Play
from ledger.model.table import Table
from ledger.state import PINS


class Pin(NamedTuple):
    """The note's entry, the entry that holds its present words, and whether it is secret."""

    entry: int
    prose: int
    secret: int


def pin(play: Play, thing: str, secret: bool) -> None:
    play.expect(thing)
    new = Pin(play.entry, play.terms.prose or play.entry, int(secret))
    play.write(PINS + thing, (*play.private(PINS + thing), " ".join(map(str, new))))


def pinned(table: Table, thing: str) -> list[Pin]:
    return [Pin(*map(int, each.split())) for each in table.private(PINS + thing)]

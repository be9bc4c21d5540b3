"""The notes that go with a sheet: those pinned to it, and the latest about it."""

from collections.abc import Collection
from itertools import islice

from msgspec import Struct

from ledger import Moment
from ledger.engine import pins
from ledger.entries import Intent, Version
from ledger.events import Noted
from ledger.history.moment import SECRET, STRUCK
from ledger.kit.evidence import Wording
from ledger.model.details import Details
from ledger.model.table import Table

_LATEST = 3


class Note(Struct, frozen=True):
    entry: int
    text: str
    pinned: bool = False


def is_a_claim(version: Version) -> bool:
    """A player's, that a point of the review was met, or the GM's answer that it wasn't. It has the point's tag too."""
    return any("claim" in note.tags for note in version.each(Noted))


def pinned_notes(moment: Moment, table: Table, thing: str) -> list[Note]:
    found = []
    for pin in pins.pinned(table, thing):
        note = Version(pin.entry, Intent("note", details={"secret": bool(pin.secret)}), prose=pin.prose)
        if (text := moment.prose(note)) not in (SECRET, STRUCK):
            found.append(Note(pin.entry, text, True))
    return found


def wordings(moment: Moment, table: Table, thing: str) -> list[Wording]:
    """The pinned notes again, with whom each was about and its tags, as it was first typed."""
    found = []
    for note in pinned_notes(moment, table, thing):
        details = Details(moment.log.entry(note.entry).intent.details)
        found.append(Wording(note.entry, note.text, details.words("about"), details.words("tag")))
    return found


def notes_about(moment: Moment, things: Collection[str], reach: int) -> dict[str, list[Note]]:
    """For each thing: what is pinned, and then the latest few among that many entries."""
    latest: dict[str, list[Note]] = {thing: [] for thing in things}
    for record in islice(moment.standing(), reach):
        if record.intent.verb == "note" and not record.intent.details.get("pin"):
            for thing in (thing for note in record.each(Noted) for thing in note.about if thing in latest):
                if len(latest[thing]) < _LATEST and (text := moment.prose(record)) != STRUCK:
                    latest[thing].insert(0, Note(record.number, text))
    return {thing: [*pinned_notes(moment, moment.table, thing), *notes] for thing, notes in latest.items()}

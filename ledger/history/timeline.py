"""Reading the log backward into the story as it now stands.

Whatever changes an entry comes after it, so a backward pass knows each entry's latest version on reaching it.
That needs no index, and costs only the distance read.
"""

from collections.abc import Iterable, Iterator

from msgspec import structs

from ledger.entries import BOOKKEEPING, Entry, Record, Status, Version
from ledger.events import Change


def as_typed(entry: Entry) -> Version:
    """The entry's own first version. If it restated others, its `events` are the net change, not its own."""
    own = next((version for version in entry.versions if version.number == entry.number), None)
    return own or Version(
        entry.number, entry.intent, entry.events, entry.waived, prose=entry.number if entry.prose else 0
    )


def records(backward: Iterable[Entry], session: int, in_session: bool) -> Iterator[Record]:
    """Every entry in its latest version, newest first by number. The arguments give the session at the top."""
    undone: dict[int, bool] = {}
    latest: dict[int, tuple[Version, int]] = {}
    for entry in backward:
        verb, number = entry.intent.verb, entry.number
        if verb in ("undo", "redo"):
            undone.setdefault(entry.intent.target, verb == "undo")
        # Undo works as a stack, so skipping an undone correction leaves just the versions from before it.
        if not (is_undone := undone.pop(number, False)):
            for version in entry.versions:
                latest.setdefault(version.number, (version, number))
        version, revised_by = latest.pop(number) if number in latest else (as_typed(entry), number)
        status: Status = "undone" if is_undone else "reverted" if version.reverted else "standing"
        yield Record(
            *structs.astuple(version),
            entry=entry,
            status=status,
            revised_by=0 if revised_by == number else revised_by,
            session=session,
            in_session=in_session or (verb == "end" and status == "standing" and not version.intent.what),
        )
        if status == "standing" and verb in ("start", "end") and not entry.before:
            session, in_session = _session_before(version, session, in_session)


def story(backward: Iterable[Entry], session: int, in_session: bool) -> Iterator[Record]:
    """The entries that have a place in the story, last first. Reverted ones keep their place; undone ones have none."""
    late: dict[int, list[Record]] = {}
    for record in records(backward, session, in_session):
        if record.status == "undone" or record.intent.verb in BOOKKEEPING:
            continue
        if record.entry.before:
            late.setdefault(record.entry.before, []).append(record)
            continue
        stack = [record]
        while stack:
            record = stack.pop()
            stack += reversed(late.pop(record.number, ()))
            bounds = record.status == "standing" and record.intent.verb in ("start", "end")
            inside = in_session or (bounds and not record.intent.what)
            if (record.session, record.in_session) != (session, inside):
                record = structs.replace(record, session=session, in_session=inside)
            yield record
            if bounds:
                session, in_session = _session_before(record, session, in_session)


def _session_before(version: Version, session: int, in_session: bool) -> tuple[int, bool]:
    if version.intent.verb == "start":
        # A forced start closes the session that was open.
        skipped = (
            event.after - event.before - 1
            for event in version.each(Change)
            if event.path == "session.number" and isinstance(event.after, int) and isinstance(event.before, int)
        )
        return session - 1 - next(skipped, 0), "session-open" in version.waived
    return session, in_session or not version.intent.what

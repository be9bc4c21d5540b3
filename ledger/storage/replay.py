"""The forward pass: one loop over the rows, with no rules in it, checking each `before` on the way."""

from collections.abc import Callable

from msgspec import Struct, json

from ledger.errors import Damaged
from ledger.state import State
from ledger.storage import hash_chain
from ledger.storage.log import Log
from ledger.values import Value, show


class Head(Struct, frozen=True):
    """The ledger as of one entry. Its state is never changed in place."""

    number: int = 0
    hash: bytes = hash_chain.FIRST
    undo: int = 0
    redo: int = 0
    state: State = {}


class _Step(Struct, gc=False):
    path: str = ""
    before: Value = None
    after: Value = None


class Outline(Struct, gc=False):
    """Only what replay needs of an entry. The decoder skips the rest without building it."""

    number: int
    events: tuple[_Step, ...] = ()
    undo: int = 0
    redo: int = 0
    label: str = ""
    prose: str = ""


_OUTLINES = json.Decoder(Outline)


def replay(log: Log, head: Head, last: int, on_page: Callable[[list[Outline]], object] | None = None) -> Head:
    """From `head` on to entry `last`."""
    state = dict(head.state)
    take = state.pop
    for first, rows in log.pages(head.number + 1, last, "Replaying"):
        outlines = log.decode(_OUTLINES, first, rows)
        for number, outline in enumerate(outlines, first):
            if outline.number != number:
                raise log.damaged(number, "the entry is out of order")
            for step in outline.events:
                if path := step.path:
                    if (held := take(path, None)) != (step.before or None):
                        raise log.damaged(number, f"it has {path} as {show(step.before)}, which was {show(held)}")
                    if step.after:
                        state[path] = step.after
        if on_page:
            on_page(outlines)
        head = Head(outlines[-1].number, hash_chain.hash_of(rows[-1]), outlines[-1].undo, outlines[-1].redo, state)
    return head


def check_prose(log: Log, outlines: list[Outline]) -> None:
    if not (spoken := [outline for outline in outlines if outline.prose]):
        return
    try:
        rows = log.prose_rows(spoken[0].number, spoken[-1].number)
    except Damaged:
        raise log.damaged(spoken[0].number, "its words can't be read") from None
    for outline in spoken:
        if outline.number not in rows:
            raise log.damaged(outline.number, "its words are missing, and were never struck")
        salt, text = rows[outline.number]
        if text is not None and hash_chain.prose_digest(salt or b"", text) != outline.prose:
            raise log.damaged(outline.number, "its words have been changed")

"""What a write hands back."""

import os

from msgspec import Struct

from ledger import secrecy
from ledger.entries import Entry, Version
from ledger.forms import Hint
from ledger.history.draft import Draft
from ledger.history.moment import STRUCK, Moment
from ledger.history.restate import Consequences
from ledger.history.veil import Veil
from ledger.model.details import Details
from ledger.model.table import Table
from ledger.storage import hash_chain

_PLAY = frozenset({"roll", "use", "mark", "gain", "clear", "spend", "harm", "heal"})


class ForTheGM(str):
    """A hint that no player is told."""


class Written(Struct, frozen=True):
    """One entry, with the table on either side. `subject` is the entry itself, or the one that it acted on."""

    entry: Entry
    subject: Version
    prose: str
    before: Table
    after: Table
    hints: tuple[str, ...] = ()
    consequences: Consequences | None = None


class Receipt(Struct):
    """`written` has one item, except after `undo 3` and the like. In a dry run nothing was kept."""

    written: list[Written]
    dry_run: bool = False
    notices: list[str] = []

    @property
    def entry(self) -> int:
        """The number of the last entry written."""
        return self.written[-1].entry.number


def _is_held_back(draft: Draft, before: Moment) -> bool:
    """Whether it is an open note that the players won't see all the same."""
    intent = draft.subject.intent
    if intent.verb != "note" or not draft.prose or intent.details.get("secret"):
        return False
    veil = Veil(before.table)
    return veil.is_spoken_of(draft.prose) or any(map(veil.hides_thing, Details(intent.details).words("about")))


def written_from(draft: Draft, before: Moment, time: int, by: str, label: str) -> tuple[Written, bytes]:
    """The entry that a draft comes to, and the salt of its prose."""
    number, intent, subject, hints = before.number + 1, draft.intent, draft.subject, list(draft.hints)
    if intent.verb in ("roll", "use") and before.table.game.move(intent.what).anonymous:
        by = label = ""
    elif intent.verb in _PLAY and not draft.before and not draft.state.get("session.open"):
        hints.append(Hint("No session is open. Begin one with", "start"))
    if _is_held_back(draft, before):
        hints.append(ForTheGM("Held back from the players, until the secret that it speaks of is revealed."))
    elif draft.prose and secrecy.sounds_secret(draft.prose, subject.intent):
        hints.append(Hint("The players can read this. To hide it", "amend", subject.number, secret=True))
    salt = os.urandom(16) if draft.prose else b""
    digest = hash_chain.prose_digest(salt, draft.prose.encode()) if draft.prose else ""
    stacks = draft.stacks or (number, 0)
    entry = Entry(
        number, time, intent, draft.events, *stacks, by, label, draft.before, draft.waived, digest, draft.versions
    )
    prose = before.prose(subject, draft.prose or (STRUCK if intent.verb == "strike" else None))
    after = Table(draft.rules or before.rulebooks.game(draft.state), draft.state)
    return Written(entry, subject, prose, before.table, after, tuple(hints), draft.consequences), salt

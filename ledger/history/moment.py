"""The campaign as the table saw it after one entry. Every projection reads one of these."""

import copy
import re
from collections.abc import Iterator
from functools import cached_property

from ledger import secrecy
from ledger.entries import CORRECTIONS, Entry, Record, Version
from ledger.errors import NotUnderstood, Refused
from ledger.forms import Hint
from ledger.history import timeline
from ledger.history.rulebooks import Rulebooks
from ledger.language.phrase import Past
from ledger.model.table import SettledTable, Table
from ledger.names import slug, unknown
from ledger.state import TITLE, rewind
from ledger.storage import caches
from ledger.storage.log import Log
from ledger.storage.replay import Head
from ledger.values import is_number, to_number

STRUCK = "[struck]"
SECRET = "[secret]"
_SESSION = re.compile(r"[sS][0-9]+")


class Moment:
    """Reads lazily and never writes. Secret notes are left out unless `secrets` is set."""

    def __init__(self, log: Log, rulebooks: Rulebooks, head: Head, secrets: bool = False) -> None:
        self.log, self.rulebooks, self.head, self.secrets = log, rulebooks, head, secrets
        self.number = head.number
        self.table: Table = SettledTable(rulebooks.game(head.state), head.state)
        self._secret_now: _SecretNow | None = None  # only for a moment in the past
        self._latest_read: Record | None = None  # a spoken line asks for the last entry after every key

    @property
    def title(self) -> str:
        return str(self.head.state.get(TITLE, ""))

    @property
    def session(self) -> int:
        return self.table.number("session.number")

    @property
    def is_open(self) -> bool:
        """Whether a session is under way."""
        return self.table.flag("session.open")

    @property
    def game(self) -> str:
        """The id of the game being played."""
        return self.table.game.id

    @property
    def game_name(self) -> str:
        return self.table.game.name

    @property
    def past(self) -> Past:
        """What a command that is entered at this moment may refer back to."""
        return Past(self.entry_named, self.standing)

    def records(self) -> Iterator[Record]:
        """Every entry, newest first, with what became of it."""
        return self._visible(timeline.records(*self._top()))

    def places(self) -> Iterator[Record]:
        """The story, last first, with reverted entries and secrets in their places."""
        return timeline.story(*self._top())

    def standing(self) -> Iterator[Record]:
        """The standing timeline, last first."""
        return self._visible(record for record in self.places() if not record.reverted)

    def record(self, number: int) -> Record:
        if not (self._latest_read and self._latest_read.number == number):
            self._latest_read = next(record for record in timeline.records(*self._top()) if record.number == number)
        return self._latest_read

    def prose(self, version: Version, unstored: str | None = None) -> str:
        """Its words, as far as they may be shown. `unstored` are words that the log doesn't have yet."""
        if not version.prose:
            return ""
        if self.hides(version):
            return SECRET
        text = unstored or self.log.prose(version.prose)
        return STRUCK if text is None else text

    def labelled(self, label: str) -> int | None:
        """The newest entry with this label."""
        return caches.labelled(self.log, slug(label), self.number) if slug(label) else None

    def labels(self) -> list[str]:
        """The latest, as they are typed: with an `@` only where the bare word means something else."""
        return [f"@{label}" if _is_taken(label) else label for label in caches.labels(self.log)]

    def entry_named(self, name: str) -> int:
        """By number, by `last` or by its label. A label may have an `@` before it, which PowerShell would swallow."""
        if not name.startswith("@") and slug(name) == "last":
            if not self.head.undo:
                raise Refused("There is no last entry yet.")
            return self._last
        if not is_number(name := name.removeprefix("#")):
            if found := self.labelled(name):
                return found
            hint = Hint("Name an entry by its number, by last, or by the label= that it was given. See", "log")
            raise unknown(name.removeprefix("@"), self.labels(), "entry", hint)
        if not 1 <= (number := to_number(name)) <= self.number:
            raise NotUnderstood(f"There is no #{number}; entries run from 1 to {self.number}.", Hint("See", "log"))
        return number

    def session_named(self, name: int | str) -> int:
        """From `3` or `s3`."""
        number = name if isinstance(name, int) else to_number(name.lower().removeprefix("s"), "A session")
        if not 1 <= number <= self.session:
            played = f"sessions run from 1 to {self.session}" if self.session else "none has been started"
            raise NotUnderstood(f"There is no session {number}; {played}.")
        return number

    def at(self, name: int | str) -> "Moment":
        """As the table saw it after an entry, or at the end of a session such as `s3`."""
        name = str(name)
        number = self._end_of(self.session_named(name)) if _SESSION.fullmatch(name) else self.entry_named(name)
        state = dict(self.head.state)
        for entry in self.log.backward(self.number):
            if entry.number == number:
                break
            rewind(state, entry.events)
        moment = Moment(self.log, self.rulebooks, Head(number, b"", entry.undo, entry.redo, state), self.secrets)
        moment._secret_now = self._secret_now or _SecretNow(self)
        return moment

    def without_secrets(self) -> "Moment":
        moment = copy.copy(self)
        moment.secrets = False
        return moment

    def is_secret(self, version: Version) -> bool:
        """Whether this wording of a note is. The first release stored `#secret` as typed, with no detail to say so."""
        if version.intent.verb != "note" or "secret" in version.intent.details:
            return version.secret
        return secrecy.is_marked(self.log.prose(version.prose) or "", version.intent.details)

    def hides(self, version: Version) -> bool:
        """What is secret now is secret at every moment."""
        if self.secrets or version.intent.verb != "note":
            return False
        return self.is_secret(version) or (self._secret_now is not None and version.number in self._secret_now)

    @cached_property
    def _last(self) -> int:
        """A spoken line asks after every key."""
        intent = self.log.entry(self.head.undo).intent
        return intent.target if intent.verb in CORRECTIONS else self.head.undo

    def _end_of(self, session: int) -> int:
        """Its `end`, or if it was left open, the last entry before the next began."""
        bound = self.number
        for record in self.places():
            if record.session < session:
                raise not_kept_here(session)
            if record.session == session and record.in_session:
                return (
                    record.number
                    if record.intent.verb == "end" and not record.intent.what and not record.entry.before
                    else bound
                )
            if not record.entry.before:
                bound = record.number - 1
        return bound

    def _top(self) -> tuple[Iterator[Entry], int, bool]:
        return self.log.backward(self.number), self.session, self.is_open

    def _visible(self, records: Iterator[Record]) -> Iterator[Record]:
        return (record for record in records if not self.hides(record))


def not_kept_here(session: int) -> NotUnderstood:
    return NotUnderstood(f"Session {session} was played without tally, so it has no entries.", Hint("See", "log"))


def _is_taken(word: str) -> bool:
    return word == "last" or is_number(word) or _SESSION.fullmatch(word) is not None


class _SecretNow:
    """The notes that are secret at present. The log is read back only as far as the oldest that is asked about."""

    def __init__(self, present: Moment) -> None:
        self._present, self._unread = present, timeline.records(*present._top())
        self._reached, self._found = present.number + 1, set[int]()

    def __contains__(self, number: int) -> bool:
        while self._reached > number:
            record = next(self._unread)
            self._reached = record.number
            if self._present.is_secret(record):
                self._found.add(record.number)
        return number in self._found

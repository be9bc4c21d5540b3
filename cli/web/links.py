"""The table's private links, and what else must outlive a restart. It is kept with the user's settings.

None of it is in the campaign, so no backup or export holds a link.
"""

import hashlib
import hmac
import os
import secrets
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, Self

from platformdirs import user_config_path

from ledger import Moment, UnusableFile
from ledger.errors import reason

_REMEMBERED = 2_000  # answers, which is many evenings' worth
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS links (owner TEXT PRIMARY KEY, key TEXT, taken TEXT);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value INTEGER);
CREATE TABLE IF NOT EXISTS answers (owner TEXT, key TEXT, entry INTEGER, hash BLOB, reply BLOB, UNIQUE (owner, key));
"""


class Audience(NamedTuple):
    """`who` is a character's handle, `gm`, or empty for the screen that everyone shares."""

    who: str

    @property
    def is_a_player(self) -> bool:
        return self.who not in ("", "gm")


SHARED, GM = Audience(""), Audience("gm")


class Answer(NamedTuple):
    """The reply to a post, with the entry that it ended on."""

    entry: int
    hash: bytes
    reply: bytes


def settings_file(campaign: Path, moment: Moment) -> Path:
    """A new campaign in an old one's place has its own."""
    identity = hashlib.sha256(os.fsencode(campaign.resolve()) + moment.log.hash_at(1)).hexdigest()
    return user_config_path("tally", appauthor=False) / "tables" / f"{identity[:32]}.db"


class Links:
    """Any thread may use it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._lock = connection, Lock()
        connection.executescript(_SCHEMA)
        self._keys: dict[str, str] = dict(self._run("SELECT owner, key FROM links"))
        self.taken: dict[str, str] = dict(self._run("SELECT owner, taken FROM links WHERE taken != ''"))

    @classmethod
    def open(cls, file: Path | None) -> Self:
        """With no file, nothing is kept."""
        try:
            if file:
                file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            return cls(sqlite3.connect(file or ":memory:", isolation_level=None, check_same_thread=False))
        except (OSError, sqlite3.Error) as error:
            raise UnusableFile(
                f"The table's links can't be kept in {file}: {reason(error)}.",
                "Delete that file, or make its folder writable.",
            ) from None

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def key(self, audience: Audience) -> str:
        if audience.who not in self._keys:
            key = secrets.token_urlsafe(16)
            self._run("INSERT OR REPLACE INTO links VALUES (?, ?, '')", audience.who, key)
            self._keys[audience.who] = key
        return self._keys[audience.who]

    def audience(self, key: str) -> Audience | None:
        given = key.encode(errors="replace")
        return next(
            (Audience(who) for who, its in list(self._keys.items()) if hmac.compare_digest(given, its.encode())), None
        )

    def take(self, who: str, token: str) -> bool:
        """False if someone else has the seat. Whoever took it may ask again with the same `token`."""
        if who not in self.taken:
            self.key(Audience(who))
            self._run("UPDATE links SET taken = ? WHERE owner = ?", token, who)
            self.taken[who] = token
        return self.taken[who] == token

    def free(self, who: str) -> None:
        """Its link stops working."""
        self._run("DELETE FROM links WHERE owner = ?", who)
        self._keys.pop(who, None)
        self.taken.pop(who, None)

    def renew(self) -> None:
        for who in list(self._keys):
            self.free(who)

    def setting(self, name: str) -> int:
        """Read afresh each time, since the prompt may have changed it."""
        return next((value for (value,) in self._run("SELECT value FROM settings WHERE name = ?", name)), 0)

    def set(self, name: str, value: int) -> None:
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def answer(self, audience: Audience, key: str) -> Answer | None:
        rows = self._run("SELECT entry, hash, reply FROM answers WHERE owner = ? AND key = ?", audience.who, key)
        return Answer(*rows[0]) if rows else None

    def remember(self, audience: Audience, key: str, answer: Answer) -> None:
        self._run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", audience.who, key, *answer)
        if not answer.entry % 100:
            self._run("DELETE FROM answers WHERE rowid <= (SELECT max(rowid) FROM answers) - ?", _REMEMBERED)

    def _run(self, statement: str, *values: object) -> Sequence[Any]:
        with self._lock:
            try:
                return self._connection.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                raise UnusableFile(
                    f"The table's settings can't be used: {error}.", "Check that the disk has room."
                ) from None

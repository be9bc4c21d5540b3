"""A campaign: open it, run commands on it, and take moments of it for the projections to read."""

import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import Self

from ledger.entries import CORRECTIONS, Entry, Intent
from ledger.errors import Damaged, Refused, TallyError
from ledger.games import GAMES, load_game
from ledger.history import strike, undo
from ledger.history.draft import Draft, Steering
from ledger.history.line import version_from
from ledger.history.moment import Moment
from ledger.history.rulebooks import Rulebooks
from ledger.history.writing import Writer
from ledger.language.command import Command, parse
from ledger.language.resolve import USAGE
from ledger.names import choose, slug, unknown
from ledger.newer_words import newer_words
from ledger.receipt import Receipt, Written
from ledger.rules.decide import decide
from ledger.rules.play import Dice, Terms
from ledger.storage import backups, caches, hash_chain
from ledger.storage.log import Log, Progress
from ledger.storage.replay import Head, replay
from ledger.storage.store import Store, create
from ledger.values import short_text

StrPath = str | PathLike[str]
WRITING_VERBS = (*USAGE, "undo", "redo", "revert", "restore", "amend", "strike")
_FLAGS = ("force", "dry-run", "cascade", "keep", "accept", "as")
_PLAY = frozenset({"roll", "use", "mark", "gain", "clear", "spend", "harm", "heal"})
_SYSTEM_RANDOM = random.SystemRandom()


class _Rehearsed(Exception):
    """Rolls a dry run back."""


class Campaign:
    """One campaign file, for one thread. Any number of processes may have it open.

    `dice`, `clock` and `progress` may be replaced: by default tally rolls from the system's randomness.
    """

    def __init__(self, store: Store) -> None:
        self.dice: Dice = lambda sides: _SYSTEM_RANDOM.randint(1, sides)
        self.clock: Callable[[], float] = time.time
        self._store, self._log = store, Log(store)
        self._rulebooks = Rulebooks(self._log)
        self._head: Head | None = None
        self._snapshot_at: int | None = None  # None if the caches need mending
        self._after_commit: dict[str, Callable[[], str]] = {}
        self._notices: list[str] = []

    @classmethod
    def open(cls, path: StrPath) -> Self:
        return cls(Store.open(Path(path)))

    @classmethod
    def create(cls, path: StrPath, game: str, name: str = "", then: Callable[[Self], object] | None = None) -> Self:
        """The file appears whole or not at all, with whatever `then` enters into it."""
        path = Path(path)

        def fill(store: Store) -> None:
            campaign = cls(store)._begin(game, name or path.stem)
            if then:
                with campaign.batch():
                    then(campaign)
                    campaign._after_commit.pop("backup", None)

        create(path, fill)
        return cls.open(path)

    @classmethod
    def in_memory(cls, game: str, name: str = "") -> Self:
        return cls(Store.blank(None))._begin(game, name)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    @property
    def path(self) -> Path | None:
        return self._store.path

    @property
    def progress(self) -> Progress:
        return self._log.progress

    @progress.setter
    def progress(self, progress: Progress) -> None:
        self._log.progress = progress

    def now(self, *, secrets: bool = False) -> Moment:
        """The present, with whatever other processes have written."""
        head = self._head if self._store.writing and self._head else self._catch_up()
        return Moment(self._log, self._rulebooks, head, secrets)

    def at(self, entry: int | str, *, secrets: bool = False) -> Moment:
        """As the table saw it after an entry (`41`, `"@label"`, `"last"`) or at the end of a session (`"s3"`)."""
        return self.now(secrets=secrets).at(entry)

    def run(
        self,
        command: str | Command,
        *,
        force: bool = False,
        dry_run: bool = False,
        cascade: bool = False,
        keep: bool = False,
        by: str = "",
    ) -> Receipt:
        """Run one command that writes, in the words typed after `tally`. Its flags may be in the line too."""
        command = parse(command) if isinstance(command, str) else command
        flags, details = command.flags, dict(command.details)
        for flag in flags:
            if flag not in _FLAGS:
                raise unknown(flag, _FLAGS, "flag", f"A write takes {', '.join('--' + name for name in _FLAGS)}.")
        verb = writing_verb(command.verb)
        label = details.pop("label", "")
        if "before" in details and verb not in USAGE:
            raise Refused(f"{verb} can't go before another entry.")
        steering = Steering(force or "force" in flags, cascade or "cascade" in flags, keep or "keep" in flags)
        dry_run = dry_run or "dry-run" in flags or (verb == "reconcile" and "accept" not in flags)
        drafts = self._drafts(Command(verb, command.words, details), steering)
        return self._write(drafts, dry_run, by or flags.get("as", ""), label)

    def enter(
        self,
        intent: Callable[[Moment], Intent],
        *,
        force: bool = False,
        dry_run: bool = False,
        by: str = "",
        label: str = "",
    ) -> Receipt:
        """Write an entry that no typed line can express. Its intent is made under the write lock."""

        def drafts() -> Iterator[Draft]:
            moment = self.now()
            yield Writer(moment, Command("import"), Steering(force), self.dice).place(intent(moment))

        return self._write(drafts(), dry_run, by, label)

    @contextmanager
    def batch(self, *, dry_run: bool = False) -> Iterator[None]:
        """Everything run inside is kept, or none of it. Holds the write lock throughout."""
        outermost, head, snapshot_at = not self._store.writing, self._head, self._snapshot_at
        chores = dict(self._after_commit)
        try:
            with self._store.transaction():
                if outermost:
                    head, snapshot_at = self._catch_up(), self._snapshot_at
                    if self._snapshot_at is None or not caches.are_in_place(self._log):
                        self._mend()
                yield
                if dry_run:
                    raise _Rehearsed
                if outermost and self._head and self._head.number - (self._snapshot_at or 0) >= caches.SNAPSHOT_EVERY:
                    caches.save_snapshot(self._log, self._head)
                    self._snapshot_at = self._head.number
        except BaseException as stop:
            self._head, self._snapshot_at, self._after_commit = head, snapshot_at, chores
            self._rulebooks.forget()
            if isinstance(stop, _Rehearsed):
                return
            raise
        if outermost:
            chores, self._after_commit = self._after_commit, {}
            self._notices = [notice for chore in chores.values() if (notice := _attempt(chore))]

    def rebuild(self) -> int:
        """Replay the log into fresh caches. Returns the number of entries."""
        with self._store.transaction():
            return self._mend().number

    def _mend(self) -> Head:
        self._head = caches.rebuild(self._log)
        self._snapshot_at = self._head.number
        return self._head

    def _catch_up(self) -> Head:
        if self._head is None:
            snapshot = caches.load_snapshot(self._log)
            self._snapshot_at = snapshot.number if snapshot else None
            self._head = snapshot or Head()
        if (last := self._store.last()) > self._head.number:
            self._head = replay(self._log, self._head, last)
        if not self._head.number:
            raise Damaged(f"{self._store.name} is damaged: it has no entries.", "Open a backup instead.", entry=1)
        return self._head

    def _begin(self, game: str, name: str) -> Self:
        rules = load_game(choose(game, GAMES, "game"))
        intent = Intent("new", what=rules.id, details={"name": short_text(name, "That name") or rules.name})
        play = decide(rules, {}, intent, Terms(1))
        with self._store.transaction():
            self._log.append(Entry(1, int(self.clock()), intent, version_from(play).events), Head().hash)
            self._mend()
        return self

    def _drafts(self, command: Command, steering: Steering) -> Iterator[Draft]:
        """Each is made only when the one before has been appended."""
        if command.verb in ("undo", "redo"):
            for _ in range(undo.steps(self.now(), command)):
                yield undo.undo(self.now()) if command.verb == "undo" else undo.redo(self.now())
        elif command.verb == "strike":
            draft = strike.strike(self.now(), command)
            self._after_commit[f"strike {draft.subject.number}"] = lambda: backups.scrub(
                self._log, draft.subject.number, self.open
            )
            yield draft
        else:
            writer = Writer(self.now(), command, steering, self.dice)
            yield writer.correct() if command.verb in CORRECTIONS else writer.enter()

    def _write(self, drafts: Iterator[Draft], dry_run: bool, by: str, label: str) -> Receipt:
        receipt, by = Receipt([], dry_run), by and short_text(by, "That name")
        label = label and slug(short_text(label, "The label"))
        # Inside a batch there is nothing to roll back: a command is refused before anything of it is stored.
        with nullcontext() if self._store.writing and not dry_run else self.batch(dry_run=dry_run):
            receipt.written += [self._append(draft, by, label) for draft in drafts]
        receipt.notices, self._notices = self._notices, []
        return receipt

    def _append(self, draft: Draft, by: str, label: str) -> Written:
        before, intent, hints = self.now(), draft.intent, draft.hints
        number = before.number + 1
        move = before.table.game.moves.get(intent.what) if intent.verb in ("roll", "use") else None
        if move and move.anonymous:
            by = label = ""
        elif intent.verb in _PLAY and not draft.before and not draft.state.get("session.open"):
            hints = [*hints, "No session is open. Begin one with: tally start"]
        salt = os.urandom(16) if draft.prose else b""
        digest = hash_chain.prose_digest(salt, draft.prose.encode()) if draft.prose else ""
        stacks = draft.stacks or (number, 0)
        entry = Entry(
            number,
            int(self.clock()),
            intent,
            draft.events,
            *stacks,
            by,
            label,
            draft.before,
            draft.waived,
            digest,
            draft.versions,
        )
        self._head = Head(number, self._log.append(entry, before.head.hash), *stacks, draft.state)
        if draft.prose:
            self._log.put_prose(number, salt, draft.prose)
        if label:
            caches.save_label(self._log, label, number)
        if intent.verb == "end" and not intent.what and self.path:
            self._after_commit["backup"] = lambda: backups.after_session(self._log, before.session, number)
        after = self._rulebooks.table(draft.state)
        return Written(
            entry, draft.subject, before.prose(draft.subject), before.table, after, tuple(hints), draft.consequences
        )


def writing_verb(word: str) -> str:
    if word in WRITING_VERBS:
        return word
    return choose(word.replace("fulfill", "fulfil"), WRITING_VERBS, "command that writes", newer=newer_words("verb"))


def _attempt(chore: Callable[[], str]) -> str:
    """The entry is safe by now, so a chore that fails is a notice and not an error."""
    try:
        return chore()
    except TallyError as error:
        advice = error.hints[-1:] if isinstance(error, Damaged) else ()
        return " ".join((f"The entry is saved, but: {error.message}", *advice))

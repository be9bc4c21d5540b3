"""A campaign: open it, run commands on it, and take moments of it for the projections to read."""

import os
import random
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self

from ledger import secrecy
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
from ledger.language.spelling import spell
from ledger.names import choose, slug, unknown
from ledger.newer_words import newer_words
from ledger.receipt import Receipt, Written
from ledger.rules.decide import decide
from ledger.rules.play import Dice, Terms
from ledger.storage import backups, caches, erasing, hash_chain, swaps
from ledger.storage.header import RECOVER
from ledger.storage.log import Log, Progress
from ledger.storage.replay import Head, replay
from ledger.storage.store import SALVAGE, Store, create
from ledger.values import short_text

StrPath = str | PathLike[str]
WRITING_VERBS = (*USAGE, "undo", "redo", "revert", "restore", "amend", "strike")
_FLAGS = ("force", "dry-run", "cascade", "keep", "accept", "rework", "as")
_PLAY = frozenset({"roll", "use", "mark", "gain", "clear", "spend", "harm", "heal"})
_REMEMBERED = 500  # entries, which is more than an evening
_SYSTEM_RANDOM = random.SystemRandom()


class _Rehearsed(Exception):
    """Rolls a dry run back."""


class _Chore(NamedTuple):
    """Work that waits until an entry is safe. `failure` says what was left undone, and `retry` is its command."""

    run: Callable[[], str]
    failure: str
    retry: str


class Campaign:
    """One campaign file, for one thread. Any number of processes may have it open.

    `dice`, `clock` and `progress` may be replaced: by default tally rolls from the system's randomness.
    `notices` is what it has to say about the file, such as that it was replaced. The next receipt takes them.
    """

    def __init__(self, store: Store) -> None:
        self.dice: Dice = lambda sides: _SYSTEM_RANDOM.randint(1, sides)
        self.clock: Callable[[], float] = time.time
        self.notices: list[str] = []
        self._log = Log(store)
        self._rulebooks = Rulebooks(self._log)
        self._head: Head | None = None
        self._snapshot_at: int | None = None  # None if the caches need mending
        self._after_commit: dict[str, _Chore] = {}
        self._acknowledged: deque[swaps.Acknowledged] = deque(maxlen=_REMEMBERED)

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
    def _store(self) -> Store:
        return self._log.store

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
        if not self._store.writing:
            self._follow_the_file()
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
        steering = Steering(
            force or "force" in flags, cascade or "cascade" in flags, keep or "keep" in flags, "rework" in flags
        )
        dry_run = dry_run or "dry-run" in flags or (verb == "reconcile" and "accept" not in flags)
        drafts = self._drafts(Command(verb, command.words, details), steering)
        try:
            return self._write(drafts, dry_run, by or flags.get("as", ""), label)
        except strike.AlreadyStruck as refusal:
            # The first try may have been stopped while it was rewriting a file, which leaves no sign.
            if self.path and not (dry_run or self._store.writing):
                refusal.hints = (self._erase(self.path, refusal.entry), *refusal.hints)
            raise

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
        if outermost := not self._store.writing:
            self._follow_the_file()
        head, snapshot_at, chores = self._head, self._snapshot_at, dict(self._after_commit)
        try:
            with self._store.transaction():
                if outermost:
                    if head and not swaps.holds(self._log, head):
                        raise self._store.swapped()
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
            self.notices += map(_attempt, chores.values())

    def rebuild(self) -> int:
        """Replay the log into fresh caches. Returns the number of entries."""
        if not self._store.writing:
            self._follow_the_file()
        with self._store.transaction():
            return self._mend().number

    def _follow_the_file(self) -> None:
        """Others may have written to it, which is usual, or put another file in its place."""
        if not (location := self._store.location):
            return
        if not self._store.has_changed and (self._head is None or swaps.holds(self._log, self._head)):
            return
        if notice := swaps.follow(self._log, location, self._head, self._acknowledged):
            self._acknowledged.clear()
            self.notices.append(notice)
            self._head = None
            self._rulebooks.forget()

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
            raise Damaged(f"{self._store.name} is damaged: it has no entries.", RECOVER, entry=1)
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
            if path := self.path:
                number = draft.subject.number
                chore = _Chore(partial(self._erase, path, number), "the words aren't all erased", f"strike {number}")
                self._after_commit[chore.retry] = chore
            yield draft
        else:
            writer = Writer(self.now(), command, steering, self.dice)
            yield writer.correct() if command.verb in CORRECTIONS else writer.enter()

    def _erase(self, path: Path, number: int) -> str:
        def strike_in(backup: Path) -> None:
            with self.open(backup) as campaign:
                with campaign.batch(), suppress(Refused):
                    campaign.run(f"strike {number}")
                    campaign._after_commit.clear()
                erasing.rewrite(campaign._log)

        return erasing.erase(self._log, path, number, strike_in)

    def _write(self, drafts: Iterator[Draft], dry_run: bool, by: str, label: str) -> Receipt:
        receipt, by = Receipt([], dry_run), by and short_text(by, "That name")
        label = label and slug(short_text(label, "The label"))
        # Inside a batch there is nothing to roll back: a command is refused before anything of it is stored.
        with nullcontext() if self._store.writing and not dry_run else self.batch(dry_run=dry_run):
            receipt.written += [self._append(draft, by, label) for draft in drafts]
        if not self._store.writing:
            receipt.notices, self.notices = self.notices, []
            if self._head and not dry_run:
                command = str(spell(receipt.written[-1].entry.intent))
                self._acknowledged.append(swaps.Acknowledged(receipt.entry, self._head.hash, command))
        return receipt

    def _append(self, draft: Draft, by: str, label: str) -> Written:
        before, intent, hints = self.now(), draft.intent, draft.hints
        number = before.number + 1
        move = before.table.game.moves.get(intent.what) if intent.verb in ("roll", "use") else None
        if move and move.anonymous:
            by = label = ""
        elif intent.verb in _PLAY and not draft.before and not draft.state.get("session.open"):
            hints = [*hints, "No session is open. Begin one with: tally start"]
        if secrecy.sounds_secret(draft.prose, draft.subject.intent):
            hints = [*hints, f"The players can read this. To hide it: tally amend {draft.subject.number} secret=yes"]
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
        if intent.verb == "end" and not intent.what and (path := self.path):
            back_up = partial(backups.after_session, self._log, path, before.session, number)
            self._after_commit["backup"] = _Chore(back_up, "no backup was made", "backup")
        after = self._rulebooks.table(draft.state)
        return Written(
            entry, draft.subject, before.prose(draft.subject), before.table, after, tuple(hints), draft.consequences
        )


def writing_verb(word: str) -> str:
    if word in WRITING_VERBS:
        return word
    return choose(word.replace("fulfill", "fulfil"), WRITING_VERBS, "command that writes", newer=newer_words("verb"))


def _attempt(chore: _Chore) -> str:
    """The entry is safe by now, so a chore that fails is a notice and not an error."""
    try:
        return chore.run()
    except TallyError as error:
        advice = SALVAGE if isinstance(error, Damaged) else f"Once that is put right: tally {chore.retry}"
        return f"The entry is saved, but {chore.failure}. {error.message} {advice}"

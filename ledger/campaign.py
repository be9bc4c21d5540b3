"""A campaign: open it, run commands on it, and take moments of it for the projections to read."""

import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import ClassVar, Self

from msgspec import Struct

from ledger.actions import verbs
from ledger.actions.decide import decide
from ledger.command import Command, parse
from ledger.engine.play import Dice, Terms
from ledger.entries import Entry, Intent
from ledger.errors import Damaged, Refused, TallyError
from ledger.forms import Form, Hint, form
from ledger.games import GAMES, load_game
from ledger.history import strike
from ledger.history.draft import Draft, Steering
from ledger.history.line import version_from
from ledger.history.moment import Moment
from ledger.history.rulebooks import Rulebooks
from ledger.history.writing import Drafter
from ledger.manners import MANNERS, Manner
from ledger.names import choose, slug, unknown
from ledger.newer_words import newer_words
from ledger.receipt import Receipt, written_from
from ledger.spelling import spell
from ledger.storage import caches, swaps
from ledger.storage.header import RECOVER
from ledger.storage.log import Log, Progress
from ledger.storage.replay import Head, replay
from ledger.storage.store import SALVAGE, Store, create
from ledger.values import short_text

StrPath = str | PathLike[str]
WRITING_VERBS = tuple(MANNERS)
_FLAGS = ("force", "dry-run", "cascade", "keep", "accept", "rework", "as")
_REMEMBERED = 500  # entries, which is more than an evening
_SYSTEM_RANDOM = random.SystemRandom()


class _Rehearsed(Exception):
    """Rolls a dry run back."""


class _Chore(Struct, frozen=True):
    """Work that waits until an entry is safe. `failure` says what was left undone, and `retry` is its command."""

    run: Callable[[], str]
    failure: str
    retry: Form


class Campaign:
    """One campaign file, for one thread. Any number of processes may have it open.

    `dice`, `clock` and `progress` may be replaced: by default tally rolls from the system's randomness.
    `notices` is what it has to say about the file, such as that it was replaced. The next receipt takes them.
    """

    verbs: ClassVar[Mapping[str, Manner]] = MANNERS  # those that `run` takes

    def __init__(self, store: Store) -> None:
        self.dice: Dice = lambda sides: _SYSTEM_RANDOM.randint(1, sides)
        self.clock: Callable[[], float] = time.time
        self.notices: list[str] = []
        self._log = Log(store)
        self._rulebooks = Rulebooks(self._log)
        self._head: Head | None = None
        self._present: Moment | None = None  # kept, so that what is worked out from it lasts from one key to the next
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
        if not (writing := self._store.writing):
            self._follow_the_file()
        head = self._head if writing and self._head else self._catch_up()
        if not (self._present and self._present.head is head and self._present.secrets == secrets):
            self._present = Moment(self._log, self._rulebooks, head, secrets)
        return self._present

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
        if "before" in details and verb not in verbs.TYPED:
            raise Refused(f"{verb} can't go before another entry.")
        steering = Steering(
            force or "force" in flags, cascade or "cascade" in flags, keep or "keep" in flags, "rework" in flags
        )
        dry_run = dry_run or "dry-run" in flags or (verb == "reconcile" and "accept" not in flags)
        drafter = Drafter(Command(verb, command.words, details), steering)
        try:
            return self._write(drafter, dry_run, by or flags.get("as", ""), label)
        except strike.AlreadyStruck as refusal:
            # The first try may have been stopped while it was rewriting a file, which leaves no sign.
            if self.path and not (dry_run or self._store.writing):
                refusal.hints = (self._erase(self.path, refusal.entry), *refusal.hints)
            raise

    def submit(
        self,
        intent: Intent,
        text: str = "",
        *,
        force: bool = False,
        dry_run: bool = False,
        cascade: bool = False,
        keep: bool = False,
        by: str = "",
        label: str = "",
        before: int | str = "",
    ) -> Receipt:
        """Write one intent, which is checked as fully as a typed line. `text` is a note's or a proposal's words."""
        intent, steering = verbs.well_formed(intent), Steering(force, cascade, keep)
        return self._write(Drafter.of_intent(intent, text, before, steering), dry_run, by, label)

    def enter(
        self,
        intent: Callable[[Moment], Intent],
        *,
        force: bool = False,
        dry_run: bool = False,
        by: str = "",
        label: str = "",
    ) -> Receipt:
        """Submit an intent that is made from the present."""
        return self.submit(intent(self.now()), force=force, dry_run=dry_run, by=by, label=label)

    @contextmanager
    def batch(self, *, dry_run: bool = False) -> Iterator[None]:
        """Everything run inside is kept, or none of it. Holds the write lock throughout, unless it is a dry run."""
        if not self._store.writing:
            self._follow_the_file()
        is_apart = dry_run and not self._store.writing
        with self._on_a_copy() if is_apart else nullcontext(), suppress(_Rehearsed), self._transaction():
            yield
            if dry_run:
                raise _Rehearsed

    @contextmanager
    def _on_a_copy(self) -> Iterator[None]:
        file, known = self._store, (self._head, self._snapshot_at)
        with closing(file.copy_in_memory()) as copy:
            self._log.store = copy
            try:
                yield
            finally:
                self._log.store, (self._head, self._snapshot_at) = file, known

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        outermost = not self._store.writing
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
                if outermost and self._head and self._head.number - (self._snapshot_at or 0) >= caches.SNAPSHOT_EVERY:
                    caches.save_snapshot(self._log, self._head)
                    self._snapshot_at = self._head.number
        except BaseException:
            self._head, self._snapshot_at, self._after_commit = head, snapshot_at, chores
            self._rulebooks.forget()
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

    def _erase(self, path: Path, number: int) -> str:
        from ledger.storage import erasing  # only a strike needs it

        def strike_in(backup: Path) -> None:
            with self.open(backup) as campaign:
                with campaign.batch(), suppress(Refused):
                    campaign.run(f"strike {number}")
                    campaign._after_commit.clear()
                erasing.rewrite(campaign._log)

        return erasing.erase(self._log, path, number, strike_in)

    def _write(self, drafter: Drafter, dry_run: bool, by: str, label: str) -> Receipt:
        """A dry run takes no lock: its entries are worked out, and never stored."""
        by, label = by and short_text(by, "That name"), label and slug(short_text(label, "The label"))
        if self._store.writing:
            # Inside a batch there is nothing to roll back: a command is refused before anything of it is stored.
            return self._entered(drafter, dry_run, by, label)[0]
        with nullcontext() if dry_run else self.batch():
            receipt, head = self._entered(drafter, dry_run, by, label)
        receipt.notices, self.notices = self.notices, []
        if not dry_run:
            line = str(spell(receipt.written[-1].entry.intent))
            self._acknowledged.append(swaps.Acknowledged(head.number, head.hash, line))
        return receipt

    def _entered(self, drafter: Drafter, dry_run: bool, by: str, label: str) -> tuple[Receipt, Head]:
        receipt, moment = Receipt([], dry_run), self.now()
        head = moment.head
        for _ in range(drafter.count(moment)):
            moment = moment if head is moment.head else Moment(self._log, self._rulebooks, head)
            draft = drafter.draft(moment, self.dice)
            written, salt = written_from(draft, moment, int(self.clock()), by, label)
            entry = written.entry
            sealed = b"" if dry_run else self._append(entry, draft, salt, moment)
            head = Head(entry.number, sealed, entry.undo, entry.redo, draft.state)
            if not dry_run:
                self._head = head
            receipt.written.append(written)
        return receipt, head

    def _append(self, entry: Entry, draft: Draft, salt: bytes, before: Moment) -> bytes:
        """Store an entry and what goes with it. Returns its hash."""
        sealed = self._log.append(entry, before.head.hash)
        if draft.prose:
            self._log.put_prose(entry.number, salt, draft.prose)
        if entry.label:
            caches.save_label(self._log, entry.label, entry.number)
        for number in draft.erases:
            self._log.erase_prose(number)
        if entry.intent.verb == "strike" and (path := self.path):
            erase, retry = partial(self._erase, path, entry.intent.target), form("strike", entry.intent.target)
            self._after_commit[str(retry)] = _Chore(erase, "the words aren't all erased", retry)
        if entry.intent.verb == "end" and not entry.intent.what and (path := self.path):
            from ledger.storage import backups  # no other write needs it

            back_up = partial(backups.after_session, self._log, path, before.session, entry.number)
            self._after_commit["backup"] = _Chore(back_up, "no backup was made", form("backup"))
        return sealed


def writing_verb(word: str) -> str:
    if word in MANNERS:
        return word
    return choose(word.replace("fulfill", "fulfil"), WRITING_VERBS, "command that writes", newer=newer_words("verb"))


def _attempt(chore: _Chore) -> str:
    """The entry is safe by now, so a chore that fails is a notice and not an error."""
    try:
        return chore.run()
    except TallyError as error:
        advice = SALVAGE if isinstance(error, Damaged) else Hint("Once that is put right", chore.retry)
        return Hint(f"The entry is saved, but {chore.failure}. {error.message} {advice.text}", advice.form)

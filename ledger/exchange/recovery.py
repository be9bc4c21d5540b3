"""Going back to a backup without losing the file that it replaces."""

import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from ledger.campaign import Campaign, StrPath
from ledger.errors import Damaged, NotUnderstood, Refused, UnusableFile, reason
from ledger.exchange.checking import verify
from ledger.forms import Hint
from ledger.names import choose, slug
from ledger.places import backups_of, campaigns_in, journal_of
from ledger.storage import backups, journals
from ledger.storage.log import Log, Progress
from ledger.storage.new_files import new_file
from ledger.storage.store import Store
from ledger.values import quote


class Backup(Struct, frozen=True):
    """`time` is its last entry's, in Unix seconds. `problem` says why it can't be opened, if it can't.

    `behind` counts the entries that only the campaign has, and `ahead` those that only the backup has.
    Both are null if the campaign can't be read.
    """

    file: str
    title: str = ""
    entries: int = 0
    session: int = 0
    time: int = 0
    behind: int | None = None
    ahead: int | None = None
    problem: str = ""


class Backups(Struct, frozen=True):
    """Those of the campaign `file`, oldest first."""

    file: str
    backups: list[Backup]


class Recovered(Struct, frozen=True):
    """`backup` is now the campaign `file`. `set_aside` is where the old file and any journal went."""

    file: str
    backup: Backup
    set_aside: list[str]
    dry_run: bool


def list_backups(path: StrPath) -> Backups:
    """The campaign itself may be damaged or gone."""
    path = Path(path)
    found = [_described(file, path) for file in campaigns_in(backups_of(path))]
    return Backups(str(path), sorted(found, key=lambda backup: (backup.time, backup.entries)))


def recover(path: StrPath, backup: StrPath, *, dry_run: bool = False, progress: Progress | None = None) -> Recovered:
    """`backup` is a file, or the start of a name in the backups folder. It is checked whole, and copied into place."""
    path = Path(path)
    source = _named(path, backup)
    if path.exists() and source.samefile(path):
        raise Refused(f"{source} is the campaign itself.", Hint("See its backups with", "recover"))
    try:
        verify(source, progress)
    except Damaged as damage:
        raise Damaged(
            damage.message, Hint(f"{path} was left as it is. Try another", "recover"), entry=damage.entry
        ) from None
    described = _described(source, path)
    if dry_run:
        return Recovered(str(path), described, [], dry_run)
    with backups.opened(source) as log, new_file(path, replace=True) as draft:
        log.store.query("VACUUM INTO ?", str(draft.absolute()))
        set_aside = _set_aside(path)
    return Recovered(str(path), described, set_aside, dry_run)


def _named(path: Path, backup: StrPath) -> Path:
    if Path(backup).is_file() or len(Path(backup).parts) > 1:
        return Path(backup)
    files = {slug(file.stem): file for file in campaigns_in(backups_of(path))}
    word, hint = slug(str(backup).removesuffix(".tally")), Hint("See them with", "recover")
    # Only whole steps count, or `session-1` could quietly mean `session-12`.
    fitting = [name for name in files if f"{name}-".startswith(f"{word}-")]
    if not fitting:
        raise NotUnderstood(f"There is no backup called {quote(str(backup))}.", hint)
    return files[choose(word, fitting, "backup", hint)]


def _described(file: Path, path: Path) -> Backup:
    try:
        with Campaign.open(file) as backup:
            moment = backup.now()
            time = moment.log.entry(moment.number).time
            return Backup(str(file), moment.title, moment.number, moment.session, time, *_gaps(moment.log, path))
    except UnusableFile as problem:
        return Backup(str(file), problem=problem.message)


def _gaps(backup: Log, path: Path) -> tuple[int | None, int | None]:
    if not journals.is_left_by_a_crash(path):  # opening would play it
        with suppress(UnusableFile), backups.opened(path) as present:
            shared = present.shared_with(backup)
            return present.store.last() - shared, backups.only_in(backup, shared)
    return None, None


def _set_aside(path: Path) -> list[str]:
    """The two keep matching names, so that the journal is played onto its own file and no other."""
    _wait_for_writers(path)
    names = backups.names(backups.folder(path), f"set-aside-{time.strftime('%Y-%m-%d-%H%M')}")
    aside = next(name for name in names if not (name.exists() or journal_of(name).exists()))
    moved = []
    for old, new in ((path, aside), (journal_of(path), journal_of(aside))):
        try:
            old.rename(new)
        except FileNotFoundError:
            continue
        except OSError as error:
            raise UnusableFile(
                f"{old} can't be set aside: {reason(error)}.", "Close every tally and other program that has it open."
            ) from None
        moved.append(str(new))
    return moved


def _wait_for_writers(path: Path) -> None:
    """A journal that no crash left may belong to a write in progress, and must not be taken from it."""
    if not journal_of(path).exists() or journals.is_left_by_a_crash(path):
        return
    try:
        store = Store.open(path)
    except UnusableFile:
        return  # then nobody is writing to it
    with closing(store), suppress(Damaged), store.transaction():
        pass

"""Safe copies: one on request, and one beside the campaign at the end of each session."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, count, takewhile
from pathlib import Path

from ledger.errors import UnusableFile, reason
from ledger.forms import Hint
from ledger.places import backups_of, campaigns_in
from ledger.storage.log import Log
from ledger.storage.new_files import new_file, sweep
from ledger.storage.replay import Head, check_prose, replay
from ledger.storage.store import Store

KEPT = 5
_AUTOMATIC = re.compile(r"session-[0-9]+-entry-([0-9]+)(-[0-9]+)?\.tally")


def folder(path: Path) -> Path:
    """The backups folder of a campaign, made if need be."""
    found = backups_of(path)
    try:
        found.mkdir(exist_ok=True)
    except OSError as error:
        raise UnusableFile(
            f"{found} can't be made: {reason(error)}.", Hint("Name a file elsewhere", "backup", "FILE")
        ) from None
    return found


@contextmanager
def opened(file: Path) -> Iterator[Log]:
    with closing(Store.open(file)) as store:
        yield Log(store)


def names(folder: Path, stem: str) -> Iterator[Path]:
    """`STEM.tally`, `STEM-2.tally` and so on, for when the first is taken."""
    return (folder / f"{stem}{suffix}.tally" for suffix in chain([""], (f"-{number}" for number in count(2))))


def copy(log: Log, target: Path, replace: bool = False) -> None:
    """Consistent even while others write. Checked first, so that damage never pushes out a sound backup."""
    replay(log, Head(), log.store.last(), lambda outlines: check_prose(log, outlines))
    with new_file(target, replace) as draft:
        log.long_query("Backing up", "VACUUM INTO ?", str(draft.absolute()))


def keep(log: Log, path: Path, stem: str) -> Path:
    """Copy the log into the backups folder of the campaign at `path`."""
    target = next(name for name in names(folder(path), stem) if not name.exists() or _is_within(log, name))
    copy(log, target, replace=True)
    sweep(path.parent)
    return target


def after_session(log: Log, path: Path, session: int, entry: int) -> str:
    target = keep(log, path, f"session-{session}-entry-{entry}")
    # By entry, since copying a folder changes the files' times.
    entries = {file: int(name[1]) for file in campaigns_in(target.parent) if (name := _AUTOMATIC.fullmatch(file.name))}
    spare = [file for file in sorted(entries, key=entries.__getitem__) if _is_within(log, file)]
    for old in spare[:-KEPT]:
        with suppress(OSError):
            old.unlink()
    return f"Backed up to {target.parent.name}/{target.name}"


def only_in(theirs: Log, shared: int) -> int:
    """How many entries a copy has after those that it shares. Not strikes, which are added to backups too."""
    last = theirs.store.last()
    strikes = takewhile(lambda entry: entry.number > shared and entry.intent.verb == "strike", theirs.backward(last))
    return last - shared - len(list(strikes))


def _is_within(log: Log, file: Path) -> bool:
    """Whether the log has all that this backup has. Any other may be the only copy of an evening."""
    with suppress(UnusableFile), opened(file) as theirs:
        return not only_in(theirs, log.shared_with(theirs))
    return False

"""Safe copies: one on request, and one beside the campaign at the end of each session."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.errors import Refused, UnusableFile, reason
from ledger.storage.log import Log
from ledger.storage.new_files import new_file
from ledger.storage.replay import Head, check_prose, replay
from ledger.values import listed

if TYPE_CHECKING:
    from ledger.campaign import Campaign

KEPT = 5
_AUTOMATIC = "session-*-entry-*.tally"


def folder(path: Path) -> Path:
    """Made if need be."""
    found = path.with_suffix(".backups")
    try:
        found.mkdir(exist_ok=True)
    except OSError as error:
        raise UnusableFile(
            f"{found} can't be made: {reason(error)}.", "Name a file elsewhere: tally backup FILE"
        ) from None
    return found


def copy(log: Log, target: Path, replace: bool = False) -> None:
    """Consistent even while others write. Checked first, so that damage never pushes out a sound backup."""
    replay(log, Head(), log.store.last(), lambda outlines: check_prose(log, outlines))
    with new_file(target, replace) as draft:
        log.long_query("Backing up", "VACUUM INTO ?", str(draft.absolute()))


def after_session(log: Log, session: int, entry: int) -> str:
    if log.store.path is None:
        return ""
    target = folder(log.store.path) / f"session-{session}-entry-{entry}.tally"
    copy(log, target, replace=True)
    with suppress(OSError):
        for old in sorted(target.parent.glob(_AUTOMATIC), key=lambda file: (file == target, file.stat().st_mtime_ns))[
            :-KEPT
        ]:
            old.unlink()
    return f"Backed up to {target.parent.name}/{target.name}"


def scrub(log: Log, number: int, open_campaign: Callable[[Path], Campaign]) -> str:
    """After a strike: rewrite the file so that no stale page holds the words, and strike them from its backups."""
    if log.store.path is None:
        return ""
    row, unreached = log.page(number, number), []
    for file in sorted(log.store.path.with_suffix(".backups").glob("*.tally")):
        try:
            with open_campaign(file) as backup, suppress(Refused):
                theirs = backup.now()
                if theirs.number >= number and theirs.log.page(number, number) == row:
                    backup.run(f"strike {number}")
        except UnusableFile:
            unreached.append(file.name)
    log.long_query("Erasing", "VACUUM")
    if unreached:
        return f"Gone from this file, but these backups can't be opened and may hold the words: {listed(unreached)}."
    return "The words are gone from this file and its backups folder. Other copies and exports still hold them."

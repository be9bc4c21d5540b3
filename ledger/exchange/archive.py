"""The whole ledger as JSON lines, byte for byte, and plain copies of the file."""

import codecs
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from msgspec import MsgspecError, Struct, json

from ledger import limits
from ledger.campaign import Campaign, StrPath
from ledger.errors import Damaged, NotUnderstood, UnusableFile, reason
from ledger.forms import Hint
from ledger.history.rulebooks import Rulebooks
from ledger.storage import backups, caches, hash_chain
from ledger.storage.header import FORMAT
from ledger.storage.log import ENTRIES, Log, Progress
from ledger.storage.new_files import new_file
from ledger.storage.replay import check_prose
from ledger.storage.store import Store, create


class _Header(Struct):
    tally: int
    entries: int = 0


class _Prose(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The words of entry `prose`. Struck words have neither salt nor text."""

    prose: int
    salt: bytes | None = None
    text: str | None = None


def backup(campaign: Campaign, target: StrPath | None = None) -> Path:
    """By default into the backups folder beside the campaign, where it is kept until someone deletes it."""
    moment = campaign.now()
    if target is not None:
        backups.copy(moment.log, Path(target))
        return Path(target)
    if campaign.path is None:
        raise NotUnderstood("A campaign in memory has no backups folder.", "Name a file.")
    return backups.keep(moment.log, campaign.path, f"{time.strftime('%Y-%m-%d')}-entry-{moment.number}")


def export_ledger(campaign: Campaign, target: StrPath, *, replace: bool = False) -> int:
    """Secret notes are included. Returns the number of entries."""
    moment = campaign.now()
    with new_file(Path(target), replace) as draft, draft.open("wb") as file:
        file.write(json.encode(_Header(FORMAT, moment.number)) + b"\n")
        for first, rows in moment.log.pages(1, moment.number, "Exporting"):
            prose = moment.log.prose_rows(first, first + len(rows) - 1)
            for number, row in enumerate(rows, first):
                file.write(row + b"\n")
                if number in prose:
                    salt, text = prose[number]
                    file.write(
                        json.encode(_Prose(number, salt, None if text is None else text.decode(errors="replace")))
                        + b"\n"
                    )
    return moment.number


def import_ledger(source: StrPath, target: StrPath | None, progress: Progress | None = None) -> int:
    """Create the campaign `target`, or with None only check the export. Returns the number of entries."""
    source, counts = Path(source), []
    try:
        file = source.open("rb")
    except (OSError, ValueError) as error:
        raise UnusableFile(f"{source} can't be read: {reason(error)}.", "Check its name.") from None

    def fill(store: Store) -> None:
        try:
            with store.transaction():
                counts.append(_load(Log(store, progress), file, source))
        except Damaged as damage:
            message = damage.message.replace(store.name, source.name, 1)
            raise Damaged(message, "Nothing was imported. Export it again.", entry=damage.entry) from None

    with file:
        create(None if target is None else Path(target), fill)
    return counts[0]


def _load(log: Log, file: BinaryIO, source: Path) -> int:
    lines, number, previous = _lines(file, source), 0, hash_chain.FIRST
    total = _header(next(lines, b""), source).entries
    for line in lines:
        if line.startswith(b'{"prose":'):
            words = log.decode(_PROSE, number, [line])[0]
            if words.prose != number:
                raise log.damaged(number, "the words after it belong to another entry")
            log.put_prose(number, words.salt, words.text)
            continue
        number += 1
        if hash_chain.first_break(previous, [line]) is not None:
            raise log.damaged(number, "the entry doesn't match its hash")
        log.decode(ENTRIES, number, [line])
        log.store.append(number, line)
        previous = hash_chain.hash_of(line)
        if not number % 500:
            log.progress("Importing", number, total)
    if number != total or not number:
        raise log.damaged(min(number, total) + 1, f"it has {number:,} entries of the {total:,} exported")
    head = caches.rebuild(log, lambda outlines: check_prose(log, outlines))
    Rulebooks(log).game(head.state)
    return number


_PROSE = json.Decoder(_Prose)


def _header(line: bytes, source: Path) -> _Header:
    try:
        header = json.decode(line, type=_Header)
    except (MsgspecError, RecursionError, UnicodeDecodeError):
        raise UnusableFile(
            f"{source} is not a ledger that tally exported.", Hint("Make one with", "export", "FILE.jsonl")
        ) from None
    if header.tally > FORMAT:
        raise UnusableFile(
            f"{source} is in format {header.tally}, newer than this tally's {FORMAT}.", "Upgrade tally to read it."
        )
    return header


def _lines(file: BinaryIO, source: Path) -> Iterator[bytes]:
    """An editor's mark, line endings and blank lines are no part of an entry."""
    while line := file.readline(limits.ENTRY_BYTES + 3):
        if len(line) > limits.ENTRY_BYTES + 2:
            raise NotUnderstood(
                f"{source} has a line over the limit of {limits.ENTRY_BYTES >> 20} MB.", "Export it again."
            )
        if line := line.removeprefix(codecs.BOM_UTF8).strip():
            yield line

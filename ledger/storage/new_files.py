"""Making a file that appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import UnusableFile, reason


@contextmanager
def new_file(path: Path, replace: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only once it is whole."""
    taken = UnusableFile(f"{path} already exists.", "Choose another name; it was left untouched.")
    draft = path.parent / f".tally-{os.urandom(6).hex()}.tmp"
    try:
        if os.path.lexists(path) and not replace:
            raise taken
        draft.touch(exist_ok=False)
        yield draft
        _publish(draft, path, replace)
    except FileExistsError:
        raise taken from None
    except (OSError, ValueError) as error:
        raise UnusableFile(
            f"{path} can't be written: {reason(error)}.", "Check the name, the folder and the free space."
        ) from None
    finally:
        for leftover in (draft, draft.with_name(draft.name + "-journal")):
            with suppress(OSError, ValueError):
                leftover.unlink()


def _publish(draft: Path, path: Path, replace: bool) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    try:
        # A link fails if the name has been taken meanwhile. Some drives have no links.
        draft.replace(path) if replace else os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        draft.replace(path)
    with suppress(OSError):  # Windows can't sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

"""Everything tally raises on purpose. `status` is the command's exit status."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.inputs import Input


class TallyError(Exception):
    """The root exception: what went wrong, and the next steps to offer."""

    status = 1

    def __init__(self, message: str, *hints: str) -> None:
        super().__init__(message)
        self.message = message
        self.hints = hints

    def __str__(self) -> str:
        return self.message


class Refused(TallyError):
    """The rules don't allow it, or a check failed. If it only lacks something, `wants` says what."""

    def __init__(self, message: str, *hints: str, wants: Sequence[Input] = ()) -> None:
        super().__init__(message, *hints)
        self.wants = tuple(wants)


class Overrulable(Refused):
    """A refusal that the GM may overrule with `--force`."""


class Clash(NamedTuple):
    """A later entry that a correction would break. One that isn't `keepable` can only be reverted."""

    entry: int
    command: str
    reason: str
    keepable: bool


class Conflict(Refused):
    """A correction would break later entries, so the table must choose."""

    def __init__(self, message: str, *hints: str, clashes: tuple[Clash, ...]) -> None:
        super().__init__(message, *hints)
        self.clashes = clashes


class NotUnderstood(TallyError):
    """An unknown or ambiguous word, or input past a limit."""

    status = 2


class UnusableFile(TallyError):
    """A file is missing, foreign, newer, locked or can't be written."""

    status = 3


class Damaged(UnusableFile):
    """The ledger fails its own checks. `entry` is the first bad one, if that is known."""

    def __init__(self, message: str, *hints: str, entry: int | None = None) -> None:
        super().__init__(message, *hints)
        self.entry = entry


def all_at_once(kind: type[TallyError], source: str, problems: list[str], most: int = 50) -> TallyError:
    """One error for every fault of a file, so that mending it takes one round."""
    lines = [f"{source} has {len(problems)} {'problem' if len(problems) == 1 else 'problems'}:", *problems[:most]]
    if len(problems) > most:
        lines.append(f"and {len(problems) - most} more")
    return kind("\n  ".join(lines), "Nothing was imported. Mend the file and import it again.")


def reason(error: Exception) -> str:
    """The system's own words for a failure."""
    return str(getattr(error, "strerror", None) or error).lower()

"""Where a campaign's files are."""

from pathlib import Path


def journal_of(path: Path) -> Path:
    """Where SQLite keeps what it needs to take back a half-made write."""
    return path.with_name(f"{path.name}-journal")


def backups_of(path: Path) -> Path:
    return path.with_suffix(".backups")


def campaigns_in(folder: Path) -> list[Path]:
    """By name. On some drives macOS keeps a `._NAME` beside each file, which is no campaign."""
    return sorted(file for file in folder.glob("*.tally") if not file.name.startswith("._"))

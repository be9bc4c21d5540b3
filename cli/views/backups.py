"""The backups of a campaign, and going back to one."""

from datetime import datetime
from pathlib import Path

from cli.screen import Screen, Span, Text, bold, dim
from ledger.exchange import Backup, Backups, Recovered
from ledger.values import counted, listed


def listing(screen: Screen, found: Backups) -> None:
    if not found.backups:
        screen.line(f"{found.file} has no backups. One is made at each end, or now by ", screen.command("backup"))
        screen.line("A copy kept elsewhere will do too: ", screen.command("recover FILE"), indent=2)
        return
    screen.line(bold(f"Backups of {found.file}"), dim(", oldest first"))
    screen.table([_row(backup) for backup in found.backups], 2)
    if sound := [backup for backup in found.backups if not backup.problem]:
        screen.line("To go back to one: ", screen.command(f"recover {Path(sound[-1].file).stem}"))
        screen.line(dim("The present file is set aside, so nothing is lost."), indent=2)


def recovered(screen: Screen, done: Recovered) -> None:
    backup = done.backup
    start = f"Dry run: {done.file} would become " if done.dry_run else f"{done.file} is now "
    screen.line(start, bold(Path(backup.file).stem), f": {backup.title}, up to #{backup.entries}. It is sound.")
    if backup.behind:
        screen.line(Span(f"It lacks the last {_entries(backup.behind)} of the file it replaces.", "yellow"), indent=2)
    if done.set_aside:
        screen.line(f"Set aside: {listed(done.set_aside)}", indent=2)
    if backup.behind and done.set_aside:
        screen.line("To change your mind: ", screen.command(f"recover {Path(done.set_aside[0]).stem}"), indent=2)


def _row(backup: Backup) -> list[Text]:
    name = Path(backup.file).stem
    if backup.problem:
        return [dim(name), "", "", Span("can't be opened", "yellow")]
    when = datetime.fromtimestamp(backup.time).strftime("%Y-%m-%d %H:%M")
    return [name, f"#{backup.entries}", when, _compared(backup)]


def _compared(backup: Backup) -> Text:
    if backup.ahead:
        return Span(f"has {_entries(backup.ahead)} that the campaign lacks", "yellow")
    if backup.behind is None:
        return ""
    return f"{_entries(backup.behind)} behind" if backup.behind else "the same as now"


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")

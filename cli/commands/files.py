"""The commands that act on whole files."""

import os
from pathlib import Path

import projections
from cli.commands import writes
from cli.context import Context
from cli.dispatch import arguments
from cli.screen import Screen, bold
from cli.views import backups as backups_view
from ledger import Campaign, NotUnderstood, UnusableFile, exchange
from ledger.games import GAMES
from ledger.language.command import Command
from ledger.values import counted, listed, quote


def new(context: Context, command: Command) -> None:
    name = " ".join(arguments(command, 0 if context.path else 1, 12)).removesuffix(".tally")
    if not (game := command.flags.get("game")):
        raise NotUnderstood("Which game?", f"Add --game with {listed(GAMES, 'or')}.")
    path, dry_run = Path(context.path or f"{name}.tally"), "dry-run" in command.flags
    title = Path(name).name or path.stem
    with Campaign.in_memory(game, title) if dry_run else Campaign.create(path, game, title) as campaign:
        rules = campaign.now().table.game

    def view(screen: Screen, _: object) -> None:
        screen.line("Dry run: would create " if dry_run else "#1 Created ", bold(str(path)), f" for {rules.name}.")
        screen.line(
            "Next: ",
            screen.command("add pc NAME"),
            ", ",
            screen.command("start"),
            ", or all of it at ",
            screen.command("play"),
            indent=3,
        )

    context.show(command, {"entry": 1, "file": str(path), "game": rules.id, "dry_run": dry_run}, view)


def verify(context: Context, command: Command) -> None:
    arguments(command)
    if target := command.flags.get("salvage"):
        count = exchange.salvage(context.source(), target, context.bar)
        context.tell(
            command, {"entries": count, "file": target}, f"Saved #1 to #{count} in {target}. The original is untouched."
        )
        return
    found = exchange.verify(context.source(), context.bar)
    caches = "" if found.caches_sound else " A cache is out of step; the next write, or tally rebuild, mends it."
    context.tell(command, found, f"{_entries(found.entries)} verified: the chain and every value hold.{caches}")


def rebuild(context: Context, command: Command) -> None:
    arguments(command)
    count = context.campaign.rebuild()
    context.tell(command, {"entries": count}, f"Replayed {_entries(count)} into fresh caches.")


def backup(context: Context, command: Command) -> None:
    path = exchange.backup(context.campaign, *arguments(command, 0, 1))
    context.tell(command, {"file": str(path)}, f"Backed up to {path}")


def recover(context: Context, command: Command) -> None:
    names, path = arguments(command, 0, 1), context.find(even_if_gone=True)
    if not names:
        context.show(command, exchange.list_backups(path), backups_view.listing)
        return
    context.close()  # Windows can't move a file that is open
    recovered = exchange.recover(path, names[0], dry_run="dry-run" in command.flags, progress=context.bar)
    context.show(command, recovered, backups_view.recovered)


def export(context: Context, command: Command) -> None:
    path, replace = Path(arguments(command, 1)[0]), "force" in command.flags
    ending, secrets = _ending(path, ".jsonl", ".db", ".csv"), "secrets" in command.flags
    if os.path.lexists(path) and not replace:
        raise UnusableFile(f"{path} already exists.", "Choose another name, or replace it with --force.")
    if path.exists() and context.campaign.path and path.samefile(context.campaign.path):
        raise UnusableFile(f"{path} is the campaign itself.", "Choose another name.")
    if ending == ".jsonl":
        if "at" in command.flags:
            raise NotUnderstood("A .jsonl export is always the whole ledger.", "Leave out --at.")
        what, secrets = (
            f"the whole ledger, {_entries(exchange.export_ledger(context.campaign, path, replace=replace))},",
            True,
        )
    elif ending == ".db":
        projections.export_tables(context.moment(command), path, replace=replace)
        what = "the tables"
    else:
        projections.export_rows(context.moment(command), path, replace=replace)
        what, secrets = "the rolls and changes", False
    context.tell(
        command,
        {"file": str(path), "secrets": secrets},
        f"Wrote {what} to {path}." + " Secret notes are included." * secrets,
    )


def import_(context: Context, command: Command) -> None:
    label = command.details.pop("label", "")
    path, dry_run = Path(arguments(command, 1)[0]), "dry-run" in command.flags
    ending, by = (
        _ending(path, ".jsonl", ".csv", ".tsv", ".xlsx", ".ods", ".toml"),
        command.flags.get("as", context.typist),
    )
    if ending == ".toml":
        writes.answer(
            context, command, exchange.import_rules(context.campaign, path, dry_run=dry_run, by=by, label=label)
        )
    elif ending == ".jsonl":
        target = command.flags.get("campaign") or f"{path.stem}.tally"
        count = exchange.import_ledger(path, None if dry_run else target, context.bar)
        done = f"Dry run: would create {target} with" if dry_run else f"Created {target} with"
        context.tell(
            command,
            {"file": target, "entries": count, "dry_run": dry_run},
            f"{done} {_entries(count)}; the chain holds. Name it with -c {target}",
        )
    else:
        enrolled = exchange.import_party(
            context.campaign, path, force="force" in command.flags, dry_run=dry_run, by=by, label=label
        )
        skipped = f"Already in play, and left as they are: {listed(enrolled.skipped)}."
        if enrolled.receipt is None:
            hints = [skipped, *enrolled.notices]
            context.tell(command, {"hints": hints}, "Nobody new. " + "\n".join(hints))
            return
        enrolled.receipt.notices += [skipped] * bool(enrolled.skipped)
        writes.answer(context, command, enrolled.receipt)


def _ending(path: Path, *known: str) -> str:
    if path.suffix.lower() not in known:
        raise NotUnderstood(
            f"The file's ending says what it holds, and {quote(path.name)} has none that fits.",
            f"Use {listed(known, 'or')}.",
        )
    return path.suffix.lower()


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")

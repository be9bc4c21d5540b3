"""The commands that act on whole files."""

import os
from pathlib import Path
from typing import Annotated

import typer

import projections
from cli import writes
from cli.commands.options import At, DryRun, Force, GameId, Secrets, argument, commands, context_of, option
from cli.context import Context
from cli.screen import Screen, bold
from cli.views import backups as backups_view
from ledger import Campaign, NotUnderstood, Receipt, UnusableFile, exchange
from ledger.forms import Hint, flagged
from ledger.games import GAMES
from ledger.places import campaigns_in
from ledger.values import counted, listed, quote

app = commands()


@app.command(epilog="new woodland --game root")
def new(
    ctx: typer.Context,
    words: Annotated[list[str] | None, argument("NAME --game GAME")] = None,
    game: GameId = None,
    dry_run: DryRun = False,
    force: Annotated[bool, option("force", "Changes nothing here: a campaign is never replaced.")] = False,
) -> None:
    """Create NAME.tally."""
    context, name = context_of(ctx), " ".join(words or ()).removesuffix(".tally")
    if not (name or context.path):
        raise NotUnderstood("new needs a name.", Hint("For example", flagged("new", "woodland", game="root")))
    if not game:
        raise NotUnderstood("Which game?", f"Add --game with {listed(GAMES, 'or')}.")
    path = Path(context.path or f"{name}.tally")
    title = Path(name).name or path.stem
    with Campaign.in_memory(game, title) if dry_run else Campaign.create(path, game, title) as campaign:
        game_id, game_name = campaign.now().game, campaign.now().game_name

    def view(screen: Screen, _: object) -> None:
        screen.line("Dry run: would create " if dry_run else "#1 Created ", bold(str(path)), f" for {game_name}.")
        add, start, play = map(screen.command, ("add pc NAME", "start", "play"))
        screen.line("Next: ", add, ", ", start, ", or all of it at ", play, indent=3)

    context.show({"entry": 1, "file": str(path), "game": game_id, "dry_run": dry_run}, view)


@app.command(epilog="verify")
def verify(
    ctx: typer.Context,
    salvage: Annotated[
        str | None, option("salvage", "Save every entry before the first damaged one into this new file.", "FILE")
    ] = None,
) -> None:
    """Check the hash chain and every recorded value."""
    context = context_of(ctx)
    if salvage:
        count = exchange.salvage(context.source(), salvage, context.bar)
        context.tell(
            {"entries": count, "file": salvage}, f"Saved #1 to #{count} in {salvage}. The original is untouched."
        )
        return
    found = exchange.verify(context.source(), context.bar)
    caches = "" if found.caches_sound else " A cache is out of step; the next write, or tally rebuild, mends it."
    context.tell(found, f"{_entries(found.entries)} verified: the chain and every value hold.{caches}")


@app.command(epilog="rebuild")
def rebuild(ctx: typer.Context) -> None:
    """Replay the log into fresh caches."""
    context = context_of(ctx)
    count = context.campaign.rebuild()
    context.tell({"entries": count}, f"Replayed {_entries(count)} into fresh caches.")


@app.command(epilog="backup")
def backup(ctx: typer.Context, file: Annotated[str | None, argument("[FILE]")] = None) -> None:
    """Make a safe copy."""
    context = context_of(ctx)
    path = exchange.backup(context.campaign, file)
    told = f"Backed up to {path}"
    if path in campaigns_in(Path()):
        told += "\nThis folder now has two campaigns, so move it elsewhere, or name yours with -c FILE."
    context.tell({"file": str(path)}, told)


@app.command(epilog="recover session-3")
def recover(
    ctx: typer.Context, name: Annotated[str | None, argument("[BACKUP]")] = None, dry_run: DryRun = False
) -> None:
    """List the backups, or put one in the campaign's place."""
    context = context_of(ctx)
    path = context.find(even_if_gone=True)
    if not name:
        context.show(exchange.list_backups(path), backups_view.listing)
        return
    context.close()  # Windows can't move a file that is open
    context.show(exchange.recover(path, name, dry_run=dry_run, progress=context.bar), backups_view.recovered)


@app.command(epilog="export woodland.jsonl")
def export(
    ctx: typer.Context,
    file: Annotated[str, argument("FILE")],
    at: At = None,
    secrets: Secrets = False,
    force: Annotated[bool, option("force", "Replace the file if it is there.")] = False,
) -> None:
    """Write the ledger (.jsonl), tables (.db) or rolls and changes (.csv)."""
    context, path = context_of(ctx), Path(file)
    ending = _ending(path, ".jsonl", ".db", ".csv")
    if os.path.lexists(path) and not force:
        raise UnusableFile(f"{path} already exists.", "Choose another name, or replace it with --force.")
    if path.exists() and context.campaign.path and path.samefile(context.campaign.path):
        raise UnusableFile(f"{path} is the campaign itself.", "Choose another name.")
    if ending == ".jsonl":
        if at:
            raise NotUnderstood("A .jsonl export is always the whole ledger.", "Leave out --at.")
        count = exchange.export_ledger(context.campaign, path, replace=force)
        what, secrets = f"the whole ledger, {_entries(count)},", True
    elif ending == ".db":
        projections.export_tables(context.moment(at, secrets), path, replace=force)
        what = "the tables"
    else:
        projections.export_rows(context.moment(at, secrets), path, replace=force)
        what, secrets = "the rolls and changes", False
    included = " Secret notes are included." if secrets else ""
    context.tell({"file": str(path), "secrets": secrets}, f"Wrote {what} to {path}.{included}")


@app.command("import", epilog="import party.csv")
def import_(
    ctx: typer.Context, file: Annotated[str, argument("FILE")], dry_run: DryRun = False, force: Force = False
) -> None:
    """Read a ledger (.jsonl), a party (.csv, .xlsx, .ods), homebrew (.toml) or game data (.json, or a folder of it)."""
    context, path = context_of(ctx), Path(file)
    by, label = context.typist_now, context.command.details.get("label", "")
    if path.is_dir() and (files := sorted(path.glob("*.json"))):
        with context.campaign.batch(dry_run=dry_run):
            receipts = [exchange.import_data(context.campaign, each, by=by) for each in files]
        writes.answer(context, Receipt([written for each in receipts for written in each.written], dry_run))
        return
    ending = _ending(path, ".jsonl", ".csv", ".tsv", ".xlsx", ".ods", ".toml", ".json")
    if ending in (".toml", ".json"):
        load = exchange.import_rules if ending == ".toml" else exchange.import_data
        writes.answer(context, load(context.campaign, path, dry_run=dry_run, by=by, label=label))
    elif ending == ".jsonl":
        target = context.command.flags.get("campaign") or f"{path.stem}.tally"
        count = exchange.import_ledger(path, None if dry_run else target, context.bar)
        done = f"Dry run: would create {target} with" if dry_run else f"Created {target} with"
        told = f"{done} {_entries(count)}; the chain holds. Name it with -c {target}"
        context.tell({"file": target, "entries": count, "dry_run": dry_run}, told)
    else:
        _enrolled(
            context, exchange.import_party(context.campaign, path, force=force, dry_run=dry_run, by=by, label=label)
        )


def _enrolled(context: Context, enrolled: exchange.Enrolled) -> None:
    skipped = [f"Already in play, and left as they are: {listed(enrolled.skipped)}."] if enrolled.skipped else []
    if enrolled.receipt is None:
        hints = [*skipped, *enrolled.notices]
        context.tell({"hints": hints}, "Nobody new. " + "\n".join(hints))
    else:
        enrolled.receipt.notices += skipped
        writes.answer(context, enrolled.receipt)


def _ending(path: Path, *known: str) -> str:
    if path.suffix.lower() not in known:
        raise NotUnderstood(
            f"The file's ending says what it holds, and {quote(path.name)} has none that fits.",
            f"Use {listed(known, 'or')}.",
        )
    return path.suffix.lower()


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")

"""The log, and one entry in full."""

from datetime import datetime

from cli.screen import Screen, Span, Text, bold, dim
from cli.views.reply import changes
from ledger.events import Rolled
from ledger.rules.notation import die_name
from projections.history import Line, Log, Shown


def log(screen: Screen, found: Log) -> None:
    if found.more:
        screen.line(dim("Earlier entries are left out; --limit N shows more, and --limit 0 all."))
    for each in found.entries:
        entry(screen, each)
    if not found.entries:
        screen.line("No entry matches.")


def entry(screen: Screen, line: Line) -> None:
    stands = line.status == "standing"
    marks = [line.status] * (not stands) + [f"corrected by #{line.revised_by}"] * bool(line.revised_by and stands)
    marks += [f"before #{line.before}"] * bool(line.before) + ["ruling"] * line.ruling
    marks += [f"label {line.label}"] * bool(line.label) + [f"by {line.by}"] * bool(line.by)
    style = "dim" if not stands else "bold" if line.verb in ("start", "end") else ""
    number = f"#{line.entry} "
    screen.line(
        dim(number), Span(line.text, style), Span(f" [{', '.join(marks)}]" if marks else "", "yellow"), hang=len(number)
    )
    if stands and line.changes and line.verb not in ("start", "set"):
        screen.line(
            dim("; ".join(step.text for step in line.changes[:8]) + "; …" * (len(line.changes) > 8)),
            indent=len(number),
            hang=0,
        )


def shown(screen: Screen, found: Shown) -> None:
    line = found.line
    screen.line(
        dim(f"#{line.entry} "),
        bold(line.text),
        Span("" if line.status == "standing" else f" [{line.status}]", "yellow"),
        hang=4,
    )
    facts = (
        [f"session {line.session}"] * bool(line.session) + [local(line.time)] + [f"typed by {line.by}"] * bool(line.by)
    )
    screen.line(
        dim(
            " · ".join(
                facts + [f"label {line.label}"] * bool(line.label) + [f"goes before #{line.before}"] * bool(line.before)
            )
        ),
        indent=4,
    )
    screen.line(screen.command(line.command), indent=4)
    for roll in found.rolls:
        screen.table(_arithmetic(roll), 4)
    for result in line.results:
        screen.line(result, indent=4)
    changes(screen, line.changes)
    if len(found.history) > 1:
        screen.line(bold("History"))
        screen.table(
            [[f"#{turn.entry}", turn.what + " (undone)" * turn.undone, dim(turn.text)] for turn in found.history], 4
        )


def local(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")


def _arithmetic(roll: Rolled) -> list[list[Text]]:
    rows: list[list[Text]] = []
    for face in roll.faces[:40]:
        value = "?" if face.value is None else f"{-face.value if face.negative else face.value}"
        notes = [face.purpose, die_name(face.sides), "dropped" * face.dropped, f"from #{face.entry}" * bool(face.entry)]
        rows.append([value.rjust(4), dim(" ".join(filter(None, notes)))])
    for each in roll.modifiers:
        rows.append([f"{each.amount:+4}", dim(each.source + f" from #{each.entry}" * bool(each.entry))])
    notes = [
        roll.purpose,
        f"vs {roll.target}" * (roll.target is not None),
        roll.outcome,
        "on the table" if roll.physical else "rolled by tally",
    ]
    return [*rows, [bold(f"= {roll.total}".rjust(4)), ", ".join(filter(None, notes))]]

"""The log, and one entry in full."""

from datetime import datetime

from cli.screen import Screen, Span, Text, bold, dim
from cli.views.reply import changes
from ledger.events import Rolled
from ledger.values import those_that_hold
from projections.history import Line, Log, Shown


def log(screen: Screen, found: Log) -> None:
    if found.more:
        screen.line(dim("Earlier entries are left out; --limit N shows more, and --limit 0 all."))
    for each in found.entries:
        entry(screen, each)
    if not found.entries:
        screen.line("No entry matches.")


def secrets_left_out(screen: Screen, found: Log) -> None:
    screen.line("Secret notes are shown only when you ask: ", screen.command("log --tag secret --secrets"))


def entry(screen: Screen, line: Line) -> None:
    stands = line.status == "standing"
    marks = _marks(line)
    style = "dim" if not stands else "bold" if line.verb in ("start", "end") else ""
    number = f"#{line.entry} "
    screen.line(
        dim(number), Span(line.text, style), Span(f" [{', '.join(marks)}]" if marks else "", "yellow"), hang=len(number)
    )
    if stands and line.changes and line.verb not in ("start", "set"):
        told = [step.text for step in line.changes]
        screen.line(dim("; ".join([*told[:8], "…"] if told[8:] else told)), indent=len(number), hang=0)


def _marks(line: Line) -> list[str]:
    stands = line.status == "standing"
    return those_that_hold(
        (line.status, not stands),
        (f"corrected by #{line.revised_by}", line.revised_by and stands),
        (f"before #{line.before}", line.before),
        ("ruling", line.ruling),
        ("secret", line.secret),
        (f"label {line.label}", line.label),
        (f"by {line.by}", line.by),
    )


def shown(screen: Screen, found: Shown) -> None:
    line = found.line
    screen.line(
        dim(f"#{line.entry} "),
        bold(line.text),
        Span("" if line.status == "standing" else f" [{line.status}]", "yellow"),
        hang=4,
    )
    facts = those_that_hold(
        (f"session {line.session}", line.session),
        (local(line.time), True),
        (f"typed by {line.by}", line.by),
        (f"label {line.label}", line.label),
        (f"goes before #{line.before}", line.before),
    )
    screen.line(dim(" · ".join(facts)), indent=4)
    screen.line(screen.command(line.command), indent=4)
    for roll in found.rolls:
        screen.table(_arithmetic(roll), 4)
    for result in line.results:
        screen.line(result, indent=4)
    changes(screen, line.changes)
    if len(found.history) > 1:
        screen.line(bold("History"))
        screen.table(
            [
                [f"#{turn.entry}", f"{turn.what} (undone)" if turn.undone else turn.what, dim(turn.text)]
                for turn in found.history
            ],
            4,
        )


def local(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")


def _arithmetic(roll: Rolled) -> list[list[Text]]:
    rows: list[list[Text]] = []
    for face in roll.faces[:40]:
        value = "?" if face.value is None else f"{-face.value if face.negative else face.value}"
        notes = [face.purpose, face.die, "dropped" if face.dropped else "", f"from #{face.entry}" if face.entry else ""]
        rows.append([value.rjust(4), dim(" ".join(filter(None, notes)))])
    for each in roll.modifiers:
        rows.append([f"{each.amount:+4}", dim(f"{each.source} from #{each.entry}" if each.entry else each.source)])
    notes = [
        roll.purpose,
        "" if roll.target is None else f"vs {roll.target}",
        roll.outcome,
        "on the table" if roll.physical else "rolled by tally",
    ]
    return [*rows, [bold(f"= {roll.total}".rjust(4)), ", ".join(filter(None, notes))]]

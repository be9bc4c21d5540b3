"""Why, diff, replay, audit and reconcile."""

from cli.screen import Screen, Span, Text, bold, dim
from cli.views import history, sheets
from cli.views.reply import changes
from ledger.values import counted, listed, show
from projections.audits import Audit
from projections.changes import Step
from projections.comparison import Diff, Reconciliation
from projections.explanations import Reason, Why
from projections.playback import Frame, Replay

_MOST_ROLLS = 50  # one correction from long ago can reach over thousands


def why(screen: Screen, found: Why) -> None:
    screen.line(
        f"{found.label} is ",
        bold(show(found.value)),
        dim(", worked out from:" if found.worked_out and found.parts else ""),
    )
    screen.table([[part.source, bold(show(part.value))] for part in found.parts], 2)
    if found.more:
        screen.line(dim("Earlier changes are left out; --limit 0 shows all."), indent=2)
    screen.table([row for reason in found.reasons for row in _reason(reason)], 2)
    if not (found.parts or found.reasons):
        screen.line(dim("Nothing counts toward it now." if found.worked_out else "Nothing has changed it."), indent=2)


def diff(screen: Screen, found: Diff) -> None:
    screen.line(bold(f"From #{found.start} to #{found.end}"))
    for title, things in (("Added", found.added), ("Removed", found.removed)):
        if things:
            screen.line(f"{title} {listed(things)}", indent=2)
    changes(screen, found.changes, indent=2)
    if not (found.added or found.removed or found.changes):
        screen.line("Nothing differs.", indent=2)


def replay(screen: Screen, found: Replay) -> None:
    for index, each in enumerate(found.frames):
        frame(screen, each, found.frames[index - 1] if index else None)


def frame(screen: Screen, now: Frame, before: Frame | None = None) -> None:
    """With the frame `before`, only the sheets that differ from it."""
    history.entry(screen, now.line)
    sheets.rows(screen, [row for row in now.sheets if not before or row not in before.sheets], indent=6)


def audit(screen: Screen, found: Audit) -> None:
    differing = [each for each in found.findings if each.kind == "would-differ"]
    left_out = set(differing[:-_MOST_ROLLS])
    if left_out:
        earlier = counted(len(left_out), "earlier roll")
        screen.line(dim(f"{earlier} would have fallen differently too. audit SESSION or --json lists them."))
    for finding in (each for each in found.findings if each not in left_out):
        screen.line(Span(f"#{finding.entry} ", "yellow"), finding.text, hang=4)
        screen.line(screen.command(finding.fix), indent=4)
    entries = counted(found.entries, "entry", "entries")
    screen.line(
        f"{counted(len(found.findings), 'thing')} to look at in {entries}."
        if found.findings
        else f"Nothing looks amiss in {entries}."
    )


def reconciliation(screen: Screen, found: Reconciliation) -> None:
    for gap in found.gaps:
        size = f" ({gap.gap:+})" if gap.gap else ""
        screen.line(bold(gap.label), f": {show(gap.ledger)} here, {show(gap.paper)} on paper{size}")
        if gap.worked_out:
            screen.line("It is worked out from other values: ", screen.command(f"why {gap.path}"), indent=2)
        for suspect in gap.recent:
            screen.line(
                dim(f"#{suspect.entry} "), bold(_arrows(suspect.changes)), f"  {suspect.text}", indent=2, hang=4
            )
            if suspect.explains:
                screen.line(Span("This would explain it: ", "yellow"), screen.command(suspect.command), indent=6)
    if not found.gaps:
        screen.line(f"The paper agrees on {counted(len(found.agreed), 'value')}.")
    elif not all(gap.worked_out for gap in found.gaps):
        screen.line(dim("If the paper is right and no entry is to blame, add --accept."))


def _reason(reason: Reason) -> list[list[Text]]:
    notes = [step.cause for step in reason.changes if step.cause and step.cause.lower() not in reason.text.lower()]
    notes += (f"{step.lost} lost at the cap" for step in reason.changes if step.lost)
    if reason.corrected_by:
        was = f", was {_arrows(reason.was)}" if reason.was else ""
        notes.append(f"{'reverted' if reason.reverted else 'corrected'} by #{reason.corrected_by}{was}")
    text = reason.text + (f" [{'; '.join(dict.fromkeys(notes))}]" if notes else "")
    return [[dim(f"#{reason.entry}"), bold(_arrows(reason.changes)), text if reason.changes else dim(text)]]


def _arrows(steps: list[Step]) -> str:
    if len(steps) < 2:
        return steps[0].arrow if steps else "-"
    return " → ".join(map(show, (steps[0].before, *(step.after for step in steps))))

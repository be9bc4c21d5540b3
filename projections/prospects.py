"""What an advance or a swap would do, in words, before it is taken."""

from collections.abc import Sequence

from ledger import Moment
from ledger.command import Command
from ledger.events import Added, Remarked
from ledger.forms import Hint
from ledger.model.table import Table
from ledger.values import listed
from projections.changes import Step, steps_of
from projections.naming import label_of
from projections.trials import attempt


def what_it_would_do(moment: Moment, commands: Sequence[Command]) -> list[str]:
    """For the end of an interview: what was chosen, and each value that would change."""
    lines = []
    for command in commands:
        draft = attempt(moment, command).draft
        after = Table(moment.table.game, draft.state)
        lines += [f"“{draft.prose}”"] if draft.prose else []
        lines += (f"New: {after.name(added.thing)}" for added in draft.subject.each(Added))
        lines += (_in_words(after, step) for step in steps_of(after, draft.events) if moment.table.has(step.path))
        lines += (remark.text for remark in draft.subject.each(Remarked))
        lines += (hint.text if isinstance(hint, Hint) else hint for hint in draft.hints)
    return lines


def _in_words(table: Table, step: Step) -> str:
    """A list says only what it gains and loses."""
    label, values = step.label[:1].upper() + step.label[1:], (step.before, step.after)
    if not any(isinstance(value, tuple | str) for value in values):
        return f"{label} {step.arrow}"
    old, new = (value if isinstance(value, tuple) else (str(value),) if value else () for value in values)
    gained, lost = (
        [label_of(table, each) for each in one if each not in other] for one, other in ((new, old), (old, new))
    )
    if gained and lost:
        return f"{label}: {listed(gained)} in place of {listed(lost)}"
    return f"{label}: {listed(gained)}" if gained else f"{label}: no longer {listed(lost)}"

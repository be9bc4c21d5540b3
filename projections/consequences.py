"""What a correction did beyond its own entry, in few lines however far back it reached."""

from collections.abc import Sequence

from ledger.forms import Form, Hint, flagged
from ledger.history.restate import Consequences, Otherwise
from ledger.model.table import Table
from ledger.values import counted, listed
from projections.wording import move_title

_MOST_TOLD = 5  # of each sort of consequence: the latest, since those are the ones that the table remembers
_MOST_NUMBERS = 8


def notes_on(table: Table, found: Consequences, helped: int) -> list[str]:
    notes = [f"Reverted #{clash.entry} too ({clash.command}): {clash.reason}" for clash in found.cascaded[-_MOST_TOLD:]]
    notes += _the_rest(found.cascaded, "reverted too")
    notes += (f"#{each.entry} stands as a ruling ({each.command}): {each.reason}" for each in found.kept[-_MOST_TOLD:])
    notes += _the_rest(found.kept, "kept as played")
    if found.voided:
        has, does = ("have", "they do") if found.voided[1:] else ("has", "it does")
        notes.append(f"{_numbers(found.voided)} no longer {has} anything to act on, so {does} nothing.")
    notes += _rolls(table, found.otherwise)
    swallowed = [
        f"From #{entry} on, {table.label(path)} is the same either way: that entry swallowed the difference."
        for path, entry in found.swallowed.items()
        if (field := table.locate(path)[1]) and not (field.lapses or field.quiet)
    ]
    notes += swallowed[:_MOST_TOLD]
    if swallowed[_MOST_TOLD:]:
        notes.append(f"The same goes for {counted(len(swallowed) - _MOST_TOLD, 'other value')}.")
    if restated := [number for number in found.restated if number != helped and number not in found.voided]:
        notes.append(f"Restated {_numbers(restated)}.")
    if found.repriced:
        notes.append(f"Today's rules can't reproduce {_numbers(found.repriced)}, so today's amounts were used.")
    return notes


def ways_to_apply(found: Consequences) -> list[Hint]:
    """For each roll that the notes name."""
    differing = [roll for roll in found.otherwise if roll.falls_differently]
    return [Hint(f"To have #{roll.entry} fall that way", reworking(roll)) for roll in differing[-_MOST_TOLD:]]


def as_it_would_fall(table: Table, roll: Otherwise) -> str:
    """For one that `falls_differently`."""
    heard, today = roll.heard, roll.today or roll.heard
    what = f"{table.name(heard.who)}'s {heard.purpose or move_title(table, heard.move)}"
    return (
        f"{what} at #{roll.entry} stands as the table heard it ({heard.total}, {heard.outcome}); "
        f"it would have come to {today.total}, {today.outcome}."
    )


def reworking(roll: Otherwise) -> Form:
    return flagged("amend", str(roll.entry), rework="")


def _rolls(table: Table, rolls: Sequence[Otherwise]) -> list[str]:
    differing = [roll for roll in rolls if roll.falls_differently]
    notes = [as_it_would_fall(table, roll) for roll in differing[-_MOST_TOLD:]]
    if earlier := differing[:-_MOST_TOLD]:
        notes.append(f"{counted(len(earlier), 'earlier roll')} would have fallen differently too; audit lists them.")
    if other_dice := [roll.entry for roll in rolls if roll.today is None]:
        notes.append(f"{_numbers(other_dice)} would have had other dice; what the table rolled stands.")
    if same := len(rolls) - len(differing) - len(other_dice):
        notes.append(f"{counted(same, 'later roll')} would have had another total, but the same outcome.")
    return notes


def _the_rest(all_of_them: Sequence[object], what: str) -> list[str]:
    rest = len(all_of_them) - _MOST_TOLD
    return [f"And {counted(rest, 'earlier entry', 'earlier entries')} {what}; --json lists them."] if rest > 0 else []


def _numbers(entries: Sequence[int]) -> str:
    named = [f"#{number}" for number in entries[:_MOST_NUMBERS]]
    return listed([*named, f"{len(entries) - _MOST_NUMBERS:,} more"] if entries[_MOST_NUMBERS:] else named)

"""What a line would do, in a few words, before anything is written."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.speech import Heard, Reading, Rehearsal
from ledger.values import listed
from projections import wording
from projections.replies import headline_of, reply
from projections.sheets import cells

_MOST_CHANGES = 6


class Preview(Struct, frozen=True):
    """`state` is `ready` if Enter would do it, `unsure` if it would ask, and otherwise `refused`."""

    state: Literal["ready", "unsure", "refused"]
    text: str


def preview(heard: Heard) -> Preview:
    if heard.problem:
        return Preview("refused", heard.problem.message.partition("\n")[0])
    readings = [*heard.readings, *heard.otherwise]
    if len(readings) > 1:
        return Preview("unsure", f"Which? {listed((told(each, briefly=True) for each in readings), 'or')}")
    return Preview("ready", told(readings[0]))


def told(reading: Reading, briefly: bool = False) -> str:
    """In the words of the reply that it would get."""
    return "; ".join(_told(each, briefly) for each in reading.rehearsals) or _unrehearsed(reading)


def _unrehearsed(reading: Reading) -> str:
    """These two are offered side by side, to someone who may know neither verb."""
    verb, number = reading.commands[0].verb, "".join(reading.commands[0].words)
    meanings = {"undo": f"Undo all of the last {number} entries", "revert": f"Take out #{number} alone"}
    return meanings[verb] if verb in meanings and number.isdecimal() and number != "1" else str(reading)


def told_apart(readings: Sequence[Reading]) -> list[str]:
    """Where two would read the same, each has its exact line too."""
    texts = [told(each) for each in readings]
    return [f"{text} ({each})" if texts.count(text) > 1 else text for text, each in zip(texts, readings, strict=True)]


def _told(rehearsal: Rehearsal, briefly: bool) -> str:
    if rehearsal.rolls_dice:
        return f"{wording.before_the_dice(rehearsal.before.table, rehearsal.draft.intent)}, and tally throws the dice"
    if briefly:
        return headline_of(rehearsal.receipt.written[0])
    answer = reply(rehearsal.receipt)
    owed = [f"{each.name} owes {each.text}" for each in answer.owed if not each.optional]
    changes = [step.text for step in answer.changes[:_MOST_CHANGES]]
    if (intent := rehearsal.draft.intent).verb == "add":
        tracks = (cell for _, cell in cells(rehearsal.after.table, intent.who[0], "boxes", "counts"))
        changes += [f"{cell.label} {cell.text}" for cell in tracks]
    return " │ ".join([answer.headline, *changes, *owed])

"""The latest entries as a screen tells them, undo and corrections among them, and what the latest roll means."""

from itertools import islice

from msgspec import Struct

from ledger import Moment
from ledger.entries import BOOKKEEPING, Record, Version
from ledger.events import Face, Rolled
from ledger.history.retelling import UNSEEN
from ledger.model.table import Table
from ledger.receipt import Written
from projections import history, wording
from projections.naming import label_of
from projections.notes import is_a_claim

_TOLD = {
    "undo": "undid",
    "redo": "brought back",
    "revert": "took back",
    "restore": "brought back",
    "amend": "corrected",
}
_BY_GRADE = {"good": "It works.", "bad": "The GM says what happens.", "mixed": ""}


class Item(Struct, frozen=True):
    """One that `stands` is part of the story, and can be corrected."""

    entry: int
    text: str
    details: list[str]
    stands: bool
    is_a_correction: bool
    secret: bool


class LatestRoll(Struct, frozen=True):
    """`grade` is `good`, `mixed` or `bad`, by the outcome's place among those of its reading."""

    entry: int
    what: str
    faces: list[Face]
    bonus: int
    total: int | None
    outcome: str
    grade: str
    means: str


class News(Struct, frozen=True):
    """Newest first."""

    items: list[Item]
    roll: LatestRoll | None


def news(moment: Moment, count: int) -> News:
    records = list(islice(moment.records(), count))
    rolls = (_roll(moment.table, record) for record in records if record.status == "standing")
    return News([_item(moment, record, records) for record in records], next(filter(None, rolls), None))


def roll_of(written: Written) -> LatestRoll | None:
    return _roll(written.after, written.subject) if written.entry.intent.verb in ("roll", "amend") else None


def _item(moment: Moment, record: Record, recent: list[Record]) -> Item:
    line, verb, target = history.line(moment, record), record.intent.verb, record.intent.target
    text = line.text
    if verb in _TOLD:
        known = (each for each in recent if each.number == target and each.intent.verb != UNSEEN)
        was = next((f": {history.describe(moment, each)}" for each in known), "")
        text = f"{label_of(moment.table, line.by or 'gm')} {_TOLD[verb]} #{target}{was}"
    elif verb in ("advance", "swap", "fulfil"):
        text = wording.headline(moment.table, record, with_details=False)  # its changes say the rest
    elif is_a_claim(record):
        text = f"{label_of(moment.table, line.by or 'gm')}: “{moment.prose(record)}”"
    elif verb == UNSEEN and record.status != "standing":
        text = "An entry that was taken back"
    details = [] if verb == "set" else [step.text for step in line.changes]
    is_bookkeeping = verb in BOOKKEEPING
    return Item(record.number, text, details, record.status == "standing", is_bookkeeping, line.secret)


def _roll(table: Table, record: Version) -> LatestRoll | None:
    if record.intent.verb != "roll" or not isinstance(roll := record.made(), Rolled):
        return None
    outcomes = table.game.reading(roll.reading).outcomes
    place = outcomes.index(roll.outcome) / max(1, len(outcomes) - 1) if roll.outcome in outcomes else 0.5
    grade = "good" if place < 0.4 else "bad" if place > 0.6 else "mixed"
    return LatestRoll(
        record.number,
        wording.before_the_dice(table, record.intent),
        [face for face in roll.faces if face.value is not None][:8],
        sum(modifier.amount for modifier in roll.modifiers),
        None if roll.is_called else roll.total,
        label_of(table, roll.outcome) if roll.outcome else "",
        grade,
        _meaning_of(table, roll) or _BY_GRADE[grade],
    )


def _meaning_of(table: Table, roll: Rolled) -> str:
    """What the move says of that outcome, or else what the game says of it."""
    if not roll.outcome:
        return ""
    texts = [band.text for band in table.game.result(table.game.move(roll.move), roll.outcome).bands if band.text]
    usual = table.game.catalogue.get("outcome", {}).get(roll.outcome)
    return " ".join(texts) or (usual.text if usual else "")

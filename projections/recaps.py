"""Previously…: a session told to the players. It never holds a secret."""

import re
from datetime import datetime

from msgspec import Struct

from ledger import Moment, for_players
from ledger.entries import Record
from ledger.events import Advanced, Fulfilled, Rolled, Settled
from ledger.history.moment import STRUCK
from ledger.kit.evidence import Evening
from ledger.model.fields import Field
from ledger.model.shapes import Thing
from ledger.model.table import Table
from ledger.names import titled
from ledger.state import difference, rewind
from ledger.values import counted, listed
from projections import wording
from projections.changes import Step, steps_of
from projections.evening import evening
from projections.history import timestamp
from projections.sheets import Sheet, sheet_of

_HIGHLIGHTS = 2


class Recap(Struct, frozen=True):
    """`sections` maps each heading to its lines, in plain text. `sheets` are as the session left them."""

    campaign: str
    session: int
    open: bool
    date: str
    summary: str
    sections: dict[str, list[str]]
    sheets: list[Sheet]
    title: str = ""


def recap(moment: Moment, session: int | str | None = None) -> Recap:
    moment = for_players(moment)
    night = evening(moment, session)
    table, records = night.table, night.records
    rolls = [roll for record in records for roll in record.each(Rolled) if roll.outcome and not roll.purpose]
    sections = {
        "The story": [line for record in records for line in _story(moment, night, record)],
        "The best and worst of the dice": _highlights(table, [roll for roll in rolls if not roll.is_called]),
        "Growth": [line for record in records for line in _growth(night, record)],
        "What changed": _changes(night),
    }
    played = [table.name(pc) for pc in table.things("pc") if any(pc in record.intent.who for record in records)]
    began = datetime.fromisoformat(timestamp(records[0].entry.time)).astimezone()
    return Recap(
        campaign=moment.title,
        session=night.session,
        open=night.session == moment.session and moment.table.flag("session.open"),
        date=began.date().isoformat(),
        summary=counted(len(rolls), "roll") + (f", with {listed(played)}" if played else ""),
        sections={title: lines for title, lines in sections.items() if lines},
        sheets=[sheet_of(table, pc) for pc in table.things("pc") if night.has_seen(pc)],
        title=table.word("session.title"),
    )


def markdown(told: Recap) -> str:
    session = f"Session {told.session}{', so far' * told.open}" if told.session else "Before the first session"
    session += f": {_escaped(told.title)}" if told.title else ""
    lines = [
        f"# Previously, in {_escaped(told.campaign)}…",
        "",
        f"*{session} · {told.date} · {_escaped(told.summary)}*",
    ]
    for title, items in told.sections.items():
        lines += ["", f"**{title}**", "", *(f"- {_escaped(item)}" for item in items)]
    return "\n".join(lines) + "\n"


def _story(moment: Moment, night: Evening, record: Record) -> list[str]:
    if record.intent.verb == "note":
        return [text] if (text := moment.prose(record)) != STRUCK else []
    if not (settled := record.first(Settled)):
        return []
    # The proposal itself, or the alternative that was taken in its place.
    for each in reversed(night.records):
        is_chosen = each.intent.verb == "decline" and settled.chosen in each.intent.who and each.prose
        if each.number < record.number and (is_chosen or each.number == settled.proposal):
            return [f"{night.table.name(each.intent.who[0])} proposed “{moment.prose(each)}”: {settled.outcome}"]
    return []


def _highlights(table: Table, rolls: list[Rolled]) -> list[str]:
    """By outcome, and then by total."""

    def rank(roll: Rolled) -> tuple[float, int]:
        outcomes = table.game.reading(roll.reading).outcomes
        place = outcomes.index(roll.outcome) / max(1, len(outcomes) - 1) if roll.outcome in outcomes else 0.5
        return place, -roll.total

    ranked = sorted(rolls, key=rank)
    del ranked[_HIGHLIGHTS:-_HIGHLIGHTS]
    return [
        f"{table.name(roll.who)}, {wording.move_title(table, roll.move)}: {roll.total}, {roll.outcome}"
        for roll in ranked
    ]


def _growth(night: Evening, record: Record) -> list[str]:
    name = night.table.name
    met = (f"{name(event.who)} fulfilled {titled(event.what)}" for event in record.each(Fulfilled))
    return [*met, *(f"{name(event.who)} advanced: {event.what}" for event in record.each(Advanced))]


def _changes(night: Evening) -> list[str]:
    table, start = night.table, dict(night.table.state)
    for record in reversed(night.records):
        rewind(start, record.events)
    by_name: dict[str, list[str]] = {}
    for step in steps_of(table, difference(start, table.state)):
        thing, field = table.locate(step.path)
        known = thing in ("party", "gm") or f"~kind.{thing}" in start
        if field and known and table.kind(step.who) in ("pc", "party", "gm", "faction"):
            by_name.setdefault(step.name, []).append(_change(table, step, field))
    return [f"{name}: {'; '.join(changes)}" for name, changes in by_name.items()]


def _change(table: Table, step: Step, field: Field) -> str:
    """A place or a person goes by its name."""
    if not isinstance(field.shape, Thing):
        return f"{step.label} {step.arrow}"
    before, after = (table.name(str(thing)) if thing else "" for thing in (step.before, step.after))
    now = f"now {step.label} {after}" if after else f"no longer {step.label} {before}"
    return f"{now} (was {before})" if before and after else now


def _escaped(text: str) -> str:
    """So that nobody's words turn into formatting, links, HTML or a mention."""
    text = re.sub(r"([\\`*_\[\]<>|~&#@])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])(?= )", r"\1\\\2", text)

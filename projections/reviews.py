"""The session-end review: the game asks the questions, and this sets the evening's evidence beside them."""

from collections.abc import Sequence

from msgspec import Struct

from ledger import Moment
from ledger.entries import Record
from ledger.events import Noted
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.review import Question, Section
from projections import wording
from projections.evening import evening
from projections.inputs import Offer, offer
from projections.notes import pinned_notes


class Evidence(Struct, frozen=True):
    entry: int
    text: str


class Point(Struct, frozen=True):
    """A drive, bond or question. `state` is `open` (a yes runs `command`), `met` or `noted`.

    `claim` is the latest note in which a player, from their seat, said that it was met.
    """

    id: str
    title: str
    text: str
    state: str
    evidence: list[Evidence]
    command: str
    claim: int = 0


class Part(Struct, frozen=True):
    """One character's review. `notes` are those about them that no point has claimed.

    `pinned` are those that stay on their sheet, from whichever evening.
    """

    who: str
    name: str
    facts: list[str]
    points: list[Point]
    notes: list[Evidence]
    advances: list[Offer]
    swaps: list[Offer]
    pinned: list[Evidence] = []


class Review(Struct, frozen=True):
    """`next` is the command to type when the rest is done. An earlier session's review offers no commands."""

    session: int
    open: bool
    entries: int
    parts: list[Part]
    next: str


def review(moment: Moment, session: int | str | None = None) -> Review:
    return review_of(moment, evening(moment, session))


def review_of(moment: Moment, night: Evening) -> Review:
    records = {record.number: record for record in night.records}
    latest = night.session == moment.session
    is_open = latest and moment.table.flag("session.open")

    def evidence(numbers: Sequence[int]) -> list[Evidence]:
        found = (records[number] for number in sorted({*numbers} & records.keys()))
        return [
            Evidence(record.number, wording.headline(night.table, record, moment.prose(record))) for record in found
        ]

    def point(who: str, question: Question) -> Point:
        command = str(question.form) if question.form and latest and question.state == "open" else ""
        claims = [record.number for record in night.records if command and _claims(night, record, who, question.id)]
        found = evidence([*question.evidence, *claims])
        return Point(
            question.id, question.title, str(question.text), question.state, found, command, max(claims, default=0)
        )

    def part(section: Section) -> Part:
        claimed = {number for question in section.questions for number in question.evidence}
        pinned = [Evidence(note.entry, note.text) for note in pinned_notes(moment, night.table, section.who)]
        claimed.update(note.entry for note in pinned)
        notes = [
            record.number for record in night.records if record.number not in claimed and _about(record, section.who)
        ]
        advances, swaps = (
            [offer(night.table, hint) for hint in hints if latest] for hints in (section.advances, section.swaps)
        )
        points = [point(section.who, question) for question in section.questions]
        return Part(
            section.who,
            night.table.name(section.who),
            [*map(str, section.facts)],
            points,
            evidence(notes),
            advances,
            swaps,
            pinned,
        )

    sections = [section for section in Game.of(night.table).review(night) if _belongs(night, section.who)]
    if pinned_notes(moment, night.table, "party") and all(section.who != "party" for section in sections):
        sections.append(Section("party"))
    parts = [part(section) for section in sections]
    return Review(night.session, is_open, len(records), parts, "end" if is_open else "start" if latest else "")


def _belongs(night: Evening, who: str) -> bool:
    return night.table.kind(who) != "pc" or night.has_seen(who)


def _claims(night: Evening, record: Record, who: str, point: str) -> bool:
    by = record.entry.by
    is_theirs = by and (by == who or (who == "party" and night.table.kind(by) == "pc"))
    return bool(is_theirs) and any(point in note.tags for note in record.each(Noted))


def _about(record: Record, who: str) -> bool:
    return record.intent.verb == "note" and any(who in note.about for note in record.each(Noted))

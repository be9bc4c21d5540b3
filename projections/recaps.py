"""Previously…: a session told to the players, or all of them. It never holds a secret."""

from collections.abc import Iterator
from datetime import datetime
from itertools import dropwhile

from msgspec import Struct

from ledger import Moment, for_players
from ledger.entries import Record
from ledger.events import Added, Rolled
from ledger.kit.evidence import Evening
from ledger.model.table import SettledTable, Table
from ledger.names import slug
from ledger.state import rewind
from ledger.values import counted, listed
from projections import wording
from projections.evening import evening, evenings
from projections.history import involved, timestamp
from projections.naming import label_of
from projections.sentences import Teller, amount, sentence
from projections.sheets import Sheet, cells, sheet_of
from projections.stories import story_of

STORY, DICE, GROWTH, CHANGES = "The story", "The best and worst of the dice", "Growth", "What changed"
_SETTING_UP = ("start", "add", "set", "import", "remove", "reconcile", "unseen")


class Recap(Struct, frozen=True):
    """`sections` maps each heading to its lines, in plain text. `sheets` are as the session left them.

    `paragraphs` are the lines of the story run together, scene by scene. `parts` are the messages that `--for` makes.
    """

    campaign: str
    session: int
    open: bool
    date: str
    summary: str
    sections: dict[str, list[str]]
    sheets: list[Sheet]
    title: str = ""
    paragraphs: list[str] = []
    parts: list[str] = []


class Chronicle(Struct, frozen=True):
    """Oldest first. Each has its story and growth, and only the last has `sheets`."""

    campaign: str
    sessions: list[Recap]
    parts: list[str] = []


def recap(moment: Moment, session: int | str | None = None) -> Recap:
    """By default the latest session in which anything has been played."""
    moment = for_players(moment)
    night = evening(moment, session)
    if session is None and night.session > 1 and not has_been_played(night):
        night = next(evenings(moment, latest=night.session - 1), night)
    return _told(moment, night)


def chronicle(moment: Moment) -> Chronicle:
    moment, told = for_players(moment), list[Recap]()
    for night in evenings(moment):
        if has_been_played(night) or not moment.is_open or night.session < moment.session:
            told.append(_told(moment, night, in_brief=True, with_sheets=not told))
    return Chronicle(moment.title, told[::-1])


def has_been_played(night: Evening) -> bool:
    """Whether it is more than a `start` and some setting of the scene. One that has ended always is."""
    intents = (record.intent for record in night.records if not record.secret)
    return any(intent.verb not in _SETTING_UP or "at" in intent.details for intent in intents)


def _told(moment: Moment, night: Evening, in_brief: bool = False, with_sheets: bool = True) -> Recap:
    latecomers = latecomers_to(night)
    records = [record for record in night.records if not _brings_in(moment, night, record, latecomers)]
    teller = Teller(moment, Evening(night.table, records, night.session))
    party = [pc for pc in teller.table.things("pc") if pc not in latecomers and night.has_seen(pc)]
    rolls = [roll for record in records for roll in record.each(Rolled) if not roll.purpose]
    story = story_of(teller)
    sections = {
        STORY: story.lines,
        DICE: [] if in_brief else _best_and_worst(teller, [roll for roll in rolls if roll.who in party]),
        GROWTH: [line for who in (*party, "party") if (line := teller.grown(who, records))],
        CHANGES: [] if in_brief else list(_as_they_were_left(teller, [*party, "party", "gm"])),
    }
    played = [teller.table.name(pc) for pc in party if pc not in night.absent and not _was_long_gone(teller, pc)]
    began = datetime.fromisoformat(timestamp(night.records[0].entry.time)).astimezone()
    return Recap(
        campaign=moment.title,
        session=night.session,
        open=night.session == moment.session and moment.is_open,
        date=began.date().isoformat(),
        summary=counted(len(rolls), "roll") + (f", with {listed(played)}" if played else ""),
        sections={title: lines for title, lines in sections.items() if lines},
        sheets=[sheet_of(night.table, pc) for pc in party if with_sheets and night.table.kind(pc)],
        title=night.table.word("session.title"),
        paragraphs=story.paragraphs,
    )


def _was_long_gone(teller: Teller, pc: str) -> bool:
    return not (teller.table.in_play(pc) or any(teller.night.changes(f"{pc}.")))


def latecomers_to(night: Evening) -> set[str]:
    """Whoever and whatever was added after the session ended, ready for the next."""
    afterwards = dropwhile(lambda record: record.in_session, night.records) if night.session else ()
    return {added.thing for record in afterwards for added in record.each(Added) if "." not in added.thing}


def _brings_in(moment: Moment, night: Evening, record: Record, latecomers: set[str]) -> bool:
    if record.in_session or not latecomers:
        return False
    words, names = f"-{slug(moment.prose(record))}-", (slug(night.table.name(each)) for each in latecomers)
    return not latecomers.isdisjoint(involved(record)) or any(f"-{name}-" in words for name in names)


def _best_and_worst(teller: Teller, rolls: list[Rolled]) -> list[str]:
    """By outcome, and then by total. One with no outcome is neither, and a success is never the worst."""

    def rank(roll: Rolled) -> tuple[float, int]:
        outcomes = teller.game.reading(roll.reading).outcomes
        place = outcomes.index(roll.outcome) / max(1, len(outcomes) - 1) if roll.outcome in outcomes else 0.5
        return place, -roll.total

    def named(roll: Rolled) -> str:
        title, outcome = wording.move_title(teller.table, roll.move), label_of(teller.table, roll.outcome)
        return f"{teller.table.name(roll.who)}'s {roll.total} for {title} ({outcome[:1].lower()}{outcome[1:]})"

    thrown = (roll for roll in rolls if not roll.is_called and roll.outcome in teller.book.outcomes)
    ranked = sorted((roll for roll in thrown if roll.move in teller.game.moves), key=rank)
    if not ranked or rank(ranked[0]) == rank(ranked[-1]):
        return []
    best, worst = f"The best roll was {named(ranked[0])}.", f"The worst was {named(ranked[-1])}."
    return [best] if ranked[-1].outcome.startswith(("success", "strong", "critical")) else [best, worst]


def _as_they_were_left(teller: Teller, things: list[str]) -> Iterator[str]:
    """The wounds, tracks, money, XP and conditions that the evening changed."""
    table, start = teller.night.table, dict(teller.night.table.state)
    for record in reversed(teller.night.records):
        rewind(start, record.events)
    before = SettledTable(table.game, start)
    for thing in (thing for thing in things if table.kind(thing)):
        telling = (teller.game.vital, teller.game.money, "xp")
        shown = (
            cell for field, cell in cells(table, thing) if field.name in telling or (field.boxes and not field.slot)
        )
        moved = (cell for cell in shown if before.kind(thing) and cell.value != before.get(cell.path))
        has = [amount(cell) for cell in moved if type(cell.value) is int]
        conditions = [
            cell.label.lower()
            for _, cell in cells(table, thing, "status")
            if cell.value is True and cell.path not in start
        ]
        parts = [f"now has {listed(has)}" if has else "", f"is {listed(conditions)}" if conditions else ""]
        if any(parts):
            yield sentence(f"{teller.names([thing])} {', and '.join(filter(None, parts))}")
        yield from _name_with_factions(teller, before, thing)
    if (place := table.word("party.at")) and place != before.word("party.at"):
        yield f"The party is now at {label_of(table, place)}."


def _name_with_factions(teller: Teller, before: Table, thing: str) -> Iterator[str]:
    """The boxes that the evening marked. A whole step of reputation is part of the story."""
    table, game = teller.night.table, teller.game
    if table.kind(thing) != "pc":
        return
    earlier = {each.faction: each for each in game.standings(before, thing)} if before.kind(thing) else {}
    for now in game.standings(table, thing):
        was, has = earlier.get(now.faction), []
        if now.prestige and not (was and was.prestige == now.prestige):
            has.append(f"{now.prestige} prestige")
        if now.notoriety and not (was and was.notoriety == now.notoriety):
            has.append(f"{now.notoriety} notoriety")
        if has:
            yield f"{table.name(thing)} now has {listed(has)} with {table.name(now.faction)}."

"""The GM's page for next week. It shows whatever secrets its moment does."""

from collections import Counter
from collections.abc import Iterator, Sequence, Sized
from functools import partial
from itertools import islice, takewhile

from msgspec import Struct

from ledger import Moment
from ledger.events import Lapsed, Rolled, Used
from ledger.forms import Form, Hint, flagged
from ledger.kit import foes
from ledger.kit.evidence import Evening
from ledger.kit.game import Game
from ledger.kit.review import Standing
from ledger.model.table import Table
from ledger.names import titled
from ledger.values import counted, listed
from projections import wording
from projections.evening import evenings
from projections.history import involved
from projections.notes import pinned_notes
from projections.recaps import has_been_played
from projections.reviews import review
from projections.sentences import Teller, amount, sentence
from projections.sheets import Cell, Row, row_of, status
from projections.stories import story_of
from projections.turns import steps_left

SESSIONS = 30  # that are searched for secret notes and for a drive's last payment
_LATELY = 3  # sessions, for what is in motion and for the spotlight
_LAST_LINES = 4
_MOST = 12  # under one heading
_LONGEST_WAITS = 6
_MOST_NOTES = 3  # on one thing, beside those that are pinned
_NEAR = 2  # steps of a clock, or boxes of reputation


class Lead(Struct, frozen=True):
    """One thing for the GM to think about, with the notes on it."""

    text: str
    notes: list[str] = []
    secret: bool = False


class Prep(Struct, frozen=True):
    """`session` is the one to prepare for. `sections` maps each heading to its leads, and leaves out any with none."""

    campaign: str
    session: int
    sections: dict[str, list[Lead]]


def prep(moment: Moment) -> Prep:
    table, nights = moment.table, list(islice(evenings(moment), SESSIONS + 1))
    has_just_begun = moment.is_open and not has_been_played(nights[0])
    played = (nights[1:] if has_just_begun else nights)[:SESSIONS]
    notes = _Notes(moment, nights)
    party = [pc for pc in table.things("pc") if table.in_play(pc)]
    moving = _in_motion(table, nights[: _LATELY + has_just_begun], notes)
    sections = {
        "Where things stopped": list(_where_it_stopped(moment, played, notes)),
        "Clocks": _clocks(table, notes),
        "Foes and factions in motion": [
            *(_lead(table, thing, notes) for thing in moving[:_MOST]),
            *_the_rest(moving, flagged("list")),
        ],
        "Secrets": _some(list(_secrets(table, moving[:_MOST], notes)), flagged("log", tag="secret", secrets="")),
        "Threads to pull on": list(_carried(table, party, notes)),
        "Close to a step or a level": [Lead(text) for text in _close(table, party)],
        "Waiting longest to be paid": [Lead(text) for text in _unpaid(table, party, played)],
        "The spotlight": [Lead(text) for text in _spotlight(table, party, played[:_LATELY])],
    }
    following = moment.session if has_just_begun else moment.session + 1
    return Prep(moment.title, following, {title: leads for title, leads in sections.items() if leads})


class _Notes:
    """Newest first. Each is shown once, under the first thing that it is about."""

    def __init__(self, moment: Moment, nights: Sequence[Evening]) -> None:
        self._moment = moment
        earlier = islice(moment.standing(), sum(len(night.records) for night in nights) + 500)
        self._unshown = {record.number: record for record in earlier if record.intent.verb == "note"}

    def speak_of(self, thing: str) -> bool:
        return any(thing in involved(record) for record in self._unshown.values())

    def pinned(self, thing: str) -> list[str]:
        return [note.text for note in pinned_notes(self._moment, self._moment.table, thing)]

    def on(self, thing: str) -> list[str]:
        pinned = {note.entry: note.text for note in pinned_notes(self._moment, self._moment.table, thing)}
        latest = [number for number, record in self._unshown.items() if thing in involved(record)][:_MOST_NOTES]
        shown = [self._unshown.pop(number) for number in sorted({*latest, *pinned} & self._unshown.keys())]
        secret = {record.number for record in shown if self._moment.is_secret(record)}
        texts = pinned | {record.number: self._moment.prose(record) for record in shown}
        return [f"Secret: {text}" if number in secret else text for number, text in texts.items()]

    def secret(self) -> Iterator[Lead]:
        for record in filter(self._moment.is_secret, self._unshown.values()):
            when = f"session {record.session}" if record.session else "before the first session"
            yield Lead(f"{self._moment.prose(record)} ({when})")


def _some(leads: list[Lead], command: Form) -> list[Lead]:
    return [*leads[:_MOST], *_the_rest(leads, command)]


def _the_rest(everything: Sized, command: Form) -> list[Lead]:
    rest = len(everything) - _MOST
    return [Lead(str(Hint(f"And {rest:,} more", command)))] if rest > 0 else []


def _lead(table: Table, thing: str, notes: _Notes) -> Lead:
    looks, kind = table.word(f"{thing}.looks"), table.kind(thing)
    wounds = (cell for cell in row_of(table, thing).cells if cell.path == f"{thing}.{Game.of(table).vital}")
    how = "" if looks in ("", foes.UNHURT) else f", {looks}" + "".join(f", with {amount(cell)}" for cell in wounds)
    return Lead(table.name(thing) + (how if kind == "npc" else f", a {kind}"), notes.on(thing), table.is_secret(thing))


def _where_it_stopped(moment: Moment, played: Sequence[Evening], notes: _Notes) -> Iterator[Lead]:
    table, now = moment.table, status(moment)
    if place := table.word("party.at"):
        yield Lead(f"The party is at {table.name(place)}.", notes.on(place))
    if played:
        # Secrets have a heading of their own.
        records = [record for record in played[0].records if not moment.is_secret(record) and record.in_session]
        story = story_of(Teller(moment, Evening(played[0].table, records, played[0].session)))
        if last := [line for line in story.lines[-_LAST_LINES:] if line != f"The party came to {table.name(place)}."]:
            yield Lead(" ".join(map(sentence, last)))
    yield from (Lead(text) for row in now.party if table.in_play(row.who) and (text := _the_worse_for_wear(table, row)))
    yield from (Lead(f"{owed.name} still owes for {owed.move}: {owed.text}.") for owed in now.owed)
    for record in played[0].records if played else ():
        for lapsed in record.each(Lapsed):
            move = (
                wording.move_title(table, each.intent.what) for each in played[0].records if each.number == lapsed.entry
            )
            yield Lead(f"{table.name(lapsed.who)}'s {next(move, lapsed.what)} at #{lapsed.entry} was never answered.")
    for part, point in review(moment).claims:
        yield Lead(f"{part.name} claimed {point.title}, and has had no answer.")
    if now.proposal:
        yield Lead(f"{now.proposal.by}'s proposal is still open: “{now.proposal.text}”")


def _the_worse_for_wear(table: Table, row: Row) -> str:
    vital = Game.of(table).vital
    is_hurt = vital and foes.looks(table, row.who, vital, is_beaten=False) != foes.UNHURT
    ways = [f"has {amount(cell)}" for cell in row.cells if is_hurt and cell.path == f"{row.who}.{vital}"]
    states = [cell.label if cell.value is True else cell.text for cell in row.cells if _is_a_state(row, cell)]
    ways += [f"is {listed(states).lower().replace('-', ' ')}"] if states else []
    return f"{row.name} {', and '.join(ways)}." if ways else ""


def _is_a_state(row: Row, cell: Cell) -> bool:
    return cell.value is True or cell.path == f"{row.who}.state"


def _clocks(table: Table, notes: _Notes) -> list[Lead]:
    """Those that are nearly full, fullest first, and then the rest in brief."""
    clocks = {clock: steps_left(table, clock) for kind in Game.of(table).clocks for clock in table.things(kind)}
    near, further, full = list[Lead](), list[str](), list[str]()
    for clock, left in sorted(clocks.items(), key=lambda each: each[1]):
        name, size = table.name(clock), table.number(f"{clock}.size")
        if not left:
            full.append(name)
        elif left <= max(_NEAR, size // 4):
            coming = (f" Next: {titled(step).lower()}." for step in table.words(f"{clock}.steps")[size - left :])
            text = f"{name} has {counted(left, 'step')} of {size} left.{next(coming, '')}"
            near.append(Lead(text, notes.on(clock), table.is_secret(clock)))
        else:
            further.append(f"{name} ({left} of {size} left)")
    rest = {"Further off" if near else "None is near full": further, "Run out": full}
    return [*near, *(Lead(f"{title}: {listed(some)}.") for title, some in rest.items() if some)]


def _in_motion(table: Table, lately: Sequence[Evening], notes: _Notes) -> list[str]:
    """Those who stand and have a clock, a note or a part in the last few sessions. The latest come first."""
    seen = [thing for night in lately for record in reversed(night.records) for thing in sorted(involved(record))]
    behind = [table.word(f"{clock}.of") for clock in table.things("clock") if steps_left(table, clock)]
    cast = [*table.things("faction"), *(npc for npc in table.things("npc") if not foes.is_beaten(table, npc))]
    noted = [thing for thing in cast if notes.speak_of(thing)]
    return [thing for thing in dict.fromkeys((*behind, *seen, *noted)) if thing in cast]


def _secrets(table: Table, shown: Sequence[str], notes: _Notes) -> Iterator[Lead]:
    """The things that are still to be revealed, and the secret notes that no other heading has."""
    things = [thing for thing in table.everything() if "." not in thing and table.is_secret(thing)]
    above = [thing for thing in things if thing in shown or table.kind(thing) in Game.of(table).clocks]
    if above:
        yield Lead(f"The players know nothing of {listed(map(table.name, above), 'or')}.")
    yield from [_lead(table, thing, notes) for thing in things if thing not in above]
    yield from notes.secret()


def _carried(table: Table, party: Sequence[str], notes: _Notes) -> Iterator[Lead]:
    for pc in party:
        if some := [*Game.of(table).outlook(table, pc).carries, *notes.pinned(pc)]:
            yield Lead(table.name(pc), some)


def _close(table: Table, party: Sequence[str]) -> Iterator[str]:
    game = Game.of(table)
    for pc in party:
        yield from game.outlook(table, pc).near
        yield from (text for standing in game.standings(table, pc) for text in _near_a_step(table, standing))


def _near_a_step(table: Table, each: Standing) -> Iterator[str]:
    ways = ((each.prestige, each.rise_at, "prestige", 1), (each.notoriety, each.fall_at, "notoriety", -1))
    for marked, needed, boxes, step in ways:
        if needed and marked and (gap := max(1, needed - marked)) <= _NEAR:
            reputation = f"{each.reputation + step:+}" if each.reputation + step else "0"
            who, faction = table.name(each.who), table.name(each.faction)
            yield f"{gap} more {boxes} would take {who} to {reputation} with {faction}."


def _unpaid(table: Table, party: Sequence[str], played: Sequence[Evening]) -> Iterator[str]:
    """By the sessions in which it could have paid since. Those that paid last time are left out."""
    waits: dict[tuple[int, str, str], list[str]] = {}
    for pc in party:
        theirs = [night for night in played if night.table.kind(pc) and pc not in night.absent]
        for goal, title in Game.of(table).outlook(table, pc).goals.items():
            dry = list(takewhile(partial(_could_have_paid, pc, goal), theirs))
            paid = next((night.session for night in theirs[len(dry) :][:1] if night.payments(pc, goal)), 0)
            since = f"since session {paid}" if paid else f"in {counted(len(dry), 'session')}"
            if dry:
                waits.setdefault((-len(dry), table.name(pc), since), []).append(title)
    for (_, name, since), titles in sorted(waits.items())[:_LONGEST_WAITS]:
        yield f"{name} has had nothing from {listed(titles, 'or')} {since}."


def _could_have_paid(pc: str, goal: str, night: Evening) -> bool:
    """And didn't. One that was swapped in that evening had no chance."""
    swaps = (record.intent for record in night.records if record.intent.verb == "swap" and pc in record.intent.who)
    is_held = goal in Game.of(night.table).outlook(night.table, pc).goals
    return is_held and not night.payments(pc, goal) and not any(goal in swap.details.values() for swap in swaps)


def _spotlight(table: Table, party: Sequence[str], lately: Sequence[Evening]) -> Iterator[str]:
    """Moves for each session that they were at, so that being away doesn't look like being left out."""
    moves, sessions = Counter[str](), Counter[str]()
    for night in lately:
        sessions.update(pc for pc in party if night.table.kind(pc) and pc not in night.absent)
        for record in (record for record in night.records if record.intent.verb != "pick"):
            moves.update({event.who for event in record.events if isinstance(event, Rolled | Used)})
    pace = {pc: moves[pc] / sessions[pc] for pc in sessions}
    least = [pc for pc in pace if pace[pc] == min(pace.values())]
    if len(least) < len(pace):
        when = "last session" if len(lately) == 1 else f"over the last {len(lately)} sessions"
        counts = (
            f"{table.name(pc)} {moves[pc]}"
            + (f" in {counted(sessions[pc], 'session')}" if sessions[pc] < len(lately) else "")
            for pc in sorted(pace, key=pace.__getitem__)
        )
        yield f"{listed(map(table.name, least))} had the least of it {when}. Moves made: {', '.join(counts)}."
    if lately and (away := [table.name(pc) for pc in party if pc in lately[0].absent]):
        yield f"{listed(away)} missed session {lately[0].session}."

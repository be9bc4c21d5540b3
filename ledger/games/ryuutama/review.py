"""The session-end review: the days travelled, and the XP that they suggest."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ledger.entries import Record
from ledger.events import Change, Rolled, SessionStarted
from ledger.games.ryuutama import land, levels
from ledger.games.ryuutama.schema import Action, Award, figure
from ledger.games.ryuutama.traveller import Traveller
from ledger.rules.details import Details
from ledger.rules.review import Evening, Question, Section
from ledger.rules.table import Table
from ledger.state import rewind
from ledger.values import counted


class Feat(NamedTuple):
    """Something that XP is worked out from: how great it was, what it was, and the entry that shows it."""

    size: int
    what: str
    entry: int


class Day(NamedTuple):
    number: int
    where: str
    movement: Fraction
    camp: str


class Road:
    """The evening walked backwards, so that each entry is seen on the table it met."""

    def __init__(self, evening: Evening) -> None:
        self.days: list[Day] = []
        self.ground: list[Feat] = []
        self.monsters: list[Feat] = []
        table = Table(evening.table.game, dict(evening.table.state))
        for record in reversed(evening.records):
            rewind(table.state, record.events)
            self._see(table, record)
        for found in (self.days, self.ground, self.monsters):
            found.reverse()

    def _see(self, table: Table, record: Record) -> None:
        rule = table.game.moves.get(record.intent.what) if record.intent.verb in ("roll", "use") else None
        slept = rule is not None and rule.id == "next-day"
        if slept or (isinstance(rule, Action) and rule.against == "terrain"):
            where = land.described(table)
            self.ground.append(Feat(table.number("party.target"), where, record.number))
            if slept:
                movement = land.share(table, "party.movement")
                self.days.append(Day(table.number("party.day"), where, movement, table.word("party.camp")))
        if rule and rule.id == "victory":
            self.monsters.append(Feat(Details(record.intent.details).number("level"), "a monster", record.number))
        for change in record.each(Change):
            who, _, name = change.path.partition(".")
            beaten = name == "state" and change.after in ("fainted", "dying", "dead") and table.kind(who) == "npc"
            if beaten and (level := table.number(f"{who}.level")):
                self.monsters.append(Feat(level, table.name(who), record.number))


def sections(evening: Evening) -> list[Section]:
    road = Road(evening)
    party = Section("party", list(_journey(evening.table, road)), list(_xp(evening, road)))
    return [party, *(_traveller(evening, pc) for pc in evening.table.things("pc"))]


def _journey(table: Table, road: Road) -> Iterator[str]:
    covered = sum((day.movement for day in road.days), Fraction())
    total = land.share(table, "party.distance")
    yield f"{counted(len(road.days), 'day')} travelled" + f", covering {_distance(table, covered)}" * bool(road.days)
    if total != covered:
        yield f"The whole journey has covered {_distance(table, total)}"
    for day in road.days:
        yield f"Day {day.number}: {day.where}; movement {day.movement}; {f'camp {day.camp}' if day.camp else 'no camp'}"
    if any(table.words(f"{who}.today") for who in ("party", *table.things("pc"))):
        yield f"Day {table.number('party.day')} is under way: {land.described(table)}"


def _distance(table: Table, marches: Fraction) -> str:
    kilometres = round(marches * figure(table, "km-a-day"))
    return f"{marches} {'marches' if marches > 1 else 'march'} (about {kilometres:,} km)" if marches else "no ground"


def _xp(evening: Evening, road: Road) -> Iterator[Question]:
    parts = list(_earned(evening, road))
    yield from (question for question, _ in parts)
    total = sum(xp for _, xp in parts)
    gains = [record.number for record, _ in evening.changes(end=".xp") if record.intent.verb in ("gain", "mark")]
    if gains:
        yield Question("xp", "XP awarded", f"the suggestion was {total} each", "met", gains)
    elif total and (earners := _earners(evening)):
        yield Question("xp", f"Award {total} XP each", state="open", command=f"gain {earners}.xp {total}")


def _earned(evening: Evening, road: Road) -> Iterator[tuple[Question, int]]:
    """The three parts of a session's XP, each counted once."""
    table = evening.table
    if road.ground:
        hardest = max(road.ground, key=lambda feat: feat.size)
        reached = [award for award in table.game.rules("award", Award).values() if award.target <= hardest.size]
        xp = max(reached, key=lambda award: award.target, default=Award()).xp
        text = f"{hardest.what}, target {hardest.size}, for {xp} XP"
        yield Question("terrain", "Hardest going", text, evidence=[hardest.entry]), xp
    if used := [record.number for record, _ in evening.moves(ids=["benediction"])]:
        xp = len(used) * figure(table, "benediction-xp")
        yield Question("benedictions", "Benedictions", f"{len(used)} used, for {xp} XP", evidence=used), xp
    if road.monsters:
        strongest = max(road.monsters, key=lambda feat: feat.size)
        xp = strongest.size * figure(table, "monster-xp")
        text = f"{strongest.what} of level {strongest.size}, for {xp} XP"
        yield Question("monster", "Strongest foe beaten", text, evidence=[strongest.entry]), xp


def _earners(evening: Evening) -> str:
    """`end` forgets who was absent, and after it `all` would pay them too."""
    present = evening.table.present()
    absent = [pc for record in evening.records for start in record.each(SessionStarted) for pc in start.absent]
    for _, change in evening.changes("session.absent"):
        if change.cause == "" and isinstance(change.after, tuple):
            absent = list(change.after)
    earners = tuple(pc for pc in present if pc not in absent)
    return "all" if earners and earners == present else ",".join(earners)


def _traveller(evening: Evening, pc: str) -> Section:
    table, traveller = evening.table, Traveller(evening.table, pc)
    level, xp, rungs = traveller.number("level"), traveller.number("xp"), levels.ladder(table)
    onward = f"; {rungs[level].xp - xp} more for level {level + 1}" if level < len(rungs) else ""
    facts = [f"Level {level} with {xp} XP{onward}"]
    if outcomes := [
        made.outcome for _, made in evening.moves(pc) if isinstance(made, Rolled) and made.reading == "check"
    ]:
        extremes = [counted(count, name) for name in ("critical", "fumble") if (count := outcomes.count(name))]
        facts.append(", ".join([counted(len(outcomes), "check"), *extremes]))
    if held := traveller.statuses():
        facts.append("Still has " + ", ".join(f"{status} {traveller.number(status)}" for status in held))
    if traveller.is_dead:
        return Section(pc, ["Dead", *facts])
    return Section(pc, facts, advances=levels.offers(table, pc))

"""The session-end review: the days travelled, and the XP that they suggest."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ledger.engine import owner_of
from ledger.entries import Intent, Record
from ledger.events import Change, Rolled
from ledger.forms import Form
from ledger.games.ryuutama import checks, land, levels
from ledger.games.ryuutama.interviews import interviews, the_rest_of_the_award
from ledger.games.ryuutama.schema import Award, JourneyMove, figure
from ledger.games.ryuutama.sheets import Stranger, Traveller, TravelParty
from ledger.kit.evidence import Evening
from ledger.kit.review import Outlook, Question, Section
from ledger.model import Details, Table
from ledger.state import rewind
from ledger.values import counted, listed

_AN_EVENINGS_XP = 300


class Exploit(NamedTuple):
    """Something that XP is worked out from: how great it was, what it was, and the entry that shows it."""

    size: int
    what: str
    entry: int


class Road:
    """The evening walked backwards, so that each entry is seen on the table it met."""

    def __init__(self, evening: Evening) -> None:
        self.days: list[str] = []
        self.covered = Fraction()
        self.ground: list[Exploit] = []
        self.monsters: list[Exploit] = []
        table = Table(evening.table.game, dict(evening.table.state))
        for record in reversed(evening.records):
            rewind(table.state, record.events)
            self._see(table, record)
        for found in (self.days, self.ground, self.monsters):
            found.reverse()

    def _see(self, table: Table, record: Record) -> None:
        party, move = TravelParty(table), record.intent.what if record.intent.verb in ("roll", "use") else ""
        if move == "next-day" or table.game.move_as(move, JourneyMove).against == "terrain":
            self.ground.append(Exploit(party.target.value, land.described(party), record.number))
        if move == "next-day":
            self.covered += land.marches(party.movement)
            camp = f"camp {party.camp.value}" if party.camp else "no camp"
            self.days.append(f"Day {party.day.value}: {land.described(party)}; movement {party.movement.value}; {camp}")
        if move == "victory":
            self.monsters.append(Exploit(Details(record.intent.details).number("level"), "a monster", record.number))
        for change in record.each(Change):
            foe = Stranger(table, owner_of(change.path))
            went_down = change.path == foe.state.path and change.after in ("fainted", "dying", "dead")
            if went_down and foe.exists and foe.level:
                self.monsters.append(Exploit(foe.level.value, foe.name, record.number))


def review(evening: Evening) -> list[Section]:
    road = Road(evening)
    parts = list(_earned(evening, road))
    total, unpaid = sum(xp for _, xp in parts), _unpaid(evening)
    questions = [*(question for question, _ in parts), *_award(evening, total, unpaid)]
    is_partly_paid = total and unpaid and any(_gains(evening))
    rest = [the_rest_of_the_award(evening.table, unpaid, total)] if is_partly_paid else []
    party = Section("party", list(_journey(evening.table, road)), questions, interviews=rest)
    return [party, *(_traveller(evening, pc) for pc in Traveller.all(evening.table))]


def outlook(pc: Traveller) -> Outlook:
    level, rungs = pc.level.value, levels.ladder(pc.table)
    if pc.advances:
        return Outlook(near=[f"{pc.name} has yet to take level {pc.taken.value + 2}."])
    if level < len(rungs) and (gap := rungs[level].xp - pc.xp.value) <= _AN_EVENINGS_XP:
        return Outlook(near=[f"{pc.name} is {gap} XP from level {level + 1}."])
    return Outlook()


def _journey(table: Table, road: Road) -> Iterator[str]:
    party, travelled = TravelParty(table), f"{counted(len(road.days), 'day')} travelled"
    yield f"{travelled}, covering {_distance(table, road.covered)}" if road.days else travelled
    if (total := land.marches(party.distance)) != road.covered:
        yield f"The whole journey has covered {_distance(table, total)}"
    yield from road.days
    if party.today or any(pc.today for pc in Traveller.all(table)):
        yield f"Day {party.day.value} is under way: {land.described(party)}"


def _distance(table: Table, marches: Fraction) -> str:
    kilometres = round(marches * figure(table, "km-a-day"))
    return f"{marches} {'marches' if marches > 1 else 'march'} (about {kilometres:,} km)" if marches else "no ground"


def _gains(evening: Evening) -> Iterator[Record]:
    return (record for record, _ in evening.changes(end=".xp") if record.intent.verb in ("gain", "mark"))


def _unpaid(evening: Evening) -> tuple[str, ...]:
    """Those who were there, and have had no XP for it."""
    paid = {who for record in _gains(evening) for who in record.intent.who}
    return tuple(pc for pc in evening.table.present() if pc not in evening.absent and pc not in paid)


def _award(evening: Evening, total: int, unpaid: tuple[str, ...]) -> Iterator[Question]:
    if gains := [record.number for record in _gains(evening)]:
        but = f", and none has gone to {listed(map(evening.table.name, unpaid), 'or')}" if unpaid else ""
        given = {record.intent.amount for record in _gains(evening)}
        but += f", but {given.pop()} was given" if len(given) == 1 and total not in given else ""
        yield Question("xp", "XP awarded", f"the suggestion was {total} each{but}", "met", gains)
    elif total and unpaid:
        # `end` forgets who was absent, and after it `all` would pay them too.
        award = Intent("gain", ("all",) if unpaid == evening.table.present() else unpaid, Traveller.xp.name, total)
        asks, pays = "Is that what the evening earned?", f"gives each of them {total} XP"
        yield Question("xp", f"Award {total} XP each", state="open", form=Form(award), asks=asks, pays=pays)


def _earned(evening: Evening, road: Road) -> Iterator[tuple[Question, int]]:
    """The three parts of a session's XP, each counted once."""
    table = evening.table
    if road.ground:
        hardest = max(road.ground, key=lambda exploit: exploit.size)
        reached = [award for award in table.game.rules("award", Award).values() if award.target <= hardest.size]
        xp = max(reached, key=lambda award: award.target, default=Award()).xp
        text = f"{hardest.what}, target {hardest.size}, for {xp} XP"
        yield Question("terrain", "Hardest going", text, evidence=[hardest.entry]), xp
    if used := [record.number for record, _ in evening.moves(ids=["benediction"])]:
        xp = len(used) * figure(table, "benediction-xp")
        yield Question("benedictions", "Benedictions", f"{len(used)} used, for {xp} XP", evidence=used), xp
    if road.monsters:
        strongest = max(road.monsters, key=lambda exploit: exploit.size)
        xp = strongest.size * figure(table, "monster-xp")
        text = f"{strongest.what} of level {strongest.size}, for {xp} XP"
        yield Question("monster", "Strongest foe beaten", text, evidence=[strongest.entry]), xp


def _traveller(evening: Evening, pc: Traveller) -> Section:
    level, xp, rungs = pc.level.value, pc.xp.value, levels.ladder(pc.table)
    onward = f"; {rungs[level].xp - xp} more for level {level + 1}" if level < len(rungs) else ""
    facts = [] if pc.in_play else ["Dead"]
    facts.append(f"Level {level} with {xp} XP{onward}")
    rolls = (made for _, made in evening.moves(pc.path) if isinstance(made, Rolled))
    if outcomes := [roll.outcome for roll in rolls if roll.reading in (checks.CHECK.name, checks.SURE.name)]:
        extremes = [counted(count, name) for name in ("critical", "fumble") if (count := outcomes.count(name))]
        facts.append(", ".join([counted(len(outcomes), "check"), *extremes]))
    if held := [f"{status} {pc.number_named(status).value}" for status in pc.statuses.value]:
        facts.append(f"Still has {', '.join(held)}")
    return Section(pc.path, facts, advances=levels.offers(pc.table, pc.path), interviews=list(interviews(pc)))

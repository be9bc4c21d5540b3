"""How the dice have fallen, and who has had the spotlight."""

import math
from collections import Counter, defaultdict
from contextlib import suppress

from msgspec import Struct

from ledger import Moment, Refused
from ledger.events import Rolled, Used
from ledger.model.notation import die_name, faces_of
from ledger.model.table import Table
from projections.chances import expected
from projections.wording import move_title

PER_FACE = 5  # a chi-squared test needs about this many rolls of each face
SUSPICIOUS = 0.01
_MOST_SIDES = 100


class Tally(Struct):
    """`expected` is how many of each outcome those same dice, modifiers and targets should have given."""

    id: str
    name: str
    rolls: int = 0
    outcomes: dict[str, int] = {}
    expected: dict[str, float] = {}


class Spotlight(Struct, frozen=True):
    who: str
    name: str
    moves: int
    share: float
    latest: int


class Fairness(Struct, frozen=True):
    """`verdict` is `too few`, `fair` or `suspicious`. `p` is the chance that a fair die strays at least this far."""

    die: str
    physical: bool
    faces: int
    needed: int
    counts: list[int]
    p: float | None
    verdict: str


class Stats(Struct, frozen=True):
    """`unknown` counts the rolls typed as a bare total, which the fairness test leaves out."""

    rolls: int
    unknown: int
    by_character: list[Tally]
    by_move: list[Tally]
    spotlight: list[Spotlight]
    fairness: list[Fairness]


def stats(moment: Moment, session: int | str | None = None) -> Stats:
    only, table = None if session is None else moment.session_named(session), moment.table
    people, moves = dict[str, Tally](), dict[str, Tally]()
    shown, turns, latest = defaultdict[tuple[int, bool], Counter[int]](Counter), Counter[str](), dict[str, int]()
    count = unknown = 0
    for record in moment.standing():
        if only is not None and record.session != only:
            if record.session < only:
                break
            continue
        for who in {
            event.who: None
            for event in record.events
            if isinstance(event, Rolled | Used) and record.intent.verb != "pick"
        }:
            turns[who] += 1
            latest.setdefault(who, record.number)
        for roll in (roll for roll in record.each(Rolled) if not roll.is_called):
            count, unknown = count + 1, unknown + (bool(roll.faces) and not roll.shown)
            for face in roll.faces:
                if face.value is not None:
                    shown[face.sides, roll.physical][face.value] += 1
            if roll.outcome and not roll.purpose and "outcome" not in record.intent.details:
                person = people.setdefault(roll.who, Tally(roll.who, table.name(roll.who)))
                _count(table, roll, person, moves.setdefault(roll.move, Tally(roll.move, move_title(table, roll.move))))
    total = sum(turns[pc] for pc in table.things("pc")) or 1
    spotlight = [
        Spotlight(pc, table.name(pc), turns[pc], turns[pc] / total, latest.get(pc, 0)) for pc in table.things("pc")
    ]
    by_character, by_move = (
        sorted((_in_order(table, tally) for tally in each.values()), key=lambda tally: -tally.rolls)
        for each in (people, moves)
    )
    fairness = [_fairness(*key, shown[key]) for key in sorted(shown) if 1 < len(faces_of(key[0])) <= _MOST_SIDES]
    return Stats(count, unknown, by_character, by_move, sorted(spotlight, key=lambda each: -each.moves), fairness)


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The regularised upper gamma function, which for whole and half orders is a finite sum."""
    half, order = statistic / 2, degrees % 2 / 2
    if not half:
        return 1.0
    tail = math.erfc(math.sqrt(half)) if order else 0.0
    terms = (order + step for step in range(degrees // 2))
    return min(1.0, tail + sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in terms))


def _count(table: Table, roll: Rolled, *tallies: Tally) -> None:
    with suppress(Refused):  # too many dice to work out
        chances = expected(table.game.reading(roll.reading), roll)
        for tally in tallies:
            tally.rolls += 1
            tally.outcomes[roll.outcome] = tally.outcomes.get(roll.outcome, 0) + 1
            for outcome, chance in chances.items():
                tally.expected[outcome] = tally.expected.get(outcome, 0) + float(chance)


def _in_order(table: Table, tally: Tally) -> Tally:
    known = (outcome for reading in table.game.readings for outcome in reading.outcomes)
    order = [
        outcome
        for outcome in dict.fromkeys((*known, *tally.outcomes))
        if outcome in tally.outcomes or outcome in tally.expected
    ]
    outcomes = {outcome: tally.outcomes.get(outcome, 0) for outcome in order}
    return Tally(
        tally.id,
        tally.name,
        tally.rolls,
        outcomes,
        {outcome: round(tally.expected.get(outcome, 0), 2) for outcome in order},
    )


def _fairness(sides: int, physical: bool, seen: Counter[int]) -> Fairness:
    counts, total = [seen[value] for value in faces_of(sides)], seen.total()
    needed, even = PER_FACE * len(counts), total / len(counts)
    if total < needed:
        return Fairness(die_name(sides), physical, total, needed, counts, None, "too few")
    p = chi_squared_tail(sum((count - even) ** 2 / even for count in counts), len(counts) - 1)
    return Fairness(die_name(sides), physical, total, needed, counts, p, "suspicious" if p < SUSPICIOUS else "fair")

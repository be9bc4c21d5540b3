"""Exact odds: what a roll's dice should give."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import comb, prod

from msgspec import Struct

from ledger import Moment, Refused
from ledger.actions import verbs
from ledger.actions.decide import decide
from ledger.command import Command, parse
from ledger.engine import rolls
from ledger.engine.play import Dice, Terms
from ledger.entries import Intent
from ledger.errors import Overrulable
from ledger.events import Face, Modifier, Rolled
from ledger.forms import WHO, Hint
from ledger.model import notation
from ledger.model.readings import Reading
from ledger.model.table import Table
from projections.wording import move_title

_MOST_CASES = 300_000
_MOST_WAYS = 25_000
_MOST_SPREAD = 2_000  # dice times sides, in plain notation
_Dice = tuple[Face, ...]


class Chance(Struct, frozen=True):
    """`outcome` is the total, for a roll that has no outcomes. `exact` is a fraction such as 5/12."""

    outcome: str
    probability: float
    exact: str


class Odds(Struct, frozen=True):
    """`caveat` is why the rules would refuse the move just now, if they would."""

    who: str
    name: str
    move: str
    dice: str
    modifiers: tuple[Modifier, ...]
    target: int | None
    chances: list[Chance]
    caveat: str = ""


class _Seen(Exception):
    def __init__(self, roll: Rolled) -> None:
        self.roll = roll


class _Branch(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


def odds(moment: Moment, command: str | Command) -> Odds:
    """For the words that would follow `roll`: `"ash persuade mod=1"`."""
    command = parse(f"roll {command}") if isinstance(command, str) else Command("roll", command.words, command.details)
    table = moment.table
    intent = verbs.read(table, command, moment.past)[0]
    if not has_odds(intent):
        raise Refused(
            "odds takes one character, and no faces or total.", Hint("For example", "odds", WHO, "MOVE", mod=1)
        )
    who, name = intent.who[0], table.name(intent.who[0])
    if intent.what not in table.game.moves:
        mod = intent.details.get("mod")
        return Odds(
            who,
            name,
            intent.what,
            intent.what,
            (),
            None,
            _listed(_of_notation(intent.what, mod if isinstance(mod, int) else 0)),
        )

    caveat = ""
    try:
        first = decide(table.game, table.state, intent, Terms(moment.number + 1, lambda sides: 1)).events
    except Overrulable as refusal:
        first, caveat = (
            decide(table.game, table.state, intent, Terms(moment.number + 1, lambda sides: 1, True)).events,
            refusal.message,
        )
    purposes = [event.purpose for event in first if isinstance(event, Rolled)]
    if not purposes:
        raise Refused(f"{move_title(table, intent.what)} has no roll here, so it has no odds.")
    roll, chances = outlook(moment, intent, "" if "" in purposes else purposes[0])
    return Odds(
        who,
        name,
        move_title(table, intent.what),
        rolls.describe(roll.faces),
        roll.modifiers,
        roll.target,
        chances,
        caveat,
    )


def has_odds(intent: Intent) -> bool:
    """Whether it is one character's roll, and still to be made."""
    return len(intent.who) == 1 and not intent.faces and intent.details.keys().isdisjoint(("total", "outcome"))


def outlook(moment: Moment, intent: Intent, purpose: str) -> tuple[Rolled, list[Chance]]:
    """The move's roll with that purpose, as it is about to be made, and the chance of each outcome."""
    ways = list(_ways(moment.table, intent, moment.number + 1, purpose))
    chances: dict[str, Fraction] = {}
    for roll, share in ways:
        for outcome, chance in expected(moment.table.game.reading(roll.reading), roll).items():
            chances[outcome] = chances.get(outcome, 0) + share * chance
    return ways[0][0], _listed(chances)


def _ways(table: Table, intent: Intent, number: int, purpose: str) -> Iterator[tuple[Rolled, Fraction]]:
    """The roll about to be made, for each way that dice thrown before it (a supporter's) can fall."""

    def stop(roll: Rolled) -> None:
        if roll.purpose == purpose:
            raise _Seen(roll)

    def scripted(faces: list[int]) -> Dice:
        def die(sides: int) -> int:
            if not faces:
                raise _Branch(sides)
            return faces.pop(0)

        return die

    waiting: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
    while waiting:
        faces, share = waiting.pop()
        try:
            decide(table.game, table.state, intent, Terms(number, scripted(list(faces)), True, probe=stop))
        except _Seen as seen:
            yield seen.roll, share
        except _Branch as branch:
            if share.denominator * branch.sides > _MOST_WAYS:
                raise Refused("Too many dice come before that roll to count the ways.", "Ask without them.") from None
            waiting += (((*faces, face), share / branch.sides) for face in range(branch.sides, 0, -1))


def expected(reading: Reading, roll: Rolled) -> dict[str, Fraction]:
    """The chance of each outcome, best first, for that roll's dice, modifiers and target."""
    dice = sorted((face.sides, face.purpose, face.negative) for face in roll.faces if not face.dropped)
    return _expected(
        reading,
        tuple(Face(sides, purpose, None, negative) for sides, purpose, negative in dice),
        rolls.bonus_of(roll),
        roll.target,
    )


@lru_cache(maxsize=4096)
def _expected(reading: Reading, dice: _Dice, bonus: int, target: int | None) -> dict[str, Fraction]:
    weights: Counter[str | int] = Counter()
    for faces, dice_total, weight in _cases(reading, dice):
        total = dice_total + bonus if reading.floor is None else max(reading.floor, dice_total + bonus)
        weights[reading.outcome(total, faces, target) or total] += weight
    order = [*reading.outcomes, *sorted(key for key in weights if isinstance(key, int)), *weights]
    return {str(key): Fraction(weights[key], weights.total()) for key in order if key in weights}


@lru_cache(maxsize=64)
def _cases(reading: Reading, dice: _Dice) -> list[tuple[_Dice, int, int]]:
    """Every way the dice can fall, with its total and its weight. Dice that are alike fall as one pool."""
    import icepool

    groups = [(die, len(list(same))) for die, same in groupby(dice)]
    if prod(comb(len(notation.faces_of(die.sides)) + count - 1, count) for die, count in groups) > _MOST_CASES:
        raise Refused(f"{rolls.describe(dice)} can fall in too many ways to count.", "Ask with fewer dice.")
    cases: list[tuple[_Dice, int]] = [((), 1)]
    for die, count in groups:
        pool = icepool.Die(notation.faces_of(die.sides)).pool(count).expand()
        falls = [
            (tuple(Face(die.sides, die.purpose, value, die.negative) for value in values), weight)
            for values, weight in pool.items()
        ]
        cases = [(faces + more, weight * share) for faces, weight in cases for more, share in falls]
    return [(faces, reading.total(faces), weight) for faces, weight in cases]


def _of_notation(text: str, mod: int) -> dict[str, Fraction]:
    import icepool

    dice = notation.parse(text)
    spread = sum(term.number * max(3, term.sides) * (5 if term.keep else 1) for term in dice.terms)
    if spread > _MOST_SPREAD or any(term.explodes for term in dice.terms):
        raise Refused(f"{text} has too many totals to list.", "Ask with fewer dice, and none that explode.")
    total = icepool.Die([dice.flat + mod])
    for term in dice.terms:
        pool = icepool.Pool([icepool.Die(notation.faces_of(sides)) for sides in term.each])
        kept = (pool.highest(term.keep) if term.keep > 0 else pool.lowest(-term.keep) if term.keep else pool).sum()
        total = total - kept if term.negative else total + kept
    return {str(value): Fraction(weight, total.denominator()) for value, weight in total.items()}


def _listed(chances: dict[str, Fraction]) -> list[Chance]:
    return [Chance(outcome, float(chance), str(chance)) for outcome, chance in chances.items()]

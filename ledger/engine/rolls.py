"""Making a roll, and making it again: what the table heard stands, and restating never rolls."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct, structs

from ledger import limits
from ledger.engine import bonuses
from ledger.engine.play import Dice, Play
from ledger.errors import Refused
from ledger.events import Face, Modifier, Rolled
from ledger.forms import DICE, Hint
from ledger.model.notation import FATE, die_name, faces_of, parse
from ledger.model.readings import SUM, Reading, dice_of, on_dice
from ledger.values import counted, listed

_CAP = "cap"


class Check(Struct, frozen=True):
    """A roll about to be made. `limit` clamps the sum of all its modifiers, later help included.

    `under` names an earlier result in this entry that the modifiers rest on. If that changes, so do they.
    """

    dice: Sequence[Face]
    modifiers: Sequence[Modifier] = ()
    reading: Reading = SUM
    target: int | None = None
    limit: tuple[int, int] | None = None
    under: str = ""

    def on_dice(self, text: str) -> "Check":
        """With these dice in place of its own."""
        own = [Modifier("", flat)] if (flat := parse(text).flat) else []
        reading = on_dice(self.reading, text)
        return structs.replace(self, dice=dice_of(text), modifiers=(*own, *self.modifiers), reading=reading)


class Thrown(Struct, frozen=True):
    """What was typed for a roll. `key` is the detail that held it, and `may_roll` lets tally fill a gap."""

    faces: tuple[int, ...] = ()
    total: int | None = None
    key: str = "faces"
    may_roll: bool = True
    outcome: str = ""  # called with no dice, or ruled in spite of them


class NoFaces(Refused):
    """The dice aren't known and tally may not roll them."""


def make(play: Play, who: str, move: str, check: Check, thrown: Thrown, purpose: str = "", under: str = "") -> Rolled:
    """Emit the roll and use up the bonuses it names."""
    if len(check.dice) > limits.DICE:
        raise Refused(f"That is {len(check.dice):,} dice; the limit is {limits.DICE:,}.")
    modifiers = tuple(check.modifiers)
    blank = Rolled(
        who,
        move,
        tuple(check.dice),
        0,
        "",
        modifiers,
        check.reading.name,
        check.target,
        check.limit,
        True,
        purpose,
        under,
    )
    if play.terms.probe:
        play.terms.probe(capped(blank))
    old = recorded(play, who, purpose) if play.terms.recorded else None
    stands = play.terms.stands if old and old.under == under else "faces"
    if old and stands == "rolls":
        rolled = _adjusted(play, old)
        if not (rolled.is_called or thrown.outcome):
            _compare(play, rolled, blank)
    elif old and stands == "modifiers" and not old.is_called and len(thrown.faces) in (0, len(_base(old).faces)):
        rolled = _adjusted(play, _thrown(play, structs.replace(_base(old), physical=True), thrown, old))
    else:
        rolled = _adjusted(play, _thrown(play, blank, thrown, old))
    if thrown.outcome:
        rolled = _ruled(play, rolled, thrown.outcome)
    play.emit(rolled)
    for modifier in rolled.modifiers:
        if modifier.spends:
            _use_up(play, modifier.spends)
    return rolled


def recorded(play: Play, who: str, purpose: str = "") -> Rolled | None:
    return next((roll for roll in play.terms.recorded if roll.who == who and roll.purpose == purpose), None)


def roll_die(dice: Dice, sides: int) -> int:
    return dice(3) - 2 if sides == FATE else dice(sides)


def describe(dice: Sequence[Face]) -> str:
    """`Hope d12, Fear d12 and 2d6`."""
    groups = ((key, len(list(group))) for key, group in groupby(dice, lambda die: (die.purpose, die.sides)))
    return listed(
        f"{purpose} {count if count > 1 else ''}{die_name(sides)}".strip() for (purpose, sides), count in groups
    )


def fitted(dice: Sequence[Face], values: Sequence[int]) -> tuple[Face, ...]:
    """The dice showing these faces, if they can."""
    if len(values) != len(dice):
        wanted = f"{counted(len(dice), 'face')} ({describe(dice)})" if dice else "no dice"
        as_total = [f"If {values[0]} is the final total, type total={values[0]}"] if len(values) == 1 and dice else []
        raise Refused(
            f"This roll takes {wanted}, not {len(values)}.", "Give one face for each die, in that order.", *as_total
        )
    faces = []
    for die, value in zip(dice, values, strict=True):
        if value not in faces_of(die.sides):
            raise Refused(f"A {describe([die])} can't show {value}.", f"The faces go in this order: {describe(dice)}.")
        faces.append(Face(die.sides, die.purpose, value, die.negative))
    return tuple(faces)


def capped(roll: Rolled) -> Rolled:
    if roll.limit is None:
        return roll
    modifiers = tuple(modifier for modifier in roll.modifiers if modifier.source != _CAP)
    bonus = sum(modifier.amount for modifier in modifiers)
    excess = max(roll.limit[0], min(roll.limit[1], bonus)) - bonus
    return structs.replace(roll, modifiers=(*modifiers, Modifier(_CAP, excess)) if excess else modifiers)


def bonus_of(roll: Rolled) -> int:
    return sum(modifier.amount for modifier in roll.modifiers)


def _read(play: Play, roll: Rolled, dice_total: int | None = None) -> Rolled:
    reading, roll = play.game.reading(roll.reading), capped(roll)
    shown = roll.shown
    total = (reading.total(shown) if dice_total is None else dice_total) + bonus_of(roll)
    total = total if reading.floor is None else max(reading.floor, total)
    return structs.replace(roll, total=total, outcome=reading.outcome(total, shown, roll.target))


def _thrown(play: Play, blank: Rolled, thrown: Thrown, old: Rolled | None) -> Rolled:
    """Faces come from what was typed, else from the record, else from tally's own dice."""
    if thrown.outcome and not (thrown.faces or thrown.total is not None or (old and old.shown)):
        return structs.replace(blank, faces=(), outcome=thrown.outcome)
    if thrown.total is not None:
        if thrown.faces:
            raise Refused("Give the faces or the total, not both.")
        unknown = structs.replace(blank, faces=tuple(structs.replace(die, value=None) for die in blank.faces))
        # A move's total is final. Any other is the sum of the dice alone.
        return _read(play, unknown, thrown.total - (0 if blank.purpose else bonus_of(capped(blank))))
    if thrown.faces or not blank.faces:
        try:
            return _read(play, structs.replace(blank, faces=fitted(blank.faces, thrown.faces)))
        except Refused as refusal:
            if not blank.purpose:
                raise
            if play.typed(thrown.key):
                raise Refused(refusal.message, refusal.hints[0]) from None
    if old and (values := _reused(blank, _base(old).shown)):
        return _read(play, structs.replace(blank, faces=fitted(blank.faces, values), physical=old.physical))
    if (dice := play.terms.dice) is None or not thrown.may_roll:
        raise NoFaces(
            f"This roll now needs {describe(blank.faces)}.", Hint("Give the faces", "amend", play.entry, DICE)
        )
    values = [roll_die(dice, die.sides) for die in blank.faces]
    return _read(play, structs.replace(blank, faces=fitted(blank.faces, values), physical=False))


def _ruled(play: Play, roll: Rolled, outcome: str) -> Rolled:
    """An outcome that the dice don't give is the GM's to rule, and the dice stay on record."""
    reading = play.game.reading(roll.reading)
    if outcome not in reading.outcomes:
        hint = f"It can be {listed(reading.outcomes, 'or')}." if reading.outcomes else "Give the dice or the total."
        raise Refused(f"This roll has no outcome called {outcome}.", hint)
    if not roll.is_called and (by_the_dice := reading.outcome(roll.total, roll.shown, roll.target)):
        reason = f"The dice come to {roll.total}, which is {by_the_dice} and not {outcome}."
        play.require(by_the_dice == outcome, "outcome", reason)
    return structs.replace(roll, outcome=outcome)


def _reused(blank: Rolled, old: Sequence[Face]) -> list[int]:
    """The recorded faces that today's dice can take: each die's own, or else all of them in order."""
    spare, values = list(old), []
    for die in blank.faces:
        if same := next((face for face in spare if (face.sides, face.purpose) == (die.sides, die.purpose)), None):
            spare.remove(same)
            values.append(same.value or 0)
    if len(values) == len(blank.faces):
        return values
    fit = len(old) == len(blank.faces) and all(
        f.value in faces_of(d.sides) for f, d in zip(old, blank.faces, strict=True)
    )
    return [face.value or 0 for face in old] if fit else []


def _base(roll: Rolled) -> Rolled:
    """The roll as it was before any follow-up."""
    faces = tuple(structs.replace(face, dropped=False) for face in roll.faces if not face.entry)
    modifiers = tuple(modifier for modifier in roll.modifiers if not modifier.entry)
    return structs.replace(roll, faces=faces, modifiers=modifiers)


def _adjusted(play: Play, roll: Rolled) -> Rolled:
    """The roll with exactly the follow-ups that stand."""
    if play.terms.dice is not None or roll.is_called:
        return roll
    base = _base(roll)
    faces, modifiers = base.faces, base.modifiers
    for entry, change in play.terms.adjustments:
        if (change.roller, change.purpose) == (roll.who, roll.purpose):
            faces = tuple(structs.replace(face, dropped=True) for face in faces) if change.replaces else faces
            faces += tuple(structs.replace(face, entry=entry) for face in change.faces)
            modifiers += tuple(structs.replace(modifier, entry=entry) for modifier in change.modifiers)
    new = capped(structs.replace(roll, faces=faces, modifiers=modifiers))
    if new == roll:
        return roll
    if all(face.value is not None for face in new.faces if not face.dropped):
        return _read(play, new)
    return _read(play, new, roll.total - bonus_of(roll))


def _compare(play: Play, kept: Rolled, blank: Rolled) -> None:
    """Note how the roll would have come out on today's table, if that differs."""
    base = _base(kept)
    if [(die.sides, die.purpose) for die in base.faces] != [(die.sides, die.purpose) for die in blank.faces]:
        play.otherwise.append((kept, None))
        return
    later = tuple(modifier for modifier in kept.modifiers if modifier.entry)
    today = structs.replace(blank, faces=kept.faces, modifiers=blank.modifiers + later)
    today = _read(play, today, None if kept.shown or not kept.faces else kept.total - bonus_of(kept))
    if (today.total, today.outcome) != (kept.total, kept.outcome):
        play.otherwise.append((kept, today))


def _use_up(play: Play, spends: str) -> None:
    who, held, bonus_id = spends.partition("#")
    if held:
        bonuses.drop(play, who, lambda bonus: bonus.id == bonus_id)
    elif play.has(spends):
        play.put(spends, None)

"""A roll of plain dice notation, which belongs to no move."""

import re

from ledger.engine import rolls
from ledger.engine.play import Play
from ledger.errors import NotUnderstood, Refused
from ledger.events import Face, Modifier, Rolled
from ledger.language.phrase import Phrase
from ledger.model import notation
from ledger.model.readings import add_up
from ledger.values import counted, is_number

SIGNED = r"[+−-][0-9]+"
_D66 = (notation.Term(1, 66),)


def read_notation(phrase: Phrase, text: str) -> str:
    """`2d6 + 1 3 4`: a word belongs to the notation if a sign joins it on. A Fate die's -1 is a face."""
    while phrase.words and (text[-1] in "+-−" or phrase.words[0][:1] in "+-−"):
        if "f" in text.lower() and text[-1] not in "+-−" and is_number(phrase.words[0]):
            break
        text += phrase.words.pop(0)
    return text


def read_modifier(phrase: Phrase, text: str) -> None:
    """A signed number at the end is never a face, unless the dice are Fate dice."""
    if "F" not in text and phrase.words and re.fullmatch(SIGNED, phrase.words[-1]):
        if "mod" in phrase.typed:
            raise NotUnderstood(f"{phrase.words[-1]} and mod= are both modifiers.", "Add them up, and give one.")
        phrase.typed["mod"] = phrase.words.pop()


def roll(play: Play, who: str, text: str, typed: tuple[int, ...]) -> None:
    dice, old = notation.parse(text), rolls.recorded(play, who)
    if old and play.terms.stands == "rolls":
        play.emit(old)
        return
    amounts = (("", dice.flat), ("mod", play.details.number("mod")))
    modifiers = tuple(Modifier(source, amount) for source, amount in amounts if amount)
    if "total" in play.details:
        if typed:
            raise Refused("Give the faces or the total, not both.")
        play.emit(Rolled(who, text, tuple(dice.dice()), play.details.number("total"), "", modifiers, "notation"))
        return
    given = typed or tuple(face.value for face in (old.faces if old else ()) if face.value is not None)
    left = list(given)

    def face_for(sides: int) -> int:
        if not given and play.terms.dice:
            return rolls.roll_die(play.terms.dice, sides)
        if not left:
            raise Refused(
                f"{text} needs more than {counted(len(given), 'face')}.", "Give one for each die, explosions included."
            )
        if left[0] not in notation.faces_of(sides):
            raise Refused(f"A {notation.die_name(sides)} can't show {left[0]}.")
        return left.pop(0)

    if dice.terms == _D66 and len(given) == 2:
        faces: tuple[Face, ...] = (Face(6, "tens", face_for(6)), Face(6, "units", face_for(6)))
        total = 10 * given[0] + given[1]
    else:
        faces = dice.throw(face_for)
        total = add_up([face for face in faces if not face.dropped])
        if dice.terms == _D66:
            play.hint("That was one die of 66 sides. For tens and units, give two faces: d66 3 5")
    if left:
        raise Refused(f"{text} takes {counted(len(faces), 'face')}, not {len(given)}.")
    total += sum(amount for _, amount in amounts)
    play.emit(
        Rolled(who, text, faces, total, "", modifiers, "notation", physical=bool(typed or (old and old.physical)))
    )

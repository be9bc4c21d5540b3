"""A roll of plain dice notation, which belongs to no move."""

from ledger.engine import rolls
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.events import Modifier, Rolled
from ledger.language.phrase import Phrase
from ledger.model import notation
from ledger.model.readings import add_up
from ledger.values import counted, is_number


def read_notation(phrase: Phrase, text: str) -> str:
    """`2d6 + 1 3 4`: a word belongs to the notation if a sign joins it on. A Fate die's -1 is a face."""
    while phrase.words and (text[-1] in "+-−" or phrase.words[0][:1] in "+-−"):
        if "f" in text.lower() and text[-1] not in "+-−" and is_number(phrase.words[0]):
            break
        text += phrase.words.pop(0)
    return text


def tidied(text: str) -> str:
    """The notation as it is stored, once it is known to be sound."""
    notation.parse(text)
    return "".join(text.replace("−", "-").lower().split()).replace("f", "F")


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

    faces = dice.throw(face_for)
    if left:
        raise Refused(f"{text} takes {counted(len(faces), 'face')}, not {len(given)}.")
    total = add_up([face for face in faces if not face.dropped]) + sum(amount for _, amount in amounts)
    play.emit(
        Rolled(who, text, faces, total, "", modifiers, "notation", physical=bool(typed or (old and old.physical)))
    )

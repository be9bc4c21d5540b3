"""`harm` and `heal`. The arithmetic is each game's own."""

from msgspec import structs

from ledger.actions import free_rolls
from ledger.actions.verb import Verb, new_amount, subjects, with_details, without
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.forms import Hint
from ledger.kit import amounts
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.model import notation
from ledger.model.shapes import Dice, Scope
from ledger.spelling import text_of
from ledger.values import is_number, to_number

_KEYS = {"harm": "damage", "heal": "heal"}  # the detail that holds the faces


def _with_amount(phrase: Phrase, intent: Intent) -> Intent:
    """The number or the dice are typed bare, or as `amount=`."""
    intent = new_amount(phrase, intent)
    given = phrase.words.pop(0) if phrase.words else text_of(intent.amount)
    amount: int | str | None = None
    if notation.looks_like_dice(given):
        amount = Dice().parse(free_rolls.read_notation(phrase, given), Scope(phrase.table), phrase.verb)
        _take_faces(phrase)
    elif given and (amount := to_number(given, phrase.verb)) < 0:
        raise Refused(f"{phrase.verb} takes 0 or more, not {amount}.")
    return with_details(phrase, structs.replace(intent, amount=amount))


def _take_faces(phrase: Phrase) -> None:
    if phrase.words and _KEYS[phrase.verb] not in phrase.typed:
        phrase.typed[_KEYS[phrase.verb]] = ",".join(map(str, phrase.faces()))


def _new_faces(phrase: Phrase, intent: Intent) -> Intent:
    """For `loosen`. Where faces were given, bare numbers are new faces. A new `amount=` needs none."""
    key = _KEYS[phrase.verb]
    if key in intent.details and not isinstance(intent.amount, int) and all(map(is_number, phrase.words)):
        _take_faces(phrase)
    is_new = phrase.words or "amount" in phrase.typed
    if is_new and not isinstance(intent.amount, int):
        return structs.replace(intent, details=without(intent.details, key, f"{key}-total"))
    return intent


def _harm(play: Play) -> None:
    """One throw serves for everyone who is hit."""
    game, victims, by, amount = Game.of(play), subjects(play), play.details.word("by"), play.intent.amount
    play.cause = "harm"
    if isinstance(amount, str):
        amount = amounts.thrown(play, by or "gm", amount, "damage", under=amount)
    elif amount is None and play.kind(by) == "npc" and (blow := game.blow(play, by)):
        amount = amounts.thrown(play, by, blow.damage, "damage")
        play.details.update({**blow.details, **play.details})
    elif "damage" in play.details or "damage-total" in play.details:
        is_unarmed = amount is None and play.has(f"{by}.damage")
        hint = (
            Hint("Give them first", "set", f"{by}.damage", "d6")
            if is_unarmed
            else Hint.usage("harm", "WHO d8+1 damage=5")
        )
        raise Refused(f"{play.name(by)} has no damage dice." if is_unarmed else "Those faces have no dice.", hint)
    for who in victims:
        game.harm(play, who, amount if isinstance(amount, int) else None)


def _heal(play: Play) -> None:
    game, patients, amount = Game.of(play), subjects(play), play.intent.amount
    play.cause = "heal"
    if isinstance(amount, str):
        amount = amounts.thrown(play, patients[0], amount, "heal", under=amount)
    elif {"heal", "heal-total"} & play.details.keys() and "by" not in game.takes("heal"):
        raise Refused("Those faces have no dice.", Hint.usage("heal", "WHO d8 heal=5"))
    for who in patients:
        game.heal(play, who, amount if isinstance(amount, int) else None)


HARM = Verb(
    "harm",
    "WHO [N|DICE] [DETAILS]",
    "Deal damage, through armor and thresholds. by=FOE alone is that foe's own blow.",
    "harm ash 2",
    _harm,
    ("who", "amount"),
    finish=_with_amount,
    loosen=_new_faces,
)
HEAL = Verb(
    "heal",
    "WHO N|DICE",
    "Recover from damage.",
    "heal ash 1",
    _heal,
    ("who", "amount"),
    finish=_with_amount,
    loosen=_new_faces,
)

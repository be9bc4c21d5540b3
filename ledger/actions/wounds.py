"""`harm` and `heal`. The arithmetic is each game's own."""

from msgspec import structs

from ledger.actions.verb import Verb, for_each_subject, new_amount, with_details
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.language.phrase import Phrase
from ledger.spelling import text_of
from ledger.values import to_number


def _with_amount(phrase: Phrase, intent: Intent) -> Intent:
    """The number is typed bare, or as `amount=`."""
    intent = new_amount(phrase, intent)
    given = phrase.words.pop(0) if phrase.words else text_of(intent.amount)
    amount = to_number(given, phrase.verb) if given else None
    if amount is not None and amount < 0:
        raise Refused(f"{phrase.verb} takes 0 or more, not {amount}.")
    return with_details(phrase, structs.replace(intent, amount=amount))


def _amount(play: Play) -> int | None:
    return play.intent.amount if isinstance(play.intent.amount, int) else None


HARM = Verb(
    "harm",
    "WHO [N] [DETAILS]",
    "Deal damage, through armor and thresholds.",
    "harm ash 2",
    for_each_subject(lambda game, play, who: game.harm(play, who, _amount(play))),
    ("who", "amount"),
    finish=_with_amount,
)
HEAL = Verb(
    "heal",
    "WHO N",
    "Recover from damage.",
    "heal ash 1",
    for_each_subject(lambda game, play, who: game.heal(play, who, _amount(play))),
    ("who", "amount"),
    finish=_with_amount,
)

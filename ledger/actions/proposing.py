"""`propose`, `agree`, `decline` and `settle`: putting something to the table."""

from msgspec import structs

from ledger.actions.moves import new_faces
from ledger.actions.verb import Verb, for_each_subject, nothing_more, subjects, with_details
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.kit.fixtures import Proposal
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.names import slug


def _with_proposal(phrase: Phrase, intent: Intent) -> Intent:
    phrase.text(needed=True)
    return with_details(phrase, intent)


def _who_agrees(phrase: Phrase) -> Intent:
    """Here `all` is whoever hasn't spoken yet, the GM included."""
    is_everyone = phrase.words and slug(phrase.words[0]) == "all"
    who = phrase.who()
    silent = tuple(each for each in (*who, "gm") if each not in Proposal(phrase.table).spoken)
    return Intent("agree", silent if is_everyone and silent else who)


def _with_alternative(phrase: Phrase, intent: Intent) -> Intent:
    phrase.text(needed=False)
    what = "alternative" if phrase.prose or phrase.had_prose else ""
    return with_details(phrase, structs.replace(intent, what=what))


def _with_faces(phrase: Phrase, intent: Intent) -> Intent:
    return with_details(phrase, structs.replace(intent, faces=phrase.faces(intent.faces)))


def _settle(play: Play) -> None:
    subjects(play)
    play.cause = "settle"
    Game.of(play).settle(play)


PROPOSE = Verb(
    "propose",
    'WHO "TEXT"',
    "Put a proposal to the table.",
    'propose ash "Half the chest goes to the mill"',
    for_each_subject(lambda game, play, who: game.propose(play, who)),
    ("who", "text"),
    finish=_with_proposal,
)
AGREE = Verb(
    "agree",
    "WHO",
    "Agree to the open proposal.",
    "agree all",
    for_each_subject(lambda game, play, who: game.answer(play, who, True)),
    begin=_who_agrees,
)
DECLINE = Verb(
    "decline",
    'WHO ["ALTERNATIVE"]',
    "Decline the open proposal.",
    'decline bo "A third, and no more"',
    for_each_subject(lambda game, play, who: game.answer(play, who, False)),
    ("who", "what", "text"),
    finish=_with_alternative,
)
SETTLE = Verb(
    "settle", "[FACES]", "Close the open proposal.", "settle", _settle, ("faces",), nothing_more, _with_faces, new_faces
)

"""`fulfil`, `advance` and `swap`: how a character grows. The rules are each game's own."""

from msgspec import structs

from ledger.actions.verb import Verb, for_each_subject, with_details
from ledger.entries import Intent
from ledger.forms import Hint
from ledger.language.phrase import Phrase
from ledger.model.shapes import Scope
from ledger.names import choose


def _who_and_goal(phrase: Phrase) -> Intent:
    return Intent("fulfil", phrase.who(), phrase.take("what was met"))


def _with_a_known_goal(phrase: Phrase, intent: Intent) -> Intent:
    goal = choose(intent.what, phrase.game.goals(Scope(phrase.table, intent.who[0])), "goal", Hint("See", "review"))
    return with_details(phrase, structs.replace(intent, what=goal))


FULFIL = Verb(
    "fulfil",
    "WHO WHAT",
    "A drive, nature, bond or alignment was met.",
    "fulfil ash justice",
    for_each_subject(lambda game, play, who: game.fulfil(play, who, play.intent.what)),
    ("who", "what"),
    _who_and_goal,
    _with_a_known_goal,
)
ADVANCE = Verb(
    "advance",
    "WHO [DETAILS]",
    "Take an advance or a level.",
    "advance ash stat=might",
    for_each_subject(lambda game, play, who: game.advance(play, who)),
)
SWAP = Verb(
    "swap",
    "WHO [DETAILS]",
    "Make the session-end change of playbook.",
    "swap ash drop=greed drive=thrills",
    for_each_subject(lambda game, play, who: game.swap(play, who)),
)

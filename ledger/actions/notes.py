"""`note`: writing something down."""

from msgspec import structs

from ledger import secrecy
from ledger.actions.verb import Verb, nothing_more, with_details
from ledger.engine import pins
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.events import Noted
from ledger.language.phrase import Phrase


def _with_text(phrase: Phrase, intent: Intent) -> Intent:
    phrase.text(needed=True)
    intent = with_details(phrase, intent)
    if not secrecy.is_marked(phrase.prose, intent.details):
        return intent
    phrase.prose = secrecy.unmarked(phrase.prose)
    return structs.replace(intent, details=secrecy.as_secret(intent.details))


def _note(play: Play) -> None:
    details = play.details
    play.emit(Noted(details.words("about"), details.words("tag"), details.flag("secret")))
    for thing in (details.words("about") or ("party",)) if details.flag("pin") else ():
        pins.pin(play, thing, details.flag("secret"))


NOTE = Verb(
    "note",
    '"TEXT" [about=WHO] [tag=X] [secret=yes] [pin=yes]',
    "Write something down. Tags bring it back at the review.",
    'note "Ash frees the miller" about=ash tag=justice',
    _note,
    ("text",),
    nothing_more,
    _with_text,
)

"""`start` and `end`: opening and closing a session, and ending a scene or a fight."""

from msgspec import structs

from ledger.actions.verb import Verb, nothing_more, with_details
from ledger.engine import debts, things
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Lapsed, SessionEnded, SessionStarted
from ledger.forms import Hint
from ledger.kit import foes
from ledger.kit.fixtures import END_OF_SCENE, END_OF_SESSION, NEW_SESSION, Session
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.names import choose, slug
from ledger.values import listed

_NO_TITLE = ("session", "scene", "game", "play", "tonight")


def _with_title(phrase: Phrase, intent: Intent) -> Intent:
    """A title is in quotes, or has a capital. So `start session` names nothing."""
    match phrase.words:
        case [title] if (" " in title or title[:1].isupper()) and slug(title) not in _NO_TITLE:
            phrase.typed["title"] = phrase.words.pop()
    return with_details(phrase, intent)


def _start(play: Play) -> None:
    session, number = Session(play), Session(play).number_.value
    hints = (Hint("Look it over with", "review"), Hint("Close it with", "end"))
    if not play.require(not session.open, "session-open", f"Session {number} is still open.", *hints):
        _close(play)
    absent = play.details.words("absent")
    play.cause = NEW_SESSION
    if (following := play.details.number("number", number + 1)) <= number:
        raise Refused(f"Session {number} has been played, so the next can't be {following}.", "Leave out number=.")
    play.emit(SessionStarted(following, absent))
    session.number_.put(following)
    session.open.put(True)
    session.absent.put(absent)
    things.lapse(play, "start")
    session.title.put(play.details.word("title"))
    Game.of(play).started(play)


def _what_ends(phrase: Phrase) -> Intent:
    return Intent("end", what=phrase.words.pop(0) if phrase.words else "")


def _with_what_ends(phrase: Phrase, intent: Intent) -> Intent:
    what = intent.what and choose(intent.what, ("scene", "fight", "session"), "thing to end")
    return with_details(phrase, structs.replace(intent, what="" if what == "session" else what))


def _end(play: Play) -> None:
    if not play.intent.what:
        _close(play)
        return
    play.cause = END_OF_SCENE
    Game.of(play).end_scene(play)
    for npc in play.things("npc") if play.intent.what == "fight" else ():
        if foes.is_beaten(play, npc):
            things.remove(play, npc)
    if play.intent.what == "fight" and (left := [npc for npc in foes.standing(play) if not play.is_secret(npc)]):
        text = f"Still standing: {listed(map(play.name, left))}. To take them out of play too"
        play.hint(Hint(text, "remove", ",".join(left)))


def _close(play: Play) -> None:
    session = Session(play)
    if not session.open:
        raise Refused("No session is open.", Hint("Open one with", "start"))
    play.cause = END_OF_SESSION
    Game.of(play).ending(play)
    for debt in reversed(debts.debts(play, optional=True)):
        debts.cancel(play, debt)
        if not debt.optional:
            play.emit(Lapsed(debt.who, debt.entry, debt.what))
    things.lapse(play, "end")
    session.open.put(False)
    session.absent.reset()
    play.emit(SessionEnded(session.number_.value))


START = Verb(
    "start",
    '["TITLE"] [absent=WHO] [number=N]',
    "Open a session.",
    "start absent=bo",
    _start,
    (),
    nothing_more,
    _with_title,
)
END = Verb(
    "end",
    "[scene|fight]",
    "Close the session, or let a scene's hold and bonuses lapse. After a fight, the beaten leave play too.",
    "end",
    _end,
    ("what",),
    _what_ends,
    _with_what_ends,
)

"""`start` and `end`: opening and closing a session, and ending a scene."""

from msgspec import structs

from ledger.actions.verb import Verb, nothing_more, with_details
from ledger.engine import debts, things
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Lapsed, SessionEnded, SessionStarted
from ledger.forms import Hint
from ledger.kit.fixtures import END_OF_SCENE, END_OF_SESSION, NEW_SESSION, Session
from ledger.kit.game import Game
from ledger.language.phrase import Phrase
from ledger.names import choose


def _start(play: Play) -> None:
    session, number = Session(play), Session(play).number_.value
    hints = (Hint("Look it over with", "review"), Hint("Close it with", "end"))
    if not play.require(not session.open, "session-open", f"Session {number} is still open.", *hints):
        _close(play)
    absent = play.details.words("absent")
    play.cause = NEW_SESSION
    play.emit(SessionStarted(number + 1, absent))
    session.number_.put(number + 1)
    session.open.put(True)
    session.absent.put(absent)
    things.lapse(play, "start")
    Game.of(play).started(play)


def _what_ends(phrase: Phrase) -> Intent:
    return Intent("end", what=phrase.words.pop(0) if phrase.words else "")


def _scene_or_session(phrase: Phrase, intent: Intent) -> Intent:
    is_scene = intent.what and choose(intent.what, ("scene", "session"), "thing to end") == "scene"
    return with_details(phrase, structs.replace(intent, what="scene" if is_scene else ""))


def _end(play: Play) -> None:
    if play.intent.what == "scene":
        play.cause = END_OF_SCENE
        Game.of(play).end_scene(play)
    else:
        _close(play)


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


START = Verb("start", "[absent=WHO]", "Open a session.", "start absent=bo", _start, (), nothing_more)
END = Verb(
    "end",
    "[scene]",
    "Close the session, or let a scene's hold and bonuses lapse.",
    "end",
    _end,
    ("what",),
    _what_ends,
    _scene_or_session,
)

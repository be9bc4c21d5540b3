"""Opening and closing a session."""

from ledger.errors import Refused
from ledger.events import Lapsed, SessionEnded, SessionStarted
from ledger.rules import things
from ledger.rules.asks import asks
from ledger.rules.play import Play


def start(play: Play) -> None:
    number = play.number("session.number")
    hints = ("Look it over with: tally review", "Close it with: tally end")
    if not play.require(not play.flag("session.open"), "session-open", f"Session {number} is still open.", *hints):
        end(play)
    absent = play.details.words("absent")
    play.cause = "new session"
    play.emit(SessionStarted(number + 1, absent))
    play.put("session.number", number + 1)
    play.put("session.open", True)
    play.put("session.absent", absent)
    things.lapse(play, "start")
    play.game.started(play)


def end(play: Play) -> None:
    if not play.flag("session.open"):
        raise Refused("No session is open.", "Open one with: tally start")
    play.cause = "end of session"
    play.game.ending(play)
    for ask in reversed(asks(play)):
        play.keep(ask.path, None)
        if not ask.optional:
            play.emit(Lapsed(ask.who, ask.entry, ask.what))
    things.lapse(play, "end")
    play.put("session.open", False)
    play.put("session.absent", None)
    play.emit(SessionEnded(play.number("session.number")))

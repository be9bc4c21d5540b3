"""`decide` turns an intent into events. It is pure: it reads no clock or file, and leaves the state as it was."""

from ledger.actions.verbs import VERBS
from ledger.engine import things
from ledger.engine.play import Play, Terms
from ledger.entries import Intent
from ledger.kit.game import Game
from ledger.model.rulebook import Rulebook
from ledger.model.table import FIXTURES
from ledger.state import GAME, TITLE, State


def decide(game: Rulebook, state: State, intent: Intent, terms: Terms) -> Play:
    """The finished play: its `events`, and the `hints` for the reply."""
    play = Play(game, state, intent, terms)
    for who in intent.who if intent.verb != "add" else ():
        play.expect(who)
    if intent.verb == "new":
        _lay_the_table(play)
    else:
        VERBS[intent.verb].act(play)
    if touched := things.touched(play):
        things.refit(play, touched)
    Game.of(play).decided(play)
    return play


def _lay_the_table(play: Play) -> None:
    play.write(GAME, play.intent.what)
    play.write(TITLE, play.details.word("name"))
    for thing in FIXTURES:
        things.furnish(play, thing, play.game.kinds[thing].fields.values(), {})

"""Answering what a move asked, and finding out what that is."""

from ledger.entries import Intent
from ledger.errors import Refused, TallyError
from ledger.rules.asks import Ask, Owed, asks
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play, Terms
from ledger.rules.table import Table


def answer(play: Play, who: str) -> None:
    """The intent names the entry and the step. If that no longer asks anything, the answer does nothing."""
    waiting = [ask for ask in asks(play, who) if ask.entry == play.intent.follows]
    if ask := next((ask for ask in waiting if ask.step == play.intent.what), None):
        play.cause = ask.move
        play.keep(ask.path, None)
        move = MoveInPlay.resumed(play, ask, play.details)
        if not move.attempt(ask.step) and play.typed("pick") and ask in asks(play, who):
            raise Refused(f"That doesn't answer #{ask.entry}.", f"Try: tally {command_for(ask, question(play, ask))}")


def question(table: Table, ask: Ask) -> Owed:
    """What a waiting step wants, found by trying it on a scratch table. So no wording is ever stored."""
    play = Play(table.game, table.state, Intent("pick", (ask.who,)), Terms(ask.entry, force=True))
    try:
        table.game.steps[ask.step](MoveInPlay.resumed(play, ask, {}))
    except Owed as owed:
        return owed
    except TallyError:
        pass
    return Owed(ask.what, ask.what, optional=ask.optional)


def command_for(ask: Ask, owed: Owed) -> str:
    return f"pick {ask.who} {owed.example or ' '.join(['OPTION'] * max(1, owed.wanted))}"

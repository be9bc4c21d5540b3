"""Answering what a move asked, and finding out what that is."""

from collections.abc import Mapping
from contextlib import suppress

from ledger.entries import Intent
from ledger.errors import Refused, TallyError
from ledger.rules.asks import Ask, Owed, asks
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play, Terms
from ledger.rules.table import Table
from ledger.values import Value


def answer(play: Play, who: str) -> None:
    """The intent names the entry and the step. If that no longer asks anything, the answer does nothing."""
    waiting = [ask for ask in asks(play, who) if ask.entry == play.intent.follows]
    # A move may ask two things at once, and one line may answer both.
    shares = [(ask, _share(play, ask, waiting)) for ask in waiting]
    for ask, details in sorted(shares, key=lambda share: share[0].step != play.intent.what):
        is_split = details != play.details or len(details) > 1
        if ask.step == play.intent.what or (is_split and is_answered(play, ask, details)):
            play.cause = ask.move
            play.keep(ask.path, None)
            is_settled = MoveInPlay.resumed(play, ask, details).attempt(ask.step)
            if not is_settled and play.typed("pick") and ask in asks(play, who):
                raise Refused(
                    f"That doesn't answer #{ask.entry}.", f"Try: tally {command_for(ask, question(play, ask))}"
                )


def _share(play: Play, ask: Ask, waiting: list[Ask]) -> dict[str, Value]:
    """The answer, less the picks that only another of its questions offers."""
    if len(picks := play.details.words("pick")) < 2 or len(waiting) < 2:
        return play.details
    own = question(play, ask).options
    theirs = {option for each in waiting for option in question(play, each).options}.difference(own)
    mine = tuple(pick for pick in picks if pick not in theirs)
    # A question may want its option as a detail, such as `stat=`.
    is_keyed = own and mine != picks and ask.what in play.game.takes("pick", play.game.move(ask.move))
    return {**play.details, "pick": (), ask.what if is_keyed else "pick": mine}


def question(table: Table, ask: Ask) -> Owed:
    """What a waiting step wants, found by trying it on a scratch table. So no wording is ever stored."""
    with suppress(TallyError):
        if owed := _tried(table, ask, {}, Terms(ask.entry, force=True)):
            return owed
    return Owed(ask.what, ask.what, optional=ask.optional)


def is_answered(table: Table, ask: Ask, details: Mapping[str, Value]) -> bool:
    """Whether these details take the step any further."""
    try:
        after = _tried(table, ask, details, Terms(ask.entry, retyped=frozenset(details)))
    except TallyError:
        return False
    before = question(table, ask)
    return after is None or (after.what, after.wanted, after.text) != (before.what, before.wanted, before.text)


def _tried(table: Table, ask: Ask, details: Mapping[str, Value], terms: Terms) -> Owed | None:
    play = Play(table.game, table.state, Intent("pick", (ask.who,), details=dict(details)), terms)
    try:
        table.game.steps[ask.step](MoveInPlay.resumed(play, ask, details))
    except Owed as owed:
        return owed
    return None


def command_for(ask: Ask, owed: Owed) -> str:
    return f"pick {ask.who} {owed.example or ' '.join(['OPTION'] * max(1, owed.wanted))}"

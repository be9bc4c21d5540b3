"""What every move does, in every game, unless the game or the move replaces the stage."""

from collections.abc import Callable
from typing import Any

from ledger.engine.move import MoveInPlay, Stages
from ledger.kit import hold, passives
from ledger.kit.passives import Situation
from ledger.model.schema import Effect


def shared_stages(situation: Callable[[MoveInPlay], Situation[Any]]) -> Stages:
    return Stages(
        needs=_begin,
        costs=pay_costs,
        modifiers=lambda move: passives.add_to_roll(move, situation(move)),
        use=MoveInPlay.use,
        bands=apply_bands,
        result=lambda move: passives.set_off(move, situation(move), "result"),
        questions=attempt_own_step,
        afterwards=_remind,
    )


def pay_costs(move: MoveInPlay) -> None:
    move.apply(move.rule.costs)


def tell(move: MoveInPlay) -> None:
    """Say what the outcome means. In a roll for several, that would be said too many times."""
    if len(move.play.intent.who) == 1:
        for band in move.bands():
            if band.text:
                move.play.hint(band.text)


def apply_bands(move: MoveInPlay) -> None:
    tell(move)
    move.apply(move.band_effects())
    if hold.is_lost(move):
        move.apply([Effect(do="hold", amount=0)])


def attempt_own_step(move: MoveInPlay) -> bool:
    """The move's own step if it has one, and otherwise its options. Returns whether nothing is owed."""
    if move.plan.has_step and move.rule.code:
        return move.attempt(move.rule.code)
    return not move.rule.options or move.attempt("options")


def _begin(move: MoveInPlay) -> None:
    passives.note_strange(move.play)
    # However the road goes, they get there.
    if move.rule.travels and (place := move.details.word("to")):
        move.play.put("party.at", place)


def _remind(move: MoveInPlay) -> None:
    if move.reminders:
        passives.remind(move.play, move.details.words("when"), move.reminders)

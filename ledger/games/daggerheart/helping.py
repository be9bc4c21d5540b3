"""Helping an ally: named on their roll, or said beforehand and held for it."""

from ledger.engine import MoveInPlay, Stages
from ledger.errors import Refused
from ledger.events import Face
from ledger.forms import Hint, Input, name_for
from ledger.games.daggerheart import arms, death, dice, moves
from ledger.games.daggerheart.schema import rule_of
from ledger.games.daggerheart.sheets import Hero
from ledger.values import counted


def take_help(move: MoveInPlay) -> list[Face]:
    """A die for each helper: those in `help=`, who pay now, and then any others who have paid already."""
    play, roller, is_action = move.play, arms.roller_of(move), rule_of(move.rule).kind != "reaction"
    named = [Hero(play, who) for who in move.details.words("help")]
    waiting = [Hero(play, who) for who in roller.helpers.value if is_action and play.kind(who)]
    if named:
        if not roller.exists:
            raise Refused("Only a player character can be helped.", "For advantage, use adv=1.")
        play.require(is_action, "help-reaction", "Nobody can help with a reaction roll.")
        play.require(roller not in named, "help-self", "Nobody can help their own roll.")
        moves.require_once(named, "help-twice", "helps")
    for helper in (helper for helper in named if helper not in waiting):
        death.require_able(helper)
        moves.charge(move, helper, "help-ally")
    if is_action and roller.helpers:
        roller.helpers.reset()
    return _dice(move, len(named) + sum(helper not in named for helper in waiting))


def _dice(move: MoveInPlay, helpers: int) -> list[Face]:
    if not helpers:
        move.refuse_stray("help-die", "Nobody is helping with this roll.")
    if not (sizes := move.details.words("help-die")) or not helpers:
        return [dice.HELP] * helpers
    if len(sizes) not in (1, helpers):
        reason = f"help-die= has {len(sizes)} sizes for {counted(helpers, 'helper')}."
        raise Refused(reason, "Give one for them all, or one for each.")
    return [dice.resized(dice.HELP, size) for size in (sizes * helpers)[:helpers]]


def _check_ally(move: MoveInPlay) -> None:
    play, ally = move.play, Hero(move.play, move.details.word("on"))
    if not move.targets:
        others = Input("on", [pc for pc in play.present() if pc != move.who], "WHO")
        if not others.choices:
            raise Refused("Nobody else is here to be helped.", Hint("Add someone", "add", "pc", name_for()))
        raise Refused("Help whom?", Hint("Name them", "use", move.who, move.rule.id, others), wants=[others])
    if not ally.exists:
        raise Refused("Only a player character can be helped.", "For advantage, use adv=1 on the roll.")
    play.require(ally.path != move.who, "help-self", "Nobody can help their own roll.")
    play.require(move.who not in ally.helpers, "help-twice", f"{move.name} is already helping {ally.name}.")


def _hold_help(move: MoveInPlay) -> None:
    ally = Hero(move.play, move.details.word("on"))
    if move.who not in ally.helpers:
        ally.helpers.include(move.who)
    move.play.hint(f"{ally.name}'s next action roll this scene has a help die: give its face last.")


HELP = Stages(needs=_check_ally, result=_hold_help)

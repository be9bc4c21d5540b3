"""Condition, the boost or status that it may bring, and hazards."""

from ledger.engine import MoveInPlay, Play, debts
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.ryuutama.schema import CHARACTERS, STATS, Hazard, figure
from ledger.games.ryuutama.sheets import Being, character
from ledger.games.ryuutama.switches import JourneyRules
from ledger.kit import picks

TOP_FORM = 10
OUT_OF_SHAPE = 2
AILMENTS = ("injury", "poison", "exhaustion", "muddled")


def wake(move: MoveInPlay) -> None:
    """The Condition check."""
    being = Being(move.play, move.who)
    end_boost(being)
    being.condition.put(move.total)
    for strength in map(being.number_named, being.statuses.value):
        if being.beats(strength.value):
            strength.put(0, "cured")
    if move.total >= TOP_FORM:
        move.attempt("boost")
    elif move.total <= OUT_OF_SHAPE:
        move.attempt("out-of-shape")
    else:
        _nothing_to_pick(move)


def hearten(move: MoveInPlay) -> None:
    """A critical Travel check raises Condition. That may silence a status or earn a boost, but cures nothing."""
    condition = Being(move.play, move.who).condition
    if move.outcome == "critical":
        condition.fill(1, "critical")
    if move.outcome == "critical" and condition.value == TOP_FORM:
        move.attempt("boost")
    else:
        _nothing_to_pick(move)


def boost(move: MoveInPlay) -> None:
    stat = picks.choose(move, STATS, what="boost", text="a stat to raise for the day", blank="STAT")[0]
    Being(move.play, move.who).boost.put(stat if stat in STATS else "")


def out_of_shape(move: MoveInPlay) -> None:
    status = picks.choose(move, AILMENTS, what="status", text="a status for being out of shape", blank="STATUS")[0]
    if status not in STATS:
        afflict(move.play, move.who, status, figure(move.play, "out-of-shape"), "out of shape")


def _nothing_to_pick(move: MoveInPlay) -> None:
    # In a roll for the party, a pick is meant for whoever earns one.
    if len(move.play.intent.who) == 1:
        picks.refuse_any(move)


def end_boost(being: Being) -> None:
    """One that was never picked ends too."""
    being.boost.reset()
    debts.cancel_where(being.play, lambda debt: debt.step == "boost", being.path)


def afflict(play: Play, who: str, status: str, strength: int, cause: str = "") -> None:
    """Of the same status twice, the stronger stands."""
    victim = character(play, who)
    if status in victim.immunity:
        play.remark(f"{victim.name} is immune to {status}.")
    elif (held := victim.number_named(status)).value >= strength:
        play.remark(f"{victim.name} already has {status} {held.value}, which stands.")
    else:
        held.put(strength, cause)
        victim.relieved.exclude(status)


def strike(move: MoveInPlay) -> None:
    """A hazard falls on those named, or else on whoever uses it."""
    play, hazard = move.play, move.game.move_as(move.rule.id, Hazard)
    if not move.targets and play.kind(move.who) not in CHARACTERS:
        on = Input("on", blank="WHO")
        raise Refused(f"{hazard.title} needs a victim.", Hint("Name one", "use", "gm", hazard.id, on), wants=[on])
    victims = [character(play, who) for who in move.targets or [move.who]]
    spared = [each for each in victims if JourneyRules(play).resist_hazards and each.beats(hazard.strength)]
    move.use("resisted" if spared == victims else "")
    for each in victims:
        if each in spared:
            play.remark(f"{each.name} resists {hazard.status} {hazard.strength} with Condition {each.condition.value}.")
        else:
            afflict(play, each.path, hazard.status, hazard.strength)

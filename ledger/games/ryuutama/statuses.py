"""Condition, the boost or status that it may bring, and hazards."""

from ledger.errors import Refused
from ledger.games.ryuutama.schema import STATS, Hazard, figure
from ledger.games.ryuutama.traveller import CHARACTERS, Traveller
from ledger.rules.asks import Owed, asks
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play

TOP_FORM = 10
OUT_OF_SHAPE = 2
AILMENTS = ("injury", "poison", "exhaustion", "muddled")


def wake(move: MoveInPlay) -> None:
    """The Condition check."""
    play, traveller = move.play, Traveller(move.play, move.who)
    end_boost(play, move.who)
    play.put(traveller.path("condition"), move.total)
    for status in traveller.statuses():
        if traveller.beats(traveller.number(status)):
            play.put(traveller.path(status), 0, "cured")
    if move.total >= TOP_FORM:
        move.attempt("boost")
    elif move.total <= OUT_OF_SHAPE:
        move.attempt("out-of-shape")
    else:
        _nothing_to_pick(move)


def hearten(move: MoveInPlay) -> None:
    """A critical Travel check raises Condition. That may silence a status or earn a boost, but cures nothing."""
    path = f"{move.who}.condition"
    if move.outcome == "critical":
        move.play.fill(path, 1, "critical")
    if move.outcome == "critical" and move.play.number(path) == TOP_FORM:
        move.attempt("boost")
    else:
        _nothing_to_pick(move)


def boost(move: MoveInPlay) -> None:
    stat = _pick_one(move, STATS, "boost", "a stat to raise for the day", "STAT")
    move.play.put(f"{move.who}.boost", stat if stat in STATS else None)


def out_of_shape(move: MoveInPlay) -> None:
    status = _pick_one(move, AILMENTS, "status", "a status for being out of shape", "STATUS")
    if status not in STATS:
        afflict(move.play, move.who, status, figure(move.play, "out-of-shape"), "out of shape")


def _pick_one(move: MoveInPlay, options: tuple[str, ...], what: str, text: str, example: str) -> str:
    try:
        return move.choose(options, 1, what=what)[0]
    except Owed:
        raise Owed(what, text, example, options, wanted=1) from None


def _nothing_to_pick(move: MoveInPlay) -> None:
    # In a roll for the party, a pick is meant for whoever earns one.
    if len(move.play.intent.who) == 1:
        move.choose((), 0)


def end_boost(play: Play, who: str) -> None:
    """One that was never picked ends too."""
    play.put(f"{who}.boost", None)
    for ask in asks(play, who):
        if ask.step == "boost":
            play.keep(ask.path, None)


def afflict(play: Play, who: str, status: str, strength: int, cause: str = "") -> None:
    """Of the same status twice, the stronger stands."""
    victim = Traveller.named(play, who)
    if status in victim.words("immunity"):
        play.remark(f"{victim.name} is immune to {status}.")
    elif (held := victim.number(status)) >= strength:
        play.remark(f"{victim.name} already has {status} {held}, which stands.")
    else:
        play.put(victim.path(status), strength, cause)
        play.exclude(victim.path("relieved"), [status])


def strike(move: MoveInPlay, hazard: Hazard) -> None:
    play = move.play
    if not move.targets and play.kind(move.who) not in CHARACTERS:
        raise Refused(f"{hazard.title} needs a victim.", f"Name one: tally use gm {hazard.id} on=WHO")
    victims = [Traveller.named(play, who) for who in move.targets or [move.who]]
    spared = [each for each in victims if play.flag("rules.resist-hazards") and each.beats(hazard.strength)]
    move.use("resisted" if spared == victims else "")
    for victim in victims:
        if victim in spared:
            condition = victim.number("condition")
            play.remark(f"{victim.name} resists {hazard.status} {hazard.strength} with Condition {condition}.")
        else:
            afflict(play, victim.who, hazard.status, hazard.strength)

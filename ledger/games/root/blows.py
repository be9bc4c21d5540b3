"""What playbook moves and tags do to a blow, as it is dealt and as it is taken."""

from collections.abc import Mapping

from ledger.engine import MoveInPlay
from ledger.games.root import lines
from ledger.games.root.schema import rule_of
from ledger.games.root.sheets import Denizen

Blow = Mapping[str, int]
"""How much of each kind of harm."""

_STRUCK = "struck"  # a detail: the foes who have had this move's extra harm


def adjusted(blow: Blow, change: int) -> Blow:
    """More or less harm goes to a blow's injury, or else to the kind it has."""
    kind = _main_kind(blow)
    return {**blow, kind: max(0, blow.get(kind, 0) + change)}


def dealt(move: MoveInPlay, foe: str, blow: Blow, pierces: bool, is_strike: bool) -> tuple[Blow, bool]:
    """The blow, and whether it ignores armor. More harm goes only to a weapon move's first blow on each foe."""
    is_weapon = bool(rule_of(move).weapon)
    if move.play.kind(move.who) != "pc" or not (is_strike or (is_weapon and blow.get("injury"))):
        return blow, pierces
    line, struck = lines.of(move, foe=foe), move.details.words(_STRUCK)
    for boost in line.boosts("deal") if is_weapon and foe not in struck else ():
        move.details[_STRUCK] = (*struck, foe)
        blow = adjusted(blow, boost.amount)
        line.take_up(boost, f"{boost.amount:+} harm.")
    for boost in line.boosts("convert")[:1] if "injury" in blow else ():
        blow = {boost.passive.word: blow["injury"]}
        line.take_up(boost, f"its injury is {boost.passive.word}.")
    for boost in line.boosts("pierce")[:1] if "injury" in blow and not pierces else ():
        pierces = True
        line.take_up(boost, "past any armor.")
    return blow, pierces


def after_dealing(move: MoveInPlay, foe: str, blow: Blow) -> None:
    """What follows from each point of harm."""
    if (amount := sum(blow.values())) and rule_of(move).weapon and move.play.kind(move.who) == "pc":
        line = lines.of(move, foe=foe)
        for boost in line.boosts("each-harm"):
            line.take_up(boost)
            line.apply(boost.source, boost.passive.effects * amount)


def from_npc(move: MoveInPlay, who: str, npc: str) -> Blow:
    """Its own harm. What lessens it comes first, and leaves at least 1."""
    blow: Blow = Denizen(move.play, npc).blow
    line = lines.of(move, who, npc)
    for boost in sorted(line.boosts("blow") if blow else (), key=lambda boost: boost.amount):
        blow = adjusted(blow, max(boost.amount, 1 - blow[_main_kind(blow)]))
        line.take_up(boost, f"{boost.amount:+} harm taken.")
    return blow


def taken(move: MoveInPlay, who: str, blow: Blow) -> Blow:
    """Before any armor."""
    if move.play.kind(who) != "pc" or not any(blow.values()):
        return blow
    line = lines.of(move, who)
    for boost in line.boosts("take"):
        if not line.was_taken_up(boost):
            blow = adjusted(blow, boost.amount)
            line.take_up(boost, f"{boost.amount:+} harm taken.")
    for boost in line.boosts("dodge"):
        if not line.was_taken_up(boost) and blow.get(boost.passive.word, not boost.passive.word):
            blow = {kind: amount for kind, amount in blow.items() if boost.passive.word not in ("", kind)}
            line.take_up(boost, f"the blow does no {boost.passive.word or 'harm'}.")
    return blow


def _main_kind(blow: Blow) -> str:
    return "injury" if "injury" in blow else next(iter(blow), "injury")

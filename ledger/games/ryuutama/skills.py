"""The class skills that data alone can't express."""

from ledger.errors import Refused
from ledger.games.ryuutama.checks import PASSED
from ledger.games.ryuutama.statuses import afflict
from ledger.games.ryuutama.traveller import Traveller
from ledger.rules.move import MoveInPlay
from ledger.values import listed

DISCORD = 6


def music(move: MoveInPlay) -> None:
    if move.outcome == "fumble":
        for pc in move.play.present():
            if move.play.number(f"{pc}.condition") <= DISCORD:
                afflict(move.play, pc, "muddled", DISCORD)


def patient(move: MoveInPlay) -> Traveller:
    if len(move.targets) != 1:
        raise Refused(f"{move.rule.title} needs one patient.", f"Type: tally roll {move.who} {move.rule.id} on=WHO")
    return Traveller.named(move.play, move.targets[0])


def healing(move: MoveInPlay) -> None:
    treated = patient(move)
    move.play.require(not treated.is_dead, "dead", f"{treated.name} is dead, and past healing.")
    move.play.fill(treated.path("hp"), move.total)


def _ailment(move: MoveInPlay) -> str:
    """The status to treat. It needn't be named if the patient has just one."""
    treated = patient(move)
    held = treated.statuses()
    if not held:
        raise Refused(f"{treated.name} has no status to treat.", f"For lost HP: tally roll {move.who} healing on=WHO")
    named = move.details.words("pick") or held
    if len(named) != 1 or named[0] not in held:
        raise Refused(f"First aid treats one status, and {treated.name} has {listed(held)}.", f"Add pick={held[0]}")
    return named[0]


def first_aid_target(move: MoveInPlay) -> int:
    return patient(move).number(_ailment(move))


def first_aid(move: MoveInPlay) -> None:
    play, treated, status = move.play, patient(move), _ailment(move)
    reason = f"{treated.name} has had first aid today, and one try is the limit."
    play.require(not play.flag(treated.path("treated")), "treated", reason)
    play.put(treated.path("treated"), True)
    if move.outcome in PASSED:
        play.drain(treated.path(status), max(1, play.number(f"{move.who}.level")))
        if treated.number(status):
            play.include(treated.path("relieved"), [status])
            play.hint("When the hour of relief is up: tally end scene")

"""The class skills that data alone can't express."""

from ledger.errors import Refused
from ledger.games.ryuutama.checks import PASSED
from ledger.games.ryuutama.combat import heal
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
    heal(move.play, patient(move).who, move.total)


def _ailment(move: MoveInPlay) -> str:
    """The status to treat, if the patient has it. It needn't be named if they have just one."""
    held = patient(move).statuses()
    named = move.details.words("pick") or held
    return named[0] if len(named) == 1 and named[0] in held else ""


def first_aid_target(move: MoveInPlay) -> int | None:
    return patient(move).number(status) if (status := _ailment(move)) else None


def first_aid(move: MoveInPlay) -> None:
    play, treated, status = move.play, patient(move), _ailment(move)
    held = treated.statuses()
    hint = f"Add pick={held[0]}" if held else f"For lost HP: tally roll {move.who} healing on={treated.who}"
    play.require(status, "status", f"First aid treats one status, and {treated.name} has {listed(held)}.", hint)
    reason = f"{treated.name} has had first aid today, and one try is the limit."
    play.require(not play.flag(treated.path("treated")), "treated", reason)
    play.put(treated.path("treated"), True)
    if status and move.outcome in PASSED:
        play.drain(treated.path(status), max(1, play.number(f"{move.who}.level")))
        if treated.number(status):
            play.include(treated.path("relieved"), [status])
            play.hint("When the hour is up: tally end scene")

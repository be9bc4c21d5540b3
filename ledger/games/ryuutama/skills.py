"""The class skills that data alone can't express."""

from ledger.engine import MoveInPlay, Stages
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.ryuutama import checks, combat, statuses
from ledger.games.ryuutama.schema import PASSED, STATUSES
from ledger.games.ryuutama.sheets import Traveller, character
from ledger.values import listed

DISCORD = 6


def _music(move: MoveInPlay) -> None:
    for listener in Traveller.present(move.play):
        if move.outcome == "fumble" and listener.condition.value <= DISCORD:
            statuses.afflict(move.play, listener.path, "muddled", DISCORD)


def _patient(move: MoveInPlay) -> Traveller:
    if len(move.targets) != 1:
        on = Input("on", blank="WHO")
        hint = Hint("Type", "roll", move.who, move.rule.id, on)
        raise Refused(f"{move.rule.title} needs one patient.", hint, wants=[on])
    return character(move.play, move.targets[0])


def _ailment(move: MoveInPlay) -> str:
    """The status to treat, if the patient has it. It needn't be named if they have just one."""
    held = _patient(move).statuses.value
    named = move.details.words("pick") or held
    return named[0] if len(named) == 1 and named[0] in held else ""


def _strength(move: MoveInPlay) -> int | None:
    return _patient(move).number_named(status).value if (status := _ailment(move)) else None


def _first_aid(move: MoveInPlay) -> None:
    play, patient, status = move.play, _patient(move), _ailment(move)
    held = patient.statuses.value
    reason = f"First aid treats one status, and {patient.name} has {listed(held)}."
    hint = f"Add pick={held[0]}" if held else Hint("For lost HP", "roll", move.who, "healing", on=patient)
    play.require(status, "status", reason, hint, wants=[Input("pick", STATUSES)] if held else [])
    play.require(not patient.treated, "treated", f"{patient.name} has had first aid today, and one try is the limit.")
    patient.treated.put(True)
    if status and move.outcome in PASSED:
        patient.number_named(status).drain(max(1, Traveller(play, move.who).level.value))
        if status in patient.statuses:
            patient.relieved.include(status)
            play.hint(Hint("When the hour is up", "end", "scene"))


IRREGULAR = {
    "music": Stages(step=_music),
    "healing": Stages(step=lambda move: combat.heal(move.play, _patient(move).path, move.total)),
    "first-aid": Stages(dice=lambda move: checks.gather(move, _strength), step=_first_aid),
}

"""Stress: forced, it overflows into HP; as a cost, it has to fit."""

from ledger.engine import TrackCell
from ledger.games.daggerheart.sheets import Combatant, Hero, HouseRules
from ledger.values import counted


@Hero.stress.on_mark
@Combatant.stress.on_mark
def _force(who: Combatant, stress: TrackCell, amount: int) -> None:
    if left_over := stress.fill(amount):
        who.hp.mark(left_over if HouseRules(who.table).stress_overflow.value == "each" else 1, "Stress overflow")


@Hero.stress.on_pay
@Combatant.stress.on_pay
def _pay(who: Combatant, stress: TrackCell, amount: int) -> None:
    """Even overruled, a cost never turns into HP."""
    reason = f"{who.name} has {counted(stress.room, 'free Stress slot')}, and this costs {amount}."
    stress.require(stress.room >= amount, reason)
    stress.fill(amount)

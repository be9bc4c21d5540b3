"""Gold is one number of handfuls, so that bags and chests make their own change."""

from ledger.engine import NumberCell
from ledger.engine.declaring import Hooks
from ledger.games.daggerheart.sheets import Purse


def _measure(field: Hooks[Purse, NumberCell, int], worth: int) -> None:
    field.worked_out(lambda purse: purse.gold.value // worth % 10)
    field.on_mark(lambda purse, held, amount: purse.gold.mark(amount * worth))
    field.on_spend(lambda purse, held, amount: purse.gold.spend(amount * worth))
    field.on_clear(lambda purse, held, amount: purse.gold.clear((held.value if amount is None else amount) * worth))
    field.on_set(lambda purse, held, value: purse.gold.put(purse.gold.value + (value - held.value) * worth))


_measure(Purse.chests, 100)
_measure(Purse.bags, 10)
_measure(Purse.handfuls, 1)

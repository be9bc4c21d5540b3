"""Gold is one number of handfuls, so that bags and chests make their own change."""

from ledger.engine import NumberCell
from ledger.engine.declaring import Hooks
from ledger.games.daggerheart.sheets import Hero


def _measure(field: Hooks[Hero, NumberCell, int], worth: int) -> None:
    field.worked_out(lambda hero: hero.gold.value // worth % 10)
    field.on_mark(lambda hero, held, amount: hero.gold.mark(amount * worth))
    field.on_spend(lambda hero, held, amount: hero.gold.spend(amount * worth))
    field.on_clear(lambda hero, held, amount: hero.gold.clear((held.value if amount is None else amount) * worth))
    field.on_set(lambda hero, held, value: hero.gold.put(hero.gold.value + (value - held.value) * worth))


_measure(Hero.chests, 100)
_measure(Hero.bags, 10)
_measure(Hero.handfuls, 1)

"""Gold is one number of handfuls, so that bags and chests make their own change."""

from ledger.rules.fields import Field
from ledger.rules.play import Play
from ledger.rules.table import Table
from ledger.values import Value

_MOST = 199  # one chest, nine bags and nine handfuls


def _measure(name: str, handfuls: int) -> Field:
    def gold(path: str) -> str:
        return f"{path.partition('.')[0]}.gold"

    def count(table: Table, who: str) -> int:
        return table.number(gold(who)) // handfuls % 10

    def clear(play: Play, path: str, amount: int | None) -> None:
        play.clear(gold(path), (play.number(path) if amount is None else amount) * handfuls)

    def set_to(play: Play, path: str, value: Value) -> None:
        more = (value if isinstance(value, int) else 0) - play.number(path)
        play.put(gold(path), play.number(gold(path)) + more * handfuls)

    return Field(
        name,
        derive=count,
        mark=lambda play, path, amount: play.mark(gold(path), amount * handfuls),
        spend=lambda play, path, amount: play.spend(gold(path), amount * handfuls),
        clear=clear,
        set=set_to,
        group="Gold",
    )


FIELDS = (
    Field("gold", hi=_MOST, label="gold in handfuls"),
    _measure("chests", 100),
    _measure("bags", 10),
    _measure("handfuls", 1),
)

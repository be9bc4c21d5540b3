"""Hidden, Restrained, Vulnerable and any that a table adds. Nobody holds one twice."""

from ledger.games.daggerheart.schema import Condition
from ledger.rules.fields import Field
from ledger.rules.play import Play
from ledger.rules.shapes import Flag, Many, Word
from ledger.rules.table import Table
from ledger.values import Value


def held(table: Table, who: str) -> tuple[str, ...]:
    return tuple(sorted(name for name in table.game.ids("condition") if table.flag(f"{who}.{name}")))


def edge_against(table: Table, who: str) -> int:
    """The causes of advantage, less those of disadvantage, for a roll that targets them."""
    return sum(table.game.rule("condition", name, Condition).against for name in held(table, who))


def condition_field(name: str) -> Field:
    return Field(name, Flag(), mark=_apply, label=name.title(), group="Conditions", status=True)


def _apply(play: Play, path: str, amount: int) -> None:
    who, name = path.split(".")[:2]
    play.require(not play.flag(path), f"held:{who}.{name}", f"{play.name(who)} is already {name.title()}.")
    play.put(path, True)


def _stressed_out(table: Table, who: str) -> bool:
    return 0 < table.number(f"{who}.stress.max") <= table.number(f"{who}.stress")


def _mark_vulnerable(play: Play, path: str, amount: int) -> None:
    _apply(play, f"{path}.applied", amount)
    if _stressed_out(play, path.partition(".")[0]):
        play.hint("Already Vulnerable from Stress; this cause ends separately.")


def _set_vulnerable(play: Play, path: str, value: Value) -> None:
    play.put(f"{path}.applied", bool(value))
    if not value and _stressed_out(play, who := path.partition(".")[0]):
        play.hint(f"{play.name(who)} stays Vulnerable until a Stress is cleared.")


FIELDS = (
    condition_field("hidden"),
    condition_field("restrained"),
    # Two causes that end separately: only the applied one is stored.
    Field(
        "vulnerable",
        Flag(),
        derive=lambda table, who: table.flag(f"{who}.vulnerable.applied") or _stressed_out(table, who),
        mark=_mark_vulnerable,
        clear=lambda play, path, amount: _set_vulnerable(play, path, False),
        set=_set_vulnerable,
        label="Vulnerable",
        group="Conditions",
        status=True,
        announce=True,
    ),
    Field("vulnerable.applied", Flag(), label="applied Vulnerable", quiet=True),
    Field("conditions", Many(Word()), derive=held),
)

"""Hidden, Restrained, Vulnerable and any that a table adds. Nobody holds one twice."""

from collections.abc import Iterator, Sequence

from ledger.engine import FlagCell
from ledger.engine.declaring import Hooks
from ledger.games.daggerheart.schema import CombatCondition
from ledger.games.daggerheart.sheets import Adversary, Combatant, Hero, condition
from ledger.model import Field, Rulebook


def fields(game: Rulebook) -> Iterator[tuple[str, Field]]:
    """A flag for each condition in the rules, on both kinds of sheet."""
    for name in game.ids("condition"):
        declared = condition(name)
        Hooks[Combatant, FlagCell, bool](declared, Combatant).on_mark(_mark)
        for sheet in (Hero, Adversary):
            yield from ((sheet.kind_name, field) for field in sheet.fields_of(declared))


def is_taken(game: Rulebook, name: str) -> bool:
    """Whether a sheet uses this name for something else. Only a condition is a flag with a rule for marking it."""
    found = (game.kinds[sheet.kind_name].fields[name] for sheet in (Hero, Adversary))
    return not all(field.shape.holds is bool and field.mark for field in found)


def edge_against(targets: Sequence[Combatant]) -> int:
    """The causes of advantage, less those of disadvantage, for a roll at them. A condition counts if all have it."""
    held = [set(who.conditions.value) for who in targets]
    shared = set.intersection(*held) if held else ()
    return sum(targets[0].game.rule("condition", name, CombatCondition).against for name in shared)


@Combatant.conditions.worked_out
def _held(who: Combatant) -> tuple[str, ...]:
    return tuple(sorted(name for name in who.game.ids("condition") if who.flag_named(name)))


@Combatant.hidden.on_mark
@Combatant.restrained.on_mark
def _mark(who: Combatant, held: FlagCell, amount: int) -> None:
    _apply(who, held.name, held)


def _apply(who: Combatant, name: str, stored: FlagCell) -> None:
    who.play.require(not stored, f"held:{who.path}.{name}", f"{who.name} is already {name.title()}.")
    stored.put(True)


def _is_stressed_out(who: Combatant) -> bool:
    return 0 < who.stress.max.value <= who.stress.value


@Combatant.vulnerable.worked_out
def _is_vulnerable(who: Combatant) -> bool:
    return who.applied.value or _is_stressed_out(who)


@Combatant.vulnerable.on_mark
def _mark_vulnerable(who: Combatant, vulnerable: FlagCell, amount: int) -> None:
    _apply(who, vulnerable.name, who.applied)
    if _is_stressed_out(who):
        who.play.hint("Already Vulnerable from Stress; this cause ends separately.")


@Combatant.vulnerable.on_set
def _set_vulnerable(who: Combatant, vulnerable: FlagCell, value: bool) -> None:
    who.applied.put(bool(value))
    if not value and _is_stressed_out(who):
        who.play.hint(f"{who.name} stays Vulnerable until a Stress is cleared.")


Combatant.vulnerable.on_clear(lambda who, vulnerable, amount: vulnerable.set(False))

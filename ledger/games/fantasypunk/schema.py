"""What this game's TOML, and its homebrew, may say beyond the core's schema."""

from collections.abc import Iterator
from typing import Literal

from ledger.rules.schema import Effect, Move, Rule

TRAITS = ("kind", "brave", "curious", "cautious", "insightful")


class Trait(Rule, frozen=True):
    """`intuition` is what a critical with this Approach lets you ask about."""

    intuition: str = ""


class TaleMove(Move, frozen=True):
    """`owes` is the word for its pick while that is outstanding, and `shortcoming` whether a messy hit takes one."""

    needs: Literal["", "falling-apart", "no-burdens"] = ""
    owes: Literal["option", "insight"] = "option"
    shortcoming: bool = True


def tale_move(rule: Move) -> TaleMove:
    return rule if isinstance(rule, TaleMove) else TaleMove(id=rule.id, verbs=())


def is_chance(rule: Move) -> bool:
    """Every regular rolled move is a way of taking a chance."""
    return "roll" in rule.verbs and not rule.code


def effects_of(rule: Move) -> Iterator[tuple[str, Effect]]:
    """Each effect, with where in the move it is written."""
    yield from (("costs", effect) for effect in rule.costs)
    for name, band in rule.bands.items():
        yield from ((f"bands.{name}.effects", effect) for effect in band.effects)
    for name, option in rule.options.items():
        yield from ((f"options.{name}", effect) for effect in (*option.costs, *option.effects))

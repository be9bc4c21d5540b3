"""What this game's TOML, and its homebrew, may say beyond the core's schema."""

from typing import Literal

from ledger.model import Move, Rule

TRAITS = ("kind", "brave", "curious", "cautious", "insightful")


class Trait(Rule, frozen=True):
    """`intuition` is what a critical with this Approach lets you ask about."""

    refers = {"id": TRAITS}

    intuition: str = ""


class TaleMove(Move, frozen=True):
    """A `gm` move is listed for the GM alone.

    `owes` is the word for its pick while that is outstanding, and `shortcoming` whether a messy hit takes one.
    """

    needs: Literal["", "falling-apart", "no-burdens"] = ""
    owes: Literal["option", "insight"] = "option"
    shortcoming: bool = True
    gm: bool = False


def is_chance(rule: Move) -> bool:
    """Every regular rolled move is a way of taking a chance."""
    return "roll" in rule.verbs and not rule.code

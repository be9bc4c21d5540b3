"""Dice that may be named for a stat: `str+dex`, `d8+1`, `int+d6-1`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ledger import limits
from ledger.errors import NotUnderstood, Refused
from ledger.events import Face
from ledger.games.ryuutama.schema import STATS
from ledger.model import Scope
from ledger.model.shapes import Dice
from ledger.names import slug
from ledger.values import plain_minus, quote

_MOST_DICE = 20
# Compiled when first used, which for a traveller's own check is never.
_DIE = r"([1-9][0-9]?)?d([1-9][0-9]{0,2})"
_NUMBER = r"-?[0-9]{1,4}"


class Sum(NamedTuple):
    """Each die is a stat, or its number of sides."""

    dice: tuple[str | int, ...]
    flat: int

    @classmethod
    def of(cls, text: str) -> "Sum":
        dice, flat = list[str | int](), 0
        for term in text.replace("-", "+-").removeprefix("+").split("+"):
            if term in STATS:
                dice.append(term)
            elif found := re.fullmatch(_DIE, term):
                dice += [int(found[2])] * int(found[1] or 1)
            elif re.fullmatch(_NUMBER, term):
                flat += int(term)
            else:
                raise NotUnderstood(
                    f"{quote(text)} is no sum of stats, dice and numbers.", "Write it like spi, d8+1 or int+d6-1."
                )
        return cls(tuple(dice), flat)

    def faces(self, size_of: Callable[[str], int]) -> list[Face]:
        """Only a stat follows boosts and statuses."""
        return [Face(size_of(die), die.upper()) if isinstance(die, str) else Face(die) for die in self.dice]


class StatDice(Dice):
    """A `Sum`, of just so many `dice` if that is given."""

    def __init__(self, dice: int = 0) -> None:
        super().__init__(or_flat=not dice)
        self.dice = dice

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if slug(text) in ("", "none"):
            return None
        written = re.sub(r" *([+-]) *", r"\1", plain_minus(text).lower().strip()).removeprefix("+")
        if len(written) > limits.TEXT or (count := len(Sum.of(written).dice)) > _MOST_DICE:
            raise Refused(f"{key} takes {_MOST_DICE} dice at most.", "Put a number in place of some.")
        if self.dice and count != self.dice:
            raise Refused(f"{key} takes {self.dice} dice, not {count}.", "Write it like d8+d6 or str+dex+1.")
        return written

"""Items: standard gear that brings its own numbers, and what a character's items add up to."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ledger.engine.cells import FlagCell, NumberCell
from ledger.engine.sheets import Sheet
from ledger.inputs import Input
from ledger.model.details import Details
from ledger.model.schema import Numbers

_S = TypeVar("_S", bound=Sheet)


def stock(item: Sheet, details: Details, section: str = "gear", rule_id: str = "") -> None:
    """Before an `add`: the rule that has the item's name, or this id, gives its numbers under any that were typed."""
    if isinstance(rule := item.game.catalogue[section].get(rule_id or item.handle), Numbers):
        details.update(rule.details() | details)


def amounts(items: Iterable[_S], quality: Callable[[_S], NumberCell | FlagCell]) -> list[tuple[str, int]]:
    """The items that have some of a quality, by name: the parts of a load, or of armor."""
    return [(item.name, int(amount)) for item in items if (amount := quality(item).value)]


def which(items: Iterable[Sheet], key: str = "with", blank: str = "ITEM") -> Input:
    """The input that names one of these."""
    return Input(key, {item.handle: item.name for item in items}, blank)

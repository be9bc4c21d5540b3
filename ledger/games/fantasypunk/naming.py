"""How Players, Burdens and targets are named in a command's details."""

from collections.abc import Collection

from ledger.errors import NotUnderstood
from ledger.forms import Hint
from ledger.games.fantasypunk.sheets import (
    Bearer,
)
from ledger.model import Owned, Scope, Table, Thing
from ledger.names import matches, slug
from ledger.values import listed, quote


class AnyBurden(Owned):
    """A bare name is the subject's own Burden if it can be, and otherwise that of whoever alone has one so called."""

    def __init__(self) -> None:
        super().__init__("burden")

    def choices(self, scope: Scope) -> Collection[str]:
        others = (bearer for bearer in Bearer.all(scope.table) if bearer.path != scope.who)
        return [*super().choices(scope), *(burden.path for bearer in others for burden in bearer.load)]

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        table, own = scope.table, scope.table.spellings(self.kinds, scope.who or "gm")
        if "." in text or matches(text, own) or slug(text) in ("", "none"):
            return Owned("burden").parse(text, scope, key)
        found = _burdens_called(table, text)
        if len(found) > 1:
            raise NotUnderstood(f"{quote(text)} could be {listed(found, 'or')}.", "Say whose it is.")
        if not found and table.kind(scope.who) != "pc":
            raise NotUnderstood(f"Nobody has a Burden called {quote(text)}.", Hint("See each Load with", "status"))
        return found[0] if found else Owned("burden").parse(text, scope, key)


class Target(AnyBurden):
    """A character, or a Burden."""

    def choices(self, scope: Scope) -> Collection[str]:
        return [*CHARACTER.choices(scope), *super().choices(scope)]

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        is_burden = "." in text or _burdens_called(scope.table, text)
        if is_burden and not matches(text, CHARACTER.choices(scope)):
            return super().parse(text, scope, key)
        return CHARACTER.parse(text, scope, key)


def _burdens_called(table: Table, text: str) -> list[str]:
    return [path for pc in table.things("pc") for path in matches(text, table.spellings(("burden",), pc))]


PLAYER, CHARACTER, BURDEN = Thing("pc", "gm"), Thing("pc", "npc", "gm"), AnyBurden()

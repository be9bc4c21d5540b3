"""How Burdens and targets are named in a command's details."""

from collections.abc import Collection

from ledger.errors import NotUnderstood
from ledger.games.fantasypunk.burdens import load
from ledger.names import matches, slug
from ledger.rules.shapes import Owned, Scope, Thing
from ledger.values import listed, quote


class AnyBurden(Owned):
    """A bare name is the subject's own Burden if it can be, and otherwise that of whoever alone has one so called."""

    def __init__(self) -> None:
        super().__init__("burden")

    def choices(self, scope: Scope) -> Collection[str]:
        others = (pc for pc in scope.table.things("pc") if pc != scope.who)
        return [*super().choices(scope), *(burden.path for pc in others for burden in load(scope.table, pc))]

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        table, own = scope.table, scope.table.spellings(self.kinds, scope.who or "gm")
        if "." in text or matches(text, own) or slug(text) in ("", "none"):
            return Owned("burden").parse(text, scope, key)
        found = [path for pc in table.things("pc") for path in matches(text, table.spellings(self.kinds, pc))]
        if len(found) > 1:
            raise NotUnderstood(f"{quote(text)} could be {listed(found, 'or')}.", "Say whose it is.")
        if not found and table.kind(scope.who) != "pc":
            raise NotUnderstood(f"Nobody has a Burden called {quote(text)}.", "See each Load with: tally status")
        return found[0] if found else Owned("burden").parse(text, scope, key)


class Target(AnyBurden):
    """A character, or a Burden."""

    _CHARACTER = Thing("pc", "npc", "gm")

    def choices(self, scope: Scope) -> Collection[str]:
        return [*self._CHARACTER.choices(scope), *super().choices(scope)]

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        table = scope.table
        is_burden = "." in text or any(matches(text, table.spellings(self.kinds, pc)) for pc in table.things("pc"))
        if is_burden and not matches(text, self._CHARACTER.choices(scope)):
            return super().parse(text, scope, key)
        return self._CHARACTER.parse(text, scope, key)

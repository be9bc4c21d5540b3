"""Root: The Roleplaying Game."""

from ledger.games.root.game import Root as GAME

__all__ = ["GAME"]

"""fantasypunk: Bearers and Burdens."""

from ledger.games.fantasypunk.game import Fantasypunk as GAME

__all__ = ["GAME"]

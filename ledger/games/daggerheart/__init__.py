"""Daggerheart: Hope, Fear and Stress."""

from ledger.games.daggerheart.game import Daggerheart as GAME

__all__ = ["GAME"]

"""Ryuutama: journeys, a day at a time."""

from ledger.games.ryuutama.game import Ryuutama as GAME

__all__ = ["GAME"]

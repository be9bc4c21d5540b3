"""The registry of games. Each is a folder whose package has a `GAME` class."""

from functools import cache
from importlib import import_module

from ledger.errors import UnusableFile
from ledger.kit.game import Game

GAMES = {
    "root": "root",
    "dungeon-world": "dungeon_world",
    "ryuutama": "ryuutama",
    "daggerheart": "daggerheart",
    "fantasypunk": "fantasypunk",
}


@cache
def load_game(game_id: str) -> Game:
    """Only the game being played is imported, and only from this table: a file never names a module."""
    if game_id not in GAMES:
        raise UnusableFile(
            f"This campaign plays {game_id[:40]!r}, a game that this tally doesn't know.", "Upgrade tally to open it."
        )
    game: Game = import_module(f"{__name__}.{GAMES[game_id]}").GAME()
    return game

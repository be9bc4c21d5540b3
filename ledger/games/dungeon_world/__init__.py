"""Dungeon World, first edition."""

from ledger.games.dungeon_world.game import DungeonWorld

GAME = DungeonWorld

"""The rules engine that every game builds on. It names no game."""

"""Lines as they are said, turned into exact commands. What this module exports is public."""

from ledger.speech.shorthand import expand, opens_with_a_name, spelled_out

__all__ = ["expand", "opens_with_a_name", "spelled_out"]

"""How each projection looks in a terminal."""

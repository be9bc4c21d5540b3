"""What the games share, and the `Game` class that each of them fills in."""

"""Dice for trying a command out, which fall the same way every time."""

# How high they fall, from 0 to 1. A cost may come with one outcome alone, so these meet each band.
HEIGHTS = (0.55, 0.4, 0.0, 0.3, 1.0)


class StandInDice:
    def __init__(self, height: float) -> None:
        self.height, self.thrown = height, 0

    def __call__(self, sides: int) -> int:
        """Every other die is a little higher, or they would all be doubles."""
        self.thrown += 1
        return min(sides, 1 + int(self.height * sides) + (self.thrown % 2 if 0 < self.height < 0.6 else 0))

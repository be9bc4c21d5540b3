"""Stress: forced, it overflows into HP; as a cost, it has to fit."""

from ledger.rules.play import Play
from ledger.values import counted


def force(play: Play, path: str, amount: int) -> None:
    if left_over := play.fill(path, amount):
        wounds = left_over if play.word("rules.stress-overflow") == "each" else 1
        play.mark(f"{path.partition('.')[0]}.hp", wounds, "Stress overflow")


def pay(play: Play, path: str, amount: int) -> None:
    """Even overruled, a cost never turns into HP."""
    free, name = play.room(path), play.name(path.partition(".")[0])
    play.require(
        free >= amount, f"cost:{path}", f"{name} has {counted(free, 'free Stress slot')}, and this costs {amount}."
    )
    play.fill(path, amount)

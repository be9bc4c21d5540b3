"""The one way that every move is made, in every game. `Stages` says what each stage is for."""

from collections.abc import Sequence

from ledger.engine.move import MoveInPlay, Step
from ledger.errors import Refused


def make(move: MoveInPlay) -> None:
    """From the needs to the last question."""
    plan = move.plan
    _run(move, plan.beforehand)
    if not move.is_rolled:
        _run(move, plan.use)
    elif plan.dice:
        move.roll(plan.dice(move))
    else:
        raise Refused(f"{move.game.name} has no dice for {move.rule.title}.")
    _run(move, plan.fallen)
    if not move.is_stopped:
        resolve(move)
    for step in plan.afterwards:
        step(move)


def resolve(move: MoveInPlay) -> None:
    """What the outcome brings. A step calls this for a move that had to stop and wait for an answer."""
    move.is_stopped = False
    _run(move, move.plan.resolution)


def _run(move: MoveInPlay, steps: Sequence[Step]) -> None:
    for step in steps:
        if not move.is_stopped:
            step(move)

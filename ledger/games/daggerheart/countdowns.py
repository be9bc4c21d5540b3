"""Countdowns: what ticks them, and what happens at 0."""

from collections.abc import Sequence

from ledger.engine import Check, MoveInPlay, NumberCell, Play, rolls
from ledger.events import Modifier
from ledger.games.daggerheart.schema import DualityOutcome
from ledger.games.daggerheart.sheets import LONGEST_COUNTDOWN, Countdown
from ledger.model import Details, notation

Countdown.left.default(lambda countdown: countdown.size.value)


def named_in(move: MoveInPlay) -> list[Countdown]:
    return [Countdown(move.play, path) for path in move.details.words("tick")]


@Countdown.left.on_clear
def _tick(countdown: Countdown, left: NumberCell, amount: int | None) -> None:
    """One that has run out stays at 0 until it is set or removed."""
    if not left:
        return
    left.drain(amount)
    if left:
        return
    countdown.play.remark(f"The countdown {countdown.name} fires")
    size = min(LONGEST_COUNTDOWN, countdown.size.value + countdown.step.value)
    if countdown.loop and size > 0:
        countdown.size.put(size, "loop")
        left.put(size, "loop")


def follow_action(play: Play, outcome: DualityOutcome, named: Sequence[Countdown], is_project: bool) -> None:
    """Standard countdowns always move; others when named, or linked to one that is. A project's counts progress."""
    ticks = {"standard": 1, "progress": outcome.progress, "consequence": outcome.consequence, "long-term": 0}
    for countdown in Countdown.all(play):
        pace = "progress" if is_project and countdown in named else countdown.pace
        is_linked = any(countdown.path == other.link.value or other.path == countdown.link.value for other in named)
        if pace == "standard" or countdown in named or is_linked:
            countdown.left.clear(ticks[pace])


@Countdown.before_adding
def _roll_start(countdown: Countdown, details: Details) -> None:
    if written := details.word("random"):
        dice = notation.parse(written)
        check = Check(dice.dice(), [Modifier("", dice.flat)] if dice.flat else [])
        rolled = rolls.make(countdown.play, countdown.path, written, check, rolls.Thrown(), "start")
        details["size"] = max(1, min(LONGEST_COUNTDOWN, rolled.total))

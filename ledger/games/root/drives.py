"""Drives pay an advance, once a session. A nature clears exhaustion."""

from ledger.events import Fulfilled
from ledger.names import titled
from ledger.rules.play import Play


def fulfil(play: Play, who: str, goal: str) -> None:
    if goal in ("nature", play.word(f"{who}.nature")):
        play.emit(Fulfilled(who, "nature"))
        play.clear(f"{who}.exhaustion", None, "nature")
        return
    name, drive = play.name(who), titled(goal)
    play.require(goal in play.words(f"{who}.drives"), "drive", f"{name} doesn't have the drive {drive}.")
    play.require(goal not in play.words(f"{who}.fulfilled"), "once", f"{drive} has already paid {name} this session.")
    _pay(play, who, goal)


def pay_by_itself(play: Play, who: str, drive: str) -> None:
    is_open = drive in play.words(f"{who}.drives") and drive not in play.words(f"{who}.fulfilled")
    if is_open and play.flag("rules.auto-drives"):
        _pay(play, who, drive)


def _pay(play: Play, who: str, drive: str) -> None:
    play.emit(Fulfilled(who, drive))
    play.include(f"{who}.fulfilled", [drive], titled(drive))
    play.fill(f"{who}.advances", 1, titled(drive))

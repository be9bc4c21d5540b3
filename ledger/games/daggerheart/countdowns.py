"""Countdowns: what ticks them, and what happens at 0."""

from collections.abc import Sequence

from ledger.events import Modifier
from ledger.games.daggerheart.damage import DamageDice
from ledger.games.daggerheart.schema import Outcome
from ledger.rules import notation, rolls
from ledger.rules.details import Details
from ledger.rules.fields import Field, Kind
from ledger.rules.play import Play
from ledger.rules.shapes import Flag, Thing, Word
from ledger.rules.table import Table

_LONGEST = 1000


def type_of(table: Table, countdown: str) -> str:
    return table.word(f"{countdown}.type") or "standard"


def tick(play: Play, countdown: str, amount: int) -> None:
    """One that has run out stays at 0 until it is set or removed."""
    left = f"{countdown}.left"
    if not (amount and play.number(left)):
        return
    play.drain(left, amount)
    if play.number(left):
        return
    play.remark(f"The countdown {play.name(countdown)} fires")
    size = min(_LONGEST, play.number(f"{countdown}.size") + play.number(f"{countdown}.step"))
    if play.flag(f"{countdown}.loop") and size > 0:
        play.put(f"{countdown}.size", size, "loop")
        play.put(left, size, "loop")


def follow_action(play: Play, outcome: Outcome, named: Sequence[str], projects: bool) -> None:
    """Standard countdowns always move; others when named, or linked to one that is. A project's counts progress."""
    ticks = {"standard": 1, "progress": outcome.progress, "consequence": outcome.consequence, "long-term": 0}
    links = [play.word(f"{countdown}.link") for countdown in named]
    for countdown in play.things("countdown"):
        kind = "progress" if projects and countdown in named else type_of(play, countdown)
        if kind == "standard" or countdown in (*named, *links) or play.word(f"{countdown}.link") in named:
            tick(play, countdown, ticks[kind])


def _clear(play: Play, path: str, amount: int | None) -> None:
    tick(play, path.partition(".")[0], play.number(path) if amount is None else amount)


def _roll_start(play: Play, countdown: str, details: Details) -> None:
    if written := details.word("random"):
        dice = notation.parse(written)
        check = rolls.Check(dice.dice(), [Modifier("", dice.flat)] * bool(dice.flat))
        rolled = rolls.make(play, countdown, written, check, rolls.Thrown(), "start")
        details["size"] = max(1, min(_LONGEST, rolled.total))


KIND = Kind(
    "countdown",
    (
        Field(
            "left",
            default=lambda table, countdown: table.number(f"{countdown}.size"),
            hi="size",
            clear=_clear,
            label="countdown",
            group="Countdown",
            boxes=True,
            counts="left",
            always=True,
            status=True,
        ),
        Field("size", default=4, lo=1, hi=_LONGEST),
        Field("type", Word("standard", "progress", "consequence", "long-term"), "standard", group="Kind", status=True),
        Field("loop", Flag(), label="loops", group="Kind", status=True),
        Field("step", lo=-_LONGEST, hi=_LONGEST, group="Kind", signed=True),
        Field("link", Thing("countdown"), label="linked to", group="Kind"),
    ),
    details={"random": DamageDice()},
    main="left",
    prepare=_roll_start,
)

"""Reputation: boxes of prestige and notoriety, and the steps that they bring."""

from ledger.games.root import drives
from ledger.rules.fields import Field
from ledger.rules.play import Play
from ledger.rules.review import Standing
from ledger.rules.shapes import Thing
from ledger.rules.table import Table

# Boxes needed for a step, by present reputation.
_NEEDED = {
    "prestige": {2: 15, 1: 10, 0: 5, -1: 5, -2: 5, -3: 5},
    "notoriety": {3: 3, 2: 3, 1: 3, 0: 3, -1: 6, -2: 9},
}
_OTHER = {"prestige": "notoriety", "notoriety": "prestige"}


def standings(table: Table) -> list[Standing]:
    return [_standing(table, pc, faction) for pc in table.things("pc") for faction in table.things("faction")]


def _standing(table: Table, pc: str, faction: str) -> Standing:
    now, prestige, notoriety = (table.number(f"{pc}.{faction}.{name}") for name in ("reputation", *_NEEDED))
    return Standing(pc, faction, now, prestige, _NEEDED["prestige"].get(now), notoriety, _NEEDED["notoriety"].get(now))


def _mark(play: Play, path: str, amount: int) -> None:
    standing, _, side = path.rpartition(".")
    while amount > 0:
        needed = _NEEDED[side].get(play.number(f"{standing}.reputation"))
        if needed is None:
            if play.flag("rules.reputation-bank"):
                play.fill(path, amount)
            return
        boxes = min(amount, max(1, needed - play.number(path)))
        play.fill(path, boxes)
        amount -= boxes
        if _settle(play, standing, side) and not play.flag("rules.reputation-carry"):
            return


def _settle(play: Play, standing: str, side: str) -> bool:
    """Take a step if one is due on this side."""
    needed = _NEEDED[side].get(play.number(f"{standing}.reputation"))
    if needed is None or play.number(f"{standing}.{side}") < needed:
        return False
    play.drain(f"{standing}.{side}", needed, "step")
    (play.fill if side == "prestige" else play.drain)(f"{standing}.reputation", 1, "step")
    if play.flag("session.open") or play.flag("rules.setup-pays"):
        drives.pay_by_itself(play, standing.partition(".")[0], "ambition" if side == "prestige" else "infamy")
    if play.flag("rules.reputation-rebound"):
        _settle(play, standing, _OTHER[side])
    _settle(play, standing, side)
    return True


_FACTION = Thing("faction")
FIELDS = (
    Field("*.reputation", lo=-3, hi=3, slot=_FACTION, signed=True),
    Field("*.prestige", hi=15, slot=_FACTION, mark=_mark),
    Field("*.notoriety", hi=9, slot=_FACTION, mark=_mark),
)

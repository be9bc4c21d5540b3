"""Reputation: boxes of prestige and notoriety, the steps that they bring, and the moves that rest on it."""

from collections.abc import Iterator

from ledger.errors import Refused
from ledger.events import Modifier
from ledger.games.root import connections, drives
from ledger.games.root.schema import Irregular, rule_of
from ledger.games.root.words import FACTION
from ledger.rules.fields import Field
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Standing
from ledger.rules.schema import Effect
from ledger.rules.table import Table
from ledger.values import Value

STATS = ("reputation", "ill-repute")  # the second rolls a negative reputation as a bonus
JOINT_RANGE = (-3, 4)

# Boxes needed for a step, by present reputation.
_NEEDED = {
    "prestige": {2: 15, 1: 10, 0: 5, -1: 5, -2: 5, -3: 5},
    "notoriety": {3: 3, 2: 3, 1: 3, 0: 3, -1: 6, -2: 9},
}
_OTHER = {"prestige": "notoriety", "notoriety": "prestige"}


def signed(reputation: Value) -> str:
    return f"{reputation:+}" if reputation else "0"


def standings(table: Table) -> list[Standing]:
    return [_standing(table, pc, faction) for pc in table.things("pc") for faction in table.things("faction")]


def _standing(table: Table, pc: str, faction: str) -> Standing:
    now, prestige, notoriety = (table.number(f"{pc}.{faction}.{name}") for name in ("reputation", *_NEEDED))
    return Standing(pc, faction, now, prestige, _NEEDED["prestige"].get(now), notoriety, _NEEDED["notoriety"].get(now))


def _needed(table: Table, standing: str, side: str) -> int | None:
    return _NEEDED[side].get(table.number(f"{standing}.reputation"))


def _mark(play: Play, path: str, amount: int) -> None:
    who, faction, side = path.split(".")
    standing, cause = f"{who}.{faction}", ""
    if connections.seen_with_partner(play, who, faction):
        amount, cause = 2 * amount, "doubled by Partner"
    while amount > 0:
        if (needed := _needed(play, standing, side)) is None:
            if play.flag("rules.reputation-bank"):
                play.fill(path, amount, cause)
            return
        boxes = min(amount, max(1, needed - play.number(path)))
        play.fill(path, boxes, cause)
        amount -= boxes
        if _step(play, standing, side) and not play.flag("rules.reputation-carry"):
            return


def _step(play: Play, standing: str, side: str) -> bool:
    """Take a step if one is due on this side, and then any that it makes due."""
    needed, marked = _needed(play, standing, side), play.number(f"{standing}.{side}")
    if needed is None or marked < needed:
        return False
    rises, cause = side == "prestige", f"reached {needed} {side}"
    (play.fill if rises else play.drain)(f"{standing}.reputation", 1, cause)
    play.drain(f"{standing}.{side}", needed if play.flag("rules.reputation-carry") else marked, "erased")
    if play.flag("session.open") or play.flag("rules.setup-pays"):
        drives.pay_unasked(play, standing.partition(".")[0], "rise" if rises else "fall")
    if play.flag("rules.reputation-rebound"):
        _step(play, standing, _OTHER[side])
    _step(play, standing, side)
    return True


def faction_of(move: MoveInPlay) -> str:
    """The faction named in `on=`, or else that of an NPC named there."""
    play = move.play
    for faction in (*move.targets, *(play.word(f"{npc}.faction") for npc in move.targets)):
        if play.kind(faction) == "faction":
            return faction
    npcs = (npc for npc in move.targets if play.kind(npc) == "npc")
    hints = [f"Or give {play.name(npc)} one: tally set {npc}.faction FACTION" for npc in npcs]
    raise Refused(f"{move.rule.title} needs a faction.", "Name it with on=FACTION.", *hints)


def check_gate(move: MoveInPlay) -> None:
    play, gate, faction = move.play, rule_of(move).gate, faction_of(move)
    now, exact = play.number(f"{move.who}.{faction}.reputation"), play.flag("rules.exact-gates")
    further = now > gate if gate > 0 else now < gate
    wanted = f"{gate:+}" + ("" if exact or abs(gate) == 3 else " or more" if gate > 0 else " or less")
    reason = (
        f"{move.rule.title} needs reputation {wanted}, and {move.name} has {signed(now)} with {play.name(faction)}."
    )
    play.require(now == gate or (further and not exact), "gate", reason, "See: tally reputation")


def modifiers(move: MoveInPlay) -> Iterator[Modifier]:
    play, faction = move.play, faction_of(move)
    pcs = dict.fromkeys((move.who, *move.details.words("ally")))
    lowest, highest = JOINT_RANGE
    total = max(lowest, min(highest, sum(play.number(f"{pc}.{faction}.reputation") for pc in pcs)))
    source = "joint reputation" if len(pcs) > 1 else "reputation"
    yield Modifier(source, total if move.rule.stat == "reputation" else abs(total))


def _path(move: MoveInPlay, side: str) -> str:
    return f"{move.who}.{faction_of(move)}.{side}"


def _award(move: MoveInPlay, effect: Effect) -> None:
    move.play.mark(_path(move, effect.do), effect.amount)


def _spend_prestige(move: MoveInPlay, effect: Effect) -> None:
    take = move.play.spend if move.play.flag("rules.favor-needs-prestige") else move.play.clear
    take(_path(move, "prestige"), effect.amount)


def _forfeit_prestige(move: MoveInPlay, effect: Effect) -> None:
    if short := move.play.drain(_path(move, "prestige"), effect.amount):
        move.play.mark(_path(move, "notoriety"), short, "short of prestige")


def _call_in_a_favor(move: MoveInPlay) -> None:
    if move.play.intent.verb != "use":
        return
    play, faction = move.play, faction_of(move)
    reason = f"{move.name} has no Old Comrade from {play.name(faction)}, so the favor takes a roll."
    served = play.word(f"{move.who}.old-comrade.faction") == faction
    play.require(served, "connection", reason, f"Type: tally roll {move.who} ask on={faction}")
    move.apply(play.game.move("old-comrade").costs)


FIELDS = (
    Field("*.reputation", lo=-3, hi=3, slot=FACTION, signed=True),
    Field("*.prestige", hi=15, slot=FACTION, mark=_mark),
    Field("*.notoriety", hi=9, slot=FACTION, mark=_mark),
)
EFFECTS = {
    "prestige": _award,
    "notoriety": _award,
    "spend-prestige": _spend_prestige,
    "forfeit-prestige": _forfeit_prestige,
}
IRREGULAR = {"favor": Irregular(prepare=_call_in_a_favor)}

"""Reputation: boxes of prestige and notoriety, the steps that they bring, and the moves that rest on it."""

from collections.abc import Iterator

from ledger.engine import EffectKind, MoveInPlay, NumberCell, Stages
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Hint, Input
from ledger.games.root import connections, drives, lines
from ledger.games.root.schema import rule_of
from ledger.games.root.sheets import Denizen, HouseRules, Vagabond, roller
from ledger.kit.fixtures import Session
from ledger.kit.review import Standing
from ledger.model import Effect, Table
from ledger.values import Value

JOINT_RANGE = (-3, 4)

# Boxes needed for a step, by present reputation.
_NEEDED = {
    "prestige": {2: 15, 1: 10, 0: 5, -1: 5, -2: 5, -3: 5},
    "notoriety": {3: 3, 2: 3, 1: 3, 0: 3, -1: 6, -2: 9},
}


def signed(reputation: Value) -> str:
    return f"{reputation:+}" if reputation else "0"


def standings(table: Table, thing: str = "") -> list[Standing]:
    kind = table.kind(thing)
    if thing and kind not in ("pc", "faction"):
        return []
    pcs = [thing] if kind == "pc" else table.things("pc")
    factions = [thing] if kind == "faction" else table.things("faction")
    return [_standing(Vagabond(table, pc), faction) for pc in pcs for faction in factions]


def _standing(pc: Vagabond, faction: str) -> Standing:
    now, prestige, notoriety = (cells[faction].value for cells in (pc.reputation, pc.prestige, pc.notoriety))
    rise_at, fall_at = _NEEDED["prestige"].get(now), _NEEDED["notoriety"].get(now)
    return Standing(pc.path, faction, now, prestige, rise_at, notoriety, fall_at)


def _needed(pc: Vagabond, boxes: NumberCell) -> int | None:
    return _NEEDED[boxes.name].get(pc.reputation[boxes.slot].value)


@Vagabond.prestige.on_mark
@Vagabond.notoriety.on_mark
def _mark(pc: Vagabond, boxes: NumberCell, amount: int) -> None:
    rules, (amount, cause) = HouseRules(pc.table), _awarded(pc, boxes, amount)
    if boxes.name == "notoriety" and (offsets := lines.marking(pc, boxes.slot).boosts("offset")):
        pc.prestige[boxes.slot].spend(amount, offsets[0].source.id)
        return
    while amount > 0:
        if (needed := _needed(pc, boxes)) is None:
            if rules.reputation_bank:
                boxes.fill(amount, cause)
            return
        marked = min(amount, max(1, needed - boxes.value))
        boxes.fill(marked, cause)
        amount -= marked
        if _step(pc, boxes) and not rules.reputation_carry:
            return


def _awarded(pc: Vagabond, boxes: NumberCell, amount: int) -> tuple[int, str]:
    """Add, then double, then halve. With the amount comes what changed it."""
    line, causes = lines.marking(pc, boxes.slot), []

    def boosts(changes: str) -> Iterator[lines.Boost]:
        for boost in line.possible(changes) if amount > 0 else ():
            if boost.passive.word not in ("", boxes.name):
                continue
            if line.applies(boost):
                yield boost
            elif boost.passive.by == "auto":
                line.mention(boost)

    for boost in list(boosts("award")):
        amount += boost.amount
        causes.append(f"{boost.amount:+} {boost.title}")
    partner = ["Partner"] if connections.seen_with_partner(pc, boxes.slot) else []
    for title in (*partner, *(boost.title for boost in boosts("double"))):
        amount *= 2
        causes.append(f"doubled by {title}")
    for boost in list(boosts("halve")):
        amount //= 2
        causes.append(f"halved by {boost.title}")
        if not amount:
            pc.play.remark(f"{boost.title}: halved, that is no {boxes.name}.")
    return amount, ", ".join(causes)


def _step(pc: Vagabond, boxes: NumberCell) -> bool:
    """Take a step if one is due on this side, and then any that it makes due."""
    needed, rules, faction = _needed(pc, boxes), HouseRules(pc.table), boxes.slot
    if needed is None or boxes.value < needed:
        return False
    rises = boxes.name == "prestige"
    pc.reputation[faction].shift(1 if rises else -1, f"reached {needed} {boxes.name}")
    boxes.drain(needed if rules.reputation_carry else None, "erased")
    for boost in lines.marking(pc, faction).boosts("step"):
        follower = pc.number_named(boost.passive.word)
        (follower.mark if rises else follower.clear)(1, boost.source.id)
    if Session(pc.table).open or rules.setup_pays:
        drives.pay_unasked(pc, "rise" if rises else "fall")
    if rules.reputation_rebound:
        _step(pc, pc.notoriety[faction] if rises else pc.prestige[faction])
    _step(pc, boxes)
    return True


def faction_of(move: MoveInPlay) -> str:
    """The faction named in `on=`, or else that of an NPC named there."""
    play, npcs = move.play, Denizen.among(move.play, move.targets)
    for faction in (*move.targets, *(npc.faction.value for npc in npcs)):
        if play.kind(faction) == "faction":
            return faction
    hints = (Hint(f"Or give {npc.name} one", "set", npc.faction, Input("faction")) for npc in npcs)
    on = Input("on", [*play.things("faction"), *(npc.path for npc in Denizen.all(play) if npc.faction)])
    raise Refused(f"{move.rule.title} needs a faction.", "Name it with on=FACTION.", *hints, wants=[on])


def check_gate(move: MoveInPlay) -> None:
    play, gate, faction = move.play, rule_of(move).gate, faction_of(move)
    now, exact = roller(move).reputation[faction].value + _shift(move, faction), HouseRules(play).exact_gates
    if now <= 0 and is_feared(move):
        return
    further = now > gate if gate > 0 else now < gate
    wanted = f"{gate:+}" + ("" if exact or abs(gate) == 3 else " or more" if gate > 0 else " or less")
    has = f"{move.name} has {signed(now)} with {play.name(faction)}"
    reason = f"{move.rule.title} needs reputation {wanted}, and {has}."
    idle = lines.of(move).possible("gate") if now <= 0 else ()
    hints = [f"To claim {boost.title}, add has={boost.source.id}" for boost in idle]
    play.require(now == gate or (further and not exact), "gate", reason, *hints, Hint("See", "reputation"))


def is_feared(move: MoveInPlay) -> bool:
    """Whether a trait opens this move to any name of 0 or less, which it then rolls as a bonus."""
    line = lines.of(move)
    for boost in (boosts := line.active("gate")):
        line.take_up(boost, "any reputation of 0 or less will do.")
    return bool(boosts)


def _shift(move: MoveInPlay, faction: str) -> int:
    """What their gear makes of their name, for this roll alone."""
    line = lines.of(move, faction=faction)
    for item in filter(None, (line.item_of(boost.source) for boost in lines.active(move, "reputation"))):
        if not item.faction:
            raise Refused(
                f"{item.name} belongs to no faction yet.", Hint("Give it one", "set", item.faction, Input("faction"))
            )
    for boost in (boosts := line.boosts("reputation")):
        line.take_up(boost, f"reputation counts as {boost.amount:+}.")
    return sum(boost.amount for boost in boosts)


def modifier(move: MoveInPlay) -> Modifier:
    faction, pcs = faction_of(move), {move.who, *move.details.words("ally")}
    lowest, highest = JOINT_RANGE
    total = sum(Vagabond(move.play, pc).reputation[faction].value for pc in pcs) + _shift(move, faction)
    total = max(lowest, min(highest, total))
    source = "joint reputation" if len(pcs) > 1 else "reputation"
    return Modifier(source, total if move.rule.stat == "reputation" else abs(total))


def _award(move: MoveInPlay, effect: Effect) -> None:
    roller(move).boxes(effect.do, faction_of(move)).mark(effect.amount)


def _spend_prestige(move: MoveInPlay, effect: Effect) -> None:
    prestige = roller(move).prestige[faction_of(move)]
    take = prestige.spend if HouseRules(move.play).favor_needs_prestige else prestige.clear
    take(effect.amount)


def _forfeit_prestige(move: MoveInPlay, effect: Effect) -> None:
    pc, faction = roller(move), faction_of(move)
    if short := pc.prestige[faction].drain(effect.amount):
        pc.notoriety[faction].mark(short, "short of prestige")


def _call_in_a_favor(move: MoveInPlay) -> None:
    if move.is_rolled or lines.active(move, "no-dice"):
        return
    play, faction = move.play, faction_of(move)
    reason = f"{move.name} has no Old Comrade from {play.name(faction)}, so the favor takes a roll."
    served = roller(move).tie("old-comrade").faction.value == faction
    play.require(served, "connection", reason, Hint("Type", "roll", move.who, "ask", on=faction))
    move.apply(play.game.move("old-comrade").costs)


EFFECTS = {
    "prestige": EffectKind(_award, ("amount",)),
    "notoriety": EffectKind(_award, ("amount",)),
    "spend-prestige": EffectKind(_spend_prestige, ("amount",)),
    "forfeit-prestige": EffectKind(_forfeit_prestige, ("amount",)),
}
IRREGULAR = {"favor": Stages(needs=_call_in_a_favor)}

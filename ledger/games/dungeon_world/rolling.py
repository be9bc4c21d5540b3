"""A move's 2d6, and everything that is added to it."""

from collections.abc import Iterator, Sequence

from ledger.engine import Check, MoveInPlay, Reminder, bonuses
from ledger.engine.bonuses import Bonus
from ledger.events import Face, Modifier
from ledger.forms import Hint
from ledger.games.dungeon_world import aid, appetites, gear, health, held, shapeshifting
from ledger.games.dungeon_world.sheets import SCORES, Adventurer, DungeonRules, MonsterOrHireling, stat_parts
from ledger.games.dungeon_world.situations import DungeonSituation, item_of, maker_of, situation
from ledger.kit import forward
from ledger.model import Reading
from ledger.model.readings import TWO_D6, add_up

STATS = (*SCORES, "bonds", "loyalty", "coins")
_STRAIN = 2  # weight over load that only costs -1
_REVEL = 100  # coins to Carouse at all, and for each +1


def _better_pair(faces: Sequence[Face]) -> int:
    return max(add_up([face for face in faces if face.purpose == pair]) for pair in ("", "again"))


TWICE = Reading("2d6-twice", TWO_D6.outcomes, TWO_D6.outcome, _better_pair)
NO_MISS = Reading("2d6-no-miss", TWO_D6.outcomes, lambda total, faces, target: "strong" if total >= 10 else "weak")


def dice(move: MoveInPlay) -> Check:
    """Also takes what the roll costs: coins, the item shed, and preparation."""
    now, takes_bonuses = situation(move), health.takes_bonuses(move.play, move.rule.id)
    move.reminders += now.reminders("no-roll", "roll-twice")
    if takes_bonuses and "stat" not in move.details and "total" not in move.details:
        move.reminders += now.reminders("stat")
    added = [*_stat(move, now), *(move.modifiers() if takes_bonuses else ())]
    if move.rule.id == health.LAST_BREATH:
        added += _against_death(move, now)
    reading = NO_MISS if now.boosts("no-miss") else TWO_D6
    if hungry := now.boosts("appetite"):
        return Check(appetites.DICE, [*added, Modifier(hungry[0].title)], reading)
    # Two faces are taken to be the better pair already.
    if now.boosts("roll-twice") and len(move.faces) != 2:
        return Check([Face(6), Face(6), Face(6, "again"), Face(6, "again")], added, TWICE)
    return Check([Face(6), Face(6)], added, reading)


def modifiers(move: MoveInPlay) -> Iterator[Modifier]:
    """What follows the stat and the roller's own passives."""
    now, pc, may_change = situation(move), maker_of(move), "total" not in move.details
    if "interfere" in now.picks and move.play.kind(move.details.word("on")) == "pc":
        hindered = DungeonSituation(move.play, move.targets[0], move.rule.id, move.details.words("when"))
        move.reminders += hindered.reminders("interference") if may_change else ()
        yield from (Modifier(*part) for part in hindered.parts("interference"))
    yield from _held(move, now)
    for item in pc.carried:
        if item.is_any("clumsy") and not (item.armor and now.boosts("no-clumsy")):
            yield Modifier("clumsy", -1)
    yield from _encumbrance(move)
    if "prepared" in now.words:
        pc.preparation.spend()
        yield Modifier("preparation", 1)
    elif pc.preparation and may_change:
        move.reminders.append(Reminder(("prepared",), "+1 preparation"))


def fail_encumbered(move: MoveInPlay) -> None:
    over = maker_of(move).overload.value
    reason = f"{move.name} is {over} over load, and only more than {_STRAIN} over fails without a roll."
    move.play.require(over > _STRAIN, "encumbrance", reason, "Roll the move as usual.")


def _against_death(move: MoveInPlay, now: DungeonSituation) -> list[Modifier]:
    """The moves that are about Last Breath count though nothing else does: their own, and a bystander's."""
    found = {boost.title: boost.amount for boost in now.boosts("last-breath")}
    for pc in dict.fromkeys((now.pc, *Adventurer.present(move.play))):
        theirs = DungeonSituation(move.play, pc.path, now.move, now.words)
        found |= dict(theirs.parts("any-last-breath"))
        move.reminders += theirs.reminders("any-last-breath") if "total" not in move.details else ()
    return [Modifier(*part) for part in found.items()]


def _stat(move: MoveInPlay, now: DungeonSituation) -> Iterator[Modifier]:
    play, stat, why = move.play, move.details.word("stat"), ""
    if not stat and (boosts := now.boosts("stat")):
        stat, why = boosts[-1].passive.stat, "" if boosts[-1].source is move.rule else f" ({boosts[-1].title})"
    stat, target = stat or move.rule.stat, move.details.word("on")
    if move.rule.stat == "coins":
        coins = move.details.number("coins", _REVEL)
        play.require(coins >= _REVEL, "coins", f"{move.rule.title} takes at least {_REVEL} coins, not {coins}.")
        now.pc.coins.spend(coins)
        yield Modifier("coins", max(0, coins // _REVEL - 1))
    if stat in SCORES:
        (_, amount), *debility = stat_parts(stat, now.pc)
        yield from (Modifier(stat.upper() + why, amount), *(Modifier(*part) for part in debility))
        yield from shapeshifting.crafted(now, stat)
    elif stat == "bonds":
        yield Modifier("bonds", now.pc.bonds[target].value)
    elif stat == "loyalty" and play.kind(target) == "npc":
        yield Modifier("loyalty", MonsterOrHireling(play, target).loyalty.value)
        for bonus in bonuses.held(play, target, "forward", "ongoing"):
            yield Modifier(f"loyalty {bonus.kind}", bonus.amount, bonus.modifier(target).spends)


def _held(move: MoveInPlay, now: DungeonSituation) -> Iterator[Modifier]:
    # The words that the move implies count as claimed, but mustn't be stored among its details.
    claiming = move.passed_to(move.who, {**move.details, "when": now.words})
    fitting = forward.fitting(claiming, "forward", "ongoing", aid.AID)
    move.reminders += claiming.reminders
    forwards = [bonus for bonus in fitting if bonus.kind == "forward"]
    counting = forwards if DungeonRules(move.play).forward_stacks else _extremes(forwards)
    for bonus in fitting:
        if bonus.kind == aid.AID:
            yield Modifier(aid.source_of(bonus.amount), bonus.amount, bonus.modifier(move.who).spends)
        elif bonus.kind == "ongoing" or bonus in counting:
            yield bonus.modifier(move.who, held.giver(move.play, bonus))


def _extremes(forwards: list[Bonus]) -> list[Bonus]:
    """The best bonus and the worst penalty."""
    sides = ([bonus for bonus in forwards if bonus.amount * sign > 0] for sign in (1, -1))
    return [max(side, key=lambda bonus: abs(bonus.amount)) for side in sides if side]


def _encumbrance(move: MoveInPlay) -> list[Modifier]:
    pc, weighs = maker_of(move), DungeonRules(move.play).encumbrance
    weight = pc.weight.value
    over = max(0, weight - pc.load.value)
    if item := item_of(move, "drop"):
        item.carried.put(False, "dropped")
    if weighs and over > _STRAIN and move.rule.id != health.LAST_BREATH:
        move.play.require(
            pc.weight.value < weight,
            "encumbrance",
            f"{pc.name} carries {weight} with a load of {weight - over}, which is {over} over.",
            "Shed an item of 1 weight or more and roll at -1: add drop=ITEM",
            Hint("Or keep it all and fail", "use", pc, "encumbrance"),
            wants=gear.wants([item for item in pc.carried if item.weight], "drop"),
        )
    return [Modifier("encumbered", -1)] if weighs and (over > _STRAIN or (pc.overload if item else over)) else []

"""A move's 2d6: whether it may be made, and everything that is added to it."""

from collections.abc import Iterator, Sequence

from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.games.dungeon_world import gear, held
from ledger.games.dungeon_world.characters import SCORES, Character
from ledger.games.dungeon_world.passives import Reminder, Situation, is_trick, rule_of, situation
from ledger.rules import bonuses, rolls
from ledger.rules.bonuses import Bonus
from ledger.rules.move import MoveInPlay
from ledger.rules.rolls import Check, Reading
from ledger.values import listed

OTHER_STATS = ("bonds", "loyalty", "coins")
STRAIN = 2  # weight over load that only costs -1
_REVEL = 100  # coins to Carouse at all, and for each +1
_NEEDS = {"stat": f"stat={listed(SCORES, 'or')}", "on": "on=WHO", "with": "with=ITEM"}


def _band(total: int, faces: Sequence[Face], target: int | None) -> str:
    return "strong" if total >= 10 else "weak" if total >= 7 else "miss"


def _better_pair(faces: Sequence[Face]) -> int:
    return max(rolls.add_up([face for face in faces if face.purpose == pair]) for pair in ("", "again"))


BANDS = Reading("2d6", ("strong", "weak", "miss"), _band)
TWICE = Reading("2d6-twice", BANDS.outcomes, _band, _better_pair)


def require_owned(move: MoveInPlay) -> None:
    play, pc, rule = move.play, Character(move.play, move.who), move.rule
    better = next((other for other in pc.moves.values() if other.replaces == rule.id), None)
    hint = f"It gave way to {better.id}." if better else f"If they should: tally mark {move.who} moves {rule.id}"
    play.require(rule.id in pc.moves, "owned", f"{move.name} doesn't have {rule.title}.", hint)
    if is_trick(pc, rule.id):
        reason = f"{rule.title} is {move.name}'s Special Trick, which needs the companion."
        play.require("companion" in move.details.words("when"), "trick", reason, "If it helps, add when=companion.")


def require_ready(move: MoveInPlay) -> None:
    """The move is theirs to make, and has what it needs."""
    play, rule = move.play, rule_of(move)
    require_owned(move)
    hint = f"If they are brought back: tally set {move.who} state up"
    play.require(play.word(f"{move.who}.state") != "dead", "dead", f"{move.name} is dead.", hint)
    if rule.others:
        move.details["on"] = tuple(target for target in move.targets if target != move.who)
    if rule.default and not move.details.words("pick"):
        move.details["pick"] = (rule.default,)
    for key in rule.needs:
        if not move.details.get(key):
            raise Refused(f"{rule.title} needs {_NEEDS.get(key, f'{key}=')}.", f"As in: tally {rule.example}")
    if item := move.details.word("with"):
        reason = f"{play.name(item)} isn't being carried."
        play.require(play.flag(f"{item}.carried"), "carried", reason, f"Fetch it: tally set {item}.carried yes")


def check(move: MoveInPlay) -> Check:
    """Also takes what the roll costs: the item shed, coins and preparation."""
    now = situation(move)
    modifiers = list(_stat(move, now))
    if _takes_bonuses(move):
        modifiers += (Modifier(*part) for part in now.parts("roll"))
        modifiers += (Modifier(*part) for hindered in _hindered(move) for part in hindered.parts("interference"))
        modifiers += _held(move, now)
        modifiers += [Modifier("clumsy", -1)] * len(gear.clumsy(now))
        modifiers += _encumbrance(move)
        if "prepared" in now.words:
            move.play.spend(f"{move.who}.preparation")
            modifiers.append(Modifier("preparation", 1))
    # Two faces are taken to be the better pair already.
    if now.boosts("roll-twice") and len(move.faces) != 2:
        return Check([Face(6), Face(6), Face(6, "again"), Face(6, "again")], modifiers, TWICE)
    return Check([Face(6), Face(6)], modifiers, BANDS)


def reminders(move: MoveInPlay) -> Iterator[Reminder]:
    """What a `when=` word would add to the roll. Asked before it, while the forwards are all still there."""
    play, now = move.play, situation(move)
    yield from now.reminders("no-roll", "roll-twice")
    if "total" in move.details or not _takes_bonuses(move):
        return
    yield from now.reminders("roll") if "stat" in move.details else now.reminders("stat", "roll")
    for hindered in _hindered(move):
        yield from hindered.reminders("interference")
    for bonus in bonuses.held(play, move.who, "forward", "ongoing"):
        if bonus.when not in ("", *now.words) and bonus.fits(move.targets, (move.rule.id,), (bonus.when,)):
            yield Reminder((bonus.when,), f"{bonus.amount:+} {held.title(play, bonus)}")
    if now.owner.number("preparation") and "prepared" not in now.words:
        yield Reminder(("prepared",), "+1 preparation")


def _takes_bonuses(move: MoveInPlay) -> bool:
    return move.rule.id != "last-breath" or move.play.flag("rules.last-breath-bonuses")


def _stat(move: MoveInPlay, now: Situation) -> Iterator[Modifier]:
    play, stat, why = move.play, move.details.word("stat"), ""
    if not stat and (boosts := now.boosts("stat")):
        stat, why = boosts[-1].passive.stat, "" if boosts[-1].source is move.rule else f" ({boosts[-1].title})"
    stat, target = stat or move.rule.stat, move.details.word("on")
    if move.rule.stat == "coins":
        coins = move.details.number("coins", _REVEL)
        play.require(coins >= _REVEL, "coins", f"{move.rule.title} takes at least {_REVEL} coins, not {coins}.")
        play.spend(f"{move.who}.coins", coins)
        yield Modifier("coins", max(0, coins // _REVEL - 1))
    if stat in SCORES:
        (_, amount), *debility = now.owner.modifier(stat)
        yield from (Modifier(stat.upper() + why, amount), *(Modifier(*part) for part in debility))
    elif stat == "bonds":
        yield Modifier("bonds", now.owner.bonds.get(target, 0))
    elif stat == "loyalty" and play.kind(target) == "npc":
        yield Modifier("loyalty", play.number(f"{target}.loyalty"))
        for bonus in bonuses.held(play, target, "forward", "ongoing"):
            yield Modifier(f"loyalty {bonus.kind}", bonus.amount, bonus.modifier(target).spends)


def _held(move: MoveInPlay, now: Situation) -> list[Modifier]:
    play = move.play
    fitting = [
        bonus
        for bonus in bonuses.held(play, move.who, "forward", "ongoing", "aid")
        if bonus.fits(move.targets, (move.rule.id,), now.words)
    ]
    if not play.flag("rules.forward-stacks"):
        extremes = _extremes([bonus for bonus in fitting if bonus.kind == "forward"])
        fitting = [bonus for bonus in fitting if bonus.kind != "forward" or bonus in extremes]
    return [held.modifier(play, move.who, bonus) for bonus in fitting]


def _extremes(forwards: list[Bonus]) -> list[Bonus]:
    """The best bonus and the worst penalty."""
    sides = ([bonus for bonus in forwards if bonus.amount * sign > 0] for sign in (1, -1))
    return [max(side, key=lambda bonus: abs(bonus.amount)) for side in sides if side]


def _hindered(move: MoveInPlay) -> list[Situation]:
    """Whoever this roll interferes with: their own moves may help it."""
    play, words = move.play, move.details.words("when")
    targets = move.targets[:1] if "interfere" in move.details.words("pick") else ()
    return [Situation(Character(play, who), move.rule.id, words) for who in targets if play.kind(who) == "pc"]


def _encumbrance(move: MoveInPlay) -> list[Modifier]:
    play, who, item = move.play, move.who, move.details.word("drop")
    weighs = play.flag("rules.encumbrance")
    before, weight = gear.overload(play, who), play.number(f"{who}.weight")
    if item:
        play.put(f"{item}.carried", False, "dropped")
    if weighs and before > STRAIN and move.rule.id != "last-breath":
        play.require(
            play.number(f"{who}.weight") < weight,
            "encumbrance",
            f"{move.name} carries {weight} with a load of {weight - before}, which is {before} over.",
            "Shed an item of 1 weight or more and roll at -1: add drop=ITEM",
            f"Or keep it all and fail: tally use {who} encumbrance",
        )
    return [Modifier("encumbered", -1)] if weighs and (before > STRAIN or gear.overload(play, who)) else []

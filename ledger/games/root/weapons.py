"""The weapon in hand: the training and tags that a move needs, and finding out which of several it was."""

from ledger.engine import MoveInPlay
from ledger.entries import Intent
from ledger.forms import Form, Hint, Input, name_for
from ledger.games.root import connections, equipment, lines, traits
from ledger.games.root.schema import ARMED, PLAIN_SHOT, RootMove, rule_of
from ledger.games.root.sheets import Equipment, HouseRules, Vagabond, roller
from ledger.kit import items, picks
from ledger.model import Effect
from ledger.values import listed


def wrapped(move: MoveInPlay) -> RootMove | None:
    """The move inside a Long Shot."""
    rule = move.game.moves.get(move.details.word("via", PLAIN_SHOT)) if move.rule.code == "long-shot" else None
    return rule if isinstance(rule, RootMove) else None


def beside_shieldmate(move: MoveInPlay) -> bool:
    allies = move.details.words("ally")
    return move.rule.id == "parry" and any("shieldmate" in connections.between(roller(move), ally) for ally in allies)


def without_training(pc: Vagabond, skill: str) -> list[Input]:
    """The detail, if there is one, with which someone may use a skill that they haven't learned."""
    if skill == "parry" and (mates := [each for each in pc.others if "shieldmate" in connections.between(pc, each)]):
        return [Input("ally", mates)]
    is_taught = pc.hold["protege"] and pc.tie("protege").lesson.value in ("spar", skill)
    claims = [*(["protege"] if is_taught else []), *teaching(pc, skill)]
    return [Input("has", claims)] if claims else []


def teaching(pc: Vagabond, training: str) -> list[str]:
    """The traits of theirs that could be claimed in place of a feat or a skill."""
    own = ((rule, passive) for rule in traits.held(pc.table, pc.path) for passive in rule.passive)
    return [rule.id for rule, each in own if each.changes in ("grant", "untrained") and training in each.moves]


def is_excused(move: MoveInPlay, training: str, *changes: str) -> bool:
    """Whether a trait on this line stands in for a feat or a skill."""
    line = lines.of(move)
    boosts = [boost for boost in line.active(*changes) if training in boost.passive.moves]
    if boosts:
        line.take_up(boosts[0], "it needs no training.")
    return bool(boosts)


def claim_hints(move: MoveInPlay, training: str) -> list[str]:
    return [f"To claim {move.game.move(word).title}, add has={word}" for word in teaching(roller(move), training)]


def in_hand(move: MoveInPlay) -> Equipment | None:
    return next(iter(Equipment.among(move.play, move.details.words("with"))), None)


def wear(move: MoveInPlay, amount: int) -> None:
    if weapon := in_hand(move):
        weapon.wear.mark(amount)


def arm(move: MoveInPlay) -> None:
    """Check the training, and settle `with=` now if there is no choice: a cost may yet destroy the weapon."""
    pc = roller(move)
    check_training(move, pc)
    if "with" in move.details:
        _check_weapon(move)
        return
    check_tags(move, pc)
    if len(choices := _choices(move)) <= 1 and len(pc.weapons) <= 1:
        move.details["with"] = choices[0].path if choices else None
        _check_reach(move)


def check_training(move: MoveInPlay, pc: Vagabond) -> None:
    for skill in _skills(move):
        taught = pc.path == move.who and connections.lesson(move) in ("spar", skill.id)
        if not (taught or pc.knows(skill.id) or (pc.path == move.who and is_excused(move, skill.id, "grant"))):
            reason = f"{pc.name} hasn't learned {skill.title}."
            hints = (*claim_hints(move, skill.id), Hint("If the sheet is behind", "gain", pc.skills, skill.id))
            move.play.require(False, f"skill:{pc.path}", reason, *hints, wants=without_training(pc, skill.id))


def check_tags(move: MoveInPlay, pc: Vagabond) -> None:
    if (tags := _tags(move)) and not _tagged(move, pc):
        which = Input("what", [f"{item.handle}.tags" for item in pc.gear], "ITEM.tags", bare=True)
        hint = Hint("If one should be", Form(Intent("gain", (pc.path,), amount=tuple(tags)), (which,)))
        if not pc.gear:
            hint = Hint("To give them one", "add", "item", name_for(pc), range="close", tags=tuple(tags))
        reason = f"{pc.name} has no weapon tagged {listed(tags)}."
        move.play.require(False, f"tag:{pc.path}", reason, hint, wants=without_training(pc, move.rule.id))


def is_owed(move: MoveInPlay) -> bool:
    """Whether the table has yet to say which of several weapons it was. After a miss, only wear makes it matter."""
    rule = rule_of(move)
    if "with" in move.details or not rule.uses_weapon:
        return False
    return move.outcome != "miss" or decides_result(move) or any(_wear_costs(move))


def decides_result(move: MoveInPlay) -> bool:
    """Whether this outcome, or an option that it offers, strikes with the weapon or wears it."""
    if move.rule.code == "quick-shot":
        return move.outcome != "miss" or HouseRules(move.play).quick_shot_miss_costs.value
    possible = (effect for option in picks.on_offer(move) for effect in (*option.costs, *option.effects))
    return any(effect.do in ARMED for effect in (*move.band_effects(), *possible))


def which(move: MoveInPlay) -> Input:
    return items.which(choices) if (choices := _choices(move)) else Input("with", ["none"], "ITEM")


def settle(move: MoveInPlay) -> None:
    """Inside a step: wait for `with=`, then charge the wear that couldn't be charged before the roll."""
    choices = which(move).choices
    blank = "ITEM" if len(choices) > 1 else next(iter(choices))
    move.need(f"the weapon: {listed(choices, 'or')}", Input("with", choices, blank))
    _check_weapon(move)
    move.apply(_wear_costs(move))


def _skills(move: MoveInPlay) -> list[RootMove]:
    """Those that have to be checked."""
    if not HouseRules(move.play).check_skills or beside_shieldmate(move):
        return []
    skills = (rule for rule in (rule_of(move), wrapped(move)) if rule and rule.is_skill)
    return [skill for skill in skills if not is_excused(move, skill.id, "untrained")]


def _tags(move: MoveInPlay) -> list[str]:
    return [skill.id for skill in _skills(move) if skill.weapon == "tagged"]


def _tagged(move: MoveInPlay, pc: Vagabond) -> list[Equipment]:
    tags = set(_tags(move))
    return [item for item in pc.gear if tags.issubset(item.tags.value)] if tags else []


def _choices(move: MoveInPlay) -> list[Equipment]:
    """Those that have the move's tags. If it needs none, or the GM waives them, any weapon."""
    return _tagged(move, roller(move)) or roller(move).weapons


def _check_weapon(move: MoveInPlay) -> None:
    if weapon := in_hand(move):
        equipment.expect_whole(weapon)
    if missing := [tag for tag in _tags(move) if not (weapon and tag in weapon.tags)]:
        reason = f"{weapon.name if weapon else 'A bare paw'} isn't tagged {listed(missing)}."
        move.play.require(False, f"tag:{move.who}", reason, "Name another weapon with with=ITEM.")
    _check_reach(move)


def _check_reach(move: MoveInPlay) -> None:
    if wrapped(move) and HouseRules(move.play).check_skills and (weapon := in_hand(move)):
        move.play.require("far" in weapon.range, "range", f"{weapon.name} doesn't reach far.")


def _wear_costs(move: MoveInPlay) -> list[Effect]:
    """With the wear `staked` on a Point-Blank Shot before its weapon was named."""
    costs = [cost for rule in (move.rule, wrapped(move)) if rule for cost in rule.costs if cost.do == "wear"]
    staked = move.details.number("staked")
    return [*costs, Effect(do="wear", amount=staked)] if staked else costs

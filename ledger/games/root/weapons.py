"""The weapon in hand: the training and tags that a move needs, and asking which of several it was."""

from ledger.games.root import connections, equipment
from ledger.games.root.equipment import handle
from ledger.games.root.schema import RootMove, rule_of
from ledger.rules.asks import Owed
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect
from ledger.rules.table import Table
from ledger.values import listed

PLAIN_SHOT = "target-someone"  # what Long Shot wraps unless `via=` says otherwise
ARMED = ("strike", "wear")  # the effects that have to know the weapon


def knows(table: Table, who: str, training: str) -> bool:
    return any(training in table.words(f"{who}.{name}") for name in ("feats", "skills", "granted"))


def wrapped(move: MoveInPlay) -> RootMove | None:
    """The move inside a Long Shot."""
    if move.rule.code != "long-shot":
        return None
    rule = move.play.game.moves.get(move.details.word("via", PLAIN_SHOT))
    return rule if isinstance(rule, RootMove) else None


def beside_shieldmate(move: MoveInPlay) -> bool:
    pairs = (pair for ally in move.details.words("ally") for pair in ((move.who, ally), (ally, move.who)))
    return move.rule.id == "parry" and any(connections.ties(move.play, a, "shieldmate", b) for a, b in pairs)


def in_hand(move: MoveInPlay) -> str:
    item = move.details.word("with")
    return item if move.play.kind(item) else ""


def wear(move: MoveInPlay, amount: int) -> None:
    if item := in_hand(move):
        move.play.mark(f"{item}.wear", amount)


def arm(move: MoveInPlay) -> None:
    """Check the training, and settle `with=` now if there is no choice: a cost may yet destroy the weapon."""
    check_training(move, move.who)
    if "with" in move.details:
        _check_weapon(move)
        return
    check_tags(move, move.who)
    choices = _choices(move, move.who)
    if len(choices) <= 1 and len(equipment.weapons(move.play, move.who)) <= 1:
        move.details["with"] = choices[0] if choices else None
        _check_reach(move)


def check_training(move: MoveInPlay, who: str) -> None:
    play = move.play
    for skill in _skills(move):
        taught = who == move.who and connections.lesson(move) in ("spar", skill.id)
        reason = f"{play.name(who)} hasn't learned {skill.title}."
        hint = f"If the sheet is behind: tally gain {who}.skills {skill.id}"
        play.require(taught or knows(play, who, skill.id), f"skill:{who}", reason, hint)


def check_tags(move: MoveInPlay, who: str) -> None:
    if tags := _tags(move):
        reason = f"{move.play.name(who)} has no weapon tagged {listed(tags)}."
        hint = f"If one should be: tally gain {who}.ITEM.tags {','.join(tags)}"
        move.play.require(_tagged(move, who), f"tag:{who}", reason, hint)


def is_owed(move: MoveInPlay) -> bool:
    """Whether the table has yet to say which of several weapons it was. After a miss, only wear makes it matter."""
    rule = rule_of(move)
    if "with" in move.details or not (rule.weapon == "tagged" or (rule.weapon and rule.far) or rule.does(*ARMED)):
        return False
    return move.outcome != "miss" or decides_result(move) or any(_wear_costs(move))


def decides_result(move: MoveInPlay) -> bool:
    """Whether this outcome, or an option that it offers, strikes with the weapon or wears it."""
    if move.rule.code == "quick-shot":
        return move.outcome != "miss" or move.play.flag("rules.quick-shot-miss-costs")
    offer = move.offer()
    options = [move.rule.options[name] for name in offer.options if offer.picks or offer.every]
    certain = (effect for band in move.bands() for effect in band.effects)
    possible = (effect for option in options for effect in (*option.costs, *option.effects))
    return any(effect.do in ARMED for effect in (*certain, *possible))


def ask(move: MoveInPlay) -> None:
    """Inside a step: wait for `with=`, then charge the wear that couldn't be charged before the roll."""
    if "with" not in move.details:
        choices = [handle(item) for item in _choices(move, move.who)] or ["none"]
        raise Owed("with", f"the weapon: {listed(choices, 'or')}", f"with={'ITEM' if choices[1:] else choices[0]}")
    _check_weapon(move)
    move.apply(_wear_costs(move))


def _skills(move: MoveInPlay) -> list[RootMove]:
    """Those that have to be checked."""
    if not move.play.flag("rules.check-skills") or beside_shieldmate(move):
        return []
    return [rule for rule in (rule_of(move), wrapped(move)) if rule and rule.is_skill]


def _tags(move: MoveInPlay) -> list[str]:
    return [skill.id for skill in _skills(move) if skill.weapon == "tagged"]


def _tagged(move: MoveInPlay, who: str) -> list[str]:
    tags = set(_tags(move))
    return [item for item in equipment.gear(move.play, who) if tags and tags <= set(move.play.words(f"{item}.tags"))]


def _choices(move: MoveInPlay, who: str) -> list[str]:
    """Those that have the move's tags. If it needs none, or the GM waives them, any weapon."""
    return _tagged(move, who) or equipment.weapons(move.play, who)


def _check_weapon(move: MoveInPlay) -> None:
    play, item = move.play, in_hand(move)
    if item:
        equipment.expect_whole(play, item)
    if missing := [tag for tag in _tags(move) if tag not in play.words(f"{item}.tags")]:
        reason = f"{play.name(item) if item else 'A bare paw'} isn't tagged {listed(missing)}."
        play.require(False, f"tag:{move.who}", reason, "Name another weapon with with=ITEM.")
    _check_reach(move)


def _check_reach(move: MoveInPlay) -> None:
    play, item = move.play, in_hand(move)
    if item and wrapped(move) and play.flag("rules.check-skills"):
        play.require("far" in play.words(f"{item}.range"), "range", f"{play.name(item)} doesn't reach far.")


def _wear_costs(move: MoveInPlay) -> list[Effect]:
    """With the wear `staked` on a Point-Blank Shot before its weapon was named."""
    costs = [cost for rule in (move.rule, wrapped(move)) if rule for cost in rule.costs if cost.do == "wear"]
    staked = move.details.number("staked")
    return [*costs, Effect(do="wear", amount=staked)] if staked else costs

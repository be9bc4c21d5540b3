"""Action and reaction rolls, and what follows from them: Hope, Fear, conditions and countdowns."""

from ledger.games.daggerheart import checks, countdowns, dice
from ledger.games.daggerheart.schema import Outcome, rule_of
from ledger.rules import bonuses
from ledger.rules.move import MoveInPlay
from ledger.values import listed

_UNJUDGED = ("", "hope", "fear")
_STAKES = ("tick", "ends", "leader")  # the details that depend on success or failure


def roll(move: MoveInPlay) -> None:
    play, rule = move.play, rule_of(move.rule)
    checks.declare(move)
    rolled = move.roll(checks.check(move))
    if rule.kind != "downtime":
        play.put("party.resting", False)
    for attacker in checks.team_of(move) if _is_attack(move) else ():
        if play.flag(f"{attacker}.hidden"):
            play.put(f"{attacker}.hidden", False, "attacked")
    if checks.is_adversary(move) or (rule.kind == "reaction" and not play.flag("rules.reaction-resources")):
        _conclude(move)
        return
    # A reaction's outcome doesn't say which die was higher, so its faces do.
    side = dice.side_of(rolled.shown) if rule.kind == "reaction" else move.outcome.rpartition("-")[2]
    if side in dice.SIDES:
        move.details["high"] = side
    move.attempt("duality")
    if rule.kind == "tag-team" and "pick" not in move.details:
        partner = checks.team_of(move)[1]
        play.hint(f"{move.name}'s roll stands. For the other: tally amend {play.entry} pick={partner}")


def duality(move: MoveInPlay) -> None:
    """Hope, Fear and ticks. After a bare total they wait to hear which die was higher."""
    if not move.details.word("high"):
        move.details.pop("high", None)
    move.need("high", "which die was higher: hope, fear or critical", "high=SIDE")
    play, rule, side = move.play, rule_of(move.rule), move.details.word("high")
    result = move.outcome.partition("-")[0]
    name = dice.with_side(result if result in ("success", "failure") else "", side)
    outcome = play.game.rule("outcome", name, Outcome)
    own = ("hope",) if rule.kind == "reaction" else ("hope", "stress")
    for member in checks.team_of(move):
        gives = own if member == move.who else rule.shares
        play.mark(f"{member}.hope", outcome.hope * ("hope" in gives))
        play.clear(f"{member}.stress", outcome.stress * ("stress" in gives))
    play.mark("gm.fear", outcome.fear * (len(checks.team_of(move)) if "fear" in rule.shares else 1))
    if rule.kind != "reaction":
        move.outcome = name
        play.hint(outcome.text)
        countdowns.follow_action(play, outcome, move.details.words("tick"), projects=rule.kind == "downtime")
    elif side == "critical":
        move.outcome = side
    _conclude(move)


def _is_attack(move: MoveInPlay) -> bool:
    rule = rule_of(move.rule)
    return rule.attack or (rule.kind == "tag-team" and bool(move.targets))


def _conclude(move: MoveInPlay) -> None:
    play, succeeded = move.play, move.outcome in dice.SUCCESSES
    if succeeded:
        for condition in move.details.words("ends"):
            play.clear(f"{checks.roller_of(move)}.{condition}", cause="shaken off")
    if move.outcome in _UNJUDGED and (idle := [f"{key}=" for key in _STAKES if move.details.get(key)]):
        play.hint(f"With no Difficulty, {listed(idle)} did nothing: tally amend {move.entry} vs=N")
    if (leader := move.details.word("leader")) and move.outcome:
        play.require(leader != move.who, "leader", "The leader of a group action makes the action roll instead.")
        with play.because(move.name):
            bonuses.grant(play, leader, "forward", 1 if succeeded else -1, move="action")
    if move.outcome == "critical" and _is_attack(move):
        play.hint("Roll its damage with critical=yes.")
    play.game.resolve(move)

"""What follows from an action or reaction roll: Hope, Fear, conditions and countdowns."""

from ledger.engine import MoveInPlay, Stages, bonuses, pipeline
from ledger.forms import Hint, Input
from ledger.games.daggerheart import arms, checks, countdowns, dice, hits
from ledger.games.daggerheart.schema import DualityOutcome, rule_of
from ledger.games.daggerheart.sheets import GameMaster, HeroParty, HouseRules
from ledger.values import listed

STEP = "duality"
_UNJUDGED = ("", "hope", "fear")
_STAKES = ("tick", "ends", "leader")  # the details that depend on success or failure


def give_hope_and_fear(move: MoveInPlay) -> None:
    """The step. After a bare total it waits to hear which die was higher, and the rest of the move waits with it."""
    if not move.details.word("high"):
        move.details.pop("high", None)
    move.need("which die was higher: hope, fear or critical", Input("high", dice.SIDES, "SIDE"))
    play, rule, side = move.play, rule_of(move.rule), move.details.word("high")
    result, team = move.outcome.partition("-")[0], arms.team_of(move)
    name = dice.with_side(result if result in ("success", "failure") else "", side)
    outcome = move.game.rule("outcome", name, DualityOutcome)
    own = ("hope",) if rule.kind == "reaction" else ("hope", "stress")
    for member in team:
        gives = own if member.path == move.who else rule.shares
        if "hope" in gives:
            member.hope.mark(outcome.hope)
        if "stress" in gives:
            member.stress.clear(outcome.stress)
    GameMaster(play).fear.mark(outcome.fear * len(team) if "fear" in rule.shares else outcome.fear)
    if rule.kind != "reaction":
        move.outcome = name
        play.hint(outcome.text)
        countdowns.follow_action(play, outcome, countdowns.named_in(move), is_project=rule.kind == "downtime")
    elif side == "critical":
        move.outcome = side
    _settle_stakes(move)
    pipeline.resolve(move)


def _read_dice(move: MoveInPlay) -> None:
    if move.rolled is None:
        return
    play, kind, team = move.play, rule_of(move.rule).kind, arms.team_of(move)
    if kind != "downtime":
        HeroParty(play).resting.put(False)
    for member in team:
        if member.hidden and arms.is_attack(move):
            member.hidden.put(False, "attacked")
    if checks.is_adversary(move) or (kind == "reaction" and not HouseRules(play).reaction_resources):
        _settle_stakes(move)
        return
    # A reaction's outcome doesn't say which die was higher, so its faces do.
    side = dice.side_of(move.rolled.shown) if kind == "reaction" else move.outcome.rpartition("-")[2]
    if side in dice.SIDES:
        move.details["high"] = side
    move.attempt(STEP)
    move.stop()  # the step has resolved it, or will with the answer
    if kind == "tag-team" and "pick" not in move.details:
        play.hint(Hint(f"{move.name}'s roll stands. For the other", "amend", play.entry, pick=team[1]))


def _settle_stakes(move: MoveInPlay) -> None:
    play, succeeded = move.play, move.outcome in dice.SUCCESSES
    if succeeded:
        for condition in move.details.words("ends"):
            arms.roller_of(move).flag_named(condition).clear("shaken off")
    if move.outcome in _UNJUDGED and (idle := [f"{key}=" for key in _STAKES if move.details.get(key)]):
        play.hint(Hint(f"With no Difficulty, {listed(idle)} did nothing", "amend", move.entry, Input("vs", blank="N")))
    if (leader := move.details.word("leader")) and move.outcome:
        play.require(leader != move.who, "leader", "The leader of a group action makes the action roll instead.")
        with play.because(move.name):
            bonuses.grant(play, leader, "forward", 1 if succeeded else -1, move="action")
    hits.judge(move)


CHECK = Stages(needs=hits.check_details, dice=checks.gather_dice, fallen=_read_dice, result=hits.follow)

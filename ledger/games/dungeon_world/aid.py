"""Aid or Interfere: before the other roll, or after it with `after=`."""

from collections.abc import Callable

from ledger.engine import EffectKind, MoveInPlay, Stages, bonuses
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Modifier, Rolled
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import health
from ledger.games.dungeon_world.sheets import Adventurer, DungeonRules, player
from ledger.model import Details, Effect

MOVE = "aid-or-interfere"
AID, INTERFERENCE = "aid", "interference"  # stored as the sources of modifiers


def source_of(amount: int) -> str:
    return AID if amount > 0 else INTERFERENCE


def follows(intent: Intent) -> Callable[[Rolled], bool] | None:
    if intent.what != MOVE or "after" not in intent.details:
        return None
    on = Details(intent.details).words("on")
    return lambda roll: bool(roll.outcome) and not roll.purpose and (not on or roll.who in on)


def _settle_target(move: MoveInPlay) -> None:
    play = move.play
    if "after" in move.details:
        roll = move.followed.rolled
        move.details["on"] = (roll.who,)
        counts = health.takes_bonuses(play, roll.move)
        play.require(counts, "last-breath", "Nothing is added to Last Breath.", "See: rules.last-breath-bonuses")
    if len(move.targets) != 1:
        reason = f"{move.rule.title} is for one other character's roll."
        raise Refused(reason, "Name them: on=WHO", wants=[Input("on", play.things("pc"), "WHO")])
    target = player(play, move.targets[0], "makes a roll to aid or hinder")
    play.require(target.path != move.who, "self", "Nobody aids or hinders their own roll.", "Name another: on=WHO")
    if DungeonRules(play).aid_needs_bond:
        bond = Adventurer(play, move.who).bonds[target.path]
        reason = f"{move.name} has no bond with {target.name}, and this table asks for one."
        play.require(bond, "bond", reason, Hint("If there is one", "set", bond, 1))


def _lend(move: MoveInPlay, effect: Effect) -> None:
    """One roll gets aid once and interference once, however many join in."""
    amount, is_late = effect.amount, "after" in move.details
    for target in Adventurer.among(move.play, move.targets):
        if effect.amount > 0 and target.better_aid:
            amount = max(amount, target.better_aid.value)
            target.better_aid.reset()
        had = _on_roll(move, source_of(amount)) if is_late else _waiting(target, amount)
        if abs(had) >= abs(amount):
            move.play.remark(f"That roll already has its {had:+} {source_of(amount)}.")
        elif is_late:
            move.adjust([Modifier(source_of(amount), amount - had)])
        else:
            bonuses.grant(move.play, target.path, AID, amount - had)


def _waiting(target: Adventurer, like: int) -> int:
    return sum(bonus.amount for bonus in bonuses.held(target.table, target.path, AID) if bonus.amount * like > 0)


def _on_roll(move: MoveInPlay, source: str) -> int:
    roll = move.followed
    own = [modifier for modifier in roll.rolled.modifiers if not modifier.entry]
    later = [modifier for change in roll.earlier if change.roller == roll.rolled.who for modifier in change.modifiers]
    return sum(modifier.amount for modifier in (*own, *later) if modifier.source == source)


STAGES = Stages(needs=_settle_target)
EFFECTS = {"aid": EffectKind(_lend, ("to", "amount"), to=("target",))}

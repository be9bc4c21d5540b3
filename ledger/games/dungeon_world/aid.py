"""Aid or Interfere: before the other roll, or after it with `after=`."""

from collections.abc import Callable

from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Modifier, Rolled
from ledger.games.dungeon_world.characters import Character, player
from ledger.rules import bonuses
from ledger.rules.details import Details
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect

MOVE = "aid-or-interfere"


def follows(intent: Intent) -> Callable[[Rolled], bool] | None:
    if "after" not in intent.details:
        return None
    on = Details(intent.details).words("on")
    return lambda roll: bool(roll.outcome) and not roll.purpose and (not on or roll.who in on)


def prepare(move: MoveInPlay) -> None:
    play = move.play
    if "after" in move.details:
        roll = move.followed.rolled
        move.details["on"] = (roll.who,)
        counts = roll.move != "last-breath" or play.flag("rules.last-breath-bonuses")
        play.require(counts, "last-breath", "Nothing is added to Last Breath.", "See: rules.last-breath-bonuses")
    if len(move.targets) != 1:
        raise Refused(f"{move.rule.title} is for one other character's roll.", "Name them: on=WHO")
    target = player(play, move.targets[0], "makes a roll to aid or hinder")
    play.require(target.who != move.who, "self", "Nobody aids or hinders their own roll.", "Name another: on=WHO")
    if play.flag("rules.aid-needs-bond"):
        reason = f"{move.name} has no bond with {target.name}, and this table asks for one."
        hint = f"If there is one: tally set {move.who} bonds {target.who} 1"
        play.require(target.who in Character(play, move.who).bonds, "bond", reason, hint)


def lend(move: MoveInPlay, effect: Effect) -> None:
    """One roll gets aid once and interference once, however many join in."""
    play, amount = move.play, effect.amount
    for target in [target for target in move.targets if play.kind(target) == "pc"]:
        if effect.amount > 0 and (better := play.number(f"{target}.better-aid")):
            amount = max(amount, better)
            play.put(f"{target}.better-aid", 0)
        name = "aid" if amount > 0 else "interference"
        late = "after" in move.details
        had = _on_roll(move, name) if late else _waiting(move, target, amount)
        if abs(had) >= abs(amount):
            play.remark(f"That roll already has its {had:+} {name}.")
        elif late:
            move.adjust([Modifier(name, amount - had)])
        else:
            bonuses.grant(play, target, "aid", amount - had)


def _waiting(move: MoveInPlay, target: str, like: int) -> int:
    return sum(bonus.amount for bonus in bonuses.held(move.play, target, "aid") if bonus.amount * like > 0)


def _on_roll(move: MoveInPlay, name: str) -> int:
    roll = move.followed
    own = [modifier for modifier in roll.rolled.modifiers if not modifier.entry]
    later = [modifier for change in roll.earlier if change.roller == roll.rolled.who for modifier in change.modifiers]
    return sum(modifier.amount for modifier in (*own, *later) if modifier.source == name)

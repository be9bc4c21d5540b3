"""What a character holds for later: forward and ongoing, damage and armor forward, and hold."""

from collections.abc import Callable
from itertools import product

from ledger.events import Modifier
from ledger.games.dungeon_world.passives import situation
from ledger.games.dungeon_world.schema import move_in
from ledger.rules import bonuses, notation
from ledger.rules.bonuses import Bonus
from ledger.rules.effects import Apply, recipients
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect
from ledger.rules.table import Table
from ledger.values import Value, is_number

DAMAGE_FORWARD = "damage-forward"


def title(table: Table, bonus: Bonus) -> str:
    """`forward (Bamboozle)`."""
    if bonus.kind == "aid":
        return "aid" if bonus.amount > 0 else "interference"
    source = table.game.moves.get(bonus.source)
    return f"{bonus.kind} ({source.title})" if source else bonus.kind.replace("-", " ")


def modifier(table: Table, who: str, bonus: Bonus) -> Modifier:
    return Modifier(title(table, bonus), bonus.amount, bonus.modifier(who).spends)


def drop(play: Play, who: str, ends: Callable[[Bonus], object]) -> None:
    bonuses.drop(play, who, ends)
    list_damage_forward(play, who)


def list_damage_forward(play: Play, who: str) -> None:
    """The sheet's list follows the bonuses behind it."""
    if play.kind(who) == "pc":
        play.put(f"{who}.{DAMAGE_FORWARD}", tuple(map(_size, bonuses.held(play, who, DAMAGE_FORWARD))))


def set_damage_forward(play: Play, path: str, value: Value) -> None:
    """Dice that stay in the list keep their conditions."""
    who, new, kept = path.partition(".")[0], list(value if isinstance(value, tuple) else ()), []
    for bonus in bonuses.held(play, who, DAMAGE_FORWARD):
        if _size(bonus) in new:
            new.remove(_size(bonus))
            kept.append(bonus)
    bonuses.drop(play, who, lambda bonus: bonus.kind == DAMAGE_FORWARD and bonus not in kept)
    for size in new:
        amount, dice = (int(size), "") if is_number(size) else (0, size)
        bonuses.grant(play, who, DAMAGE_FORWARD, amount, on=play.details.word("on"), dice=dice)
    list_damage_forward(play, who)


def expire(move: MoveInPlay) -> None:
    """End what lasted until this move."""
    play = move.play
    for source in dict.fromkeys(bonus.source for bonus in bonuses.held(play, move.who)):
        if (rule := move_in(play.game, source)).until == move.rule.id:
            with play.because(source):
                drop(play, move.who, lambda bonus: bonus.source == play.cause)
                move.apply(rule.then)


def end_scene(play: Play) -> None:
    """A bonus waits for its roll, however long that takes, unless it was for this battle or against a beaten foe."""

    def ends(bonus: Bonus) -> bool:
        beaten = bool(bonus.on) and play.state.get(f"{bonus.on}.state") in (None, "down", "dead")
        return beaten or move_in(play.game, bonus.source).until == "scene"

    for who in play.things("pc"):
        drop(play, who, ends)


def _size(bonus: Bonus) -> str:
    return bonus.dice or f"{bonus.amount:+}"


def _players(move: MoveInPlay, effect: Effect) -> list[str]:
    return [who for who in recipients(move, effect) if move.play.kind(who) == "pc"]


def _grant(move: MoveInPlay, effect: Effect) -> None:
    play, on = move.play, move.details.word("on") if effect.versus else ""
    for who in _players(move, effect):
        if effect.word == "once":
            bonuses.drop(play, who, lambda bonus: (bonus.kind, bonus.source) == (effect.do, play.cause))
        bonuses.grant(play, who, effect.do, effect.amount, on=on, move=effect.fits, when=effect.when)


def _grant_damage(move: MoveInPlay, effect: Effect) -> None:
    """With `dice`, the amount is how many times over."""
    play, foes = move.play, move.targets if effect.versus else ()
    sizes = [effect.dice, *(boost.passive.dice for boost in situation(move).boosts("damage-forward"))]
    dice = [f"d{die.sides}" for size in sizes if size for die in notation.parse(size).dice()]
    for who, on in product(_players(move, effect), foes or ("",)):
        for die in dice * (effect.amount if effect.dice else 1):
            bonuses.grant(play, who, DAMAGE_FORWARD, 0, on=on, dice=die)
        if not effect.dice:
            bonuses.grant(play, who, DAMAGE_FORWARD, effect.amount, on=on)
        list_damage_forward(play, who)


def _hold(move: MoveInPlay, effect: Effect) -> None:
    """The new amount replaces what was left."""
    boosts = situation(move).boosts("hold")
    amount = effect.amount + sum(boost.amount for boost in boosts)
    amount = next((boost.passive.becomes for boost in boosts if boost.passive.becomes is not None), amount)
    for who in _players(move, effect):
        move.play.put(f"{who}.hold.{move.rule.id}", max(0, amount), boosts[-1].source.id if boosts else "")


def _name_target(move: MoveInPlay, effect: Effect) -> None:
    move.play.put(f"{move.who}.{effect.path}", move.details.word("on") or None)


EFFECTS: dict[str, Apply] = {
    "forward": _grant,
    "ongoing": _grant,
    "armor-forward": _grant,
    DAMAGE_FORWARD: _grant_damage,
    "hold": _hold,
    "name-target": _name_target,
}

"""What a move's outcome brings. Only the effects that depend on a pick or on the weapon wait for it."""

from collections.abc import Iterable

from ledger.engine import MoveInPlay, Owed
from ledger.forms import Hint, Input
from ledger.games.root import choices, fights, harm, weapons
from ledger.games.root.schema import ARMED, rule_of
from ledger.games.root.sheets import HouseRules, roller
from ledger.kit import hold
from ledger.model import Move
from ledger.values import listed, those_that_hold


def apply_bands(move: MoveInPlay) -> None:
    _tell(move)
    if move.outcome and move.rule.does("hold") and not hold.is_given(move):
        hold.give(move, move.who, 0)
    if effects := fights.before_picks(move):
        is_owed = weapons.is_owed(_as_typed(move))
        move.apply(effect for effect in effects if not (is_owed and effect.do in ARMED))


def attempt_steps(move: MoveInPlay) -> None:
    is_owed = weapons.is_owed(_as_typed(move))
    if not (is_owed and weapons.decides_result(move)):
        _offer_picks(move)
    if is_owed:
        _as(move, _as_typed(move).rule).attempt("weapon")
    choices.offer_extras(move)


def resolve_with_weapon(move: MoveInPlay) -> None:
    """A step: the weapon, and whatever waited for it. The reply to the roll lists any options along with it."""
    inner = _as(move, wrapped) if (wrapped := weapons.wrapped(move)) else move
    if not weapons.decides_result(inner):
        weapons.settle(move)
        return
    if "with" not in move.details:
        try:
            chosen(inner, matters=bool(inner.rule.code))
        except Owed as owed:
            if not owed.optional:
                raise Owed(owed.what, f"{owed.text}, and the weapon", *owed.inputs, weapons.which(move)) from None
    weapons.settle(move)
    inner.apply(effect for effect in fights.before_picks(inner) if effect.do in ARMED)
    _offer_picks(inner)


def chosen(move: MoveInPlay, matters: bool = False) -> tuple[str, ...]:
    """The picks that the outcome offers. The list `matters` if Python supplies its numbers."""
    repeatable = move.rule.options if move.rule.options and HouseRules(move.play).repeat_picks else ()
    return choices.chosen(move, matters, repeatable)


def take_options(move: MoveInPlay) -> None:
    """The step of every regular move."""
    finish(move, chosen(move))


def finish(move: MoveInPlay, picked: Iterable[str]) -> None:
    move.apply(fights.after_picks(move))
    choices.take(move, picked)
    if rule_of(move).weapon or move.rule.does(*fights.HARMFUL):
        harm.refuse_leftovers(move)


def _as(move: MoveInPlay, rule: Move) -> MoveInPlay:
    other = move.passed_to(move.who, move.details)
    other.rule = rule
    return other


def _as_typed(move: MoveInPlay) -> MoveInPlay:
    """By now a Long Shot has become the move that it wraps, but the weapon is still the Long Shot's to settle."""
    typed = move.play.intent.what
    return move if typed == move.rule.id else _as(move, move.game.move(typed))


def _offer_picks(move: MoveInPlay) -> None:
    """Even a move with no options takes the step, which refuses any boxes that were left over."""
    if not move.attempt(move.rule.code if move.plan.has_step else "options") and fights.after_picks(move):
        is_dealt = [effect.do == "strike" for effect in fights.after_picks(move)]
        ways = those_that_hold(("deals", any(is_dealt)), ("takes", not all(is_dealt)))
        move.play.hint(f"The harm that {move.name} {listed(ways)} waits for the picks.")


def _tell(move: MoveInPlay) -> None:
    """Say what the outcome means, with the options that no debt will list."""
    play, band = move.play, move.offer()
    texts = [each.text for each in move.bands() if each.text]
    if (texts or move.outcome == "miss") and len(play.intent.who) == 1:
        play.hint(" ".join(texts) or "The GM makes a move.")
    if band.every:
        for name in band.options:
            play.hint(f"{name}: {move.rule.options[name].text}")
    elif not band.picks and hold.is_given(move) and (options := _own_options(move.rule)):
        play.hint(f"Each hold buys one of {listed(options, 'or')}.")
        play.hint(Hint("To spend it", "spend", roller(move).hold[move.rule.id], Input("pick", options, "OPTION")))


def _own_options(rule: Move) -> list[str]:
    extras = [passive.pick for passive in rule.passive if passive.changes == "extra"]
    return [name for name in rule.options if name not in extras]

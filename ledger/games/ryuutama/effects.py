"""What a move's data can do in Ryuutama, beyond the effects of every game."""

from collections.abc import Callable

from ledger.games.ryuutama import combat, statuses, supplies
from ledger.rules import bonuses
from ledger.rules.effects import Apply, recipients
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect


def _for_each(act: Callable[[MoveInPlay, str, Effect], object]) -> Apply:
    def apply(move: MoveInPlay, effect: Effect) -> None:
        for who in recipients(move, effect):
            act(move, who, effect)

    return apply


def _divide(move: MoveInPlay, who: str, effect: Effect) -> None:
    """Rounding down. Like `multiply`, it leaves a negative number alone."""
    held = max(0, move.play.number(path := f"{who}.{effect.path}"))
    move.play.drain(path, held - held // max(1, effect.amount))


def _multiply(move: MoveInPlay, who: str, effect: Effect) -> None:
    held = max(0, move.play.number(path := f"{who}.{effect.path}"))
    move.play.fill(path, min(move.play.room(path), held * (effect.amount - 1)))


def _recover(move: MoveInPlay, who: str, effect: Effect) -> None:
    """By `amount`, or in full with `word = "all"`. Reaching the maximum is no loss, so nothing is asked beyond it."""
    room = move.play.room(path := f"{who}.{effect.path}")
    move.play.fill(path, room if effect.word == "all" else min(room, effect.amount))


def _record(move: MoveInPlay, who: str, effect: Effect) -> None:
    move.play.put(f"{who}.{effect.path}", move.total)


def _catch(move: MoveInPlay, who: str, effect: Effect) -> None:
    if rations := supplies.catch(move):
        move.play.mark(f"{who}.{effect.path}", rations)
    else:
        move.play.hint("The hunt finds nothing.")


def _bonus(move: MoveInPlay, who: str, effect: Effect) -> None:
    """On their next roll, or the next that `fits`. It replaces an unused one from the same move."""
    bonuses.drop(move.play, who, lambda bonus: bonus.source == move.rule.id and bonus.entry != move.play.entry)
    bonuses.grant(move.play, who, "bonus", effect.amount, move=effect.fits)


def _pace(move: MoveInPlay, effect: Effect) -> None:
    """A factor on today's movement. Each move has one, so rolling it again replaces the earlier result."""
    move.play.put(f"party.pace.{move.rule.id}", None if effect.word == "1" else effect.word)


EFFECTS: dict[str, Apply] = {
    "divide": _for_each(_divide),
    "multiply": _for_each(_multiply),
    "recover": _for_each(_recover),
    "record": _for_each(_record),
    "catch": _for_each(_catch),
    "bonus": _for_each(_bonus),
    "afflict": _for_each(lambda move, who, effect: statuses.afflict(move.play, who, effect.word, effect.amount)),
    "harm": _for_each(lambda move, who, effect: combat.harm(move.play, who, effect.amount, effect.word == "direct")),
    "heal": _for_each(lambda move, who, effect: combat.heal(move.play, who, effect.amount)),
    "pace": _pace,
}
EFFECT_FIELDS = {
    **dict.fromkeys(("divide", "multiply"), "to path amount"),
    **dict.fromkeys(("record", "catch"), "to path"),
    "recover": "to path amount word=all amount/word",
    "bonus": "to amount fits",
    "afflict": "to word amount",
    "harm": "to amount word=direct",
    "heal": "to amount",
    "pace": "word",
}

"""What a move's data can do to a value, in any game. `game.py` adds bonuses, hold, harm and healing."""

from collections.abc import Callable

from ledger.engine.move import EffectKind, MoveInPlay
from ledger.model.schema import Effect


def for_each(act: Callable[[MoveInPlay, str, Effect], object]) -> Callable[[MoveInPlay, Effect], None]:
    """An effect that is done to each of its recipients in turn."""

    def apply(move: MoveInPlay, effect: Effect) -> None:
        for who in move.recipients(effect):
            act(move, who, effect)

    return apply


def _on_path(act: Callable[[MoveInPlay, str, Effect], object], *reads: str, takes_all: bool = False) -> EffectKind:
    apply = for_each(lambda move, who, effect: act(move, f"{who}.{effect.path}", effect))
    if takes_all:
        return EffectKind(apply, ("to", "path", "amount", "word"), words=("all",), either=(("amount", "word"),))
    return EffectKind(apply, ("to", "path", *reads))


def _mark(move: MoveInPlay, path: str, effect: Effect) -> None:
    move.play.mark(path, effect.amount)


def _clear(move: MoveInPlay, path: str, effect: Effect) -> None:
    move.play.clear(path, None if effect.word == "all" else effect.amount)


def _set(move: MoveInPlay, path: str, effect: Effect) -> None:
    holds = move.play.field(path)[1].shape.holds
    move.play.set(path, effect.amount if holds is int else bool(effect.amount) if holds is bool else effect.word)


def _divide(move: MoveInPlay, path: str, effect: Effect) -> None:
    """Rounding down. Like `multiply`, it leaves a negative number alone."""
    held = max(0, move.play.number(path))
    move.play.drain(path, held - held // max(1, effect.amount))


def _multiply(move: MoveInPlay, path: str, effect: Effect) -> None:
    held = max(0, move.play.number(path))
    move.play.fill(path, min(move.play.room(path), held * (effect.amount - 1)))


def _recover(move: MoveInPlay, path: str, effect: Effect) -> None:
    """Raise it by `amount`, or to the top. Reaching the maximum is no loss, so nothing is asked beyond it."""
    room = move.play.room(path)
    move.play.fill(path, room if effect.word == "all" else min(room, effect.amount))


PATH_EFFECTS = {
    "mark": _on_path(_mark, "amount"),
    "gain": _on_path(_mark, "amount"),
    "clear": _on_path(_clear, takes_all=True),
    "spend": _on_path(lambda move, path, effect: move.play.spend(path, effect.amount), "amount"),
    "pay": _on_path(lambda move, path, effect: move.play.pay(path, effect.amount), "amount"),
    "set": _on_path(_set, "amount", "word"),
}
# These go round the game's hooks, so they take only a stored number.
NUMBER_EFFECTS = {
    "divide": _on_path(_divide, "amount"),
    "multiply": _on_path(_multiply, "amount"),
    "recover": _on_path(_recover, takes_all=True),
    "record": _on_path(lambda move, path, effect: move.play.put(path, move.total)),
}

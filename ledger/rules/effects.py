"""What a regular move's data can do in any game, and the step that applies its options."""

from collections.abc import Callable

from ledger.rules import bonuses
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect

Apply = Callable[[MoveInPlay, Effect], object]
RECIPIENTS = ("self", "target", "ally", "all", "others")


def recipients(move: MoveInPlay, effect: Effect) -> tuple[str, ...]:
    """`to` is one of `RECIPIENTS`, or the handle of a thing such as gm or party."""
    match effect.to:
        case "self":
            return (move.who,)
        case "target":
            return move.targets
        case "ally":
            return move.details.words("ally")
        case "all":
            return move.play.present()
        case "others":
            return tuple(pc for pc in move.play.present() if pc != move.who)
    return (effect.to,)


def take_options(move: MoveInPlay) -> None:
    """A list that changes no number may be left unanswered."""
    options = [move.rule.options[name] for name in move.offer().options]
    move.take(move.band_picks(optional=not any(option.costs or option.effects for option in options)))


def _on_paths(act: Callable[[MoveInPlay, str, Effect], object]) -> Apply:
    def apply(move: MoveInPlay, effect: Effect) -> None:
        for who in recipients(move, effect):
            act(move, f"{who}.{effect.path}", effect)

    return apply


def _set(move: MoveInPlay, path: str, effect: Effect) -> None:
    holds = move.play.field(path)[1].shape.holds
    move.play.set(path, effect.amount if holds is int else bool(effect.amount) if holds is bool else effect.word)


def _hold(move: MoveInPlay, effect: Effect) -> None:
    for who in recipients(move, effect):
        move.play.put(f"{who}.hold.{move.rule.id}", effect.amount)


def _bonus(move: MoveInPlay, effect: Effect) -> None:
    on = move.details.word("on") if effect.versus else ""
    for who in recipients(move, effect):
        bonuses.grant(move.play, who, effect.do, effect.amount, on=on, move=effect.fits, when=effect.when)


PATH_EFFECTS: dict[str, Apply] = {
    "mark": _on_paths(lambda move, path, effect: move.play.mark(path, effect.amount)),
    "gain": _on_paths(lambda move, path, effect: move.play.mark(path, effect.amount)),
    "clear": _on_paths(
        lambda move, path, effect: move.play.clear(path, None if effect.word == "all" else effect.amount)
    ),
    "spend": _on_paths(lambda move, path, effect: move.play.spend(path, effect.amount)),
    "pay": _on_paths(lambda move, path, effect: move.play.pay(path, effect.amount)),
    "set": _on_paths(_set),
}
# For a game whose characters have `hold.*`, `forward` and `ongoing`.
HELD_EFFECTS: dict[str, Apply] = {"hold": _hold, "forward": _bonus, "ongoing": _bonus}

# The fields that each effect reads, so that homebrew with any other is refused. `word=a|b` lists the values that it
# knows, and `amount/word` says that it reads only one of the two at a time.
PATH_EFFECT_FIELDS = {
    **dict.fromkeys(("mark", "gain", "spend", "pay"), "to path amount"),
    "clear": "to path amount word=all amount/word",
    "set": "to path amount word",
}
HELD_EFFECT_FIELDS = {"hold": "to amount", **dict.fromkeys(("forward", "ongoing"), "to amount fits versus")}

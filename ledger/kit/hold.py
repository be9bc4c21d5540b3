"""Hold: points that a move gives, to be spent on its options until the scene ends."""

from collections.abc import Mapping

from ledger.engine.cells import NumberCell
from ledger.engine.declaring import DeclaredBySlot, Settings, number
from ledger.engine.move import MoveInPlay
from ledger.engine.sheets import Sheet
from ledger.model.fields import Shape
from ledger.model.shapes import OPTIONS, Word

_ANY_MOVE = Word(among=lambda scope: scope.table.game.moves)


def hold(
    details: Mapping[str, Shape] | None = None, label: str = "", pool: bool = False, givers: Shape = _ANY_MOVE
) -> DeclaredBySlot[NumberCell, int]:
    """The field. `details` are what `spend` takes beside `pick=`, and `givers` the rules that hold may come from."""
    layout: Settings = {"label": label, "pool": pool, "group": "Hold", "status": True}
    settings: Settings = {"name": "hold.*", "lapses": "scene", "details": {"pick": OPTIONS, **(details or {})}}
    return number(**(layout | settings)).for_each(givers)


def give(move: MoveInPlay, who: str, amount: int, cause: str = "") -> None:
    """The new amount replaces what was left."""
    if move.play.has(path := f"{who}.hold.{move.rule.id}"):
        move.play.put(path, max(0, amount), cause)


def is_given(move: MoveInPlay) -> bool:
    return any(effect.do == "hold" for effect in move.band_effects())


def is_lost(move: MoveInPlay) -> bool:
    """Whether the move gives hold, but not on this outcome. What was left from its last roll is then gone."""
    gives = any(effect.do == "hold" for band in move.rule.bands.values() for effect in band.effects)
    return bool(move.outcome) and gives and not is_given(move)


def spend(holder: Sheet, held: NumberCell, amount: int) -> MoveInPlay:
    """Take a point for each option in `pick=`, all or nothing. Returns the move, for the game to apply them."""
    play = holder.play
    move = MoveInPlay(play, holder.path, play.game.move(held.slot), play.details if play.intent.verb == "spend" else {})
    amount = max(amount, len(move.details.words("pick")))
    held.cover(amount)
    held.drain(amount)
    return move

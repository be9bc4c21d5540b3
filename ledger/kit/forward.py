"""Forward, ongoing and their kin: the field that sums them, the effects that give them, and what they add to a roll."""

from collections.abc import Collection, Mapping

from msgspec import structs

from ledger import limits
from ledger.engine import bonuses
from ledger.engine.bonuses import Bonus
from ledger.engine.cells import NumberCell
from ledger.engine.declaring import Declared, Hooks, number
from ledger.engine.move import EffectKind, MoveInPlay, Reminder
from ledger.engine.play import Play
from ledger.engine.sheets import Sheet
from ledger.model.details import Details
from ledger.model.fields import Shape
from ledger.model.schema import Effect


def bonus(details: Mapping[str, Shape] | None = None, label: str = "") -> Declared[NumberCell, int]:
    """The field that sums the bonuses of its name. `details` are the conditions that `gain` takes: on, for, when."""
    declared = number(
        lo=-limits.NUMBER, details=details or {}, label=label, signed=True, status=True, sums_bonuses=True
    )
    hooks = Hooks[Sheet, NumberCell, int](declared, object)
    hooks.on_mark(_gain)
    hooks.on_clear(_clear)
    hooks.on_set(_set)
    return declared


def fitting(move: MoveInPlay, *kinds: str, who: str = "", names: Collection[str] = ()) -> list[Bonus]:
    """The roller's bonuses that fit this roll, or those of `who`. `names` are what else a `for=` may call the move.

    One that waits only for a `when=` word is left out, and the reply mentions it.
    """
    moves, claimed, found = (move.rule.id, *names), move.details.words("when"), []
    for held in bonuses.held(move.play, who or move.who, *kinds):
        if move.keeps_forward and held.kind in ("forward", "bonus"):
            continue
        if held.fits(move.targets, moves, claimed):
            found.append(held)
        elif held.fits(move.targets, moves, (held.when,)) and "total" not in move.details:
            source = move.game.moves.get(held.source)
            text = f"{held.size} {held.kind}" + (f" ({source.title})" if source else "")
            move.reminders.append(Reminder((held.when,), text))
    return found


def grant(move: MoveInPlay, effect: Effect, kind: str = "", dice: str = "") -> None:
    """With `word = "once"`, it replaces an unused one from the same source. Only who can hold one gets one."""
    play, kind = move.play, kind or effect.do
    on = move.details.word("on") if effect.versus else ""
    for who in move.recipients(effect):
        if play.kind(who) not in move.game.bonus_holders:
            continue
        if effect.word == "once":
            bonuses.drop(play, who, lambda held: (held.kind, held.source) == (kind, play.cause))
        bonuses.grant(play, who, kind, effect.amount, on=on, move=effect.fits, when=effect.when, dice=dice)


BONUS_EFFECT = EffectKind(grant, ("to", "amount", "fits", "when", "versus", "word"), words=("once",))


def end_with_the_scene(play: Play) -> None:
    for pc in play.things("pc"):
        bonuses.drop(play, pc, lambda held: held.kind in ("forward", "ongoing"))


def _typed(play: Play, *verbs: str) -> Details:
    """The conditions that were typed, if this is a command for the bonus itself and not a move that gives one."""
    return play.details if play.intent.verb in verbs else Details()


def _gain(holder: Sheet, total: NumberCell, amount: int) -> None:
    word = _typed(holder.play, "gain", "mark").word
    if amount:
        bonuses.grant(holder.play, holder.path, total.name, amount, on=word("on"), move=word("for"), when=word("when"))


def _clear(holder: Sheet, total: NumberCell, amount: int | None) -> None:
    """Take from the oldest first, and only from those with the conditions typed."""
    word, kept = _typed(holder.play, "clear", "spend").word, []
    for held in bonuses.held(holder.table, holder.path):
        conditions = {"on": held.on, "for": held.move, "when": held.when}
        if held.kind != total.name or any(word(key) not in ("", value) for key, value in conditions.items()):
            kept.append(held)
        elif amount is not None:
            taken = min(amount, abs(held.amount))
            amount -= taken
            if left := held.amount - (taken if held.amount > 0 else -taken):
                kept.append(structs.replace(held, amount=left))
    bonuses.replace_all(holder.play, holder.path, kept)


def _set(holder: Sheet, total: NumberCell, value: int) -> None:
    _clear(holder, total, None)
    _gain(holder, total, value)

"""Picking a move's options, and taking what they give."""

from collections.abc import Collection, Iterable, Sequence

from ledger.engine.debts import Owed, picks_of
from ledger.engine.move import MoveInPlay
from ledger.events import Picked
from ledger.model.schema import Move, Option
from ledger.values import counted, listed


def choose(
    move: MoveInPlay,
    options: Sequence[str],
    count: int = 1,
    *,
    least: int | None = None,
    repeatable: Collection[str] = (),
    optional: bool = False,
    chooser: str = "",
    what: str = "pick",
    text: str = "",
    blank: str = "OPTION",
) -> tuple[str, ...]:
    """The picks in `pick=`. Too few are owed, so call it inside a step. Decided again, stale picks are dropped.

    The last three word the debt: what `owes` lists, the words of the question, and the blank in its command.
    """
    picks = _allowed(move, options, count, repeatable)
    least = count if least is None else least
    if len(picks) < (least if repeatable else min(least, len(options))):
        move.details["pick"] = picks
        left, wanted = [option for option in options if option not in picks or option in repeatable], least - len(picks)
        text = text or f"{f'{chooser} picks' if chooser else 'pick'} {wanted}{' more' if picks else ''}"
        raise Owed(what, text, picks_of(left, wanted, blank), optional=optional)
    move.picks = picks
    if picks:
        move.play.emit(Picked(move.who, move.rule.id, picks))
    return picks


def from_band(
    move: MoveInPlay, *, matters: bool = False, repeatable: Collection[str] = (), what: str = "pick", text: str = ""
) -> tuple[str, ...]:
    """The picks that the outcome offers. A list that changes no number may be left unanswered, unless it `matters`."""
    band = move.offer()
    if band.every:
        move.picks = band.options
        return move.picks
    if not ((band.picks and band.options) or "pick" in move.details):
        move.picks = ()
        return ()
    return choose(
        move,
        band.options,
        band.picks,
        repeatable=[*repeatable, *repeatable_in(move.rule)],
        optional=not (matters or any(option.changes_a_number for option in named(move.rule, band.options))),
        chooser=band.chooser,
        what=what,
        text=text,
    )


def take(move: MoveInPlay, picks: Iterable[str]) -> None:
    """Pay for these options and apply them."""
    for option in named(move.rule, picks):
        move.apply((*option.costs, *option.effects))


def take_options(move: MoveInPlay) -> None:
    """The step of a regular move."""
    take(move, from_band(move))


def refuse_any(move: MoveInPlay) -> None:
    """For a result that has nothing to pick."""
    choose(move, (), 0)


def named(rule: Move, picks: Iterable[str]) -> list[Option]:
    """A pick that isn't among the move's own options has no data, and is left out."""
    return [rule.options[pick] for pick in picks if pick in rule.options]


def on_offer(move: MoveInPlay) -> list[Option]:
    """The options that the outcome could bring."""
    band = move.offer()
    return named(move.rule, band.options) if band.picks or band.every else []


def repeatable_in(rule: Move) -> list[str]:
    return [name for name, option in rule.options.items() if option.repeatable]


def _allowed(move: MoveInPlay, options: Sequence[str], count: int, repeatable: Collection[str]) -> tuple[str, ...]:
    if not (typed := move.details.words("pick")):
        return ()
    picks: list[str] = []
    total = move.total_or_zero
    result = f"{move.rule.title} on {total} ({move.outcome})" if move.outcome and total else move.rule.title
    for pick in typed:
        hint = f"Pick {count} of {listed(options)}." if count else "Leave out the pick."
        if pick not in options or not count:
            stands = move.play.objects("pick", "option", f"{result} doesn't offer {pick}.", hint)
        elif pick in picks and pick not in repeatable:
            stands = move.play.objects("pick", "repeat", f"{pick} can be picked only once.", hint)
        elif len(picks) >= count:
            stands = move.play.objects(
                "pick", "picks", f"{result} gives {counted(count, 'pick')}, not {len(typed)}.", hint
            )
        else:
            stands = True
        if stands:
            picks.append(pick)
    return tuple(picks)

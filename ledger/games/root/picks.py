"""Picking a band's options, and what follows once they are known."""

from collections.abc import Collection

from ledger.games.root import fights, harm
from ledger.games.root.schema import rule_of
from ledger.rules.move import MoveInPlay


def chosen(move: MoveInPlay, matters: bool = False) -> tuple[str, ...]:
    """A list that changes no number is an offer, not a debt. It `matters` if Python supplies the numbers."""
    offered = [move.rule.options[name] for name in move.offer().options]
    matters = matters or any(option.costs or option.effects for option in offered)
    return move.band_picks(optional=not matters, repeatable=repeatable(move))


def repeatable(move: MoveInPlay) -> Collection[str]:
    anything = move.play.flag("rules.repeat-picks")
    return [name for name, option in move.rule.options.items() if anything or option.repeatable]


def take_options(move: MoveInPlay) -> None:
    """The step of every regular move."""
    finish(move, chosen(move))


def finish(move: MoveInPlay, picks: tuple[str, ...]) -> None:
    move.apply(fights.after_picks(move))
    move.take(picks)
    if rule_of(move).weapon or rule_of(move).does(*fights.HARMFUL):
        harm.refuse_leftovers(move)

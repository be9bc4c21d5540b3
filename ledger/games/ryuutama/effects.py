"""What a move's data can do in Ryuutama beyond the kit's effects, and how homebrew can get that wrong."""

import re
from collections.abc import Iterator

from ledger.engine import EffectKind, MoveInPlay, Sheet, bonuses
from ledger.games.ryuutama import statuses
from ledger.games.ryuutama.schema import FRACTION, STATUSES, figure
from ledger.games.ryuutama.sheets import TravelParty
from ledger.kit.effects import for_each
from ledger.kit.faults import Fault, path_faults, unknown
from ledger.model import Effect, Rulebook, Table
from ledger.values import quote


def _catch(move: MoveInPlay, who: str, effect: Effect) -> None:
    """What a hunt beat its target by."""
    rations = 0
    if move.rolled and move.rolled.target is not None and move.outcome != "fumble":
        least = figure(move.play, "critical-catch") if move.outcome == "critical" else 0
        rations = max(least, move.total - move.rolled.target)
    if rations:
        Sheet(move.play, who).number_named(effect.path).mark(rations)
    else:
        move.play.hint("The hunt finds nothing.")


def _bonus(move: MoveInPlay, who: str, effect: Effect) -> None:
    """On their next roll, or the next that `fits`. It replaces an unused one from the same move."""
    play, same = move.play, ("bonus", move.rule.id)
    bonuses.drop(play, who, lambda held: (held.kind, held.source) == same and held.entry != play.entry)
    bonuses.grant(play, who, "bonus", effect.amount, move=effect.fits)


def _afflict(move: MoveInPlay, who: str, effect: Effect) -> None:
    statuses.afflict(move.play, who, effect.word, effect.amount)


def _pace(move: MoveInPlay, effect: Effect) -> None:
    """A factor on today's movement. Each move has one, so rolling it again replaces the earlier result."""
    TravelParty(move.play).pace[move.rule.id].put("" if effect.word == "1" else effect.word)


EFFECTS = {
    "catch": EffectKind(for_each(_catch), ("to", "path")),
    "bonus": EffectKind(for_each(_bonus), ("to", "amount", "fits")),
    "afflict": EffectKind(for_each(_afflict), ("to", "word", "amount")),
    "pace": EffectKind(_pace, ("word",)),
}


def faults(game: Rulebook, effect: Effect) -> Iterator[Fault]:
    if effect.do == "afflict":
        yield from unknown("word", [effect.word or "none"], STATUSES)
    elif effect.do == "pace" and not re.fullmatch(FRACTION, effect.word):
        yield "word", f"a pace is a fraction such as 1/2, not {quote(effect.word)}"
    elif effect.do == "catch":
        yield from path_faults(Table(game, {}), effect, needs_a_number=True)

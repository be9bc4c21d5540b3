"""The Ranger's animal companion."""

from collections.abc import Iterable

from ledger.games.dungeon_world.characters import Character
from ledger.games.dungeon_world.passives import Situation
from ledger.games.dungeon_world.schema import GameMove
from ledger.rules.details import Details
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect
from ledger.rules.table import Table

STATS = ("ferocity", "cunning", "armor", "instinct")


def trainings(table: Table, companion: str) -> list[tuple[str, int]]:
    """How many it may have, beside fighting humanoids."""
    owner = Character(table, companion.partition(".")[0])
    return [("cunning", table.number(f"{companion}.cunning")), *Situation(owner).parts("trainings")]


def rest(play: Play, who: str) -> None:
    for companion in play.things("companion", who):
        play.put(f"{companion}.ferocity", play.number(f"{companion}.ferocity.max"))


def join(play: Play, companion: str, details: Details) -> None:
    owner = Character(play, companion.partition(".")[0])
    reshape(play, companion, owner.moves.values())
    for boost in Situation(owner).boosts("companion"):
        play.hint(f"{boost.title} makes its {boost.passive.stat} {play.number(f'{companion}.{boost.passive.stat}')}.")


def reshape(play: Play, companion: str, moves: Iterable[GameMove], sign: int = 1) -> None:
    """Apply what these moves do to a companion's stats, or with a `sign` of -1 take it back."""
    changes = [(move, passive) for move in moves for passive in move.passive if passive.changes == "companion"]
    for move, passive in changes:
        path, amount = f"{companion}.{passive.stat}", sign * passive.amount
        for each in (f"{path}.max", path) if passive.stat == "ferocity" else (path,):
            (play.fill if amount > 0 else play.drain)(each, abs(amount), move.id)


def _tire(move: MoveInPlay, effect: Effect) -> None:
    play, companion = move.play, Character(move.play, move.who).companion
    fierce = companion and play.number(f"{companion}.ferocity")
    if companion:
        reason, hint = f"{play.name(companion)}'s ferocity is 0.", f"Rest restores it: tally use {move.who} make-camp"
    else:
        reason, hint = f"{move.name} has no companion.", f"Add one: tally add companion {move.who}.NAME ferocity=2"
    if play.require(fierce, "ferocity", reason, hint):
        play.put(f"{companion}.ferocity", 0)


EFFECTS = {"tire": _tire}

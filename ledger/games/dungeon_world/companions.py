"""The Ranger's animal companion."""

from ledger.games.dungeon_world.characters import Character
from ledger.games.dungeon_world.passives import Situation
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.schema import Effect
from ledger.rules.table import Table


def trainings(table: Table, companion: str) -> list[tuple[str, int]]:
    """How many it may have, beside fighting humanoids."""
    owner = Character(table, companion.partition(".")[0])
    return [("cunning", table.number(f"{companion}.cunning")), *Situation(owner).parts("trainings")]


def rest(play: Play, who: str) -> None:
    for companion in play.things("companion", who):
        play.put(f"{companion}.ferocity", play.number(f"{companion}.ferocity.max"))


def _grow(move: MoveInPlay, effect: Effect) -> None:
    if companion := Character(move.play, move.who).companion:
        move.play.fill(f"{companion}.{effect.path}", effect.amount)


def _tire(move: MoveInPlay, effect: Effect) -> None:
    play, companion = move.play, Character(move.play, move.who).companion
    fierce = companion and play.number(f"{companion}.ferocity")
    if companion:
        reason, hint = f"{play.name(companion)}'s ferocity is 0.", f"Rest restores it: tally use {move.who} make-camp"
    else:
        reason, hint = f"{move.name} has no companion.", f"Add one: tally add companion {move.who}.NAME ferocity=2"
    if play.require(fierce, "ferocity", reason, hint):
        play.put(f"{companion}.ferocity", 0)


EFFECTS = {"companion": _grow, "tire": _tire}

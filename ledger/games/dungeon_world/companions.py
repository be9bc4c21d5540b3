"""The Ranger's animal companion."""

from collections.abc import Iterable

from ledger.engine import EffectKind, MoveInPlay
from ledger.engine.declaring import Parts
from ledger.forms import Hint, name_for
from ledger.games.dungeon_world.schema import DungeonMove
from ledger.games.dungeon_world.sheets import Adventurer, AnimalCompanion
from ledger.games.dungeon_world.situations import DungeonSituation, maker_of
from ledger.model import Details, Effect


@AnimalCompanion.trainings.parts
def _trainings(companion: AnimalCompanion) -> Parts:
    """How many it may have, beside fighting humanoids."""
    return [
        ("cunning", companion.cunning.value),
        *DungeonSituation(companion.table, companion.owner).parts("trainings"),
    ]


@AnimalCompanion.after_adding
def _join(companion: AnimalCompanion, details: Details) -> None:
    now = DungeonSituation(companion.table, companion.owner)
    reshape(companion, now.pc.all_moves.values())
    for source, passive, _, _ in now.boosts("companion"):
        companion.play.hint(f"{source.title} makes its {passive.stat} {companion.number_named(passive.stat).value}.")


def reshape(companion: AnimalCompanion, moves: Iterable[DungeonMove], sign: int = 1) -> None:
    """Apply what these moves do to a companion's stats, or with a `sign` of -1 take it back."""
    changes = [(move, passive) for move in moves for passive in move.passive if passive.changes == "companion"]
    for move, passive in changes:
        if passive.stat == "ferocity":
            companion.ferocity_max.shift(sign * passive.amount, move.id)
        companion.number_named(passive.stat).shift(sign * passive.amount, move.id)


def rest(pc: Adventurer) -> None:
    for companion in AnimalCompanion.owned_by(pc):
        companion.ferocity.put(companion.ferocity_max.value)


def _tire(move: MoveInPlay, effect: Effect) -> None:
    if (companion := maker_of(move).companion) is None:
        hint = Hint("Add one", "add", "companion", name_for(move.who), ferocity=2)
        move.play.require(False, "ferocity", f"{move.name} has no companion.", hint)
        return
    hint = Hint("Rest restores it", "use", move.who, "make-camp")
    move.play.require(companion.ferocity, "ferocity", f"{companion.name}'s ferocity is 0.", hint)
    companion.ferocity.reset()


EFFECTS = {"tire": EffectKind(_tire)}

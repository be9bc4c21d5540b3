"""A Druid's form, which lasts as long as its hold does."""

from collections.abc import Iterator

from ledger.engine import EffectKind, MoveInPlay, Stages
from ledger.engine.debts import cancel_where
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import held
from ledger.games.dungeon_world.schema import DungeonMove
from ledger.games.dungeon_world.sheets import STAT, Adventurer
from ledger.games.dungeon_world.situations import DungeonSituation, maker_of, situation
from ledger.model import Effect, Word

_UNNAMED = "animal"
_CRAFTED = ("boost", "flaw")
_USUAL_FORMS = ("bear", "wolf", "cat", "hawk", "eagle", "owl", "mouse", "snake", "fish", "horse", "boar", "stag")
FORM = Word(among=lambda scope: (*Adventurer(scope.table, scope.who).essences.value, *_USUAL_FORMS), free=True)


def crafted(now: DungeonSituation, stat: str) -> Iterator[Modifier]:
    """What the form adds to a roll with this stat."""
    sign = (stat == now.pc.form_boost.value) - (stat == now.pc.form_flaw.value)
    return (Modifier(title, sign * amount) for title, amount in (now.parts("form-stats") if sign else ()))


def settle(pc: Adventurer) -> None:
    """After any entry, however the hold went."""
    if not any(pc.hold[move.id] for move in pc.game.moves_as(DungeonMove) if move.shifts):
        with pc.play.because("no hold left"):
            _end(pc)
            pc.form.reset()


def _end(pc: Adventurer) -> None:
    """All that the form gave, and whatever it was still owed."""
    for cell in (pc.form_traits, pc.form_boost, pc.form_flaw):
        cell.reset()
    held.drop(pc, lambda bonus: pc.game.move_as(bonus.source, DungeonMove).until == "form")
    cancel_where(pc.play, lambda debt: pc.game.move_as(debt.move, DungeonMove).shifts, pc.path)


def _check_the_craft(move: MoveInPlay) -> None:
    if not situation(move).boosts("form-stats"):
        for key in _CRAFTED:
            move.refuse_stray(key, f"{move.name} has no move that gives a form its own stats.")
    elif len(stats := {move.details.word(key) for key in _CRAFTED}) == 1 and "" not in stats:
        raise Refused("boost= and flaw= are different stats.", "Name another for one of them.")
    elif len(stats) > 1 and "" in stats:
        missing = next(key for key in _CRAFTED if not move.details.word(key))
        raise Refused("boost= and flaw= come together.", f"Add {missing}=STAT.", wants=[Input(missing)])


def _shift(move: MoveInPlay) -> None:
    pc = maker_of(move)
    _end(pc)
    pc.form.put(move.details.word("form", _UNNAMED))
    pc.form_boost.put(move.details.word("boost"))
    pc.form_flaw.put(move.details.word("flaw"))
    for boost in () if pc.form_boost else situation(move).boosts("form-stats"):
        move.play.hint(Hint(f"For {boost.title}", "amend", move.entry, *(Input(key, blank="STAT") for key in _CRAFTED)))


def _give_trait(move: MoveInPlay, effect: Effect) -> None:
    if (pc := maker_of(move)).form.value:
        pc.form_traits.include(effect.word)


def _revert(move: MoveInPlay, effect: Effect) -> None:
    pc = maker_of(move)
    move.play.require(
        pc.form.value, "form", f"{move.rule.title} needs a form, and {pc.name} is in none.", "Leave out use=."
    )
    for shift in (each for each in pc.game.moves_as(DungeonMove) if each.shifts):
        pc.hold[shift.id].reset()


SHIFTING = Stages(needs=_check_the_craft, fallen=_shift, details={"form": FORM, "boost": STAT, "flaw": STAT})
EFFECTS = {"form": EffectKind(_give_trait, ("word",)), "revert": EffectKind(_revert)}

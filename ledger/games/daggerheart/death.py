"""The last Hit Point, the death moves, and who is still able to act."""

from ledger.engine import Check, MoveInPlay, Play, Stages, owner_of
from ledger.errors import Refused
from ledger.events import Cleared
from ledger.forms import Hint
from ledger.games.daggerheart import dice
from ledger.games.daggerheart.sheets import Hero

_AVOID_DEATH = "avoid-death"  # known by its id, so that a homebrew replacement has its die too


def reminder(hero: Hero) -> str:
    return f"{hero.name} must pick a death move: avoid-death, risk-it-all or blaze-of-glory."


def require_able(hero: Hero) -> None:
    if (state := hero.state.value) in ("", "ok"):
        return
    hints = {"dying": reminder(hero), "unconscious": Hint("An ally can wake them", "heal", hero, 1)}
    hint = hints.get(state, Hint("If that is wrong", "set", hero.state, "ok"))
    hero.play.require(False, f"able:{hero.path}", f"{hero.name} is {state}, and can't act.", hint)


def require_targetable(hero: Hero) -> None:
    reason = f"{hero.name} is {hero.state.value}, and can't be targeted."
    hero.play.require(hero.in_play and hero.state.value != "unconscious", f"target:{hero.path}", reason)


def require_in_play(hero: Hero, *hints: str) -> None:
    hero.play.require(hero.in_play, f"gone:{hero.path}", f"{hero.name} is {hero.state.value}.", *hints)


def follow_wounds(play: Play) -> None:
    """Goes by what moved in this entry: someone who woke after a long rest is up with every HP still marked."""
    for change in play.changes():
        hero = Hero(play, owner_of(change.path))
        if not (hero.exists and hero.in_play):
            continue
        if change.path == hero.scars.path and not hero.hope_slots:
            hero.state.put("retired", "no Hope slot left")
        elif change.path in (hero.hp.path, hero.hp.max.path):
            if hero.hp.room and change.before and change.before != change.after:
                hero.state.put("ok")
            elif not hero.hp.room and hero.state.value == "ok" and not isinstance(change, Cleared):
                hero.state.put("dying", "last HP")
                play.hint(reminder(hero))


def _require_dying(hero: Hero) -> None:
    state, marked = hero.state.value, f"{hero.hp.value} of {hero.hp.max.value} HP marked"
    reason = f"A death move is for the dying, and {hero.name} is {state}, with {marked}."
    hero.play.require(state == "dying", "dying", reason)


def _go_out_in_glory(move: MoveInPlay) -> None:
    _require_dying(Hero(move.play, move.who))
    move.use("critical")


def _gather_dice(move: MoveInPlay) -> Check:
    hero = Hero(move.play, move.who)
    _require_dying(hero)
    if move.rule.id == _AVOID_DEATH:
        return Check([dice.HOPE], move.modifiers(), dice.SCAR, hero.level.value)
    return Check([dice.HOPE, dice.FEAR], move.modifiers(), dice.RISK)


def _refuse_a_total(move: MoveInPlay) -> None:
    if move.rolled and move.rule.id != _AVOID_DEATH and not move.rolled.shown:
        raise Refused(f"{move.rule.title} needs both faces, not a total.", "Give the Hope die, then the Fear die.")


def _share_hope_die(move: MoveInPlay) -> None:
    """With Hope, the Hope die is shared between HP and Stress."""
    if move.outcome != "hope" or move.rolled is None:
        return
    hero, worth = Hero(move.play, move.who), sum(move.rolled.values(dice.HOPE.purpose))
    share = move.details.number("hp", worth)
    # Whoever lets tally roll names a share before knowing the die, so it is only an upper limit.
    fits = share <= worth or move.rolled_by_tally
    move.play.require(share and fits, "share", f"The Hope die shows {worth}, so hp= is 1 to {worth}, not {share}.")
    healed = min(share, worth, hero.hp.value)
    hero.hp.clear(healed)
    hero.stress.clear(worth - healed)


DEATH_MOVE = Stages(dice=_gather_dice, use=_go_out_in_glory, fallen=_refuse_a_total)
RISK_IT_ALL = Stages(step=_share_hope_die)

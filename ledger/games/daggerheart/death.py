"""The last Hit Point, the death moves, and who is still able to act."""

from ledger.errors import Refused
from ledger.events import Change, Cleared
from ledger.games.daggerheart import dice
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check
from ledger.rules.table import Table
from ledger.values import listed

STATES = ("ok", "dying", "unconscious", "dead", "retired")
_GONE = ("dead", "retired")


def is_gone(table: Table, who: str) -> bool:
    return table.word(f"{who}.state") in _GONE


def living(table: Table) -> list[str]:
    """The player characters who are still in the story, present or not."""
    return [pc for pc in table.things("pc") if not is_gone(table, pc)]


def reminder(table: Table, pc: str) -> str:
    return f"{table.name(pc)} must pick a death move: {listed(('avoid-death', 'risk-it-all', 'blaze-of-glory'), 'or')}."


def require_able(play: Play, who: str) -> None:
    state = play.word(f"{who}.state") or "ok"
    hint = {"dying": reminder(play, who), "unconscious": f"An ally can wake them: tally heal {who} 1"}.get(
        state, f"If that is wrong: tally set {who}.state ok"
    )
    play.require(state == "ok", f"able:{who}", f"{play.name(who)} is {state}, and can't act.", hint)


def require_targetable(play: Play, who: str) -> None:
    state = play.word(f"{who}.state")
    reason = f"{play.name(who)} is {state}, and can't be targeted."
    play.require(state not in ("unconscious", *_GONE), f"target:{who}", reason)


def make(move: MoveInPlay) -> None:
    play, path = move.play, f"{move.who}.hp"
    marked = f"{play.number(path)} of {play.number(f'{path}.max')} HP marked"
    state = play.word(f"{move.who}.state")
    play.require(
        state == "dying", "dying", f"A death move is for the dying, and {move.name} is {state}, with {marked}."
    )
    if play.intent.verb == "use":
        move.use("critical")
    elif move.rule.id == "avoid-death":
        move.roll(Check([dice.HOPE], (), dice.SCAR, play.number(f"{move.who}.level")))
    elif not move.roll(Check([dice.HOPE, dice.FEAR], (), dice.RISK)).shown:
        raise Refused(f"{move.rule.title} needs both faces, not a total.", "Give the Hope die, then the Fear die.")
    play.game.resolve(move)


def risk_it_all(move: MoveInPlay) -> None:
    """With Hope, the Hope die is shared between HP and Stress."""
    if move.outcome != "hope" or move.rolled is None:
        return
    play, worth = move.play, sum(move.rolled.values(dice.HOPE.purpose))
    share = move.details.number("hp", worth)
    # Whoever lets tally roll names a share before knowing the die, so it is only an upper limit.
    fits = share <= worth or move.rolled_by_tally
    play.require(share and fits, "share", f"The Hope die shows {worth}, so hp= is 1 to {worth}, not {share}.")
    healed = min(share, worth, play.number(f"{move.who}.hp"))
    play.clear(f"{move.who}.hp", healed)
    play.clear(f"{move.who}.stress", worth - healed)


def follow_wounds(play: Play) -> None:
    """Goes by what moved in this entry: someone who woke after a long rest is up with every HP still marked."""
    for change in [event for event in play.events if isinstance(event, Change)]:
        pc, _, name = change.path.partition(".")
        if name not in ("hp", "hp.max", "scars") or play.kind(pc) != "pc" or is_gone(play, pc):
            continue
        state, room = f"{pc}.state", play.room(f"{pc}.hp")
        if name == "scars":
            if not play.number(f"{pc}.hope.max"):
                play.put(state, "retired", "no Hope slot left")
        elif room and change.before and change.before != change.after:
            play.put(state, "ok")
        elif not room and play.word(state) == "ok" and not isinstance(change, Cleared):
            play.put(state, "dying", "last HP")
            play.hint(reminder(play, pc))

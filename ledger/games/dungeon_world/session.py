"""End of Session: `fulfil` notes what was met, and `end` pays for it."""

from ledger.engine import Play
from ledger.errors import Refused
from ledger.events import Fulfilled
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import levels
from ledger.games.dungeon_world.schema import DungeonMove, GroupQuestion
from ledger.games.dungeon_world.sheets import Adventurer, DungeonParty, player
from ledger.kit.fixtures import Session
from ledger.values import listed

OWN_GOALS = {"bond": "a bond", "alignment": "an alignment"}
_BONDED = Input("what", blank="WHO", lead="bonds.", bare=True)


def fulfil(play: Play, who: str, goal: str) -> None:
    if not Session(play).open:
        raise Refused("No session is open, so there is no End of Session to pay for it.", Hint("Open one", "start"))
    pc = player(play, who, f"has {OWN_GOALS[goal]}") if goal in OWN_GOALS else None
    if (rule := play.game.move_as(goal, DungeonMove)).goal and goal not in play.game.catalogue["question"]:
        pc = player(play, who, f"has {rule.title}")
        hint = Hint("If they should", "mark", pc.moves, goal)
        play.require(goal in pc.all_moves, "owned", f"{pc.name} doesn't have {rule.title}.", hint)
    if pc and goal == "bond":
        _resolve_bond(play, pc)
    holder = pc or DungeonParty(play)
    if goal in holder.met:
        play.hint("Already noted: it pays once.")
        return
    play.emit(Fulfilled(holder.path, goal))
    holder.met.include(goal)
    if pc is None:
        xp = play.game.rules("question", GroupQuestion).get(goal, GroupQuestion()).xp
        play.hint(f"Pays everybody {xp} XP at the end of the session.")
    elif who in play.present():
        play.hint("Pays 1 XP at the end of the session.")
    else:
        play.hint(f"{pc.name} isn't in this session, and only those present are paid.")


def earnings(pc: Adventurer) -> dict[str, int]:
    """What `end` pays someone who is present, by goal."""
    of_moves = (move.id for move in pc.game.moves_as(DungeonMove) if move.goal)
    own = {goal: 1 for goal in (*OWN_GOALS, *of_moves) if goal in pc.met}
    questions = pc.game.rules("question", GroupQuestion).values()
    shared = {question.id: question.xp for question in questions if question.id in DungeonParty(pc.table).met}
    return {} if pc.mentor else own | shared


def pay(play: Play) -> None:
    for pc in Adventurer.present(play):
        if earned := earnings(pc):
            levels.earn(pc, sum(earned.values()), ", ".join(earned))


def _resolve_bond(play: Play, pc: Adventurer) -> None:
    other, new, bonded = play.details.word("on"), play.details.word("new"), pc.bonded
    which = f"Which of {pc.name}'s bonds is resolved?"
    if not other and not bonded:
        raise Refused(which, Hint("Record it first", "mark", pc, _BONDED))
    if not other and len(bonded) > 1:
        raise Refused(which, f"Add {listed((f'on={each}' for each in bonded), 'or')}.", wants=[Input("on", bonded)])
    bond = pc.bonds[other or bonded[0]]
    play.require("bond" not in pc.met, "once", f"{pc.name} has resolved a bond this session.")
    record = Hint("Record it first", "set", bond, 1)
    play.require(bond, "bond", f"{pc.name} has no bond with {play.name(bond.slot)}.", record)
    play.require(new != pc.path, "self", "A bond is with somebody else.")
    bond.drain()
    if new:
        pc.bonds[new].fill()
    else:
        play.hint(Hint("When the new bond is written", "mark", pc, _BONDED))

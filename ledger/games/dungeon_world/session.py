"""End of Session: `fulfil` notes what was met, and `end` pays for it."""

from ledger.errors import Refused
from ledger.events import Fulfilled
from ledger.games.dungeon_world import levels
from ledger.games.dungeon_world.characters import Character, player
from ledger.games.dungeon_world.schema import GroupQuestion
from ledger.rules.play import Play
from ledger.rules.table import Table
from ledger.values import listed

OWN_GOALS = ("bond", "alignment")


def fulfil(play: Play, who: str, goal: str) -> None:
    if not play.flag("session.open"):
        raise Refused("No session is open, so there is no End of Session to pay for it.", "Open one: tally start")
    if goal in OWN_GOALS:
        pc = player(play, who, f"has {'a bond' if goal == 'bond' else 'an alignment'}")
        if goal == "bond":
            _resolve_bond(play, pc)
    else:
        who = "party"
    if goal in play.words(f"{who}.met"):
        play.hint("Already noted: it pays once.")
        return
    play.emit(Fulfilled(who, goal))
    play.include(f"{who}.met", (goal,))
    if who != "party" and who not in play.present():
        play.hint(f"{play.name(who)} isn't in this session, and only those present are paid.")
        return
    question = play.game.rules("question", GroupQuestion).get(goal)
    play.hint(f"Pays {'everybody ' * (who == 'party')}{question.xp if question else 1} XP at the end of the session.")


def earnings(table: Table, who: str) -> dict[str, int]:
    """What `end` pays someone who is present, by goal."""
    own = {goal: 1 for goal in OWN_GOALS if goal in table.words(f"{who}.met")}
    questions = table.game.rules("question", GroupQuestion).values()
    shared = {question.id: question.xp for question in questions if question.id in table.words("party.met")}
    return {} if table.flag(f"{who}.mentor") else own | shared


def pay(play: Play) -> None:
    for who in play.present():
        if earned := earnings(play, who):
            levels.earn(play, who, sum(earned.values()), ", ".join(earned))


def _resolve_bond(play: Play, pc: Character) -> None:
    other, new, bonds = play.details.word("on"), play.details.word("new"), pc.bonds
    choices = f"Add {listed((f'on={each}' for each in bonds), 'or')}."
    record = f"Record it first: tally set {pc.who} bonds {other or 'WHO'} 1"
    if not other and len(bonds) != 1:
        raise Refused(f"Which of {pc.name}'s bonds is resolved?", choices if bonds else record)
    other = other or next(iter(bonds))
    play.require("bond" not in play.words(f"{pc.who}.met"), "once", f"{pc.name} has resolved a bond this session.")
    play.require(other in bonds, "bond", f"{pc.name} has no bond with {play.name(other)}.", record)
    play.require(new != pc.who, "self", "A bond is with somebody else.")
    play.drain(f"{pc.who}.bonds.{other}", 1)
    if new:
        play.fill(f"{pc.who}.bonds.{new}", 1)
    else:
        play.hint(f"When the new bond is written: tally mark {pc.who} bonds WHO")

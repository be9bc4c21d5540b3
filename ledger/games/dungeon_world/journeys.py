"""Undertake a Perilous Journey: several rolls, a role each, and one bill for the rations."""

from ledger.engine import MoveInPlay, Play, Stages
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import menus
from ledger.games.dungeon_world.sheets import Adventurer, DungeonParty
from ledger.games.dungeon_world.situations import DungeonSituation, maker_of, situation
from ledger.kit import picks
from ledger.values import counted, listed


def _require_roll(move: MoveInPlay) -> None:
    """Only someone whose passive spares them the roll may `use` it."""
    now = situation(move)
    if not (move.is_rolled or now.boosts("no-roll")):
        words = [",".join(reminder.words) for reminder in now.reminders("no-roll")]
        hint = Hint("Type", "roll", move.who, move.rule.id)
        raise Refused(f"{move.rule.title} is rolled.", hint, wants=[Input("when", words)] if words else [])


def _undertake(move: MoveInPlay) -> None:
    """One role's roll. `days=` on any of them, or on all, takes the trip's rations once."""
    play, party, roles = move.play, DungeonParty(move.play), menus.choose(move)
    is_first = move.who == play.intent.who[0]
    if is_first and (sign := _sign_of_a_new_journey(move, roles)):
        play.hint(f"{sign}, so this is a new journey.")
        arrive(play)
    party.journey_rollers.include(move.who)
    billed = _rations_due(party)
    if days := move.details.number("days"):
        if is_first and days == party.journey_days.value:
            play.hint("This journey's days are already counted.")
        party.journey_days.put(days)
    _serve(move, roles, billed)
    if not roles:
        move.attempt("journey-role")


def name_role(move: MoveInPlay) -> None:
    """A role left out of the roll may be named afterwards, and holds nothing up."""
    most = menus.as_one(move).picks
    roles = picks.choose(move, tuple(move.rule.options), most, least=min(1, most), optional=True)
    _serve(move, roles, _rations_due(DungeonParty(move.play)))


def arrive(play: Play) -> None:
    """Forget the journey under way, so that the next roll begins another."""
    party = DungeonParty(play)
    for cell in (party.journey_rollers, party.journey_days, party.journey_saving):
        cell.reset()
    for pc in Adventurer.all(play):
        pc.roles.reset()
        pc.journey_rations.reset()


def lives_off_the_land(pc: Adventurer) -> bool:
    """Whether they need no rations. The reply says so, or says what a Druid lacks for it."""
    if boosts := DungeonSituation(pc.table, pc.path).boosts("no-rations"):
        pc.play.remark(f"{boosts[0].title}: {pc.name} needs no rations.")
    elif waiting := [move.title for move, passive in pc.passives if "rooted" in passive.provided and not pc.land]:
        pc.play.hint(Hint(f"For {listed(waiting)}, {pc.name} needs a land", "set", pc.land, Input("land")))
    return bool(boosts)


def _sign_of_a_new_journey(move: MoveInPlay, roles: tuple[str, ...]) -> str:
    for pc in Adventurer.all(move.play):
        if filled := [role for role in roles if role in pc.roles]:
            return f"{pc.name} was already the {listed(filled)}"
    taken = max(len(maker_of(move).roles.value), move.who in DungeonParty(move.play).journey_rollers)
    if taken and taken + max(1, len(roles)) > (most := 1 + situation(move).amount("roles")):
        return f"{move.name} has {counted(most, 'role')} a journey"
    return ""


def _serve(move: MoveInPlay, roles: tuple[str, ...], billed: int) -> None:
    """`billed` is the rations that were due from each traveller before this roll."""
    play, party = move.play, DungeonParty(move.play)
    maker_of(move).roles.include(*roles)
    for role in roles if move.outcome == "strong" else ():
        play.hint(f"{role.capitalize()}: {move.rule.options[role].text}" if role in move.rule.options else role)
    if "quartermaster" in roles and move.outcome == "strong":
        party.journey_saving.put(1)
    if "quartermaster" in roles and not party.journey_days and play.intent.verb != "pick":
        play.hint(Hint("To take the trip's rations", "amend", play.entry, Input("days")))
    if (due := _rations_due(party)) != billed:
        _settle_rations(play, due)


def _rations_due(party: DungeonParty) -> int:
    return max(0, party.journey_days.value - party.journey_saving.value)


def _settle_rations(play: Play, due: int) -> None:
    """Take from each traveller, or hand back, the difference from what they have paid."""
    for pc in (pc for pc in Adventurer.present(play) if not lives_off_the_land(pc)):
        unpaid = due - pc.journey_rations.value
        pc.rations.fill(-unpaid)
        if short := pc.rations.drain(unpaid):
            play.remark(f"{pc.name} is {counted(short, 'ration')} short.")
        pc.journey_rations.put(due - short)


STAGES = Stages(needs=_require_roll, step=_undertake)

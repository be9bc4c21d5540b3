"""Undertake a Perilous Journey: several rolls, a role each, and one bill for the rations."""

from ledger.games.dungeon_world import picks
from ledger.games.dungeon_world.passives import situation
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.values import counted, listed

_ROLLERS, _DAYS, _SAVING = "party.journey-rollers", "party.journey-days", "party.journey-saving"


def undertake(move: MoveInPlay) -> None:
    """One role's roll. `days=` on any of them, or on all, takes the trip's rations once."""
    play, roles = move.play, picks.choose(move)
    if move.who == play.intent.who[0] and (sign := _sign_of_a_new_journey(move, roles)):
        play.hint(f"{sign}, so this is a new journey.")
        arrive(play)
    play.include(_ROLLERS, (move.who,))
    billed = _rations_due(play)
    if "days" in move.details:
        if move.details.number("days") == play.number(_DAYS) and move.who == play.intent.who[0]:
            play.hint("This journey's days are already counted.")
        play.put(_DAYS, move.details.number("days"))
    _serve(move, roles)
    _settle_rations(play, billed)
    if not roles:
        move.attempt("journey-role")


def name_role(move: MoveInPlay) -> None:
    """A role left out of the roll may be named afterwards, and holds nothing up."""
    billed, most = _rations_due(move.play), sum(menu.picks for menu in picks.menus(move).values())
    _serve(move, move.choose(tuple(move.rule.options), most, least=min(1, most), optional=True))
    _settle_rations(move.play, billed)


def arrive(play: Play) -> None:
    """Forget the journey under way, so that the next roll begins another."""
    for path in (_ROLLERS, _DAYS, _SAVING):
        play.put(path, None)
    for who in play.things("pc"):
        play.put(f"{who}.roles", None)
        play.put(f"{who}.journey-rations", None)


def _sign_of_a_new_journey(move: MoveInPlay, roles: tuple[str, ...]) -> str:
    play, earlier = move.play, move.play.words(f"{move.who}.roles")
    for who in play.things("pc"):
        if filled := [role for role in roles if role in play.words(f"{who}.roles")]:
            return f"{play.name(who)} was already the {listed(filled)}"
    taken = max(len(earlier), move.who in play.words(_ROLLERS))
    if taken and taken + max(1, len(roles)) > (most := 1 + situation(move).amount("roles")):
        return f"{move.name} has {counted(most, 'role')} a journey"
    return ""


def _serve(move: MoveInPlay, roles: tuple[str, ...]) -> None:
    play = move.play
    play.include(f"{move.who}.roles", roles)
    for role in roles if move.outcome == "strong" else ():
        play.hint(f"{role.capitalize()}: {move.rule.options[role].text}" if role in move.rule.options else role)
    if "quartermaster" in roles and move.outcome == "strong":
        play.put(_SAVING, 1)
    if "quartermaster" in roles and not play.number(_DAYS) and play.intent.verb != "pick":
        play.hint(f"To take the trip's rations: tally amend {play.entry} days=DAYS")


def _rations_due(play: Play) -> int:
    return max(0, play.number(_DAYS) - play.number(_SAVING))


def _settle_rations(play: Play, billed: int) -> None:
    """Take from each traveller, or hand back, the difference from what they have paid."""
    if (due := _rations_due(play)) == billed:
        return
    for who in play.present():
        owed = due - play.number(f"{who}.journey-rations")
        play.fill(f"{who}.rations", -owed)
        if short := play.drain(f"{who}.rations", owed):
            play.remark(f"{play.name(who)} is {counted(short, 'ration')} short.")
        play.put(f"{who}.journey-rations", due - short)

"""The day's routine: who may roll what, what is left to roll, and the morning after."""

from ledger.engine import ListCell, MoveInPlay, Play
from ledger.engine.play import Terms
from ledger.entries import Intent
from ledger.forms import Hint
from ledger.games.ryuutama import checks, combat, land, statuses, supplies
from ledger.games.ryuutama.schema import PAIRS, JourneyMove, Night
from ledger.games.ryuutama.sheets import Being, Stranger, Traveller, TravelParty
from ledger.model import Table
from ledger.values import listed


def admit(move: MoveInPlay) -> None:
    """Refuse whoever may not make this move now, and note that it was made."""
    play, rule = move.play, move.game.move_as(move.rule.id, JourneyMove)
    maker, joining = Traveller(play, move.who), (move.who, *move.details.words("help"))
    for who in joining if move.is_rolled else ():
        combat.living(play, who, "rolls no more")
    if rule.trade:
        reason = f"{rule.title} is a {rule.trade}'s skill, and {move.name} is no {rule.trade}."
        play.require(rule.trade in maker.class_, "class", reason, Hint("If they are", "gain", maker.class_, rule.trade))
    if holders := _holders(play, rule.role):
        reason = f"Only the {rule.role}, {listed((each.name for each in holders), 'or')}, rolls {rule.title}."
        here = [each for each in holders if each.path in play.present()]
        hint = Hint("Type", "roll", here[0], rule.id) if here else Hint("To stand in", "gain", maker.role, rule.role)
        play.require(maker in holders, "role", reason, hint)
    log = _log(maker, rule)
    if rule.daily:
        reason = f"{rule.title} was already rolled today, and once is the limit."
        play.require(rule.id not in log, "daily", reason, Hint("If it is tomorrow", "use", "party", "next-day"))
    if rule.instead_of:
        reason = f"{rule.title} comes before {play.game.move(rule.instead_of).title}, which was already rolled today."
        play.require(rule.instead_of not in TravelParty(play).today, "too-late", reason)
    for who in joining:
        if errand := _errand(Being(play, who), rule):
            play.require(False, "away", f"{play.name(who)} is away on {errand.title}, and can't join {rule.title}.")
    if (rule.rolled_by or rule.daily or rule.instead_of) and log.exists:
        log.include(rule.id)


def _log(being: Being, rule: JourneyMove) -> ListCell:
    return TravelParty(being.table).today if rule.rolled_by == "one" else being.today


def _holders(table: Table, role: str) -> list[Traveller]:
    """Until someone living has a role, anyone may fill it."""
    return [traveller for traveller in Traveller.all(table) if role in traveller.role and traveller.in_play]


def _errand(being: Being, rule: JourneyMove) -> JourneyMove | None:
    """The move made today that keeps someone out of this one."""
    made = (being.game.move_as(move, JourneyMove) for move in being.today.value)
    return next((each for each in made if each.instead_of == rule.id), None)


def remaining(table: Table) -> list[str]:
    """Today's checks that are still to come, each with the dice of those who could roll it."""
    scratch, lines = Play(table.game, table.state, Intent("roll"), Terms(0)), []
    for rule in table.game.rules("move", JourneyMove).values():
        if not rule.rolled_by or rule.stat not in PAIRS:
            continue
        able = _holders(scratch, rule.role) or Traveller.present(scratch)
        if hands := [_hand(each, rule) for each in able if rule.id not in _log(each, rule) and not _errand(each, rule)]:
            who = listed(hands, "or") if rule.rolled_by == "one" else ", ".join(hands)
            lines.append(f"{'Optional' if rule.optional else 'To roll'}: {rule.id} ({rule.stat.upper()}) {who}")
    if TravelParty(table).camp:
        lines.append(Hint("When the night is over", "use", "party", "next-day"))
    return lines


def _hand(roller: Traveller, rule: JourneyMove) -> str:
    """`Ash d8+d6+1`."""
    bonus = sum(modifier.amount for modifier in MoveInPlay(roller.play, roller.path, rule, {}).modifiers())
    dice = "+".join(f"d{die.sides}" for die in checks.dice(roller, rule, rule.stat))
    return f"{roller.name} {dice}{f'{bonus:+}' if bonus else ''}"


def find_the_way(move: MoveInPlay) -> None:
    """Going astray teaches something about that ground, for tomorrow's check alone."""
    party = TravelParty(move.play)
    party.lost_yesterday.reset()
    move.play.put(party.lost_today.path, party.terrain.value if move.outcome == "failure" else None)


def make_camp(move: MoveInPlay) -> None:
    party = TravelParty(move.play)
    party.camp.put(move.outcome)
    _warn_of_no_rest(party)
    beds, sleepers = party.beds.value, len(move.play.present())
    if 0 < beds < sleepers and party.tents:
        text = f"The gear sleeps {beds} of {sleepers}. If that is all there is"
        move.play.hint(Hint(text, "set", party.tents, False))


def _warn_of_no_rest(party: TravelParty) -> None:
    for each in Traveller.present(party.table):
        if party.camp.value == "success" and each.hp.value <= 0:
            party.play.remark(f"Doubling leaves {each.name} at {each.hp.value} HP, where a failed camp would add 2.")


def next_day(move: MoveInPlay) -> None:
    play, party = move.play, TravelParty(move.play)
    if move.who != play.intent.who[0]:
        return  # `use all next-day` is still one night
    _sleep(move, party)
    everyone: list[Being] = [*Traveller.all(play), *Stranger.all(play)]
    for being in everyone:
        statuses.end_boost(being)
    supplies.take_upkeep(party)
    party.distance.put(str(land.marches(party.distance) + land.marches(party.movement)))
    # Not through the cell, which would store no word as null: ledgers hold the empty string here.
    play.put(party.lost_yesterday.path, party.lost_today.value)
    for being in everyone:
        for daily in (being.today, being.relieved, being.treated):
            daily.reset()
        being.forget_initiative()
    for cell in (*party.pace.filled(), party.today, party.lost_today):
        cell.reset()
    party.day.fill(1)


def _sleep(move: MoveInPlay, party: TravelParty) -> None:
    if (night := move.game.rules("camp", Night).get(party.camp.value)) is None:
        move.play.remark("There was no Camping check, so nobody recovers.")
        night = Night()
    _warn_of_no_rest(party)
    for pc in move.play.present():
        move.passed_to(pc).apply(night.effects)
    party.rest.put(night.condition)
    party.camp.reset()

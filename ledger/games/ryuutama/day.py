"""The day's routine: who may roll what, what is left to roll, and the morning after."""

from collections.abc import Iterator

from ledger.games.ryuutama import checks, land, statuses, supplies
from ledger.games.ryuutama.schema import Action, Night
from ledger.games.ryuutama.traveller import Traveller
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.table import Table
from ledger.values import listed


def admit(move: MoveInPlay, rule: Action) -> None:
    """Refuse whoever may not make this move now, and note that it was made."""
    play, log = move.play, _log(rule, move.who)
    if rule.trade:
        reason = f"{rule.title} is a {rule.trade}'s skill, and {move.name} is no {rule.trade}."
        hint = f"If they are: tally gain {move.who}.class {rule.trade}"
        play.require(rule.trade in play.words(f"{move.who}.class"), "class", reason, hint)
    if holders := _holders(play, rule.role):
        reason = f"Only the {rule.role}, {listed(map(play.name, holders), 'or')}, rolls {rule.title}."
        here = [pc for pc in holders if pc in play.present()]
        hint = (
            f"Type: tally roll {here[0]} {rule.id}" if here else f"To stand in: tally gain {move.who}.role {rule.role}"
        )
        play.require(move.who in holders, "role", reason, hint)
    if rule.daily:
        reason = f"{rule.title} was already rolled today, and once is the limit."
        play.require(rule.id not in play.words(log), "daily", reason, "If it is tomorrow: tally use party next-day")
    if rule.instead_of:
        reason = f"{rule.title} comes before {play.game.move(rule.instead_of).title}, which was already rolled today."
        play.require(rule.instead_of not in play.words("party.today"), "too-late", reason)
    for who in (move.who, *move.details.words("help")):
        if errand := _errand(play, who, rule):
            play.require(False, "away", f"{play.name(who)} is away on {errand.title}, and can't join {rule.title}.")
    if (rule.rolled_by or rule.daily or rule.instead_of) and play.has(log):
        play.include(log, [rule.id])


def _log(rule: Action, who: str) -> str:
    return "party.today" if rule.rolled_by == "one" else f"{who}.today"


def _holders(table: Table, role: str) -> list[str]:
    """Until someone living has a role, anyone may fill it."""
    living = (pc for pc in table.things("pc") if not Traveller(table, pc).is_dead)
    return [pc for pc in living if role in table.words(f"{pc}.role")]


def _errand(table: Table, who: str, rule: Action) -> Action | None:
    """The move made today that keeps someone out of this one."""
    made = (table.game.move(move) for move in table.words(f"{who}.today"))
    return next((each for each in made if isinstance(each, Action) and each.instead_of == rule.id), None)


def remaining(table: Table) -> Iterator[str]:
    """Today's checks that are still to come, each with the dice of those who could roll it."""
    for rule in table.game.rules("move", Action).values():
        if not rule.rolled_by or rule.stat not in checks.PAIRS:
            continue
        rollers = [
            _hand(Traveller(table, pc), rule)
            for pc in _holders(table, rule.role) or table.present()
            if rule.id not in table.words(_log(rule, pc)) and not _errand(table, pc, rule)
        ]
        if rollers:
            who = listed(rollers, "or") if rule.rolled_by == "one" else ", ".join(rollers)
            yield f"{'Optional' if rule.optional else 'To roll'}: {rule.id} ({rule.stat.upper()}) {who}"


def _hand(traveller: Traveller, rule: Action) -> str:
    """`Ash d8+d6+1`."""
    bonus = sum(modifier.amount for modifier in checks.modifiers(traveller, rule))
    dice = "+".join(f"d{die.sides}" for die in checks.dice(traveller, rule))
    return f"{traveller.name} {dice}{f'{bonus:+}' if bonus else ''}"


def find_the_way(move: MoveInPlay) -> None:
    """Going astray teaches something about that ground, for tomorrow's check alone."""
    play = move.play
    play.put("party.lost.yesterday", None)
    play.put("party.lost.today", play.word("party.terrain") if move.outcome == "failure" else None)


def make_camp(move: MoveInPlay) -> None:
    play = move.play
    play.put("party.camp", move.outcome)
    _warn_of_no_rest(play)
    beds, sleepers = play.number("party.beds"), len(play.present())
    if 0 < beds < sleepers and play.flag("party.tents"):
        play.hint(f"The gear sleeps {beds} of {sleepers}. If that is all there is: tally set party.tents no")


def _warn_of_no_rest(play: Play) -> None:
    for pc in play.present() if play.word("party.camp") == "success" else ():
        if (hp := play.number(f"{pc}.hp")) <= 0:
            play.remark(f"Doubling leaves {play.name(pc)} at {hp} HP, where a failed camp would add 2.")


def next_day(move: MoveInPlay) -> None:
    play = move.play
    if move.who != play.intent.who[0]:
        return  # `use all next-day` is still one night
    _sleep(move)
    everyone = (*play.things("pc"), *play.things("npc"))
    for who in everyone:
        statuses.end_boost(play, who)
    supplies.take_upkeep(play)
    play.put("party.distance", str(land.share(play, "party.distance") + land.share(play, "party.movement")))
    play.put("party.lost.yesterday", play.word("party.lost.today"))
    forgotten = [f"{who}.{name}" for who in everyone for name in ("today", "relieved", "treated", "initiative")]
    for path in (*forgotten, *play.under("party.pace"), "party.today", "party.lost.today"):
        play.put(path, None)
    play.fill("party.day", 1)


def _sleep(move: MoveInPlay) -> None:
    play = move.play
    night = play.game.rules("camp", Night).get(play.word("party.camp"))
    if night is None:
        play.remark("There was no Camping check, so nobody recovers.")
        night = Night()
    _warn_of_no_rest(play)
    for pc in play.present():
        move.passed_to(pc).apply(night.effects)
    play.put("party.rest", night.condition)
    play.put("party.camp", None)

"""Short and long rests, the Fear they bring, and the downtime moves."""

from ledger.engine import Check, MoveInPlay, NumberCell, Stages
from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.forms import Hint, Input
from ledger.games.daggerheart import belongings, countdowns, death, moves, wounds
from ledger.games.daggerheart.schema import rule_of
from ledger.games.daggerheart.sheets import GameMaster, Hero, HeroParty, living

_DOWNTIME_MOVES, _SHORT_RESTS_RUNNING = 2, 3


def _is_long(move: MoveInPlay) -> bool:
    return rule_of(move.rule).long and not move.details.flag("interrupted")


def _fear_die(move: MoveInPlay) -> Check:
    taken = HeroParty(move.play).short_rests.value
    move.play.require(
        rule_of(move.rule).long or taken < _SHORT_RESTS_RUNNING,
        "short-rests",
        f"The party has had {taken} short rests running, so the next is long.",
        Hint("Take it", "roll", "party", "long-rest"),
    )
    characters = [Modifier("characters", len(living(move.play)))] if _is_long(move) else []
    return Check([Face(4)], [*characters, *move.modifiers()])


def _rest(move: MoveInPlay) -> None:
    """An interrupted long rest counts as short, and an interrupted short one as none."""
    if not move.is_rolled:
        return
    play, party, present, is_long = move.play, HeroParty(move.play), Hero.present(move.play), _is_long(move)
    if move.details.flag("interrupted"):
        if not rule_of(move.rule).long:
            play.remark("Interrupted: it gives nothing")
            move.stop()
            return
        play.remark("Interrupted: it counts as a short rest")
    GameMaster(play).fear.mark(move.total)
    party.short_rests.put(0 if is_long else party.short_rests.value + 1)
    party.rest.put("long" if is_long else "short")
    party.resting.put(True)
    for hero in Hero.all(play):
        hero.downtime.put(_DOWNTIME_MOVES if hero in present else 0)
    belongings.refresh(present, ("rest", "long-rest") if is_long else ("rest",))
    if is_long:
        _pass_the_night(move)


def _pass_the_night(move: MoveInPlay) -> None:
    play, ticked = move.play, countdowns.named_in(move)
    for hero in Hero.present(play):
        if hero.state.value == "unconscious":
            hero.state.put("ok")
    play.require(len(ticked) <= 1, "one-countdown", f"A long rest ticks one countdown, not {len(ticked)}.")
    for each in ticked:
        play.require(each.pace == "long-term", "long-term", f"{each.name} is {each.pace}, not long-term.")
        each.left.clear()


def _spend_move(hero: Hero) -> None:
    reason = f"{hero.name} has no downtime move left; a rest gives {_DOWNTIME_MOVES}."
    hero.downtime.require(hero.downtime, reason, Hint("To rest", "roll", "party", "short-rest"))
    hero.downtime.clear()


def _take_the_time(move: MoveInPlay) -> None:
    moves.pay_costs(move)
    _spend_move(Hero(move.play, move.who))
    if rule_of(move.rule).long:
        is_long = HeroParty(move.play).rest.value == "long"
        move.play.require(is_long, "long-rest", f"{move.rule.title} needs a long rest.")


def _work(move: MoveInPlay) -> None:
    move.use()
    for countdown in countdowns.named_in(move):
        countdown.left.clear()


def _prepare(move: MoveInPlay) -> None:
    """Company is those in `partner=`, or the other subjects of `use all prepare`."""
    play, subjects = move.play, move.play.intent.who
    partners = [Hero(play, pc) for pc in dict.fromkeys(move.details.words("partner")) if pc not in subjects]
    hope = 2 if partners or len(subjects) > 1 else 1
    Hero(play, move.who).hope.mark(hope)
    for partner in partners if move.who == subjects[0] else ():
        death.require_able(partner)
        _spend_move(partner)
        partner.hope.mark(hope)


def _track_to_clear(move: MoveInPlay) -> tuple[Hero, NumberCell]:
    patient = Hero(move.play, move.details.word("on", move.who))
    return patient, patient.number_named(rule_of(move.rule).clears)


def _begin_recovery(move: MoveInPlay) -> None:
    """Overruled, the verb decides: `roll` clears d4 + tier and `use` clears all."""
    _take_the_time(move)
    play, (patient, track) = move.play, _track_to_clear(move)
    if not track.exists:
        raise Refused(f"{patient.name} has no {rule_of(move.rule).clears}.", "Name a player character with on=.")
    wounds.require_healable(patient)
    target = {"on": patient.path} if patient.path != move.who else {}
    if HeroParty(play).rest.value == "long":
        hint = Hint("Type", "use", move.who, move.rule.id, **target)
        play.require(not move.is_rolled, "rest-dice", "After a long rest this clears all, with no die.", hint)
    else:
        hint = Hint("Type", "roll", move.who, move.rule.id, Input("faces", blank="FACE", bare=True), **target)
        play.require(move.is_rolled, "rest-dice", "After a short rest this clears d4 + tier.", hint)


def _recovery_die(move: MoveInPlay) -> Check:
    return Check([Face(4)], [Modifier("tier", Hero(move.play, move.who).tier.value), *move.modifiers()])


def _recover(move: MoveInPlay) -> None:
    _, track = _track_to_clear(move)
    track.clear(move.total if move.is_rolled else None)


REST = Stages(dice=_fear_die, fallen=_rest)
DOWNTIME = Stages(costs=_take_the_time, use=_work)
RECOVERY = Stages(costs=_begin_recovery, dice=_recovery_die, use=MoveInPlay.use, fallen=_recover)
PREPARE = Stages(step=_prepare)

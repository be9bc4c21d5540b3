"""Short and long rests, the Fear they bring, and the downtime moves."""

from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.games.daggerheart import actions, belongings, countdowns, damage, death
from ledger.games.daggerheart.schema import rule_of
from ledger.rules.move import MoveInPlay
from ledger.rules.rolls import Check

_DOWNTIME_MOVES, _SHORT_RESTS_RUNNING = 2, 3


def rest(move: MoveInPlay) -> None:
    """An interrupted long rest counts as short, and an interrupted short one as none."""
    play, meant_long, interrupted = move.play, rule_of(move.rule).long, move.details.flag("interrupted")
    is_long, taken = meant_long and not interrupted, play.number("party.short-rests")
    play.require(
        meant_long or taken < _SHORT_RESTS_RUNNING,
        "short-rests",
        f"The party has had {taken} short rests running, so the next is long.",
        "Take it: tally roll party long-rest",
    )
    fear = move.roll(Check([Face(4)], [Modifier("characters", len(death.living(play)))] * is_long)).total
    if interrupted:
        play.remark("Interrupted: it counts as a short rest" if meant_long else "Interrupted: it gives nothing")
        if not meant_long:
            return
    play.mark("gm.fear", fear)
    play.put("party.short-rests", 0 if is_long else taken + 1)
    play.put("party.rest", "long" if is_long else "short")
    play.put("party.resting", True)
    present = play.present()
    for pc in play.things("pc"):
        play.put(f"{pc}.downtime", _DOWNTIME_MOVES if pc in present else 0)
    belongings.refresh(play, present, ("rest", "long-rest") if is_long else ("rest",))
    if is_long:
        _pass_the_night(move)
    play.game.resolve(move)


def _pass_the_night(move: MoveInPlay) -> None:
    play, ticked = move.play, move.details.words("tick")
    for pc in play.present():
        if play.word(f"{pc}.state") == "unconscious":
            play.put(f"{pc}.state", "ok")
    play.require(len(ticked) <= 1, "one-countdown", f"A long rest ticks one countdown, not {len(ticked)}.")
    for countdown in ticked:
        kind = countdowns.type_of(play, countdown)
        play.require(kind == "long-term", "long-term", f"{play.name(countdown)} is {kind}, not long-term.")
        countdowns.tick(play, countdown, 1)


def downtime(move: MoveInPlay) -> None:
    play, rule = move.play, rule_of(move.rule)
    _spend_move(move, move.who)
    if rule.long:
        play.require(play.word("party.rest") == "long", "long-rest", f"{rule.title} needs a long rest.")
    if rule.clears:
        _recover(move, rule.clears)
    elif play.intent.verb == "roll":
        actions.roll(move)
        return
    else:
        move.use()
        for countdown in move.details.words("tick"):
            countdowns.tick(play, countdown, 1)
    play.game.resolve(move)


def prepare(move: MoveInPlay) -> None:
    """Company is those in `partner=`, or the other subjects of `use all prepare`."""
    play, subjects = move.play, move.play.intent.who
    partners = [pc for pc in dict.fromkeys(move.details.words("partner")) if pc not in subjects]
    hope = 2 if partners or len(subjects) > 1 else 1
    play.mark(f"{move.who}.hope", hope)
    for partner in partners if move.who == subjects[0] else ():
        death.require_able(play, partner)
        _spend_move(move, partner)
        play.mark(f"{partner}.hope", hope)


def _spend_move(move: MoveInPlay, pc: str) -> None:
    play, path = move.play, f"{pc}.downtime"
    reason = f"{play.name(pc)} has no downtime move left; a rest gives {_DOWNTIME_MOVES}."
    play.require(play.number(path), f"cost:{path}", reason, "To rest: tally roll party short-rest")
    play.clear(path)


def _recover(move: MoveInPlay, track: str) -> None:
    """Overruled, the verb decides: `roll` clears d4 + tier and `use` clears all."""
    play, rolled, patient = move.play, move.play.intent.verb == "roll", move.details.word("on", move.who)
    if not play.has(path := f"{patient}.{track}"):
        raise Refused(f"{play.name(patient)} has no {track}.", "Name a player character with on=.")
    damage.require_healable(play, patient)
    if play.word("party.rest") == "long":
        hint = f"Type: tally use {move.who} {move.rule.id}"
        play.require(not rolled, "rest-dice", "After a long rest this clears all, with no die.", hint)
    else:
        hint = f"Type: tally roll {move.who} {move.rule.id} FACE"
        play.require(rolled, "rest-dice", "After a short rest this clears d4 + tier.", hint)
    if rolled:
        play.clear(path, move.roll(Check([Face(4)], [Modifier("tier", play.number(f"{move.who}.tier"))])).total)
    else:
        move.use()
        play.clear(path, None)

"""A move from start to finish."""

from ledger.errors import Refused
from ledger.games.dungeon_world import aid, damage, gear, health, held, levels, picks, rolling, words
from ledger.games.dungeon_world.characters import player
from ledger.games.dungeon_world.passives import Reminder, remind, rule_of, situation, trigger
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect


def make(move: MoveInPlay) -> None:
    play = move.play
    player(play, move.who, "makes moves")
    rolling.require_ready(move)
    words.note_strange(play)
    if move.rule.id == aid.MOVE:
        aid.prepare(move)
    if move.rule.id == "last-breath":
        health.face_death(play, move.who)
    if "ranged" in rule_of(move).implies:
        gear.aim(move)
    move.apply(move.rule.costs)
    waiting: list[Reminder] = []
    if move.rule.id == "damage":
        damage.deal_plain(move)
    else:
        waiting += _roll_or_use(move)
        resolve(move)
    now = situation(move)
    waiting += now.reminders("result", "hold", "picks") if now.move != "damage" else ()
    waiting += now.reminders("rations") if "fed" not in now.words else ()
    waiting += now.reminders("damage", "piercing") if picks.may_deal_damage(move) and _adds_damage(move) else ()
    waiting += now.reminders("heal") if picks.due(move, "heal") else ()
    remind(play, move.details.words("when"), waiting)


def resolve(move: MoveInPlay) -> None:
    play, rule = move.play, move.rule
    if move.outcome == "miss":
        _miss(move)
    if gear.is_thrown(move):
        play.put(f"{move.details.word('with')}.carried", False, "thrown")
    held.expire(move)
    effects = [effect for band in move.bands() for effect in band.effects]
    if move.outcome and not any(effect.do == "hold" for effect in effects) and _gives_hold(move):
        effects.append(Effect(do="hold", amount=0))
    for band in move.bands():
        if band.text and len(play.intent.who) == 1:
            play.hint(band.text)
    move.apply(effects)
    trigger(move, "result")
    picks.set_aside(move)
    if move.rolled_by_tally:
        picks.fit_to_result(move)
    move.attempt(rule.code or "options")
    if not rule.code and picks.is_story_only(move):
        picks.throw_dice(move)


def fail_encumbered(move: MoveInPlay) -> None:
    play, over = move.play, gear.overload(move.play, move.who)
    reason = f"{move.name} is {over} over load, and only more than {rolling.STRAIN} over fails without a roll."
    play.require(over > rolling.STRAIN, "encumbrance", reason, "Roll the move as usual.")


def _roll_or_use(move: MoveInPlay) -> list[Reminder]:
    is_rolled = "roll" in move.rule.verbs
    if is_rolled and (sure := situation(move).boosts("no-roll")):
        move.use("strong")
        move.play.remark(f"{sure[0].title}: no roll is needed.")
    elif move.play.intent.verb == "roll":
        waiting = list(rolling.reminders(move))
        move.roll(rolling.check(move))
        return waiting
    elif move.rule.code == "journey":
        raise Refused(f"{move.rule.title} is rolled.", f"Type: tally roll {move.who} {move.rule.id}")
    else:
        move.use("miss" if move.rule.id == "encumbrance" else "")
    return []


def _miss(move: MoveInPlay) -> None:
    play = move.play
    if play.flag("rules.miss-xp"):
        levels.earn(play, move.who, 1, "miss")
    if any(effect.do == "damage" for effect in rule_of(move).every_effect()):
        # Dice held for the next attack on this foe have had their attack.
        held.drop(play, move.who, lambda bonus: bonus.kind == held.DAMAGE_FORWARD and bonus.on in move.targets)


def _gives_hold(move: MoveInPlay) -> bool:
    return any(effect.do == "hold" for band in move.rule.bands.values() for effect in band.effects)


def _adds_damage(move: MoveInPlay) -> bool:
    if move.rule.id == "damage":
        return "total" not in move.details
    return not picks.due(move, "fixed-damage") or move.play.flag("rules.fixed-damage-bonuses")

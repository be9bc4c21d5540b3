"""What Dungeon World does at each stage of every move."""

from ledger.engine import MoveInPlay, Stages
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import appetites, castings, damage, extras, gear, health, held, levels, menus, rolling
from ledger.games.dungeon_world.sheets import SCORES, DungeonRules, player
from ledger.games.dungeon_world.situations import item_of, maker_of, rule_of, situation
from ledger.kit import regular
from ledger.values import listed

_BLANKS = {"on": "WHO", "with": "ITEM"}


def _check_needs(move: MoveInPlay) -> None:
    """The move is theirs to make, and has what it needs."""
    pc, rule = player(move.play, move.who, "makes moves"), rule_of(move)
    levels.require_owned(pc, move)
    health.require_alive(pc)
    castings.require_unbarred(move)
    extras.refuse_stray(move)
    damage.require_shunt(move)
    if rule.others:
        move.details["on"] = tuple(target for target in move.targets if target != move.who)
    if rule.default and not move.details.words("pick"):
        move.details["pick"] = (rule.default,)
    for key in [key for key in rule.needs if not move.details.get(key)]:
        lacking = Input(key, blank=_BLANKS.get(key, ""))
        raise Refused(
            f"{rule.title} needs {key}={listed(SCORES, 'or') if key == 'stat' else lacking.blank}.",
            Hint("As in", move.play.intent.verb, pc, rule.id, lacking),
            wants=gear.wants(pc.carried) if key == "with" else [lacking],
        )
    if (item := item_of(move)) and not item.carried:
        hint = Hint("Fetch it", "set", item.carried, True)
        move.play.require(False, "carried", f"{item.name} isn't being carried.", hint)
    if move.is_rolled and situation(move).boosts("no-roll"):
        move.is_rolled = False


def _use(move: MoveInPlay) -> None:
    if "roll" in move.rule.verbs and (sure := situation(move).boosts("no-roll")):
        move.use("strong")
        move.play.remark(f"{sure[0].title}: no roll is needed.")
    else:
        move.use()


def _read_the_dice(move: MoveInPlay) -> None:
    if move.rolled and appetites.is_complicated(move.rolled):
        move.play.remark("The d6 beat the d8, so the appetite brings a complication.")
    if move.rolled and move.rolled.reading == rolling.NO_MISS.name and 0 < move.total_or_zero < 7:
        for boost in situation(move).boosts("no-miss"):
            move.play.remark(f"{boost.title}: a 6- counts as a 7-9.")
    levels.pay_advisers(move)
    _count_a_miss(move)


def _count_a_miss(move: MoveInPlay) -> None:
    if move.outcome == "miss" and DungeonRules(move.play).miss_xp:
        levels.earn(maker_of(move), 1, levels.MISS)
    if move.outcome == "miss" and move.rule.does("damage"):
        # Dice held for the next attack on this foe have had their attack.
        held.drop(maker_of(move), lambda bonus: bonus.kind == held.DAMAGE_FORWARD and bonus.on in move.targets)


def _apply_bands(move: MoveInPlay) -> None:
    if (item := item_of(move)) and gear.is_thrown(move):
        item.carried.put(False, "thrown")
    held.expire(move)
    regular.apply_bands(move)


def _ask(move: MoveInPlay) -> None:
    menus.attempt_steps(move)
    extras.attempt(move)


def _add_reminders(move: MoveInPlay) -> None:
    now = situation(move)
    if move.rule.id != damage.PLAIN:
        move.reminders += now.reminders("hold", "picks")
    if move.outcome == "miss":
        move.reminders += now.reminders("no-miss")
    if "fed" not in now.words:
        move.reminders += now.reminders("rations")
    if damage.takes_bonuses(move):
        move.reminders += now.reminders("damage", "piercing")
    if menus.due(move, "heal"):
        move.reminders += now.reminders("heal")


REGULAR = Stages(
    needs=_check_needs,
    dice=rolling.dice,
    modifiers=rolling.modifiers,
    use=_use,
    fallen=_read_the_dice,
    bands=_apply_bands,
    questions=_ask,
    afterwards=_add_reminders,
)

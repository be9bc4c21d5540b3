"""Between the fights: camp, recovery, training and quests."""

from ledger.engine import MoveInPlay, Stages
from ledger.forms import Hint
from ledger.games.dungeon_world import companions, healing, health, held, journeys, menus
from ledger.games.dungeon_world.sheets import DungeonRules
from ledger.games.dungeon_world.situations import maker_of, situation
from ledger.kit import picks

_WEEK, _MONTH = 7, 30
_DAYS_A_DEBILITY, _DAYS_WITH_A_HEALER = 3, 2


def _make_camp(move: MoveInPlay) -> None:
    play, pc, now = move.play, maker_of(move), situation(move)
    half = (pc.hp_max.value + (DungeonRules(play).camp_rounding.value == "up")) // 2
    cost = 0 if "fed" in now.words or journeys.lives_off_the_land(pc) else max(0, 1 + now.amount("rations"))
    is_hungry = pc.rations.value < cost
    pc.rations.drain(min(cost, pc.rations.value))
    if is_hungry:
        play.remark(f"{pc.name} has no ration, so any healing is up to the GM.")
    if pc.hp.room and "sleepless" not in now.words:
        if is_hungry:
            play.hint(Hint("To allow it", "heal", pc, half))
        else:
            health.restore(pc, min(half, pc.hp.room))
    companions.rest(pc)
    journeys.arrive(play)
    held.stand_down(pc)
    if pc.xp.value >= pc.level_cost:
        play.hint(Hint(f"{pc.name} can level up here; for the choices", "review"))
    if move.who == play.intent.who[-1]:
        healing.close_camp(move)


def _recover(move: MoveInPlay) -> None:
    pc = maker_of(move)
    health.restore(pc, pc.hp.room)
    companions.rest(pc)
    held.stand_down(pc)
    move.attempt("convalesce")


def convalesce(move: MoveInPlay) -> None:
    play, pc, days = move.play, maker_of(move), move.details.number("days", 1)
    each = _DAYS_WITH_A_HEALER if "healer" in move.details.words("when") else _DAYS_A_DEBILITY
    count, named, marked = days // each, move.details.words("pick"), pc.marked_debilities
    if len(play.intent.who) > 1:
        named = move.details["pick"] = tuple(debility for debility in named if debility in marked)
    if len(named) > count and play.typed("pick"):
        reason = f"It takes {each} days to clear a debility, so {days} will clear {count}, not {len(named)}."
        play.require(False, "picks", reason, f"Rest longer: days={each * len(named)}")
        count = len(named)
    for debility in marked if not named and count >= len(marked) else picks.choose(move, marked, count):
        pc.flag_named(debility).clear()


def _bolster(move: MoveInPlay) -> None:
    days = move.details.number("days", _WEEK)
    move.play.require(days >= _WEEK, "days", f"Bolster takes at least {_WEEK} days, not {days}.")
    maker_of(move).preparation.mark(3 if days >= _MONTH else 1)


IRREGULAR = {
    "camp": Stages(step=_make_camp),
    "recover": Stages(step=_recover),
    "bolster": Stages(step=_bolster),
    "quest": Stages(step=lambda move: maker_of(move).quest_terms.put(menus.choose(move))),
}

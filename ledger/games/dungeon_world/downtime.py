"""Between the fights: camp, recovery, training, prayer and quests."""

from ledger.games.dungeon_world import companions, health, journeys, picks
from ledger.games.dungeon_world.characters import Character
from ledger.games.dungeon_world.passives import situation
from ledger.rules.move import MoveInPlay

_WEEK, _MONTH = 7, 30
_DAYS_A_DEBILITY, _DAYS_WITH_A_HEALER = 3, 2


def make_camp(move: MoveInPlay) -> None:
    play, now, who = move.play, situation(move), move.who
    most = now.owner.number("hp.max")
    half = (most + (play.word("rules.camp-rounding") == "up")) // 2
    cost = 0 if "fed" in now.words else max(0, 1 + now.amount("rations"))
    hungry = now.owner.number("rations") < cost
    play.drain(f"{who}.rations", min(cost, now.owner.number("rations")))
    if hungry:
        play.remark(f"{move.name} has no ration, so any healing is up to the GM.")
    if "sleepless" not in now.words and (missing := play.room(f"{who}.hp")):
        if hungry:
            play.hint(f"To allow it: tally heal {who} {half}")
        else:
            health.restore(play, who, min(half, missing))
    companions.rest(play, who)
    journeys.arrive(play)
    if now.owner.number("xp") >= now.owner.level_cost:
        play.hint(f"{move.name} can level up here; for the choices: tally review")


def recover(move: MoveInPlay) -> None:
    health.restore(move.play, move.who, move.play.room(f"{move.who}.hp"))
    companions.rest(move.play, move.who)
    move.attempt("convalesce")


def convalesce(move: MoveInPlay) -> None:
    play, marked, days = move.play, Character(move.play, move.who).debilities, move.details.number("days", 1)
    each = _DAYS_WITH_A_HEALER if "healer" in move.details.words("when") else _DAYS_A_DEBILITY
    count, named = days // each, move.details.words("pick")
    if len(play.intent.who) > 1:
        named = move.details["pick"] = tuple(debility for debility in named if debility in marked)
    if len(named) > count and play.typed("pick"):
        reason = f"It takes {each} days to clear a debility, so {days} will clear {count}, not {len(named)}."
        play.require(False, "picks", reason, f"Rest longer: days={each * len(named)}")
        count = len(named)
    for debility in marked if not named and count >= len(marked) else move.choose(marked, count):
        play.clear(f"{move.who}.{debility}")


def bolster(move: MoveInPlay) -> None:
    days = move.details.number("days", _WEEK)
    move.play.require(days >= _WEEK, "days", f"Bolster takes at least {_WEEK} days, not {days}.")
    move.play.mark(f"{move.who}.preparation", 3 if days >= _MONTH else 1)


def commune(move: MoveInPlay) -> None:
    level = max(1, move.play.number(f"{move.who}.cleric-level"))
    move.play.remark(f"New spells: {level + 1} levels in all, none above level {level}, and the rotes.")


def quest(move: MoveInPlay) -> None:
    move.play.put(f"{move.who}.quest-terms", picks.choose(move))

"""XP earns levels, and `advance` takes them one at a time."""

from collections.abc import Collection

from ledger.engine import MoveInPlay, NumberCell, Owed, Play
from ledger.errors import Refused
from ledger.events import Advanced
from ledger.forms import AMOUNT, Hint, Input
from ledger.games.ryuutama import maxima
from ledger.games.ryuutama.schema import SEASONS, STATS, STATUSES, Level
from ledger.games.ryuutama.sheets import SIZES, Traveller, stepped
from ledger.kit import picks
from ledger.model import Scope, Table
from ledger.values import listed

ADVANCE = "advance"  # what an owed stat or pick is filed under, in place of a move
MOST_POINTS = 100  # that one level may put on HP, or on MP


def ladder(table: Table) -> list[Level]:
    return sorted(table.game.rules("level", Level).values(), key=lambda level: level.xp)


Traveller.level.worked_out(lambda pc: max(1, sum(rung.xp <= pc.xp.value for rung in ladder(pc.table))))
Traveller.advances.worked_out(lambda pc: max(0, pc.level.value - 1 - pc.taken.value))


@Traveller.xp.on_spend
def _spend_xp(pc: Traveller, xp: NumberCell, amount: int) -> None:
    hint = Hint("To take some back", "clear", xp, AMOUNT)
    pc.play.require(False, "spend-xp", "XP is never spent: it only adds up.", hint)
    xp.drain(amount)


def _lists(table: Table) -> dict[str, Collection[str]]:
    """The lists of the sheet that a level may add to, each with its words."""
    ids = table.game.ids
    specialities = ids("terrain", "weather")
    return {
        "speciality": specialities,
        "immunity": STATUSES,
        "class": ids("class"),
        "type": ids("type"),
        "season": SEASONS,
    }


def every_pick(scope: Scope) -> list[str]:
    return list(dict.fromkeys(word for words in _lists(scope.table).values() for word in words))


def open_picks(pc: Traveller, name: str) -> list[str]:
    """Only a type may be taken twice."""
    return [word for word in _lists(pc.table)[name] if name == "type" or word not in pc.list_named(name)]


def can_rise(pc: Traveller) -> list[str]:
    return [stat for stat in STATS if pc.number_named(stat).value < SIZES[-1]]


def _offer(pc: Traveller, rung: Level) -> Hint:
    """A stat or a pick with nothing left to choose is left out."""
    shares = [str(points) for points in range(min(rung.points, MOST_POINTS) + 1)]
    choices = []
    if rung.stat and (stats := can_rise(pc)):
        choices.append(Input("stat", stats))
    if rung.pick and (words := open_picks(pc, rung.pick)):
        choices.append(Input("pick", words, rung.pick.upper()))
    terms = (f"{each.placeholder} is {listed(each.choices, 'or')}" for each in choices)
    text = "; ".join([f"{rung.title}: HP and MP add up to {rung.points}", *terms])
    return Hint(text, "advance", pc, Input("hp", shares), Input("mp", shares), *choices)


def offers(table: Table, who: str) -> list[Hint]:
    pc = Traveller(table, who)
    return [_offer(pc, ladder(table)[pc.taken.value + 1])] if pc.exists and pc.advances and pc.in_play else []


def advance(play: Play, who: str) -> None:
    pc, rungs = Traveller(play, who), ladder(play)
    if not pc.exists:
        raise Refused(f"Only a player character takes levels, and {pc.name} isn't one.")
    if (number := pc.taken.value + 2) > len(rungs):
        raise Refused(f"{pc.name} has taken all {len(rungs)} levels.")
    rung = rungs[number - 1]
    reason = f"{pc.name} has {pc.xp.value} XP, and level {number} takes {rung.xp}."
    play.require(pc.advances, "xp", reason, Hint("See what the session earned", "review"))

    usage = Hint("Type it as", _offer(pc, rung).form)
    hp, mp = play.details.number("hp"), play.details.number("mp")
    reason = f"Level {number} shares {rung.points} points between HP and MP, not {hp + mp}."
    play.require(hp + mp == rung.points, "points", reason, usage, wants=usage.form.inputs)
    play.emit(Advanced(who, f"level {number}"))
    pc.taken.fill(1)
    pc.hp_extra.fill(hp)
    pc.mp_extra.fill(mp)
    stat, word = play.details.word("stat"), play.details.word("pick")
    play.require(rung.stat or not stat, "stat", f"{rung.title} raises no stat.", usage)
    play.require(rung.pick or not word, "pick", f"{rung.title} has nothing to pick.", usage)
    taking = MoveInPlay(play, who, play.game.move(ADVANCE), {"stat": stat} if stat else {})
    if rung.stat or stat:
        taking.attempt("raise-stat")
    if rung.pick:
        taking.passed_to(who, {"list": rung.pick, "pick": (word,) if word else ()}).attempt("learn")
    play.hint(rung.text)


def raise_stat(move: MoveInPlay) -> None:
    pc = Traveller(move.play, move.who)
    rising = can_rise(pc)
    if stat := move.details.word("stat"):
        size = pc.number_named(stat)
        reason = f"{pc.name}'s {stat.upper()} is already a d{size.value}."
        move.play.require(stat in rising, "top-die", reason, f"Still able to rise: {listed(rising)}.")
        maxima.keep_the_start(pc, stat)
        size.put(stepped(size.value, 1))
    elif rising:
        raise Owed("stat", "a stat to raise for good", Input("stat", rising, bare=True))


def learn(move: MoveInPlay) -> None:
    """A word for one of the sheet's lists: a speciality, an immunity, a class, a type or a season."""
    pc, name = Traveller(move.play, move.who), move.details.word("list")
    words = picks.choose(move, open_picks(pc, name), what=name, text=f"a new {name}", blank=name.upper())
    pc.list_named(name).include(*(word for word in words if word in _lists(move.play)[name]))

"""XP earns levels, and `advance` takes them one at a time."""

from collections.abc import Collection

from ledger.errors import Refused
from ledger.events import Advanced
from ledger.games.ryuutama.schema import SEASONS, STATS, STATUSES, Level
from ledger.games.ryuutama.traveller import SIZES, Traveller, stepped
from ledger.rules.asks import Owed
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.review import Offer
from ledger.rules.shapes import Scope
from ledger.rules.table import Table
from ledger.values import listed

ADVANCE = "advance"  # what an owed stat or pick is filed under, in place of a move
PICKS = ("speciality", "immunity", "class", "type", "season")


def ladder(table: Table) -> list[Level]:
    return sorted(table.game.rules("level", Level).values(), key=lambda level: level.xp)


def level(table: Table, pc: str) -> int:
    return max(1, sum(rung.xp <= table.number(f"{pc}.xp") for rung in ladder(table)))


def waiting(table: Table, pc: str) -> int:
    return max(0, level(table, pc) - 1 - table.number(f"{pc}.taken"))


def _words_for(table: Table, pick: str) -> Collection[str]:
    match pick:
        case "speciality":
            return table.game.ids("terrain", "weather")
        case "immunity":
            return STATUSES
        case "season":
            return SEASONS
    return table.game.ids(pick)


def every_pick(scope: Scope) -> list[str]:
    return list(dict.fromkeys(word for pick in PICKS for word in _words_for(scope.table, pick)))


def _open_picks(traveller: Traveller, pick: str) -> list[str]:
    """Only a type may be taken twice."""
    held = () if pick == "type" else traveller.words(pick)
    return [word for word in _words_for(traveller.table, pick) if word not in held]


def _can_rise(traveller: Traveller) -> list[str]:
    return [stat for stat in STATS if traveller.number(stat) < SIZES[-1]]


def _command(pc: str, rung: Level) -> str:
    stat, pick = " stat=STAT" * rung.stat, f" pick={rung.pick.upper()}" * bool(rung.pick)
    return f"advance {pc} hp=HP mp=MP{stat}{pick}"


def offers(table: Table, pc: str) -> list[Offer]:
    if not waiting(table, pc):
        return []
    traveller = Traveller(table, pc)
    rung = ladder(table)[traveller.number("taken") + 1]
    terms = [f"{rung.title}: HP and MP add up to {rung.points}"]
    if rung.stat:
        terms.append(f"STAT is {listed(_can_rise(traveller), 'or')}")
    if rung.pick:
        terms.append(f"{rung.pick.upper()} is {listed(_open_picks(traveller, rung.pick), 'or')}")
    return [Offer("; ".join(terms), _command(pc, rung))]


def advance(play: Play, who: str) -> None:
    traveller, rungs = Traveller(play, who), ladder(play)
    if not traveller.is_pc:
        raise Refused(f"Only a player character takes levels, and {traveller.name} isn't one.")
    number = traveller.number("taken") + 2
    if number > len(rungs):
        raise Refused(f"{traveller.name} has taken all {len(rungs)} levels.")
    rung = rungs[number - 1]
    reason = f"{traveller.name} has {traveller.number('xp')} XP, and level {number} takes {rung.xp}."
    play.require(waiting(play, who), "xp", reason, "See what the session earned: tally review")

    usage = f"Type it as: tally {_command(who, rung)}"
    hp, mp = play.details.number("hp"), play.details.number("mp")
    reason = f"Level {number} shares {rung.points} points between HP and MP, not {hp + mp}."
    play.require(hp + mp == rung.points, "points", reason, usage)
    play.emit(Advanced(who, f"level {number}"))
    play.fill(traveller.path("taken"), 1)
    play.fill(traveller.path("hp.extra"), hp)
    play.fill(traveller.path("mp.extra"), mp)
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
    traveller = Traveller(move.play, move.who)
    rising = _can_rise(traveller)
    if stat := move.details.word("stat"):
        size = traveller.number(stat)
        reason = f"{traveller.name}'s {stat.upper()} is already a d{size}."
        move.play.require(stat in rising, "top-die", reason, f"Still able to rise: {listed(rising)}.")
        move.play.put(traveller.path(stat), stepped(size, 1))
    elif rising:
        raise Owed("stat", "a stat to raise for good", "STAT", rising, wanted=1)


def learn(move: MoveInPlay) -> None:
    """A word for one of the sheet's lists: a speciality, an immunity, a class, a type or a season."""
    traveller, pick = Traveller(move.play, move.who), move.details.word("list")
    try:
        words = move.choose(_open_picks(traveller, pick), 1, what=pick)
    except Owed as owed:
        owed.text, owed.example = f"a new {pick}", pick.upper()
        raise
    move.play.include(traveller.path(pick), [word for word in words if word in _words_for(move.play, pick)])

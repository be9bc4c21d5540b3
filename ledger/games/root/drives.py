"""A drive pays an advance, once a session. A nature clears exhaustion, as often as it is met."""

from ledger.events import Fulfilled
from ledger.games.root import connections
from ledger.games.root.schema import Drive, Nature
from ledger.games.root.words import Subject
from ledger.rules.fields import Field
from ledger.rules.play import Play
from ledger.rules.table import Table
from ledger.values import listed


def held(table: Table, who: str) -> list[Drive]:
    known = table.game.rules("drive", Drive)
    return [known[drive] for drive in table.words(f"{who}.drives") if drive in known]


def has_paid(table: Table, who: str, drive: str) -> bool:
    return drive in table.words(f"{who}.fulfilled")


def is_too_new(table: Table, who: str, drive: str) -> bool:
    return drive in table.words(f"{who}.session.swapped-in") and not table.flag("rules.swapped-drive-pays")


def subject_field(drive: Drive) -> Field:
    return Field(drive.id, Subject(), group="Playbook")


def fulfil(play: Play, who: str, goal: str) -> None:
    if goal in (*play.words(f"{who}.drives"), *play.game.ids("drive")) and goal != play.word(f"{who}.nature"):
        _fulfil_drive(play, who, play.game.rule("drive", goal, Drive))
    else:
        _fulfil_nature(play, who, goal)


def pay_unasked(play: Play, who: str, occasion: str) -> None:
    if not play.flag("rules.auto-drives"):
        return
    for drive in held(play, who):
        if drive.auto == occasion and not (has_paid(play, who, drive.id) or is_too_new(play, who, drive.id)):
            _pay(play, who, drive)


def _fulfil_drive(play: Play, who: str, drive: Drive) -> None:
    name, own = play.name(who), play.words(f"{who}.drives")
    lacks = f"{name} doesn't have the drive {drive.title}."
    play.require(drive.id in own, "drive", lacks, f"{name}'s drives: {listed(own)}.")
    paid = f"{drive.title} has already paid {name} this session."
    play.require(not has_paid(play, who, drive.id), "once", paid, "See where: tally review")
    new = f"{name} has only just swapped {drive.title} in; it pays from the next session."
    play.require(not is_too_new(play, who, drive.id), "swapped-in", new)
    _pay(play, who, drive)


def _pay(play: Play, who: str, drive: Drive) -> None:
    play.emit(Fulfilled(who, drive.id))
    play.include(f"{who}.fulfilled", [drive.id], drive.title)
    play.fill(f"{who}.advances", 1, drive.title)


def _fulfil_nature(play: Play, who: str, goal: str) -> None:
    name, own = play.name(who), play.word(f"{who}.nature")
    if goal not in ("nature", own):
        title = play.game.rule("nature", goal, Nature).title
        play.require(False, "nature", f"{name}'s nature is {own or 'not set'}, not {title}.")
    play.emit(Fulfilled(who, "nature"))
    play.clear(f"{who}.exhaustion", None, "nature")
    for ally in play.details.words("ally"):
        connections.expect(play, ally, "family", who)
        play.clear(f"{ally}.exhaustion", None, "Family")

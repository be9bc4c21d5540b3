"""A drive pays an advance, once a session. A nature clears exhaustion, as often as it is met."""

from ledger.engine import Play
from ledger.events import Fulfilled
from ledger.forms import Hint, Input
from ledger.games.root import connections, vagabonds
from ledger.games.root.schema import Drive, Nature
from ledger.games.root.sheets import HouseRules, Vagabond
from ledger.values import listed


def is_too_new(pc: Vagabond, drive: Drive) -> bool:
    return drive.id in pc.swapped_in and not HouseRules(pc.table).swapped_drive_pays


def unpaid(pc: Vagabond) -> list[Drive]:
    """Those of their drives that can still pay this session."""
    known = pc.game.rules("drive", Drive)
    held = (known[drive] for drive in pc.drives.value if drive in known)
    return [drive for drive in held if drive.id not in pc.fulfilled and not is_too_new(pc, drive)]


def naming(pc: Vagabond, drive: Drive, text: str) -> Hint:
    """How to give a drive its subject."""
    return Hint(text, "set", pc.word_named(drive.id), Input("name"))


def fulfil(play: Play, who: str, goal: str) -> None:
    pc = vagabonds.expect(play, who, "has a nature and drives")
    if goal in (*pc.drives.value, *play.game.ids("drive")) and goal != pc.nature.value:
        _fulfil_drive(pc, play.game.rule("drive", goal, Drive))
    else:
        _fulfil_nature(pc, goal)


def pay_unasked(pc: Vagabond, occasion: str) -> None:
    if HouseRules(pc.table).auto_drives:
        for drive in unpaid(pc):
            if drive.auto == occasion:
                _pay(pc, drive)


def _fulfil_drive(pc: Vagabond, drive: Drive) -> None:
    lacks = f"{pc.name} doesn't have the drive {drive.title}."
    pc.play.require(drive.id in pc.drives, "drive", lacks, f"{pc.name}'s drives: {listed(pc.drives.value)}.")
    paid = f"{drive.title} has already paid {pc.name} this session."
    pc.play.require(drive.id not in pc.fulfilled, "once", paid, Hint("See where", "review"))
    new = f"{pc.name} has only just swapped {drive.title} in; it pays from the next session."
    pc.play.require(not is_too_new(pc, drive), "swapped-in", new)
    _pay(pc, drive)


def _pay(pc: Vagabond, drive: Drive) -> None:
    pc.play.emit(Fulfilled(pc.path, drive.id))
    pc.fulfilled.include(drive.id, cause=drive.title)
    pc.advances.fill(1, drive.title)


def _fulfil_nature(pc: Vagabond, goal: str) -> None:
    play, own = pc.play, pc.nature.value
    if goal not in ("nature", own):
        title = play.game.rule("nature", goal, Nature).title
        play.require(False, "nature", f"{pc.name}'s nature is {own or 'not set'}, not {title}.")
    play.emit(Fulfilled(pc.path, "nature"))
    pc.exhaustion.clear(None, "nature")
    for ally in (Vagabond(play, ally) for ally in play.details.words("ally")):
        connections.expect(ally, "family", pc.path)
        ally.exhaustion.clear(None, "Family")

"""A delve: the level that the band is on, and the irregular moves made there."""

from collections.abc import Iterator

from ledger.engine import Check, MoveInPlay, NumberCell, Owed, Play, Stages, debts, picks_of
from ledger.errors import Refused
from ledger.events import Change, Face, Modifier
from ledger.forms import Hint
from ledger.games.root import travel
from ledger.games.root.sheets import Delve, Vagabond
from ledger.kit import picks
from ledger.model import Reading

FINDS = Reading("finds", total=len)  # each die is read alone, so the total only counts them
FIND = "find"  # the name of the step that spends them
_FACES = {"supplies": ("1", "2"), "repairs": ("3", "4"), "cache": ("5", "6"), "treasure": ("5", "6")}
_PREPARATION = 2  # depletion, and as much wear, for +1 to Delve Deeper


def offer_finds(play: Play) -> None:
    """Anyone in the band may spend the scavenge dice that are left."""
    for pc in play.present() if Delve(play).dice else ():
        MoveInPlay(play, pc, play.game.move("scavenge-for-resources"), {}).attempt(FIND)


def withdraw_spent_offers(play: Play, changes: list[Change]) -> None:
    dice = Delve(play).dice
    if any(change.path == dice.path for change in changes) and not dice:
        debts.cancel_where(play, lambda debt: debt.step == FIND)


def _search(move: MoveInPlay) -> Iterator[Modifier]:
    band = Vagabond.present(move.play)
    if any(pc.luck.value >= 2 for pc in band):
        yield Modifier("luck in the band", 1)
    if any(pc.injury.value >= 2 for pc in band):
        yield Modifier("injured", -1)


def _enter(move: MoveInPlay) -> None:
    """Even from level 1 of another ruin, this one is untouched."""
    Delve(move.play).level.put(1)
    _start_afresh(Delve(move.play))


def _press_forward(move: MoveInPlay) -> None:
    play, marks = move.play, travel.shares(move, "depletion") if "depletion" in move.details else {move.who: 1}
    play.require(sum(marks.values()) <= 1, "boxes:depletion", "Pressing forward costs 1 depletion, or 0 for a threat.")
    travel.pay(move, depletion=marks)
    if not marks:
        play.remark("Nobody pays, so a threat strikes.")


def _is_prepared(move: MoveInPlay) -> bool:
    return any(count for track in ("depletion", "wear") for count in move.details.boxes(track).values())


def _prepare_to_delve(move: MoveInPlay) -> None:
    if _is_prepared(move):
        given = {track: move.details[track] for track in ("depletion", "wear") if track in move.details}
        move.passed_to(move.who, given).attempt("preparation")


def pay_for_preparation(move: MoveInPlay) -> None:
    travel.pay(move, **travel.pool(move, ["depletion"], _PREPARATION), **travel.pool(move, ["wear"], _PREPARATION))


def _delve(move: MoveInPlay) -> Iterator[Modifier]:
    if not any(pc.injury for pc in Vagabond.present(move.play)):
        yield Modifier("unhurt", 1)
    if _is_prepared(move):
        yield Modifier("prepared", 1)


def _check_scavenge(move: MoveInPlay) -> None:
    play, delve = move.play, Delve(move.play)
    play.require(delve.level, "ruin", "The band isn't in a ruin.", Hint("If it is", "set", delve.level, 1))
    play.require(not delve.scavenged, "once", f"Level {delve.level.value} has been scavenged already.")
    if "total" in move.details or "mod" in move.details:
        raise Refused("Scavenging reads each die, so it has no total or modifier.", "Give the faces.")


def _scavenge_dice(move: MoveInPlay) -> Check:
    """There is no sum for a modifier to add to, so none counts."""
    count = Delve(move.play).level.value + move.details.number("safe") + Delve(move.play).maps.value
    return Check([Face(6)] * max(1, min(count, 10_000)), reading=FINDS)


def _scavenge(move: MoveInPlay) -> None:
    delve = Delve(move.play)
    delve.scavenged.put(True)
    delve.dice.put([str(face.value) for face in move.rolled.shown] if move.rolled else ())
    offer_finds(move.play)
    if move.details.words("pick"):
        move.attempt(FIND)


def spend_dice(move: MoveInPlay) -> None:
    """A step: each pick uses up a die that allows it, and the offer stands while any are left."""
    dice = Delve(move.play).dice
    if not (left := list(dice.value)):
        return
    allowed = [find for find, faces in _FACES.items() if any(face in left for face in faces)]
    if not move.details.words("pick"):
        raise Owed("pick", "a find, for one die", picks_of(allowed), optional=True)
    for find in picks.choose(move, allowed, len(left), least=1, repeatable=allowed, optional=True):
        die = next((face for face in left if face in _FACES.get(find, ())), "")
        if move.play.require(die, "dice", f"No scavenge die is left for {find}.", Hint("See them with", "get", dice)):
            left.remove(die)
        picks.take(move, [find])
    dice.put(left)
    move.passed_to(move.who).attempt(FIND)


def _pitch_camp(move: MoveInPlay) -> None:
    if watcher := move.details.word("watch"):
        travel.expect_present(move.play, watcher)
    travel.pay(move, depletion=travel.shares(move, "depletion"))


def _comforts(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier("depletion", sum(move.details.boxes("depletion").values()))
    if move.details.word("watch"):
        yield Modifier("watch", 1)


def _camp(move: MoveInPlay) -> None:
    """Everyone but the watcher rests, and picks for themselves."""
    resting = [pc for pc in move.play.present() if pc != move.details.word("watch") and move.outcome != "miss"]
    if move.who not in resting:
        move.refuse_stray("pick", f"{move.name} gets no rest from this camp.")
    for pc in resting:
        Vagabond(move.play, pc).exhaustion.clear()
        move.passed_to(pc, move.details if pc == move.who else {}).attempt("options")


def _hurry_out(move: MoveInPlay) -> None:
    if marks := travel.shares(move, "exhaustion"):
        is_everyone = marks == dict.fromkeys(move.play.present(), 1)
        reason = "The +1 costs everyone in the band 1 exhaustion."
        move.play.require(is_everyone, "boxes:exhaustion", reason, "Type it as exhaustion=all")
        travel.pay(move, exhaustion=marks)


def _retreat(move: MoveInPlay) -> Iterator[Modifier]:
    if any(move.details.boxes("exhaustion").values()):
        yield Modifier("exhaustion", 1)
    if any(pc.burdened for pc in Vagabond.present(move.play)):
        yield Modifier("burdened", -2)


def _start_afresh(delve: Delve) -> None:
    for cell in (delve.scavenged, delve.maps, delve.dice):
        cell.reset("new level")


@Delve.level.on_set
def _set_level(delve: Delve, level: NumberCell, value: int) -> None:
    before = level.value
    level.put(value)
    if level.value != before:
        _start_afresh(delve)


@Delve.level.on_mark
def _descend(delve: Delve, level: NumberCell, levels: int) -> None:
    level.set(level.value + levels)


@Delve.level.on_clear
def _climb(delve: Delve, level: NumberCell, levels: int | None) -> None:
    level.set(0 if levels is None else max(0, level.value - levels))


IRREGULAR = {
    "search": Stages(modifiers=_search, result=_enter),
    "press-forward": Stages(result=_press_forward),
    "delve": Stages(needs=_prepare_to_delve, modifiers=_delve),
    "scavenge": Stages(needs=_check_scavenge, dice=_scavenge_dice, step=_scavenge),
    "camp": Stages(needs=_pitch_camp, modifiers=_comforts, step=_camp),
    "retreat": Stages(needs=_hurry_out, modifiers=_retreat),
}

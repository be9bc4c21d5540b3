"""A delve: the level that the band is on, and the irregular moves made there."""

from collections.abc import Iterator

from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.games.root import equipment, travel
from ledger.games.root.schema import Irregular
from ledger.games.root.words import refuse_stray
from ledger.rules.asks import Owed, asks
from ledger.rules.fields import Field, Kind
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check, Reading
from ledger.rules.shapes import Flag, Many, Number
from ledger.rules.table import Table
from ledger.values import Value

FINDS = Reading("finds", total=len)  # each die is read alone, so the total only counts them
_FACES = {"supplies": ("1", "2"), "repairs": ("3", "4"), "cache": ("5", "6"), "treasure": ("5", "6")}
_PREPARATION = 2  # depletion, and as much wear, for +1 to Delve Deeper
_SCAVENGE = "scavenge-for-resources"


def offer_finds(play: Play) -> None:
    """Anyone in the band may spend the scavenge dice that are left."""
    for pc in play.present() if play.words("party.dice") else ():
        MoveInPlay(play, pc, play.game.move(_SCAVENGE), {}).attempt("find")


def withdraw_spent_offers(play: Play) -> None:
    if not play.private("party.dice"):
        for ask in asks(play):
            if ask.step == "find":
                play.keep(ask.path, None)


def _each(table: Table, name: str) -> list[int]:
    return [table.number(f"{pc}.{name}") for pc in table.present()]


def _search(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier("luck in the band", int(any(luck >= 2 for luck in _each(move.play, "luck"))))
    yield Modifier("injured", -any(injury >= 2 for injury in _each(move.play, "injury")))


def _enter(move: MoveInPlay) -> None:
    """Even from level 1 of another ruin, this one is untouched."""
    move.play.put("party.level", 1)
    _start_afresh(move.play)


def _press_forward(move: MoveInPlay) -> None:
    play = move.play
    marks = travel.boxes(move, "depletion") if "depletion" in move.details else {f"{move.who}.depletion": 1}
    play.require(sum(marks.values()) <= 1, "boxes:depletion", "Pressing forward costs 1 depletion, or 0 for a threat.")
    travel.pay(move, marks)
    if not marks:
        play.remark("Nobody pays, so a threat strikes.")


def _is_prepared(move: MoveInPlay) -> bool:
    return any(count for track in ("depletion", "wear") for count in move.details.boxes(track).values())


def _prepare_to_delve(move: MoveInPlay) -> None:
    if _is_prepared(move):
        shares = {track: move.details[track] for track in ("depletion", "wear") if track in move.details}
        move.passed_to(move.who, shares).attempt("preparation")


def pay_for_preparation(move: MoveInPlay) -> None:
    travel.pay(move, travel.pool(move, ["depletion"], _PREPARATION) | travel.pool(move, ["wear"], _PREPARATION))


def _delve(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier("unhurt", int(not any(_each(move.play, "injury"))))
    yield Modifier("prepared", int(_is_prepared(move)))


def _check_scavenge(move: MoveInPlay) -> None:
    play, level = move.play, move.play.number("party.level")
    play.require(level, "ruin", "The band isn't in a ruin.", "If it is: tally set party.level 1")
    play.require(not play.flag("party.scavenged"), "once", f"Level {level} has been scavenged already.")
    if "total" in move.details or "mod" in move.details:
        raise Refused("Scavenging reads each die, so it has no total or modifier.", "Give the faces.")


def _scavenge_dice(move: MoveInPlay) -> Check:
    count = move.play.number("party.level") + move.details.number("safe") + move.play.number("party.maps")
    return Check([Face(6)] * max(1, min(count, 10_000)), reading=FINDS)


def _scavenge(move: MoveInPlay) -> None:
    play = move.play
    play.put("party.scavenged", True)
    play.put("party.dice", tuple(str(face.value) for face in move.rolled.shown) if move.rolled else ())
    offer_finds(play)
    if move.details.words("pick"):
        move.attempt("find")


def spend_dice(move: MoveInPlay) -> None:
    """A step: each pick uses up a die that allows it, and the offer stands while any are left."""
    play, left = move.play, list(move.play.words("party.dice"))
    allowed = [find for find, faces in _FACES.items() if any(face in left for face in faces)]
    if not left:
        return
    if not move.details.words("pick"):
        raise Owed("pick", "a find, for one die", options=allowed, wanted=1, optional=True)
    for find in move.choose(allowed, len(left), least=1, repeatable=allowed, optional=True):
        die = next((face for face in left if face in _FACES.get(find, ())), None)
        if play.require(die, "dice", f"No scavenge die is left for {find}.", "See them with: tally get party.dice"):
            left.remove(str(die))
        move.take([find])
    play.put("party.dice", tuple(left))
    move.passed_to(move.who).attempt("find")


def _pitch_camp(move: MoveInPlay) -> None:
    play, watcher = move.play, move.details.word("watch")
    if watcher:
        play.require(watcher in play.present(), f"band:{watcher}", f"{play.name(watcher)} isn't with the band.")
    travel.pay(move, travel.boxes(move, "depletion"))


def _comforts(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier("depletion", sum(move.details.boxes("depletion").values()))
    yield Modifier("watch", int(bool(move.details.word("watch"))))


def _camp(move: MoveInPlay) -> None:
    """Everyone but the watcher rests, and picks for themselves."""
    play = move.play
    resting = [pc for pc in play.present() if pc != move.details.word("watch") and move.outcome != "miss"]
    if move.who not in resting:
        refuse_stray(move, "pick", f"{move.name} gets no rest from this camp.")
    for pc in resting:
        play.clear(f"{pc}.exhaustion")
        move.passed_to(pc, move.details if pc == move.who else {}).attempt("options")


def _hurry_out(move: MoveInPlay) -> None:
    if marks := travel.boxes(move, "exhaustion"):
        everyone = {f"{pc}.exhaustion": 1 for pc in move.play.present()}
        reason = "The +1 costs everyone in the band 1 exhaustion."
        move.play.require(marks == everyone, "boxes:exhaustion", reason, "Type it as exhaustion=all")
        travel.pay(move, marks)


def _retreat(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier("exhaustion", int(any(move.details.boxes("exhaustion").values())))
    yield Modifier("burdened", -2 * any(equipment.is_burdened(move.play, pc) for pc in move.play.present()))


def _start_afresh(play: Play) -> None:
    for name in ("scavenged", "maps", "dice"):
        play.put(f"party.{name}", None, "new level")


def _set_level(play: Play, path: str, level: Value) -> None:
    before = play.number(path)
    play.put(path, level)
    if play.number(path) != before:
        _start_afresh(play)


def _climb(play: Play, path: str, levels: int | None) -> None:
    _set_level(play, path, 0 if levels is None else max(0, play.number(path) - levels))


PARTY = Kind(
    "party",
    (
        Field(
            "level",
            set=_set_level,
            mark=lambda play, path, levels: _set_level(play, path, play.number(path) + levels),
            clear=_climb,
            label="ruin level",
            group="Ruin",
            status=True,
        ),
        Field("scavenged", Flag(), group="Ruin", status=True, quiet=True),
        Field("maps", group="Ruin", pool=True),
        Field("dice", Many(Number(1, 6), ordered=True), label="scavenge dice", group="Ruin", status=True),
        Field("finds", derive=lambda table, _: len(table.words("party.dice")), group="Ruin", pool=True),
    ),
)
IRREGULAR = {
    "search": Irregular(modifiers=_search, result=_enter),
    "press-forward": Irregular(result=_press_forward),
    "delve": Irregular(prepare=_prepare_to_delve, modifiers=_delve),
    "scavenge": Irregular(prepare=_check_scavenge, dice=_scavenge_dice, step=_scavenge),
    "camp": Irregular(prepare=_pitch_camp, modifiers=_comforts, step=_camp),
    "retreat": Irregular(prepare=_hurry_out, modifiers=_retreat),
}

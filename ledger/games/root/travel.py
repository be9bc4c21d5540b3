"""The band on the road: paces, the marks that it shares out, and arriving."""

from collections.abc import Iterator, Sequence

from ledger.errors import Refused
from ledger.events import Modifier
from ledger.games.root import drives, equipment, harm
from ledger.games.root.schema import TRACKS, Pace, rule_of
from ledger.games.root.words import objects, refuse_stray
from ledger.rules.asks import Owed
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect
from ledger.values import listed


def boxes(move: MoveInPlay, track: str) -> dict[str, int]:
    """A box list, by path. Only those who are with the band can pay."""
    play = move.play
    holders = harm.wear_boxes(move) if track == "wear" else move.details.boxes(track, move.who)
    for holder in holders:
        who = equipment.owner(holder)
        play.require(who in play.present(), f"band:{who}", f"{play.name(who)} isn't with the band.")
        if track == "wear":
            equipment.expect_whole(play, holder)
    return {f"{holder}.{track}": count for holder, count in holders.items() if count}


def pay(move: MoveInPlay, marks: dict[str, int]) -> None:
    for path, count in marks.items():
        move.play.pay(path, count)


def pool(move: MoveInPlay, tracks: Sequence[str], size: int) -> dict[str, int]:
    """Inside a step: `size` marks on these tracks, shared out as the box lists say."""
    marks = {path: count for track in tracks for path, count in boxes(move, track).items()}
    given, wanted = sum(marks.values()), f"{size} {listed(tracks, 'or')}"
    example = f"{tracks[0]}={'ITEM' if tracks[0] == 'wear' else 'WHO'}" + (f":{size}" if size > 1 else "")
    typed = next((track for track in tracks if track in move.details), "")
    reason = f"The band shares out {wanted}, not {given}."
    if given == size or (typed and objects(move.play, typed, f"boxes:{tracks[0]}", reason, f"Type it as {example}")):
        return marks
    for track in tracks:
        move.details.pop(track, None)
    raise Owed(tracks[0], f"{wanted}, shared out as the band likes", example)


def set_out(move: MoveInPlay) -> None:
    """Pay for the pace. Whatever the band hasn't shared out yet is owed, and the roll goes ahead."""
    pace = _pace(move)
    takes = (*pace.pool, *(("injury", "wear") if pace.flight else ()))
    for track in (*TRACKS, "wear"):
        if track not in takes:
            refuse_stray(move, track, f"That pace shares out no {track}.")
    move.apply(pace.effects)
    if pace.flight:
        _flee(move, pace.flight)
    if takes:
        # The pool is as large as the band that set out, whoever is left when it is paid.
        shares = {key: move.details[key] for key in ("pace", *takes) if key in move.details}
        move.passed_to(move.who, {**shares, "band": len(move.play.present())}).attempt("pace")


def modifiers(move: MoveInPlay) -> Iterator[Modifier]:
    yield Modifier(move.details.word("pace"), _pace(move).bonus)


def share_out(move: MoveInPlay) -> None:
    """A step: the marks of a pace that the band has to place."""
    pace = _pace(move)
    marks = pool(move, pace.pool, pace.size or move.details.number("band")) if pace.pool else {}
    pay(move, marks | (_battered_gear(move, pace.flight) if pace.flight else {}))


def _pace(move: MoveInPlay) -> Pace:
    paces = rule_of(move).paces
    if (pace := paces.get(move.details.word("pace"))) is None:
        choices = (f"pace={name} ({pace.bonus:+}): {pace.text}" for name, pace in paces.items())
        raise Refused(f"{move.rule.title} needs a pace.", *choices)
    return pace


def _flee(move: MoveInPlay, cost: int) -> None:
    hurt = boxes(move, "injury")
    reason = f"Whoever takes injury in place of exhaustion takes {cost}."
    move.play.require(set(hurt.values()) <= {cost}, "boxes:injury", reason, f"Type it as injury=WHO:{cost}")
    pay(move, hurt | {f"{pc}.exhaustion": cost for pc in move.play.present() if f"{pc}.injury" not in hurt})


def _battered_gear(move: MoveInPlay, cost: int) -> dict[str, int]:
    """Everyone who has gear puts that much wear on it."""
    play, marks = move.play, boxes(move, "wear")
    carriers = [pc for pc in play.present() if equipment.gear(play, pc)]
    wanted = f"{cost} wear on the gear of {'each of ' * (len(carriers) > 1)}{listed(map(play.name, carriers))}"
    example = "wear=" + ",".join(f"{pc}.ITEM:{cost}" for pc in carriers)
    fair = all(sum(n for path, n in marks.items() if equipment.owner(path) == pc) == cost for pc in carriers)
    if fair or (marks and objects(play, "wear", "boxes:wear", f"Fleeing puts {wanted}.", f"Type it as {example}")):
        return marks
    move.details.pop("wear", None)
    raise Owed("wear", wanted, example)


def _arrive(move: MoveInPlay, effect: Effect) -> None:
    for pc in move.play.present():
        drives.pay_unasked(move.play, pc, "arrival")


EFFECTS = {"arrive": _arrive}

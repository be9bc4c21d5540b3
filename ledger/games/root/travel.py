"""The band on the road: paces, the marks that it shares out, and arriving."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product

from msgspec import structs

from ledger.engine import EffectKind, MoveInPlay, Owed, Play, Sheet, owner_of
from ledger.errors import Refused
from ledger.forms import Input
from ledger.games.root import drives, equipment, harm, lines
from ledger.games.root.schema import TRACKS, Pace, rule_of
from ledger.games.root.sheets import Equipment, Vagabond
from ledger.model import Effect, Table
from ledger.values import listed

Shares = Mapping[str, int]
"""Marks on one track, by the character or item that takes them."""

_MOST_WAYS = 24  # of sharing marks out that a form lists; any other may still be typed


def expect_present(play: Play, who: str) -> None:
    if who not in play.present():
        where = "isn't with the band" if play.in_play(who) else f"is {play.why_away(who)}"
        play.require(False, f"band:{who}", f"{play.name(who)} {where}.")


def shares(move: MoveInPlay, track: str) -> Shares:
    """The box list for a track. Only those who are with the band can pay."""
    holders = harm.wear_boxes(move) if track == "wear" else move.details.boxes(track, move.who)
    for holder in holders:
        expect_present(move.play, owner_of(holder))
        if track == "wear":
            equipment.expect_whole(Equipment(move.play, holder))
    return {holder: count for holder, count in holders.items() if count}


def pay(move: MoveInPlay, **by_track: Shares) -> None:
    for track, marks in by_track.items():
        for holder, count in marks.items():
            Sheet(move.play, holder).number_named(track).pay(count)


def pool(move: MoveInPlay, tracks: Sequence[str], size: int) -> dict[str, Shares]:
    """Inside a step: `size` marks on these tracks, shared out as the box lists say."""
    play, marks = move.play, {track: shares(move, track) for track in tracks}
    given, wanted = sum(sum(each.values()) for each in marks.values()), f"{size} {listed(tracks, 'or')}"
    blank = harm.box_blank("ITEM" if tracks[0] == "wear" else "WHO", size)
    typed = next((track for track in tracks if track in move.details), "")
    reason, hint = f"The band shares out {wanted}, not {given}.", f"Type it as {tracks[0]}={blank}"
    if given == size or (typed and play.objects(typed, f"boxes:{tracks[0]}", reason, hint)):
        return marks
    for track in tracks:
        move.details.pop(track, None)
    track = next((track for track in tracks if _ways(play, track, size)), tracks[0])
    box_list = _box_list(play, track, _ways(play, track, size), blank)
    raise Owed(tracks[0], f"{wanted}, shared out as the band likes", box_list)


def _ways(table: Table, track: str, size: int) -> list[Shares]:
    """Some ways to take that many marks: all on one holder who has the room, or dealt round the band."""
    band = Vagabond.present(table)
    if track == "wear":
        return [{item.path: size} for pc in band for item in pc.gear]
    rooms = {pc.path: pc.number_named(track).room for pc in band}
    dealt = [pc for turn in range(size) for pc, room in rooms.items() if room > turn][:size]
    alone: list[Shares] = [{pc: size} for pc, room in rooms.items() if room >= size]
    return [*alone, Counter(dealt)] if len(dealt) == size else []


def _box_list(table: Table, track: str, ways: Iterable[Shares], blank: str) -> Input:
    choices = {}
    for way in islice(ways, _MOST_WAYS):
        label = listed(f"{count} on {table.name(holder)}" for holder, count in way.items())
        choices[",".join(f"{holder}:{count}" for holder, count in way.items())] = label
    return Input(track, choices, blank)


def pace_of(move: MoveInPlay) -> Pace:
    paces = rule_of(move).paces
    if (pace := paces.get(move.details.word("pace"))) is None:
        choices = (f"pace={name} ({pace.bonus:+}): {pace.text}" for name, pace in paces.items())
        raise Refused(f"{move.rule.title} needs a pace.", *choices, wants=[Input("pace", [*paces])])
    return pace


def set_out(move: MoveInPlay) -> None:
    """Pay for the pace. Whatever the band hasn't shared out yet is owed, and the roll goes ahead."""
    pace = pace_of(move)
    for track in (*TRACKS, "wear"):
        if track not in pace.tracks:
            move.refuse_stray(track, f"That pace shares out no {track}.")
    move.apply(pace.effects)
    if pace.flight:
        _flee(move, pace.flight)
    if pace.tracks and not _waits_for_the_dice(move):
        _ask_for_shares(move, {})


def pay_on_arrival(move: MoveInPlay) -> None:
    """For a pool whose size a playbook move leaves to the outcome."""
    if rule_of(move).paces and pace_of(move).tracks and _waits_for_the_dice(move):
        line, size = lines.of(move), {}
        for boost in line.boosts("pool"):
            line.take_up(boost, f"the band shares out {boost.amount}.")
            size = {"size": boost.amount}
        _ask_for_shares(move, size)


def _waits_for_the_dice(move: MoveInPlay) -> bool:
    return any(structs.replace(lines.of(move), outcome=each).active("pool") for each in move.game.outcomes)


def _ask_for_shares(move: MoveInPlay, size: Mapping[str, int]) -> None:
    given = {key: move.details[key] for key in ("pace", *pace_of(move).tracks) if key in move.details}
    claimed = {"has": claims} if (claims := lines.of(move).claims) else {}
    # The pool is as large as the band that set out, whoever is left when it is paid.
    move.passed_to(move.who, {**given, "band": len(move.play.present()), **size, **claimed}).attempt("pace")


def share_out(move: MoveInPlay) -> None:
    """A step: the marks of a pace that the band has to place."""
    pace = pace_of(move)
    size = move.details.number("size", pace.size or move.details.number("band"))
    marks = pool(move, pace.pool, size) if pace.pool else {}
    pay(move, **marks, wear=_battered_gear(move, pace.flight) if pace.flight else {})


def _flee(move: MoveInPlay, cost: int) -> None:
    hurt = shares(move, "injury")
    reason = f"Whoever takes injury in place of exhaustion takes {cost}."
    move.play.require(set(hurt.values()) <= {cost}, "boxes:injury", reason, f"Type it as injury=WHO:{cost}")
    pay(move, injury=hurt, exhaustion={pc: cost for pc in move.play.present() if pc not in hurt})


def _battered_gear(move: MoveInPlay, cost: int) -> Shares:
    """Everyone who has gear puts that much wear on it."""
    play, marks = move.play, shares(move, "wear")
    carriers = [pc for pc in Vagabond.present(play) if pc.gear]
    wanted = f"{cost} wear on the gear of {'each of ' if len(carriers) > 1 else ''}{listed(pc.name for pc in carriers)}"
    blank = ",".join(f"{pc.path}.ITEM:{cost}" for pc in carriers)
    fair = all(sum(n for item, n in marks.items() if owner_of(item) == pc.path) == cost for pc in carriers)
    if fair or (marks and play.objects("wear", "boxes:wear", f"Fleeing puts {wanted}.", f"Type it as wear={blank}")):
        return marks
    move.details.pop("wear", None)
    ways = ({item.path: cost for item in one_each} for one_each in product(*(pc.gear for pc in carriers)))
    raise Owed("wear", wanted, _box_list(play, "wear", ways, blank))


def _arrive(move: MoveInPlay, effect: Effect) -> None:
    for pc in Vagabond.present(move.play):
        drives.pay_unasked(pc, "arrival")


EFFECTS = {"arrive": EffectKind(_arrive)}

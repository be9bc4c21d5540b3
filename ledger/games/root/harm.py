"""Harm landing on someone: armor first, then the tracks, and wear on whichever items they name."""

from collections.abc import Mapping

from ledger.errors import Refused
from ledger.games.root import equipment, npcs
from ledger.games.root.equipment import handle, owner
from ledger.games.root.words import objects
from ledger.rules.asks import Owed
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.values import listed

Blow = Mapping[str, int]


def harm(play: Play, who: str, amount: int | None) -> None:
    _expect_body(play, who)
    by = play.details.word("by")
    if by and amount is not None:
        raise Refused("Give a number or by=, not both.", f"For the whole blow: tally harm {who} by={by}")
    others = [other for other in play.intent.who if other != who]
    lists = {
        key: tuple(box for box in play.details.words(key) if owner(box.partition(":")[0]) not in others)
        for key in ("absorb", "wear")
    }
    move = MoveInPlay(play, who, play.game.move("inflict-harm"), lists)
    land(move, who, npcs.blow_of(play, by) if by else {"injury": 1 if amount is None else amount})
    refuse_leftovers(move)


def heal(play: Play, who: str, amount: int | None) -> None:
    _expect_body(play, who)
    play.clear(f"{who}.injury", 1 if amount is None else amount)


def adjusted(blow: Blow, change: int) -> Blow:
    """More or less harm goes to a blow's injury, or else to the kind it has."""
    kind = "injury" if "injury" in blow else next(iter(blow), "injury")
    return {**blow, kind: max(0, blow.get(kind, 0) + change)}


def land(move: MoveInPlay, who: str, blow: Blow, pierces: bool = False) -> None:
    """Uses up what it can of the move's `absorb=` and `wear=`. A kind of harm that `who` has no track for is lost."""
    play = move.play
    for kind, amount in blow.items():
        if kind == "injury" and not pierces:
            amount -= _absorb(move, who, amount)
        if amount and kind == "wear" and play.kind(who) == "pc":
            own = {"wear": move.details.pop("wear")} if move.details.get("wear") else {}
            move.passed_to(who, {"amount": amount, **own}).attempt("wear")
        elif amount and play.has(f"{who}.{kind}"):
            play.mark(f"{who}.{kind}", amount)


def refuse_leftovers(move: MoveInPlay) -> None:
    """Nobody could know what tally's own dice would bring, so only after real ones is a spare box a mistake."""
    if move.rolled_by_tally:
        return
    if spare := sum(move.details.boxes("absorb").values()):
        reason = f"absorb= lists {spare} more than the injury that armor can take here."
        objects(move.play, "absorb", "absorb", reason, "List fewer boxes.")
    if any(move.details.boxes("wear").values()):
        objects(move.play, "wear", "wear", "Nothing here deals wear to a player character.", "Leave out wear=.")


def take_wear(move: MoveInPlay) -> None:
    """A step: the wear in `amount` goes on the items that `wear=` names."""
    play, due = move.play, move.details.number("amount")
    if not (items := equipment.gear(play, move.who)):
        play.remark(f"{move.name} has no gear to take {due} wear.")
        return
    boxes = wear_boxes(move)
    fits = sum(boxes.values()) == due and all(item in items for item in boxes)
    reason = f"The blow puts {due} wear on {move.name}'s own gear: {listed(map(handle, items), 'or')}."
    if not (fits or (boxes and objects(play, "wear", "boxes:wear", reason, f"Type: wear={handle(items[0])}:{due}"))):
        move.details.pop("wear", None)
        example = f"wear=ITEM:{due}" if due > 1 else "wear=ITEM"
        raise Owed("wear", f"{due} wear on {listed(map(handle, items), 'or')}", example)
    for item, count in boxes.items():
        play.mark(f"{item}.wear", count)


def wear_boxes(move: MoveInPlay) -> dict[str, int]:
    """`wear=` by item. A bare number goes on the weapon in hand."""
    held = move.details.words("with") or equipment.weapons(move.play, move.who) or equipment.gear(move.play, move.who)
    boxes = {item: n for item, n in move.details.boxes("wear", held[0] if len(held) == 1 else "").items() if n}
    if "" in boxes:
        raise Refused("Which item takes the wear?", f"Name it: wear=ITEM:{boxes['']}")
    return boxes


def _absorb(move: MoveInPlay, who: str, injury: int) -> int:
    play, absorbed = move.play, 0
    worn = [who] if play.kind(who) == "npc" else equipment.armor(play, who)
    boxes = move.details.boxes("absorb", worn[0] if who == move.who and len(worn) == 1 else "")
    if "" in boxes and who == move.who:
        raise Refused("Which armor takes it?", f"Name it: absorb=ITEM:{boxes['']}")
    for piece in [piece for piece in boxes if owner(piece) == who]:
        if count := min(boxes[piece], injury - absorbed):
            _check_armor(play, piece, count)
            play.mark(f"{piece}.wear", count, "absorbed")
            boxes[piece] -= count
            absorbed += count
    if "absorb" in move.details:
        move.details["absorb"] = tuple(f"{piece}:{count}" for piece, count in boxes.items() if count)
    if injury and not absorbed and worn and play.kind(who) == "pc":
        piece = handle(worn[0]) if who in play.intent.who[:1] else worn[0]
        play.hint(f"If armor takes some: tally amend {play.entry} absorb={piece}")
    return absorbed


def _check_armor(play: Play, piece: str, count: int) -> None:
    name, most = play.name(piece), play.room(f"{piece}.wear") + 1
    if play.kind(piece) == "npc":
        play.require(not play.flag(f"{piece}.ruined"), f"destroyed:{piece}", f"{name}'s gear is ruined.")
    else:
        equipment.expect_whole(play, piece)
        hint = f"If it is: tally set {piece}.armor yes"
        play.require(play.flag(f"{piece}.armor"), f"armor:{piece}", f"{name} isn't armor.", hint)
    play.require(count <= most, f"cost:{piece}.wear", f"{name} can absorb {most} at most, not {count}.")


def _expect_body(play: Play, who: str) -> None:
    if play.kind(who) not in ("pc", "npc"):
        raise Refused(f"{play.name(who)} has no injury track.", "Name a player character or an NPC.")

"""Harm landing on someone: armor first, then the tracks, and wear on whichever items they name."""

from ledger.engine import MoveInPlay, Owed, Play, Sheet, owner_of
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.root import blows, claims, equipment, lines, traits
from ledger.games.root.blows import Blow
from ledger.games.root.sheets import Denizen, Equipment, Vagabond, roller


def harm(play: Play, who: str, amount: int | None) -> None:
    _expect_body(play, who)
    by = play.details.word("by")
    if by and amount is not None:
        raise Refused("Give a number or by=, not both.", Hint("For the whole blow", "harm", who, by=by))
    others = [other for other in play.intent.who if other != who]
    lists = {
        key: tuple(box for box in play.details.words(key) if owner_of(box.partition(":")[0]) not in others)
        for key in ("absorb", "wear")
    }
    claimed = {key: play.details[key] for key in ("has", "with") if key in play.details}
    move = MoveInPlay(play, who, play.game.move("inflict-harm"), lists | claimed)
    claims.begin(move)
    claims.check_fit(move)
    claims.pay(move)
    land(move, who, blows.from_npc(move, who, by) if by else {"injury": 1 if amount is None else amount})
    refuse_leftovers(move)


def heal(play: Play, who: str, amount: int | None) -> None:
    _expect_body(play, who)
    restore(play, who, 1 if amount is None else amount)


def wound(move: MoveInPlay, who: str, amount: int, past_armor: bool) -> None:
    land(move, who, {"injury": amount}, past_armor)


def restore(play: Play, who: str, amount: int) -> None:
    if (injury := Vagabond(play, who).injury).exists:  # an NPC's is named the same
        injury.clear(amount)


def land(move: MoveInPlay, who: str, blow: Blow, pierces: bool = False) -> None:
    """Uses up what it can of the move's `absorb=` and `wear=`. A kind of harm that `who` has no track for is lost."""
    for kind, amount in blows.taken(move, who, blow).items():
        track = Sheet(move.play, who).number_named(kind)
        if kind == "injury" and not pierces:
            amount -= _absorb(move, who, amount)
        if amount and kind == "wear" and move.play.kind(who) == "pc":
            own = {"wear": move.details.pop("wear")} if move.details.get("wear") else {}
            move.passed_to(who, {"amount": amount, **own}).attempt("wear")
        elif amount and track.exists:
            track.mark(amount)


def refuse_leftovers(move: MoveInPlay) -> None:
    """Nobody could know what tally's own dice would bring, so only after real ones is a spare box a mistake."""
    if move.rolled_by_tally:
        return
    if spare := sum(move.details.boxes("absorb").values()):
        reason = f"absorb= lists {spare} more than the injury that armor can take here."
        move.play.objects("absorb", "absorb", reason, "List fewer boxes.")
    if any(move.details.boxes("wear").values()):
        move.play.objects("wear", "wear", "Nothing here deals wear to a player character.", "Leave out wear=.")


def take_wear(move: MoveInPlay) -> None:
    """A step: the wear in `amount` goes on the items that `wear=` names."""
    play, due, gear = move.play, move.details.number("amount"), roller(move).gear
    if not gear:
        play.remark(f"{move.name} has no gear to take {due} wear.")
        return
    boxes = {Equipment(play, item): count for item, count in wear_boxes(move).items()}
    fits = sum(boxes.values()) == due and all(item in gear for item in boxes)
    reason = f"The blow puts {due} wear on {move.name}'s own gear: {equipment.any_of(gear)}."
    if not (fits or (boxes and play.objects("wear", "boxes:wear", reason, f"Type: wear={gear[0].handle}:{due}"))):
        move.details.pop("wear", None)
        which = Input("wear", {f"{item.handle}:{due}": item.name for item in gear}, box_blank("ITEM", due))
        raise Owed("wear", f"{due} wear on {equipment.any_of(gear)}", which)
    for item, count in boxes.items():
        item.wear.mark(count)


def box_blank(holder: str, count: int) -> str:
    return f"{holder}:{count}" if count > 1 else holder


def wear_boxes(move: MoveInPlay) -> dict[str, int]:
    """`wear=` by item. A bare number goes on the weapon in hand."""
    held = move.details.words("with") or [item.path for item in roller(move).weapons or roller(move).gear]
    boxes = {item: n for item, n in move.details.boxes("wear", held[0] if len(held) == 1 else "").items() if n}
    if "" in boxes:
        raise Refused("Which item takes the wear?", f"Name it: wear=ITEM:{boxes['']}")
    return boxes


def _absorb(move: MoveInPlay, who: str, injury: int) -> int:
    play, absorbed = move.play, 0
    worn = [who] if play.kind(who) == "npc" else [piece.path for piece in Vagabond(play, who).armor]
    boxes = move.details.boxes("absorb", worn[0] if who == move.who and len(worn) == 1 else "")
    if "" in boxes and who == move.who:
        raise Refused("Which armor takes it?", f"Name it: absorb=ITEM:{boxes['']}")
    for piece in [piece for piece in boxes if owner_of(piece) == who]:
        if count := min(boxes[piece], injury - absorbed):
            _wear_down(move, Denizen(play, piece) if play.kind(piece) == "npc" else Equipment(play, piece), count)
            boxes[piece] -= count
            absorbed += count
    if "absorb" in move.details:
        move.details["absorb"] = tuple(f"{piece}:{count}" for piece, count in boxes.items() if count)
    if injury and not absorbed and worn and play.kind(who) == "pc":
        piece = worn[0].removeprefix(f"{play.intent.who[0]}.")
        play.hint(Hint("If armor takes some", "amend", play.entry, absorb=piece))
    return absorbed


def _wear_down(move: MoveInPlay, piece: Denizen | Equipment, count: int) -> None:
    play, most = piece.play, piece.wear.room + 1
    if isinstance(piece, Denizen):
        play.require(not piece.ruined, f"destroyed:{piece.path}", f"{piece.name}'s gear is ruined.")
    else:
        equipment.expect_whole(piece)
        hint = Hint("If it is", "set", piece.armor, True)
        play.require(piece.armor, f"armor:{piece.path}", f"{piece.name} isn't armor.", hint)
    line = lines.of(move, piece.owner)
    for boost in _on_armor(line, piece, "thick") if count > 1 else ():
        count = 1
        line.take_up(boost, "that is just 1 wear.")
    if instead := _on_armor(line, piece, "absorb-as"):
        line.take_up(instead[0], f"{instead[0].passive.word} in place of wear.")
        line.pc.number_named(instead[0].passive.word).mark(count, "absorbed")
    else:
        piece.wear.require(count <= most, f"{piece.name} can absorb {most} at most, not {count}.")
        piece.wear.mark(count, "absorbed")
    attack = lines.of(move)
    for boost in attack.boosts("dent") if piece.owner != move.who and play.kind(move.who) == "pc" else ():
        if not attack.was_taken_up(boost):
            attack.take_up(boost, f"{boost.amount} more wear.")
            piece.wear.mark(boost.amount, boost.source.id)


def _on_armor(line: lines.Line, piece: Denizen | Equipment, changes: str) -> list[lines.Boost]:
    """Only the tags of the piece that absorbs count."""
    own = [tag.id for tag in traits.tags_of(piece.table, piece.path)]
    has_one = any(boost.source.id in own for boost in line.possible(changes)) if own else False
    return [boost for boost in line.boosts(changes) if boost.source.id in own] if has_one else []


def _expect_body(play: Play, who: str) -> None:
    if play.kind(who) not in ("pc", "npc"):
        raise Refused(f"{play.name(who)} has no injury track.", "Name a player character or an NPC.")

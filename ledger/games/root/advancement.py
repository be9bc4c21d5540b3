"""Spending an advance within its cap, and the one swap that a session allows."""

from ledger.engine import ListCell, Play, things
from ledger.errors import Refused
from ledger.events import Advanced
from ledger.forms import Hint, Input
from ledger.games.root import connections, drives, loans, vagabonds
from ledger.games.root.schema import ADVANCES, Advance, Connection, Drive
from ledger.games.root.sheets import Vagabond
from ledger.values import listed


def list_for(pc: Vagabond, kind: str) -> ListCell:
    """The list that a kind of advance adds to."""
    lists = {"move": pc.moves, "borrow": pc.borrowed, "skills": pc.skills, "feats": pc.feats}
    return lists.get(kind, pc.connections)


def counted_against_cap(pc: Vagabond, kind: str, which: str = "") -> int:
    """`which` is the stat or the track. Boxes that a playbook move gave are outside the cap."""
    if kind == "stat":
        return pc.number_named(which).value
    if kind == "track":
        given = vagabonds.gifts(pc.table, pc.playbook_moves)[f"{which}.max"] + loans.lent_boxes(pc)[which]
        return pc.number_named(f"{which}.max").value - given
    return len(list_for(pc, kind).value)


def advance(play: Play, who: str) -> None:
    pc, kinds = vagabonds.expect(play, who, "advances"), [kind for kind in ADVANCES if play.details.words(kind)]
    if len(kinds) != 1:
        choices = listed((f"{kind}=" for kind in ADVANCES), "or")
        raise Refused(f"An advance buys one of {choices}.", Hint(f"See what is open to {pc.name}", "review"))
    kind, chosen = kinds[0], tuple(dict.fromkeys(play.details.words(kinds[0])))
    pc.advances.require(pc.advances, f"{pc.name} has no advance to spend.", Hint("Drives pay them", "review"))
    _check_cap(pc, play.game.rule("advance", kind, Advance), chosen)
    pc.advances.drain(1)
    play.emit(Advanced(who, f"{kind}={','.join(chosen)}"))
    if kind == "stat":
        pc.number_named(chosen[0]).fill(1)
    elif kind == "track":
        pc.number_named(f"{chosen[0]}.max").fill(1)
    elif kind == "connection":
        _connect(pc, chosen)
    else:
        list_for(pc, kind).set((*list_for(pc, kind).value, *chosen))


def _check_cap(pc: Vagabond, rule: Advance, chosen: tuple[str, ...]) -> None:
    play, kind = pc.play, rule.id
    play.require(len(chosen) <= rule.most, "most", f"One advance buys up to {rule.most} of those, not {len(chosen)}.")
    if kind not in ("stat", "track"):
        held = pc.playbook_moves if kind in ("move", "borrow") else list_for(pc, kind).value
        known = [each for each in chosen if each in held]
        play.require(not known, "known", f"{pc.name} already has {listed(known)}.")
    now = counted_against_cap(pc, kind, chosen[0])
    what = {"stat": chosen[0], "track": f"{chosen[0]} boxes"}.get(kind) or list_for(pc, kind).name
    reason = f"Advances stop at {rule.cap} for {what}: {pc.name} has {now}, and this would make {now + len(chosen)}."
    play.require(now + len(chosen) <= rule.cap, "cap", reason, Hint("See what is still open", "review"))


def _connect(pc: Vagabond, chosen: tuple[str, ...]) -> None:
    """`on=` names one character for them all, or one for each."""
    others = pc.play.details.words("on")
    if len(others) not in (0, 1, len(chosen)):
        raise Refused("on= names one character, or one for each connection.")
    for index, connection in enumerate(chosen):
        given = {**pc.play.details, "on": others[index % len(others)] if others else None}
        missing = [key for key in pc.game.rule("connection", connection, Connection).needs if not given.get(key)]
        # An entry can wait on only one connection.
        if len(chosen) > 1 and missing:
            keys = listed(f"{key}=" for key in missing)
            raise Refused(f"With two connections at once, give {keys} now.", wants=[Input(key) for key in missing])
        connections.add(pc, connection, given)


def swap(play: Play, who: str) -> None:
    pc, details = vagabonds.expect(play, who, "swaps"), play.details
    kinds = [kind for kind in ("nature", "drive", "connection") if details.word(kind)]
    if len(kinds) != 1 or (kinds == ["nature"]) == bool(details.word("drop")):
        drop, on = Input("drop", blank="OLD"), Input("on", blank="WHO")
        nature, drive, connection = (Input(kind, blank="NEW") for kind in ("nature", "drive", "connection"))
        ways = ([nature], [drop, drive], [drop, connection, on])
        raise Refused("A swap changes one thing.", *(Hint("", "swap", pc, *inputs) for inputs in ways))
    play.require(not pc.swapped, "once", f"{pc.name} has already swapped this session.")
    pc.swapped.put(True)
    kind, old, new = kinds[0], details.word("drop"), details.word(kinds[0])
    if kind == "nature":
        play.require(new != pc.nature.value, "known", f"That is {pc.name}'s nature already.")
        pc.nature.put(new)
        return
    own = (pc.drives if kind == "drive" else pc.connections).value
    play.require(old in own, "drop", f"{pc.name} has no {kind} {old} to drop.", f"{pc.name}'s {kind}s: {listed(own)}.")
    play.require(new == old or new not in own, "known", f"{pc.name} already has {new}.")
    if kind == "drive":
        _swap_drive(pc, old, play.game.rule("drive", new, Drive))
        return
    if old in own:
        things.remove(play, pc.tie(old).path)
    connections.add(pc, new, details)


def _swap_drive(pc: Vagabond, old: str, new: Drive) -> None:
    pc.drives.put((*(drive for drive in pc.drives.value if drive != old), new.id))
    pc.swapped_in.include(new.id)
    if (dropped := pc.game.rules("drive", Drive).get(old)) and dropped.subject:
        pc.word_named(old).reset()
    if new.subject and pc.play.details.word("on"):
        pc.word_named(new.id).put(pc.play.details.word("on"))
    elif new.subject:
        pc.play.hint(drives.naming(pc, new, f"{new.title} names {new.subject}"))

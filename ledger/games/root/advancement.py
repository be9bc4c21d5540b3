"""Spending an advance within its cap, and the one swap that a session allows."""

from ledger.errors import Refused
from ledger.events import Advanced
from ledger.games.root import connections, vagabonds
from ledger.games.root.schema import Advance, Connection, Drive
from ledger.rules import things
from ledger.rules.play import Play
from ledger.rules.table import Table
from ledger.values import listed

KINDS = ("stat", "move", "borrow", "skills", "feats", "track", "connection")
_LISTS = {"move": "moves", "borrow": "borrowed", "skills": "skills", "feats": "feats", "connection": "connections"}


def counted_against_cap(table: Table, who: str, kind: str, which: str = "") -> int:
    """`which` is the stat or the track. Boxes that a playbook move gave are outside the cap."""
    if kind == "stat":
        return table.number(f"{who}.{which}")
    if kind == "track":
        gifts = vagabonds.gifts(table, vagabonds.playbook_moves(table, who))
        return table.number(f"{who}.{which}.max") - gifts.get(f"{which}.max", 0)
    return len(table.words(f"{who}.{_LISTS[kind]}"))


def advance(play: Play, who: str) -> None:
    kinds = [kind for kind in KINDS if play.details.words(kind)]
    if len(kinds) != 1:
        choices = listed((f"{kind}=" for kind in KINDS), "or")
        raise Refused(f"An advance buys one of {choices}.", f"See what is open to {play.name(who)}: tally review")
    kind, name = kinds[0], play.name(who)
    chosen = tuple(dict.fromkeys(play.details.words(kind)))
    reason = f"{name} has no advance to spend."
    play.require(play.number(f"{who}.advances"), f"cost:{who}.advances", reason, "Drives pay them: tally review")
    _check_cap(play, who, play.game.rule("advance", kind, Advance), chosen)
    play.drain(f"{who}.advances", 1)
    play.emit(Advanced(who, f"{kind}={','.join(chosen)}"))
    if kind == "stat":
        play.fill(f"{who}.{chosen[0]}", 1)
    elif kind == "track":
        play.fill(f"{who}.{chosen[0]}.max", 1)
    elif kind == "connection":
        _connect(play, who, chosen)
    else:
        play.set(path := f"{who}.{_LISTS[kind]}", (*play.words(path), *chosen))


def _check_cap(play: Play, who: str, rule: Advance, chosen: tuple[str, ...]) -> None:
    name, kind = play.name(who), rule.id
    play.require(len(chosen) <= rule.most, "most", f"One advance buys up to {rule.most} of those, not {len(chosen)}.")
    if kind in _LISTS:
        moves = vagabonds.playbook_moves(play, who) if kind in ("move", "borrow") else ()
        known = [each for each in chosen if each in (*play.words(f"{who}.{_LISTS[kind]}"), *moves)]
        play.require(not known, "known", f"{name} already has {listed(known)}.")
    now = counted_against_cap(play, who, kind, chosen[0])
    what = {"stat": chosen[0], "track": f"{chosen[0]} boxes"}.get(kind) or _LISTS[kind]
    reason = f"Advances stop at {rule.cap} for {what}: {name} has {now}, and this would make {now + len(chosen)}."
    play.require(now + len(chosen) <= rule.cap, "cap", reason, "See what is still open: tally review")


def _connect(play: Play, who: str, chosen: tuple[str, ...]) -> None:
    """`on=` names one character for them all, or one for each."""
    others = play.details.words("on")
    if len(others) not in (0, 1, len(chosen)):
        raise Refused("on= names one character, or one for each connection.")
    for index, connection in enumerate(chosen):
        given = {**play.details, "on": others[index % len(others)] if others else None}
        needed = connections.needs(play.game.rule("connection", connection, Connection))
        # An entry can wait on only one connection.
        if len(chosen) > 1 and (missing := [f"{key}=" for key in needed if not given.get(key)]):
            raise Refused(f"With two connections at once, give {listed(missing)} now.")
        connections.add(play, who, connection, given)


def swap(play: Play, who: str) -> None:
    details, name = play.details, play.name(who)
    kinds = [kind for kind in ("nature", "drive", "connection") if details.word(kind)]
    if len(kinds) != 1 or (kinds == ["nature"]) == bool(details.word("drop")):
        forms = ("nature=NEW", "drop=OLD drive=NEW", "drop=OLD connection=NEW on=WHO")
        raise Refused("A swap changes one thing.", *(f"tally swap {who} {form}" for form in forms))
    play.require(not play.flag(f"{who}.session.swapped"), "once", f"{name} has already swapped this session.")
    play.put(f"{who}.session.swapped", True)
    kind, old, new = kinds[0], details.word("drop"), details.word(kinds[0])
    if kind == "nature":
        play.require(new != play.word(f"{who}.nature"), "known", f"That is {name}'s nature already.")
        play.put(f"{who}.nature", new)
        return
    own = play.words(f"{who}.{kind}s")
    play.require(old in own, "drop", f"{name} has no {kind} {old} to drop.", f"{name}'s {kind}s: {listed(own)}.")
    play.require(new == old or new not in own, "known", f"{name} already has {new}.")
    if kind == "drive":
        _swap_drive(play, who, old, play.game.rule("drive", new, Drive))
        return
    if old in own:
        things.remove(play, f"{who}.{old}")
    connections.add(play, who, new, details)


def _swap_drive(play: Play, who: str, old: str, new: Drive) -> None:
    play.put(f"{who}.drives", (*(drive for drive in play.words(f"{who}.drives") if drive != old), new.id))
    play.include(f"{who}.session.swapped-in", [new.id])
    if (dropped := play.game.rules("drive", Drive).get(old)) and dropped.subject:
        play.put(f"{who}.{old}", None)
    if new.subject and play.details.word("on"):
        play.put(f"{who}.{new.id}", play.details.word("on"))
    elif new.subject:
        play.hint(f"{new.title} names {new.subject}: tally set {who}.{new.id} NAME")

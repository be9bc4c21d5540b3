"""What may be stowed where, and what may be equipped. However an entry changed an item, it is checked at its end."""

from ledger.engine import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Removed
from ledger.forms import Form, Hint, Input
from ledger.games.ryuutama.belongings import Belonging
from ledger.games.ryuutama.sheets import Being
from ledger.model import Table
from ledger.state import rewind

_OF_CARRYING = frozenset(["in", "size", "others", "capacity", "animal", "equipped", "weapon"])


def keep_in_order(play: Play) -> None:
    changed: dict[str, set[str]] = {}
    for change in play.changes():
        thing, _, name = change.path.rpartition(".")
        if name in _OF_CARRYING and play.kind(thing) == "item":
            changed.setdefault(thing, set()).add(name)
    if any(isinstance(event, Removed) for event in play.events):
        _unpack_what_is_gone(play)
    if play.intent.verb == "give":
        return  # a gift is packed as it was, even if that took a ruling
    for path, names in changed.items():
        item = Belonging(play, path)
        if item.equipped:
            _equip(item, names)
        if item.in_ and names & {"in", "capacity", "animal"}:
            _nest(item, Belonging(play, item.in_.value))
        for inside in item.contents if "animal" in names else ():
            _nest(inside, item)
        if "capacity" in names and not item.capacity and item.contents:
            raise Refused(
                f"{item.name} still holds things.", Hint("Take each out", "set", item.contents[0].in_, "none")
            )
    _refuse_overflow(play, [Belonging(play, path) for path in changed])


def _unpack_what_is_gone(play: Play) -> None:
    for item in Belonging.everyones(play):
        if item.in_ and not play.kind(item.in_.value):
            item.in_.reset("unpacked")


def _equip(item: Belonging, changed: set[str]) -> None:
    play = item.play
    if item.in_ and "in" in changed:
        off = "Leave out in= or equipped=." if "equipped" in changed else Hint("First", "set", item.equipped, False)
        raise Refused(f"{item.name} is equipped, so it can't be stowed.", off)
    item.in_.reset("equipped")
    if item.weapon and changed & {"equipped", "weapon"} and item.owner != "party":
        held = [each for each in Being(play, item.owner).worn if each.weapon and each != item]
        if held:
            reason = f"{play.name(item.owner)} has {held[0].name} equipped, and one weapon is the limit."
            play.require(False, "one-weapon", reason, Hint("Put it away first", "set", held[0].equipped, False))


def _nest(item: Belonging, container: Belonging) -> None:
    play = item.play
    play.expect(container.path)
    if container == item:
        raise Refused(f"{item.name} can't go in itself.", "Name another container.")
    if not container.capacity:
        hint = Hint("If it is a container", "set", container.capacity, Input("capacity", blank="N"))
        raise Refused(f"{container.name} has no capacity.", hint)
    if item.animal:
        play.require(False, "nesting", f"{item.name} is an animal, and goes in nothing.", "Leave it to walk.")
    elif item.capacity:
        reason = f"{item.name} is a container, and only an animal can carry one."
        play.require(container.animal, "nesting", reason, "Stow the things themselves.")


def _refuse_overflow(play: Play, changed: list[Belonging]) -> None:
    """One that a ruling overfilled may stay so, as long as it gets no fuller."""
    paths = (path for item in changed for path in (item.in_.value, item.path if item.capacity else ""))
    for container in (Belonging(play, path) for path in dict.fromkeys(paths) if path):
        if (excess := _excess(container)) <= 0:
            continue
        earlier = Table(play.game, dict(play.state))
        rewind(earlier.state, play.events)
        reason = f"{container.name} has room for {container.room}, and that comes to {container.load.value}."
        hint = Hint("See what is in it", "why", container.load)
        play.require(excess <= _excess(Belonging(earlier, container.path)), "capacity", reason, hint)


def _excess(container: Belonging) -> int:
    return sum(item.bulk for item in container.contents) - container.room


def weapon_swaps(table: Table, who: str) -> list[Hint]:
    """Each weapon that they own and could take up, in place of the one in hand."""
    weapons = [item for item in Belonging.owned_by(Being(table, who)) if item.weapon and who != "party"]
    away = {f"{item.handle}.equipped": False for item in weapons if item.equipped}
    return [
        Hint(f"Equip {item.name}", Form(Intent("set", (who,), details={**away, f"{item.handle}.equipped": True})))
        for item in weapons
        if not item.equipped
    ]

"""Buying, selling and giving, where an item has a count and a price, and may hold others."""

from collections.abc import Mapping

from ledger.engine import Play, owner_of, things
from ledger.games.ryuutama.belongings import OWNERS, Belonging
from ledger.kit import trade
from ledger.model import Details, Table
from ledger.values import Value

_OF_THIS_LOT = ("others", "in", "equipped", "name")


def acquire(play: Play, who: str, ware: str, count: int, details: Details) -> None:
    """A purchase is one item with a count, unless it is a supply or has uses."""
    price, gear, had = play.details.number("price"), trade.listed_gear(play, ware), Belonging(play, f"{who}.{ware}")
    given = Details((gear.details() if gear else {}) | details)
    if trade.supply_of(play, who, ware):
        trade.acquire(play, who, ware, count, details)
    elif given.number("uses") or given.word("heals") or had.word_named("heals"):
        trade.acquire(play, who, ware, count, details)
        had.price.fill(price * count)
    else:
        bundle = given.number("count", 1)  # listed gear may come several to the price
        _add(play, who, ware, count * bundle, {**details, "price": price // bundle})


def _add(play: Play, who: str, handle: str, count: int, details: Mapping[str, Value]) -> None:
    """More of just the same thing joins what they have. Anything else is numbered on."""
    had, path = Belonging(play, f"{who}.{handle}"), things.free_paths(play, f"{who}.{handle}")[0]
    given: dict[str, Value] = {**details, "count": count}
    if path != had.path:
        if trade.listed_gear(play, handle):
            given.setdefault("gear", handle)
        if "name" in given:
            given["name"] = things.numbered(str(given["name"]), path)
    events, hints = len(play.events), len(play.hints)
    things.add(play, "item", path, given)
    new = Belonging(play, path)
    is_beside_it = not (new.equipped or had.equipped) and new.in_.value == had.in_.value
    if had.exists and new != had and is_beside_it and _likeness(new) == _likeness(had):
        play.take_back(events)
        del play.hints[hints:]
        had.count.mark(count)


def _likeness(item: Belonging) -> dict[str, Value]:
    values = ((path.rpartition(".")[2], item.table.state[path]) for path in item.table.under(item.path))
    return {name: value for name, value in values if name not in _OF_THIS_LOT}


def resale(table: Table, item: str) -> int | None:
    """Half of what was paid."""
    sold = Belonging(table, item)
    return sold.price.value * sold.how_many // 2 if sold.exists and sold.price else None


def give(play: Play, item: str, to: str, amount: int | None) -> None:
    """What the giver has in a container changes hands with it. What others have in it stays theirs, and stays in."""
    gift = Belonging(play, item)
    if amount is not None:
        _give_some(gift, to, amount)
        return
    inside = _all_inside(gift)
    moved = {each: trade.give_item(play, each, to) for each in (item, *inside) if owner_of(each) == gift.owner}
    for was, container in inside.items():
        if (now := moved.get(was, was)) and (holder := moved.get(container, container)):
            Belonging(play, now).in_.put(holder)


def _all_inside(item: Belonging) -> dict[str, str]:
    """Each thing in it, or in a container that it carries, with what that is in."""
    found, containers = dict[str, str](), [item]
    for container in containers:
        for each in container.contents:
            if each != item and each.path not in found:
                found[each.path] = container.path
                containers.append(each)
    return found


def _give_some(item: Belonging, to: str, amount: int) -> None:
    play = item.play
    # Every value is given, so that none comes from a default or from listed gear. Uses stay with the giver.
    fields = [field for field in play.game.kinds["item"].fields.values() if not field.derived]
    details = {field.name: field.shape.zero for field in fields if field.name not in _OF_THIS_LOT}
    details |= {**_likeness(item), "uses": 0}
    if name := item.word_named("name").value:
        details["name"] = name
    item.count.spend(amount)
    if play.kind(to) in OWNERS:
        _add(play, to, item.handle, amount, details)

"""Items: their wear and Value, making and mending them, and the most that anyone can carry."""

from collections.abc import Mapping

from ledger.engine import EffectKind, MoveInPlay, NumberCell, Owed, Play, TrackCell, owner_of, things
from ledger.engine.declaring import Parts
from ledger.events import Added, Change
from ledger.forms import Hint, Input
from ledger.games.root import lines, traits
from ledger.games.root.sheets import Equipment, HouseRules, Vagabond, roller
from ledger.games.root.words import NEW_ITEM
from ledger.kit import items
from ledger.kit.evidence import growth
from ledger.model import Details, Effect
from ledger.names import slug, titled
from ledger.values import Value, listed


def any_of(gear: list[Equipment]) -> str:
    """`sword or bow`."""
    return listed((item.handle for item in gear), "or")


def expect_whole(item: Equipment) -> None:
    reason = f"{item.table.name(item.owner)}'s {item.name} is destroyed."
    item.play.require(item.is_whole, f"destroyed:{item.path}", reason, "Use another item.")


def create(move: MoveInPlay, unnamed: str, defaults: Mapping[str, Value]) -> Equipment:
    """Add the item that a move brings, with whatever details of `add item` were typed on the move."""
    play, name = move.play, move.details.word("name")
    # Of two treasures picked at once, the name goes to the first.
    if Added(f"{move.who}.{slug(name)}", "item") in play.events:
        name = ""
    given = {**defaults, **{key: value for key, value in move.details.items() if key in NEW_ITEM and key != "name"}}
    handle = slug(name) if name else f"{unnamed}-{play.entry}"
    while not name and play.kind(f"{move.who}.{handle}"):
        handle += "+"
    if name and name not in (handle, titled(handle)):
        given["name"] = name
    things.add(play, "item", f"{move.who}.{handle}", given)
    return Equipment(play, f"{move.who}.{handle}")


def check_loads(play: Play, changes: list[Change]) -> None:
    """Refuse an entry that has piled more on someone than they can lift."""
    heavier = [Vagabond(play, owner_of(change.path)) for change in changes if _adds_weight(play, change)]
    for pc in dict.fromkeys(heavier):
        load, most = pc.load.value, pc.load_max.value
        reason = f"{pc.name} would carry {load} Load, and can carry {most} at most."
        hint = Hint("Put something down", "remove", Input("who", blank="ITEM", lead=f"{pc.path}.", bare=True))
        play.require(load <= most, f"load:{pc.path}", reason, hint)


def _adds_weight(play: Play, change: Change) -> bool:
    item, _, field = change.path.rpartition(".")
    if field in ("tags", "flaws"):
        new = (boost for boost in _switched_on(Equipment(play, item), "load") if boost.amount > 0)
        return any(not (isinstance(change.before, tuple) and boost.source.id in change.before) for boost in new)
    return field == "load" and growth(change) > 0


def _mend(move: MoveInPlay, effect: Effect) -> None:
    worn = [item for item in roller(move).gear if item.wear]
    if "with" in move.details:
        worn = [Equipment(move.play, item) for item in move.details.words("with")]
    elif len(worn) > 1:
        raise Owed("with", f"the item to mend: {any_of(worn)}", items.which(worn))
    for item in worn:
        item.wear.clear(effect.amount)


def _find_treasure(move: MoveInPlay, effect: Effect) -> None:
    create(move, "treasure", {"value": effect.amount})


@Equipment.wear.on_mark
@Equipment.wear.on_pay  # a player may always give an item its last use, so wear is never too dear
def _mark_wear(item: Equipment, wear: TrackCell, amount: int) -> None:
    if amount > 0:
        amount -= _spared(item)
    if amount > wear.room and wear.max.value > 1 and (durable := _switched_on(item, "durable")):
        wear.max.drain(1, durable[0].title)
        wear.put(wear.max.value, durable[0].title)
    elif wear.fill(amount):
        if wear.max and (durable := _switched_on(item, "durable")):
            wear.max.drain(1, durable[0].title)
            wear.put(0, durable[0].title)
        item.state.put("destroyed", "wear overflowed")


def _spared(item: Equipment) -> int:
    """The boxes that its own tags leave unmarked, once a session."""
    if not (tags := [boost for boost in _own(item, "spare") if boost.source.id not in item.used]):
        return 0
    line, spared = lines.marking(Vagabond(item.play, item.owner)), 0
    for boost in tags:
        if line.applies(boost):
            item.used.include(boost.source.id)
            item.play.remark(f"{boost.title}: {item.name} ignores {boost.amount} wear.")
            spared += boost.amount
        elif boost.passive.by == "auto":
            line.mention(boost)
    return spared


def _own(item: Equipment, *changes: str) -> list[lines.Boost]:
    """What its tags and flaws do to the item itself."""
    own = ((tag, passive) for tag in traits.tags_of(item.table, item.path) for passive in tag.passive)
    return [lines.Boost(tag, passive, passive.amount, ()) for tag, passive in own if passive.changes in changes]


def _switched_on(item: Equipment, *changes: str) -> list[lines.Boost]:
    """No claim brings these."""
    is_on = HouseRules(item.table).playbook_moves
    return [boost for boost in _own(item, *changes) if is_on or not boost.passive.by]


def mention_idle_tags(play: Play, changes: list[Change]) -> None:
    """While the switch is off, say where it would have changed an item's Load, Value or fate."""
    for change in changes:
        path, _, field = change.path.rpartition(".")
        if (field in ("tags", "flaws") or change.after == "destroyed") and not HouseRules(play).playbook_moves:
            idle = ("durable",) if field == "state" else ("load", "weightless", "value")
            for boost in _own(Equipment(play, path), *idle):
                if boost.passive.by:
                    play.hint(lines.switch_hint(boost.source))


@Vagabond.load.parts
def _load(pc: Vagabond) -> Parts:
    for item in pc.gear:
        load = item.load.value
        yield from [(item.name, load)] if load else []
        for boost in sorted(
            _switched_on(item, "load", "weightless"), key=lambda boost: (not boost.amount, -boost.amount)
        ):
            if change := -load if boost.passive.changes == "weightless" else max(-load, boost.amount):
                load += change
                yield f"{item.name}: {boost.title}", change


@Equipment.depletion_max.parts
def _stores(item: Equipment) -> Parts:
    return [(boost.title, boost.amount) for boost in _switched_on(item, "stock")] or [("not stocked", 0)]


@Equipment.wear.on_clear
def _clear_wear(item: Equipment, wear: TrackCell, amount: int | None) -> None:
    expect_whole(item)
    wear.drain(amount)


def _build(item: Equipment) -> dict[str, int]:
    return {
        "wear boxes": item.wear.max.value,
        "further ranges": max(0, len(item.range.value) - 1),
        "tags": len(item.tags.value),
        "flaws": -len(item.flaws.value),
        **{boost.title: boost.amount for boost in _switched_on(item, "value")},
    }


@Equipment.value.parts
def _value(item: Equipment) -> Parts:
    parts = _build(item) | {"set by hand": item.premium.value}
    parts["never below 0"] = max(0, -sum(parts.values()))
    return ((name, amount) for name, amount in parts.items() if amount)


@Equipment.value.on_set
def _set_value(item: Equipment, cell: NumberCell, value: int) -> None:
    """Keep the difference from the formula, so that a tag added later still counts."""
    item.premium.put(value - sum(_build(item).values()))


@Equipment.before_adding
def _fill_in(item: Equipment, details: Details) -> None:
    items.stock(item, details)
    if "boxes" in details:
        details["wear.max"] = details["boxes"]
    if details.words("range"):
        details.setdefault("deals", 1)


EFFECTS = {
    "mend": EffectKind(_mend, ("amount",), details=("with",)),
    "treasure": EffectKind(_find_treasure, ("amount",), details=tuple(NEW_ITEM)),
}

"""NPCs: a stat block, grown to the size of the group."""

from ledger.engine import NumberCell, TrackCell, WordCell
from ledger.games.root.schema import Group, NpcBlock
from ledger.games.root.sheets import Denizen, HouseRules
from ledger.model import Details, Table

_PLAIN_BLOCK = "denizen"
_ALONE = Group()


def is_group(table: Table, thing: str) -> bool:
    npc = Denizen(table, thing)
    return npc.exists and _size(table, npc.count.value) is not _ALONE


def _size(table: Table, count: int) -> Group:
    reached = (group for group in table.game.rules("group", Group).values() if group.members <= count)
    return max(reached, key=lambda group: group.members, default=_ALONE)


def _numbers(table: Table, block_id: str, count: int) -> dict[str, int]:
    """What a block comes to for that many, by field."""
    block, size = table.game.rule("npc", block_id or _PLAIN_BLOCK, NpcBlock), _size(table, count)
    grows_empty = HouseRules(table).mob_empty_tracks
    boxes = {"injury": block.injury, "exhaustion": block.exhaustion, "wear": block.wear, "morale": block.morale}
    return {
        **{f"{name}.max": own + size.boxes if own or grows_empty else 0 for name, own in boxes.items()},
        **{f"deals.{kind}": block.deals.get(kind, 0) * size.times for kind in ("injury", "exhaustion", "wear")},
    }


@Denizen.before_adding
def _follow_block(npc: Denizen, details: Details) -> None:
    details["block"] = details.word("block", _PLAIN_BLOCK)
    details.update({**_numbers(npc.table, details.word("block"), details.number("count", 1)), **details})


def _rebuild(npc: Denizen, changed: WordCell | NumberCell, value: str | int) -> None:
    """A new block or head count moves each number by the difference, so those set by hand keep their edge."""
    before = _numbers(npc.table, npc.block.value, npc.count.value)
    npc.play.put(changed.path, value or None)
    for name, after in _numbers(npc.table, npc.block.value, npc.count.value).items():
        npc.number_named(name).shift(after - before[name])


@Denizen.count.on_mark
def _grow(npc: Denizen, count: NumberCell, amount: int) -> None:
    count.set(max(0, count.value + amount))


@Denizen.count.on_clear
def _shrink(npc: Denizen, count: NumberCell, amount: int | None) -> None:
    count.set(0 if amount is None else max(0, count.value - amount))


def _mark(npc: Denizen, track: TrackCell, amount: int) -> None:
    if not track.fill(amount):
        return
    if track.name == "wear":
        npc.ruined.put(True, "wear overflowed")
    elif npc.state.value != "out":
        npc.state.put("routed" if track.name == "morale" else "out", f"{track.name} overflowed")


Denizen.block.on_set(_rebuild)
Denizen.count.on_set(_rebuild)
for _track in (Denizen.injury, Denizen.exhaustion, Denizen.wear, Denizen.morale):
    _track.on_mark(_mark)
    _track.on_pay(_mark)  # the GM chooses for an NPC, so nothing it pays is refused

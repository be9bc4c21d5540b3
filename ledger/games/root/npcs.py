"""NPCs: a stat block, grown to the size of the group."""

from ledger.games.root.schema import Block, Group
from ledger.games.root.words import FACTION
from ledger.rules.details import Details
from ledger.rules.fields import Field, Kind, track
from ledger.rules.play import Play
from ledger.rules.shapes import Flag, Text, Word, listed_as
from ledger.rules.table import Table
from ledger.values import Value

_TRACKS = ("injury", "exhaustion", "wear", "morale")
_DEALT = ("injury", "exhaustion", "wear")
_ALONE = Group()


def is_group(table: Table, npc: str) -> bool:
    return table.kind(npc) == "npc" and _size(table, table.number(f"{npc}.count")) is not _ALONE


def blow_of(table: Table, npc: str) -> dict[str, int]:
    return {kind: amount for kind in _DEALT if (amount := table.number(f"{npc}.deals.{kind}"))}


def _size(table: Table, count: int) -> Group:
    reached = (group for group in table.game.rules("group", Group).values() if group.members <= count)
    return max(reached, key=lambda group: group.members, default=_ALONE)


def _numbers(table: Table, block_id: str, count: int) -> dict[str, int]:
    block, size = table.game.rule("npc", block_id, Block), _size(table, count)
    grows_empty = table.flag("rules.mob-empty-tracks")
    boxes = {name: getattr(block, name) for name in _TRACKS}
    dealt = dict.fromkeys(_DEALT, 0) | {str(kind): amount for kind, amount in block.deals.items()}
    return {
        **{f"{name}.max": own + size.boxes if own or grows_empty else 0 for name, own in boxes.items()},
        **{f"deals.{kind}": amount * size.times for kind, amount in dealt.items()},
    }


def _prepare(play: Play, npc: str, details: Details) -> None:
    details["block"] = details.word("block", "denizen")
    details.update({**_numbers(play, details.word("block"), details.number("count", 1)), **details})


def _rebuild(play: Play, path: str, value: Value) -> None:
    """A new block or head count moves each number by the difference, so those set by hand keep their edge."""
    npc = path.partition(".")[0]

    def numbers() -> dict[str, int]:
        return _numbers(play, play.word(f"{npc}.block") or "denizen", play.number(f"{npc}.count"))

    before = numbers()
    play.put(path, value)
    for name, after in numbers().items():
        change = after - before[name]
        (play.fill if change > 0 else play.drain)(f"{npc}.{name}", abs(change))


def _recount(play: Play, path: str, change: int) -> None:
    _rebuild(play, path, max(0, play.number(path) + change))


def _mark(play: Play, path: str, amount: int) -> None:
    npc, _, name = path.partition(".")
    if not play.fill(path, amount):
        return
    if name == "wear":
        play.put(f"{npc}.ruined", True, "wear overflowed")
    elif play.word(f"{npc}.state") != "out":
        play.put(f"{npc}.state", "routed" if name == "morale" else "out", f"{name} overflowed")


NPC = Kind(
    "npc",
    (
        Field("block", listed_as("npc"), set=_rebuild, group="Block"),
        Field(
            "count",
            default=1,
            set=_rebuild,
            mark=_recount,
            clear=lambda play, path, amount: _recount(play, path, -(play.number(path) if amount is None else amount)),
            group="Block",
        ),
        Field("faction", FACTION, group="Block"),
        Field("drive", Text(), group="Block"),
        # The GM chooses for an NPC, so nothing it pays is refused.
        *(field for name in _TRACKS for field in track(Field(name, counts="marked", mark=_mark, pay=_mark), 0, 2000)),
        Field("state", Word("ok", "out", "routed"), "ok", group="Tracks", status=True),
        Field("ruined", Flag(), label="gear ruined", group="Tracks", status=True),
        *(Field(f"deals.{kind}", group="Harm") for kind in _DEALT),
    ),
    prepare=_prepare,
)

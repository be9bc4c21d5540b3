"""What someone can tap: their moves under headings, and the rest of what they can do."""

from collections.abc import Sequence

from msgspec import Struct, structs

from ledger.forms import Hint
from ledger.model.table import Table
from projections.cards import layout_of
from projections.errands import errands
from projections.inputs import line_of
from projections.possibilities import NO_DICE, Possibility, possibilities

_ELSEWHERE = ("owed", "proposal", "harm", "hold", "item", "advance", "swap", "fulfil")
_BY_VERB = {"roll": "More rolls", "use": "With no dice", "set": "Equip and stow", "clear": "Bring to an end"}


class Heading(Struct, frozen=True):
    """One that is `in_reach` is shown open."""

    title: str
    in_reach: bool
    moves: list[Possibility]


class Menu(Struct, frozen=True):
    headings: list[Heading]
    hold: list[Possibility]
    wounds: list[Possibility]
    items: list[Possibility]
    can_advance: bool
    goals: list[Possibility]
    errands: list[Possibility]


def menu_of(table: Table, who: str, partys: Sequence[Possibility] | None = None) -> Menu:
    """A character's has the party's moves too. Those can be given, to save listing them for each character."""
    layout, groups = layout_of(table), dict[str, list[Possibility]]()
    on_the_sheet = {spot.roll for sheet in layout.sheets.values() for block in sheet.blocks for spot in block.spots}
    own = possibilities(table, who)
    shared = () if table.kind(who) != "pc" else possibilities(table, "party") if partys is None else partys
    titles, lines = {each.title for each in own}, {each.line for each in own}
    for each in (*own, *(each for each in shared if each.title not in titles and each.verb in ("roll", "use"))):
        if each.line.rpartition(" ")[2] not in on_the_sheet or table.kind(who) != "pc":
            is_a_twin = each.verb == "use" and f"roll{each.line.removeprefix('use')}" in lines
            told = structs.replace(each, title=each.title + NO_DICE) if is_a_twin else each
            groups.setdefault(each.group, []).append(told)
    words = {word for path in table.under(who) for word in (*table.private(path), table.state[path])}
    order = [name for name in layout.moves if name != "*"]
    first = [*order[:1], *(name for name in groups if "*" in layout.moves and name.partition(" ")[0] in words), *order]
    headings = [
        Heading(layout.moves.get(name) or _heading(name), name in first, groups[name])
        for name in dict.fromkeys((*first, *groups))
        if name in groups and name not in _ELSEWHERE
    ]
    rest = [_errand(table, who, hint) for hint in errands(table, who)]
    hold, wounds, items, goals = (groups.get(name, []) for name in ("hold", "harm", "item", "fulfil"))
    return Menu(headings, hold, wounds, items, "advance" in groups, goals, rest)


def _errand(table: Table, who: str, hint: Hint) -> Possibility:
    """One that concerns an item is in the group `item`, and has the item's path as its text."""
    intent = hint.form.intent
    item = f"{who}.{intent.what}" if table.kind(f"{who}.{intent.what}") else ""
    return Possibility(line_of(hint.form), hint.text, "item" if item else "", item, intent.verb, who)


def _heading(group: str) -> str:
    if group in _BY_VERB:
        return _BY_VERB[group]
    text = group.replace("-", " ").replace("gm", "GM")
    is_a_noun = text.endswith(("move", "skill", "check", "spell", "weapon", "hazard"))
    return text[:1].upper() + text[1:] + ("s" if is_a_noun else " moves")

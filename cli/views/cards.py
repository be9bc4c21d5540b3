"""One sheet in a terminal, as its game lays it out."""

from collections.abc import Sequence

from cli.screen import Screen, Span, Text, bold, dim, width
from cli.views.reply import debt
from projections.cards import Block, Card, Tile
from projections.sheets import MOST_BOXES, Sheet, Standing

_WIDEST_GUTTER = 20


def sheets(screen: Screen, pages: Sequence[tuple[Card, Sheet]]) -> None:
    for index, (card, page) in enumerate(pages):
        if index:
            screen.line()
        _sheet(screen, card, page)
    if not pages:
        screen.line("Nobody is here yet. Add someone: ", screen.command("add pc NAME"))


def _sheet(screen: Screen, card: Card, page: Sheet) -> None:
    about = " · ".join([*card.about, *(["secret"] if card.secret else [])])
    screen.line(bold(card.name), f"  {about}" if about else "", dim(f"  {card.kind}, typed as {card.who}"))
    if card.alarms:
        alarms = [[Span(" ".join(filter(None, _alarm(tile))).upper(), "red")] for tile in card.alarms]
        screen.flow("!", alarms, 2, 2, gap=3)
    gutter = min(_WIDEST_GUTTER, max(width(title) for title in ("Pinned", *(each.title for each in card.blocks))) + 2)
    for block in card.blocks:
        for index, items in enumerate(_rows(block)):
            if block.style == "rules":
                screen.line(dim(("" if index else block.title).ljust(gutter)), *items[0], indent=2, hang=gutter + 2)
            else:
                screen.flow(dim("" if index else block.title), items, gutter, 2, gap=3)
    for owed in page.owed:
        debt(screen, owed, indent=2, where=True)
    for index, note in enumerate(page.notes):
        head = "" if index and page.notes[index - 1].pinned == note.pinned else "Pinned" if note.pinned else "Notes"
        screen.line(dim(head.ljust(gutter)), note.text, dim(f" #{note.entry}"), indent=2, hang=gutter)


def _alarm(tile: Tile) -> tuple[str, str]:
    return ("" if tile.label == "state" else tile.label), tile.text


def _rows(block: Block) -> list[list[list[Text]]]:
    if block.style == "tracks":
        size = max(width(tile.label) for tile in block.tiles)
        return [[_track(tile, size)] for tile in block.tiles]
    if block.style == "rules":
        return [[[bold(tile.text), dim(f"  {tile.note}" if tile.note else "")]] for tile in block.tiles]
    if block.style == "standings":
        return [
            [[f"{name} ", bold(f"{each.reputation:+}" if each.reputation else "0")], [_distances(each)]]
            for name, each in block.standings
        ]
    if block.style == "things":
        return [[[bold(card.name)], *map(_value, (*card.alarms, *card.tiles))] for card in block.things]
    return [[_value(tile) for tile in block.tiles]]


def _track(tile: Tile, size: int) -> list[Text]:
    counts = f" {tile.counts}" if tile.counts == "left" or (tile.counts and tile.value) else ""
    return [tile.label.ljust(size), " ", *_boxes(tile), tile.text + counts, dim(f"  {tile.note}" if tile.note else "")]


def _boxes(tile: Tile) -> list[Text]:
    if tile.shape == "bar" or not (isinstance(tile.value, int) and 0 < (tile.max or 0) <= MOST_BOXES):
        return []
    is_spent = tile.value == {"marked": tile.max, "left": 0}.get(tile.counts, -1)
    drawn = "■" * tile.value + "□" * ((tile.max or 0) - max(0, tile.value))
    return [Span(drawn, "red" if is_spent else "", unbreakable=True), " "]


def _value(tile: Tile) -> list[Text]:
    if not tile.text:
        return [bold(tile.label)]
    return [f"{tile.label} ", bold(tile.text), dim(f" ({tile.note})" if tile.note else "")]


def _distances(standing: Standing) -> str:
    sides = (("prestige", standing.prestige, standing.rise_at), ("notoriety", standing.notoriety, standing.fall_at))
    return "  ".join(f"{name} {boxes}" + (f"/{at}" if at else "") for name, boxes, at in sides)

"""The catalogue: ids by kind, or a few rules in full."""

from cli.screen import Screen, bold, dim
from projections.catalogue import Catalogue, Item

_IN_FULL = 4


def catalogue(screen: Screen, found: Catalogue) -> None:
    if len(found.items) <= _IN_FULL:
        for index, item in enumerate(found.items):
            if index:
                screen.line()
            _item(screen, item)
        return
    kinds: dict[str, list[Item]] = {}
    for item in found.items:
        kinds.setdefault(item.group, []).append(item)
    for kind, items in kinds.items():
        screen.line(bold(kind), dim(f" ({len(items)})"))
        if len(kinds) == 1:
            screen.table([[item.id, dim(item.text)] for item in items], 2)
        else:
            screen.flow("", [[item.id] for item in items], 2)
    screen.line(dim("For one in full, with a line to paste: "), screen.command("moves NAME"))


def _item(screen: Screen, item: Item) -> None:
    screen.line(bold(item.name), dim(f"  {item.kind} {item.id}" + (f", rolls {item.stat}" if item.stat else "")))
    if item.text:
        screen.line(item.text, indent=2, hang=0)
    screen.table([[bold(band), text] for band, text in item.bands.items()], 2)
    screen.table([[option, dim(text)] for option, text in item.options.items()], 4)
    if item.details:
        screen.line(dim("Takes " + " ".join(f"{key}=" for key in item.details)), indent=2)
    if item.example:
        screen.line(screen.command(item.example), indent=2)

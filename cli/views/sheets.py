"""The party's status, what is in play, pools and reputation."""

from itertools import groupby

from cli.screen import Screen, Span, Text, bold, dim, width
from cli.views.reply import debt
from ledger.values import listed, those_that_hold
from projections.listings import Listing
from projections.sheets import Cell, Pools, Reputation, Row, Standing, Status


def listing(screen: Screen, found: Listing) -> None:
    screen, gutter = screen.wrapping(), min(26, max((width(each.name) for each in found.things), default=0) + 2)
    for kind, things in groupby(found.things, lambda each: each.kind):
        screen.line(dim(kind))
        for each in things:
            marks = those_that_hold(("secret", each.secret), ("beaten", each.beaten), ("retired", each.retired))
            items: list[list[Text]] = [[Span(mark, "yellow")] for mark in marks]
            screen.flow(bold(each.name), [*items, *map(_cell, each.cells)], gutter, 2)
    if not found.things:
        screen.line("Nothing of that kind is in play. To bring something in: ", screen.command("add KIND NAME"))


def status(screen: Screen, now: Status) -> None:
    screen = screen.wrapping()
    session = f"session {now.session}" + ("" if now.open else " has ended") if now.session else "no session yet"
    session += f": {now.title}" if now.title else ""
    screen.line(bold(now.campaign), dim(f" · {session} · #{now.entry}"))
    if not now.party:
        screen.line("Nobody is here yet. Add someone: ", screen.command("add pc NAME"), indent=2)
    rows(screen, [row for row in (*now.party, *now.others) if not (row.beaten or row.retired)])
    for line in now.lines:
        screen.line(line, indent=2)
    if proposal := now.proposal:
        screen.line(
            Span(f"Open proposal #{proposal.entry}", "yellow"), f" by {proposal.by}: “{proposal.text}”", indent=2
        )
        screen.line(f"Agreed: {listed(proposal.agreed)}. Declined: {listed(proposal.declined)}.", indent=4)
    for owed in now.owed:
        debt(screen, owed, indent=2, where=True)


def pools(screen: Screen, found: Pools) -> None:
    rows(screen, found.pools, indent=0)
    if not found.pools:
        screen.line("There are no pools in play.")


def rows(screen: Screen, found: list[Row], indent: int = 2) -> None:
    gutter = min(22, max((width(row.name) for row in found), default=0) + 2)
    for row in found:
        items: list[list[Text]] = [[dim("absent")]] if row.absent else [_cell(cell) for cell in row.cells]
        screen.flow(bold(row.name), [*items, [Span("secret", "yellow")]] if row.secret else items, gutter, indent)


def reputation(screen: Screen, found: Reputation) -> None:
    if not found.standings:
        screen.line("There is no reputation to show: it needs a character and a faction, in a game that keeps it.")
        return
    by_pair = {(each.who, each.faction): each for each in found.standings}
    party, factions = (list(dict.fromkeys(pair[side] for pair in by_pair)) for side in (0, 1))
    column = max(12, *(width(found.names[faction]) + 2 for faction in factions))
    across = max(1, (screen.columns - max(width(found.names[who]) for who in party) - 2) // column)
    for start in range(0, len(factions), across):
        some = factions[start : start + across]
        header: list[Text] = ["", *(bold(found.names[faction]) for faction in some)]
        screen.table(
            [header, *([bold(found.names[who]), *(_short(by_pair[who, faction]) for faction in some)] for who in party)]
        )
    screen.line(dim("▲ prestige still needed to rise   ▼ notoriety still needed to fall"))


def _cell(cell: Cell) -> list[Text]:
    if cell.value is True:
        return [bold(cell.label)]
    # A filled box is a marked one, unless it says otherwise.
    shown = [_boxes(cell), *([dim(" left")] if cell.counts == "left" else [])] if cell.drawn else [bold(cell.text)]
    return [f"{cell.label} ", *shown]


def _boxes(cell: Cell) -> Span:
    spent = cell.value == {"marked": cell.max, "left": 0}.get(cell.counts, -1)
    return Span(cell.drawn, "red" if spent else "", unbreakable=True)


def _signed(standing: Standing) -> str:
    return f"{standing.reputation:+}" if standing.reputation else " 0"


def _short(standing: Standing) -> Span:
    sides = (("▲", standing.rise_at, standing.prestige), ("▼", standing.fall_at, standing.notoriety))
    needs = " ".join(f"{arrow}{'-' if at is None else max(1, at - boxes):<2}" for arrow, at, boxes in sides)
    return Span(
        f"{_signed(standing)} {needs}", "green" if standing.reputation > 0 else "red" if standing.reputation else ""
    )

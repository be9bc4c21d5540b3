"""The session-end review."""

from cli.screen import Screen, Span, bold, dim
from ledger.values import counted
from projections.reviews import Evidence, Part, Point, Review

_MOST_EVIDENCE = 6
_MARKS = {"met": Span("✓ ", "green"), "open": Span("? ", "yellow"), "noted": Span("· ", "dim")}


def review(screen: Screen, found: Review) -> None:
    title = f"Review of session {found.session}" if found.session else "Review, before the first session"
    screen.line(bold(title), dim(f" · {'still open · ' * found.open}{counted(found.entries, 'entry', 'entries')}"))
    for each in found.parts:
        screen.line()
        part(screen, each)
    if found.next:
        screen.line()
        screen.line("Then close the session: " if found.open else "Next time: ", screen.command(found.next))


def part(screen: Screen, found: Part) -> None:
    heading(screen, found)
    for each in found.points:
        point(screen, each)
        if each.command:
            screen.line(dim("If so: "), screen.command(each.command), indent=6)
    if found.notes:
        screen.line(dim("Other notes"), indent=2)
        evidence(screen, found.notes)
    for title, offers in (("Can take", found.advances), ("Can swap", found.swaps)):
        if offers:
            screen.line(dim(title), indent=2)
        for offer in offers:
            screen.line(screen.command(offer.command), "  ", dim(offer.text), indent=6)


def heading(screen: Screen, found: Part) -> None:
    screen.line(bold(found.name))
    for fact in found.facts:
        screen.line(fact, indent=2)
    for note in found.pinned:
        screen.line(dim("Pinned: "), note.text, indent=2, hang=8)


def point(screen: Screen, found: Point) -> None:
    screen.line(_MARKS[found.state], bold(found.title), f": {found.text}" if found.text else "", indent=2, hang=4)
    evidence(screen, found.evidence)


def evidence(screen: Screen, found: list[Evidence]) -> None:
    if earlier := found[:-_MOST_EVIDENCE]:
        screen.line(dim("earlier: " + " ".join(f"#{each.entry}" for each in earlier)), indent=6)
    for each in found[-_MOST_EVIDENCE:]:
        screen.line(dim(f"#{each.entry} "), each.text, indent=6, hang=4)

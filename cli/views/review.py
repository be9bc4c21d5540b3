"""The session-end review, to be read aloud."""

from collections.abc import Sequence

from cli.screen import Screen, Span, bold, dim
from ledger.inputs import Choice
from ledger.values import counted, listed
from projections.debts import Debt
from projections.reviews import Evidence, Opening, Part, Point, Review

_MOST_EVIDENCE = 6
_MOST_DESCRIBED = 20  # more choices than this are listed by name alone
_MARKS = {"met": Span("✓ ", "green"), "open": Span("? ", "yellow"), "noted": Span("· ", "dim")}


def review(screen: Screen, found: Review) -> None:
    title = f"Review of session {found.session}" if found.session else "Review, before the first session"
    still_open = "still open · " if found.open else ""
    screen.line(bold(title), dim(f" · {still_open}{counted(found.entries, 'entry', 'entries')}"))
    left_out(screen, found)
    if found.owed:
        screen.line()
        screen.line(bold("Still owed"), dim(" · these lapse when the session is closed"))
    for each in found.owed:
        owed(screen, each)
    for one in (one for one in found.parts if one.has_something):
        screen.line()
        part(screen, one)
    screen.line()
    if seldom := {opening.title: None for one in found.parts for opening in one.openings if opening.seldom}:
        screen.line(f"Anyone who wants to may {listed(title.lower() for title in seldom)}.")
    if any(one.openings or any(each.command for each in one.points) for one in found.parts):
        screen.line("To answer one question at a time: ", screen.command("review --ask"))
    if found.next:
        screen.line("Then close the session: " if found.open else "Next time: ", screen.command(found.next))


def left_out(screen: Screen, found: Review) -> None:
    if found.hidden:
        are = "is" if found.hidden == 1 else "are"
        text = f"{counted(found.hidden, 'secret note')} {are} left out. To read: "
        screen.line(dim(text), screen.command(f"review {found.session} --secrets"))


def owed(screen: Screen, found: Debt) -> None:
    screen.line(Span(f"{found.name} owes for {found.move} at #{found.entry}: {found.text}", "yellow"), indent=2)


def part(screen: Screen, found: Part) -> None:
    heading(screen, found)
    for each in found.points:
        point(screen, each)
        if each.command:
            screen.line(dim(f"A yes {each.pays}: " if each.pays else "If so: "), screen.command(each.command), indent=6)
    notes(screen, found)
    for each_opening in (each for each in found.openings if not each.seldom):
        opening(screen, each_opening)


def heading(screen: Screen, found: Part) -> None:
    screen.line(bold(found.name))
    for fact in found.facts:
        screen.line(fact, indent=2)
    for offer in found.advice:
        screen.line(f"{offer.text}: ", screen.command(offer.command), indent=2)
    for note in found.pinned:
        screen.line(dim("Pinned: "), note.text, indent=2, hang=8)


def notes(screen: Screen, found: Part) -> None:
    if found.notes:
        screen.line(dim("Other notes"), indent=2)
        evidence(screen, found.notes)


def point(screen: Screen, found: Point, asking: bool = True) -> None:
    """Unless `asking`, an open one's question has been put already."""
    text = (found.asks if asking and found.asks != found.title else "") if found.command else found.text
    screen.line(_MARKS[found.state], bold(found.title), f": {text}" if text else "", indent=2, hang=4)
    for quote in found.quotes:
        screen.line(f"“{quote}”", indent=6, hang=1)
    evidence(screen, found.evidence)


def evidence(screen: Screen, found: list[Evidence]) -> None:
    found = [each for each in found if each.told]
    if earlier := found[:-_MOST_EVIDENCE]:
        screen.line(dim(f"{len(earlier)} earlier: " + " ".join(f"#{each.entry}" for each in earlier)), indent=6)
    for each in found[-_MOST_EVIDENCE:]:
        screen.line(dim(f"#{each.entry} "), each.told, indent=6, hang=4)


def opening(screen: Screen, found: Opening) -> None:
    screen.line(_MARKS["open"], found.first.question, indent=2, hang=4)
    choices(screen, found.first.choices)


def choices(screen: Screen, found: Sequence[Choice]) -> None:
    numbered = [(bold(f"{number:>{len(str(len(found)))}}"), choice) for number, choice in enumerate(found, 1)]
    if len(found) > _MOST_DESCRIBED:
        screen.flow("", [[number, " ", choice.label] for number, choice in numbered], 1, 5, gap=3)
    elif found:
        screen.table([[number, choice.label, dim(choice.text)] for number, choice in numbered], 6)

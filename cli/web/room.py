"""What the server knows that the ledger doesn't: who is seated, who wants the GM, and whether the review is on."""

from pathlib import Path
from typing import NamedTuple

from cli.web.links import Links, settings_file
from ledger import Moment

_REVIEWING = "reviewing"


class Ask(NamedTuple):
    """A player wants an entry undone that others depend on."""

    who: str
    entry: int


class Mood(NamedTuple):
    """`reviewing` is the session whose review is in front, or 0."""

    has_seats: bool
    taken: tuple[str, ...]
    asks: tuple[Ask, ...]
    reviewing: int


class Room:
    def __init__(self, links: Links, has_seats: bool, needs_a_key: bool) -> None:
        self.links, self.has_seats, self.needs_a_key = links, has_seats, needs_a_key
        self.asks: dict[Ask, None] = {}

    def mood(self) -> Mood:
        return Mood(self.has_seats, tuple(sorted(self.links.taken)), tuple(self.asks), self.links.setting(_REVIEWING))

    def review(self, session: int) -> None:
        self.links.set(_REVIEWING, session)


def announce_the_review(campaign: Path, moment: Moment, session: int) -> None:
    """From the prompt, to any screens that this campaign has had. Session 0 puts it away."""
    if (file := settings_file(campaign, moment)).exists():
        links = Links.open(file)
        links.set(_REVIEWING, session)
        links.close()

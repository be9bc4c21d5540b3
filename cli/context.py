"""What a command runs against: the campaign, found when it is first needed, and somewhere to print."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec import json

from cli.progress import Bar
from cli.screen import Screen
from ledger import Campaign, Moment, NotUnderstood, UnusableFile
from ledger.command import Command
from ledger.forms import Hint, flagged
from ledger.places import backups_of, campaigns_in
from ledger.values import UNPRINTABLE, listed

_T = TypeVar("_T")


class Context:
    """A `quiet` one prints nothing. `typist` is who is typing, unless a command says otherwise."""

    def __init__(self, screen: Screen, path: str = "", campaign: Campaign | None = None, quiet: bool = False) -> None:
        self.screen, self.path, self.quiet = screen, path, quiet
        self.command = Command("")  # the one being run
        self.typist = ""
        self.scripted = False  # nobody is there to answer a question
        self.is_a_script = False
        self.own_entries: set[int] = set()  # those that were replied to here, and so are no news
        self.unsaid: list[str] = []  # hints that a quiet command would have given
        self.bar = Bar(sys.stderr)
        self._campaign = campaign

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.find())
            self._campaign.progress = self.bar
        return self._campaign

    def source(self) -> Campaign | Path:
        """For checking: the file itself, which may be too damaged to open."""
        return self._campaign or self.find()

    def find(self, even_if_gone: bool = False) -> Path:
        """With `even_if_gone`, a campaign counts if only its backups are left."""
        if self._campaign and self._campaign.path:
            return self._campaign.path
        if named := self.path or os.environ.get("TALLY_CAMPAIGN"):
            fuller = Path(f"{named}.tally")
            is_there = os.path.lexists(fuller) or (even_if_gone and os.path.lexists(backups_of(fuller)))
            return fuller if is_there and not os.path.lexists(named) else Path(named)
        found = campaigns_in(Path())
        gone = [] if found else sorted(folder.with_suffix(".tally") for folder in Path().glob("[!.]*.backups"))
        if gone and not even_if_gone:
            raise UnusableFile(
                f"{gone[0]} is gone from this folder, but its backups are here.", Hint("To go back to one", "recover")
            )
        found = found or gone
        if not found:
            raise UnusableFile(
                "There is no campaign in this folder.",
                Hint("Start one", flagged("new", "NAME", game="GAME")),
                "Or name one with -c FILE.",
            )
        if len(found) > 1:
            raise NotUnderstood(
                f"Which campaign: {listed((file.name for file in found[:10]), 'or')}?",
                "Name one with -c FILE, or set TALLY_CAMPAIGN.",
            )
        return found[0]

    def has_no_campaign(self) -> bool:
        """Whether none is named, and this folder has none and no backups of one."""
        is_named = self._campaign or self.path or os.environ.get("TALLY_CAMPAIGN")
        return not (is_named or campaigns_in(Path()) or any(Path().glob("*.backups")))

    @property
    def wants_json(self) -> bool:
        return "json" in self.command.flags

    @property
    def typist_now(self) -> str:
        return self.command.flags.get("as", self.typist)

    def moment(self, at: str | None, secrets: bool) -> Moment:
        now = self.campaign.now(secrets=secrets)
        return now.at(at) if at else now

    def show(self, document: _T, view: Callable[[Screen, _T], object]) -> None:
        self.bar.clear()
        if self.quiet:
            return
        if self.wants_json:
            self.screen.stream.write(as_json(document) + "\n")
        else:
            view(self.screen, document)

    def tell(self, document: object, text: str) -> None:
        self.show(document, lambda screen, _: screen.line(text))

    def close(self) -> None:
        """The same campaign is opened again if it is needed."""
        self.bar.clear()
        if self._campaign:
            self.path = str(self._campaign.path or "")
            self._campaign.close()
        self._campaign = None


def as_json(document: object) -> str:
    """In ASCII, so that no terminal or encoding can misread it."""
    text = json.encode(document, enc_hook=_plain).decode()
    if text.isascii() and not UNPRINTABLE.search(text):
        return text
    from json import dumps

    return dumps(json.decode(text), separators=(",", ":")).replace("\x7f", "\\u007f")


def _plain(value: object) -> str:
    if not isinstance(value, Hint):
        raise NotImplementedError
    return str(value)

"""The write side of tally. What this module exports is the public interface; docs/library.md describes it."""

from typing import TYPE_CHECKING

from ledger.campaign import Campaign
from ledger.entries import Intent
from ledger.errors import Conflict, Damaged, NotUnderstood, Overrulable, Refused, TallyError, UnusableFile
from ledger.history.moment import Moment
from ledger.receipt import Receipt

if TYPE_CHECKING:
    from ledger.history.audience import for_players
else:

    def __getattr__(name: str) -> object:
        """No write needs `for_players`, so it is imported on first use."""
        if name != "for_players":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ledger.history.audience import for_players

        return for_players


__all__ = [
    "Campaign",
    "Conflict",
    "Damaged",
    "Intent",
    "Moment",
    "NotUnderstood",
    "Overrulable",
    "Receipt",
    "Refused",
    "TallyError",
    "UnusableFile",
    "for_players",
]

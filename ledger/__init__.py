"""The write side of tally. What this module exports is the public interface; docs/library.md describes it."""

from ledger.campaign import Campaign
from ledger.entries import Intent
from ledger.errors import Conflict, Damaged, NotUnderstood, Overrulable, Refused, TallyError, UnusableFile
from ledger.history.audience import for_players
from ledger.history.moment import Moment
from ledger.receipt import Receipt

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

"""The write side of tally. What this module exports is the public interface; docs/library.md describes it."""

from ledger.campaign import Campaign
from ledger.errors import Conflict, Damaged, NotUnderstood, Refused, TallyError, UnusableFile
from ledger.history.moment import Moment
from ledger.receipt import Receipt

__all__ = [
    "Campaign",
    "Conflict",
    "Damaged",
    "Moment",
    "NotUnderstood",
    "Receipt",
    "Refused",
    "TallyError",
    "UnusableFile",
]

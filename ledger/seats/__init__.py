"""What a player's seat may enter, and what it is told. What this module exports is public."""

from ledger.seats.rights import NotYours, may_type
from ledger.seats.seat import Seat, Unsure

__all__ = ["NotYours", "Seat", "Unsure", "may_type"]

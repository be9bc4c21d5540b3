"""How one entry is decided: the play, typed sheets, rolls, debts, and the pipeline that makes every move.

The names that games use most can be imported from here.
"""

from ledger.engine.cells import FlagCell, ListCell, NumberCell, TrackCell, WordCell
from ledger.engine.debts import Owed, StoredDebt, picks_of
from ledger.engine.move import EffectKind, MoveInPlay, Reminder, Stages
from ledger.engine.play import Play
from ledger.engine.rolls import Check
from ledger.engine.sheets import Sheet, owner_of

__all__ = [
    "Check", "EffectKind", "FlagCell", "ListCell", "MoveInPlay", "NumberCell", "Owed", "Play", "Reminder", "Sheet",
    "Stages", "StoredDebt", "TrackCell", "WordCell", "owner_of", "picks_of",
]  # fmt: skip

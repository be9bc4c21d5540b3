"""What there is at the table: things, their fields, and rules as data. It decides nothing.

The names that games use most can be imported from here.
"""

from ledger.model.details import Details
from ledger.model.fields import Field, Shape
from ledger.model.readings import Reading
from ledger.model.rulebook import Rulebook, Shorthand
from ledger.model.schema import Effect, Move, Passive, Rule
from ledger.model.shapes import Flag, Many, Number, Owned, Scope, Text, Thing, Word, listed_as
from ledger.model.table import Table

__all__ = [
    "Details", "Effect", "Field", "Flag", "Many", "Move", "Number", "Owned", "Passive", "Reading", "Rule", "Rulebook",
    "Scope", "Shape", "Shorthand", "Table", "Text", "Thing", "Word", "listed_as",
]  # fmt: skip

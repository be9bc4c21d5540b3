"""What came of reading a line."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.errors import NotUnderstood, TallyError
from ledger.speech.complaints import NoReading
from ledger.speech.readings import Reading


class Heard(NamedTuple):
    """One reading is what the line means, and several are a question. With none, `problem` says why.

    `otherwise` is what a released line is often meant to do instead. `refused` is the reading that the rules refused.
    """

    readings: Sequence[Reading] = ()
    problem: TallyError | None = None
    otherwise: Sequence[Reading] = ()
    refused: Reading | None = None

    @property
    def is_blank(self) -> bool:
        """Whether no part of it was understood."""
        problem = self.problem
        is_partly_understood = isinstance(problem, NoReading) and problem.understood
        return isinstance(problem, NotUnderstood) and not (self.refused or is_partly_understood)

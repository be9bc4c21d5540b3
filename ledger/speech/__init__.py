"""Lines as they are said, turned into exact commands. What this module exports is public."""

from ledger.speech.examples import a_character, example_of, other_dice_examples, spoken_examples
from ledger.speech.heard import Heard
from ledger.speech.hearing import Listener
from ledger.speech.readings import Reading, Rehearsal
from ledger.speech.shorthand import opens_with_a_name, spelled_out

__all__ = [
    "Heard",
    "Listener",
    "Reading",
    "Rehearsal",
    "a_character",
    "example_of",
    "opens_with_a_name",
    "other_dice_examples",
    "spelled_out",
    "spoken_examples",
]

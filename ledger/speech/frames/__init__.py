"""What a line could be about. Each module makes frames from one kind of declaration, and none knows a game."""

from collections.abc import Iterator

from ledger.speech.frames import (
    adding,
    answers,
    carrying,
    corrections,
    counts,
    growth,
    hindsight,
    moves,
    outfitting,
    removing,
    sheets,
    table_talk,
    trading,
    world,
    wounds,
)
from ledger.speech.matcher import Frame
from ledger.speech.said import Said
from ledger.speech.subjects import named_in

_FAMILIES = (
    moves,
    answers,
    counts,
    sheets,
    wounds,
    adding,
    outfitting,
    removing,
    trading,
    carrying,
    world,
    growth,
    hindsight,
    table_talk,
    corrections,
)


def frames_for(said: Said) -> Iterator[Frame]:
    subjects = named_in(said)
    for family in (table_talk,) if said.runs_on else _FAMILIES:  # only a proposal has so many words
        yield from family.frames(said, subjects)

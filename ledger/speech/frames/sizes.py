"""The size of a new thing, which is a number after its name: "new clock Doom 6: the dam breaks"."""

from collections.abc import Mapping, Sequence

from ledger.model.fields import Kind, Shape
from ledger.speech.matcher import Cover, Fill
from ledger.speech.new_names import NAME
from ledger.speech.said import Said

_SIZE = "size"


def _size_of(said: Said, kind: Kind) -> str:
    return said.vocabulary.sized_by.get(kind.name, _SIZE if kind.main and _SIZE in kind.fields else kind.main)


def size_fills(said: Said, kind: Kind, shapes: Mapping[str, Shape], others: Sequence[Fill]) -> list[Fill]:
    """The line's last word. For a thing that nobody owns, also a number that comes before the rest of the line."""
    size = _size_of(said, kind)
    if size not in shapes or shapes[size].holds is not int:
        return []
    last = len(said) - 1 - (said.word(len(said) - 1) == "secret")
    places = {last} if said.tokens[last].is_number else set()
    if not (kind.owners or any(fill.slot in (size, f"{kind.main}.max") for fill in others)):
        places |= {fill.end for fill in others if fill.slot == NAME and _may_be_a_size(said, fill.end, others)}
    return [Fill(place, place + 1, size, str(said.tokens[place].number)) for place in sorted(places)]


def _may_be_a_size(said: Said, place: int, fills: Sequence[Fill]) -> bool:
    """Not the end of "Catch-22", nor too few for the steps in "Act 2: rumours, raids, war"."""
    if place == len(said) or (token := said.tokens[place]).sort != "number":
        return False
    steps = min((len(fill.value.split(",")) for fill in fills if fill.slot == "steps"), default=0)
    return said.tokens[place - 1].end < token.start and token.number >= steps


def is_sized_soundly(said: Said, kind: Kind, cover: Cover) -> bool:
    """A name keeps a number at its end, or before a dash, only if it is in quotes or has a size of its own."""
    size, names = _size_of(said, kind), cover.each(NAME)
    if kind.owners or not size or (len(names) == 1 and (size in cover or f"{kind.main}.max" in cover)):
        return True
    return not any(
        _may_be_a_size(said, place, cover.fills) and (place + 1 == name.end or said.tokens[place + 1].sort == "mark")
        for name in names
        for place in range(name.start + 1, name.end)
    )


def with_sizes(kind: Kind, details: dict[str, str]) -> dict[str, str]:
    """A new thing's track is given by its size: "hp 5" is five empty boxes."""

    def key_for(key: str) -> str:
        track, size = kind.fields.get(key), kind.fields.get(f"{key}.max")
        if track is None or size is None or size.derived or size.name in details:
            return key
        if key == kind.main and _SIZE in details:
            return key
        return size.name if track.boxes and track.counts != "left" and not track.pool else key

    return {key_for(key): text for key, text in details.items()}

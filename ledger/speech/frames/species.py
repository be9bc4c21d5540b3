"""What sort of being a new character is, said with no key: "Bramble, a fox ranger"."""

from collections.abc import Iterator, Sequence

from ledger.speech import costs
from ledger.speech.matcher import Fill
from ledger.speech.said import Said

_CALLINGS = ("class", "playbook")
_KNOWN = """human elf dwarf halfling gnome orc goblin giant troll faun faerie fairy
fox rabbit hare mouse rat cat dog wolf bear badger otter beaver squirrel raccoon possum opossum weasel stoat ferret
skunk mole vole shrew hedgehog bat deer bird owl hawk eagle crow raven sparrow jay duck lizard frog toad turtle"""


def species_fills(said: Said, details: Sequence[Fill]) -> Iterator[Fill]:
    """Before a class, an unknown word costs as much as a description, so "a grumpy ranger" is a question."""
    callings = {fill.start: fill for fill in details if fill.bare and fill.slot in _CALLINGS}
    taken = {fill.start for fill in details}  # as by a race that the rules list
    for place, token in enumerate(said.tokens):
        if token.sort != "word" or place in taken or place in said.filler:
            continue
        calling = callings.get(place + 1 + (said.word(place + 1) == ","))
        is_known = token.word in _KNOWN.split()
        is_described = said.word(place - 1) in ("a", "an") and said.before(place) in (",", "(")
        # "Robin the Fox" is a name.
        is_titled = said.word(place - 1) in ("the", ",") and token.text.islower()
        if is_known and (is_described or (is_titled and calling)):
            yield Fill(place, place + 1, "species", token.text)
        elif is_described and calling:
            yield Fill(place, place + 1, "species", token.text, 2 * costs.SCENERY - calling.cost)


def unlisted_classes(said: Said, details: Sequence[Fill]) -> list[Fill]:
    """The game's usual ones, while no data file has listed them. With a capital, it is part of the name."""
    taken = {place for fill in details if fill.slot == "class" for place in range(fill.start, fill.end)}
    return [
        Fill(place, place + 1, "class", token.word, bare=True)
        for place, token in enumerate(said.tokens)
        if token.text in said.vocabulary.classes and place not in taken
    ]

"""Every way that the details of a command could be filled: by `key=value`, beside their key, or by their type."""

from collections.abc import Iterator, Mapping

from ledger.model.fields import Shape
from ledger.model.shapes import ENTRY, Boxes, Faces, Flag, Many, Number, Scope, Thing
from ledger.names import matches
from ledger.speech import costs
from ledger.speech.matcher import Fill
from ledger.speech.names import Found, Names
from ledger.speech.said import Said
from ledger.speech.tokens import ARTICLES
from ledger.speech.values import Reader

_ALWAYS_TAKEN = ("label", "before", "remark")
_BETWEEN = ARTICLES | {":", "=", "+"}


def usual_bare_costs(said: Said, shapes: Mapping[str, Shape]) -> dict[str, int]:
    """What a move's detail costs when its value comes with no key. One that is left out always needs it."""
    bare = {}
    for key, shape in shapes.items():
        item = shape.item if isinstance(shape, Many) else shape
        if key in said.vocabulary.never_bare or isinstance(item, Number | Flag | Boxes):
            continue
        is_rare = key in ("when", "has") or (isinstance(item, Thing) and key not in ("on", "with") and "on" in shapes)
        bare[key] = costs.UNLIKELY if is_rare else 0
    return bare


def detail_fills(
    said: Said, shapes: Mapping[str, Shape], scope: Scope, bare: Mapping[str, int], keys: Names | None = None
) -> Iterator[Fill]:
    """`keys` finds the keys of the `shapes`, if more than their ids and other words should."""
    keys = keys or said.lexicon.keys(tuple(shapes))
    for mention in said.find(keys):
        if mention.value in shapes and shapes[mention.value] is not ENTRY:
            yield from _beside_its_key(Reader(said, shapes[mention.value], scope), mention)
    for key, cost in bare.items():
        for fill in bare_fills(Reader(said, shapes[key], scope), key, cost) if key in shapes else ():
            is_whole_enough = key not in said.vocabulary.said_whole or fill.cost <= cost + costs.SLIGHT
            if is_whole_enough and not _only_describes(said, fill):
                yield fill
    for place, token in enumerate(said.tokens):
        if token.sort == "keyed":
            yield from _keyed(said, place, shapes, scope, keys)


def is_a_claim(said: Said, fill: Fill) -> bool:
    """Whether it names rules that do nothing but bend another move."""
    rules = (said.game.moves.get(word) for word in fill.value.split(","))
    return fill.slot == said.vocabulary.claims and all(rule and rule.passive and not rule.verbs for rule in rules)


def _only_describes(said: Said, fill: Fill) -> bool:
    """A claim may cost something, and "the large guard" makes none."""
    return said.word(fill.start - 1) in ARTICLES and is_a_claim(said, fill)


def bare_fills(reader: Reader, key: str, cost: int = 0) -> Iterator[Fill]:
    for start in reader.starts():
        for read in reader.at(start, keyed=False):
            yield Fill(start, read.end, key, read.text, cost + read.cost, True, read.guessed)


def _beside_its_key(reader: Reader, mention: Found) -> Iterator[Fill]:
    said, key, cost = reader.said, mention.value, mention.cost
    is_counted_once = key in said.vocabulary.once and isinstance(reader.shape, Number)
    if isinstance(reader.shape, Flag) or is_counted_once:
        yield Fill(mention.start, mention.end, key, "1" if is_counted_once else "yes", cost, True, mention.guessed)
        cost += costs.UNSAID
        if said.word(mention.start - 1) in ("no", "not", "without"):
            yield Fill(mention.start - 1, mention.end, key, "0" if is_counted_once else "no")
    place = mention.end
    while True:
        for read in reader.at(place):
            yield Fill(
                mention.start, read.end, key, read.text, cost + read.cost, False, mention.guessed or read.guessed
            )
        if not (said.word(place) in _BETWEEN or said.word(place) in said.vocabulary.joins):
            break
        place += 1
    # "3 hp" and "magic damage", but not "3 vs".
    if said.word(mention.start) not in said.vocabulary.joins and key not in ("vs", "mod", "on", "with", "ally"):
        is_numeric = isinstance(reader.shape, Faces | Number) or reader.shape.holds is not tuple
        for start in {*reader.starts(), *([mention.start - 1] if is_numeric and mention.start else ())}:
            for read in reader.at(start, keyed=said.tokens[start].is_number and not reader.is_open):
                if read.end == mention.start:
                    yield Fill(start, mention.end, key, read.text, cost + read.cost + costs.SLIGHT, False, read.guessed)


def _keyed(said: Said, place: int, shapes: Mapping[str, Shape], scope: Scope, keys: Names) -> Iterator[Fill]:
    """The value may be spoken too. If it isn't understood so, it is left to the exact language."""
    token = said.tokens[place]
    for key in _keys_meant(said, token.word, shapes, keys):
        inner = said.part(token.value)
        for read in Reader(inner, shapes[key], scope).at(0) if shapes[key] is not ENTRY else ():
            if read.end == len(inner):
                yield Fill(place, place + 1, key, read.text, min(read.cost, costs.SLIP), False, read.guessed)
        yield Fill(place, place + 1, key, token.value, costs.START_OF_A_WORD)
    if token.word in _ALWAYS_TAKEN:
        yield Fill(place, place + 1, token.word, token.value)


def _keys_meant(said: Said, word: str, shapes: Mapping[str, Shape], keys: Names) -> list[str]:
    if word in shapes:
        return [word]
    words = said.part(word).tokens
    spoken = (each.value for each in keys.among(words) if (each.start, each.end) == (0, len(words)))
    return [key for key in spoken if key in shapes] or matches(word, shapes)

"""Words on a sheet, and several values at once: "taro is the quartermaster", "wren drives greed and thrills"."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ledger.command import Command
from ledger.model.fields import Kind, Shape
from ledger.model.shapes import Scope
from ledger.speech import costs
from ledger.speech.details import detail_fills
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from
from ledger.speech.said import Said
from ledger.speech.subjects import Subject, assumed
from ledger.values import is_number

_VERB, _THING = "~verb", "~thing"
_ADDING, _TAKING_AWAY = {"gain", "learn", "take", "mark"}, {"lose", "clear"}


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    is_party_named = any(subject.word == "party" for subject in subjects)
    for subject in (*subjects, *(() if is_party_named else [assumed(said, "party")])):
        yield from _frame(said, subject, said.game.kinds[subject.kind], [])
    # What follows "gets a" is a new thing, whatever they have already.
    new = [verb.end for verb in said.verbs("have") if said.word(verb.end) in ("a", "an")]
    for found in (each for each in said.belongings if not any(0 < each.start - article <= 2 for article in new)):
        owner, kind = found.value.partition(".")[0], said.game.kinds[said.table.kind(found.value)]
        for subject in [each for each in subjects if each.word == owner] or [assumed(said, owner, costs.SLIGHT)]:
            yield from _frame(said, subject, kind, fills_from([found], _THING))


def typeable(kind: Kind) -> dict[str, Shape]:
    fields = (field for field in kind.fields.values() if not (field.fixed or field.slot))
    return {field.name: field.shape for field in fields if not field.derived or field.set}


def pair_fills(said: Said, shapes: Mapping[str, Shape]) -> Iterator[Fill]:
    """`thresholds 4/7`. The value has both details, for `with_pairs` to take apart."""
    for word, names in said.vocabulary.pairs.items():
        keys = [next((key for key in shapes if key.partition(".")[0] == name), "") for name in names]
        places = [
            (each.start, Said(said.scene, "", said.tokens[each.end : each.end + 3]), each.end)
            for each in said.mentions(word)
        ]
        places += [
            (at, Said(said.scene, token.value), 0)
            for at, token in enumerate(said.tokens)
            if token.sort == "keyed" and word.startswith(token.word[:6])
        ]
        for start, after, offset in places if all(keys) else ():
            numbers = [(at, token.word) for at, token in enumerate(after.tokens) if token.sort == "number"][:2]
            if (
                len(numbers) == 2
                and numbers[0][0] == 0
                and all(token.sort != "word" for token in after.tokens[: numbers[1][0]])
            ):
                end = offset + numbers[1][0] + 1 if offset else start + 1
                (_, first), (_, second) = numbers
                value = f"{word}={first}/{second}" if word in shapes else f"{keys[0]}={first} {keys[1]}={second}"
                yield Fill(start, end, "~pair", value)


def with_pairs(cover: Cover) -> dict[str, str]:
    return cover.details() | dict(each.split("=") for each in cover.value("~pair").split())


def _frame(said: Said, subject: Subject, kind: Kind, thing: list[Fill]) -> Iterator[Frame]:
    shapes, scope = typeable(kind), Scope(said.table, subject.one)
    keyless = said.vocabulary.bare | said.vocabulary.learned | said.vocabulary.ended
    bare = {key: costs.UNSAID for key in keyless if key in shapes and key != "on"}
    values = [*detail_fills(said, shapes, scope, bare, said.lexicon.fields(kind.name)), *pair_fills(said, shapes)]
    things = [each for each in said.mentions(*said.game.kinds) if each.end - each.start > 1 and not each.guessed]
    values = [fill for fill in values if all(each.start != fill.start for each in things)]  # a domain card is no domain
    if not values:
        return
    fills = [*subject.fills, *thing, *values, *fills_from(said.verbs("set", "is", *_ADDING, *_TAKING_AWAY), _VERB)]
    fills += (
        Fill(at, at + 1, _VERB, "lose")
        for at, token in enumerate(said.tokens)
        if token.word == "-" and _is_sign(said, at)
    )
    needs = {**subject.needs, **({_THING: "Which thing?"} if thing else {})}
    means = partial(_means, said, subject, kind)
    yield Frame(
        f"{subject.name} · sheet", fills, means, needs, said.lexicon.stems(["party", "today"]), (_VERB,), subject.cost
    )


def _is_sign(said: Said, place: int) -> bool:
    """As in `moves -Slip Away`."""
    tokens = said.tokens
    return 0 < place < len(said) - 1 and tokens[place - 1].end < tokens[place].start == tokens[place + 1].start - 1


def _means(said: Said, subject: Subject, kind: Kind, cover: Cover) -> Iterator[Meaning]:
    """Nothing replaces a list that has something in it, unless the line says `set`."""
    details, verbs = with_pairs(cover), {fill.value for fill in cover.each(_VERB)}
    if any(token.word == "-" and _is_sign(said, at) for at, token in enumerate(said.tokens)) and "lose" not in verbs:
        return
    keys = [key for key in details if key in kind.fields]
    lists = [key for key in keys if kind.fields[key].shape.holds is tuple]
    counted = [key for key in keys if kind.fields[key].shape.holds in (int, bool)]
    is_moved = bool(verbs & (_ADDING | _TAKING_AWAY))
    if (
        not keys
        or (len(keys) == len(counted) == 1)
        or (is_moved and keys != lists)
        or (verbs & _ADDING and verbs & _TAKING_AWAY)
    ):
        return  # one number is a count, and a word can't be added to
    if not verbs and len(keys) == 1 and keys[0] in said.game.moves and is_number(details[keys[0]]):
        return  # "troll attacks 15" is its roll
    if not verbs and _is_a_blow(said, cover):
        return
    if any(_is_a_change(said, kind, cover[key]) for key in counted if key in cover and "set" not in verbs):
        return
    if any(cover[key].bare and not _may_be_bare(said, cover[key], verbs) for key in lists):
        return
    handle = cover.value(_THING).rpartition(".")[2]
    path, one = (".".join(filter(None, (who, handle))) for who in (subject.word, subject.one))
    commands = [
        Command("clear" if verbs & _TAKING_AWAY else "gain", [f"{path}.{key}", details.pop(key)])
        for key in lists
        if is_moved or ("set" not in verbs and said.table.words(f"{one}.{key}"))
    ]
    yield Meaning([Command("set", [path], details), *commands] if details else commands, 0 if verbs else costs.SLIGHT)


def _is_a_blow(said: Said, cover: Cover) -> bool:
    """In "the ogre attacks ash", its attack isn't being given the name Ash."""
    blows = {each.end for each in said.verbs("hit") if any(fill.start == each.start for fill in cover.fills)}
    return any(
        said.filler.issuperset(range(end, each.start)) for end in blows for each in said.things if each.start >= end
    )


def _is_a_change(said: Said, kind: Kind, fill: Fill) -> bool:
    """`+1 hope` and `2 injury` move a number that play keeps moving. They don't set it."""
    field, tokens = kind.fields[fill.slot], said.tokens[fill.start : fill.end]
    is_tallied = field.boxes or field.pool or field.mark is not None or field.counts or not field.signed
    is_signed = any(token.sort == "signed" for token in tokens)
    return bool(is_tallied and (is_signed or tokens[0].is_number))


def _may_be_bare(said: Said, fill: Fill, verbs: set[str]) -> bool:
    """A move's name by itself means making it. A role or a class can simply be said."""
    key = fill.slot
    if key in said.vocabulary.learned:
        return "learn" in verbs or (bool(verbs & {"take", "gain", "is"}) and _cannot_be_made(said, fill))
    if key in said.vocabulary.ended:
        return bool(verbs & _TAKING_AWAY)
    return not verbs & (_ADDING | _TAKING_AWAY) or "take" in verbs


def _cannot_be_made(said: Said, fill: Fill) -> bool:
    """Several moves said in full, or one that is never made by itself."""
    rules = [said.game.moves.get(word) for word in fill.value.split(",")]
    is_in_full = fill.cost <= costs.UNSAID and not fill.guessed and said.word(fill.start - 1) not in ("a", "an")
    return is_in_full and (len(rules) > 1 or all(rule and not rule.verbs for rule in rules))

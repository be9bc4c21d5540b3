"""Where a thing is kept: "ash draws her sword", "bo loads the tent on the mule", "ash unpacks the rope".

A game that keeps such things has the verbs `wield` and `unwield` for an item's `equipped`, and `stow` and `unstow` for
the container that it is `in`.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.speech import costs
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject, assumed
from ledger.spelling import spell

_VERB, _ITEM, _CONTAINER, _THEIRS, _PARTICLE = "~verb", "~item", "~container", "~theirs", "~particle"
_PARTICLES = ("away", "off", "out", "on")
_VALUES = {"wield": ("equipped", "yes"), "unwield": ("equipped", "no"), "unstow": ("in", "none")}


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    items = [each for each in said.belongings if said.table.kind(each.value) == "item"]
    if not (items and (verbs := [*fills_from(said.verbs("stow", *_VALUES), _VERB), *_split_verbs(said)])):
        return
    for item in items:
        owner = item.value.partition(".")[0]
        named = [each for each in subjects if each.word == owner]
        fills = [*verbs, *fills_from([item], _ITEM), *fills_from(said.things, _THEIRS, costs.SLIGHT)]
        fills += fills_from((each for each in items if each.start >= item.end), _CONTAINER)
        fills += (Fill(at, at + 1, _PARTICLE, word) for at in range(len(said)) if (word := said.word(at)) in _PARTICLES)
        for subject in named or [assumed(said, owner, costs.SLIGHT)]:
            needs, title = {**subject.needs, _VERB: "", _ITEM: ""}, f"{subject.name} · {said.table.name(item.value)}"
            cost = subject.cost - costs.CLOSE
            yield Frame(title, [*subject.fills, *fills], partial(_means, said), needs, (), (_THEIRS,), cost)


def _split_verbs(said: Said) -> Iterator[Fill]:
    """The first word of one whose last comes after the thing: "puts her sword away"."""
    for verb in _VALUES:
        for way in (way.split() for way in said.vocabulary.verbs.get(verb, ())):
            if way[-1] in _PARTICLES and any(token.word == way[-1] for token in said.tokens):
                places = (at for at, token in enumerate(said.tokens) if token.stem in said.lexicon.stems(way[:1]))
                yield from (Fill(at, at + 1, _VERB, f"{verb} {way[-1]}") for at in places)


def _means(said: Said, cover: Cover) -> Iterator[Meaning]:
    (verb, _, particle), item = cover.value(_VERB).partition(" "), cover.value(_ITEM)
    container = cover.value(_CONTAINER)
    if particle != cover.value(_PARTICLE) or cover[_VERB].start > cover[_ITEM].start:
        return
    if not all(_is_explained(said, cover, each, verb) for each in cover.each(_THEIRS)):
        return
    if verb == "stow":
        if container:
            yield meaning("set", f"{item}.in", container)
    elif container in ("", said.table.word(f"{item}.in")) and (verb != "unstow" or said.table.word(f"{item}.in")):
        field, value = _VALUES[verb]
        yield (verb == "wield" and _in_place_of_another(said, item)) or meaning("set", f"{item}.{field}", value)


def _in_place_of_another(said: Said, item: str) -> Meaning | None:
    """The game's own offer to equip it, which may put something else away."""
    owner, _, handle = item.partition(".")
    offered = (hint.form.intent for hint in said.game.offers(said.table, owner))
    return next((Meaning([spell(each)]) for each in offered if each.details.get(f"{handle}.equipped")), None)


def _is_explained(said: Said, cover: Cover, other: Fill, verb: str) -> bool:
    """Someone else who is named owns the container, or is doing the packing."""
    if _CONTAINER in cover and cover[_ITEM].end <= other.start < cover[_CONTAINER].start:
        return cover.value(_CONTAINER).startswith(f"{other.value}.")
    is_their_own = said.table.kind(f"{other.value}.{cover.value(_ITEM).partition('.')[2]}")
    return verb in ("stow", "unstow") and other.start < cover[_VERB].start and (WHO in cover or not is_their_own)

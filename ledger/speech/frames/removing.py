"""Taking things out of play, and renaming them: "remove the bear", "nettle loses her knife"."""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.actions.things import addable
from ledger.speech import costs
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject

_VERB, _THING, _NAME = "~verb", "~thing", "~name"


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    yield from _removing(said, subjects)
    yield from _renaming(said, subjects)


def _removing(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    if verbs := fills_from(said.verbs("remove"), _VERB):
        spare = said.lexicon.stems(addable(said.game))
        for subject in (each for each in subjects if each.kind not in ("gm", "party") and each.word != "all"):
            means = partial(_simply, meaning("remove", subject.word))
            yield Frame(f"Remove {subject.name}", [*subject.fills, *verbs], means, {**subject.needs, _VERB: ""}, spare)
    if verbs := fills_from(said.verbs("flee"), _VERB):
        # It gives way to a game's own word for a foe who has fled.
        for foe in (each for each in subjects if each.kind == "npc" and each.end <= verbs[0].start):
            means = partial(_simply, meaning("remove", foe.word, cost=costs.SCENERY))
            yield Frame(f"{foe.name} · flee", [*foe.fills, *verbs], means, {**foe.needs, _VERB: ""})
    if verbs := fills_from(said.verbs("remove", "discard"), _VERB):
        for found in said.belongings:
            owners = [each.fills[0] for each in subjects if each.word == found.value.partition(".")[0]]
            fills = [*owners, *verbs, *fills_from([found], _THING)]
            means = partial(_simply, meaning("remove", found.value, cost=-costs.SLIGHT))
            yield Frame(f"Remove {said.table.name(found.value)}", fills, means, {_THING: "", _VERB: ""})


def _renaming(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    if verbs := fills_from(said.verbs("rename"), _VERB):
        for subject in (each for each in subjects if each.word == each.one and each.end < len(said)):
            start = subject.end + (said.word(subject.end) in ("to", "as") and subject.end + 1 < len(said))
            name = Fill(subject.end, len(said), _NAME, said.text(start, len(said)))
            means = partial(_simply, meaning("set", subject.word, details={"name": name.value}))
            yield Frame(
                f"Rename {subject.name}", [*subject.fills, *verbs, name], means, {WHO: "", _NAME: "To what?", _VERB: ""}
            )


def _simply(meant: Meaning, cover: Cover) -> list[Meaning]:
    return [meant]

"""A stat that was wrong on the sheet: "hazel's finesse should have been 2 all along"."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from ledger import limits
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.subjects import Subject

_STAT, _VALUE, _VERB = "~stat", "~value", "~verb"
_SO_FAR = ["all", "along", "evening", "night", "session", "tonight", "whole", "time", "it", "its", "s", "really"]


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    """The correcting word comes after the stat. Before it, it is about the last entry."""
    verbs = [*fills_from(said.verbs("amend"), _VERB), *fills_from(said.mentions("wrong"), _VERB)]
    named = said.find(said.lexicon.fields("pc")) if verbs else []
    stats = fills_from([each for each in named if _is_a_stat(said, each.value)], _STAT)
    if verbs := [verb for verb in verbs if any(stat.end <= verb.start for stat in stats)]:
        numbers = [Fill(at, at + 1, _VALUE, token.text) for at, token in enumerate(said.tokens) if token.is_number]
        for subject in (each for each in subjects if each.kind == "pc" and each.fill):
            needs = {**subject.needs, _STAT: "Which stat?", _VALUE: "What should it be?", _VERB: ""}
            fills, spare = [*subject.fills, *stats, *verbs, *numbers], said.lexicon.stems(_SO_FAR)
            yield Frame(f"{subject.name} · a wrong stat", fills, partial(_means, said, subject), needs, spare, (_VERB,))


def _is_a_stat(said: Said, name: str) -> bool:
    """A number that is typed in, and that play doesn't keep moving."""
    field = said.game.kinds["pc"].fields.get(name)
    return bool(
        field
        and field.shape.holds is int
        and not (field.derived or field.boxes or field.pool or field.counts or field.slot)
    )


def _means(said: Said, subject: Subject, cover: Cover) -> Iterator[Meaning]:
    """From the start of the session, or from when they joined it, so that the reply says which rolls would differ."""
    details = {cover.value(_STAT): cover.value(_VALUE)}
    for record in islice(said.scene.moment.standing(), limits.REACH):
        if (record.intent.verb, record.intent.who) == ("add", (subject.one,)):
            yield meaning("amend", str(record.number), details=details)
            return
        if record.intent.verb == "start":
            details["before"] = str(record.number)
            break
    yield meaning("set", subject.word, details=details)

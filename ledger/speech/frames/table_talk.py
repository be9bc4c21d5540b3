"""What is said to the whole table: proposals, starting and ending, and asking to see something."""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.command import Command, parse
from ledger.kit.fixtures import Proposal
from ledger.model.shapes import Scope
from ledger.speech import costs
from ledger.speech.details import detail_fills
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.subjects import Subject, assumed
from ledger.speech.values import faces_at

_VERB, _TEXT, _WHAT = "~verb", "~text", "~what"
# Each with its command, and the other words that may come with it.
_PAGES = {
    "recap": ("recap", "last time week session previously"),
    "prep": ("prep", "next time week session page notes"),
    "review": ("review --ask", ""),
}


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    yield from _proposing(said, [each for each in subjects if each.kind in ("pc", "gm")])
    yield from _sessions(said)
    yield from _between_sessions(said)
    if verbs := fills_from(said.verbs("show"), _VERB) or [Fill(len(said) - 1, len(said), _VERB)] if _asks(said) else []:
        yield from (
            _showing(said, subject, verbs) for subject in subjects or [assumed(said, "gm"), assumed(said, "party")]
        )


def _asks(said: Said) -> bool:
    return bool(said.verbs("show")) or said.word(len(said) - 1) == "?"


def _proposing(said: Said, speakers: list[Subject]) -> Iterator[Frame]:
    is_open, spare = Proposal(said.table).is_open, said.lexicon.stems(["proposal", "say"])
    for found in said.verbs("propose", "agree", "decline"):
        fills, start = fills_from([found], _VERB), found.end
        while said.word(start) in (":", ",", "-", "that"):
            start += 1
        if found.value != "agree" and start < len(said):
            fills.append(Fill(found.end, len(said), _TEXT, said.text(start, len(said))))
        for subject in (each for each in speakers if each.end <= found.start or found.value == "agree"):
            needs = {**subject.needs, _VERB: "", **({_TEXT: "What is proposed?"} if found.value == "propose" else {})}
            cost = 0 if is_open or found.value == "propose" else costs.UNLIKELY
            means = partial(_spoken, found.value, subject.word)
            if found.value == "propose" and is_open and not Proposal(said.table).declined:
                means = partial(_after_settling, said, subject.word)
            yield Frame(f"{subject.name} · {found.value}", [*subject.fills, *fills], means, needs, spare, cost=cost)
    if verbs := fills_from(said.verbs("settle"), _VERB):
        dice = [Fill(at, read.end, _TEXT, read.text) for at in range(len(said)) for read in faces_at(said, at)]
        yield Frame("Settle", [*verbs, *dice], partial(_spoken, "settle", ""), {_VERB: ""}, spare)


def _spoken(verb: str, who: str, cover: Cover) -> Iterator[Meaning]:
    yield meaning(verb, who, cover.value(_TEXT))


def _after_settling(said: Said, who: str, cover: Cover) -> Iterator[Meaning]:
    """A table that has all agreed to the last proposal goes on to the next, and never says "settle"."""
    proposal = Command("propose", [who, cover.value(_TEXT)])
    is_agreed = set(Proposal(said.table).spoken).issuperset(said.table.present())
    yield Meaning([Command("settle"), proposal] if is_agreed else [proposal])


def _sessions(said: Said) -> Iterator[Frame]:
    nouns = fills_from(said.mentions("session", "scene", "fight"), _WHAT)
    number = said.scene.moment.session
    spare = said.lexicon.stems(["game", "tonight", "play", "let"])
    for verb, current in (("start", number + 1), ("end", number)):
        if verbs := fills_from(said.verbs(verb), _VERB):
            fills = [*verbs, *nouns, *detail_fills(said, said.game.takes(verb), Scope(said.table), {})]
            for at, token in enumerate(said.tokens):
                if token.word == str(current):
                    fills.append(Fill(at, at + 1, "~number"))
                elif verb == "start" and token.sort == "number" and said.word(at - 1) == "session":
                    fills.append(Fill(at, at + 1, "number", token.word))
                elif verb == "start" and token.sort == "quoted":
                    fills.append(Fill(at, at + 1, "title", token.value))
                elif verb == "start" and token.word in (":", "-", "—") and at + 1 < len(said) and at > 1:
                    fills.append(Fill(at, len(said), "title", said.text(at + 1, len(said)), costs.SCENERY))
            yield Frame(verb.title(), fills, partial(_bounded, said, verb), {_VERB: ""}, spare)


def _between_sessions(said: Said) -> Iterator[Frame]:
    for verb, (command, spare) in _PAGES.items():
        if verbs := fills_from(said.verbs(verb), _VERB):
            verbs += (Fill(at, at + 1, "") for at in range(len(said)) if said.word(at) == "?")
            stems = said.lexicon.stems(["show", "me", "us", "give", *spare.split()])
            yield Frame(verb.title(), verbs, partial(_as_it_is, command), {_VERB: ""}, stems, (_VERB,))


def _as_it_is(line: str, cover: Cover) -> Iterator[Meaning]:
    yield Meaning([parse(line)])


def _bounded(said: Said, verb: str, cover: Cover) -> Iterator[Meaning]:
    """A new scene is the end of the last."""
    if cover.value(_WHAT) == "scene":
        yield meaning("end", "scene")
    elif cover.value(_WHAT) == "fight":
        yield from [meaning("end", "fight")] if verb == "end" else []
    elif _WHAT in cover or said.word(cover[_VERB].start) in ("start", "begin", "end"):
        yield meaning(verb, details=cover.details())


def _showing(said: Said, subject: Subject, verbs: list[Fill]) -> Frame:
    fields = (each for each in said.find(said.lexicon.fields(subject.kind)) if "*" not in each.value)
    fills = [*subject.fills, *verbs, *fills_from(fields, _WHAT)]
    fills += (Fill(at, at + 1, "~mark") for at in range(len(said)) if said.word(at) == "?")

    def means(cover: Cover) -> Iterator[Meaning]:
        if _WHAT in cover and subject.word == subject.one:
            yield meaning("get", f"{subject.word}.{cover.value(_WHAT)}")
        elif subject.fill and _WHAT not in cover:
            yield meaning("sheet", subject.word)

    spare = said.lexicon.stems(["has", "have", "left", "me", "sheet", "stats", "status"])
    return Frame(f"Show {subject.name}", fills, means, {**subject.needs, _VERB: ""}, spare)

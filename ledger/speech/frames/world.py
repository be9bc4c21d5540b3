"""The world around the party: "we arrive at Pellenicky", "time passes", "reveal the spy", "ash retires"."""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.command import Command
from ledger.kit.fixtures import TIME_PASSES
from ledger.names import slug
from ledger.speech import costs
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.scenery import scenery
from ledger.speech.subjects import Subject

_VERB, _PLACE, _NEW_PLACE = "~verb", "~place", "~new place"
_STEP = "~step"
_LONGEST_NAME = 3  # words, of a player's
_MOVING_ON = ("move", "advance", "reach", "tick", "go", "progress", "up", "back", "clock", "step", "stage")
_SPANS = ("day", "week", "month", "season", "year", "few", "several", "while", "by")


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    for subject in subjects:
        yield from _about_one(said, subject)
        if subject.kind == "pc" and subject.word == subject.one:
            yield from _playing(said, subject)
        elif subject.kind == "clock" and subject.word == subject.one:
            yield from _reaching_a_step(said, subject)
    if verbs := fills_from(said.verbs("arrive"), _VERB):
        yield _arriving(said, subjects, verbs)
    if TIME_PASSES not in said.game.moves and (passing := _passing(said)):
        fills = [*passing, *scenery(said, passing[0].end)]
        yield Frame("Time passes", fills, _time_passed, {_VERB: ""}, said.lexicon.stems(["gm"]))


def _about_one(said: Said, subject: Subject) -> Iterator[Frame]:
    ways = (
        {"retire": meaning("retire", subject.word, cost=-costs.CLOSE)}
        if subject.kind == "pc" and subject.word != "all"
        else {}
    )
    if said.table.has(f"{subject.one}.secret"):
        ways["reveal"] = meaning("set", subject.word, details={"secret": "no"})
        ways["conceal"] = meaning("set", subject.word, details={"secret": "yes"})
    for verb, meant in ways.items():
        if verbs := [*fills_from(said.verbs(verb), _VERB), *(_kept_secret(said, subject) if verb == "conceal" else ())]:
            spare = said.lexicon.stems([subject.kind, "player", *(["keep"] if verb == "conceal" else [])])
            needs = {**subject.needs, _VERB: ""}
            yield Frame(f"{subject.name} · {verb}", [*subject.fills, *verbs], partial(_simply, meant), needs, spare)


def _kept_secret(said: Said, subject: Subject) -> list[Fill]:
    """The end of `keep the ogre secret`. Where nothing else can be `hidden`, that word will do too."""
    if not subject.fill or said.before(subject.fill.start) not in ("keep", "keeps"):
        return []
    words = () if said.table.has(f"{subject.one}.hidden") else ("hidden",)
    fills = [Fill(place, place + 1, _VERB) for place in range(len(said)) if said.word(place) in words]
    return [fill for fill in (*fills, *fills_from(said.mentions("secret"), _VERB)) if fill.start >= subject.end]


def _playing(said: Said, pc: Subject) -> Iterator[Frame]:
    """`Priya plays Brakka`."""
    verb = pc.fills[0].start - 1
    end = verb - (said.word(verb - 1) == "is")
    is_a_name = 0 < end <= _LONGEST_NAME and all(token.sort == "word" for token in said.tokens[:end])
    is_someone_else = all(each.start >= end or each.guessed for each in said.things) and 0 not in said.filler
    if said.word(verb) in ("plays", "playing") and is_a_name and is_someone_else:
        means = partial(_simply, meaning("set", pc.word, details={"player": said.text(0, end)}))
        yield Frame(f"{pc.name} · player", [*pc.fills, Fill(0, verb + 1, _VERB)], means, {**pc.needs, _VERB: ""})


def _reaching_a_step(said: Said, clock: Subject) -> Iterator[Frame]:
    """`the siege moves on to blockade`."""
    steps, filled = said.table.words(f"{clock.one}.steps"), said.table.number(f"{clock.one}.filled")

    def means(cover: Cover) -> Iterator[Meaning]:
        if way := steps.index(cover.value(_STEP)) + 1 - filled:
            yield meaning("mark" if way > 0 else "clear", f"{clock.word}.filled", str(abs(way)))

    if named := fills_from(said.find(said.lexicon.values(steps)), _STEP):
        needs, spare = {**clock.needs, _STEP: "Which step?"}, said.lexicon.stems(_MOVING_ON)
        yield Frame(f"{clock.name} · step", [*clock.fills, *named], means, needs, spare)


def _simply(meant: Meaning, cover: Cover) -> list[Meaning]:
    return [meant]


def _arriving(said: Said, subjects: Sequence[Subject], verbs: list[Fill]) -> Frame:
    party = [each.fills[0]._replace(cost=0) for each in subjects if each.word == "party"]
    places = fills_from((each for each in said.things if said.table.kind(each.value) == "place"), _PLACE)
    fills = [*party, *verbs, *places]
    start = verbs[0].end
    while said.word(start) in ("at", "in", "to", "the", "into"):
        start += 1
    # Somewhere new has to be plain from the verb, or from its capital.
    is_plain = said.word(verbs[0].start).startswith(("arriv", "reach")) or (
        start < len(said) and said.tokens[start].text[:1].isupper()
    )
    is_a_name = all(token.sort in ("word", "quoted") or token.word == "-" for token in said.tokens[start:])
    if (
        not places
        and start < len(said) <= start + 4
        and is_plain
        and is_a_name
        and all(each.start < start for each in said.things)
    ):
        fills.append(Fill(start, len(said), _NEW_PLACE, said.text(start, len(said)), costs.SCENERY))
    return Frame("Where the party is", fills, _arrived, {_VERB: ""}, said.lexicon.stems(["back"]), (_VERB,))


def _arrived(cover: Cover) -> Iterator[Meaning]:
    if _PLACE in cover:
        yield meaning("set", "party", details={"at": cover.value(_PLACE)})
    elif name := cover.value(_NEW_PLACE):
        yield Meaning([Command("add", ["place", name]), Command("set", ["party"], {"at": slug(name)})])


def _passing(said: Said) -> list[Fill]:
    """`time passes`, `three days pass` or `a week goes by`. How long is kept as the remark."""
    spans = said.lexicon.stems(_SPANS)
    for place, token in enumerate(said.tokens):
        is_passing = token.word in ("pass", "passes", "passed") or (
            token.word in ("go", "goes") and said.word(place + 1) == "by"
        )
        before = [each for at, each in enumerate(said.tokens[:place]) if at not in said.filler and not each.is_number]
        if is_passing and before and all(each.word in ("time", "gm") or each.stem in spans for each in before):
            end = place + 1 + (said.word(place + 1) == "by")
            return [Fill(0, end, _VERB, "" if before[-1].word == "time" else said.text(0, end))]
    return []


def _time_passed(cover: Cover) -> Iterator[Meaning]:
    remark = " ".join(filter(None, (cover.value(_VERB), cover.value("remark"))))
    yield meaning("use", "gm", TIME_PASSES, details={"remark": remark} if remark else {})

"""Meeting a goal, advancing and swapping: "pip fulfils nature", "mouse levels up dex cheap shot"."""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.model.shapes import Many, Scope
from ledger.speech import costs
from ledger.speech.details import detail_fills, usual_bare_costs
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.scenery import scenery
from ledger.speech.subjects import Subject, assumed

_VERB, _GOAL = "~verb", "~goal"


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    people = [each for each in subjects if each.kind in ("pc", "party")]
    for subject in people or [assumed(said, "party", costs.UNSAID)]:
        scope = Scope(said.table, subject.one)
        if goals := [each for each in said.find(said.scene.names(said.game.goals(scope))) if each.is_whole]:
            yield _fulfilling(said, subject, fills_from(goals, _GOAL))
        for verb in ("advance", "swap"):
            if subject.kind == "pc" and said.game.takes(verb) and (verbs := fills_from(said.verbs(verb), _VERB)):
                yield _growing(said, subject, verb, verbs)


def _fulfilling(said: Said, subject: Subject, goals: list[Fill]) -> Frame:
    """A goal that they hold needs no verb."""
    shapes, scope = said.game.takes("fulfil"), Scope(said.table, subject.one)
    offered = (hint.form.intent for hint in said.game.offers(said.table, subject.one))
    held = {intent.what for intent in offered if intent.verb == "fulfil"}
    held |= {
        word for path in said.table.under(subject.one) for word in (*said.table.words(path), said.table.word(path))
    }
    fills = [*subject.fills, *goals, *fills_from(said.verbs("fulfil"), _VERB), *scenery(said, goals[0].end, led=True)]
    fills += detail_fills(said, shapes, scope, {"on": 0})

    def means(cover: Cover) -> Iterator[Meaning]:
        if _VERB in cover or (cover.value(_GOAL) in held and subject.fill):
            cost = 0 if _VERB in cover else costs.SLIGHT
            yield meaning("fulfil", subject.word, cover.value(_GOAL), details=cover.details(), cost=cost)

    spare = said.lexicon.stems(["drive", "goal", "nature"])
    return Frame(f"{subject.name} · fulfil", fills, means, {**subject.needs, _GOAL: "Which?"}, spare, cost=subject.cost)


def _growing(said: Said, subject: Subject, verb: str, verbs: list[Fill]) -> Frame:
    shapes, scope = said.game.takes(verb), Scope(said.table, subject.one)
    bare = usual_bare_costs(said, shapes) | {key: costs.UNSAID for key in ("borrow", "class") if key in shapes}
    fills = [*subject.fills, *verbs, *detail_fills(said, shapes, scope, bare)]
    fills += (Fill(at, at + 1, "~by one") for at, token in enumerate(said.tokens) if token.text == "+1")
    spare = said.lexicon.stems(["take", "pick", "choose", "raise", "new", "learn", "add", "gain", "box", "slot", "up"])
    repeated = [key for key, shape in shapes.items() if isinstance(shape, Many)]
    means = partial(_grown, verb, subject)
    return Frame(f"{subject.name} · {verb}", fills, means, {**subject.needs, _VERB: ""}, spare, (*repeated, "~by one"))


def _grown(verb: str, subject: Subject, cover: Cover) -> Iterator[Meaning]:
    # What goes is said before what comes: "swaps greed for thrills".
    if "drop" not in cover or all(fill.start >= cover["drop"].start for fill in cover.fills if fill.bare):
        yield meaning(verb, subject.word, details=cover.details())

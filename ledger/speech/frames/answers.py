"""Answering what a move asked, and spending the hold that it gave."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from ledger.engine.debts import StoredDebt
from ledger.inputs import Input
from ledger.model.details import Details
from ledger.model.shapes import OPTIONS, Faces, Scope
from ledger.speech import costs
from ledger.speech.details import bare_fills, detail_fills, usual_bare_costs
from ledger.speech.frames import dice
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.names import Names
from ledger.speech.said import Said
from ledger.speech.scenery import scenery
from ledger.speech.subjects import Subject, assumed
from ledger.speech.values import Reader, faces_at

_ANSWER, _DEALT_TO = "~answer", "~dealt to"
_ASKING = ("option", "question", "what", "whats", "who", "whos", "where", "how", "me", "i", "should", "really")
_RECENT = 6  # entries
_MOST_DEBTS = 8


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    waiting = said.scene.debts[:_MOST_DEBTS]
    for (who, entry), group in groupby(waiting, lambda debt: (debt.who, debt.entry)):
        debts = list(group)
        # Where it is the target who chooses, their name will do as well as the roller's.
        speakers = (who, *Details(debts[0].details).words("on"))
        named = [each for each in subjects if each.word in speakers and each.fill and each.fill.cost < costs.SCENERY]
        age = 0 if entry == waiting[0].entry else costs.CLOSE
        is_another_speaking = any(each.kind == "pc" and each.fills[0].start == 0 for each in subjects) and not named
        for subject in (*named, *(() if is_another_speaking else [assumed(said, who, age)])):
            yield _answer(said, subject, debts)
    for pc in said.table.present():
        held = said.table.under(f"{pc}.hold")
        if not held and said.mentions("hold") and "hold.*" in said.game.kinds["pc"].fields:
            yield from (_no_hold(said, each) for each in subjects if each.word == pc)
        for path in held:
            for subject in [each for each in subjects if each.word == pc] or [assumed(said, pc, costs.SLIGHT)]:
                yield from _hold(said, subject, path)


def _answer(said: Said, subject: Subject, debts: list[StoredDebt]) -> Frame:
    debt, lexicon = debts[0], said.lexicon
    move = said.game.move(debt.move)
    shapes, scope = said.game.takes("pick", move), Scope(said.table, debt.who, move, debt.details)
    inputs = [each for debt in debts for each in said.scene.owed(debt).inputs]
    others = {key: shape for key, shape in shapes.items() if key != "pick"}
    fills = [*subject.fills, *_with_the_target(debt, subject, detail_fills(said, others, scope, {"on": costs.SLIGHT}))]
    if "on" not in others and said.verbs("deal"):
        targets = Details(debt.details).words("on")
        fills += fills_from((each for each in said.things if each.value in targets and each.start > 0), _DEALT_TO)
    spare = {*lexicon.moves.stems_of[move.id], *lexicon.verbs.stems_of["pick"], *lexicon.stems([debt.what, *_ASKING])}
    for wanted in inputs:
        if wanted.key in said.vocabulary.dealt and any(token.word.startswith("roll") for token in said.tokens):
            fills += fills_from(
                (each._replace(value="roll") for each in said.mentions(wanted.key)), wanted.key, costs.UNSAID
            )
        if wanted.dice:
            fills += (
                Fill(at, read.end, wanted.key, read.text) for at in range(len(said)) for read in faces_at(said, at)
            )
            spare |= lexicon.verbs.stems_of["deal"] | lexicon.keys((wanted.key,)).stems_of[wanted.key]
        elif wanted.bare or wanted.key == "pick":
            reader = Reader(
                said, OPTIONS, scope, names := lexicon.options(move.id, tuple(wanted.choices), by_text=True)
            )
            fills += bare_fills(reader, _ANSWER)
            spare |= _glosses(reader, names) - lexicon.weighty
        elif wanted.key in shapes:
            choices = said.scene.names(_in_full(said, debt.who, wanted)) if wanted.choices else None
            fills += bare_fills(Reader(said, shapes[wanted.key], scope, choices), wanted.key)
    if not any(fill.slot == _ANSWER for fill in fills):
        spare -= lexicon.verbs.stems_of["take"]  # "takes 3" is harm, even while a damage die is owed
    else:
        fills += scenery(said, min(fill.end for fill in fills if fill.slot == _ANSWER), led=True)
    is_pressing = any(not each.optional for each in debts) and said.scene.moment.number - debt.entry < _RECENT
    means = partial(_answered, said, debt, inputs)
    title = f"{said.table.name(debt.who)} · answer to #{debt.entry}"
    cost = subject.cost - (costs.CLOSE if is_pressing else 0)
    return Frame(title, fills, means, subject.needs, spare, (_ANSWER,), cost)


def _with_the_target(debt: StoredDebt, subject: Subject, fills: Iterable[Fill]) -> Iterator[Fill]:
    """The target may be named again. A new one comes after the answerer, and is somebody else."""
    targets = ",".join(Details(debt.details).words("on"))
    for fill in fills:
        if fill.slot == "on" and fill.value == targets and fill.start >= subject.end:
            yield fill._replace(slot="~target")
        elif fill.slot != "on" or (fill.value != debt.who and fill.start >= max(1, subject.end)):
            yield fill


def _glosses(reader: Reader, names: Names) -> set[str]:
    """The other words of the options that were named. A word that names an option itself is never spare."""
    naming = {found.name.stems[place] for found in reader.found if found.is_whole for place in found.name.telling}
    return {stem for found in reader.found for stem in names.stems_of[found.value]} - naming


def _in_full(said: Said, who: str, wanted: Input) -> list[str]:
    """Their own things are offered without their name."""
    return [f"{who}.{choice}" if said.table.kind(f"{who}.{choice}") else choice for choice in wanted.choices]


def _answered(said: Said, debt: StoredDebt, inputs: list[Input], cover: Cover) -> Iterator[Meaning]:
    details = dice.with_totals(said, cover)
    if _ANSWER not in cover and not any(each.key in details or f"{each.key}-total" in details for each in inputs):
        return
    if debt.entry != next(each.entry for each in said.scene.debts if each.who == debt.who):
        details["for"] = str(debt.entry)
    picks = cover.value(_ANSWER).split(",")
    is_a_sum = _DEALT_TO in cover  # what is dealt to someone has its bonuses in it
    yield from () if is_a_sum else [meaning("pick", debt.who, *picks, details=details)]
    shapes = said.game.takes("pick", said.game.move(debt.move))
    for key in (key for key in details if isinstance(shapes.get(key), Faces) and details[key].isdigit()):
        summed = {f"{key}-total" if each == key else each: text for each, text in details.items()}
        yield meaning("pick", debt.who, *picks, details=summed, cost=-costs.SLIGHT if is_a_sum else costs.UNSAID)


def _no_hold(said: Said, subject: Subject) -> Frame:
    """So that it is the rules which say that they have none."""
    numbers = (Fill(at, at + 1, "~amount") for at, token in enumerate(said.tokens) if token.is_number)
    fills = [*subject.fills, *fills_from(said.mentions("hold"), "~hold"), *numbers]
    means = [meaning("spend", subject.word, "hold")]
    needs = {**subject.needs, "~hold": ""}
    return Frame(f"{subject.name} · hold", fills, lambda cover: means, needs, said.lexicon.verbs.stems_of["spend"])


def _hold(said: Said, subject: Subject, path: str) -> Iterator[Frame]:
    move, lexicon = said.game.move(path.rpartition(".")[2]), said.lexicon
    scope, shapes = Scope(said.table, subject.one, move), said.table.field(path)[1].details
    others = {key: shape for key, shape in shapes.items() if key != "pick"}
    options = tuple(move.options or OPTIONS.choices(scope))
    reader = Reader(said, OPTIONS, scope, names := lexicon.options(move.id, options, by_text=True))
    fills = [*subject.fills, *bare_fills(reader, "pick"), *fills_from(said.mentions("hold"), "~hold")]
    if not (reader.found or said.mentions("hold")):
        return
    fills += detail_fills(said, others, scope, usual_bare_costs(said, others))
    fills += fills_from(said.verbs("spend", "lose"), "~spend")
    fills += (
        Fill(verb.start, verb.end + 1, "~all") for verb in said.verbs("clear", "lose") if said.word(verb.end) == "all"
    )
    for place, token in enumerate(said.tokens):
        if token.is_number and token.text[0] != "+":
            fills.append(Fill(place, place + 1, "~amount", token.word, bare=token.sort == "number"))
    fills += scenery(said, subject.end, led=True)

    def means(cover: Cover) -> Iterator[Meaning]:
        if not subject.fill and "on" in cover and cover["on"].start == 0:
            return  # whoever opens the line is the one who spends
        if "~all" in cover:
            yield from [meaning("clear", path, "all")] if "~hold" in cover and not cover.details() else ()
            return
        is_spent = "~spend" in cover or ("~amount" in cover and not cover["~amount"].bare)
        if ("pick" in cover and ("~hold" in cover or "~amount" not in cover)) or ("~hold" in cover and is_spent):
            yield meaning("spend", path, cover.value("~amount"), details=cover.details())

    spare = {*lexicon.moves.stems_of[move.id], *lexicon.verbs.stems_of["pick"], *lexicon.stems(_ASKING)}
    spare |= _glosses(reader, names)
    spare |= lexicon.stems(["damage"]) if reader.found else set()
    title = f"{subject.name} · hold from {move.title}"
    yield Frame(title, fills, means, subject.needs, spare, ("pick",), subject.cost)

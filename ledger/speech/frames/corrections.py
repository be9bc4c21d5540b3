"""Changing the entry just made, or one by its number: "actually 5 3", "scratch that", "amend 12 that was bramble"."""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.entries import Intent, Record
from ledger.errors import TallyError
from ledger.events import Marked, Rolled
from ledger.kit.trade import TRADES
from ledger.model.details import Details
from ledger.model.shapes import Scope
from ledger.speech import costs
from ledger.speech.details import detail_fills, is_a_claim, usual_bare_costs
from ledger.speech.frames import dice, wounds
from ledger.speech.frames.move_names import MOVE, named_moves
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject

_VERB, _TAKEN_OUT = "~verb", "~taken out"
_CORRECTED = ("roll", "use", "harm", "heal", "mark", "gain", "clear", "spend", *TRADES)


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    spare = said.lexicon.stems(["last", "entry", "line", "oops", "sorry", "wait", "i"])
    if numbered := _numbered(said):
        yield from _of_an_old_entry(said, subjects, numbered, spare)
        return
    if verbs := fills_from(said.verbs("undo"), _VERB):
        ones = [Fill(at, at + 1, "~one") for at, token in enumerate(said.tokens) if token.text == "one"]
        yield Frame("Undo", [*verbs, *ones], lambda cover: [meaning("undo")], {_VERB: ""}, spare)
    verbs = [
        fill
        for fill in fills_from(said.verbs("amend"), _VERB)
        if said.filler.issuperset(range(fill.start)) or said.word(0) in ("no", "nope", "wait", "sorry", "oops", "i")
    ]
    afterthoughts = said.mentions(*sorted(said.vocabulary.afterthoughts))
    if (verbs or afterthoughts) and (last := _entry(said, "last")):
        if verbs and last.intent.verb in _CORRECTED:
            yield _amending(said, subjects, last.intent, verbs, spare | said.lexicon.stems(["no"]))
        if afterthoughts and last.intent.verb in ("harm", "roll", "pick"):
            yield from _afterthoughts(said, subjects, last)
    if said.vocabulary.claims and (last := _entry(said, "last")) and last.intent.verb in ("roll", "use", "harm"):
        yield from _late_claim(said, subjects, last.intent)


def _numbered(said: Said) -> Fill | None:
    """A first verb, and the entry that it names: "amend 12", "fix #12", "undo entry 12"."""
    for verb in (each for each in said.verbs("amend", "undo") if each.start == 0):
        place = verb.end
        while said.word(place) in ("entry", "#"):
            place += 1
        if said.word(place).isdigit() and (place > verb.end or said.word(0) == "amend"):
            return Fill(0, place + 1, _VERB if verb.value == "amend" else _TAKEN_OUT, said.word(place))
    return None


def _of_an_old_entry(said: Said, subjects: Sequence[Subject], named: Fill, spare: frozenset[str]) -> Iterator[Frame]:
    if named.slot == _TAKEN_OUT:
        yield Frame("Revert", [named], lambda cover: [meaning("revert", named.value)], {_TAKEN_OUT: ""}, spare)
    elif (record := _entry(said, named.value)) and record.intent.verb in _CORRECTED:
        more = [fill for fill in fills_from(said.verbs("amend"), "") if fill.start >= named.end]
        yield _amending(said, subjects, record.intent, [named, *more], spare, named.value)


def _entry(said: Said, name: str) -> Record | None:
    moment = said.scene.moment
    try:
        return moment.record(moment.entry_named(name))
    except TallyError:
        return None


def _amending(
    said: Said, subjects: Sequence[Subject], old: Intent, verbs: list[Fill], spare: frozenset[str], entry: str = "last"
) -> Frame:
    is_move = old.verb in ("roll", "use")
    rule = said.game.moves.get(old.what) if is_move else None
    shapes = said.game.takes(old.verb, rule)
    fills = [*verbs, *(each.fills[0] for each in subjects if each.kind == said.table.kind(old.who[0]))]
    bare = {key: cost + costs.UNSAID for key, cost in usual_bare_costs(said, shapes).items() if key != "outcome"}
    fills += detail_fills(said, shapes, Scope(said.table, old.who[0], rule), bare)
    if is_move:
        fills += (fill for heads in named_moves(said).values() for fill in heads)
    if old.verb == "roll":
        fills += dice.fills(said)
    else:
        key = _number_of(old)
        numbers = (at for at, token in enumerate(said.tokens) if token.sort == "number" and key)
        fills += (Fill(at, at + 1, key, said.word(at)) for at in numbers)
        articles = (at for at in range(len(said)) if said.word(at) in ("a", "an") and said.word(at + 1) == old.what)
        fills += (Fill(at, at + 1, key, "1", -costs.CLOSE) for at in articles if key == "amount")
        counted = said.game.money if key == "price" else old.what
        spare |= said.lexicon.stems(["who", "take", "damage", "only", old.verb, counted])
        spare |= said.lexicon.stems(wounds.words_for_harm(said) if old.verb == "harm" else [])
    # "5 3, not 4 3": what it was is only said for the table's sake.
    fills += (Fill(at, len(said), "~was") for at in range(2, len(said) - 1) if said.word(at) in ("not", "instead"))
    title = "Amend the last entry" if entry == "last" else f"Amend #{entry}"
    return Frame(title, fills, partial(_amended, said, old, entry), {_VERB: ""}, spare, (_VERB, *dice.REPEATED))


def _number_of(old: Intent) -> str:
    """What a lone number corrects. Where several were bought or sold, it could be how many or how much."""
    if old.verb not in ("buy", "sell"):
        return "amount"
    return "price" if old.amount is None and "count" not in old.details else ""


def _amended(said: Said, old: Intent, entry: str, cover: Cover) -> Iterator[Meaning]:
    details = cover.details()
    for key, slot, was in (("who", WHO, ",".join(old.who)), ("move", MOVE, old.what)):
        details |= {key: cover.value(slot)} if cover.value(slot) not in ("", was) else {}
    for thrown in dice.thrown(said, cover, details):
        if thrown.faces or thrown.details:
            yield meaning("amend", entry, *thrown.faces, details=thrown.details, cost=thrown.cost)._replace(
                claims=thrown.claims
            )


def _afterthoughts(said: Said, subjects: Sequence[Subject], record: Record) -> Iterator[Frame]:
    """Armor is often remembered once the harm is in."""
    last, victims = record.intent, _victims(said, record)
    made = record.first(Rolled) if last.verb == "pick" else None
    rule = said.game.moves.get(made.move if made else last.what)
    shapes = {
        key: shape for key, shape in said.game.takes(last.verb, rule).items() if key in said.vocabulary.afterthoughts
    }
    if shapes and len(victims) == 1:
        fills = [each.fills[0] for each in subjects if each.word == victims[0]]
        fills += (
            fill._replace(cost=min(fill.cost, 0)) if not fill.guessed else fill
            for fill in detail_fills(said, shapes, Scope(said.table, victims[0], rule), {})
        )
        spare = said.lexicon.stems(["mark", "spend", "slot", "reduce"])

        def means(cover: Cover) -> Iterator[Meaning]:
            if (details := cover.details()) and not details.keys() & last.details.keys():
                yield meaning("amend", "last", details=details, cost=-costs.CLOSE - costs.SLIGHT)

        yield Frame(f"{said.table.name(victims[0])} · armor for the last entry", fills, means, {}, spare)


def _victims(said: Said, record: Record) -> Sequence[str]:
    """The player characters whom somebody else's move has hurt. Failing those, its own subjects."""
    intent, paths = record.intent, {event.path for event in record.each(Marked)}
    hurt = [pc for pc in said.table.things("pc") if f"{pc}.{said.game.vital}" in paths and pc not in intent.who]
    return hurt or (() if intent.verb == "pick" else intent.who)


def _late_claim(said: Said, subjects: Sequence[Subject], last: Intent) -> Iterator[Frame]:
    """What is claimed once the dice are down joins whatever was claimed before."""
    key, rule = said.vocabulary.claims, said.game.moves.get(last.what)
    if len(last.who) > 1 or not (shape := said.game.takes(last.verb, rule).get(key)):
        return
    fills = detail_fills(said, {key: shape}, Scope(said.table, last.who[0], rule), {key: 0})
    if claims := [fill for fill in fills if is_a_claim(said, fill) and fill.cost <= costs.SLIGHT]:
        claimed = Details(last.details).words(key)

        def means(cover: Cover) -> Iterator[Meaning]:
            yield meaning("amend", "last", details={key: ",".join((*claimed, cover.value(key)))})

        who = [each.fills[0] for each in subjects if each.word == last.who[0]]
        yield Frame(f"{said.table.name(last.who[0])} · a claim on the last entry", [*who, *claims], means, {key: ""})

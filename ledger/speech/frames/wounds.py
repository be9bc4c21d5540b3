"""Harm, healing and foes going down: "ogre hits avon for 9", "bramble heals 2", "the captain is dead"."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from ledger.model.fields import Shape
from ledger.model.shapes import Boxes, Many, Scope, Thing
from ledger.speech import costs
from ledger.speech.details import bare_fills, detail_fills, usual_bare_costs
from ledger.speech.directions import is_marked
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.said import Said
from ledger.speech.scenery import scenery
from ledger.speech.subjects import WHO, Subject
from ledger.speech.tokens import SELVES
from ledger.speech.values import Reader, faces_at

_VERB, _NOUN, _AMOUNT, _SOURCE = "~verb", "~noun", "~amount", "~source"
_DICE, _FACES = "~dice", "~faces"
_NOT_BY_KEY = ("by", "heal", "heal-total", "damage", "damage-total", "pick")
_CRITICAL = "critical"
_ROLLED = ("roll", "rolls", "rolled", "rolling")
_AUXILIARIES = ("is", "are", "was", "gets", "got")
_PARTICIPLES = ("hit", "hurt", "cut", "struck", "shot", "bit", "bitten")
_BEINGS = ("pc", "npc")
_Means = Callable[[Said, Subject, Cover], Iterator[Meaning]]


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    """The subject is whoever it happens to. Anyone else who is named did it."""
    if not (health := said.game.vital):
        return
    harming = fills_from(said.verbs("take", "hit", "deal"), _VERB)
    # Any word will do between a foe and a blow that has a size: "the bee stings yuki for 3".
    if any(said.word(place) in ("for", "damage") for place in range(len(said))):
        after_a_foe = (each.end for each in said.things if said.table.kind(each.value) == "npc")
        harming += (
            Fill(place, place + 1, _VERB, "hit", costs.UNLIKELY) for place in after_a_foe if place in said.strange
        )
    foes = (each.end for each in said.things if said.table.kind(each.value) == "npc")
    harming += (Fill(place, place + 1, _VERB, "hit") for place in foes if said.word(place) == _CRITICAL)
    harm = fills_from(said.mentions(*words_for_harm(said)), _NOUN)
    healing = fills_from(said.verbs("restore"), _VERB)
    for subject in (each for each in subjects if each.kind in _BEINGS and each.fill):
        subject = subject._replace(fill=subject.fills[0]._replace(cost=_cost_alone(said, subject)))
        if harming or harm:
            yield _frame(said, subject, "harm", [*harming, *harm], _harmed)
        yield from _dealt_to_a_track(said, subject)
        if healing:
            yield _frame(
                said, subject, "heal", [*healing, *fills_from(said.mentions("damage", health), _NOUN)], _healed
            )
        if subject.kind == "npc" and (falling := fills_from(said.verbs("kill", "fall"), _VERB)):
            fills = [*subject.fills, *falling, *_sources(said, subject)]
            needs = {**subject.needs, _VERB: "What happens?"}
            yield Frame(f"{subject.name} · beaten", fills, partial(_beaten, said, subject), needs)


def words_for_harm(said: Said) -> list[str]:
    """Injury is harm by another name. HP are what harm comes to, after armor or thresholds."""
    health = said.game.vital
    is_wounds = not any(health in names for names in (said.vocabulary.assets, _counting_down(said)))
    return ["damage", health] if is_wounds else ["damage"]


def _dealt_to_a_track(said: Said, victim: Subject) -> Iterator[Frame]:
    """Harm that is no wound is simply marked: "the captain deals 2 exhaustion to ash"."""
    if not (verbs := fills_from(said.verbs("deal"), _VERB)):
        return
    fields = said.game.kinds[victim.kind].fields
    named = (each for each in said.find(said.lexicon.fields(victim.kind)) if each.value != said.game.vital)
    tracks = (each for each in named if each.value in fields and is_marked(fields[each.value]))

    def means(cover: Cover) -> Iterator[Meaning]:
        source, amount = cover[_SOURCE], cover[_AMOUNT]
        if source.start < cover[_VERB].start < cover[WHO].start and amount.end == cover[_NOUN].start:
            remark = {"remark": f"from {said.table.name(source.value)}"}
            yield meaning("mark", f"{victim.word}.{cover.value(_NOUN)}", amount.value, details=remark)

    if nouns := fills_from(tracks, _NOUN):
        fills = [*victim.fills, *verbs, *nouns, *_sources(said, victim), *_numbers(said)]
        needs = {**victim.needs, _VERB: "", _NOUN: "", _SOURCE: "Who deals it?", _AMOUNT: "How much?"}
        yield Frame(f"{victim.name} · harm", fills, means, needs)


def _numbers(said: Said) -> list[Fill]:
    return [Fill(at, at + 1, _AMOUNT, token.word) for at, token in enumerate(said.tokens) if token.sort == "number"]


def is_passive(said: Said, verb: Fill) -> bool:
    """Whether it tells of a blow that they take, and not one that they make: "hit by", "gets stabbed"."""
    word = said.word(verb.start)
    is_a_blow = word in _PARTICIPLES or (word.endswith("ed") and any(e.start == verb.start for e in said.verbs("hit")))
    return is_a_blow and (said.word(verb.end) == "by" or said.word(verb.start - 1) in _AUXILIARIES)


def _counting_down(said: Said) -> list[str]:
    return [field.name for field in said.game.kinds["pc"].fields.values() if field.counts == "left"]


def _cost_alone(said: Said, subject: Subject) -> int:
    """Here it is as usual to be named second as first."""
    fill = subject.fills[0]
    is_later = any(each.start < fill.start for each in said.things)
    return fill.cost - (costs.UNSAID if is_later else 0)


def _sources(said: Said, subject: Subject) -> list[Fill]:
    others = (each for each in said.things if said.table.kind(each.value) in _BEINGS and each.value != subject.word)
    return [
        fill._replace(start=fill.start - (said.word(fill.start - 1) == "by")) for fill in fills_from(others, _SOURCE)
    ]


def _frame(said: Said, subject: Subject, verb: str, words: list[Fill], means: _Means) -> Frame:
    shapes = {key: shape for key, shape in said.game.takes(verb).items() if key not in _NOT_BY_KEY}
    fills = [*subject.fills, *words, *_sources(said, subject)]
    if isinstance(group := said.game.takes(verb).get("by"), Many):
        fills += (fill for fill in bare_fills(Reader(said, group, Scope(said.table)), _SOURCE) if "," in fill.value)
    fills += detail_fills(said, shapes, Scope(said.table, subject.one), usual_bare_costs(said, shapes))
    fills += _numbers(said)
    fills += (
        Fill(at, at + 1, _AMOUNT, "1", costs.UNSAID)
        for at, token in enumerate(said.tokens)
        if token.word in ("a", "an")
    )
    fills += (*_dice(said), *scenery(said, subject.end, led=True))
    fills += _taken_by_armor(said, subject, shapes)
    spare = said.lexicon.stems(["point", "back", "by", "total", "raw", *(SELVES if verb == "heal" else ())])
    return Frame(f"{subject.name} · {verb}", fills, partial(means, said, subject), subject.needs, spare)


def _taken_by_armor(said: Said, subject: Subject, shapes: Mapping[str, Shape]) -> Iterator[Fill]:
    """In "takes 2 injury on his mail", all of it."""
    amounts = [token.word for token in said.tokens if token.sort == "number"]
    for key in (key for key, shape in shapes.items() if isinstance(shape, Boxes) and len(amounts) == 1):
        for item in said.belongings:
            if item.value.startswith(f"{subject.one}.") and said.before(item.start) == "on":
                yield Fill(item.start, item.end, key, f"{item.value}:{amounts[0]}", item.cost)


def _dice(said: Said) -> Iterator[Fill]:
    """Dice, and the faces that come after them or after "rolled"."""
    for place, token in enumerate(said.tokens):
        if token.sort == "dice":
            yield Fill(place, place + 1, _DICE, token.word)
        is_cued = said.before(place) in _ROLLED or any(each.sort == "dice" for each in said.tokens[:place])
        if is_cued and said.word(place - 1) != "for":
            yield from (Fill(place, read.end, _FACES, read.text, -costs.CLOSE) for read in faces_at(said, place))


def _thrown(verb: str, who: Subject, cover: Cover, details: dict[str, str], cost: int = 0) -> Iterator[Meaning]:
    """A lone number that can't be all the faces is their sum."""
    key, faces = "damage" if verb == "harm" else "heal", cover.value(_FACES)
    if _AMOUNT not in cover:
        yield meaning(verb, who.word, cover.value(_DICE), details=details | ({key: faces} if faces else {}), cost=cost)
        if faces.isdigit():
            summed = details | {f"{key}-total": faces}
            yield meaning(verb, who.word, cover.value(_DICE), details=summed, cost=cost + costs.UNSAID)


def _harmed(said: Said, victim: Subject, cover: Cover) -> Iterator[Meaning]:
    if (cost := _cost_of_order(said, victim, cover)) is None:
        return
    details = _with_source(said, "harm", cover)
    is_critical = _VERB in cover and said.word(cover[_VERB].start) == _CRITICAL
    if is_critical and _AMOUNT in cover and _NOUN not in cover and said.word(cover[_AMOUNT].start - 1) != "for":
        return  # the number could be the die, to which a critical adds
    if is_critical and _AMOUNT not in cover:
        if _CRITICAL not in said.game.takes("harm"):
            return  # what it adds is for the table to say
        details[_CRITICAL] = "yes"
    if _DICE in cover or _FACES in cover:
        yield from _thrown("harm", victim, cover, details, cost)
    elif _has_an_amount(said, cover):
        yield meaning("harm", victim.word, cover.value(_AMOUNT), details=details, cost=cost)
        if "by" in details:
            # A game in which a foe's blow is its own takes an amount or a foe, and not both.
            as_remark = {**cover.details(), "remark": f"from {said.table.name(details['by'])}"}
            yield meaning("harm", victim.word, cover.value(_AMOUNT), details=as_remark, cost=cost + costs.CLOSE)
    elif _VERB in cover and _SOURCE in cover and _AMOUNT not in cover:
        # Where a foe's attack is rolled, to attack is not yet to hit.
        doubt = costs.UNLIKELY if said.word(cover[_VERB].start).startswith("attack") else costs.SLIGHT
        yield meaning("harm", victim.word, details=details, cost=cost + doubt)


def _has_an_amount(said: Said, cover: Cover) -> bool:
    """A number, or the "a" of "a wound"."""
    return _AMOUNT in cover and (said.word(cover[_AMOUNT].start).isdigit() or _NOUN in cover)


def _is_cued(said: Said, source: Fill | None) -> bool:
    """Whether it comes after "by" or "from"."""
    return source is not None and (said.word(source.start) == "by" or said.before(source.start) in ("by", "from"))


def _cost_of_order(said: Said, victim: Subject, cover: Cover) -> int | None:
    """None if the words, in that order, don't say that this one is hurt."""
    who, verb, source, amount = cover[WHO], cover.get(_VERB), cover.get(_SOURCE), cover.get(_AMOUNT) or cover.get(_DICE)
    is_cued = _is_cued(said, source)
    if verb is None:
        return _cost_with_no_verb(said, victim, cover)
    if who.start < verb.start:
        # "Ash takes 4" and "Ash is hit for 4", but not "Ash hits for 4".
        is_done_to = is_cued or said.word(verb.start - 1) in _AUXILIARIES or is_passive(said, verb)
        is_hurt = verb.value == "take" or (verb.value == "hit" and is_done_to)
        return 0 if is_hurt and (is_cued or not source) else None
    if verb.value == "take" or said.before(who.start) == "by" or (source and source.start > verb.start and not is_cued):
        return None
    if not (source and amount and verb.value == "hit") or _NOUN in cover or said.word(amount.start - 1) == "for":
        return 0
    # A lone number after an attack could be its roll.
    is_a_try = said.word(verb.start).startswith(("attack", "shoot"))
    return (costs.UNLIKELY if is_a_try else 0) + (costs.UNSAID if said.table.kind(source.value) == "pc" else 0)


def _cost_with_no_verb(said: Said, victim: Subject, cover: Cover) -> int | None:
    who, noun, source, amount = cover[WHO], cover.get(_NOUN), cover.get(_SOURCE), cover.get(_AMOUNT) or cover.get(_DICE)
    is_aimed = said.before(who.start) in ("to", "on")
    if not (noun and amount) or (source and not (_is_cued(said, source) or (is_aimed and source.start < who.start))):
        return None
    if victim.kind == "pc" and not is_aimed and noun.start < amount.start:
        return None  # "ash damage 4" is what Ash deals
    return 0 if is_aimed and not source else costs.UNSAID


def _healed(said: Said, patient: Subject, cover: Cover) -> Iterator[Meaning]:
    if _VERB not in cover or not (_has_an_amount(said, cover) or _DICE in cover):
        return
    healer = cover.get(_SOURCE)
    if healer is None or _is_cued(said, healer) or healer.start < cover[_VERB].start < cover[WHO].start:
        details = _with_source(said, "heal", cover)
        if _DICE in cover or _FACES in cover:
            yield from _thrown("heal", patient, cover, details)
        else:
            yield meaning("heal", patient.word, cover.value(_AMOUNT), details=details)


def _with_source(said: Said, verb: str, cover: Cover) -> dict[str, str]:
    """Where the rules have no use for who did it, that is kept as a remark."""
    details, source, shape = cover.details(), cover.value(_SOURCE), said.game.takes(verb).get("by")
    shape = shape.item if isinstance(shape, Many) else shape
    if source and isinstance(shape, Thing) and said.table.kind(source.partition(",")[0]) in shape.kinds:
        details["by"] = source
    elif source:
        # As it was typed, if that could be more than one of them.
        fill = cover[_SOURCE]
        is_shared = len({each.value for each in said.things if each.end == fill.end and each.cost <= fill.cost + 1}) > 1
        name = said.text(fill.end - 1, fill.end) if is_shared else said.table.name(source)
        details["remark"] = f"from {name} {details.get('remark', '')}".strip()
    return details


def _beaten(said: Said, foe: Subject, cover: Cover) -> Iterator[Meaning]:
    verb, killer = cover[_VERB], cover.get(_SOURCE)
    if verb.value == "fall":
        is_sound = killer is None
    elif cover[WHO].start < verb.start:
        # "The ogre is killed", but not "the ogre kills".
        is_sound = said.word(verb.start).endswith(("ed", "n")) and (killer is None or _is_cued(said, killer))
    else:
        is_sound = killer is None or killer.start < verb.start
    if is_sound:
        command, field, value = said.vocabulary.beaten
        yield meaning(command, f"{foe.word}.{field}", value)

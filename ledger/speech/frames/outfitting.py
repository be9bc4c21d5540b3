"""Handing out what is known by name: "ash has chainmail and 2 daggers", "give bo a staff", "bo learns Ward"."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ledger.command import Command
from ledger.kit.trade import listed_gear
from ledger.model.shapes import Scope
from ledger.names import slug
from ledger.speech import costs
from ledger.speech.frames.adding import new_thing
from ledger.speech.matcher import Cover, Fill, Frame, Meaning
from ledger.speech.names import Found
from ledger.speech.new_names import NAME, singulars
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject
from ledger.speech.tokens import ARTICLES
from ledger.speech.wares import known_ware, stocked
from ledger.spelling import text_of

_VERB, _LIST = "~verb", "~list"
_HAVE, _DON, _LEARN, _GIVE, _TAKE = "have", "don", "learn", "give", "take"
_BETWEEN = (",", "and", "plus", ":")
_LONGEST = 6  # words in a name
_MOST_UNLISTED = 3


class _Thing(NamedTuple):
    """With `is_theirs`, the name is the handle of one that they own."""

    kind: str
    name: str
    end: int
    many: int = 1
    is_theirs: bool = False


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    if "item" not in said.game.kinds:
        return
    for verb in said.verbs(_HAVE, _DON, _LEARN, _GIVE, _TAKE):
        if verb.name.words[-1] == "on" and "on" not in (said.word(verb.end - 1), said.word(verb.end)):
            continue
        if verb.value == _GIVE and _is_the_gms(said, verb):
            yield from _given_to(said, subjects, verb)
        for owner in (each for each in subjects if each.word == each.one and _is_the_owner(said, verb, each)):
            start = max(verb.end, owner.end)
            head = Fill(0 if verb.value == _GIVE else verb.start, verb.end, _VERB, verb.value)
            if things := _things(said, owner, verb.value, start):
                yield _listing(said, owner, things, [*owner.fills, head, Fill(start, len(said), _LIST)])
            elif any(token.is_number or token.sort in ("dice", "keyed") for token in said.tokens[start + 1 :]):
                yield from _with_details(said, owner, head, start)


def _is_the_owner(said: Said, verb: Found, subject: Subject) -> bool:
    """Only the GM gives what nobody had."""
    if subject.kind not in said.game.kinds["item"].owners or subject.fills[0].guessed:
        return False
    if verb.value != _GIVE:
        return subject.end <= verb.start and said.filler.issuperset(range(subject.end, verb.start))
    is_a_new_one = said.word(subject.end) not in ("the", "his", "her")
    return _is_the_gms(said, verb) and subject.fills[0].start == verb.end and is_a_new_one


def _is_the_gms(said: Said, verb: Found) -> bool:
    return all(said.word(place) in ("the", "gm", "i") for place in range(verb.start))


def _given_to(said: Said, subjects: Sequence[Subject], verb: Found) -> Iterator[Frame]:
    """With the owner last: "give a staff to bo"."""
    for owner in (each for each in subjects if each.word == each.one and each.kind in said.game.kinds["item"].owners):
        to = owner.fills[0].start - 1
        is_a_new_one = said.word(verb.end) in ("a", "an") or said.word(verb.end).isdigit()
        if said.word(to) == "to" and is_a_new_one and not owner.fills[0].guessed:
            things = _things(Said(said.scene, said.line, said.tokens[:to]), owner, _GIVE, verb.end)
            fills = [*owner.fills, Fill(0, verb.end, _VERB, _GIVE), Fill(verb.end, to, _LIST)]
            yield from [_listing(said, owner, things, fills)] if things else ()


def _listing(said: Said, owner: Subject, things: list[_Thing], fills: list[Fill]) -> Frame:
    needs = {WHO: "Who?", _VERB: "", _LIST: ""}
    return Frame(f"{owner.name} · new things", fills, partial(_handed, said, owner, things), needs)


def _things(said: Said, owner: Subject, verb: str, place: int) -> list[_Thing]:
    """All the rest of the line as a list of them, or else none."""
    things: list[_Thing] = []
    learned = said.vocabulary.learned_as
    words = [each for each in said.mentions(learned) if not each.guessed] if learned else []
    kind = learned if verb == _LEARN else ""
    while place < len(said) and said.word(place) != ".":
        count = 1
        while said.word(place) in (*_BETWEEN, *ARTICLES, "some"):
            place += 1
        if end := max((each.end for each in words if each.start == place), default=0):
            kind, place = (kind, place) if said.word(end) == "scroll" else (learned, end + (said.word(end) == ":"))
        if said.word(place).isdigit():
            count, place = int(said.word(place)), place + 1
        ends = range(min(len(said), place + _LONGEST), place, -1)
        ends_of_a_name = (end for end in ends if said.word(end) in (*_BETWEEN, ".") or end == len(said))
        ends_of_a_name = (end for end in ends_of_a_name if said.word(end - 1) != ".")
        found = (_named(said, owner, kind, place, end) for end in ends_of_a_name)
        if (thing := next(filter(None, found), None)) is None:
            return []
        things.append(thing._replace(many=count))
        place = thing.end
    return things


def _named(said: Said, owner: Subject, kind: str, start: int, end: int) -> _Thing | None:
    if any(token.sort not in ("word", "mark") for token in said.tokens[start:end] if not token.text.isalpha()):
        return None
    typed, learned, catalogue = said.text(start, end), said.vocabulary.learned_as, said.game.catalogue
    if learned and slug(typed) in catalogue[learned]:
        return _Thing(learned, slug(typed), end)
    if kind:
        return None
    gear = (*catalogue["gear"], *said.game.own_gear(said.table, owner.one))
    name = next((name for name in (typed, *singulars(typed)) if slug(name) in gear), "")
    name = name or next(_listed_otherwise(said, gear, start, end), "")
    mine = (each for each in said.belongings if each.value.startswith(f"{owner.one}.") and not each.guessed)
    held = [each.value for each in mine if (each.start, each.end) == (start, end) and (each.is_whole or not name)]
    if held := [path for path in (*held, f"{owner.one}.{slug(name)}") if said.table.kind(path) == "item"]:
        return _Thing("item", held[0].partition(".")[2], end, is_theirs=True)
    if name:
        return _Thing("item", name, end)
    if not _is_gear(said, owner, start, end):
        return None
    is_several = said.word(start - 1).isdigit() and said.word(start - 1) != "1"
    return _Thing("item", _one_of(said, owner, typed) if is_several else typed, end)


def _one_of(said: Said, owner: Subject, plural: str) -> str:
    known = (name for name in singulars(plural) if slug(name).rpartition("-")[2] in said.vocabulary.gear)
    return known_ware(said, owner.one, plural) or next(known, singulars(plural)[0])


def _listed_otherwise(said: Said, gear: Sequence[str], start: int, end: int) -> Iterator[str]:
    """By another word for it, or by a name that leaves out "armor"."""
    if (armor := f"{slug(said.text(start, end))}-armor") in gear and said.word(start) not in said.vocabulary.vague:
        yield armor
    for each in said.find(said.lexicon.values(tuple(gear))):
        if (each.start, each.end) == (start, end) and each.is_whole and not each.guessed:
            yield each.value


def _is_gear(said: Said, owner: Subject, start: int, end: int) -> bool:
    """Whether a few plain words end in one for equipment, as "a breath" and "a spear to the chest" don't."""
    words, vocabulary = [said.word(place) for place in range(start, end)], said.vocabulary
    is_plain = all(word == "of" or word not in (*vocabulary.filler, *vocabulary.leads, *_BETWEEN) for word in words)
    is_a_number = len(words) == 1 and words[0] in said.game.kinds["pc"].fields
    if not is_plain or is_a_number or any(start <= each.start < end and each.is_whole for each in said.things):
        return False
    if said.word(start) in said.vocabulary.weighty or len(words) - words.count("of") > _MOST_UNLISTED:
        return False
    noun = words[words.index("of") - 1] if "of" in words else words[-1]
    return bool(known_ware(said, owner.one, said.text(start, end))) or not vocabulary.gear.isdisjoint(singulars(noun))


def _handed(said: Said, owner: Subject, things: list[_Thing], cover: Cover) -> Iterator[Meaning]:
    verb = cover.value(_VERB)
    is_donned = verb == _DON and "equipped" in said.game.kinds["item"].fields
    if any(thing.is_theirs for thing in things) and not (is_donned and len(things) > 1):
        return  # other frames know what is done with one of their own
    if verb != _DON and said.word(cover[_VERB].end) == "the" and _is_anothers(said, things[0]):
        return  # it may be that very one
    each = [_commands(said, owner.one, thing, is_donned) for thing in things]
    if all(each):
        # Where somebody has one to hand over, it is a question which is meant.
        is_doubtful = verb == _GIVE and len(things) == 1 and _is_anothers(said, things[0])
        yield Meaning([command for some in each for command in some], costs.UNSAID if is_doubtful else -costs.UNLIKELY)


def _is_anothers(said: Said, thing: _Thing) -> bool:
    return any(each.end == thing.end and each.is_whole for each in said.belongings)


def _commands(said: Said, who: str, thing: _Thing, is_donned: bool) -> list[Command]:
    if thing.is_theirs:
        return [Command("set", [f"{who}.{thing.name}.equipped", "yes"])]
    if thing.kind != "item":
        return [Command("add", [thing.kind, f"{who}.{thing.name}"])] if thing.many == 1 and not is_donned else []
    name, details = thing.name, {}
    pack = listed_gear(said.table, slug(name))
    if pack and (supply := getattr(pack, "supply", "")):
        return [Command("gain", [f"{who}.{supply}", str(pack.uses * thing.many)])]
    if pack is None and (own := said.game.own_gear(said.table, who).get(slug(name))):
        details = {key: text_of(value) for key, value in own.details().items()}
    if is_donned:
        details |= {"equipped": "yes"} | _sort_of_weapon(said, who, name)
    return stocked(said, who, name, details, thing.many) if thing.many else []


def _sort_of_weapon(said: Said, who: str, name: str) -> dict[str, str]:
    """Where a weapon has to say which kind it is, its name may tell: a yew bow."""
    field, words = said.game.kinds["item"].fields.get("weapon"), Said(said.scene, name)
    found = words.find(said.scene.names(field.shape.choices(Scope(said.table, who)))) if field else []
    sorts = {each.value for each in found if each.is_whole and not each.guessed and each.end == len(words)}
    return {"weapon": sorts.pop()} if len(sorts) == 1 else {}


def _with_details(said: Said, owner: Subject, head: Fill, start: int) -> Iterator[Frame]:
    """One thing, with its numbers: "has a longbow with 3 wear", "learns Spark, 4 mp"."""
    kind = said.vocabulary.learned_as if head.value == _LEARN else "item"
    first = start + (said.word(start) in ARTICLES)
    ends = range(first + 1, min(len(said), first + _LONGEST))
    named = (_named(said, owner, "", first, end) for end in ends)
    if kind == "item" and not any(thing and thing.kind == kind and not thing.is_theirs for thing in named):
        return
    if kind and owner.kind in said.game.kinds[kind].owners:
        frame = new_thing(said, said.game.kinds[kind], owner, head)
        yield frame._replace(means=partial(_detailed, frame))


def _detailed(frame: Frame, cover: Cover) -> Iterator[Meaning]:
    is_plain = not any(char.isdigit() for char in cover.value(NAME))
    yield from frame.means(cover) if is_plain and (cover.details() or "~pair" in cover) else ()

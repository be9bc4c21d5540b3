"""Bringing things into play: "new npc Wolf hp 8", "iara burden exile", "add 3 goblins"."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, takewhile

from ledger import limits
from ledger.actions.monsters import MONSTER
from ledger.actions.things import addable
from ledger.command import Command
from ledger.model.fields import Kind
from ledger.model.shapes import Scope
from ledger.names import slug
from ledger.speech import costs
from ledger.speech.details import bare_fills, detail_fills
from ledger.speech.frames.sheets import pair_fills, typeable, with_pairs
from ledger.speech.frames.sizes import is_sized_soundly, size_fills, with_sizes
from ledger.speech.frames.species import species_fills, unlisted_classes
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from
from ledger.speech.names import Found, Spelling
from ledger.speech.new_names import NAME, apart_from_the_name, name_fills, singulars
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject, assumed
from ledger.speech.values import Reader
from ledger.speech.wares import known_ware, stocked
from ledger.spelling import spell, text_of

_VERB, _KIND = "~verb", "~kind"
_ABOUT, _COUNT = "~about", "~count"
_TOLD = "~told "  # before a verb, as the value of the kind: see `new_thing`
_WARE = "~ware"  # as the value of the kind: only a known ware will do
_KEPT_SECRET = re.compile(
    r"((keep|make) (it|this|that|him|her|them) (a )?(secret|hidden|private|quiet)( from (the )?players)?"
    r"|(the )?players (dont|cant|mustnt|shouldnt) (know|see)( it| this| yet)?)\b"
)


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    verbs = fills_from(said.verbs("add"), _VERB)
    named = [each for each in said.mentions(*addable(said.game)) if not each.guessed or verbs]
    for kind in (said.game.kinds[name] for name in dict.fromkeys(each.value for each in named)):
        heads = [
            Fill(each.start, each.end, _KIND, "many" if each.is_inflected else "")
            for each in named
            if each.value == kind.name
        ]
        if kind.owners:
            more = fills_from(said.verbs("gain", "take", "is", "learn"), _VERB)
            giving = [Fill(0, 1, _VERB, "gain")] if said.word(0) == "give" and kind.name != "item" else []
            for owner in (*subjects, *_owners_by_key(said)):
                if owner.kind in kind.owners:
                    theirs = (each for each in more if each.start >= owner.end)
                    yield _adding(said, kind, owner, [*verbs, *giving, *theirs, *heads])
        elif verbs or heads[0].start in (0, *(fill.end for fill in _secrecy(said, kind) if fill.start == 0)):
            yield _adding(said, kind, None, [*verbs, *heads])
    if not any(each.value == "npc" for each in named):
        appearing = [fill._replace(value="appear") for fill in fills_from(said.verbs("appear"), _VERB) if fill.start]
        more = [Fill(0, 1, _VERB, "more")] if said.word(0) == "another" else []
        more += (
            [Fill(0, 2, "copies", said.word(0), bare=True)] if said.word(0).isdigit() and said.word(1) == "more" else []
        )
        if heads := verbs[:1] if verbs and verbs[0].start == 0 else appearing or more:
            yield _adding(said, said.game.kinds["npc"], None, heads)._replace(cost=costs.UNLIKELY)
    yield from _acquiring(said, subjects)
    yield from _of_a_sort(said, subjects, verbs)


def _of_a_sort(said: Said, subjects: Sequence[Subject], verbs: list[Fill]) -> Iterator[Frame]:
    """With a word for a kind and some details: "party gets an animal called Mule"."""
    for found in (each for each in said.mentions(*said.game.sorts) if not each.guessed):
        kind, details = said.game.kinds[said.game.sorts[found.value].kind], said.game.sorts[found.value].details
        heads = [*verbs, *fills_from(said.verbs("gain", "take", "is"), _VERB), Fill(found.start, found.end, _KIND)]
        given = {key: text_of(value) for key, value in details.items()}
        named = [each for each in subjects if each.kind in kind.owners and each.word == each.one]
        for owner in named or ([assumed(said, "party")] if verbs and "party" in kind.owners else []):
            yield _adding(said, kind, owner, heads)._replace(means=partial(_added, said, kind, owner, given=given))


def _acquiring(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    """With no word for the kind: "kael picks up a shield", "nettle gets a crossbow"."""
    kind = said.game.kinds.get("item")
    heads = [
        Fill(each.start, each.end, _KIND, each.name.words[0] if each.value != "is" and is_a_thing else _WARE)
        for each in said.verbs("acquire", "is")
        if each.value != "is" or said.word(each.start) in ("has", "have")
        for is_a_thing in [_is_of_a_thing(said, each)]
    ]
    if kind and heads:
        counts = [
            Fill(head.end, head.end + 1, _COUNT, said.word(head.end)) for head in heads if said.word(head.end).isdigit()
        ]
        for owner in (each for each in subjects if each.kind in kind.owners and each.end <= heads[0].start):
            if heads[0].value != _WARE or _ends_in_a_ware(said, owner, heads[0].end):
                yield _adding(said, kind, owner, [*heads, *counts])._replace(cost=costs.UNLIKELY)


def _ends_in_a_ware(said: Said, owner: Subject, start: int) -> bool:
    return any(known_ware(said, owner.one, fill.value) for fill in name_fills(said, {start, start + 1}))


def _is_of_a_thing(said: Said, verb: Found) -> bool:
    """Whether what follows the verb is an object, as it isn't in "gets hurt" or "gets a crit"."""
    following = list(takewhile(lambda token: token.sort == "word", said.tokens[verb.end :]))
    name = "-".join(token.word for token in following if token.word not in ("a", "an", "some"))
    if any(f"{name}-".startswith(f"{gear}-") for gear in said.game.catalogue["gear"] if "-" in gear):
        return True  # "leather armor" is listed, whatever armor is by itself
    if not following or any(token.stem in said.lexicon.weighty for token in following[:2]):
        return False
    if following[0].word in ("a", "an", "some") or verb.name.words[0] not in ("get", "gain", "find"):
        return True
    is_a_state = any(
        token.word.endswith(("ed", "ly")) or token.word in said.vocabulary.vague | said.vocabulary.filler
        for token in following
    )
    return len(following) > 1 and not is_a_state


def new_thing(said: Said, kind: Kind, owner: Subject, verb: Fill) -> Frame:
    """Where the verb tells the kind, and the name is known to be a new one. Tags may follow a comma."""
    frame = _adding(said, kind, owner, [verb._replace(slot=_KIND, value=_TOLD + verb.value)])
    apart: list[Fill] = []
    if "tags" in kind.fields and "tag" in said.game.catalogue:
        names = said.lexicon.values(tuple(said.game.catalogue["tag"]))
        tags = bare_fills(Reader(said, kind.fields["tags"].shape, Scope(said.table, owner.one), names), "tags")
        apart += (fill for fill in tags if said.word(fill.start - 1) == "," and fill.cost < costs.PART_OF_A_NAME)
    return frame._replace(fills=[*frame.fills, *apart], cost=costs.UNLIKELY)


def _owners_by_key(said: Said) -> Iterator[Subject]:
    for place, token in enumerate(said.tokens):
        for each in Said(said.scene, token.value).things if token.sort == "keyed" and token.word == "owner" else ():
            name, fill = said.table.name(each.value), Fill(place, place + 1, WHO, each.value, each.cost)
            yield Subject(each.value, each.value, said.table.kind(each.value), name, fill)


def _adding(said: Said, kind: Kind, owner: Subject | None, heads: list[Fill]) -> Frame:
    shapes, scope = {**typeable(kind), **kind.details}, Scope(said.table, owner.one if owner else "")
    bare = {key: 0 for key in said.vocabulary.bare if key in shapes and key != "state"}
    details = list(detail_fills(said, shapes, scope, bare, said.lexicon.fields(kind.name)))
    if words := [Spelling(key, word, 0, True) for key, each in said.vocabulary.as_added.items() for word in each]:
        details += detail_fills(said, shapes, scope, {}, said.lexicon.indexed(tuple(words)))
    fills = [
        *heads,
        *pair_fills(said, shapes),
        *_around_a_number(said, shapes),
        *(each for fill in details for each in apart_from_the_name(said, fill)),
    ]
    fills += owner.fills if owner else ()
    if kind.name == "pc":
        classes = unlisted_classes(said, details)
        fills += (*classes, *species_fills(said, [*details, *classes]))
    if kind.handles:
        fills += bare_fills(Reader(said, kind.handles, scope), NAME)
    else:
        counts = list(_counts(said)) if kind.name == "npc" else []
        starts = {fill.end for fill in (*fills, *counts) if fill.slot in (_VERB, _KIND, _COUNT, WHO) or fill in counts}
        starts -= {fill.start for fill in heads if fill.slot == _COUNT}
        names = name_fills(said, starts | ({0} if heads[0].value == "appear" else set()))
        clauses = list(_around_a_number(said, shapes))
        names = (name for name in names if not any(name.start <= each.start < name.end for each in clauses))
        fills += (*counts, *(_costlier_with_a_key(said, name, details) for name in names))
    secrecy = _secrecy(said, kind)
    fills += secrecy
    # A description or a list runs to the end of the line, or to a last ", keep it secret".
    asides = (fill.start - 1 for fill in secrecy if fill.end == len(said) and said.word(fill.start - 1) in (",", "("))
    end = min(asides, default=len(said))
    fills += () if kind.owners else _descriptions(said, end)
    fills += _steps(said, end) if "steps" in shapes else ()
    fills += size_fills(said, kind, shapes, fills)
    needs = {NAME: "What is it called?", **(owner.needs if owner else {})}
    needs[_KIND if any(head.slot == _KIND for head in heads) else heads[0].slot] = "Add what?"
    spare = said.lexicon.stems(["called", "named"])
    return Frame(f"A new {kind.name}", fills, partial(_added, said, kind, owner), needs, spare, (NAME, _VERB))


def _around_a_number(said: Said, keys: Collection[str]) -> Iterator[Fill]:
    """A key in two parts with its number between them: "deals 2 injury"."""
    for place in range(len(said) - 2):
        if said.word(place + 1).isdigit() and (key := f"{said.word(place)}.{said.word(place + 2)}") in keys:
            yield Fill(place, place + 3, key, said.word(place + 1), -costs.CLOSE)


def _costlier_with_a_key(said: Said, name: Fill, details: Sequence[Fill]) -> Fill:
    """In "Wren class ranger" the name is hardly all three words."""
    keyed = (fill for fill in details if not fill.bare and said.tokens[fill.start].text.islower())
    has_a_key = any(name.start < fill.start and fill.end <= name.end for fill in keyed)
    return name._replace(cost=name.cost + costs.CLOSE * has_a_key)


def _secrecy(said: Said, kind: Kind) -> list[Fill]:
    """Where nothing else can be `hidden`, that word will do too, if it stands apart from the name."""
    if "secret" not in kind.fields:
        return []
    fills = fills_from((each._replace(value="yes") for each in said.mentions("secret")), "secret", -costs.CLOSE)
    for place in range(len(said)):
        if found := _KEPT_SECRET.match(" ".join(said.word(at) or "=" for at in range(place, len(said)))):
            fills.append(Fill(place, place + len(found[0].split()), "secret", "yes", -costs.CLOSE))
    for place in range(len(said)) if "hidden" not in kind.fields else ():
        is_apart = place < 2 + (said.word(1) == "a") or said.tokens[place - 1].sort != "word"
        if said.tokens[place].text in ("hidden", "private") and is_apart:
            fills.append(Fill(place, place + 1, "secret", "yes", -costs.CLOSE))
    return fills


def _steps(said: Said, end: int) -> Iterator[Fill]:
    """A list after a colon or after its key, where any words will do: "Tide: wells turn salt, the dead walk"."""
    starts = [(place, place + 1) for place in range(len(said)) if said.word(place) == ":"]
    for first, start in (*starts, *((each.start, each.end) for each in said.mentions("steps"))):
        if start < end and not any(each.start == start for each in said.mentions("steps")):
            parts = (re.sub(r"^(and )?(then )?", "", part.strip(" :(")) for part in said.text(start, end).split(","))
            if len(steps := [slug(part) for part in parts if part]) > 1 and "=" not in said.text(start, end):
                yield Fill(first, end, "steps", ",".join(steps), -costs.CLOSE)


def _counts(said: Said) -> Iterator[Fill]:
    """How many, before the name: "3 goblins", "3 more rats"."""
    for place, token in enumerate(said.tokens[:-1]):
        is_first = not any(each.is_number for each in said.tokens[:place])
        if token.sort == "number" and is_first and said.tokens[place + 1].sort in ("word", "quoted") and place < 4:
            yield Fill(place, place + 1 + (said.word(place + 1) in ("more", "x")), "copies", token.word, bare=True)


def _descriptions(said: Said, end: int) -> Iterator[Fill]:
    """Words after a comma or a dash, with no number among them. They are kept in a note."""
    for place in range(2, end - 1):
        is_plain = all(token.sort in ("word", "mark") for token in said.tokens[place:end])
        if said.word(place) in (",", "-", "—", ":", "(") and is_plain and said.word(place - 1) not in said.game.kinds:
            yield Fill(place, end, _ABOUT, said.text(place + 1, end).rstrip(")"), 2 * costs.SCENERY)


def _added(
    said: Said, kind: Kind, owner: Subject | None, cover: Cover, given: Mapping[str, str] = {}
) -> Iterator[Meaning]:
    if not (_is_named_soundly(said, cover) and is_sized_soundly(said, kind, cover) and _is_new(said, owner, cover)):
        return
    names, details = [name.value for name in cover.each(NAME)], with_sizes(kind, {**given, **with_pairs(cover)})
    is_counted = "copies" in cover and cover["copies"].bare
    noun = _block_after_the_name(said, cover)
    if noun and not (is_counted or singulars(said.word(noun.end - 1))[1:]):
        noun = None  # "Reeve leader" is a name, and then a block
    names = [said.text(cover[NAME].start, noun.end)] if noun else names
    if owner and kind.name == "item":
        yield from _items(said, owner, cover, names, details)
        return
    if is_counted:
        if cover["copies"].start > cover[NAME].start:
            return
        names = [_one_of(said, name) for name in names]
    is_one_more = said.word(cover[NAME].start - 1) == "another"
    is_more = kind.name == "npc" and len(names) == 1 and (is_one_more or list(details) == ["copies"])
    alike = _like_those_in_play(said, names[0], details) if is_more else {}
    details = alike or details
    is_a_block = kind.name == "npc" and all(slug(name) in said.game.catalogue[said.game.stat_blocks] for name in names)
    # Said as an npc, it is somebody with that name. And what "appears" has to be known, or counted.
    is_a_block &= not alike and (_KIND not in cover or said.word(cover[_KIND].start) != "npc")
    if _KIND not in cover and not (is_a_block or "copies" in details or (details and cover.value(_VERB) != "appear")):
        return
    word = MONSTER if is_a_block else kind.name
    commands = [Command("add", [word, f"{owner.word}.{name}" if owner else name], dict(details)) for name in names]
    if _ABOUT in cover:
        is_secret = {"secret": "yes"} if "secret" in details else {}
        about = ({"about": slug(name)} | is_secret for name in names)
        commands += (
            Command("note", [f"{name}: {cover.value(_ABOUT)}"], its) for name, its in zip(names, about, strict=True)
        )
    is_one_of_many = cover.value(_KIND) == "many" and len(names) == 1 and "copies" not in details
    yield Meaning(commands, costs.UNLIKELY if is_one_of_many else -costs.CLOSE if is_a_block or noun else 0)


def _block_after_the_name(said: Said, cover: Cover) -> Fill | None:
    """In "four Marquise guards" the last word gives their numbers, and is part of their name too."""
    blocks, (name, *others) = said.game.catalogue[said.game.stat_blocks], cover.each(NAME)
    found = (fill for fill in cover.fills if fill.bare and fill.start == name.end and fill.value in blocks)
    return None if others else next(found, None)


def _items(said: Said, owner: Subject, cover: Cover, names: list[str], details: dict[str, str]) -> Iterator[Meaning]:
    """After "has" or a number, any old word is no item: "has a plan", "gets 2 more"."""
    count = int(cover.value(_COUNT) or 1)
    if any(re.search(r" and (an?|some|[0-9]+) ", name) for name in names):
        return  # those are two things, for two clauses
    if cover.value(_KIND) in ("equip", f"{_TOLD}don") and "equipped" in said.game.kinds["item"].fields:
        details = {"equipped": "yes"} | details
    if _COUNT in cover or cover.value(_KIND) == _WARE:
        names = [known_ware(said, owner.one, name) for name in names]
    added = [stocked(said, owner.word, name, details, count) if name and count else [] for name in names]
    if all(added):
        is_one_of_many = cover.value(_KIND) == "many" and len(names) == 1
        yield Meaning([command for each in added for command in each], costs.UNLIKELY * is_one_of_many)


def _like_those_in_play(said: Said, name: str, details: dict[str, str]) -> dict[str, str]:
    """More of a foe start with the numbers that the last of them was added with."""
    for record in islice(said.scene.moment.standing(), limits.REACH):
        intent = record.intent
        if (intent.verb, intent.what) == ("add", "npc") and slug(name) in (intent.who[0], spell(intent).words[1]):
            return spell(intent).details | {"copies": "1"} | details
    return {}


def _one_of(said: Said, plural: str) -> str:
    """The stat block or the foe in play that a plural is of, if there is one."""
    known = [
        *said.game.catalogue[said.game.stat_blocks],
        *(npc.rstrip("-0123456789") for npc in said.table.things("npc")),
    ]
    return next((each for each in singulars(plural) if slug(each) in known), singulars(plural)[0])


def _is_named_soundly(said: Said, cover: Cover) -> bool:
    """Several names need a plural, and the last words of a name aren't filler: "I let go"."""
    names, is_last = cover.each(NAME), cover.fills[-1].slot in (NAME, _VERB) and not cover.details()
    is_cut_short = (
        is_last
        and cover.value(_VERB) != "appear"
        and any(token.sort == "word" for token in said.tokens[names[-1].end :])
    )
    is_cut_short = is_cut_short or any(_runs_on(said, cover, name) for name in names)
    # Details go to all of them alike, so one between two names would be given to the wrong thing.
    is_split = any(
        names[0].end <= fill.start < names[-1].start and fill.slot in cover.details() for fill in cover.fills
    )
    return not (is_cut_short or is_split) and (len(names) == 1 or cover.value(_KIND) == "many")


def _runs_on(said: Said, cover: Cover, name: Fill) -> bool:
    """With a capital, the next word is no filler: "Never Again +2"."""
    is_left_out = name.end < len(said) and all(fill.start != name.end for fill in cover.fills)
    return is_left_out and said.tokens[name.end].text.istitle() and said.word(name.end) in said.vocabulary.filler


def _is_new(said: Said, owner: Subject | None, cover: Cover) -> bool:
    """With no word such as "add", or none for the kind, the line may be about something that is in play."""
    start = cover[NAME].start
    if _KIND not in cover:
        return (
            "copies" in cover or said.word(start - 1) == "another" or all(each.start != start for each in said.things)
        )
    if cover.value(_KIND).startswith(_TOLD):
        return True
    opens_with_a_verb = any(each.start == start and not each.guessed for each in said.find(said.lexicon.verbs))
    if owner and start < cover[_KIND].start and (opens_with_a_verb or said.word(start) in ("his", "her", "their")):
        return False  # "takes her new gear" names no item
    if owner and _is_an_everyday_word(said, cover[_KIND]):
        is_meant = any(verb.value in ("add", "learn") for verb in cover.each(_VERB)) or cover.details()
        if start < cover[_KIND].end or not (is_meant or said.word(start - 1) in ("called", "named")):
            return False
    if _VERB in cover or owner is None:
        return True
    # Someone else may have a potion too, though "the potion" is that one.
    is_their_own_only = said.word(start - 1) != "the" and known_ware(said, owner.one, cover[NAME].value)
    held = (each for each in said.belongings if not is_their_own_only or each.value.startswith(f"{owner.one}."))
    is_known = any(each.start == start for each in (*held, *said.verbs("lose", "clear")))
    return not is_known and cover[WHO].start < cover[_KIND].start


def _is_an_everyday_word(said: Said, kind: Fill) -> bool:
    """One that was free before it was a kind, and may start an item's name: a spell scroll, an animal trap."""
    return any(each.start == kind.start for each in said.mentions(*said.game.newer("kind")))

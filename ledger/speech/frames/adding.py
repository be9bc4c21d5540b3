"""Bringing things into play and taking them out: "new npc Wolf hp 8", "iara burden exile", "remove the bear"."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from ledger.actions.things import addable
from ledger.command import Command
from ledger.model.fields import Kind
from ledger.model.shapes import Scope
from ledger.names import slug
from ledger.speech import costs
from ledger.speech.details import bare_fills, detail_fills
from ledger.speech.frames.sheets import pair_fills, typeable, with_pairs
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.names import Found
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject
from ledger.speech.values import Reader

NAME, _VERB, _KIND, _THING = "~name", "~verb", "~kind", "~thing"
_BLOW, _PRICE, _ABOUT = "~blow", "~price", "~about"
_LONGEST_NAME = 12  # tokens
_A_WORD_OF_A_NAME = 2  # so that a word which could be a detail is one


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
            more = fills_from(said.verbs("gain", "take", "is"), _VERB)
            for owner in (*subjects, *_owners_by_key(said)):
                if owner.kind in kind.owners:
                    yield _adding(
                        said, kind, owner, [*verbs, *(each for each in more if each.start >= owner.end), *heads]
                    )
        elif verbs or heads[0].start == 0:
            yield _adding(said, kind, None, [*verbs, *heads])
    if verbs and verbs[0].start == 0 and not named and "npc" in said.game.kinds:
        yield _adding(said, said.game.kinds["npc"], None, verbs)._replace(cost=costs.UNLIKELY)
    yield from _acquiring(said, subjects)
    yield from _removing(said, subjects)
    yield from _renaming(said, subjects)


def _acquiring(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    """With no word for the kind: "kael picks up a shield", "nettle gets a crossbow"."""
    kind = said.game.kinds.get("item")
    if kind and (verbs := [each for each in said.verbs("acquire") if _is_of_a_thing(said, each)]):
        for owner in (each for each in subjects if each.kind in kind.owners and each.end <= verbs[0].start):
            heads = [Fill(each.start, each.end, _KIND, each.name.words[0]) for each in verbs]
            yield _adding(said, kind, owner, [*heads, *_prices(said)])._replace(cost=costs.UNLIKELY)


def _is_of_a_thing(said: Said, verb: Found) -> bool:
    """Whether what follows the verb is an object, as it isn't in "gets hurt" or "gets a crit"."""
    following = list(takewhile(lambda token: token.sort == "word", said.tokens[verb.end :]))
    if not following or any(token.stem in said.lexicon.weighty for token in following[:2]):
        return False
    if following[0].word in ("a", "an", "some") or verb.name.words[0] not in ("get", "gain", "find"):
        return True
    is_a_state = any(
        token.word.endswith(("ed", "ly")) or token.word in said.vocabulary.vague | said.vocabulary.filler
        for token in following
    )
    return len(following) > 1 and not is_a_state


def _prices(said: Said) -> Iterator[Fill]:
    """ "for 4 coin"."""
    fields = said.game.kinds["pc"].fields
    for each in said.find(said.lexicon.fields("pc")):
        is_money = each.value in said.vocabulary.tallied or (
            each.value in fields and (fields[each.value].pool or fields[each.value].spend)
        )
        if is_money and said.word(each.start - 1).isdigit():
            yield Fill(each.start - 1, each.end, _PRICE, f"{each.value} {said.word(each.start - 1)}")


def _owners_by_key(said: Said) -> Iterator[Subject]:
    for place, token in enumerate(said.tokens):
        for each in Said(said.scene, token.value).things if token.sort == "keyed" and token.word == "owner" else ():
            name, fill = said.table.name(each.value), Fill(place, place + 1, WHO, each.value, each.cost)
            yield Subject(each.value, each.value, said.table.kind(each.value), name, fill)


def _adding(said: Said, kind: Kind, owner: Subject | None, heads: list[Fill]) -> Frame:
    shapes, scope = {**typeable(kind), **kind.details}, Scope(said.table, owner.one if owner else "")
    bare = {
        key: 0 for key in said.vocabulary.bare if key in shapes and key not in ("state", "moves", "feats", "skills")
    }
    details = detail_fills(said, shapes, scope, bare, said.lexicon.fields(kind.name))
    fills = [
        *heads,
        *pair_fills(said, shapes),
        *(each for fill in details for each in _apart_from_the_name(said, fill)),
    ]
    fills += owner.fills if owner else ()
    if kind.handles:
        fills += bare_fills(Reader(said, kind.handles, scope), NAME)
    else:
        fills += _names(said, {fill.end for fill in fills if fill.slot in (_VERB, _KIND, WHO)})
    if "damage" not in shapes and not kind.owners:
        fills += (*_blows(said), *_descriptions(said))
    size = said.vocabulary.sized_by.get(kind.name, kind.main)
    if size in shapes and shapes[size].holds is int and said.tokens[-1].is_number:
        fills.append(Fill(len(said) - 1, len(said), size, str(said.tokens[-1].number)))
    needs = {NAME: "What is it called?", **(owner.needs if owner else {})}
    needs[_KIND if any(head.slot == _KIND for head in heads) else _VERB] = "Add what?"
    spare = said.lexicon.stems(["called", "named"])
    return Frame(f"A new {kind.name}", fills, partial(_added, said, kind, owner), needs, spare, (NAME, _VERB))


def _blows(said: Said) -> Iterator[Fill]:
    """A foe's damage dice, which its sheet has no place for. They are kept in a note."""
    for place in (place for place, token in enumerate(said.tokens) if token.sort == "dice"):
        start, end = place - (said.word(place - 1) == "damage"), place + 1 + (said.word(place + 1) == "damage")
        yield Fill(start, end, _BLOW, said.tokens[place].word, costs.UNLIKELY)


def _descriptions(said: Said) -> Iterator[Fill]:
    """Words after a comma or a dash, with no number among them. They are kept in a note."""
    for place in range(2, len(said) - 1):
        is_plain = all(token.sort in ("word", "mark") for token in said.tokens[place:])
        if said.word(place) in (",", "-", "—", ":", "(") and is_plain and said.word(place - 1) not in said.game.kinds:
            yield Fill(place, len(said), _ABOUT, said.text(place + 1, len(said)).rstrip(")"), 2 * costs.SCENERY)


def _apart_from_the_name(said: Said, fill: Fill) -> Iterator[Fill]:
    """A value with no key may be the name's last word: a Cave Bear, light armor."""
    if not fill.bare or not fill.start or said.tokens[fill.start - 1].sort != "word":
        yield fill
    elif fill.value != "yes" and not (
        said.tokens[fill.start].text[0].isupper() and said.tokens[fill.start - 1].text[0].isupper()
    ):
        has_capitals = any(token.text[0].isupper() for token in said.tokens[1 : fill.start])
        yield fill._replace(cost=fill.cost + (0 if has_capitals else costs.SLIGHT))


def _names(said: Said, starts: set[int]) -> Iterator[Fill]:
    after_commas = {place + 1 for place in range(len(said)) if said.word(place) in (",", "and", "called", "named")}
    for start in sorted(starts | after_commas):
        while said.word(start) in (":", ".", "-", "called", "named") or (
            said.word(start) in ("a", "an", "some") and said.word(start + 1)
        ):
            start += 1
        for end in range(start + 1, min(len(said), start + _LONGEST_NAME) + 1):
            token = said.tokens[end - 1]
            is_glued = end - 1 > start and token.start == said.tokens[end - 2].end
            if token.sort in ("keyed", "dice") or (token.sort == "signed" and not is_glued) or token.word in ",:;(":
                break
            if token.sort == "quoted":
                yield from [Fill(start, end, NAME, token.value)] if end - 1 == start else ()
                break
            if token.sort != "mark" and (end - 1 not in said.filler or token.text[0].isupper() or end == len(said)):
                words = sum(each.sort != "mark" for each in said.tokens[start:end])
                words += token.is_number and end < len(said)  # more likely the next detail's
                yield Fill(start, end, NAME, said.text(start, end), words * _A_WORD_OF_A_NAME)


def _added(said: Said, kind: Kind, owner: Subject | None, cover: Cover) -> Iterator[Meaning]:
    names, details = cover.each(NAME), with_pairs(cover)
    if len(names) > 1 and cover.value(_KIND) != "many":
        return
    if cover.value(_KIND) == "buy" and _PRICE not in cover and any(token.is_number for token in said.tokens):
        return
    if _PRICE in cover and cover.value(_KIND) != "buy" and said.word(cover[_PRICE].start - 1) != "for":
        return
    if (
        cover.fills[-1].slot in (NAME, _VERB)
        and not details
        and any(token.sort == "word" for token in said.tokens[names[-1].end :])
    ):
        return  # in a name, no word is filler: "I let go"
    if _KIND not in cover and (not details or any(each.start == names[0].start for each in said.things)):
        return
    if (
        _VERB not in cover
        and owner
        and any(each.start == names[0].start for each in (*said.belongings, *said.verbs("lose", "clear")))
    ):
        return  # "teo burden flute" is about the one that he has
    if _VERB not in cover and owner and cover[WHO].start > cover[_KIND].start:
        return
    # A new thing's track is given by its size.
    for key in [key for key in details if kind.name != "pc" or kind.fields.get(key, kind.fields["name"]).boxes]:
        field, most = kind.fields.get(key), kind.fields.get(f"{key}.max")
        if (
            field
            and most
            and not most.derived
            and field.counts != "left"
            and not field.pool
            and most.name not in details
        ):
            details[most.name] = details.pop(key)
    lead = f"{owner.word}." if owner else ""
    commands = [Command("add", [kind.name, lead + name.value], dict(details)) for name in names]
    for name in names if _BLOW in cover else ():
        commands.append(Command("note", [f"{name.value} deals {cover.value(_BLOW)}"], {"about": slug(name.value)}))
    for name in names if _ABOUT in cover else ():
        commands.append(Command("note", [f"{name.value}: {cover.value(_ABOUT)}"], {"about": slug(name.value)}))
    if owner and _PRICE in cover:
        commands.append(Command("spend", f"{owner.word}.{cover.value(_PRICE)}".split()))
    is_one_of_many = cover.value(_KIND) == "many" and len(names) == 1
    yield Meaning(commands, costs.UNLIKELY if is_one_of_many else 0)


def _removing(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    if verbs := fills_from(said.verbs("remove"), _VERB):
        spare = said.lexicon.stems(addable(said.game))
        for subject in (each for each in subjects if each.kind not in ("gm", "party") and each.word != "all"):
            means = partial(_simply, meaning("remove", subject.word))
            yield Frame(f"Remove {subject.name}", [*subject.fills, *verbs], means, {**subject.needs, _VERB: ""}, spare)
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
            name = Fill(subject.end, len(said), NAME, said.text(start, len(said)))
            means = partial(_simply, meaning("set", subject.word, details={"name": name.value}))
            yield Frame(
                f"Rename {subject.name}", [*subject.fills, *verbs, name], means, {WHO: "", NAME: "To what?", _VERB: ""}
            )


def _simply(meant: Meaning, cover: Cover) -> list[Meaning]:
    return [meant]

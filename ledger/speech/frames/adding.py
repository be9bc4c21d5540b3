"""Bringing things into play: "new npc Wolf hp 8", "iara burden exile", "nettle buys a crossbow for 4 coin"."""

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
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from
from ledger.speech.names import Found
from ledger.speech.new_names import NAME, apart_from_the_name, name_fills
from ledger.speech.said import Said
from ledger.speech.subjects import WHO, Subject
from ledger.speech.values import Reader

_VERB, _KIND = "~verb", "~kind"
_BLOW, _PRICE, _ABOUT = "~blow", "~price", "~about"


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
    """What it cost, as in "for 4 coin"."""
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
    bare = {key: 0 for key in said.vocabulary.bare if key in shapes and key != "state"}
    details = detail_fills(said, shapes, scope, bare, said.lexicon.fields(kind.name))
    fills = [
        *heads,
        *pair_fills(said, shapes),
        *(each for fill in details for each in apart_from_the_name(said, fill)),
    ]
    fills += owner.fills if owner else ()
    if kind.handles:
        fills += bare_fills(Reader(said, kind.handles, scope), NAME)
    else:
        fills += name_fills(said, {fill.end for fill in fills if fill.slot in (_VERB, _KIND, WHO)})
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


def _added(said: Said, kind: Kind, owner: Subject | None, cover: Cover) -> Iterator[Meaning]:
    if not (_is_named_soundly(said, cover) and _is_priced_soundly(said, cover) and _is_new(said, owner, cover)):
        return
    names, details = [name.value for name in cover.each(NAME)], _with_sizes(kind, with_pairs(cover))
    commands = [Command("add", [kind.name, f"{owner.word}.{name}" if owner else name], dict(details)) for name in names]
    for slot, joint in ((_BLOW, " deals "), (_ABOUT, ": ")):
        if slot in cover:
            commands += (Command("note", [name + joint + cover.value(slot)], {"about": slug(name)}) for name in names)
    if owner and _PRICE in cover:
        commands.append(Command("spend", f"{owner.word}.{cover.value(_PRICE)}".split()))
    is_one_of_many = cover.value(_KIND) == "many" and len(names) == 1
    yield Meaning(commands, costs.UNLIKELY if is_one_of_many else 0)


def _is_named_soundly(said: Said, cover: Cover) -> bool:
    """Several names need a plural, and the last words of a name aren't filler: "I let go"."""
    names, is_last = cover.each(NAME), cover.fills[-1].slot in (NAME, _VERB) and not cover.details()
    is_cut_short = is_last and any(token.sort == "word" for token in said.tokens[names[-1].end :])
    return not is_cut_short and (len(names) == 1 or cover.value(_KIND) == "many")


def _is_priced_soundly(said: Said, cover: Cover) -> bool:
    """In "buys rope 120g" the number is a price, and in "gets rope and 3 coin" it is none."""
    if cover.value(_KIND) == "buy":
        return _PRICE in cover or not any(token.is_number for token in said.tokens)
    return _PRICE not in cover or said.word(cover[_PRICE].start - 1) == "for"


def _is_new(said: Said, owner: Subject | None, cover: Cover) -> bool:
    """With no word such as "add", or none for the kind, the line may be about something that is in play."""
    start = cover[NAME].start
    if _KIND not in cover:
        return bool(with_pairs(cover)) and all(each.start != start for each in said.things)
    if _VERB in cover or owner is None:
        return True
    is_known = any(each.start == start for each in (*said.belongings, *said.verbs("lose", "clear")))
    return not is_known and cover[WHO].start < cover[_KIND].start


def _with_sizes(kind: Kind, details: dict[str, str]) -> dict[str, str]:
    """A new thing's track is given by its size: "hp 5" is five empty boxes."""

    def key_for(key: str) -> str:
        track, size = kind.fields.get(key), kind.fields.get(f"{key}.max")
        if track is None or size is None or size.derived or size.name in details:
            return key
        return size.name if track.boxes and track.counts != "left" and not track.pool else key

    return {key_for(key): text for key, text in details.items()}

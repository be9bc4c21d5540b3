"""One number or flag going up or down: "pip marks 2 exhaustion", "+1 hope", "varian is no longer hidden"."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ledger.command import Command
from ledger.kit.trade import can_be_handed_over
from ledger.model.fields import Field
from ledger.model.shapes import Scope, Thing
from ledger.speech import costs
from ledger.speech.details import bare_fills, detail_fills
from ledger.speech.directions import DOWN, UP, exact_verb, is_marked, ways_of
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.passives import is_done_to_them
from ledger.speech.said import Said
from ledger.speech.scenery import scenery
from ledger.speech.subjects import WHO, Subject, assumed
from ledger.speech.values import Reader
from ledger.speech.wares import is_consumable

_VERB, _FIELD, _THING, _SLOT, _AMOUNT = "~verb", "~field", "~thing", "~slot", "~amount"
_OTHER = "~other"
_VERBS = ("gain", "give", "take", "mark", "spend", "lose", "clear", "restore", "set", "is")
_SPARE = (
    "point",
    "box",
    "slot",
    "track",
    "worth",
    "back",
    "gm",
    "total",
    "pool",
    "countdown",
    "clock",
    "apiece",
    "purse",
    "segment",
    "by",
)
_MOST_ASSUMED = 8


class _Counted(NamedTuple):
    """A field of the subject's own, or of the thing of theirs that has this `handle`."""

    subject: Subject
    field: Field
    handle: str = ""
    is_main: bool = False


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    owners = [each for each in subjects if each.kind != "faction" or said.mentions("secret")]
    for subject in (*owners, *_unnamed(said, owners)):
        yield from _of_thing(said, subject, subject.kind, [])
    for found in said.belongings:
        owner = found.value.partition(".")[0]
        for subject in [each for each in subjects if each.word == owner] or [assumed(said, owner, costs.SLIGHT)]:
            yield from _of_thing(said, subject, said.table.kind(found.value), fills_from([found], _THING))


def _unnamed(said: Said, named: Sequence[Subject]) -> Iterator[Subject]:
    shared = [who for who in ("gm", "party") if said.find(said.lexicon.fields(who))]
    yield from (assumed(said, who, costs.UNSAID if named else 0) for who in shared)
    # The party has a purse, but so has everyone in it.
    is_shared_too = any(_is_everyones(said, each.value) for each in said.find(said.lexicon.fields("party")))
    if not named and (is_shared_too or not shared) and said.find(said.lexicon.fields("pc")):
        cost = 0 if shared else costs.UNLIKELY
        yield from (assumed(said, pc, cost) for pc in said.table.present()[:_MOST_ASSUMED])


def _is_everyones(said: Said, name: str) -> bool:
    return all(name in said.game.kinds[kind].fields for kind in ("pc", "party"))


def _is_the_wrong_purse(said: Said, subject: Subject, name: str) -> bool:
    """What "the party" gets goes in its purse. What "everyone" gets, or gets "each", goes in their own."""
    return _is_everyones(said, name) and subject.word == ("party" if said.mentions("all") else "all")


def _of_thing(said: Said, subject: Subject, kind_name: str, thing: list[Fill]) -> Iterator[Frame]:
    kind, handle = said.game.kinds[kind_name], thing[0].value.rpartition(".")[2] if thing else ""
    found = said.find(said.lexicon.fields(kind_name))
    for name in dict.fromkeys((*(each.value for each in found), kind.main)):
        field = kind.fields.get(name)
        if (
            field
            and field.shape.holds in (int, bool)
            and not name.startswith("hold.")
            and not _is_the_wrong_purse(said, subject, name)
        ):
            heads = fills_from((each for each in found if each.value == name), _FIELD)
            if thing and _could_be_its_owners(said, field):
                heads = [head for head in heads if head.start == thing[0].end]
            yield _frame(said, _Counted(subject, field, handle, name == kind.main), [*heads, *thing])


def _could_be_its_owners(said: Said, field: Field) -> bool:
    """In "spends 4 mp on spark" it is the caster's MP. Only "spark mp 4" is the spell's."""
    theirs = said.game.kinds["pc"].fields.get(field.name)
    is_a_wound = field.name == "damage" or (theirs is not None and theirs.counts == "left")
    return is_a_wound and not (field.boxes or field.counts)


def _frame(said: Said, counted: _Counted, heads: list[Fill]) -> Frame:
    subject, field = counted.subject, counted.field
    scope = Scope(said.table, subject.one)
    fills = [*subject.fills, *heads, *fills_from(said.verbs(*_VERBS), _VERB), *_amounts(said)]
    fills += detail_fills(said, field.details, scope, {said.vocabulary.claims: costs.UNSAID})
    fills += scenery(
        said,
        min([fill.end for fill in heads] or [subject.end]),
        led=True,
        with_things=field.counts == "left" and not counted.handle,
    )
    needs = {**subject.needs, **({} if counted.is_main else {_FIELD: "Which number?"})}
    needs |= {_THING: "Which thing?"} if counted.handle else {}
    is_a_pool = can_be_handed_over(field) or field.name in said.vocabulary.tallied
    if is_a_pool and subject.kind in ("pc", "party") and not counted.handle:
        others = (each for each in said.things if each.start >= subject.end > 0 and each.value != subject.word)
        fills += fills_from(others, _OTHER, costs.UNSAID)
    if field.slot:
        fills += bare_fills(Reader(said, field.slot, scope), _SLOT)
        needs[_SLOT] = "With whom?"
    label = (field.label or field.name).replace("*", "").strip(". ")
    title = " · ".join(filter(None, (subject.name, counted.handle, label)))
    spare = said.lexicon.stems(_SPARE)
    return Frame(title, fills, partial(_means, said, counted), needs, spare, (_VERB,), subject.cost, _kind_in(field))


def _kind_in(field: Field) -> str:
    """Of the thing that it is kept with, such as a reputation's faction."""
    return field.slot.kinds[0] if isinstance(field.slot, Thing) and len(field.slot.kinds) == 1 else ""


def _amounts(said: Said) -> Iterator[Fill]:
    """A `bare` one has no sign."""
    for place, token in enumerate(said.tokens):
        if token.is_number:
            yield Fill(place, place + 1, _AMOUNT, str(token.number), bare=token.sort == "number")
        elif token.word in ("a", "an", "another"):
            yield Fill(place, place + 1, _AMOUNT, "1", -costs.CLOSE, bare=True)
        elif token.word in ("all", "full", "fully", "completely"):
            yield Fill(place, place + 1, _AMOUNT, "all", bare=True)


def _means(said: Said, counted: _Counted, cover: Cover) -> Iterator[Meaning]:
    subject, field = counted.subject, counted.field
    path = ".".join(filter(None, (subject.word, counted.handle, field.name.replace("*", cover.value(_SLOT)))))
    verbs = {fill.value for fill in cover.each(_VERB)}
    if any(said.word(place) == "back" for place in range(len(said))) and verbs <= {"gain"}:
        verbs = {"restore"}
    is_setting, verbs = bool(verbs) and verbs <= {"set", "is"}, verbs - {"is", "set"}
    amount = cover.get(_AMOUNT)
    if verbs and _is_received(said, cover):
        verbs = {"gain"}
    if len(verbs) > 1 or _leaves_a_verb_out(said, cover) or (amount and _is_astray(said, cover, amount, bool(verbs))):
        return
    verb = next(iter(verbs), "")
    if verb == "take" and _OTHER not in cover and any(token.word == "purse" for token in said.tokens):
        return  # it comes out of somebody's, and they weren't named
    if verb == "give":
        verb = "spend" if subject.fill and subject.fill.start < cover[_VERB].start and subject.kind != "gm" else "gain"
    if field.shape.holds is bool:
        yield from _flag(path, verb, cover) if subject.fill or _VERB in cover or _THING in cover else ()
        return
    is_an_item = _THING in cover and said.table.kind(f"{subject.one}.{counted.handle}") == "item"
    is_article = amount is not None and amount.cost < 0
    if is_an_item and verb in ("take", "gain") and _FIELD not in cover:
        is_one_more = verb == "gain" and is_article and _gets_used_up(said, counted)
        if (is_article or not amount) and not is_one_more:
            return  # "takes her staff" gives it no further use
    # Saying "a" makes the amount sure, but the reading no likelier than another.
    cost = costs.CLOSE if is_article else 0
    if (
        amount
        and is_article
        and not any(0 <= cover[slot].start - amount.end < 2 for slot in (_FIELD, _THING) if slot in cover)
    ):
        return
    if amount and not verb and (amount.bare or is_setting):
        if not (is_article or _OTHER in cover):
            yield from _with_no_verb(said, counted, path, cover, is_setting)
    elif not (verb or amount or is_setting):
        if subject.fill and subject.word == subject.one and len(cover.fills) == 2:
            yield meaning("get", path, cost=costs.UNLIKELY)
    elif verb or amount:
        for each in _moved(said, counted, path, verb, amount, cover.details()):
            meant = each._replace(cost=each.cost + cost)
            yield from _with_the_other_party(said, counted, cover, meant) if _OTHER in cover else [meant]


def _is_received(said: Said, cover: Cover) -> bool:
    """As in "odo is paid 2 gold", though not in "2 gold is paid" or "odo's hope is spent"."""
    verb, amount = cover.each(_VERB)[-1], cover.get(_AMOUNT)
    is_handed_over = verb.value == "give" or said.word(verb.start) == "paid"
    return is_handed_over and is_done_to_them(said, verb.start) and amount is not None and amount.start > verb.start


def _gets_used_up(said: Said, counted: _Counted) -> bool:
    item = f"{counted.subject.one}.{counted.handle}"
    return bool(said.table.get(f"{item}.uses") or said.table.get(f"{item}.heals")) or is_consumable(
        said, counted.handle
    )


def _leaves_a_verb_out(said: Said, cover: Cover) -> bool:
    """A verb that is often filler isn't in "used 1 herb"."""
    taken = {place for fill in cover.fills for place in range(fill.start, fill.end)}
    return _VERB not in cover and any(each.start not in taken for each in said.verbs("gain", "spend"))


def _is_astray(said: Said, cover: Cover, amount: Fill, is_moved: bool) -> bool:
    """Whether the number belongs to something else: "takes 9, uses armor", or "down to 2"."""
    head = cover.get(_FIELD) or cover.get(_THING) or cover.get(WHO) or amount
    between = range(min(amount.end, head.end), max(amount.start, head.start))
    is_apart = any(fill.start in between for fill in cover.each("remark")) or "," in map(said.word, between)
    return is_apart or (is_moved and said.word(amount.start - 1) == "to")


def _with_the_other_party(said: Said, counted: _Counted, cover: Cover, meant: Meaning) -> Iterator[Meaning]:
    """Whoever is paid, or paid by. Between two who both keep count, it changes hands."""
    other, command = cover[_OTHER], meant.commands[0]
    is_paid, name = command.verb in ("spend", "clear"), said.table.name(other.value)
    is_the_payer, is_incidental = said.before(other.start) in ("from", "by"), said.before(other.start) in ("on", "with")
    if is_paid == is_the_payer or is_incidental:
        return
    if not said.table.has(f"{other.value}.{counted.field.name}") or said.table.kind(other.value) == "npc":
        command.details["remark"] = f"{'to' if is_paid else 'from'} {name} {command.details.get('remark', '')}".strip()
        yield meant
    elif counted.subject.word == counted.subject.one:
        giver, taker = (counted.subject.word, other.value)[:: 1 if is_paid else -1]
        words = [f"{giver}.{counted.field.name}", *command.words[1:], taker]
        yield meant._replace(commands=[Command("give", words, command.details)])


def _flag(path: str, verb: str, cover: Cover) -> Iterator[Meaning]:
    amount = cover.value(_AMOUNT)
    if amount in ("", "1", "-1"):
        is_cleared = verb in ("spend", "lose", "clear", "restore") or amount == "-1"
        cost = costs.CLOSE if _AMOUNT in cover and cover[_AMOUNT].cost < 0 else 0
        yield meaning("clear" if is_cleared else "mark", path, details=cover.details(), cost=cost)


def _with_no_verb(said: Said, counted: _Counted, path: str, cover: Cover, is_setting: bool) -> Iterator[Meaning]:
    """A number before its field adds. After it, it may add or set, and is a question if that makes a difference."""
    field, amount, details = counted.field, cover[_AMOUNT], cover.details()
    if amount.value == "all":
        return
    is_before = _FIELD in cover and amount.start < cover[_FIELD].start
    is_tallied = field.boxes or field.pool or field.mark is not None or field.name in said.vocabulary.tallied
    adds = field.counts != "left" and (is_tallied or (is_before and not field.signed))
    if adds and not is_setting:
        yield meaning(exact_verb(field, UP), path, amount.value, details=details, cost=0 if is_before else costs.UNSAID)
    if field.counts == "left" and is_before and not is_setting:
        yield meaning("clear", path, amount.value, details=details, cost=costs.UNSAID)
    if not details and (is_setting or not (is_before and adds)):
        is_a_roll = field.name in said.game.words_for["roll"] and abs(int(amount.value)) > 3
        cost = 0 if is_setting else costs.UNLIKELY if is_a_roll else costs.UNSAID
        yield meaning("set", path, amount.value, cost=cost)


def _moved(
    said: Said, counted: _Counted, path: str, verb: str, amount: Fill | None, details: dict[str, str]
) -> Iterator[Meaning]:
    field, is_asset = counted.field, counted.field.name in said.vocabulary.assets
    is_health = field.name == said.game.vital and not counted.handle
    size = amount.value.lstrip("-") if amount else ""
    ways = ways_of(field, verb, is_asset)
    if amount and not amount.bare:
        sign = DOWN if amount.value[0] == "-" else UP
        if sign == DOWN and field.signed and field.mark and verb in ("", "take", "gain"):
            yield meaning("gain", path, amount.value, details=details)
            return
        if is_asset and is_marked(field):
            # On a track of wounds "-2 hp" is a loss, and "+2 hp" could be either.
            ways = ways if verb else (UP, DOWN) if is_health and sign == UP else (UP,)
        else:
            ways = (sign,)
    is_harm = verb == "take" and field.counts != "left" and not is_asset
    if is_health and size.isdigit() and (is_harm or verb == "restore"):
        return  # harm and healing have more rules than a mark, and frames of their own
    is_stepped = field.boxes or field.pool or field.mark or counted.is_main
    for way in ways:
        command = exact_verb(field, way, verb)
        if not size and way == DOWN and verb in ("clear", "restore"):
            yield meaning("clear", path, "all", details=details, cost=costs.SLIGHT)
            if is_stepped and not (field.signed or field.pool):
                yield meaning("clear", path, "1", details=details, cost=costs.SLIGHT)
        elif size or (is_stepped and not (field.signed and not field.mark)):
            cost = 0 if size else costs.SLIGHT
            yield meaning(command, path, size or "1", details=details, cost=cost)

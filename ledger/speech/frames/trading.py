"""Things changing hands: "ash gives bo her sword", "pip buys 2 ropes for 4 coin", "odo uses bandages on finch"."""

from collections.abc import Iterator, Sequence
from functools import partial

from ledger.command import Command
from ledger.kit.trade import count_of, stack_of, supply_of
from ledger.model.shapes import Scope
from ledger.names import slug
from ledger.speech import costs
from ledger.speech.details import detail_fills
from ledger.speech.frames.sheets import typeable
from ledger.speech.matcher import Cover, Fill, Frame, Meaning, fills_from, meaning
from ledger.speech.names import Found
from ledger.speech.new_names import NAME, apart_from_the_name, name_fills, singulars
from ledger.speech.said import Said
from ledger.speech.scenery import scenery
from ledger.speech.subjects import WHO, Subject, assumed
from ledger.speech.values import faces_at
from ledger.speech.wares import is_consumable
from ledger.spelling import text_of

_VERB, _ITEM, _OTHER, _PRICE, _COUNT = "~verb", "~item", "~other", "~price", "~count"
_SORT = "~sort"


def frames(said: Said, subjects: Sequence[Subject]) -> Iterator[Frame]:
    for item in (each for each in said.belongings if said.table.kind(each.value) == "item"):
        owner = item.value.partition(".")[0]
        for subject in [each for each in subjects if each.word == owner] or [assumed(said, owner, costs.UNSAID)]:
            yield from _of_an_item(said, subject, item)
    if verbs := fills_from(said.verbs("buy"), _VERB):
        beside = (each for each in subjects if each.end <= verbs[0].start or each.fills[0].start == verbs[0].end == 1)
        for subject in (each for each in beside if each.kind in ("pc", "party")):
            yield _buying(said, subject, verbs)


def _of_an_item(said: Said, owner: Subject, item: Found) -> Iterator[Frame]:
    others = (each for each in said.things if each.value != owner.word)
    fills = [*owner.fills, *fills_from([item], _ITEM), *fills_from(others, _OTHER), *scenery(said, item.end, led=True)]
    some = list(_some_of(said, item))
    needs, title = {**owner.needs, _ITEM: "", _VERB: ""}, f"{owner.name} · {said.table.name(item.value)}"
    if verbs := fills_from(said.verbs("give", "take", "acquire"), _VERB):
        means, spare = partial(_given, said, owner), said.lexicon.stems(["back"])
        yield Frame(title, [*fills, *verbs, *some], means, {**needs, _OTHER: "To whom?"}, spare, cost=owner.cost)
    if verbs := fills_from(said.verbs("sell"), _VERB):
        yield Frame(
            title,
            [*fills, *verbs, *some, *_prices(said)],
            partial(_sold, said),
            needs,
            said.lexicon.stems(["apiece"]),
            cost=owner.cost,
        )
    # To "use" a thing that has uses may do more than spend one.
    ways = ("lose", "discard") if said.table.number(f"{item.value}.uses") else ("spend", "lose", "discard")
    if some and (verbs := fills_from(said.verbs(*ways), _VERB)):
        means = partial(_used_up, said)
        yield Frame(title, [*fills, *verbs, *some], means, {**needs, _COUNT: ""}, cost=owner.cost - costs.CLOSE)
    verbs = fills_from(said.verbs("apply"), _VERB)
    # Its name may be the verb: "lio bandages ash".
    is_a_verb = not verbs and owner.fill and owner.end == item.start and any(e.start == item.end for e in said.things)
    if verbs or (is_a_verb and said.table.word(f"{item.value}.heals")):
        faces = (
            Fill(at, read.end, "heal", read.text) for at in range(item.end, len(said)) for read in faces_at(said, at)
        )
        ones = (Fill(at, at + 1, _COUNT) for at in range(item.start) if said.word(at) == "1")
        own = {key: shape for key, shape in said.game.item_details.items() if key == "pick"}
        picks = detail_fills(said, own, Scope(said.table, owner.one), dict.fromkeys(own, 0))
        spare = said.lexicon.stems(["heal", "dose", "cure"])
        yield Frame(
            title,
            [*fills, *verbs, *faces, *ones, *picks],
            partial(_used, said, owner),
            needs if verbs else {**owner.needs, _ITEM: "", _OTHER: "On whom?"},
            spare,
            cost=owner.cost - costs.CLOSE,
        )


def _some_of(said: Said, item: Found) -> Iterator[Fill]:
    """How many of an item that stands for several: "a torch", "2 of her potions".

    "A wand" with three uses may well be the whole of it, and so is a question.
    """
    field, count = stack_of(said.table, item.value)
    is_a_stack = field == "count" or is_consumable(said, item.value.partition(".")[2].rstrip("-0123456789"))
    for place in range(item.start) if count > 1 else ():
        is_an_article = said.word(place) in ("a", "an", "another") and place == item.start - 1
        word = "1" if is_an_article else said.word(place)
        if word.isdigit() and said.filler.issuperset(range(place + 1, item.start)):
            yield Fill(place, place + 1, _COUNT, word, 0 if is_an_article and not is_a_stack else -costs.CLOSE)


def _given(said: Said, owner: Subject, cover: Cover) -> Iterator[Meaning]:
    """The one who gives comes before the verb. The one who is taken from comes after it."""
    verb, other = cover[_VERB], cover[_OTHER]
    is_the_owner_first = not owner.fill or cover[WHO].start < verb.start
    is_possessive = owner.end == cover[_ITEM].start  # "give bo ash's sword"
    is_given = verb.value == "give" and (is_the_owner_first or is_possessive) and other.start > verb.start
    is_taken = verb.value != "give" and other.start < verb.start and owner.fill and not is_the_owner_first
    if is_given or is_taken:
        yield meaning("give", cover.value(_ITEM), cover.value(_COUNT), other.value, details=cover.details())


def _sold(said: Said, cover: Cover) -> Iterator[Meaning]:
    if cover[_VERB].start > cover[_ITEM].start or (_OTHER in cover and cover[_OTHER].start < cover[_VERB].start):
        return
    item, some, price = cover.value(_ITEM), cover.value(_COUNT), cover.value(_PRICE)
    if not some and _is_for_each(said) and (stack := stack_of(said.table, item)[1]) > 1:
        some = str(stack)
    count = int(some or count_of(said.table, item))
    takings = str(int(price) * count) if price and _is_for_each(said) else price
    details = cover.details() | ({"price" if count == 1 else "total": takings} if price else {})
    if _OTHER not in cover:
        yield meaning("sell", item, some, details=details)
    elif said.table.kind(buyer := cover.value(_OTHER)) != "pc":
        yield meaning("sell", item, some, details=details | {"remark": f"to {said.table.name(buyer)}"})
    elif price:
        paid = [f"{buyer}.{said.game.money}", takings, item.partition(".")[0]]
        yield Meaning([Command("give", [*filter(None, (item, some, buyer))]), Command("give", paid)])


def _is_for_each(said: Said) -> bool:
    return any(token.word in ("each", "apiece") for token in said.tokens)


def _used_up(said: Said, cover: Cover) -> Iterator[Meaning]:
    if _OTHER not in cover:
        item = cover.value(_ITEM)
        yield meaning("spend", f"{item}.{stack_of(said.table, item)[0]}", cover.value(_COUNT), details=cover.details())


def _used(said: Said, owner: Subject, cover: Cover) -> Iterator[Meaning]:
    other, item, details = cover.get(_OTHER), cover.value(_ITEM), cover.details()
    verb = cover.get(_VERB) or cover[_ITEM]
    if verb.start > cover[_ITEM].start or (other and said.table.kind(other.value) not in ("pc", "npc")):
        return
    is_borrowed = other is not None and other.start < verb.start
    if is_borrowed and not (owner.fill and cover[WHO].start > verb.start):
        return  # it would be somebody else's item, and nobody said so
    user = other.value if other and is_borrowed else owner.word
    details |= {"on": other.value} if other and not is_borrowed else {}
    yield meaning("use", user, item, details=details)
    # A lone number is the die, or all that it heals.
    if details.get("heal") == said.table.word(f"{item}.heals"):
        yield meaning("use", user, item, details={key: details[key] for key in details if key != "heal"})


def _prices(said: Said) -> Iterator[Fill]:
    """`for 4`, `4 coin` or `at 4 coin each`."""
    money = {each.start: each.end for each in said.mentions(said.game.money)} if said.game.money else {}
    for place, token in enumerate(said.tokens):
        if token.sort == "number" and (
            place + 1 in money or said.word(place - 1) in ("for", "at", "@", "price", "costs")
        ):
            yield Fill(
                place - (said.word(place - 1) in ("price", "costs")),
                money.get(place + 1, place + 1),
                _PRICE,
                token.word,
                -costs.SLIGHT,
            )
        elif token.word in ("a", "an") and place + 1 in money:
            yield Fill(place, money[place + 1], _PRICE, "1")


def _buying(said: Said, buyer: Subject, verbs: list[Fill]) -> Frame:
    kind, start = said.game.kinds["item"], max(verbs[0].end, buyer.end)
    shapes, scope = {**typeable(kind), **kind.details}, Scope(said.table, buyer.one)
    bare = {key: 0 for key in said.vocabulary.bare if key in shapes and key != "state"}
    details = detail_fills(said, shapes, scope, bare, said.lexicon.fields("item"))
    fills = [
        *buyer.fills,
        *verbs,
        *_prices(said),
        *(each for fill in details for each in apart_from_the_name(said, fill)),
    ]
    if said.word(start).isdigit():
        start += 1
        fills.append(Fill(start - 1, start, _COUNT, said.word(start - 1)))
    fills += name_fills(said, {start})
    sorts = [each for each in said.mentions(*said.game.sorts) if not each.guessed]
    # Straight after another word, it is the end of the name: a pack animal.
    fills += fills_from(
        (each for each in sorts if said.word(each.end) in ("called", "named") or _is_apart(said, each.start)), _SORT
    )
    payers = [each for each in said.things if each.value == "party" and each.start > start]
    fills += (Fill(each.start, each.end, "by", "party") for each in payers)
    fills += (fill for fill in scenery(said, start + 1, led=True) if said.before(fill.start) in ("from", "at", "in"))
    needs = {**buyer.needs, _VERB: "", NAME: "What is bought?"}
    return Frame(
        f"{buyer.name} · buy",
        fills,
        partial(_bought, said, buyer),
        needs,
        said.lexicon.stems(["apiece", "called", "named", "purse", *(["pay", "by"] if payers else [])]),
    )


def _is_apart(said: Said, place: int) -> bool:
    before = said.tokens[place - 1]
    return before.sort != "word" or any(each.end == place for each in said.mentions(said.game.money))


def _bought(said: Said, buyer: Subject, cover: Cover) -> Iterator[Meaning]:
    """A price is for the lot, unless it is for "each"."""
    name, count, details = cover[NAME], int(cover.value(_COUNT) or 1), cover.details()
    if any(token.is_number or token.word in ("for", "and", "from") for token in said.tokens[name.start : name.end]):
        return
    ware = _ware(said, buyer.one, name.value, count)
    for found in (each for each in said.mentions(*said.game.sorts) if not each.guessed):
        if _SORT in cover or found.end == name.end:
            details |= {key: text_of(value) for key, value in said.game.sorts[found.value].details.items()}
    details |= {"count": str(count)} if count != 1 else {}
    if _PRICE not in cover:
        yield meaning("buy", buyer.word, ware, details=details)
        return
    price = int(cover.value(_PRICE))
    each, left = (price, 0) if _is_for_each(said) or not count else divmod(price, count)
    commands = [Command("buy", [buyer.word, ware], details | {"price": str(each)})]
    payer = details.get("by", buyer.word)
    yield Meaning([*commands, Command("spend", [f"{payer}.{said.game.money}", str(left)])] if left else commands)


def _ware(said: Said, who: str, typed: str, count: int) -> str:
    """A supply, listed gear or an item of theirs, by any word for it. Otherwise a new thing, in the singular."""
    words = Said(said.scene, typed)
    if said.game.price(said.table, slug(typed)) is not None:
        return typed
    for kind in ("pc", "party"):
        for each in words.find(said.lexicon.fields(kind)):
            if (
                (each.start, each.end) == (0, len(words))
                and not each.guessed
                and supply_of(said.table, who, each.value)
            ):
                return each.value
    known = (*said.game.catalogue["gear"], *said.table.spellings(("item",), who))
    listings = words.find(said.lexicon.values(tuple(said.game.catalogue["gear"])))
    in_full = (
        each.value for each in listings if each.is_whole and not each.guessed and each.end - each.start == len(words)
    )
    return next(
        (each for each in (typed, *singulars(typed), *in_full) if slug(each) in known),
        singulars(typed)[0] if count > 1 else typed,
    )

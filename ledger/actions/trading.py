"""`give`, `buy` and `sell`: things and money changing hands, each in one entry."""

from msgspec import structs

from ledger import limits
from ledger.actions.setting import fields_given
from ledger.actions.verb import Verb, handle_and_name, new_amount, subjects, with_details
from ledger.engine import things
from ledger.engine.play import Play
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.forms import AMOUNT, Hint, name_for
from ledger.inputs import Input
from ledger.kit import trade
from ledger.kit.game import Game
from ledger.language import paths
from ledger.language.phrase import Phrase
from ledger.model.details import Details
from ledger.model.fields import Shape
from ledger.model.shapes import Number, Scope, Thing
from ledger.model.table import Table
from ledger.names import matches, slug
from ledger.spelling import text_of
from ledger.values import is_number, short_text

OF_A_PURCHASE: dict[str, Shape] = {"price": Number(0), "count": Number(1), "by": Thing("pc", "party")}
_PRICE = Input("price", blank="N")


def _goods(phrase: Phrase) -> Intent:
    """`ash.sword`, `ash coin`, or with the amount first: `ash 3 coin`."""
    words = paths.joined(phrase.table, phrase.path())
    if len(words) > 2 and "." not in words[0] and is_number(words[1]):
        words[1:3] = words[2], words[1]
    # The path has two steps, so that a recipient is never taken for a third.
    head = 1 if "." in words[0] else 2
    found = paths.walk(phrase.table, words[:head])
    if not (found.name and phrase.table.kind(found.path)):
        found = paths.complete(phrase.table, found)[0]
    phrase.words = [*found.rest, *words[head:]]
    return Intent(phrase.verb, found.who, found.name)


def _with_amount(phrase: Phrase, intent: Intent) -> Intent:
    table, path = phrase.table, f"{intent.who[0]}.{intent.what}"
    has_amount = phrase.words and (is_number(phrase.words[0]) or slug(phrase.words[0]) == "all")
    given = phrase.words.pop(0) if has_amount else text_of(intent.amount)
    field, count = trade.stack_of(table, path) if table.kind(path) == "item" else ("", 0)
    if count > 1 and len(intent.who) == 1 and (field == "count" or given):
        some = int(Number(1).parse(given, Scope(table), intent.what)) if is_number(given) else count
        # A sale says how many, since its price is for each.
        return structs.replace(intent, amount=None if some == count and phrase.verb == "give" else some)
    if table.kind(path) == "item":
        if given not in ("", "1") or len(intent.who) > 1:
            raise Refused(
                f"{table.name(path)} changes hands whole.", Hint("To use some up", "spend", f"{path}.uses", AMOUNT)
            )
        return structs.replace(intent, amount=None)
    if table.kind(path) or not (trade.can_be_handed_over(table.field(path)[1]) or intent.what == phrase.game.money):
        what = table.name(path) if table.kind(path) else table.label(path)
        raise Refused(f"{what} is nothing to {phrase.verb}.", "Name an item, money or a pool.")
    if not given:
        raise Refused(f"How much {intent.what}?", Hint.usage(phrase.verb, phrase.usage), wants=[AMOUNT])
    return structs.replace(
        intent, amount="all" if slug(given) == "all" else Number(1).parse(given, Scope(table), intent.what)
    )


def _with_recipient(phrase: Phrase, intent: Intent) -> Intent:
    intent = _with_amount(phrase, intent)
    if phrase.words:
        words, phrase.words = phrase.words, []
        phrase.typed["to"] = " ".join(words[1:] if words[0].lower() == "to" and words[1:] else words)
    intent = with_details(phrase, intent)
    if not intent.details.get("to"):
        others = Input("to", [pc for pc in phrase.table.present() if pc not in intent.who], "WHO")
        raise Refused("To whom?", Hint.usage("give", phrase.usage), wants=[others])
    return intent


def _new_gift(phrase: Phrase, intent: Intent) -> Intent:
    return new_amount(phrase, intent) if not phrase.words or is_number(phrase.words[0]) else intent


def _amount(play: Play, who: str) -> int:
    amount = play.intent.amount
    return amount if isinstance(amount, int) else play.number(f"{who}.{play.intent.what}")


def _some_of(play: Play, item: str) -> int | None:
    """How many of an item change hands, unless it is all of them."""
    amount = play.intent.amount
    return amount if isinstance(amount, int) and amount != trade.stack_of(play, item)[1] else None


def _give(play: Play) -> None:
    givers, what, to = subjects(play), play.intent.what, play.details.word("to")
    if givers == (to,):
        raise Refused(f"{play.name(to)} has that already.", "Name someone else.")
    play.cause = "give"
    for who in (who for who in givers if who != to):
        if play.intent.amount is None or play.kind(f"{who}.{what}") == "item":
            play.expect(f"{who}.{what}")
            _give_item(play, f"{who}.{what}", to)
        else:
            trade.give_some(play, who, what, _amount(play, who), to)


def _give_item(play: Play, item: str, to: str) -> None:
    if (some := _some_of(play, item)) and trade.stack_of(play, item)[0] == "uses":
        trade.give_uses(play, item, to, some)
    else:
        _tell_if_several_go(play, item)
        Game.of(play).give(play, item, to, some)


def _tell_if_several_go(play: Play, item: str) -> None:
    """Its name is that of one, so nothing else in the reply would say."""
    field, count = trade.stack_of(play, item)
    if field == "uses" and count > 1 and play.intent.amount is None:
        play.hint(f"All {count} uses go with it. To part with fewer, say how many.")


def _buyer_and_ware(phrase: Phrase) -> Intent:
    owner, dot, name = phrase.take("to know who").partition(".")
    phrase.words[:0] = [owner, name] if dot else [owner]
    who = phrase.who()
    name, phrase.words = " ".join([phrase.take("what is bought"), *phrase.words]), []
    handle, details = handle_and_name(name)
    return Intent("buy", who, handle, details=details)


def _with_price(phrase: Phrase, intent: Intent) -> Intent:
    """A listed price is stored with the entry, so that a later price list leaves old purchases alone."""
    table, game, ware = phrase.table, phrase.game, slug(short_text(intent.what, "That name"))
    _purse(table, intent.who[0])
    if ware == game.money or not ware:
        raise Refused("Money can't be bought.", Hint("To come by some", "gain", _purse(table, intent.who[0]), AMOUNT))
    kind, item = game.kinds["item"], Intent("add", (f"{intent.who[0]}.{ware}",), details=intent.details)
    details = fields_given(phrase, item, kind, {**kind.details, **OF_A_PURCHASE})
    if "price" not in details:
        if (price := game.price(table, ware)) is None:
            said = {key: text_of(value) for key, value in details.items() if key != "name"}
            hint = Hint("Give the price of one", "buy", ",".join(intent.who), ware, _PRICE, **said)
            raise Refused(f"No price is listed for {ware}.", hint, wants=[_PRICE])
        details["price"] = price
    return structs.replace(intent, what=ware, details=details)


def _purse(table: Table, who: str) -> str:
    game = Game.of(table)
    if not game.money:
        raise Refused(f"{game.name} keeps no money.", Hint("To note what they got", "add", "item", name_for(who)))
    if not table.has(purse := f"{who}.{game.money}"):
        raise Refused(f"{table.name(who)} has no purse.", "Name a player character, or the party.")
    return purse


def _buy(play: Play) -> None:
    ware, details = play.intent.what, play.details
    count, own = details.number("count", 1), {key: details[key] for key in details if key not in OF_A_PURCHASE}
    play.cause = "buy"
    for who in play.intent.who:
        if count > limits.COPIES and not trade.supply_of(play, who, ware):
            raise Refused(f"{limits.COPIES} is the most that can be bought at once.")
        play.spend(_purse(play, details.word("by", who)), details.number("price") * count)
        Game.of(play).acquire(play, who, ware, count, Details(own))


def _with_takings(phrase: Phrase, intent: Intent) -> Intent:
    """`price` is for each, and `total` for the lot."""
    if any(matches(key, ("price", "total")) for key in phrase.typed):
        intent = structs.replace(intent, details={})  # an amendment's new figure replaces either
    intent = with_details(phrase, _with_amount(phrase, intent))
    _purse(phrase.table, intent.who[0])
    if len(intent.details) > 1:
        raise Refused("Give the price of each or the total, not both.", "Leave out one of them.")
    if intent.details:
        return intent
    path = f"{intent.who[0]}.{intent.what}"
    if (price := phrase.game.resale(phrase.table, path)) is None:
        raise Refused("For how much?", Hint.usage("sell", phrase.usage), wants=[_PRICE])
    if isinstance(intent.amount, int) and phrase.table.kind(path) == "item":
        count = trade.stack_of(phrase.table, path)[1]
        return structs.replace(intent, details={"total": price * intent.amount // count})
    return structs.replace(intent, details={"price": price})


def _sell(play: Play) -> None:
    play.cause = "sell"
    for who in play.intent.who:
        path = f"{who}.{play.intent.what}"
        count = 1 if play.intent.amount is None else _amount(play, who)
        if play.intent.amount is not None and play.kind(path) != "item":
            play.spend(path, count)
        elif (some := _some_of(play, path)) and trade.stack_of(play, path)[0] == "uses":
            trade.take_uses(play, path, some)
        elif some:
            play.spend(f"{path}.count", some)
        else:
            play.expect(path)
            _tell_if_several_go(play, path)
            things.remove(play, path)
        trade.receive(play, _purse(play, who), play.details.number("total", play.details.number("price") * count))


GIVE = Verb(
    "give",
    "WHO.ITEM|WHO.POOL [N] TO",
    "Hand over an item, or some of a pool.",
    "give ash.sword bo",
    _give,
    ("who", "what", "amount"),
    _goods,
    _with_recipient,
    _new_gift,
)
BUY = Verb(
    "buy",
    "WHO ITEM [price=N] [count=N] [DETAILS]",
    "Pay for an item or a supply, and add it. by=party pays from the party's purse.",
    "buy ash rope price=2",
    _buy,
    ("who", "what"),
    _buyer_and_ware,
    _with_price,
)
SELL = Verb(
    "sell",
    "WHO.ITEM [N] price=N|total=N",
    "Part with an item or some of a supply, for money.",
    "sell ash.sword price=4",
    _sell,
    ("who", "what", "amount"),
    _goods,
    _with_takings,
    new_amount,
)

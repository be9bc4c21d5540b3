"""Listed gear coming into someone's hands: bought, added by `like=`, or with a new character."""

from collections.abc import Collection, Iterator, Sequence

from ledger.engine import Play
from ledger.errors import Refused
from ledger.forms import Hint
from ledger.games.dungeon_world.schema import CharacterClass, GearChoice, StandardGear, wares_in
from ledger.games.dungeon_world.sheets import Adventurer, Possession
from ledger.kit import items, trade
from ledger.model import Details, Table
from ledger.names import matches, titled
from ledger.values import listed

_PACKS = {"rations": "dungeon-rations", "arrows": "bundle-of-arrows"}


def listed_gear(table: Table, ware: str) -> StandardGear | None:
    gear = table.game.catalogue["gear"]
    found = gear.get(ware) or gear.get(_PACKS.get(ware, ""))
    return found if isinstance(found, StandardGear) else None


def price(table: Table, ware: str) -> int | None:
    return gear.price if (gear := listed_gear(table, ware)) else None


def acquire(play: Play, who: str, ware: str, count: int, details: Details, own: StandardGear | None = None) -> None:
    """A pack raises its pool. More of a thing with uses adds its weight too. `own` takes the place of the listing."""
    gear, item = own or listed_gear(play, details.word("like", ware)), Possession(play, f"{who}.{ware}")
    if gear and gear.supply and not item.exists and play.has(pool := f"{who}.{gear.supply}"):
        trade.receive(play, pool, details.number("uses", gear.uses) * count)
        return
    # What a class's own version lacks mustn't come from the listing.
    blanks = dict.fromkeys(listing.details()) if own and (listing := listed_gear(play, ware)) else {}
    given = Details(blanks | (gear.details() if gear else {}) | details)
    was_there, uses = item.exists, item.uses.value
    trade.acquire(play, who, ware, count, given)
    if item.exists and item.uses.value > uses:
        item.weight.fill(given.number("weight") * (count - (not was_there)))


@Possession.before_adding
def _stock(item: Possession, details: Details) -> None:
    """By its name alone, only the first release's armor and a table's own gear bring their numbers."""
    play, handle = item.play, item.handle
    if like := details.word("like"):
        items.stock(item, details, rule_id=like)
    elif handle not in item.game.newer("rule"):
        items.stock(item, details)
    elif play.intent.verb == "add" and play.intent.what == "item" and handle in item.game.catalogue["gear"]:
        play.hint(Hint("For its listed numbers", "amend", play.entry, like=handle))


def outfit(pc: Adventurer, named: Sequence[str]) -> None:
    """A class's starting gear, with one option from each of its choices."""
    playbook = pc.playbook
    if not (playbook.gear or playbook.choices):
        whose = f"The {playbook.title}" if playbook.id else "A character with no class"
        raise Refused(f"{whose} has no starting gear.", "Leave out gear=, and add each item.")
    for bundle in (playbook.gear, *_chosen(playbook, named)):
        for count, ware in wares_in(bundle):
            acquire(pc.play, pc.path, ware, count, Details(), playbook.own.get(ware))


def describe(choices: Sequence[GearChoice]) -> str:
    return "; ".join(f"{f'{each.picks} of ' if each.picks > 1 else ''}{listed(each.bundles, 'or')}" for each in choices)


def _chosen(playbook: CharacterClass, named: Sequence[str]) -> Iterator[str]:
    hint, options = f"Name one of each: {describe(playbook.choices)}.", playbook.gear_options
    left = [_option(word, options, playbook, hint) for word in named]
    for choice in playbook.choices:
        taken = [option for option in choice.bundles if option in left][: choice.picks]
        if len(taken) < choice.picks:
            raise Refused(f"gear= lacks {describe([choice])}.", hint)
        for option in taken:
            left.remove(option)
            yield choice.bundles[option]
    if left:
        raise Refused(f"gear= has too much, with {listed(left)}.", hint)


def _option(word: str, options: Collection[str], playbook: CharacterClass, hint: str) -> str:
    if len(found := matches(word, options)) != 1:
        raise Refused(f"{titled(word)} is not one of the {playbook.title}'s choices of gear.", hint)
    return found[0]

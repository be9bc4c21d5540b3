"""Equipped armor and weapons, and what they add to their wearer's numbers.

Evasion, the traits and the Armor Score are stored as they read on paper, with equipment counted. `Hero.counted` lists
what each piece has put into them, so that after any change to the items the difference can be made up.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ledger.engine import NumberCell, Play, owner_of
from ledger.engine.declaring import Parts
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.daggerheart.schema import TRAITS, DaggerheartGear, thresholds_in
from ledger.games.daggerheart.sheets import Armament, Hero
from ledger.kit import items
from ledger.model import Details, Table
from ledger.names import titled
from ledger.values import listed

_SCORE, _HANDS = "armor.max", 2
_SUIT = "suit"  # in place of a field: the armor that is worn, and how many slots are its own
_REPLACED, _LIMIT, _BY_HAND = "~replaced", "~limit", "~by-hand"  # in place of a handle
_SOURCES = {_REPLACED: "replaced by the armor's", _LIMIT: "past the limit", _BY_HAND: "set by hand"}
_FITTING = ("equipped", "tier", "thresholds", "damage", "trait", "hands", "slot", "type")


class _Part(NamedTuple):
    field: str
    amount: int
    source: str


def equipped(hero: Hero) -> list[Armament]:
    return [item for item in Armament.owned_by(hero) if item.equipped]


def _suit(hero: Hero) -> Armament | None:
    return next((item for item in equipped(hero) if item.is_armor), None)


def _place(item: Armament) -> str:
    """What there can be only one of."""
    return "armor" if item.is_armor else f"{item.slot.value or 'primary'} weapon" if item.is_weapon else ""


@Hero.primary.worked_out
def _primary(hero: Hero) -> str:
    return next((item.path for item in equipped(hero) if _place(item) == "primary weapon"), "")


@Armament.before_adding
def _stock(item: Armament, details: Details) -> None:
    """A line of the first release stores just what it did, so only a newer one spells out the defaults."""
    gear = item.game.catalogue["gear"].get(details.word("gear", item.handle))
    if isinstance(gear, DaggerheartGear):
        items.stock(item, details, "gear", gear.id)
        if gear.id == item.handle and gear.title != titled(gear.id):
            details.setdefault("name", gear.title)
    if details.keys() <= {"name", "damage", "trait", "uses", "heals"}:
        return
    usual = Details(tier=1)
    if not details.get("thresholds") and any(map(details.get, ("damage", "trait", "slot"))):
        usual.update(hands=1, slot="primary", type=("physical",))
    details.update(usual | details)


@Armament.after_adding
def _note_if_unworn(item: Armament, details: Details) -> None:
    if item.is_armor and "equipped" not in details:
        remind_of_unworn(Hero(item.table, item.owner))


def remind_of_unworn(hero: Hero) -> None:
    """Armor that is only carried is easily taken for worn."""
    if hero.exists and not (_suit(hero) or hero.base_major):
        for item in [item for item in Armament.owned_by(hero) if item.is_armor][-1:]:
            hero.play.hint(Hint(f"{item.name} counts only while it is worn", "set", item.equipped, True))


# Thresholds.


def _threshold(name: str, hero: Hero) -> Parts:
    base, level = hero.number_named(f"{name}.base").value, hero.level.value
    if suit := _suit(hero):
        yield suit.name, (thresholds_in(suit.thresholds.value) or (0, 0))[name == "severe"]
    else:
        yield ("armor", base) if base or name == "major" else ("level again, unarmored", level)
    yield "level", level
    yield from items.amounts(equipped(hero), lambda item: item.number_named(name))
    if by_hand := hero.number_named(f"{name}.mod").value:
        yield "set by hand", by_hand


Hero.major.parts(partial(_threshold, "major"))
Hero.severe.parts(partial(_threshold, "severe"))


@Hero.major.on_set
@Hero.severe.on_set
def _set_threshold(hero: Hero, final: NumberCell, value: int) -> None:
    """With no equipment to count, the base says it all."""
    by_hand = hero.number_named(f"{final.name}.mod")
    if not (equipped(hero) or by_hand):
        reason = f"{final.path} follows from other values, so it can't be typed in."
        advice = f"Give {final.name}.base= instead."
        if hero.play.intent.verb != "reconcile":
            raise Refused(reason, advice, Hint("See them with", "why", final))
        hero.play.hint(f"{reason} {advice}")  # the rest of the paper sheet is still taken
        return
    if value < 1:
        raise Refused(f"{final.label} is at least 1.")
    by_hand.put(by_hand.value + value - final.value)


@Hero.base_major.on_set
@Hero.base_severe.on_set
def _set_base(hero: Hero, base: NumberCell, value: int) -> None:
    base.put(value)
    if suit := _suit(hero):
        hero.play.hint(f"{suit.name} replaces {base.label} while it is worn.")


@Armament.marked.on_set
def _set_marked(item: Armament, marked: NumberCell, value: int) -> None:
    if item.equipped and item.is_armor:
        raise Refused(
            f"{item.name} is being worn.", Hint("Its slots are the wearer's", "set", f"{item.owner}.armor", value)
        )
    marked.put(value)


# The stored numbers.


def follow_items(play: Play) -> None:
    """After any entry: check what was equipped, and bring each wearer's numbers into line."""
    paths = [change.path for change in play.changes() if change.path.count(".") > 1 or change.path.endswith(".armor")]
    refitted = (thing for thing, _, field in (path.rpartition(".") for path in paths) if field in _FITTING)
    for item in Armament.among(play, dict.fromkeys(refitted)):
        if item.equipped:
            _check_fit(item)
    for owner in dict.fromkeys(map(owner_of, paths)):
        if (hero := Hero(play, owner)).exists and (hero.counted or equipped(hero)):
            _recount(hero)


def _check_fit(item: Armament) -> None:
    play, hero = item.play, Hero(item.table, item.owner)
    if not hero.exists:
        raise Refused("Only a player character equips things.", f"Leave out equipped=, and attack with={item.handle}.")
    held = equipped(hero)
    others = [other for other in held if other != item]
    if rival := next((other for other in others if _place(other) == _place(item) != ""), None):
        reason = f"{rival.name} is already {hero.name}'s {_place(item)}."
        play.require(False, "equip-place", reason, Hint("Put it away first", "set", rival.equipped, False))
    weapons = [each for each in held if each.is_weapon and not each.is_armor]
    if item in weapons and (hands := sum(each.hands.value or 1 for each in weapons)) > _HANDS:
        reason = f"{listed(each.name for each in weapons)} would take {hands} hands."
        other = next(each for each in weapons if each != item)
        play.require(False, "equip-hands", reason, Hint("Put one away first", "set", other.equipped, False))
    reason = f"{item.name} is tier {item.tier.value}, and {hero.name} is tier {hero.tier.value}."
    play.require(item.tier.value <= hero.tier.value, "equip-tier", reason, "It can be carried: leave out equipped=.")
    if "magic" in item.type and not hero.spellcast:
        reason = f"{item.name} is a magic weapon, and {hero.name} has no Spellcast trait."
        play.require(False, "equip-magic", reason, Hint("If they have one", "set", hero.spellcast, Input("trait")))


def _counted(hero: Hero) -> list[_Part]:
    return [_Part(field, int(amount), source) for field, amount, source in map(str.split, hero.counted.value)]


def _shares(hero: Hero, field: str, before: Sequence[_Part], own: int) -> list[_Part]:
    """Armor takes the place of the Armor Score that was there when it went on."""
    quality = "score" if field == _SCORE else field
    parts = [_Part(field, item.number_named(quality).value, item.handle) for item in equipped(hero)]
    if field == _SCORE and _suit(hero):
        was_worn = any(part.field == _SUIT for part in before)
        kept = [part for part in before if part.source == _REPLACED]
        parts[:0] = kept if was_worn else [_Part(field, -own, _REPLACED)]
    return [part for part in parts if part.amount]


def _recount(hero: Hero) -> None:
    play, before, suit = hero.play, _counted(hero), _suit(hero)
    old = next((part for part in before if part.field == _SUIT), None)
    marked, is_swapped = hero.armor.value, (old and old.source) != (suit and suit.handle)
    if is_swapped:
        marked += (suit.marked.value if suit else 0) - (min(marked, old.amount) if old else 0)
    after = [_Part(_SUIT, max(0, suit.score.value), suit.handle)] if suit else []
    for field in ("evasion", *TRAITS, _SCORE):
        after += _recount_one(hero, field, before)
    named = [part.source for part in (old, after[0] if suit else None) if part and is_swapped]
    hero.armor.put(min(marked, hero.armor_score.value), listed(map(partial(_name, hero), named)) if named else "")
    hero.counted.put(" ".join(map(str, part)) for part in after)
    if suit:
        play.put(suit.marked.path, max(0, min(hero.armor.value, suit.score.value)))
    replaced = -sum(part.amount for part in after if part.source == _REPLACED)
    if suit and not old and replaced not in (0, suit.score.value) and _SCORE not in play.details:
        play.hint(f"{suit.name} replaces {hero.name}'s own Armor Score of {replaced} while it is worn.")


def _recount_one(hero: Hero, field: str, before: Sequence[_Part]) -> list[_Part]:
    play, cell = hero.play, hero.number_named(field)
    had = [part for part in before if part.field == field]
    own = cell.value - sum(part.amount for part in had)
    parts = _shares(hero, field, before, own)
    is_typed = play.intent.verb in ("set", "reconcile") and field in play.details and hero.path in play.intent.who
    by_hand = [] if is_typed else [part for part in had if part.source == _BY_HAND]
    wanted = cell.value if is_typed else own + sum(part.amount for part in (*parts, *by_hand))
    if field == _SCORE and _suit(hero) and any(part.field == _SUIT for part in before):
        # A change under armor is kept apart from their own score, which the next suit to go on would replace.
        amount = wanted - sum(part.amount for part in parts if part.source != _REPLACED)
        by_hand = [_Part(field, amount, _BY_HAND)] if amount else []
    parts += by_hand
    if is_typed:
        return parts  # what was typed is the final value
    lo, hi = play.bounds(*play.field(cell.path))
    fitted = max(lo, min(hi, wanted))
    moved = (part.source for part in (*had, *parts) if (part in had) != (part in parts) and part.source not in _SOURCES)
    cell.put(fitted, listed(names) if (names := [_name(hero, each) for each in dict.fromkeys(moved)]) else "")
    return [*parts, _Part(field, fitted - wanted, _LIMIT)] if fitted != wanted else parts


def _name(hero: Hero, source: str) -> str:
    return _SOURCES.get(source) or hero.table.name(f"{hero.path}.{source}")


def parts_of(table: Table, path: str) -> Parts:
    hero, field = Hero(table, owner_of(path)), path.partition(".")[2]
    if not (parts := [part for part in _counted(hero) if part.field == field]):
        return []
    own = table.number(path) - sum(part.amount for part in parts)
    return [(f"{hero.name}'s own", own), *((_name(hero, part.source), part.amount) for part in parts)]


def offers(hero: Hero) -> Iterator[Hint]:
    for item in Armament.owned_by(hero):
        if item.equipped:
            yield Hint(f"Unequip {item.name}", "set", item.equipped, False)
        elif item.is_armor or item.is_weapon or item.tier:
            yield Hint(f"Equip {item.name}", "set", item.equipped, True)

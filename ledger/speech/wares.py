"""Items that are known by name, and the numbers that they come with: "2 healing potions"."""

from ledger import limits
from ledger.command import Command
from ledger.kit.trade import listed_gear, supply_of
from ledger.names import slug
from ledger.speech.new_names import singulars
from ledger.speech.said import Said


def known_ware(said: Said, who: str, typed: str) -> str:
    """What one of it is called, if it is listed gear or something that gets used up. A supply is no item."""
    names = (typed, *singulars(typed))
    if any(supply_of(said.table, who, slug(name)) for name in names):
        return ""
    listed = next((name for name in names if listed_gear(said.table, slug(name))), "")
    return listed or next((name for name in singulars(typed) if is_consumable(said, name, singular=True)), "")


def is_consumable(said: Said, name: str, singular: bool = False) -> bool:
    noun = slug(name).partition("-of-")[0].rpartition("-")[2]
    nouns = [noun] if singular and "-of-" not in slug(name) else singulars(noun)
    return "-and-" not in slug(name) and not said.vocabulary.consumables.isdisjoint(nouns)


def stocked(said: Said, owner: str, name: str, details: dict[str, str], count: int = 1) -> list[Command]:
    """The `add` for so many of an item. Several of a thing with uses are one item, and others are numbered on."""
    gear, fields = listed_gear(said.table, slug(name)), said.game.kinds["item"].fields
    numbers = gear.details() if gear else {}
    if said.vocabulary.listed_by and numbers and slug(name) in said.game.newer("rule"):
        details = {said.vocabulary.listed_by: slug(name)} | details
    uses = details.get("uses") or numbers.get("uses") or int(is_consumable(said, name))
    if uses and str(uses).isdigit():
        each = {"uses": uses, "weight": details.get("weight") or numbers.get("weight")}
        if count > 1 or "uses" not in numbers:
            details = details | {key: str(int(str(one)) * count) for key, one in each.items() if str(one).isdigit()}
    elif count > 1 and "count" in fields:
        details = details | {"count": str(count)}
    elif count > 1:
        names = [name, *(f"{name} {number}" for number in range(2, count + 1))] if count <= limits.COPIES else []
        return [Command("add", ["item", f"{owner}.{each}"], dict(details)) for each in names]
    return [Command("add", ["item", f"{owner}.{name}"], dict(details))]

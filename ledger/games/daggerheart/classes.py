"""What a character is: class, ancestry and the rest, and the questions that make one."""

from collections.abc import Iterator, Mapping

from ledger.engine import ListCell
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.forms import Form, Hint
from ledger.games.daggerheart.schema import TRAITS, HeroClass
from ledger.games.daggerheart.sheets import Hero
from ledger.inputs import Input
from ledger.kit import items
from ledger.kit.creation import shared_out
from ledger.model import Details, Rulebook
from ledger.names import slug, titled


@Hero.before_adding
def _take_the_class(hero: Hero, details: Details) -> None:
    """Of a multiclass, the first gives the numbers."""
    for key in ("major", "severe"):
        if key in details:
            reason = f"{hero.path}.{key} follows from other values, so it can't be typed in."
            raise Refused(reason, f"Give {key}.base= instead.")
    if first := details.word("class"):
        items.stock(hero, details, "class", first)


@Hero.class_.on_set
def _set_class(hero: Hero, classes: ListCell, names: tuple[str, ...]) -> None:
    """A class gives its numbers only to a new character, so one who had none is told how to get them."""
    is_their_first = not classes and hero.play.intent.verb in ("set", "gain", "mark")
    classes.put(names)
    rule = hero.game.rules("class", HeroClass).get(next(iter(names), ""))
    if is_their_first and rule and (numbers := rule.details()):
        line = Form(Intent("set", (hero.path,), details=numbers))
        hero.play.hint(Hint(f"No number changes with it. For those of a new {rule.title}", line))


@Hero.ancestry.worked_out
def _ancestry(hero: Hero) -> tuple[str, ...]:
    return tuple(filter(None, map(slug, hero.word_named("species").value.split(","))))


@Hero.ancestry.on_set
def _set_ancestry(hero: Hero, ancestry: ListCell, names: tuple[str, ...]) -> None:
    hero.word_named("species").put(",".join(names))


def questions(game: Rulebook, given: Mapping[str, str]) -> Iterator[tuple[str, Input]]:
    """A class that is listed comes first, since it answers some of the others."""
    listed = game.rules("class", HeroClass)
    chosen = listed.get(slug(given.get("class", "").partition(",")[0]))
    known = chosen.details() if chosen else {}
    yield from [("Class?", Input("class", {each.id: each.title for each in listed.values()}))] if listed else []
    yield from shared_out(given, TRAITS, (2, 1, 1, 0, 0, -1), "{:+}")
    rest = (
        ("Evasion?", Input("evasion")),
        ("HP slots?", Input("hp.max")),
        ("Armor Score, unless the armor is to be an item?", Input("armor.max")),
        ("The armor's base Major threshold?", Input("major.base")),
        ("The armor's base Severe threshold?", Input("severe.base")),
        ("Class?", Input("class")),
        ("Subclass?", Input("subclass")),
        ("Spellcast trait, if any?", Input("spellcast", {trait: titled(trait) for trait in TRAITS})),
        ("Ancestry?", Input("ancestry")),
        ("Community?", Input("community")),
    )
    yield from ((question, wanted) for question, wanted in rest if wanted.key not in known)

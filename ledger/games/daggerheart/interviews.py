"""Taking a level, one question at a time."""

import re
from collections.abc import Iterator
from functools import partial

from ledger.forms import Form, form
from ledger.games.daggerheart import levels
from ledger.games.daggerheart.schema import Advancement
from ledger.games.daggerheart.sheets import Experience, Hero
from ledger.inputs import Choice
from ledger.kit.interviews import Asking, Interview, choices_of
from ledger.names import slug, titled

_ITS_BONUS = re.compile(r",?( at)? ?\(?\+2\)?$", re.IGNORECASE)


def interviews(hero: Hero, has_entered_a_tier: bool, has_named_one: bool) -> Iterator[Interview]:
    """A new tier's Experience comes first, so that the level's picks can raise it. Both flags are of this evening."""
    is_due = any(levels.offers(hero.table, hero.path))
    tier = levels.tier_at(hero.level.value + 1) if is_due else hero.tier.value
    count, is_new = len(Experience.owned_by(hero)), has_entered_a_tier or tier > hero.tier.value
    if hero.in_play and (2 <= count <= tier or (count < 2 and is_new and not has_named_one)):
        yield Interview("experience", "Name a new Experience", partial(_experience, hero), the_gms=True)
    if is_due:
        yield Interview("advance", "Level up", partial(_level_up, hero))


def is_an_experience_short(hero: Hero) -> bool:
    """They start with two, and gain one a tier. With fewer than two, the table isn't keeping them."""
    return 2 <= len(Experience.owned_by(hero)) <= hero.tier.value


def _experience(hero: Hero, ask: Asking) -> list[Form]:
    answer = ask.name(f"A new tier gives {hero.name} a new Experience, at +2. What is it called?")
    name = _ITS_BONUS.sub("", answer).strip('"“”') or answer
    return [form("add", "experience", f"{hero.path}.{slug(name)}", name=name)]


def _level_up(hero: Hero, ask: Asking) -> list[Form]:
    level, rules = hero.level.value + 1, hero.game.rules("advancement", Advancement)
    firsts = (rule for rule in levels.open_picks(hero, level) if rule.picks > 1 or levels.second_picks(hero, rule))
    first = rules[ask.one(f"{hero.name} reaches level {level}, with two picks. What is the first?", choices_of(firsts))]
    picks, raised = [first.id], dict[str, list[str]]()
    _raise(hero, first.id, raised, ask)
    if first.picks == 1:
        picks.append(ask.one("And the second?", choices_of(levels.second_picks(hero, first))))
        _raise(hero, picks[1], raised, ask)
    return [form("advance", hero, pick=",".join(picks), **{key: ",".join(some) for key, some in raised.items()})]


def _raise(hero: Hero, pick: str, raised: dict[str, list[str]], ask: Asking) -> None:
    """Adds the two traits or Experiences that a pick raises, if it is one of those."""
    some = levels.raised_in_pairs(hero, hero.level.value + 1).get(pick)
    if some is None:
        return
    so_far = raised.setdefault(pick, [])
    if pick == "traits":
        left = (trait for trait in some if trait not in so_far)
        so_far += ask.some(
            "Which two traits?", (_step(each, titled(each), hero.number_named(each).value) for each in left), 2, 2
        )
    else:
        owned = Experience.owned_by(hero)
        choices = (_step(each.handle, each.name, each.bonus.value + so_far.count(each.handle)) for each in owned)
        so_far += ask.some("Which two Experiences?", choices, 2, 2)


def _step(value: str, label: str, now: int) -> Choice:
    return Choice(value, label, f"From {now:+} to {now + 1:+}")

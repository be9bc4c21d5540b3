"""Levels, tiers, and the slots that a level's two picks are spent on."""

from collections.abc import Iterator, Sequence

from ledger.engine import MoveInPlay, Play, Stages
from ledger.events import Advanced
from ledger.forms import Hint, Input, name_for
from ledger.games.daggerheart import death
from ledger.games.daggerheart.schema import TRAITS, Advancement
from ledger.games.daggerheart.sheets import TOP_LEVEL, Experience, Hero, HeroParty
from ledger.model import Table
from ledger.values import counted, listed

_PICKS = 2
_TIER_STARTS = (1, 2, 5, 8)
_ERASES_MARKS = (5, 8)


def tier_at(level: int) -> int:
    return max(1, sum(level >= start for start in _TIER_STARTS))


@Hero.proficiency.default
@Hero.tier.worked_out
def _tier(hero: Hero) -> int:
    return tier_at(hero.level.value)


@Hero.level.default
def _starting_level(hero: Hero) -> int:
    """A replacement for someone dead or retired joins at the party's level."""
    return 1 if all(other.in_play for other in Hero.all(hero.table)) else HeroParty(hero.table).level.value


def due(party: HeroParty) -> int:
    """The party levels together, so anyone below this has a level to take."""
    return max(party.level.value, party.milestone.value)


def _reach_milestone(move: MoveInPlay) -> None:
    """Each character then takes the level with `advance`, in their own time."""
    party = HeroParty(move.play)
    move.play.require(party.level.value < TOP_LEVEL, "top-level", f"Level {TOP_LEVEL} is the last.")
    party.milestone.put(min(TOP_LEVEL, party.level.value + 1))
    move.play.hint(Hint("Each character now has a level to take. See the choices", "review"))


MILESTONE = Stages(step=_reach_milestone)


def offers(table: Table, who: str) -> Iterator[Hint]:
    """The ways to take a level that is due."""
    hero = Hero(table, who)
    level = hero.level.value + 1
    if not (hero.exists and hero.in_play) or level > due(HeroParty(table)):
        return
    rules, pairs = open_picks(hero, level), raised_in_pairs(hero, level)
    plain = [rule.id for rule in rules if rule.picks == 1 and rule.id not in pairs]
    if plain:
        picks = Input("pick", plain, "PICKS", _PICKS)
        yield Hint(f"Level {level}. PICKS: two of {', '.join(plain)}", "advance", hero, picks)
    for rule in rules:
        if rule.id in pairs:
            other, pair = Input("pick", plain, lead=f"{rule.id},"), Input(rule.id, pairs[rule.id], "PAIR", 2)
            text = f"PICK: one of {', '.join(plain)}. PAIR: two of {', '.join(pair.choices)}"
            yield Hint(text, "advance", hero, other, pair)
        elif rule.picks == _PICKS:
            yield Hint(rule.text, "advance", hero, pick=rule.id)
    if {rule.id for rule in rules} >= pairs.keys():
        both = (Input(key, some, key.upper(), 2) for key, some in pairs.items())
        text = ". ".join(f"{key.upper()}: two of {', '.join(some)}" for key, some in pairs.items())
        yield Hint(text, "advance", hero, *both, pick=tuple(pairs))
    for rule in (rule for rule in rules if rule.id in pairs and rule in second_picks(hero, rule)):
        four = Input(rule.id, pairs[rule.id], "FOUR", 4)
        yield Hint(f"FOUR: two pairs of {', '.join(four.choices)}", "advance", hero, four, pick=(rule.id, rule.id))


def advance(play: Play, who: str) -> None:
    hero = Hero.named(play, who, "{name} has no levels.", "Name a player character.")
    rules = [play.game.rule("advancement", pick, Advancement) for pick in play.details.words("pick")]
    level, spent = hero.level.value + 1, sum(rule.picks for rule in rules)
    death.require_in_play(hero)
    play.require(level <= TOP_LEVEL, "top-level", f"{hero.name} is level {TOP_LEVEL}, which is the last.")
    offered = (rule.id if rule.picks == 1 else f"{rule.id} ({rule.picks} picks)" for rule in open_picks(hero, level))
    open_now = f"Open to {hero.name}: {listed(offered)}."
    example = Hint("For example", "advance", hero, pick="hp,stress")
    reason = f"A level brings {_PICKS} picks, and that spends {spent}."
    play.require(spent == _PICKS, "picks", reason, open_now, example, wants=[Input("pick", picks=_PICKS)])
    play.emit(Advanced(who, f"level {min(level, TOP_LEVEL)}"))
    hero.level.fill()
    if level in _TIER_STARTS:
        _enter_tier(hero, level)
    for rule in rules:
        _take(hero, rule, open_now)
    _raise_traits(hero, _pairs(play, "traits", rules))
    for experience in (Experience(play, path) for path in _pairs(play, "experiences", rules)):
        reason = f"{experience.name} isn't one of {hero.name}'s Experiences."
        play.require(experience in Experience.owned_by(hero), "own-experience", reason)
        experience.bonus.fill()
    play.hint(f"Take a domain card of level {hero.level.value} or lower; one other may be traded.")


def open_picks(hero: Hero, level: int) -> list[Advancement]:
    """What can be picked on reaching this level."""
    too_few = [key for key, left in raised_in_pairs(hero, level).items() if len(left) < 2]
    rules = (rule for rule in hero.game.rules("advancement", Advancement).values() if rule.id not in too_few)
    # A new tier raises Proficiency by itself, before any pick can.
    return [
        rule
        for rule in rules
        if _open_tiers(hero, rule, tier_at(level))
        and _has_room(hero, rule, 2 if rule.raises == "proficiency" and level in _TIER_STARTS else 1)
    ]


def second_picks(hero: Hero, first: Advancement) -> list[Advancement]:
    """What can go with a pick at the next level. The same again takes a second slot, and room for it."""
    level = hero.level.value + 1
    with_it = (*hero.advancements.value, f"t{_open_tiers(hero, first, tier_at(level))[0]}-{first.id}")
    rules = (rule for rule in open_picks(hero, level) if first.picks + rule.picks == _PICKS)
    rules = (rule for rule in rules if _open_tiers(hero, rule, tier_at(level), with_it))
    has_room = _has_room(hero, first, 2) and (first.id != "traits" or len(raised_in_pairs(hero, level)["traits"]) >= 4)
    return [rule for rule in rules if rule is not first or has_room]


def raised_in_pairs(hero: Hero, level: int) -> dict[str, list[str]]:
    """The advancements that raise two of something, each with what it could raise. Their ids are details too."""
    unmarked = [trait for trait in TRAITS if level in _ERASES_MARKS or trait not in hero.marked_traits]
    return {"traits": unmarked, "experiences": [each.handle for each in Experience.owned_by(hero)]}


def _open_tiers(hero: Hero, rule: Advancement, tier: int, taken: Sequence[str] = ()) -> list[int]:
    """The tiers up to this one that have a free slot for it, highest first. A slot taken is stored as `t2-hp`."""
    taken, tiers = taken or hero.advancements.value, range(tier, 1, -1)
    if rule.once and any(f"t{each}-{rule.id}" in taken for each in tiers):
        return []
    rivals = [other.id for other in hero.game.rules("advancement", Advancement).values() if rule.id in other.bars]
    free = (each for each in tiers if taken.count(f"t{each}-{rule.id}") < rule.slots[each - 2])
    return [each for each in free if not any(f"t{each}-{rival}" in taken for rival in rivals)]


def _has_room(hero: Hero, rule: Advancement, times: int = 1) -> bool:
    raised = hero.number_named(rule.raises)
    return not rule.raises or (raised.room >= times and not 0 < rule.most < raised.value + times)


def _enter_tier(hero: Hero, level: int) -> None:
    if _has_room(hero, hero.game.rule("advancement", "proficiency", Advancement)):
        hero.proficiency.fill(1, "new tier")
    if level in _ERASES_MARKS:
        hero.marked_traits.reset("new tier")
    if len(Experience.owned_by(hero)) <= tier_at(level):
        hero.play.hint(Hint("A new Experience at +2", "add", "experience", name_for(hero)))


def _take(hero: Hero, rule: Advancement, open_now: str) -> None:
    """The highest free slot is used, unless `tier=` asks for a lower one."""
    play, raised = hero.play, hero.number_named(rule.raises)
    highest = max(2, min(hero.tier.value, play.details.number("tier", hero.tier.value)))
    tiers = _open_tiers(hero, rule, highest)
    play.require(tiers, f"slot:{rule.id}", f"{hero.name} has no free {rule.id} slot up to tier {highest}.", open_now)
    tier = tiers[0] if tiers else highest
    hero.advancements.include(f"t{tier}-{rule.id}")
    if rule.raises:
        reason = f"{raised.label} can't go over {raised.value}."
        play.require(_has_room(hero, rule), f"most:{rule.id}", reason, open_now)
        raised.fill()
    elif rule.card_levels:
        play.remark(f"An extra domain card, of level {min(hero.level.value, rule.card_levels[tier - 2])} or lower")
    elif rule.id not in raised_in_pairs(hero, hero.level.value):
        play.remark(rule.text or rule.title)


def _pairs(play: Play, key: str, rules: Sequence[Advancement]) -> tuple[str, ...]:
    """The two traits or Experiences that each such pick raises."""
    named, wanted = play.details.words(key), 2 * sum(rule.id == key for rule in rules)
    hint = f"Name them: {key}=ONE,OTHER" if wanted else f"Leave out {key}=, or pick {key}."
    reason = f"These picks raise {counted(wanted, key[:-1])}, not {len(named)}."
    play.require(len(named) == wanted, key, reason, hint, wants=[Input(key, picks=wanted)] if wanted else [])
    for one, other in zip(named[::2], named[1::2], strict=False):
        play.require(one != other, f"{key}-differ", f"A pick raises two different {key}.")
    return named


def _raise_traits(hero: Hero, traits: Sequence[str]) -> None:
    hint = f"Unmarked: {listed(each for each in TRAITS if each not in hero.marked_traits)}."
    for trait in traits:
        is_fresh = trait not in hero.marked_traits and traits.count(trait) == 1
        hero.play.require(is_fresh, "marked-trait", f"{hero.name}'s {trait} has been raised and marked.", hint)
        hero.number_named(trait).fill()
    hero.marked_traits.include(*traits)

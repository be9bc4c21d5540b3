"""Levels, tiers, and the slots that a level's two picks are spent on."""

from collections.abc import Sequence

from ledger.errors import Refused
from ledger.events import Advanced
from ledger.games.daggerheart import death
from ledger.games.daggerheart.schema import TRAITS, Advancement
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.table import Table
from ledger.values import counted, listed

TOP, PICKS = 10, 2
_TIER_STARTS = (1, 2, 5, 8)


def tier_at(level: int) -> int:
    return max(1, sum(level >= start for start in _TIER_STARTS))


def tier_of(table: Table, pc: str) -> int:
    return tier_at(table.number(f"{pc}.level"))


def party_level(table: Table) -> int:
    return max([1, *(table.number(f"{pc}.level") for pc in table.things("pc"))])


def milestone(move: MoveInPlay) -> None:
    """Each character then takes the level with `advance`, in their own time."""
    play, level = move.play, party_level(move.play)
    play.require(level < TOP, "top-level", f"Level {TOP} is the last.")
    play.put("party.milestone", min(TOP, level + 1))
    play.hint("Each character takes it with: tally advance WHO pick=PICKS")


def open_tiers(table: Table, pc: str, rule: Advancement, tier: int) -> list[int]:
    """The tiers up to this one that have a free slot for it, highest first. A slot taken is stored as `t2-hp`."""
    taken, tiers = table.words(f"{pc}.advancements"), range(tier, 1, -1)
    if rule.once and any(f"t{each}-{rule.id}" in taken for each in tiers):
        return []
    rivals = [other.id for other in table.game.rules("advancement", Advancement).values() if rule.id in other.bars]
    return [
        each
        for each in tiers
        if taken.count(f"t{each}-{rule.id}") < rule.slots[each - 2]
        and not any(f"t{each}-{rival}" in taken for rival in rivals)
    ]


def choices(table: Table, pc: str, level: int) -> list[Advancement]:
    """What can be picked on reaching this level."""
    needs = {"traits": unmarked_traits(table, pc, level), "experiences": table.things("experience", pc)}
    return [
        rule
        for rule in table.game.rules("advancement", Advancement).values()
        if open_tiers(table, pc, rule, tier_at(level))
        and _has_room(table, pc, rule)
        and (rule.id not in needs or len(needs[rule.id]) >= 2)
    ]


def unmarked_traits(table: Table, pc: str, level: int) -> list[str]:
    erased = level in _TIER_STARTS[2:]
    return [trait for trait in TRAITS if erased or trait not in table.words(f"{pc}.marked-traits")]


def advance(play: Play, pc: str) -> None:
    if play.kind(pc) != "pc":
        raise Refused(f"{play.name(pc)} has no levels.", "Name a player character.")
    name, level = play.name(pc), play.number(f"{pc}.level") + 1
    rules = [play.game.rule("advancement", pick, Advancement) for pick in play.details.words("pick")]
    play.require(not death.is_gone(play, pc), f"gone:{pc}", f"{name} is {play.word(f'{pc}.state')}.")
    play.require(level <= TOP, "top-level", f"{name} is level {TOP}, which is the last.")
    spent = sum(rule.picks for rule in rules)
    offered = (rule.id + f" ({rule.picks} picks)" * (rule.picks != 1) for rule in choices(play, pc, level))
    open_now = f"Open to {name}: {listed(offered)}."
    reason = f"A level brings {PICKS} picks, and that spends {spent}."
    play.require(spent == PICKS, "picks", reason, open_now, f"For example: tally advance {pc} pick=hp,stress")
    play.emit(Advanced(pc, f"level {min(level, TOP)}"))
    play.fill(f"{pc}.level", 1)
    if level in _TIER_STARTS:
        _enter_tier(play, pc, level)
    for rule in rules:
        _take(play, pc, rule, open_now)
    _raise_traits(play, pc, _pairs(play, "traits", rules))
    _raise_experiences(play, pc, _pairs(play, "experiences", rules))
    play.hint(f"Take a domain card of level {min(level, TOP)} or lower; one other may be traded.")


def _enter_tier(play: Play, pc: str, level: int) -> None:
    if _has_room(play, pc, play.game.rule("advancement", "proficiency", Advancement)):
        play.fill(f"{pc}.proficiency", 1, "new tier")
    if level in _TIER_STARTS[2:]:
        play.put(f"{pc}.marked-traits", None, "new tier")
    play.hint(f"A new Experience at +2: tally add experience {pc}.NAME")


def _has_room(table: Table, pc: str, rule: Advancement) -> bool:
    path = f"{pc}.{rule.raises}"
    return not rule.raises or (table.room(path) > 0 and not 0 < rule.most <= table.number(path))


def _take(play: Play, pc: str, rule: Advancement, open_now: str) -> None:
    """The highest free slot is used, unless `tier=` asks for a lower one."""
    highest = max(2, min(tier_of(play, pc), play.details.number("tier", TOP)))
    tiers, path = open_tiers(play, pc, rule, highest), f"{pc}.{rule.raises}"
    play.require(
        tiers, f"slot:{rule.id}", f"{play.name(pc)} has no free {rule.id} slot up to tier {highest}.", open_now
    )
    tier = tiers[0] if tiers else highest
    play.include(f"{pc}.advancements", [f"t{tier}-{rule.id}"])
    if rule.raises:
        reason = f"{play.label(path)} can't go over {play.number(path)}."
        play.require(_has_room(play, pc, rule), f"most:{rule.id}", reason, open_now)
        play.fill(path, 1)
    elif rule.card_levels:
        most = min(play.number(f"{pc}.level"), rule.card_levels[tier - 2])
        play.remark(f"An extra domain card, of level {most} or lower")
    elif rule.id not in ("traits", "experiences"):
        play.remark(rule.text or rule.title)


def _pairs(play: Play, key: str, rules: Sequence[Advancement]) -> tuple[str, ...]:
    """The two traits or Experiences that each such pick raises."""
    named, wanted = play.details.words(key), 2 * sum(rule.id == key for rule in rules)
    hint = f"Name them: {key}=ONE,OTHER" if wanted else f"Leave out {key}=, or pick {key}."
    play.require(len(named) == wanted, key, f"These picks raise {counted(wanted, key[:-1])}, not {len(named)}.", hint)
    for one, other in zip(named[::2], named[1::2], strict=False):
        play.require(one != other, f"{key}-differ", f"A pick raises two different {key}.")
    return named


def _raise_traits(play: Play, pc: str, traits: Sequence[str]) -> None:
    for trait in traits:
        marked = play.words(f"{pc}.marked-traits")
        hint = f"Unmarked: {listed(each for each in TRAITS if each not in marked)}."
        fresh = trait not in marked and traits.count(trait) == 1
        play.require(fresh, "marked-trait", f"{play.name(pc)}'s {trait} has been raised and marked.", hint)
        play.fill(f"{pc}.{trait}", 1)
    play.include(f"{pc}.marked-traits", traits)


def _raise_experiences(play: Play, pc: str, experiences: Sequence[str]) -> None:
    for experience in experiences:
        own = experience in play.things("experience", pc)
        play.require(own, "own-experience", f"{play.name(experience)} isn't one of {play.name(pc)}'s Experiences.")
        play.fill(f"{experience}.bonus", 1)

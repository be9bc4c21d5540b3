"""The evening looked back on: where its Hope and Fear went, and whether the party levels."""

from collections import Counter
from collections.abc import Iterator

from ledger.engine import NumberCell, owner_of, things
from ledger.events import Added, Advanced, Change, Cleared, Marked, Rolled
from ledger.forms import Hint, form, name_for
from ledger.games.daggerheart import death, dice, levels
from ledger.games.daggerheart.interviews import interviews, is_an_experience_short
from ledger.games.daggerheart.schema import rule_of
from ledger.games.daggerheart.sheets import TOP_LEVEL, Countdown, Experience, GameMaster, Hero, HeroParty, living
from ledger.kit import fixtures
from ledger.kit.evidence import Evening, growth
from ledger.kit.review import Outlook, Question, Section
from ledger.values import counted, listed, those_that_hold

_SIDES = {"hope": "with Hope", "fear": "with Fear", "critical": "critical"}
_CAUSES = {fixtures.NEW_SESSION: "to begin", things.NEW_LIMIT: "to scars"}
_ACTION_READINGS = {reading.name for (name, _), reading in dice.DUALITY.items() if name != "reaction"}


def review(evening: Evening) -> list[Section]:
    fear = GameMaster(evening.table).fear
    seen = [hero for hero in Hero.all(evening.table) if hero.in_play or any(evening.changes(f"{hero.path}."))]
    return [
        Section("gm", [_account(evening, fear, "Fear")], _lost(evening, fear, "Fear")),
        Section("party", list(_party_facts(evening)), list(_milestone(evening))),
        *(_character(evening, hero) for hero in seen),
    ]


def outlook(hero: Hero) -> Outlook:
    is_due = any(levels.offers(hero.table, hero.path))
    level, experience = f"take level {hero.level.value + 1}", "name this tier's Experience"
    waiting = those_that_hold((level, is_due), (experience, is_an_experience_short(hero)))
    return Outlook(near=[f"{hero.name} has yet to {listed(waiting)}."] if waiting else [])


def _character(evening: Evening, hero: Hero) -> Section:
    slots = [f"HP {hero.hp.value}/{hero.hp.max.value}", f"Stress {hero.stress.value}/{hero.stress.max.value}"]
    if hero.armor_score:
        slots.append(f"armor {hero.armor.value}/{hero.armor_score.value}")
    facts = [_account(evening, hero.hope, "Hope"), *_action_rolls(evening, hero.path), f"Marked: {', '.join(slots)}"]
    if (state := hero.state.value) not in ("", "ok"):
        facts.append(death.reminder(hero) if state == "dying" else state.capitalize())
    questions, moves = _lost(evening, hero.hope, "Hope"), evening.moves(hero.path)
    if falls := [record.number for record, made in moves if rule_of(hero.game.move(made.move)).kind == "death"]:
        questions.append(Question("death", "Faced death", evidence=falls))
    advances = [*_new_experience(evening, hero), *levels.offers(evening.table, hero.path)]
    added = (event for record in evening.records for event in record.each(Added) if event.kind == "experience")
    has_named_one = any(owner_of(event.thing) == hero.path for event in added)
    choices = list(interviews(hero, _has_climbed(evening, hero), has_named_one))
    return Section(hero.path, facts, questions, advances, interviews=choices)


def _over_cap(change: Change) -> int:
    return change.asked - growth(change) if isinstance(change, Marked) else 0


def _account(evening: Evening, pool: NumberCell, name: str) -> str:
    """`Hope 2 → 4: 3 earned, 1 spent, 2 lost at the cap`. What was lost isn't part of what was earned."""
    changes = [change for _, change in evening.changes_to(pool) if change.cause != things.DEFAULT]
    earned = sum(growth(change) for change in changes if isinstance(change, Marked))
    spent = -sum(growth(change) for change in changes if isinstance(change, Cleared))
    parts = [f"{earned} earned", f"{spent} spent", f"{sum(map(_over_cap, changes))} lost at the cap"]
    other = Counter[str]()
    for change in changes:
        if not isinstance(change, Marked | Cleared):
            other[_CAUSES.get(change.cause, "set by hand")] += growth(change)
    parts += (f"{step:+} {why}" for why, step in other.items() if step)
    return f"{name} {pool.value - sum(map(growth, changes))} → {pool.value}: {', '.join(parts)}"


def _lost(evening: Evening, pool: NumberCell, name: str) -> list[Question]:
    entries = [record.number for record, change in evening.changes_to(pool) if _over_cap(change)]
    return [Question("lost", f"{name} lost at the cap", evidence=entries)] if entries else []


def _action_rolls(evening: Evening, who: str = "") -> Iterator[str]:
    # After a bare total, the side came with a later `pick`.
    late = {each.intent.follows: side for each in evening.records if (side := each.intent.details.get("high"))}
    sides = Counter(
        side if (side := made.outcome.rpartition("-")[2]) in _SIDES else late.get(record.number)
        for record, made in evening.moves(who)
        if isinstance(made, Rolled) and made.reading in _ACTION_READINGS
    )
    if sides:
        split = ", ".join(f"{sides[side]} {words}" for side, words in _SIDES.items())
        yield f"{counted(sides.total(), 'action roll')}: {split}"


def _party_facts(evening: Evening) -> Iterator[str]:
    yield from _action_rolls(evening)
    if rests := HeroParty(evening.table).short_rests.value:
        yield f"{counted(rests, 'short rest')} since the last long one"
    # A review is read aloud, so the secret ones are left to prep.
    running = [each for each in Countdown.all(evening.table) if each.left and not evening.table.is_secret(each.path)]
    if running:
        yield "Still counting down: " + listed(f"{each.name} ({each.left.value} left)" for each in running)


def _milestone(evening: Evening) -> Iterator[Question]:
    party = HeroParty(evening.table)
    reached = [record.number for record in evening.records if record.first(Advanced)]
    reached += (record.number for record, _ in evening.moves(ids=["milestone"]))
    if reached or party.milestone.value > party.level.value:
        yield Question("milestone", "Milestone", f"level {levels.due(party)}", "met", reached)
    elif party.level.value < TOP_LEVEL and living(evening.table):
        text, notes = f"does the party reach level {party.level.value + 1}?", evening.notes("party", "milestone")
        reach = form("use", party, "milestone")
        yield Question("milestone", "Milestone", text, "open", notes, reach, text, "gives everybody a level to take")


def _has_climbed(evening: Evening, hero: Hero) -> bool:
    """Whether they entered a tier this evening."""
    left = (change.before for record, change in evening.changes_to(hero.level) if record.first(Advanced))
    return any(levels.tier_at(level) < hero.tier.value for level in left if isinstance(level, int))


def _new_experience(evening: Evening, hero: Hero) -> Iterator[Hint]:
    if _has_climbed(evening, hero) and hero.in_play and len(Experience.owned_by(hero)) <= hero.tier.value:
        yield Hint("NAME: the new tier's Experience, at +2", "add", "experience", name_for(hero))

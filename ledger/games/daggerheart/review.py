"""The evening looked back on: where its Hope and Fear went, and whether the party levels."""

from collections import Counter
from collections.abc import Iterator

from ledger.events import Advanced, Change, Cleared, Marked, Rolled
from ledger.games.daggerheart import death, levels
from ledger.games.daggerheart.schema import rule_of
from ledger.rules.review import Evening, Offer, Question, Section
from ledger.rules.table import Table
from ledger.rules.things import DEFAULT
from ledger.values import Value, counted, listed

_SIDES = {"hope": "with Hope", "fear": "with Fear", "critical": "critical"}


def review(evening: Evening) -> list[Section]:
    table = evening.table
    seen = [pc for pc in table.things("pc") if not death.is_gone(table, pc) or any(evening.changes(f"{pc}."))]
    return [
        Section("gm", [_account(evening, "gm.fear", "Fear")], list(_lost(evening, "gm.fear", "Fear"))),
        Section("party", list(_party_facts(evening)), list(_milestone(evening))),
        *(_character(evening, pc) for pc in seen),
    ]


def _character(evening: Evening, pc: str) -> Section:
    table, hope = evening.table, f"{pc}.hope"
    tracks = (("HP", f"{pc}.hp"), ("Stress", f"{pc}.stress"), ("armor", f"{pc}.armor"))
    slots = [f"{name} {table.number(path)}/{most}" for name, path in tracks if (most := table.number(f"{path}.max"))]
    facts = [_account(evening, hope, "Hope"), *_action_rolls(evening, pc), f"Marked: {', '.join(slots)}"]
    if (state := table.word(f"{pc}.state")) not in ("", "ok"):
        facts.append(death.reminder(table, pc) if state == "dying" else state.capitalize())
    questions = list(_lost(evening, hope, "Hope"))
    if falls := [record.number for record, made in evening.moves(pc) if _is_death_move(table, made.move)]:
        questions.append(Question("death", "Faced death", evidence=falls))
    return Section(pc, facts, questions, [] if death.is_gone(table, pc) else list(_offers(evening, pc)))


def _is_death_move(table: Table, move: str) -> bool:
    return rule_of(table.game.move(move)).kind == "death"


def _number(value: Value) -> int:
    return value if isinstance(value, int) else 0


def _step(change: Change) -> int:
    return _number(change.after) - _number(change.before)


def _over_cap(change: Change) -> int:
    return change.asked - _step(change) if isinstance(change, Marked) else 0


def _account(evening: Evening, path: str, name: str) -> str:
    """`Hope 2 → 4: 3 earned, 1 spent, 2 lost at the cap`. What was lost isn't part of what was earned."""
    changes = [change for _, change in evening.changes(path) if change.path == path and change.cause != DEFAULT]
    earned = sum(_step(change) for change in changes if isinstance(change, Marked))
    spent = -sum(_step(change) for change in changes if isinstance(change, Cleared))
    parts = [f"{earned} earned", f"{spent} spent", f"{sum(map(_over_cap, changes))} lost at the cap"]
    other = Counter[str]()
    for change in changes:
        if not isinstance(change, Marked | Cleared):
            other[{"new session": "to begin", "new limit": "to scars"}.get(change.cause, "set by hand")] += _step(
                change
            )
    parts += (f"{step:+} {why}" for why, step in other.items() if step)
    now = evening.table.number(path)
    return f"{name} {now - sum(map(_step, changes))} → {now}: {', '.join(parts)}"


def _lost(evening: Evening, path: str, name: str) -> Iterator[Question]:
    if entries := [each.number for each, change in evening.changes(path) if change.path == path and _over_cap(change)]:
        yield Question("lost", f"{name} lost at the cap", evidence=entries)


def _action_rolls(evening: Evening, pc: str = "") -> Iterator[str]:
    # After a bare total, the side came with a later `pick`.
    late = {each.intent.follows: side for each in evening.records if (side := each.intent.details.get("high"))}
    sides = Counter(
        side if (side := made.outcome.rpartition("-")[2]) in _SIDES else late.get(record.number)
        for record, made in evening.moves(pc)
        if isinstance(made, Rolled) and made.reading.startswith(("action", "partner"))
    )
    if sides:
        split = ", ".join(f"{sides[side]} {words}" for side, words in _SIDES.items())
        yield f"{counted(sides.total(), 'action roll')}: {split}"


def _party_facts(evening: Evening) -> Iterator[str]:
    table = evening.table
    yield from _action_rolls(evening)
    if rests := table.number("party.short-rests"):
        yield f"{counted(rests, 'short rest')} since the last long one"
    running = [(each, left) for each in table.things("countdown") if (left := table.number(f"{each}.left"))]
    if running:
        yield "Still counting down: " + listed(f"{table.name(each)} ({left} left)" for each, left in running)


def _milestone(evening: Evening) -> Iterator[Question]:
    table, level = evening.table, levels.party_level(evening.table)
    reached = [record.number for record in evening.records if record.first(Advanced)]
    reached += (record.number for record, _ in evening.moves(ids=["milestone"]))
    if reached or table.number("party.milestone") > level:
        yield Question("milestone", "Milestone", f"level {_due(table)}", "met", reached)
    elif level < levels.TOP and death.living(table):
        text = f"does the party reach level {level + 1}?"
        yield Question(
            "milestone", "Milestone", text, "open", evening.notes("party", "milestone"), "use party milestone"
        )


def _due(table: Table) -> int:
    """The party levels together, so anyone below this has a level to take."""
    return max(levels.party_level(table), table.number("party.milestone"))


def _offers(evening: Evening, pc: str) -> Iterator[Offer]:
    table = evening.table
    level, tier = table.number(f"{pc}.level"), levels.tier_of(table, pc)
    experiences = [each.partition(".")[2] for each in table.things("experience", pc)]
    climbed = any(
        levels.tier_at(_number(change.before)) < tier
        for record, change in evening.changes(f"{pc}.level")
        if record.first(Advanced)
    )
    if climbed and len(experiences) <= tier:
        yield Offer("NAME: the new tier's Experience, at +2", f"add experience {pc}.NAME")
    if level >= _due(table):
        return
    rules, advance = levels.choices(table, pc, level + 1), f"advance {pc} pick="
    pairs = {"traits": levels.unmarked_traits(table, pc, level + 1), "experiences": experiences}
    plain = ", ".join(rule.id for rule in rules if rule.picks == 1 and rule.id not in pairs)
    if plain:
        yield Offer(f"Level {level + 1}. PICKS: two of {plain}", f"{advance}PICKS")
    for rule in rules:
        if rule.id in pairs:
            text = f"PICK: one of {plain}. PAIR: two of {', '.join(pairs[rule.id])}"
            yield Offer(text, f"{advance}{rule.id},PICK {rule.id}=PAIR")
        elif rule.picks == levels.PICKS:
            yield Offer(rule.text, advance + rule.id)

"""The End of Session review: each question beside the evening's evidence, the XP, and who can level."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from ledger.entries import Record
from ledger.events import Added, Adjusted, Cleared, Fulfilled, Noted
from ledger.games.dungeon_world import levels, session
from ledger.games.dungeon_world.characters import TOP_LEVEL, Character
from ledger.games.dungeon_world.schema import GroupQuestion
from ledger.rules.details import Details
from ledger.rules.review import Evening, Offer, Question, Section
from ledger.values import counted, listed


def review(evening: Evening) -> list[Section]:
    table = evening.table
    questions = [_group_question(evening, rule) for rule in table.game.rules("question", GroupQuestion).values()]
    return [Section("party", questions=questions), *(_section(evening, pc) for pc in _attending(evening))]


def _attending(evening: Evening) -> list[Character]:
    table = evening.table
    absent = table.words("session.absent")
    for record, change in evening.changes("session.absent"):
        # `end` forgets who was away.
        if record.intent.verb == "end" and isinstance(change.before, tuple):
            absent = change.before
    return [Character(table, pc) for pc in table.things("pc") if pc not in absent and table.game.in_play(table, pc)]


def _state(evening: Evening, who: str, goal: str) -> Literal["open", "met", "noted"]:
    table = evening.table
    return "met" if goal in table.words(f"{who}.met") else "open" if table.flag("session.open") else "noted"


def _group_question(evening: Evening, rule: GroupQuestion) -> Question:
    evidence = evening.notes("party", rule.id)
    if rule.moves:
        evidence += (record.number for record, made in evening.moves(ids=rule.moves) if made.outcome != "miss")
    if rule.downed:
        evidence += (record.number for record, change in evening.changes(end=".state") if change.after == "down")
    if rule.loot:
        evidence += (record.number for record in evening.records if record.in_session and _is_loot(record))
    state = _state(evening, "party", rule.id)
    return Question(rule.id, rule.title, rule.text, state, evidence, f"fulfil party {rule.id}")


def _is_loot(record: Record) -> bool:
    coins = record.intent.verb in ("gain", "mark") and record.intent.what == "coins"
    return coins or any(added.kind == "item" for added in record.each(Added))


def _section(evening: Evening, pc: Character) -> Section:
    can_level = pc.number("xp") >= pc.level_cost and not pc.table.flag(f"{pc.who}.mentor")
    questions = [*_bonds(evening, pc), _alignment(evening, pc)]
    return Section(pc.who, list(_facts(evening, pc)), questions, list(_offers(pc)) if can_level else [])


def _facts(evening: Evening, pc: Character) -> Iterator[str]:
    level, xp, cost, is_open = pc.number("level"), pc.number("xp"), pc.level_cost, pc.table.flag("session.open")
    misses = [record.number for record, made in evening.moves(pc.who) if made.outcome == "miss"]
    marked = sum(change.cause == "miss" for _, change in evening.changes(f"{pc.who}.xp", ".xp"))
    where = " ".join(f"#{number}" for number in misses)
    tonight = f"{marked} XP from {counted(len(misses), 'miss', 'misses')} ({where})" if misses else "no misses"
    yield f"Level {level}, with {xp} XP of the {cost} to go up; {tonight}"
    earned = session.earnings(pc.table, pc.who)
    due = sum(earned.values()) if is_open else 0
    if earned:
        yield f"End of Session {'will pay' if is_open else 'paid'} {sum(earned.values())} XP: {', '.join(earned)}"
    if xp < cost <= xp + due and level < TOP_LEVEL:
        moves = listed((move.id for move in levels.open_moves(pc)), "or")
        yield f"That is enough for level {level + 1} after the end" + (f", with {moves}" if moves != "none" else "")


def _bonds(evening: Evening, pc: Character) -> Iterator[Question]:
    table, state = evening.table, _state(evening, pc.who, "bond")
    resolved = [
        change.path.rpartition(".")[2]
        for record, change in evening.changes(f"{pc.who}.bonds.")
        if record.first(Fulfilled) and isinstance(change, Cleared)
    ]
    for other in dict.fromkeys((*resolved, *pc.bonds)):
        title = f"Bond with {table.name(other)}"
        evidence = [record.number for record in evening.records if _bears_on(record, pc.who, other)]
        if other in resolved:
            yield Question(f"bond-{other}", title, "resolved", "met", evidence)
        elif state == "open":
            text = f"resolved, and does {table.name(other)} agree?"
            yield Question(f"bond-{other}", title, text, state, evidence, f"fulfil {pc.who} bond on={other}")
        else:
            yield Question(f"bond-{other}", title, evidence=evidence)


def _bears_on(record: Record, who: str, other: str) -> bool:
    """One of them acted on or for the other, or a note is about both or tagged as a bond of `who`'s."""
    if note := record.first(Noted):
        about = set(note.about)
        return about >= {who, other} or ("bond" in note.tags and about <= {who})
    details = Details(record.intent.details)
    named = {name for key in ("on", "ally", "by") for name in details.words(key)}
    named.update(roll.roller for roll in record.each(Adjusted))
    acted = record.intent.who
    return record.intent.verb != "fulfil" and ((who in acted and other in named) or (other in acted and who in named))


def _alignment(evening: Evening, pc: Character) -> Question:
    alignment = pc.word("alignment")
    goal = pc.playbook.goals.get(alignment, "live up to it")
    title = f"Alignment, {alignment}" if alignment else "Alignment"
    evidence, state = evening.notes(pc.who, "alignment", alignment), _state(evening, pc.who, "alignment")
    return Question("alignment", title, f"did {pc.name} {goal}?", state, evidence, f"fulfil {pc.who} alignment")


def _offers(pc: Character) -> Iterator[Offer]:
    start, level = f"advance {pc.who}", pc.number("level")
    if level >= TOP_LEVEL:
        yield Offer("Retire", f"{start} instead=retire")
        yield Offer("Take an apprentice, and earn no more XP", f"{start} instead=apprentice")
        yield Offer(f"Change class. CLASS: {', '.join(pc.table.game.ids('class'))}", f"{start} class=CLASS")
        return
    stats, moves = levels.open_stats(pc), levels.open_moves(pc)
    stat, scores = (" stat=STAT", f" STAT: {', '.join(stats)}.") if stats else ("", "")
    price = f"Level {level + 1} for {pc.level_cost} XP."
    if own := [move.id for move in moves if move.borrows is None]:
        yield Offer(f"{price} MOVE: {', '.join(own)}.{scores}", f"{start} move=MOVE{stat}")
    elif not moves:
        yield Offer(f"{price}{scores}", f"{start}{stat}")
    for lender in [move for move in moves if move.borrows is not None]:
        classes = groupby(levels.open_moves(pc, lender), lambda move: move.playbook)
        lent = "; ".join(f"({name}) {', '.join(move.id for move in some)}" for name, some in classes)
        yield Offer(f"From another class. MOVE: {lent}.{scores}", f"{start} move={lender.id},MOVE{stat}")

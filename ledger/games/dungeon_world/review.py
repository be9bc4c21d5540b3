"""The End of Session review: each question beside the evening's evidence, the XP, and who can level."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from ledger.entries import Record
from ledger.events import Added, Adjusted, Cleared, Fulfilled, Noted
from ledger.forms import Hint, form
from ledger.games.dungeon_world import levels, session
from ledger.games.dungeon_world.schema import DungeonMove, GroupQuestion
from ledger.games.dungeon_world.sheets import TOP_LEVEL, Adventurer, DungeonParty
from ledger.kit.evidence import ClueFinder, Evening
from ledger.kit.fixtures import Session
from ledger.kit.review import Question, Section
from ledger.kit.trade import TRADES
from ledger.model import Details, Table
from ledger.model.schema import Clue
from ledger.values import counted, listed


class DungeonEvidence(ClueFinder):
    beaten_states = ("down",)

    def loot(self, clue: Clue) -> Iterator[Record]:
        """Coins or items that were gained in play, rather than in setting up."""
        for record in self.evening.records:
            is_coins = record.intent.verb in ("gain", "mark") and record.intent.what == "coins"
            is_an_item = record.intent.verb not in TRADES and any(added.kind == "item" for added in record.each(Added))
            if record.in_session and (is_coins or is_an_item):
                yield record

    signs = {**ClueFinder.signs, "loot": loot}


def review(evening: Evening) -> list[Section]:
    sections = [Section("party", questions=list(_group_questions(evening)))]
    for pc in Adventurer.all(evening.table):
        if pc.state.value != "dead" and pc.path not in evening.absent:
            advances = [_with_its_choices(pc, offer) for offer in levels.offers(pc) if pc.in_play]
            sections.append(Section(pc.path, list(_facts(evening, pc)), list(_own_questions(evening, pc)), advances))
    return sections


def open_goals(table: Table, who: str) -> list[Hint]:
    """What the review would put to a character, or to the party, that is yet to be met."""
    evening = Evening(table, (), Session(table).number_.value)
    questions = _group_questions(evening) if who == "party" else _own_questions(evening, Adventurer(table, who))
    return [Hint(each.title, each.form) for each in questions if each.form and each.state == "open"]


def _state(holder: Adventurer | DungeonParty, goal: str) -> Literal["open", "met", "noted"]:
    if goal in holder.met:
        return "met"
    return "open" if Session(holder.table).open else "noted"


def _group_questions(evening: Evening) -> Iterator[Question]:
    party = DungeonParty(evening.table)
    for rule in party.game.rules("question", GroupQuestion).values():
        evidence = evening.notes("party", rule.id) + DungeonEvidence(evening, "party").of(rule.clues())
        yield Question(rule.id, rule.title, rule.text, _state(party, rule.id), evidence, form("fulfil", party, rule.id))


def _own_questions(evening: Evening, pc: Adventurer) -> Iterator[Question]:
    yield from _bonds(evening, pc)
    alignment, state = pc.alignment.value, _state(pc, "alignment")
    title = f"Alignment, {alignment}" if alignment else "Alignment"
    text = f"did {pc.name} {pc.playbook.goals.get(alignment, 'live up to it')}?"
    evidence = evening.notes(pc.path, "alignment", alignment)
    yield Question("alignment", title, text, state, evidence, form("fulfil", pc, "alignment"))
    for move in (move for move in pc.all_moves.values() if move.goal):
        evidence = evening.notes(pc.path, move.id) + DungeonEvidence(evening, pc.path).of([Clue(sign="defeat")])
        text, state = f"did {pc.name} {move.goal}?", _state(pc, move.id)
        yield Question(move.id, move.title, text, state, evidence, form("fulfil", pc, move.id))


def _facts(evening: Evening, pc: Adventurer) -> Iterator[str]:
    level, xp, cost, is_open = pc.level.value, pc.xp.value, pc.level_cost, Session(pc.table).open
    misses = [f"#{record.number}" for record, made in evening.moves(pc.path) if made.outcome == "miss"]
    marked = sum(change.cause == levels.MISS for _, change in evening.changes_to(pc.xp))
    tonight = f"{marked} XP from {counted(len(misses), 'miss', 'misses')} ({' '.join(misses)})"
    yield f"Level {level}, with {xp} XP of the {cost} to go up; {tonight if misses else 'no misses'}"
    if (earned := session.earnings(pc)) and not pc.in_play:
        yield "End of Session pays no XP to someone who has retired"
        return
    if earned:
        yield f"End of Session {'will pay' if is_open else 'paid'} {sum(earned.values())} XP: {', '.join(earned)}"
    if is_open and xp < cost <= xp + sum(earned.values()) and level < TOP_LEVEL:
        moves = [move.id for move in levels.open_moves(pc)]
        yield f"That is enough for level {level + 1} after the end" + (f", with {listed(moves, 'or')}" if moves else "")


def _bonds(evening: Evening, pc: Adventurer) -> Iterator[Question]:
    resolved = [
        change.path.rpartition(".")[2]
        for record, change in evening.changes(pc.bonds[""].path)
        if record.first(Fulfilled) and isinstance(change, Cleared)
    ]
    for other in dict.fromkeys((*resolved, *pc.bonded)):
        name, title = f"bond-{other}", f"Bond with {pc.table.name(other)}"
        evidence = [record.number for record in evening.records if _bears_on(record, pc.path, other)]
        if other in resolved:
            yield Question(name, title, "resolved", "met", evidence)
        elif _state(pc, "bond") == "open":
            text = f"resolved, and does {pc.table.name(other)} agree?"
            yield Question(name, title, text, "open", evidence, form("fulfil", pc, "bond", on=other))
        else:
            yield Question(name, title, evidence=evidence)


def _bears_on(record: Record, who: str, other: str) -> bool:
    """One of them acted on or for the other, or a note is about both or tagged as a bond of `who`'s."""
    if note := record.first(Noted):
        return set(note.about) >= {who, other} or ("bond" in note.tags and set(note.about) <= {who})
    named = {name for key in ("on", "ally", "by") for name in Details(record.intent.details).words(key)}
    named.update(roll.roller for roll in record.each(Adjusted))
    acted = record.intent.who
    return record.intent.verb != "fulfil" and ((who in acted and other in named) or (other in acted and who in named))


def _with_its_choices(pc: Adventurer, offer: Hint) -> Hint:
    """The review is read as text, so it says what each blank may be. Borrowed moves go by class."""
    parts = [offer.text]
    for blank in offer.form.inputs:
        choices = ", ".join(blank.choices)
        if blank.lead:
            classes = groupby(blank.choices, lambda move: pc.game.move_as(move, DungeonMove).playbook)
            choices = "; ".join(f"({name}) {', '.join(moves)}" for name, moves in classes)
        parts.append(f"{blank.placeholder}: {choices}.")
    return Hint(" ".join(parts), offer.form)

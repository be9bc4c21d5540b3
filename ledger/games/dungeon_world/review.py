"""The End of Session review: each question beside the evening's evidence, the XP, and who can level."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from ledger.entries import Record
from ledger.events import Added, Adjusted, Cleared, Fulfilled, Noted
from ledger.forms import Hint, form
from ledger.games.dungeon_world import health, levels, session
from ledger.games.dungeon_world.interviews import interviews, names
from ledger.games.dungeon_world.schema import DungeonMove, GroupQuestion
from ledger.games.dungeon_world.sheets import TOP_LEVEL, Adventurer, DungeonParty
from ledger.kit.evidence import ClueFinder, Evening, Wording, growth
from ledger.kit.fixtures import Session
from ledger.kit.review import Outlook, Question, Section
from ledger.kit.trade import TRADES
from ledger.model import Details, Table
from ledger.model.schema import Clue
from ledger.values import counted, listed

_AN_EVENINGS_XP = 4
_OWN_XP = "earns 1 XP at the end of the session"


class DungeonEvidence(ClueFinder):
    beaten_states = ("down",)

    def loot(self, clue: Clue) -> Iterator[Record]:
        """Coins or items that were gained in play, rather than in setting up."""
        for record in self.evening.records:
            is_coins = record.intent.verb in ("gain", "mark") and record.intent.what == "coins"
            kinds = {added.kind for added in record.each(Added)}
            is_an_item = record.intent.verb not in TRADES and "item" in kinds and "pc" not in kinds
            if record.in_session and (is_coins or is_an_item):
                yield record

    signs = {**ClueFinder.signs, "loot": loot}


def review(evening: Evening) -> list[Section]:
    sections = [Section("party", questions=list(_group_questions(evening)))]
    for pc in Adventurer.all(evening.table):
        if pc.state.value != "dead" and pc.path not in evening.absent:
            advances = [_with_its_choices(pc, offer) for offer in levels.offers(pc) if pc.in_play]
            facts, questions = list(_facts(evening, pc)), list(_own_questions(evening, pc))
            choices = list(interviews(pc, _lacks_a_bond(evening, pc))) if pc.in_play else []
            sections.append(Section(pc.path, facts, questions, advances, interviews=choices))
    return sections


def outlook(pc: Adventurer) -> Outlook:
    goals = {"alignment": "their alignment"} if pc.alignment else {}
    goals |= {"bond": "a bond"} if pc.bonded else {}
    gap, level = pc.level_cost - pc.xp.value, pc.level.value + 1
    if pc.mentor or gap > _AN_EVENINGS_XP or level > TOP_LEVEL:
        return Outlook(goals)
    return Outlook(goals, [f"{pc.name} is {gap} XP from level {level}." if gap > 0 else f"{pc.name} can level up now."])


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
        state, fulfil = _state(party, rule.id), form("fulfil", party, rule.id)
        pays = f"earns everybody {rule.xp} XP at the end of the session"
        yield Question(rule.id, rule.title, rule.text, state, evidence, fulfil, rule.text, pays)


def _own_questions(evening: Evening, pc: Adventurer) -> Iterator[Question]:
    yield from _bonds(evening, pc)
    alignment, state = pc.alignment.value, _state(pc, "alignment")
    title = f"Alignment, {alignment}" if alignment else "Alignment"
    quotes = [note.entry for note in evening.pinned_to(pc.path) if {"alignment", alignment} & {*note.tags}]
    goal = pc.playbook.goals.get(alignment) if not quotes else None
    text, evidence = f"did {pc.name} {goal or 'live up to it'}?", evening.notes(pc.path, "alignment", alignment)
    yield Question("alignment", title, text, state, evidence, form("fulfil", pc, "alignment"), text, _OWN_XP, quotes)
    for move in (move for move in pc.all_moves.values() if move.goal):
        evidence = evening.notes(pc.path, move.id) + DungeonEvidence(evening, pc.path).of([Clue(sign="defeat")])
        text, state = f"did {pc.name} {move.goal}?", _state(pc, move.id)
        yield Question(move.id, move.title, text, state, evidence, form("fulfil", pc, move.id), text, _OWN_XP)


def _facts(evening: Evening, pc: Adventurer) -> Iterator[str]:
    level, xp, cost, is_open = pc.level.value, pc.xp.value, pc.level_cost, Session(pc.table).open
    yield f"Level {level}, with {xp} XP. Going up costs {cost}."
    if pc.state.value == "dying" and not health.bargain_owed(pc):
        yield health.last_breath_due(pc)
    if misses := [f"#{record.number}" for record, made in evening.moves(pc.path) if made.outcome == "miss"]:
        marked = sum(change.cause == levels.MISS for _, change in evening.changes_to(pc.xp))
        yield f"Marked {marked} XP from {counted(len(misses), 'miss', 'misses')} ({' '.join(misses)})."
    if (earned := session.earnings(pc)) and not pc.in_play:
        yield "End of Session pays no XP to someone who has retired."
        return
    if earned:
        goals = listed(goal.replace("-", " ") for goal in earned)
        yield f"End of Session {'will pay' if is_open else 'paid'} {sum(earned.values())} XP, for {goals}."
    if is_open and xp < cost <= xp + sum(earned.values()) and level < TOP_LEVEL:
        yield f"That is enough for level {level + 1}, once the session is closed."


def _resolved(evening: Evening, pc: Adventurer) -> list[str]:
    """Those with whom a bond was resolved this evening."""
    changes = evening.changes(pc.bonds[""].path)
    ended = (change for record, change in changes if record.first(Fulfilled) and isinstance(change, Cleared))
    return [change.path.rpartition(".")[2] for change in ended]


def _lacks_a_bond(evening: Evening, pc: Adventurer) -> bool:
    """Whether one was resolved, and none has been written since."""
    lacking = False
    for record, change in evening.changes(pc.bonds[""].path):
        lacking = growth(change) <= 0 and (lacking or record.first(Fulfilled) is not None)
    return lacking


def _bonds(evening: Evening, pc: Adventurer) -> Iterator[Question]:
    resolved, which = _resolved(evening, pc), f"Do they agree that one of {pc.name}'s bonds is resolved?"
    for other in dict.fromkeys((*resolved, *pc.bonded)):
        name, title = f"bond-{other}", f"Bond with {pc.table.name(other)}"
        evidence = [record.number for record in evening.records if _bears_on(record, pc.path, other)]
        notes = [note for note in evening.pinned_to(pc.path) if _words_a_bond(note, Adventurer(pc.table, other))]
        quotes = [note.entry for note in notes]
        if other in resolved:
            yield Question(name, title, "resolved", "met", evidence, quotes=quotes)
        elif _state(pc, "bond") == "open":
            text, fulfil = (
                f"is it resolved, and does {pc.table.name(other)} agree?",
                form("fulfil", pc, "bond", on=other),
            )
            # Its wording leaves the sheet with it, if there is no doubt whose and which that is.
            is_sure = len(notes) == pc.bonds[other].value == 1 and len(notes[0].about) == 1 and "bond" in notes[0].tags
            then = [form("amend", quotes[0], pin=False)] if is_sure else []
            yield Question(name, title, text, "open", evidence, fulfil, text, _OWN_XP, quotes, then, which)
        else:
            yield Question(name, title, evidence=evidence, quotes=quotes)


def _words_a_bond(note: Wording, other: Adventurer) -> bool:
    if said_to_be := [tag.removeprefix("bond-") for tag in note.tags if tag.startswith("bond-")]:
        return other.path in said_to_be
    return "alignment" not in note.tags and (other.path in note.about or names(note.text, other))


def _bears_on(record: Record, who: str, other: str) -> bool:
    """One of them acted on or for the other, or a note is about both or tagged as a bond of `who`'s."""
    if note := record.first(Noted):
        is_an_event = not record.intent.details.get("pin")  # and not a bond's wording
        return is_an_event and (set(note.about) >= {who, other} or ("bond" in note.tags and set(note.about) <= {who}))
    named = {name for key in ("on", "ally", "by") for name in Details(record.intent.details).words(key)}
    named.update(roll.roller for roll in record.each(Adjusted))
    acted = record.intent.who
    return record.intent.verb != "fulfil" and ((who in acted and other in named) or (other in acted and who in named))


def _with_its_choices(pc: Adventurer, offer: Hint) -> Hint:
    """A pipe reads it as text, so it says what each blank may be. Borrowed moves go by class."""
    parts = [offer.text]
    for blank in offer.form.inputs:
        choices = ", ".join(blank.choices)
        if blank.lead:
            classes = groupby(blank.choices, lambda move: pc.game.move_as(move, DungeonMove).playbook)
            choices = "; ".join(f"({name}) {', '.join(moves)}" for name, moves in classes)
        parts.append(f"{blank.placeholder}: {choices}.")
    return Hint(" ".join(parts), offer.form)

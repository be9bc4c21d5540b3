"""The session-end review: each drive and nature beside its evidence, then the advances and the swap still open."""

from collections.abc import Iterator

from ledger.forms import Hint, form
from ledger.games.root import drives, offers
from ledger.games.root.evidence import RootClues
from ledger.games.root.interviews import interviews
from ledger.games.root.reputation import signed, standings
from ledger.games.root.schema import Drive, Nature
from ledger.games.root.sheets import HouseRules, Vagabond
from ledger.kit.evidence import Evening, growth
from ledger.kit.review import Outlook, Question, Section
from ledger.model import Table
from ledger.values import listed


def review(evening: Evening) -> list[Section]:
    return [_section(evening, pc) for pc in Vagabond.all(evening.table)]


def _section(evening: Evening, pc: Vagabond) -> Section:
    if not pc.in_play:
        return Section(pc.path, ["Dead."])
    facts, advances = list(_facts(evening, pc)), [hint for _, hint in offers.advances(pc)]
    if pc.path in evening.absent and not pc.fulfilled:
        return Section(pc.path, ["Absent.", *facts], advances=advances, interviews=[*interviews(pc, may_swap=False)])
    known = pc.game.rules("drive", Drive)
    # One that paid and was then swapped out is still part of the evening.
    reviewed = dict.fromkeys((*pc.drives.value, *pc.fulfilled.value))
    questions = [_drive(evening, pc, known[drive]) for drive in reviewed if drive in known]
    if nature := pc.game.rules("nature", Nature).get(pc.nature.value):
        questions.append(_nature(evening, pc, nature))
    return Section(pc.path, facts, questions, advances, list(offers.swaps(pc).values()), list(interviews(pc)))


def outlook(table: Table, who: str) -> Outlook:
    pc = Vagabond(table, who)
    known = pc.game.rules("drive", Drive)
    waiting = [f"{pc.name} has an advance to spend."] if pc.advances else []
    return Outlook({drive: known[drive].title for drive in pc.drives.value if drive in known}, waiting)


def _facts(evening: Evening, pc: Vagabond) -> Iterator[str]:
    for record, step in evening.changes(f"{pc.path}.", ".reputation"):
        if record.intent.verb != "remove":
            faction, way = pc.table.name(step.path.split(".")[1]), "rose" if growth(step) > 0 else "fell"
            yield f"Reputation with {faction} {way} to {signed(step.after)} at #{record.number}."
    if not pc.drives:
        yield Hint("No drives yet. Two are set like this", "set", pc.drives, ("greed", "justice"))
    for drive in (each for each in pc.game.rules("drive", Drive).values() if each.subject and each.id in pc.drives):
        if not pc.word_named(drive.id) and drive.id not in pc.swapped_in:
            yield drives.naming(pc, drive, f"{drive.title} has yet to name {drive.subject}")


def _asks(pc: Vagabond, goal: Nature) -> str:
    """A bundled one is worded as a thing to do. There is no telling how a table has worded its own."""
    if goal.id in pc.game.homebrew or not goal.text:
        return f"{goal.text} Did {pc.name} meet it?".strip()
    return f"{pc.name}, did you {goal.text[0].lower()}{goal.text[1:].rstrip('.')}?"


def _drive(evening: Evening, pc: Vagabond, drive: Drive) -> Question:
    subject = pc.word_named(drive.id).value if drive.subject else ""
    title, entries = drive.title, RootClues(evening, pc.path, subject).bearing_on(drive)
    if subject:
        title += f" ({pc.table.name(subject) if pc.table.kind(subject) else subject})"
    if drive.id in pc.fulfilled:
        paid = evening.payments(pc.path, drive.id)
        return Question(drive.id, title, f"paid at #{paid[0]}." if paid else "paid.", "met", entries)
    if drives.is_too_new(pc, drive):
        return Question(drive.id, title, "just swapped in, so it pays from next session.")
    if drive.auto and HouseRules(pc.table).auto_drives and not entries:
        return Question(drive.id, title, f"{drive.text} Not yet; it pays by itself.{_nearest_step(pc, drive)}")
    fulfil = form("fulfil", pc, drive.id)
    return Question(drive.id, title, drive.text, "open", entries, fulfil, _asks(pc, drive), "earns an advance")


def _nearest_step(pc: Vagabond, drive: Drive) -> str:
    rises, gaps = drive.auto == "rise", []
    for each in standings(pc.table, pc.path):
        marked, needed = (each.prestige, each.rise_at) if rises else (each.notoriety, each.fall_at)
        if needed and marked:
            gaps.append((max(1, needed - marked), pc.table.name(each.faction)))
    if not gaps or drive.auto == "arrival":
        return ""
    boxes, faction = min(gaps)
    return f" {boxes} more {'prestige' if rises else 'notoriety'} with {faction} would do it."


def _nature(evening: Evening, pc: Vagabond, nature: Nature) -> Question:
    title, entries = f"{nature.title} (nature)", RootClues(evening, pc.path).bearing_on(nature, "nature")
    if met := evening.payments(pc.path, "nature"):
        return Question(nature.id, title, f"met at {listed(f'#{entry}' for entry in met)}.", "met", entries)
    if entries or pc.exhaustion:
        pays = f"clears {pc.exhaustion.value} exhaustion" if pc.exhaustion else "has no exhaustion to clear"
        fulfil = form("fulfil", pc, "nature")
        return Question(nature.id, title, nature.text, "open", entries, fulfil, _asks(pc, nature), pays)
    return Question(nature.id, title, nature.text)

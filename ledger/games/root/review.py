"""The session-end review: each drive and nature beside its evidence, then the advances and the swap still open."""

from collections.abc import Iterator

from ledger.events import Advanced
from ledger.forms import Hint, Input, form
from ledger.games.root import drives, offers
from ledger.games.root.evidence import RootClues
from ledger.games.root.reputation import signed, standings
from ledger.games.root.schema import Drive, Nature
from ledger.games.root.sheets import HouseRules, Vagabond
from ledger.kit.evidence import Evening
from ledger.kit.review import Question, Section
from ledger.values import counted, listed


def review(evening: Evening) -> list[Section]:
    return [_section(evening, pc) for pc in Vagabond.all(evening.table)]


def _section(evening: Evening, pc: Vagabond) -> Section:
    if not pc.in_play:
        return Section(pc.path, ["Dead."])
    facts, advances = list(_facts(evening, pc)), list(offers.advances(pc).values())
    if pc.path in evening.absent and not pc.fulfilled:
        return Section(pc.path, ["Absent.", *facts], advances=advances)
    known = pc.game.rules("drive", Drive)
    # One that paid and was then swapped out is still part of the evening.
    reviewed = dict.fromkeys((*pc.drives.value, *pc.fulfilled.value))
    questions = [_drive(evening, pc, known[drive]) for drive in reviewed if drive in known]
    if nature := pc.game.rules("nature", Nature).get(pc.nature.value):
        questions.append(_nature(evening, pc, nature))
    return Section(pc.path, facts, questions, advances, list(offers.swaps(pc).values()))


def _facts(evening: Evening, pc: Vagabond) -> Iterator[str]:
    facts = [f"{counted(pc.advances.value, 'advance')} unspent" if pc.advances else "No advance unspent"]
    advanced = ((record.number, event) for record in evening.records for event in record.each(Advanced))
    if taken := [f"{event.what} (#{entry})" for entry, event in advanced if event.who == pc.path]:
        facts.append(f"took {listed(taken)}")
    if pc.swapped:
        facts.append("swap used")
    yield f"{'; '.join(facts)}."
    steps = [
        f"{pc.table.name(step.path.split('.')[1])} {signed(step.before)} → {signed(step.after)} (#{record.number})"
        for record, step in evening.changes(f"{pc.path}.", ".reputation")
        if record.intent.verb != "remove"
    ]
    if steps:
        yield f"Reputation: {', '.join(steps)}."
    if not pc.drives:
        yield Hint("No drives yet", "set", pc.drives, Input("drives", blank="DRIVE,DRIVE"))


def _drive(evening: Evening, pc: Vagabond, drive: Drive) -> Question:
    subject = pc.word_named(drive.id).value if drive.subject else ""
    title, text, entries = drive.title, drive.text, RootClues(evening, pc.path, subject).bearing_on(drive)
    if subject:
        title += f" ({pc.table.name(subject) if pc.table.kind(subject) else subject})"
    elif drive.subject:
        text = drives.naming(pc, drive, f"{text} It should name {drive.subject}")
    if drive.id in pc.fulfilled:
        paid = evening.payments(pc.path, drive.id)
        return Question(drive.id, title, f"paid at #{paid[0]}." if paid else "paid.", "met", entries)
    if drives.is_too_new(pc, drive):
        return Question(drive.id, title, "just swapped in, so it pays from next session.")
    if drive.auto and HouseRules(pc.table).auto_drives and not entries:
        return Question(drive.id, title, f"not yet; it pays by itself.{_nearest_step(pc, drive)}")
    return Question(drive.id, title, text, "open", entries, form("fulfil", pc, drive.id))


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
        return Question(nature.id, title, nature.text, "open", entries, form("fulfil", pc, "nature"))
    return Question(nature.id, title, nature.text)

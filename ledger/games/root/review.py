"""The session-end review: each drive and nature beside its evidence, then the advances and the swap still open."""

from collections.abc import Iterator

from ledger.events import Advanced, SessionStarted
from ledger.games.root import drives
from ledger.games.root.advancement import KINDS, counted_against_cap
from ledger.games.root.evidence import Evidence
from ledger.games.root.reputation import signed, standings
from ledger.games.root.schema import STATS, TRACKS, Advance, Drive, Nature, Playbook
from ledger.games.root.vagabonds import playbook_moves
from ledger.games.root.words import skills
from ledger.rules.review import Evening, Offer, Question, Section
from ledger.rules.table import Table
from ledger.values import counted, listed

_PLACEHOLDERS = {"borrow": "MOVE", "skills": "SKILL", "feats": "FEAT", "connection": "CONNECTION on=WHO"}
_SHORT_LIST = 14  # every feat fits


def review(evening: Evening) -> list[Section]:
    absent = [pc for record in evening.records for start in record.each(SessionStarted) for pc in start.absent]
    return [_section(evening, pc, pc in absent) for pc in evening.table.things("pc")]


def _section(evening: Evening, who: str, absent: bool) -> Section:
    table, evidence = evening.table, Evidence(evening, who)
    if table.word(f"{who}.state") == "dead":
        return Section(who, ["Dead."])
    if absent and not table.words(f"{who}.fulfilled"):
        return Section(who, ["Absent.", *_facts(evening, who)], advances=list(_advances(table, who)))
    known = table.game.rules("drive", Drive)
    # One that paid and was then swapped out is still part of the evening.
    reviewed = dict.fromkeys((*table.words(f"{who}.drives"), *table.words(f"{who}.fulfilled")))
    questions = [_drive(table, who, known[drive], evidence) for drive in reviewed if drive in known]
    if nature := table.game.rules("nature", Nature).get(table.word(f"{who}.nature")):
        questions.append(_nature(table, who, nature, evidence))
    return Section(who, list(_facts(evening, who)), questions, list(_advances(table, who)), list(_swaps(table, who)))


def _facts(evening: Evening, who: str) -> Iterator[str]:
    table, unspent = evening.table, evening.table.number(f"{who}.advances")
    taken = [f"{a.what} (#{r.number})" for r in evening.records for a in r.each(Advanced) if a.who == who]
    facts = [f"{counted(unspent, 'advance')} unspent" if unspent else "No advance unspent"]
    facts += [f"took {listed(taken)}"] * bool(taken) + ["swap used"] * table.flag(f"{who}.session.swapped")
    yield f"{'; '.join(facts)}."
    steps = [
        f"{table.name(change.path.split('.')[1])} {signed(change.before)} → {signed(change.after)} (#{record.number})"
        for record, change in evening.changes(f"{who}.", ".reputation")
        if record.intent.verb != "remove"
    ]
    if steps:
        yield f"Reputation: {', '.join(steps)}."
    if not table.words(f"{who}.drives"):
        yield f"No drives yet: tally set {who}.drives DRIVE,DRIVE"


def _drive(table: Table, who: str, drive: Drive, evidence: Evidence) -> Question:
    title, entries = drive.title, evidence.of(drive)
    if subject := table.word(f"{who}.{drive.id}") if drive.subject else "":
        title += f" ({table.name(subject) if table.kind(subject) else subject})"
    if drives.has_paid(table, who, drive.id):
        paid = "".join(f" at #{entry}" for entry in evidence.payments(drive.id)[:1])
        return Question(drive.id, title, f"paid{paid}.", "met", entries)
    if drives.is_too_new(table, who, drive.id):
        return Question(drive.id, title, "just swapped in, so it pays from next session.", "noted")
    if drive.auto and table.flag("rules.auto-drives") and not entries:
        return Question(drive.id, title, f"not yet; it pays by itself.{_nearest_step(table, who, drive)}", "noted")
    unnamed = (
        f" It should name {drive.subject}: tally set {who}.{drive.id} NAME" if drive.subject and not subject else ""
    )
    return Question(drive.id, title, drive.text + unnamed, "open", entries, f"fulfil {who} {drive.id}")


def _nearest_step(table: Table, who: str, drive: Drive) -> str:
    gaps = []
    for standing in standings(table):
        marked, needed = (
            (standing.prestige, standing.rise_at) if drive.auto == "rise" else (standing.notoriety, standing.fall_at)
        )
        if standing.who == who and needed and marked and drive.auto != "arrival":
            gaps.append((max(1, needed - marked), table.name(standing.faction)))
    if not gaps:
        return ""
    boxes, faction = min(gaps)
    return f" {boxes} more {'prestige' if drive.auto == 'rise' else 'notoriety'} with {faction} would do it."


def _nature(table: Table, who: str, nature: Nature, evidence: Evidence) -> Question:
    title, entries = f"{nature.title} (nature)", evidence.of(nature)
    if met := evidence.payments("nature"):
        return Question(nature.id, title, f"met at {listed(f'#{entry}' for entry in met)}.", "met", entries)
    if entries or table.number(f"{who}.exhaustion"):
        return Question(nature.id, title, nature.text, "open", entries, f"fulfil {who} nature")
    return Question(nature.id, title, nature.text, "noted")


def _advances(table: Table, who: str) -> Iterator[Offer]:
    for kind in KINDS if table.number(f"{who}.advances") else ():
        rule = table.game.rule("advance", kind, Advance)
        command = f"advance {who} {kind}={_PLACEHOLDERS.get(kind, kind.upper())}"
        if among := {"stat": STATS, "track": TRACKS}.get(kind):
            if below := [each for each in among if counted_against_cap(table, who, kind, each) < rule.cap]:
                yield Offer(listed(below, "or"), command)
        elif (now := counted_against_cap(table, who, kind)) < rule.cap and (
            kind != "connection" or _others(table, who)
        ):
            most = min(rule.most, rule.cap - now)
            room = f"has {now} of {rule.cap}; {f'up to {most}: ' * (most > 1)}"
            yield Offer(room + _still_open(table, who, kind), command)


def _still_open(table: Table, who: str, kind: str) -> str:
    """The whole list if it is short. Otherwise what the playbook suggests, or else what is ruled out."""
    if kind in ("move", "borrow"):
        held = playbook_moves(table, who)
        return f"any from {'their own' if kind == 'move' else 'another'} playbook" + f" but {listed(held)}" * bool(held)
    field = "connections" if kind == "connection" else kind
    every = skills(table) if kind == "skills" else table.game.ids(field.removesuffix("s"))
    held = (*table.words(f"{who}.{field}"), *table.words(f"{who}.granted"))
    free = [each for each in every if each not in held]
    if len(free) <= _SHORT_LIST:
        return listed(free, "or")
    playbook = table.game.rules("playbook", Playbook).get(table.word(f"{who}.playbook"))
    if suggested := [each for each in getattr(playbook, field, ()) if each in free]:
        return listed([*suggested, "any other"], "or")
    taken = [each for each in every if each in held]
    return f"any but {listed(taken)}" if taken else "any"


def _swaps(table: Table, who: str) -> Iterator[Offer]:
    if table.flag(f"{who}.session.swapped"):
        return
    yield Offer("any other nature", f"swap {who} nature=NATURE")
    if held := table.words(f"{who}.drives"):
        yield Offer(f"OLD: {listed(held, 'or')}", f"swap {who} drop=OLD drive=DRIVE")
    if (held := table.words(f"{who}.connections")) and _others(table, who):
        yield Offer(f"OLD: {listed(held, 'or')}", f"swap {who} drop=OLD connection=CONNECTION on=WHO")


def _others(table: Table, who: str) -> list[str]:
    return [pc for pc in table.things("pc") if pc != who]

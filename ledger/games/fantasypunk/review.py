"""The end of a session: what the Proposals made true, how each Burden changed, and whether the Tale goes on."""

from collections import Counter
from collections.abc import Iterator

from ledger.engine import NumberCell
from ledger.events import Added, Change, Removed, Rolled
from ledger.forms import form
from ledger.games.fantasypunk import burdens, pools
from ledger.games.fantasypunk.interviews import interviews
from ledger.games.fantasypunk.schema import is_chance
from ledger.games.fantasypunk.sheets import (
    Bearer,
    Burden,
    Party,
    StakedProposal,
)
from ledger.kit.evidence import Evening
from ledger.kit.review import Question, Section
from ledger.model import Details
from ledger.values import counted

_MOST_STEPS = 6


def review(evening: Evening) -> list[Section]:
    return [*(_bearer(evening, bearer) for bearer in Bearer.all(evening.table)), _party(evening)]


def _bearer(evening: Evening, bearer: Bearer) -> Section:
    changed, facts = list(_burden_changes(evening, bearer)), list(_chances(evening, bearer))
    moved = {question.id for question in changed}
    if steady := [str(burden) for burden in bearer.load if burden.path not in moved]:
        facts.append(f"Unchanged: {', '.join(steady)}")
    if bearer.state.value not in ("", "ok"):
        facts.append(bearer.state.value.replace("-", " ").capitalize())
    return Section(bearer.path, facts, changed, list(burdens.ways_on(bearer)), interviews=list(interviews(bearer)))


def _chances(evening: Evening, bearer: Bearer) -> Iterator[str]:
    made = (roll for _, roll in evening.moves(bearer.path) if isinstance(roll, Rolled))
    if outcomes := Counter(roll.outcome for roll in made if is_chance(bearer.game.move(roll.move))):
        counts = (f"{outcomes[name]} {name}" for name in ("critical", "solid", "messy", "miss") if outcomes[name])
        yield f"Took {counted(outcomes.total(), 'chance')}: {', '.join(counts)}"


def _burden_changes(evening: Evening, bearer: Bearer) -> Iterator[Question]:
    histories: dict[str, list[tuple[int, Change | Added | Removed]]] = {}
    for record in evening.records:
        for event in record.events:
            if isinstance(event, Added | Removed) and event.thing.startswith(f"{bearer.path}."):
                histories.setdefault(event.thing, []).append((record.number, event))
            elif isinstance(event, Change) and event.before != event.after and not record.first(Added):
                path, _, field = event.path.rpartition(".")
                if path.startswith(f"{bearer.path}.") and field in ("weight", "permanent", "cracked"):
                    histories.setdefault(path, []).append((record.number, event))
    for path, history in histories.items():
        burden = Burden(evening.table, path)
        story = _story(burden, [event for _, event in history]) if burden.exists else "let go"
        yield Question(path, burden.name, story, evidence=sorted({entry for entry, _ in history}))


def _story(burden: Burden, events: list[Change | Added | Removed]) -> str:
    """`Weight 2 → 3 → 2, cracked, mended`."""
    changes = [event for event in events if isinstance(event, Change)]

    def course(cell: NumberCell) -> list[str]:
        values = [*(str(change.before or 0) for change in changes if change.path == cell.path), str(cell.value)]
        return values if len(values) <= _MOST_STEPS else [values[0], "…", values[-1]]

    parts = ["new"] if any(isinstance(event, Added) for event in events) else []
    parts.append(f"Weight {' → '.join(course(burden.weight))}")
    if len(permanent := course(burden.permanent)) > 1:
        parts.append(f"permanent {' → '.join(permanent)}")
    parts += ("cracked" if change.after else "mended" for change in changes if change.path == burden.cracked.path)
    return ", ".join(parts)


def _party(evening: Evening) -> Section:
    table, party, proposal = evening.table, Party(evening.table), StakedProposal(evening.table)
    personal = sum(pools.held(table, player) for player in (*table.things("pc"), "gm"))
    facts = [f"Dice: {personal} in Personal Pools, {party.dice.value} in the Party Pool, {party.spent.value} spent"]
    if proposal.is_open:
        facts.append(f"The Proposal at #{proposal.entry.value} is open; ending the session withdraws it")
    wishes, continues = evening.notes("party", "star", "wish"), evening.notes("party", "continues")
    goes_on = form("note", "The Tale continues", about="party", tag="continues")
    asks = "Does this Tale continue?"
    questions = [
        *_made_true(evening),
        Question(
            "debrief",
            "Stars and Wishes",
            "what did each of you enjoy, and what do you hope for next time?",
            evidence=wishes,
        ),
        Question("continues", asks, "", "met" if continues else "open", continues, goes_on, asks, "notes that it does"),
    ]
    return Section("party", facts, questions)


def _made_true(evening: Evening) -> Iterator[Question]:
    """Each settled Proposal, with the entry that holds the words now true as its evidence."""
    name_of = evening.table.name
    for _, outcome, proposal, taken in (each for each in evening.settlements() if each.outcome != "withdrawn"):
        kind = Details(proposal.intent.details).word("kind").replace("-", " ").replace("gm", "GM")
        title, name = f"Now true ({kind})" if kind else "Now true", f"proposal-{proposal.number}"
        whose = f"{name_of(proposal.intent.who[0])}'s Proposal"
        if outcome == "accepted":
            yield Question(name, title, whose, "met", [proposal.number])
        elif taken:
            text = f"{name_of(taken.intent.who[0])}'s Alternative to {whose} at #{proposal.number}"
            yield Question(name, title, text, "met", [taken.number])
        else:
            yield Question(name, "Undecided", f"no Alternative to {whose} was picked", evidence=[proposal.number])

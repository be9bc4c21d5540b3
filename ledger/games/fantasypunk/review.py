"""The end of a session: what the Proposals made true, how each Burden changed, and whether the Tale goes on."""

from collections import Counter
from collections.abc import Iterator

from ledger.entries import Record
from ledger.events import Added, Change, Picked, Proposed, Removed, Rolled, Settled
from ledger.games.fantasypunk import pools, proposals
from ledger.games.fantasypunk.burdens import load
from ledger.games.fantasypunk.schema import is_chance
from ledger.rules.details import Details
from ledger.rules.review import Evening, Offer, Question, Section
from ledger.rules.table import Table
from ledger.values import counted, listed

_MOST_STEPS = 6


def review(evening: Evening) -> list[Section]:
    table = evening.table
    bearers = [_bearer(evening, bearer) for bearer in table.things("pc")]
    shown = [section for section in bearers if section.questions or table.word(f"{section.who}.state") != "retired"]
    return [*shown, _party(evening)]


def _bearer(evening: Evening, bearer: str) -> Section:
    table = evening.table
    changed = list(_burden_changes(evening, bearer))
    moved = {question.id for question in changed}
    facts = list(_chances(evening, bearer))
    if steady := [str(burden) for burden in load(table, bearer) if burden.path not in moved]:
        facts.append(f"Unchanged: {', '.join(steady)}")
    if (state := table.word(f"{bearer}.state")) in ("falling-apart", "released", "retired"):
        facts.append(state.replace("-", " ").capitalize())
    return Section(bearer, facts, changed, list(_ways_on(table, bearer, state)))


def _chances(evening: Evening, bearer: str) -> Iterator[str]:
    rolls = (roll for _, roll in evening.moves(bearer) if isinstance(roll, Rolled))
    if outcomes := Counter(roll.outcome for roll in rolls if is_chance(evening.table.game.move(roll.move))):
        counts = (f"{outcomes[name]} {name}" for name in ("critical", "solid", "messy", "miss") if outcomes[name])
        yield f"Took {counted(outcomes.total(), 'chance')}: {', '.join(counts)}"


def _burden_changes(evening: Evening, bearer: str) -> Iterator[Question]:
    histories: dict[str, list[tuple[int, Change | Added | Removed]]] = {}
    for record in evening.records:
        for event in record.events:
            if isinstance(event, Added | Removed) and event.thing.startswith(f"{bearer}."):
                histories.setdefault(event.thing, []).append((record.number, event))
            elif isinstance(event, Change) and event.before != event.after and not record.first(Added):
                burden, _, field = event.path.rpartition(".")
                if burden.startswith(f"{bearer}.") and field in ("weight", "permanent", "cracked"):
                    histories.setdefault(burden, []).append((record.number, event))
    for burden, history in histories.items():
        story = _story(evening.table, burden, [event for _, event in history])
        yield Question(burden, evening.table.name(burden), story, evidence=sorted({entry for entry, _ in history}))


def _story(table: Table, burden: str, events: list[Change | Added | Removed]) -> str:
    """`Weight 2 → 3 → 2, cracked, mended`."""
    if not table.kind(burden):
        return "let go"
    changes = [event for event in events if isinstance(event, Change)]

    def course(field: str) -> list[str]:
        steps = [change for change in changes if change.path == f"{burden}.{field}"]
        values = [*(str(step.before or 0) for step in steps), str(table.number(f"{burden}.{field}"))]
        return values if len(values) <= _MOST_STEPS else [values[0], "…", values[-1]]

    parts = ["new"] * any(isinstance(event, Added) for event in events)
    parts.append(f"Weight {' → '.join(course('weight'))}")
    if len(permanent := course("permanent")) > 1:
        parts.append(f"permanent {' → '.join(permanent)}")
    parts += ("cracked" if change.after else "mended" for change in changes if change.path.endswith(".cracked"))
    return ", ".join(parts)


def _ways_on(table: Table, bearer: str, state: str) -> Iterator[Offer]:
    def options(move: str) -> str:
        return listed(table.game.move(move).options, "or")

    burdens = listed((burden.handle for burden in load(table, bearer)), "or")
    if state == "falling-apart" and load(table, bearer):
        yield Offer(f"Let go of {burdens}", f"use {bearer} let-go with=BURDEN")
        yield Offer(
            f"Hold on to {burdens}, then {options('hold-on-to-it')}",
            f"use {bearer} hold-on-to-it with=BURDEN pick=OPTION",
        )
    elif state == "released" and not load(table, bearer):
        yield Offer(f"Find release: {options('find-release')}", f"use {bearer} find-release pick=OPTION")


def _party(evening: Evening) -> Section:
    table = evening.table
    personal = sum(pools.held(table, player) for player in (*table.things("pc"), "gm"))
    dice = f"Dice: {personal} in Personal Pools, {pools.held(table, 'party')} in the Party Pool"
    facts = [f"{dice}, {table.number('party.spent')} spent"]
    if proposals.is_open(table):
        facts.append(f"The Proposal at #{table.number('proposal.entry')} is open; ending the session withdraws it")
    continues = evening.notes("party", "continues")
    questions = [
        *_made_true(evening),
        Question(
            "debrief", "Stars and Wishes", "and EARS, if you like", evidence=evening.notes("party", "star", "wish")
        ),
        Question(
            "continues",
            "Does this Tale continue?",
            state="met" if continues else "open",
            evidence=continues,
            command='note "The Tale continues" about=party tag=continues',
        ),
    ]
    return Section("party", facts, questions)


def _made_true(evening: Evening) -> Iterator[Question]:
    """Each settled Proposal, with the entry that holds the words now true as its evidence."""
    table, records = evening.table, evening.records
    made = {record.number: record for record in records if record.first(Proposed)}
    for index, record in enumerate(records):
        settled = record.first(Settled)
        if not settled or settled.outcome == "withdrawn" or settled.proposal not in made:
            continue
        proposal = made[settled.proposal].intent
        kind = Details(proposal.details).word("kind").replace("-", " ").replace("gm", "GM")
        title, name = f"Now true ({kind})" if kind else "Now true", f"proposal-{settled.proposal}"
        whose = f"{table.name(proposal.who[0])}'s Proposal"
        if settled.outcome == "accepted":
            yield Question(name, title, whose, "met", [settled.proposal])
        elif chosen := settled.chosen or _picked_later(evening, record):
            declines = (each for each in records[:index] if each.intent.verb == "decline" and chosen in each.intent.who)
            text = f"{table.name(chosen)}'s Alternative to {whose} at #{settled.proposal}"
            yield Question(name, title, text, "met", [each.number for each in declines][-1:])
        else:
            yield Question(name, "Undecided", f"no Alternative to {whose} was picked", evidence=[settled.proposal])


def _picked_later(evening: Evening, settling: Record) -> str:
    answers = (record for record in evening.records if record.intent.follows == settling.number)
    return next((pick.options[0] for record in answers for pick in record.each(Picked)), "")

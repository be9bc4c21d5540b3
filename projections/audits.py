"""Likely table mistakes, all in one pass. Findings are advice."""

from collections.abc import Iterator

from msgspec import Struct, structs

from ledger import Moment
from ledger.engine import bonuses, rolls
from ledger.engine.debts import debts
from ledger.entries import Record
from ledger.events import Lapsed, Overruled, Rolled
from ledger.model import notation
from ledger.model.readings import SUM, dice_of, on_dice
from ledger.model.table import Table
from ledger.values import counted
from projections.consequences import as_it_would_fall, reworking
from projections.debts import debt
from projections.repeats import Repeats
from projections.second_thoughts import SecondThoughts


class Finding(Struct, frozen=True):
    """`kind` is twice, echo, hanging, impossible-total, ruling, between-sessions or would-differ.

    `fix` is a command.
    """

    kind: str
    entry: int
    text: str
    fix: str


class Audit(Struct, frozen=True):
    entries: int
    findings: list[Finding]


def audit(moment: Moment, session: int | str | None = None) -> Audit:
    only = None if session is None else moment.session_named(session)
    held = {bonus.entry for pc in moment.table.things("pc") for bonus in bonuses.held(moment.table, pc)}
    findings, strays, count = list[Finding](), dict[int, list[int]](), 0
    repeats, second_thoughts = Repeats(moment), SecondThoughts(moment)
    for record in moment.standing():
        otherwise = second_thoughts.on(record, is_wanted=only in (None, record.session))
        if only is not None and record.session != only:
            continue
        count += 1
        findings += (Finding(*each, f"revert {each.entry}") for each in repeats.of(record))
        findings += _within(moment.table, record)
        findings += (
            Finding("would-differ", each.entry, as_it_would_fall(moment.table, each), str(reworking(each)))
            for each in otherwise
        )
        if (
            record.number in held
            and record.session
            and (record.session < moment.session or not moment.table.flag("session.open"))
        ):
            findings += _held_over(moment.table, record)
        if not record.in_session and _is_play(moment.table, record):
            strays.setdefault(record.session, []).append(record.number)
    for after, numbers in strays.items():
        when = f"after session {after} ended" if after else "before any session"
        text = f"{counted(len(numbers), 'entry', 'entries')} of play came {when}. Was a start forgotten?"
        findings.append(
            Finding(
                "between-sessions",
                numbers[-1],
                text,
                f"start before={numbers[-1]}" + (" --cascade" if after < moment.session else ""),
            )
        )
    for owed in (debt(moment.table, each) for each in (debts(moment.table) if only in (None, moment.session) else ())):
        findings.append(
            Finding(
                "hanging",
                owed.entry,
                f"{owed.name} still owes for {owed.move}: {owed.text}.",
                owed.command if f"for={owed.entry}" in owed.command.split() else f"{owed.command} for={owed.entry}",
            )
        )
    distinct = {(each.entry, each.fix): each for each in reversed(findings)}
    return Audit(count, sorted(distinct.values(), key=lambda finding: finding.entry))


def _within(table: Table, record: Record) -> Iterator[Finding]:
    number = record.number
    for event in record.events:
        if isinstance(event, Lapsed):
            text = f"{table.name(event.who)}'s {event.what} was never given, and lapsed at #{number}."
            answer = f"{event.what}=VALUE" if event.what in table.game.move_details else "OPTION"
            yield Finding("hanging", event.entry, text, f"pick {event.who} {answer} for={event.entry} before={number}")
        elif isinstance(event, Overruled):
            fix = f"end before={number}" if event.check == "session-open" else f"revert {number}"
            yield Finding("ruling", number, f"A ruling: {event.reason}", fix)
        elif isinstance(event, Rolled) and event.faces and not event.shown:
            least, most = _reach(table, event)
            if event.total < least or (most is not None and event.total > most):
                span = f"at least {least}" if most is None else f"{least} to {most}"
                key = f"{event.purpose}-total" if event.purpose else "total"
                yield Finding(
                    "impossible-total",
                    number,
                    f"The total is {event.total}, but those dice and modifiers make {span}.",
                    f"amend {number} {key}=N",
                )


def _held_over(table: Table, record: Record) -> Iterator[Finding]:
    for pc in table.things("pc"):
        for bonus in (bonus for bonus in bonuses.held(table, pc) if bonus.entry == record.number):
            fix = f"clear {pc} {bonus.kind} all" if table.has(f"{pc}.{bonus.kind}") else "end scene"
            yield Finding(
                "hanging", record.number, f"{table.name(pc)} still holds {bonus}, from session {record.session}.", fix
            )


def _reach(table: Table, roll: Rolled) -> tuple[int, int | None]:
    """The least and the most that a roll's dice and modifiers can make."""
    reading, dice, bonus = (
        table.game.reading(roll.reading),
        [face for face in roll.faces if not face.dropped],
        rolls.bonus_of(roll),
    )
    explodes = False
    if roll.reading == "notation":
        explodes = any(term.explodes for term in notation.parse(roll.move).terms)
        reading, dice = on_dice(SUM, roll.move), dice_of(roll.move)
    ends = (
        [structs.replace(die, value=notation.faces_of(die.sides)[-(high != die.negative)]) for die in dice]
        for high in (False, True)
    )
    least, most = (
        max(reading.total(faces) + bonus, -(10**18) if reading.floor is None else reading.floor) for faces in ends
    )
    return least, None if explodes else most


def _is_play(table: Table, record: Record) -> bool:
    """Before the first session, marks and moves without dice are how characters are set up."""
    verb, move = record.intent.verb, table.game.moves.get(record.intent.what)
    if verb == "use" and move and move.anonymous:
        return False
    return verb in ("roll", "harm") or (record.session > 0 and verb in ("use", "mark", "spend"))

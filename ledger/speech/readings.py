"""A reading of a line, and trying it against the rules without writing anything."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from ledger.actions.verbs import TYPED
from ledger.command import Command
from ledger.engine.stand_ins import HEIGHTS, StandInDice
from ledger.errors import Refused
from ledger.events import Change, Event, Noted, Rolled, Used
from ledger.history.draft import Draft, Steering
from ledger.history.moment import Moment
from ledger.history.writing import Writer
from ledger.kit.evidence import growth
from ledger.model.details import Details
from ledger.receipt import Receipt, written_from
from ledger.speech.matcher import Cover
from ledger.spelling import COUNTING
from ledger.state import PRIVATE
from ledger.values import Value, listed


class Rehearsal(NamedTuple):
    """What one command would do at a moment. If tally would roll, its dice are stand-ins."""

    draft: Draft
    before: Moment
    rolls_dice: bool
    after: Moment  # the entry isn't in the log, so only the state moves on

    @property
    def receipt(self) -> Receipt:
        return Receipt([written_from(self.draft, self.before, 0, "", "")[0]], True)

    @property
    def changes(self) -> dict[str, Value]:
        paths = (event.path for event in self.draft.events if isinstance(event, Change))
        before, after = self.before.head.state, self.draft.state
        return {
            path: after.get(path) for path in paths if after.get(path) != before.get(path) and not _is_bookkeeping(path)
        }


def _is_bookkeeping(path: str) -> bool:
    return path.startswith(PRIVATE) and not path.startswith("~kind")


class Reading(NamedTuple):
    """The exact commands that a line comes to. Those that only read, or that correct old entries, aren't rehearsed."""

    commands: Sequence[Command]
    rehearsals: Sequence[Rehearsal] = ()
    cost: int = 0
    cover: Cover | None = None  # None if it was typed in the exact language, or in a short form of it

    def __str__(self) -> str:
        return "; ".join(map(str, self.commands))

    def with_flags(self, flags: Mapping[str, str]) -> "Reading":
        return self._replace(
            commands=[structs.replace(command, flags={**command.flags, **flags}) for command in self.commands]
        )

    @property
    def guessed(self) -> list[str]:
        """The words that were only near misses for what they were taken as."""
        return [fill.guessed for fill in self.cover.fills if fill.guessed] if self.cover else []

    @property
    def changes(self) -> dict[str, Value]:
        return {path: value for each in self.rehearsals for path, value in each.changes.items()}

    @property
    def repeats(self) -> int:
        """The entry just before, if it was a roll that made these very changes: the XP for a miss, say."""
        if not (
            self.rehearsals
            and self.commands[0].verb in COUNTING
            and (steps := steps_of(self.rehearsals[0].draft.events))
        ):
            return 0
        latest = next(self.rehearsals[0].before.standing())
        return latest.number if latest.intent.verb in ("roll", "use") and steps <= steps_of(latest.events) else 0

    @property
    def is_idle(self) -> bool:
        """Whether it only changes values, and would leave them as they are."""
        verbs = {each.draft.intent.verb for each in self.rehearsals}
        return bool(verbs) and verbs <= {*COUNTING, "set"} and not self.changes

    @property
    def effect(self) -> object:
        """Equal for two readings that come to the same, however they got there."""
        if not self.rehearsals:
            return str(self)
        made: list[object] = []
        for subject in (each.draft.subject for each in self.rehearsals):
            made += subject.each(Noted)
            details = Details(subject.intent.details)
            made += (
                (
                    roll.who,
                    roll.move,
                    roll.shown,
                    [each.source for each in roll.modifiers],
                    roll.total,
                    roll.outcome,
                    roll.target,
                )
                for roll in subject.each(Rolled)
            )
            made += ((used.who, used.move) for used in subject.each(Used))
            if subject.intent.verb in ("roll", "use", "pick"):
                made.append((details.words("on"), details.words("with"), sorted(details.words("pick"))))
        return self.changes, made


def steps_of(events: Iterable[Event]) -> set[tuple[str, int]]:
    """Each number that moved, and how far."""
    return {(event.path, growth(event)) for event in events if isinstance(event, Change) and growth(event)}


def rehearse(moment: Moment, commands: Sequence[Command], force: bool = False) -> list[Rehearsal]:
    """Raises what running them would. It takes no lock and rolls no die."""
    rehearsals: list[Rehearsal] = []
    for command in commands:
        is_amendment = command.verb == "amend" and command.words[:1] == ["last"]
        if "before" in command.details or not (command.verb in TYPED or is_amendment):
            return []
        rehearsals.append(_rehearsed(rehearsals[-1].after if rehearsals else moment, command, force))
    return rehearsals


def _rehearsed(moment: Moment, command: Command, force: bool) -> Rehearsal:
    details = tuple(pair for pair in command.details.items() if pair[0] != "label")
    steering = Steering(force, "cascade" in command.flags, "keep" in command.flags, "rework" in command.flags)
    tried = _tried(moment, command.verb, tuple(command.words), details, steering)
    if isinstance(tried, Refused):
        raise _copy_of(tried)
    return tried


def _copy_of(refusal: Refused) -> Refused:
    """Whoever catches one may add to its hints."""
    copy = Refused.__new__(type(refusal), *refusal.args)
    vars(copy).update(vars(refusal))
    return copy


@lru_cache(maxsize=32)  # most keys leave a line meaning what it did
def _tried(
    moment: Moment, verb: str, words: tuple[str, ...], details: tuple[tuple[str, str], ...], steering: Steering
) -> Rehearsal | Refused:
    """What is refused only for the way that the dice fell may run when tally really throws them."""
    refusals: list[Refused] = []
    for dice in map(StandInDice, HEIGHTS):
        writer = Writer(moment, Command(verb, list(words), dict(details)), steering, dice)
        try:
            draft = writer.correct() if verb == "amend" else writer.enter()
            after = Moment(moment.log, moment.rulebooks, structs.replace(moment.head, state=draft.state))
            return Rehearsal(draft, moment, bool(dice.thrown), after)
        except Refused as refusal:
            refusals.append(refusal.with_traceback(None))
            if not (dice.thrown and "pick" in dict(details)):
                break
    return refusals[0]


class NotSo(Refused):
    """The line gave a result along with the dice, and they don't come to that."""


def check_claims(rehearsal: Rehearsal, claims: Sequence[str]) -> None:
    roll = rehearsal.draft.subject.made()
    if not (claims and isinstance(roll, Rolled)):
        return
    faces = sum(face.value or 0 for face in roll.shown)
    true = (*rehearsal.before.table.game.bands_of(roll.outcome), str(roll.total), str(faces))
    # Where no difficulty was given, only the table knows whether it was a success.
    is_unjudged = (
        roll.target is None
        and "success" not in true
        and "failure" not in true
        and "hit" not in true
        and roll.outcome != "miss"
    )
    if false := [
        claim for claim in claims if claim not in true and not (is_unjudged and claim in ("success", "failure"))
    ]:
        result = f"{roll.total}, {roll.outcome}" if roll.outcome else str(roll.total)
        raise NotSo(f"That comes to {result}, not {listed(false)}.", "Check the dice, or give just the total.")

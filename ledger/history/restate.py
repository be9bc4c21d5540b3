"""Deciding the later entries again after a change to the past."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct, structs

from ledger.engine.play import Play
from ledger.entries import Version
from ledger.errors import Clash, Overrulable, Refused
from ledger.events import Change, Event, Rolled
from ledger.history.line import Adjustments, Line, adjustments_in, version_from
from ledger.history.repricing import amounts, carried_over
from ledger.history.rulebooks import Rulebooks
from ledger.spelling import spell
from ledger.state import PRIVATE, State
from ledger.storage.log import Progress

_PASSES = 8  # a follow-up that drops out changes its roll, which is earlier, so one pass may not be the last


class Slot(Struct, frozen=True):
    """A place in the story: what stood there, if anything, and what the correction wants there."""

    old: Version | None
    new: Version


class Otherwise(Struct, frozen=True):
    """A roll that stands as it was heard. `today` is None if it would have had other dice."""

    entry: int
    heard: Rolled
    today: Rolled | None

    @property
    def falls_differently(self) -> bool:
        """Whether it would have had another outcome, and not just another total."""
        return self.today is not None and self.today.outcome != self.heard.outcome


class Consequences(Struct):
    """What a correction did beyond its own entry.

    `voided` follow-ups now do nothing. `swallowed` gives the entry that evened out each path.
    """

    restated: list[int] = []
    cascaded: list[Clash] = []
    kept: list[Clash] = []
    unresolved: list[Clash] = []
    repriced: list[int] = []
    voided: list[int] = []
    otherwise: list[Otherwise] = []
    swallowed: dict[str, int] = {}


class Restated(Struct, frozen=True):
    state: State
    versions: tuple[Version, ...]  # those that differ at all from what stood
    consequences: Consequences
    hints: list[str]


def restate(
    rulebooks: Rulebooks,
    past: State,
    present: State,
    slots: Sequence[Slot],
    keep: bool,
    cascade: bool,
    progress: Progress,
) -> Restated:
    """`past` is the state before the first slot, and `present` the state after the last, as they stand."""
    adjustments = adjustments_in(slot.new for slot in slots)
    cascaded: dict[int, Clash] = {}
    last_edit = max((index for index, slot in enumerate(slots) if slot.old != slot.new), default=0)
    for _ in range(_PASSES):
        run = _Pass(rulebooks, past, slots, adjustments, keep, cascade, cascaded)
        versions = []
        for index, slot in enumerate(slots):
            progress("Restating", index, len(slots))
            versions.append(run.step(slot))
            if index >= last_edit and run.has_converged():
                break
        untouched = (slot.new for slot in slots[len(versions) :])
        found = adjustments_in(chain(versions, untouched))
        if run.found.unresolved or found == adjustments:
            break
        adjustments = found
    else:
        raise Refused("The follow-ups to a roll never settle after that change.", "Revert one of them first.")
    changed = [(slot, version) for slot, version in zip(slots, versions, strict=False) if version != slot.old]
    run.found.restated = [
        new.number
        for slot, new in changed
        if slot.old == slot.new and not new.reverted and _told(new) != _told(slot.new)
    ]
    run.found.voided = [
        new.number for slot, new in changed if new.intent.follows and slot.new.events and not new.events
    ]
    run.found.cascaded = list(cascaded.values())
    state = run.new.state if len(versions) == len(slots) else present
    return Restated(state, tuple(version for _, version in changed), run.found, run.hints)


class _Pass:
    def __init__(
        self,
        rulebooks: Rulebooks,
        past: State,
        slots: Sequence[Slot],
        adjustments: Adjustments,
        keep: bool,
        cascade: bool,
        cascaded: dict[int, Clash],
    ) -> None:
        self.old = Line(rulebooks, past, adjustments_in(slot.old for slot in slots if slot.old))
        self.new = Line(rulebooks, past, adjustments)
        self.keep, self.cascade, self.cascaded = keep, cascade, cascaded
        self.found = Consequences()
        self.hints: list[str] = []
        self._begun = False
        self._differing: set[str] = set()
        # Entries that depend on another directly, and not through the state.
        self._followers: dict[int, list[int]] = {}
        for slot in slots:
            if slot.new.intent.follows:
                self._followers.setdefault(slot.new.intent.follows, []).append(slot.new.number)
        readjusted = {*self.old.adjustments, *adjustments}
        self._unreached = {
            *cascaded,
            *(each for each in readjusted if self.old.adjustments.get(each) != adjustments.get(each)),
        }

    def has_converged(self) -> bool:
        """Whether the two lines agree again, so that every entry still to come would be decided as it was."""
        return not (self._differing or self._unreached) and self.old.state == self.new.state

    def step(self, slot: Slot) -> Version:
        version, edited = slot.new, slot.old != slot.new
        readjusted = self.old.adjustments.get(version.number) != self.new.adjustments.get(version.number)
        self._begun |= edited or readjusted
        if version.number in self.cascaded:
            version = structs.replace(version, reverted=True)
        elif edited and not version.reverted:
            play = self.new.decide_again(version, force=self.keep)
            version = version_from(play, version.prose)
            self.hints += play.hints
            if slot.old and slot.old.intent.details != version.intent.details:
                self.new.reworded.add(version.number)
        elif self._begun and not version.reverted:
            version = self._later(version, readjusted)
        if slot.old:
            self.old.advance(slot.old)
        self.new.advance(version)
        self._watch(slot, version, edited)
        self._unreached.discard(version.number)
        if version != slot.old:
            self._unreached.update(self._followers.get(version.number, ()))
        return version

    def _later(self, version: Version, readjusted: bool) -> Version:
        new = _attempt(self.new, version)
        if isinstance(new, Play) and tuple(new.events) == version.events and not new.otherwise:
            return version
        old = _attempt(self.old, version)
        if isinstance(new, Play):
            self.hints += new.hints if readjusted else ()
            known = old.otherwise if isinstance(old, Play) else ()
            self.found.otherwise += (Otherwise(version.number, *pair) for pair in new.otherwise if pair not in known)
        if not (isinstance(old, Play) and tuple(old.events) == version.events):
            # Today's rules can't reproduce the record. They reprice it only if the correction bears on it.
            untouched = _amounts(old) == _amounts(new) and all(
                self.new.rulebooks.table(self.new.state).kind(who) for who in version.intent.who
            )
            if (
                untouched
                and (events := carried_over(version.events, self.new.rulebooks.table(self.new.state))) is not None
            ):
                return structs.replace(version, events=events)
            if isinstance(new, Play) and _amounts(old) != amounts(version.events):
                self.found.repriced.append(version.number)
        return version_from(new, version.prose) if isinstance(new, Play) else self._clash(version, new)

    def _clash(self, version: Version, refusal: Refused) -> Version:
        forced = _attempt(self.new, version, force=True) if isinstance(refusal, Overrulable) else refusal
        clash = Clash(version.number, str(spell(version.intent)), refusal.message, isinstance(forced, Play))
        if self.keep and isinstance(forced, Play):
            self.found.kept.append(clash)
            return version_from(forced, version.prose)
        if self.cascade:
            self.cascaded[version.number] = clash
        else:
            self.found.unresolved.append(clash)
        # Carry on as a cascade would, so that one run finds every conflict.
        return structs.replace(version, reverted=True)

    def _watch(self, slot: Slot, version: Version, edited: bool) -> None:
        """Note where a difference between the two lines is swallowed by a later `set` or a cap."""
        for change in (*(slot.old.events if slot.old else ()), *version.events):
            if not isinstance(change, Change) or change.path.startswith(PRIVATE):
                continue
            if self.old.state.get(change.path) != self.new.state.get(change.path):
                self._differing.add(change.path)
                self.found.swallowed.pop(change.path, None)
            elif change.path in self._differing:
                self._differing.remove(change.path)
                if version.events and not (edited or version.reverted):
                    self.found.swallowed[change.path] = version.number


def _attempt(line: Line, version: Version, force: bool = False) -> Play | Refused:
    try:
        return line.decide_again(version, force)
    except Refused as refusal:
        return refusal


def _told(version: Version) -> list[Event]:
    """Its events, less the core's bookkeeping."""
    return [event for event in version.events if not (isinstance(event, Change) and event.path.startswith(PRIVATE))]


def _amounts(result: Play | Refused) -> list[object] | None:
    return amounts(result.events) if isinstance(result, Play) else None

"""Turning a command into a draft: a new entry at the present or in the past, or a correction of an old one."""

from collections.abc import Iterator

from msgspec import structs

from ledger import secrecy
from ledger.entries import BOOKKEEPING, CORRECTIONS, Intent, Record, Version
from ledger.errors import Clash, Conflict, NotUnderstood, Refused
from ledger.history.amendment import amended, terms_for
from ledger.history.draft import Draft, Steering
from ledger.history.line import version_from
from ledger.history.moment import Moment
from ledger.history.restate import Slot, restate
from ledger.history.window import Window
from ledger.language.command import Command
from ledger.language.phrase import Past
from ledger.language.resolve import resolve
from ledger.rules.decide import decide
from ledger.rules.play import Dice, Terms
from ledger.state import difference
from ledger.values import counted, listed, quote


class Writer:
    def __init__(self, moment: Moment, command: Command, steering: Steering, dice: Dice) -> None:
        self.moment, self.command, self.steering = moment, command, steering
        self.number = moment.number + 1
        self.fresh = Terms(self.number, dice, steering.force)
        self._window: Window | None = None

    @property
    def window(self) -> Window:
        self._window = self._window or Window(self.moment)
        return self._window

    def enter(self) -> Draft:
        """A new entry, at the present or `before=` another."""
        details = dict(self.command.details)
        before = details.pop("before", "")
        anchor = self._target(before).number if before else 0
        depth = self.window.depth_before(anchor) if anchor else 0
        intent, prose = self._resolve(Command(self.command.verb, self.command.words, details), depth)
        return self.place(intent, prose, anchor)

    def place(self, intent: Intent, prose: str = "", anchor: int = 0) -> Draft:
        follows, words = intent.changes_roll, self.number if prose else 0
        if not (anchor or follows):
            play = decide(self.moment.table.game, self.moment.head.state, intent, self.fresh)
            version = version_from(play, words)
            return Draft(intent, version.events, play.state, version, version.waived, prose=prose, hints=play.hints)
        depth = self.window.depth_before(anchor) if anchor else 0
        span = self.window.widened(depth, follows)
        version = version_from(self.window.line_at(depth, span).decide(intent, self.fresh), words)
        draft = self._restated(intent, span, Slot(None, version), len(span) - depth)
        draft.before, draft.prose, draft.waived = anchor, prose, draft.subject.waived
        return draft

    def correct(self) -> Draft:
        verb, (name, *words) = self.command.verb, self.command.words or [""]
        if not name:
            raise NotUnderstood(f"{verb} needs an entry.", f"Find it with tally log, then: tally {verb} ENTRY")
        if verb != "amend" and (extra := [*words, *self.command.details]):
            raise NotUnderstood(f"{quote(extra[0])} is one word too many.", f"Type it as: tally {verb} ENTRY")
        record = self._target(name, reverted=verb == "restore")
        depth = self.window.depth_before(record.number)
        if verb == "amend":
            version, prose = self._amend(record, words, depth)
        else:
            version, prose = structs.replace(record.version(), reverted=verb == "revert"), ""
        intent = Intent(verb, target=record.number)
        span = self.window.widened(depth, version.intent.changes_roll)
        draft = self._restated(intent, span, Slot(record.version(), version), len(span) - depth)
        draft.prose = prose
        if not draft.versions and not self.steering.rework:
            draft.hints = [f"#{record.number} already says that, so it stands as it was."]
        return draft

    def _amend(self, record: Record, words: list[str], depth: int) -> tuple[Version, str]:
        if not (words or self.command.details or self.steering.rework):
            raise NotUnderstood("Amend it how?", "Give new faces or text, who=, move=, amount= or any detail.")
        old = record.intent
        if self.moment.is_secret(record):
            old = structs.replace(old, details=secrecy.as_secret(old.details))
        intent, prose = self._resolve(amended(old, words, self.command.details, bool(record.prose)), depth)
        prose = prose if words else ""
        if intent == record.intent and not (prose or self.steering.rework):
            return record.version(), ""
        line = self.window.line_at(depth, self.window.widened(depth, intent.changes_roll))
        play = line.decide(intent, terms_for(line, record, intent, self.steering))
        return version_from(play, self.number if prose else record.prose), prose

    def _resolve(self, command: Command, depth: int) -> tuple[Intent, str]:
        """Names and `all` mean what they meant at that place."""

        def standing() -> Iterator[Record]:
            return (record for record in self.window.before(depth) if not record.reverted)

        table = self.moment.rulebooks.table(self.window.state_at(depth)) if depth else self.moment.table
        return resolve(table, command, Past(self.moment.entry_named, standing))

    def _restated(self, intent: Intent, span: list[Record], slot: Slot, index: int) -> Draft:
        slots = [Slot(version, version) for version in map(Record.version, span)]
        slots[index : index + (slot.old is not None)] = [slot]
        moment, keep = self.moment, self.steering.keep or self.steering.force
        result = restate(
            moment.rulebooks, self.window.state_at(len(span)), slots, keep, self.steering.cascade, moment.log.progress
        )
        if result.consequences.unresolved:
            raise self._conflict(intent, result.consequences.unresolved)
        subject = next((version for version in result.versions if version.number == slot.new.number), slot.new)
        events = difference(moment.head.state, result.state)
        return Draft(
            intent,
            events,
            result.state,
            subject,
            versions=result.versions,
            hints=result.hints,
            consequences=result.consequences,
        )

    def _conflict(self, intent: Intent, clashes: list[Clash]) -> Conflict:
        what = f"{intent.verb} #{intent.target}" if intent.target else "enter that"
        lines = [f"Can't {what}: {counted(len(clashes), 'later entry', 'later entries')} would no longer work."]
        lines += (f"  #{clash.entry} {clash.command}: {clash.reason}" for clash in clashes[:20])
        lines += [f"  and {len(clashes) - 20} more"] * (len(clashes) > 20)
        words = [str(intent.target), *self.command.words[1:]] if intent.target else self.command.words
        again = f"tally {Command(self.command.verb, words, self.command.details)}"
        again += " --rework" if self.steering.rework else ""
        lost = [clash for clash in clashes if not clash.keepable]
        hints = [f"{again} --cascade    reverts {_numbers(clashes)} too"]
        if "who" in self.command.details and self.moment.record(intent.target or 1).intent.verb == "add":
            hints.insert(0, f"tally amend {intent.target} name=NAME    only changes how the name is spelled")
        if len(lost) < len(clashes):
            kept = f"lets {_numbers([clash for clash in clashes if clash.keepable])} stand as played"
            hints.append(
                f"{again} --keep --cascade    {kept}, and reverts {_numbers(lost)}"
                if lost
                else f"{again} --keep       {kept}"
            )
        return Conflict("\n".join(lines), *hints, clashes=tuple(clashes))

    def _target(self, name: str, reverted: bool = False) -> Record:
        record = self.moment.record(self.moment.entry_named(name))
        number, verb, target = record.number, record.intent.verb, record.intent.target
        if verb == "new":
            raise Refused("#1 created the campaign: nothing comes before it, and it can't be changed.")
        if verb in BOOKKEEPING:
            again = f"Correct #{target} again with amend, revert or restore, or step back with: tally undo"
            hint = (
                again
                if verb in CORRECTIONS
                else "Struck words are gone for good."
                if verb == "strike"
                else "Use: tally undo, or: tally redo"
            )
            raise Refused(f"#{number} is the {verb} of #{target}, not an entry of play.", hint)
        if record.status == "undone":
            raise Refused(
                f"#{number} was undone.", "If nothing was entered since: tally redo", "Otherwise type it again."
            )
        if record.reverted and not reverted:
            raise Refused(f"#{number} is reverted.", f"Bring it back first: tally restore {number}")
        if reverted and not record.reverted:
            raise Refused(f"#{number} already stands.", f"To take it out: tally revert {number}")
        return record


def _numbers(clashes: list[Clash]) -> str:
    return listed(f"#{clash.entry}" for clash in clashes) if len(clashes) <= 5 else f"those {len(clashes)}"

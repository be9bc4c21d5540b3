"""Turning a command into a draft: a new entry at the present or in the past, or a correction of an old one."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct, structs

from ledger import secrecy
from ledger.actions import verbs
from ledger.actions.amending import amended
from ledger.actions.decide import decide
from ledger.command import Command
from ledger.engine.play import Dice, Terms
from ledger.entries import BOOKKEEPING, CORRECTIONS, Intent, Record, Version
from ledger.errors import Clash, Conflict, NotUnderstood, Refused
from ledger.forms import Form, Hint, form
from ledger.history import strike, undo
from ledger.history.amendment import terms_for
from ledger.history.draft import Draft, Steering
from ledger.history.line import version_from
from ledger.history.moment import Moment
from ledger.history.restate import Slot, restate
from ledger.history.window import Window
from ledger.inputs import Input
from ledger.language.phrase import Past
from ledger.model.table import Table
from ledger.spelling import spell
from ledger.state import difference
from ledger.values import counted, listed, quote

_MOST_CLASHES = 20


class Drafter(Struct, frozen=True):
    """Makes the entries of one command, or of an `intent` that was submitted with its `text`, `before` some entry."""

    command: Command
    steering: Steering
    intent: Intent | None = None
    text: str = ""
    before: str = ""

    @classmethod
    def of_intent(cls, intent: Intent, text: str, before: int | str, steering: Steering) -> Self:
        if intent.verb in BOOKKEEPING:
            return cls(_as_bookkeeping(intent, text, before), steering)
        if before and intent.verb == "import":
            raise Refused("import can't go before another entry.")
        return cls(spell(intent), steering, intent, text, str(before))

    def count(self, moment: Moment) -> int:
        """There is one entry, except for `undo 3` and the like."""
        return undo.steps(moment, self.command) if self.command.verb in ("undo", "redo") else 1

    def draft(self, moment: Moment, dice: Dice) -> Draft:
        verb = self.command.verb
        if verb == "strike":
            return strike.strike(moment, self.command)
        if verb in ("undo", "redo"):
            return undo.undo(moment) if verb == "undo" else undo.redo(moment)
        writer = Writer(moment, self.command, self.steering, dice)
        if self.intent:
            return writer.submit(self.intent, self.text, self.before)
        return writer.correct() if verb in CORRECTIONS else writer.enter()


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
        """A new entry from the typed command, at the present or `before=` another."""
        if "before" not in self.command.details:
            return self.place(*verbs.read(self.moment.table, self.command, self._past_at(0)))
        details = dict(self.command.details)
        anchor, depth = self._place_before(details.pop("before"))
        command = Command(self.command.verb, self.command.words, details)
        return self.place(*verbs.read(self._table_at(depth), command, self._past_at(depth)), anchor)

    def submit(self, intent: Intent, prose: str, before: str) -> Draft:
        anchor, depth = self._place_before(before)
        return self.place(*verbs.check(self._table_at(depth), intent, prose, self._past_at(depth)), anchor)

    def _place_before(self, name: str) -> tuple[int, int]:
        """The entry, and the depth of the place before it. With no name, it is the present."""
        anchor = self._target(name).number if name else 0
        return anchor, self.window.depth_before(anchor) if anchor else 0

    def place(self, intent: Intent, prose: str = "", anchor: int = 0) -> Draft:
        follows, words = intent.changes_roll, self.number if prose else 0
        if not (anchor or follows):
            play = decide(self.moment.table.game, self.moment.head.state, intent, self.fresh)
            version = version_from(play, words)
            made = (intent, version.events, play.state, version, version.waived)
            return Draft(*made, prose=prose, hints=play.hints, rules=play.game)
        depth = self.window.depth_before(anchor) if anchor else 0
        span = self.window.widened(depth, follows)
        version = version_from(self.window.line_at(depth, span).decide(intent, self.fresh), words)
        draft = self._restated(intent, span, Slot(None, version), len(span) - depth)
        draft.before, draft.prose, draft.waived = anchor, prose, draft.subject.waived
        return draft

    def correct(self) -> Draft:
        verb, (name, *words) = self.command.verb, self.command.words or [""]
        if not name:
            raise NotUnderstood(f"{verb} needs an entry.", Hint("Find it with", "log"), Hint.usage(verb, "ENTRY"))
        if verb != "amend" and (extra := [*words, *self.command.details]):
            raise NotUnderstood(f"{quote(extra[0])} is one word too many.", Hint.usage(verb, "ENTRY"))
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
        change = Command("amend", words, self.command.details)
        intent, prose = amended(self._table_at(depth), old, bool(record.prose), change, self._past_at(depth))
        if intent == record.intent and not (prose or self.steering.rework):
            return record.version(), ""
        line = self.window.line_at(depth, self.window.widened(depth, intent.changes_roll))
        wording = self.number if prose else record.prose
        play = line.decide(intent, structs.replace(terms_for(line, record, intent, self.steering), prose=wording))
        return version_from(play, wording), prose

    def _table_at(self, depth: int) -> Table:
        """Names and `all` mean what they meant at that place."""
        return self.moment.rulebooks.table(self.window.state_at(depth)) if depth else self.moment.table

    def _past_at(self, depth: int) -> Past:
        def standing() -> Iterator[Record]:
            return (record for record in self.window.before(depth) if not record.reverted)

        return Past(self.moment.entry_named, standing)

    def _restated(self, intent: Intent, span: list[Record], slot: Slot, index: int) -> Draft:
        slots = [Slot(version, version) for version in map(Record.version, span)]
        slots[index : index + (slot.old is not None)] = [slot]
        moment, keep = self.moment, self.steering.keep or self.steering.force
        result = restate(
            moment.rulebooks,
            self.window.state_at(len(span)),
            moment.head.state,
            slots,
            keep,
            self.steering.cascade,
            moment.log.progress,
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
        lines += (f"  #{clash.entry} {clash.command}: {clash.reason}" for clash in clashes[:_MOST_CLASHES])
        if len(clashes) > _MOST_CLASHES:
            lines.append(f"  and {len(clashes) - _MOST_CLASHES} more")
        return Conflict("\n".join(lines), *self._ways_out(intent, clashes), clashes=tuple(clashes))

    def _ways_out(self, intent: Intent, clashes: list[Clash]) -> Iterator[Hint]:
        def again(*flags: str) -> Form:
            words = [str(intent.target), *self.command.words[1:]] if intent.target else self.command.words
            flags = ("rework", *flags) if self.steering.rework else flags
            return Form.of(Command(self.command.verb, words, self.command.details, dict.fromkeys(flags, "")))

        if "who" in self.command.details and self.moment.record(intent.target or 1).intent.verb == "add":
            yield Hint.glossed(form("amend", intent.target, Input("name")), "only changes how the name is spelled")
        yield Hint.glossed(again("cascade"), f"reverts {_numbers(clashes)} too")
        keepable, lost = [each for each in clashes if each.keepable], [each for each in clashes if not each.keepable]
        kept = f"lets {_numbers(keepable)} stand as played"
        if keepable and lost:
            yield Hint.glossed(again("keep", "cascade"), f"{kept}, and reverts {_numbers(lost)}")
        elif keepable:
            yield Hint.glossed(again("keep"), kept, len(str(again("cascade"))))

    def _target(self, name: str, reverted: bool = False) -> Record:
        record = self.window.record(self.moment.entry_named(name))
        number, verb, target = record.number, record.intent.verb, record.intent.target
        if verb == "new":
            raise Refused("#1 created the campaign: nothing comes before it, and it can't be changed.")
        if verb in BOOKKEEPING:
            raise Refused(f"#{number} is the {verb} of #{target}, not an entry of play.", _instead(verb, target))
        if record.status == "undone":
            raise Refused(
                f"#{number} was undone.", Hint("If nothing was entered since", "redo"), "Otherwise type it again."
            )
        if record.reverted and not reverted:
            raise Refused(f"#{number} is reverted.", Hint("Bring it back first", "restore", number))
        if reverted and not record.reverted:
            raise Refused(f"#{number} already stands.", Hint("To take it out", "revert", number))
        return record


def _as_bookkeeping(intent: Intent, text: str, before: int | str) -> Command:
    """An undo or a redo names nothing. The others name their `target`, and an amend also the parts that change."""
    names_an_entry = intent.verb not in ("undo", "redo")
    is_bare = intent == Intent(intent.verb, target=intent.target) and not text
    if bool(intent.target) != names_an_entry or before or not (is_bare or intent.verb == "amend"):
        raise NotUnderstood(f"{intent.verb} takes {'the target entry' if names_an_entry else 'nothing'}.")
    if intent.who or intent.what or intent.follows or intent.pack or intent.steps:
        raise NotUnderstood("amend takes faces, an amount and details.", "Give who=, move= or what= as a detail.")
    command = spell(intent)
    command.words += [text] if text else []
    return command


def _instead(verb: str, target: int) -> str:
    """What to do in place of correcting a piece of bookkeeping."""
    if verb in CORRECTIONS:
        return Hint(f"Correct #{target} again with amend, revert or restore, or step back with", "undo")
    if verb == "strike":
        return "Struck words are gone for good."
    return Hint("Use", "redo" if verb == "undo" else "undo")


def _numbers(clashes: list[Clash]) -> str:
    return listed(f"#{clash.entry}" for clash in clashes) if len(clashes) <= 5 else f"those {len(clashes)}"

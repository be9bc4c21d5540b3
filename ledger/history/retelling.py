"""The story as the players may hear it: each entry passed through the `Veil`."""

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from msgspec import structs

from ledger.engine.sheets import owner_of
from ledger.entries import Intent, Record, Version
from ledger.events import Added, Adjusted, Change, Changed, Event, Modifier, Overruled, Remarked, Removed, Rolled
from ledger.history.timeline import as_typed
from ledger.history.veil import Veil
from ledger.model.details import Details
from ledger.model.table import Table
from ledger.spelling import COUNTING
from ledger.state import PRIVATE, rewind
from ledger.values import Value, zero_like

UNSEEN = "unseen"  # the verb of an entry of which only the effects may be told
_V = TypeVar("_V", bound=Version)


class Retelling:
    """Goes back from the present. Each standing entry has to pass through `step`, in turn."""

    def __init__(self, veil: Veil, prose_of: Callable[[int], str | None]) -> None:
        self.veil, self._prose_of = copy.copy(veil), prose_of
        self.veil.table = self._table = Table(veil.table.game, dict(veil.table.state))
        self.veil.hidden, self.veil.rough = dict(veil.hidden), set(veil.rough)
        self.veil.clocks = set(veil.clocks)

    def place(self, record: Record) -> Record | None:
        """None if the players may know nothing of it."""
        told = self.sparse(record) if record.reverted else self.step(record)
        if told is None or (told is record and not (record.revised_by or record.entry.versions)):
            return told
        # The entry holds its first version, and those of the entries that it restated.
        events = tuple(self.plain_changes(as_typed(record.entry).events)) if record.revised_by else told.events
        label = record.entry.label if told is record else ""
        return structs.replace(
            told, entry=structs.replace(record.entry, intent=told.intent, events=events, versions=(), label=label)
        )

    def step(self, version: _V) -> _V | None:
        veil, table = self.veil, self._table
        touched = {owner_of(event.path) for event in version.events if isinstance(event, Change)}
        looks = {foe: table.get(f"{foe}.looks") for foe in veil.rough & touched}
        if removed := [event.thing for event in version.each(Removed) if "." not in event.thing]:
            after, table.state = table.state, dict(table.state)
            rewind(table.state, version.events)
            for thing in removed:
                veil.recall(thing)
            table.state = after
        told = self._told(version) if veil or version.intent.pack else version
        rewind(table.state, version.events)
        for event in version.each(Added):
            veil.forget(event.thing)
        changed = [
            Changed(f"{foe}.looks", was, now)
            for foe, now in sorted(looks.items())
            if (was := table.get(f"{foe}.looks")) != now
        ]
        return structs.replace(told, events=(*told.events, *changed)) if told and changed else told

    def sparse(self, version: _V) -> _V | None:
        """One that doesn't stand may name things of which the table has no trace. So only what is known stays."""
        intent = version.intent
        if not intent.who or not all(self._is_open(f"{who}.owes") for who in intent.who):
            return None
        is_a_path = intent.verb in COUNTING and self._is_open(f"{intent.who[0]}.{intent.what}")
        if not (is_a_path or intent.verb in ("harm", "heal") or intent.what in self._table.game.moves):
            intent = Intent(UNSEEN)
        amount = intent.amount if isinstance(intent.amount, int) else None
        own = (roll for roll in version.each(Rolled) if roll.who in intent.who and not roll.purpose)
        events = (
            *(structs.replace(roll, modifiers=(), target=None) for roll in own),
            *self.plain_changes(version.events),
        )
        return structs.replace(
            version, intent=Intent(intent.verb, intent.who, intent.what, amount), events=events, prose=0
        )

    def plain_changes(self, events: Iterable[Event]) -> Iterator[Event]:
        """Those of numbers and flags that the players can see, with no causes."""
        for event in events:
            if isinstance(event, Change) and isinstance(event.before or event.after, int) and self._is_open(event.path):
                yield structs.replace(event, cause="")

    def _is_open(self, path: str) -> bool:
        return self._table.has(path) and not self.veil.hides_path(path)

    def _told(self, version: _V) -> _V | None:
        veil, intent = self.veil, version.intent
        if intent.pack:
            return None  # it may name the monsters that are to come
        details = self._details(intent)
        is_unseen = bool(intent.who) and (
            all(map(veil.hides_thing, intent.who)) or self._is_about_the_hidden(intent, details)
        )
        is_secret = is_unseen or details != intent.details or any(map(veil.hides_thing, intent.who))
        prose = self._prose_of(version.prose) if version.prose and veil.hidden else ""
        is_named = veil.is_spoken_of(prose or "")
        if intent.verb == "note" and (is_secret or is_named):
            return None
        words = (word for key in details for word in Details(details).words(key))
        paths = (event.path for event in version.events if isinstance(event, Change))
        rough = veil.rough.intersection(map(owner_of, (*intent.who, *words, *paths)))
        events = tuple(each for event in version.events if (each := self._event(event, intent, is_secret, bool(rough))))
        if is_unseen and not any(isinstance(event, Change) and event.path[0] != PRIVATE for event in events):
            return None
        told = Intent(UNSEEN) if is_unseen else self._intent(intent, details, rough)
        if (told, events) == (intent, version.events) and not is_named:
            return version
        return structs.replace(
            version,
            intent=told,
            events=events,
            dormant=(),
            waived=(),
            prose=0 if is_secret or is_named else version.prose,
        )

    def _details(self, intent: Intent) -> dict[str, Value]:
        if intent.verb not in ("set", "reconcile"):
            is_their_blow = not self.veil.hidden.keys().isdisjoint(Details(intent.details).words("by"))
            return {} if is_their_blow else self.veil.details(intent.details)
        # Their keys are paths, and their words need name nobody: the weather may be a storm, beside a secret Storm.
        seen = {key: self.veil.value(f"{intent.who[0]}.{key}", value) for key, value in intent.details.items()}
        is_rough = intent.who[0] in self.veil.rough
        return {key: value for key, value in intent.details.items() if is_rough or seen[key] == value}

    def _is_about_the_hidden(self, intent: Intent, details: dict[str, Value]) -> bool:
        if intent.verb in ("set", "reconcile"):
            return not details
        if intent.verb in (*COUNTING, "remove") and intent.who[0] not in self.veil.rough:
            amounts = intent.amount if isinstance(intent.amount, tuple) else ()
            return self.veil.hides_path(f"{intent.who[0]}.{intent.what}") or any(map(self.veil.hides_thing, amounts))
        return False

    def _intent(self, intent: Intent, details: dict[str, Value], rough: set[str]) -> Intent:
        who = tuple(thing for thing in intent.who if not self.veil.hides_thing(thing))
        if not rough.isdisjoint((*who, *Details(details).words("by"))):
            named = {key: value for key, value in details.items() if key in ("on", "by", "name", "to")}
            is_dice = intent.verb == "roll" and intent.what not in self._table.game.moves
            return Intent(intent.verb, who, "dice" if is_dice else intent.what, details=named, follows=intent.follows)
        if rough:
            details.pop("vs", None)
        steps = tuple(
            Intent("add", step.who, step.what) for step in intent.steps if not self.veil.hides_thing(step.who[0])
        )
        return structs.replace(intent, who=who, details=details, steps=steps)

    def _event(self, event: Event, intent: Intent, is_secret: bool, is_rough: bool) -> Event | None:
        veil = self.veil
        match event:
            case Change():
                before, after = (self._seen(event, value) for value in (event.before, event.after))
                if veil.hides_path(event.path, event.before or event.after) or (
                    before == after and event.before != event.after
                ):
                    return None
                return structs.replace(event, before=before, after=after, cause="" if is_secret else event.cause)
            case Added() | Removed():
                return None if veil.hides_thing(event.thing) else event
            case Remarked() | Overruled():
                text = event.text if isinstance(event, Remarked) else event.reason
                return (
                    None if is_secret or veil.is_named_in(text) or (is_rough and any(map(str.isdigit, text))) else event
                )
            case Rolled() if event.who in veil.rough:
                move = event.move if event.move in self._table.game.moves else ""
                return structs.replace(event, move=move, faces=(), modifiers=())
            case Rolled() if event.who not in veil.hidden:
                faces = tuple(structs.replace(face, purpose=self._unnamed(face.purpose)) for face in event.faces)
                target = None if is_secret or is_rough else event.target
                return structs.replace(event, faces=faces, modifiers=self._modifiers(event.modifiers), target=target)
            case Adjusted():
                return None if event.roller in veil.hidden or event.who in veil.hidden else event
        return None if veil.hides_thing(getattr(event, "who", "")) else event

    def _seen(self, change: Change, value: Value) -> Value:
        return value and (self.veil.value(change.path, value) or zero_like(value))

    def _modifiers(self, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
        return tuple(structs.replace(each, source=self._unnamed(each.source)) for each in modifiers)

    def _unnamed(self, source: str) -> str:
        return "" if self.veil.is_named_in(source) else source

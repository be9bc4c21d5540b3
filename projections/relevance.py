"""Which of a move's optional inputs are worth a place on a small screen. It is found by trying each choice."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from ledger import Moment, Refused, TallyError
from ledger.command import Command
from ledger.engine.debts import debts
from ledger.kit.foes import is_beaten
from ledger.model.table import Table
from projections.inputs import Control
from projections.trials import attempt

_HEIGHTS = (0.8, 0.55)  # a full hit and a partial one, which is when choices tell
_MOST_TRIED = 80
_CIRCUMSTANCES = ("when", "has")


class _Result(NamedTuple):
    asks_more: bool
    happenings: Sequence[object]


def weighed(moment: Moment, command: Command, control: Control) -> tuple[Control, bool]:
    """The control with just the choices that can be made, and whether any of them changes what happens."""
    if not 0 < len(control.choices) <= _MOST_TRIED or (control.key == "pick" and command.verb != "pick"):
        return control, True
    rest = {key: value for key, value in command.details.items() if key != control.key}
    plain = _what_happens(moment, Command(command.verb, command.words, rest))
    results = {
        choice.value: _what_happens(moment, Command(command.verb, command.words, {**rest, control.key: choice.value}))
        for choice in control.choices
    }
    tells = any(result not in (None, plain) for result in results.values())
    if control.key == "on":
        # A target may count only when a debt is answered. And a player's trial lacks a rough foe's numbers.
        foes = [foe for foe in moment.table.things("npc") if not is_beaten(moment.table, foe)]
        left = [each for each in control.choices if each.value in foes]
        left += [each for each in control.choices if results[each.value] and moment.table.kind(each.value) != "npc"]
        is_remembered = command.verb == "pick" and any(results[foe] == plain for foe in foes if foe in results)
        tells = (tells or plain is None or plain.asks_more) and not is_remembered
    else:
        left = [each for each in control.choices if results[each.value]]
        # Beside choices that tell, those that do nothing are only in the way.
        if tells and control.key in _CIRCUMSTANCES:
            left = [each for each in left if results[each.value] != plain]
    return structs.replace(control, choices=left or control.choices), tells


def _what_happens(moment: Moment, command: Command) -> _Result | None:
    """None if it is refused outright."""
    events, asks_more = [], False
    for height in _HEIGHTS:
        try:
            draft, rolls, _ = attempt(moment, command, height)
        except TallyError as problem:
            return _Result(True, [problem.message]) if isinstance(problem, Refused) and problem.wants else None
        after = Table(moment.table.game, draft.state)
        owed = (debt for who in draft.intent.who for debt in debts(after, who, optional=True))
        asks_more |= any(debt.entry == draft.subject.number for debt in owed)
        events.append(draft.subject.events)
        if not rolls:
            break
    return _Result(asks_more, events)

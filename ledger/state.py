"""State is a map from path to value. Applying events takes no rules, so no upgrade can change the past."""

from collections.abc import Iterable, Sequence

from ledger.events import Change, Corrected, Event
from ledger.values import Value, zero_like

State = dict[str, Value]

# The core's own paths start with a character that no name can hold.
PRIVATE = "~"
GAME = "~game"
TITLE = "~title"
PACKS = "~packs"
PINS = "~pins."  # and the thing that the notes are pinned to
ROUGH = "~rough"  # only in the players' view: the foes whose numbers it leaves out


def store(state: State, path: str, value: Value) -> None:
    if value:
        state[path] = value
    else:
        state.pop(path, None)


def apply(state: State, events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, Change):
            store(state, event.path, event.after)


def rewind(state: State, events: Sequence[Event]) -> None:
    """Go back through the recorded values, never by arithmetic: undoing 9 damage on 5 HP gives 5 HP."""
    for event in reversed(events):
        if isinstance(event, Change):
            store(state, event.path, event.before)


def difference(old: State, new: State) -> tuple[Corrected, ...]:
    steps = []
    for path in sorted({path for path, _ in old.items() ^ new.items()}):
        zero = zero_like(old.get(path) or new[path])
        steps.append(Corrected(path, old.get(path, zero), new.get(path, zero)))
    return tuple(steps)

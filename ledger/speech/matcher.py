"""The one matcher: the cheapest ways to account for every word of a line with the slots of a frame."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.command import Command
from ledger.speech import costs
from ledger.speech.names import Found
from ledger.speech.said import Said

STRAY = "~stray"
_MOST_STEPS = 400
_MOST_COVERS = 8
_NEVER = 1_000


class Fill(NamedTuple):
    """The tokens from `start` up to `end`, read as the `value` of one `slot`. A `bare` one came with no key."""

    start: int
    end: int
    slot: str
    value: str = ""
    cost: int = 0
    bare: bool = False
    guessed: str = ""


def fills_from(found: Iterable[Found], slot: str, cost: int = 0) -> list[Fill]:
    return [Fill(each.start, each.end, slot, each.value, each.cost + cost, guessed=each.guessed) for each in found]


class Cover:
    """Fills that account for a whole line, in its order."""

    def __init__(self, fills: Sequence[Fill]) -> None:
        self.fills = fills
        self._first = {fill.slot: fill for fill in reversed(fills)}

    def __contains__(self, slot: str) -> bool:
        return slot in self._first

    def __getitem__(self, slot: str) -> Fill:
        return self._first[slot]

    def get(self, slot: str) -> Fill | None:
        return self._first.get(slot)

    def each(self, slot: str) -> list[Fill]:
        return [fill for fill in self.fills if fill.slot == slot]

    def value(self, slot: str) -> str:
        """Those of a slot that was filled several times are joined with commas."""
        return ",".join(fill.value for fill in self.each(slot))

    def details(self) -> dict[str, str]:
        """The slots that are a command's keys. The frames' own start with `~`."""
        slots = dict.fromkeys(fill.slot for fill in self.fills if fill.slot[0] != "~")
        return {
            slot: " … ".join(f.value for f in self.each(slot)) if slot == "remark" else self.value(slot)
            for slot in slots
        }


class Meaning(NamedTuple):
    """What a cover comes to. `claims` are outcomes that were said along with the dice, and have to be true."""

    commands: Sequence[Command]
    cost: int = 0
    claims: Sequence[str] = ()


def meaning(verb: str, *words: str, details: Mapping[str, str] | None = None, cost: int = 0) -> Meaning:
    return Meaning([Command(verb, [word for word in words if word], dict(details or {}))], cost)


class Frame(NamedTuple):
    """One thing that a line could be about, such as Ash's Trust Fate, with every way that its slots could be filled.

    `needs` are the slots that have to be, each with the question to ask if it isn't. `spare` are the stems that carry
    nothing here, beside the usual filler.
    """

    title: str
    fills: Sequence[Fill]
    means: Callable[[Cover], Iterable[Meaning]]
    needs: Mapping[str, str] = {}
    spare: Collection[str] = ()
    repeated: Collection[str] = ()
    cost: int = 0
    addable: str = ""  # the kind of thing that a stray name may be


def covers(said: Said, frame: Frame, forgiving: bool = False) -> Iterator[tuple[int, Cover]]:
    """Cheapest first. To find what went wrong, a `forgiving` search lets words stray and needs go unmet."""
    if not (forgiving or _could_cover(said, frame)):
        return
    onward = _onward(said, frame, forgiving)
    # The least that the rest of the line can cost. It steers the search, and ends a hopeless one before it starts.
    least = [_NEVER] * len(said) + [0]
    for place in reversed(range(len(said))):
        least[place] = min([fill.cost + least[fill.end] for fill in onward[place]], default=_NEVER)
    queue: list[tuple[int, int, int, tuple[Fill, ...]]] = [(least[0], 0, 0, ())]
    found, length, repeatable = 0, len(said), {"", STRAY, *frame.repeated}
    for _ in range(_MOST_STEPS):
        if not queue or queue[0][0] >= _NEVER // 2 or found == _MOST_COVERS:
            return
        _, behind, cost, taken = heapq.heappop(queue)
        used = {fill.slot for fill in taken}
        if -behind == length:
            unmet = sum(slot not in used for slot in frame.needs)
            if forgiving or not unmet:
                found += 1
                yield frame.cost + cost + unmet * costs.MISSING, Cover(taken)
            continue
        for fill in onward[-behind]:
            if fill.slot not in used or fill.slot in repeatable:
                more = (*taken, fill) if fill.slot else taken
                heapq.heappush(queue, (cost + fill.cost + least[fill.end], -fill.end, cost + fill.cost, more))


def _could_cover(said: Said, frame: Frame) -> bool:
    """Most frames lack a slot that they need, or leave some word with nothing to be. That is quick to see."""
    if not {fill.slot for fill in frame.fills}.issuperset(frame.needs):
        return False
    reached = set(said.filler)
    for fill in frame.fills:
        reached.update(range(fill.start, fill.end))
    return all(place in reached or token.stem in frame.spare for place, token in enumerate(said.tokens))


def _onward(said: Said, frame: Frame, forgiving: bool) -> list[list[Fill]]:
    """The fills that start at each place. One with no slot passes over a word."""
    cheapest: dict[tuple[int, int, str, str], Fill] = {}
    for fill in sorted(frame.fills, key=lambda fill: -fill.cost):
        cheapest[fill[:4]] = fill
    onward: list[list[Fill]] = [[] for _ in said.tokens]
    for fill in cheapest.values():
        if not said.runs_on or fill.end < len(said) or fill.slot == "~text":
            onward[fill.start].append(fill)
    for place, token in enumerate(said.tokens):
        is_last = said.runs_on and place == len(said) - 1
        if not is_last and (place in said.filler or (token.sort == "word" and token.stem in frame.spare)):
            onward[place].append(Fill(place, place + 1, ""))
        elif forgiving:
            onward[place].append(Fill(place, place + 1, STRAY, token.text, costs.STRAY))
    return onward

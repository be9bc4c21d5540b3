"""Burdens: their Weight, their Cracks, and what a Load that is all cracked does to its Bearer."""

from typing import NamedTuple

from ledger.events import Added, Change, Removed
from ledger.rules import things
from ledger.rules.fields import Field, Kind
from ledger.rules.play import Play
from ledger.rules.shapes import Flag
from ledger.rules.table import Table
from ledger.values import listed


class Burden(NamedTuple):
    table: Table
    path: str

    @property
    def bearer(self) -> str:
        return self.path.partition(".")[0]

    @property
    def handle(self) -> str:
        return self.path.partition(".")[2]

    @property
    def name(self) -> str:
        return self.table.name(self.path)

    @property
    def title(self) -> str:
        return f"{self.table.name(self.bearer)}'s {self.name}"

    @property
    def weight(self) -> int:
        return self.table.number(f"{self.path}.weight")

    @property
    def cracked(self) -> bool:
        return self.table.flag(f"{self.path}.cracked")

    def __str__(self) -> str:
        return f"{self.name} {self.weight}" + " (cracked)" * self.cracked


def load(table: Table, bearer: str) -> list[Burden]:
    return [Burden(table, path) for path in table.things("burden", bearer)]


def _starting_weight(table: Table, burden: str) -> int:
    return max(table.number("rules.starting-weight"), table.number(f"{burden}.permanent"))


BURDEN = Kind(
    "burden",
    (
        Field("weight", default=_starting_weight, lo="permanent", label="Weight", group="Burden", always=True),
        Field("permanent", group="Burden"),
        Field("cracked", Flag(), group="Burden"),
    ),
    owners=("pc",),
    main="weight",
)


def require_own(play: Play, burden: Burden, bearer: str) -> None:
    play.expect(burden.path)
    own = [each.handle for each in load(play, bearer)]
    hint = f"{play.name(bearer)} carries {listed(own) if own else 'nothing'}."
    play.require(burden.bearer == bearer, "own-burden", f"{burden.title} isn't {play.name(bearer)}'s to use.", hint)


def require_whole(play: Play, burden: Burden) -> None:
    whole = [each.handle for each in load(play, burden.bearer) if not each.cracked]
    hints = [f"Still whole: {listed(whole)}."] if whole else []
    hints.append(f"To mend it: tally use {burden.bearer} small-rest with={burden.handle}")
    play.require(not burden.cracked, f"cracked:{burden.path}", f"{burden.title} is cracked.", *hints)


def heighten(play: Play, burden: Burden, amount: int = 1, cause: str = "") -> None:
    play.fill(f"{burden.path}.weight", amount, cause)


def alleviate(play: Play, burden: Burden, amount: int = 1) -> None:
    play.drain(f"{burden.path}.weight", amount)


def crack(play: Play, burden: Burden, cause: str = "") -> None:
    play.put(f"{burden.path}.cracked", True, cause)
    play.hint(f'Give the Crack a sentence: tally note "TEXT" about={burden.bearer} tag=crack')


def mend(play: Play, burden: Burden) -> None:
    play.put(f"{burden.path}.cracked", False)


def make_permanent(play: Play, burden: Burden, amount: int = 1) -> None:
    play.fill(f"{burden.path}.permanent", amount)
    heighten(play, burden, play.number(f"{burden.path}.permanent") - burden.weight)
    mend(play, burden)


def erase(play: Play, burden: Burden) -> None:
    things.remove(play, burden.path)
    play.remark(f"{burden.title} is gone for good.")
    if not load(play, burden.bearer) and play.word(f"{burden.bearer}.state") != "retired":
        play.put(f"{burden.bearer}.state", "released")
        play.hint(f"No Burden remains: tally use {burden.bearer} find-release")


def rely(play: Play, burden: Burden, face: int) -> None:
    """The Burden Die is read whether or not it was among the best two."""
    if face < burden.weight:
        crack(play, burden, f"{face} is under Weight {burden.weight}")
    else:
        heighten(play, burden, cause="relied on")


def take_stock(play: Play) -> None:
    """A Bearer falls apart or recovers when their Cracks change, however that came about."""
    changed = [event.path for event in play.events if isinstance(event, Change) and event.path.endswith(".cracked")]
    changed += (event.thing for event in play.events if isinstance(event, Added | Removed) and "." in event.thing)
    for bearer in dict.fromkeys(path.partition(".")[0] for path in changed):
        burdens, state = load(play, bearer), play.word(f"{bearer}.state")
        if play.kind(bearer) != "pc" or state == "retired" or (state == "released" and not burdens):
            continue
        if not (burdens and all(burden.cracked for burden in burdens)):
            play.put(f"{bearer}.state", "ok")
        elif state != "falling-apart":
            play.put(f"{bearer}.state", "falling-apart", "every Burden is cracked")
            play.hint(f"Either: tally use {bearer} let-go with=BURDEN")
            play.hint(f"Or: tally use {bearer} hold-on-to-it with=BURDEN pick=OPTION")

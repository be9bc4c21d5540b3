"""Bonuses held for later rolls, each with its conditions: forward, ongoing, and any kind that a game adds."""

from collections.abc import Callable, Collection

from msgspec import Struct, json

from ledger import limits
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.events import Change, Modifier
from ledger.forms import Hint
from ledger.model.table import Table


class Bonus(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Fits a roll against `on`, of `move`, that claims `when`; an empty condition fits all."""

    id: str
    kind: str
    amount: int
    on: str = ""
    move: str = ""
    when: str = ""
    source: str = ""
    dice: str = ""

    @property
    def entry(self) -> int:
        return int(self.id.partition(".")[0])

    @property
    def size(self) -> str:
        return self.dice or f"{self.amount:+}"

    def fits(self, targets: Collection[str], moves: Collection[str], whens: Collection[str] = ()) -> bool:
        conditions = ((self.on, targets), (self.move, moves), (self.when, whens))
        return all(not wanted or wanted in given for wanted, given in conditions)

    def modifier(self, who: str, source: str | None = None) -> Modifier:
        """As part of a roll by its holder, which uses it up unless it is ongoing. `source` rewords its own."""
        source = self.source if source is None else source
        name = f"{self.kind} ({source})" if source else self.kind
        return Modifier(name, self.amount, "" if self.kind == "ongoing" else f"{who}#{self.id}")

    def __str__(self) -> str:
        conditions = [
            f"{key}={word}" for key, word in (("on", self.on), ("for", self.move), ("when", self.when)) if word
        ]
        source = [f"from {self.source}"] if self.source else []
        return " ".join([self.size, self.kind.replace("-", " "), *conditions, *source])


_DECODER = json.Decoder(Bonus)


def held(table: Table, who: str, *kinds: str) -> list[Bonus]:
    """Oldest first."""
    if not (stored := table.private(f"~bonuses.{who}")):
        return []
    return [bonus for bonus in map(_DECODER.decode, stored) if not kinds or bonus.kind in kinds]


def grant(
    play: Play, who: str, kind: str, amount: int, *, on: str = "", move: str = "", when: str = "", dice: str = ""
) -> None:
    """Hold a bonus. Its source is the play's present cause."""
    play.expect(who)
    path = f"~bonuses.{who}"
    earlier = sum(isinstance(event, Change) and event.path == path for event in play.events)
    bonus = Bonus(f"{play.entry}.{earlier}", kind, amount, on, move, when, play.cause, dice)
    if len(had := held(play, who)) >= limits.THINGS:
        raise Refused(
            f"{play.name(who)} holds {limits.THINGS:,} bonuses, which is the limit.",
            Hint("Let them lapse", "end", "scene"),
        )
    replace_all(play, who, [*had, bonus])


def drop(play: Play, who: str, ends: Callable[[Bonus], object]) -> None:
    """End those of someone's bonuses that `ends` picks out."""
    replace_all(play, who, [bonus for bonus in held(play, who) if not ends(bonus)])


def replace_all(play: Play, who: str, bonuses: list[Bonus]) -> None:
    """Leave someone with just these, and bring the sums on their sheet into line."""
    kinds = {bonus.kind for bonus in (*held(play, who), *bonuses)}
    play.write(f"~bonuses.{who}", tuple(json.encode(bonus).decode() for bonus in bonuses))
    for kind in sorted(kinds):
        field = play.locate(f"{who}.{kind}")[1]
        if field and field.sums_bonuses:
            play.put(f"{who}.{kind}", sum(bonus.amount for bonus in bonuses if bonus.kind == kind))

"""Bonuses held for later rolls, each with its conditions: forward, ongoing, and any kind that a game adds."""

from collections.abc import Callable, Collection, Mapping

from msgspec import Struct, json, structs

from ledger import limits
from ledger.errors import Refused
from ledger.events import Change, Modifier
from ledger.rules.fields import Field
from ledger.rules.play import Play
from ledger.rules.shapes import Shape
from ledger.rules.table import Table
from ledger.values import Value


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

    def fits(self, targets: Collection[str], moves: Collection[str], whens: Collection[str] = ()) -> bool:
        conditions = ((self.on, targets), (self.move, moves), (self.when, whens))
        return all(not wanted or wanted in given for wanted, given in conditions)

    def modifier(self, who: str) -> Modifier:
        source = f"{self.kind} ({self.source})" if self.source else self.kind
        return Modifier(source, self.amount, "" if self.kind == "ongoing" else f"{who}#{self.id}")

    def __str__(self) -> str:
        conditions = [
            f"{key}={word}" for key, word in (("on", self.on), ("for", self.move), ("when", self.when)) if word
        ]
        source = [f"from {self.source}"] if self.source else []
        return " ".join([self.dice or f"{self.amount:+}", self.kind.replace("-", " "), *conditions, *source])


_DECODER = json.Decoder(Bonus)


def held(table: Table, who: str, *kinds: str) -> list[Bonus]:
    """Oldest first."""
    bonuses = map(_DECODER.decode, table.private(f"~bonuses.{who}"))
    return [bonus for bonus in bonuses if not kinds or bonus.kind in kinds]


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
            f"{play.name(who)} holds {limits.THINGS:,} bonuses, which is the limit.", "Let them lapse: tally end scene"
        )
    _hold(play, who, [*had, bonus])


def drop(play: Play, who: str, ends: Callable[[Bonus], object]) -> None:
    """End those of someone's bonuses that `ends` picks out."""
    _hold(play, who, [bonus for bonus in held(play, who) if not ends(bonus)])


def bonus_field(kind: str, details: Mapping[str, Shape] | None = None) -> Field:
    """The field that holds the sum of one kind of bonus. `details` are the conditions `gain` takes: on, for, when."""
    return Field(
        kind,
        lo=-limits.NUMBER,
        mark=_gain,
        clear=_clear,
        set=_set,
        details=details or {},
        label=kind.replace("-", " "),
        signed=True,
        status=True,
    )


def _hold(play: Play, who: str, bonuses: list[Bonus]) -> None:
    kinds = {bonus.kind for bonus in (*held(play, who), *bonuses)}
    play.keep(f"~bonuses.{who}", tuple(json.encode(bonus).decode() for bonus in bonuses))
    for kind in sorted(kinds):
        field = play.locate(f"{who}.{kind}")[1]
        if field and field.mark is _gain:
            play.put(f"{who}.{kind}", sum(bonus.amount for bonus in bonuses if bonus.kind == kind))


def _gain(play: Play, path: str, amount: int) -> None:
    who, _, kind = path.rpartition(".")
    word = play.details.word if play.intent.verb in ("gain", "mark") else lambda _: ""
    if amount:
        grant(play, who, kind, amount, on=word("on"), move=word("for"), when=word("when"))


def _clear(play: Play, path: str, amount: int | None) -> None:
    """Take from the oldest first, and only from those with the conditions typed."""
    who, _, kind = path.rpartition(".")
    word = play.details.word if play.intent.verb in ("clear", "spend") else lambda _: ""
    kept = []
    for bonus in held(play, who):
        conditions = {"on": bonus.on, "for": bonus.move, "when": bonus.when}
        if bonus.kind != kind or any(word(key) not in ("", value) for key, value in conditions.items()):
            kept.append(bonus)
        elif amount is not None:
            taken = min(amount, abs(bonus.amount))
            amount -= taken
            if left := bonus.amount - (taken if bonus.amount > 0 else -taken):
                kept.append(structs.replace(bonus, amount=left))
    _hold(play, who, kept)


def _set(play: Play, path: str, value: Value) -> None:
    _clear(play, path, None)
    _gain(play, path, value if isinstance(value, int) else 0)

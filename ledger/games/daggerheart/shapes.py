"""How Daggerheart's own values are typed: damage, thresholds, targets and the like."""

from collections.abc import Collection, Iterable

from ledger.errors import NotUnderstood, Refused
from ledger.games.daggerheart.schema import DifficultyLabel, thresholds_in
from ledger.model import Many, Number, Scope, Shape, Thing, Word, notation
from ledger.names import choose, slug
from ledger.values import Value, is_number, listed, quote

MOST_THRESHOLD = 1000


class DamageDice(Shape):
    """Dice and a flat bonus: `d8+1`, or `2d6+3` with the number of dice fixed.

    If it `keeps`, `3d10kh2` will do too. With `flat`, so will a number of that shape.
    """

    def __init__(self, *, keeps: bool = False, flat: Number | None = None) -> None:
        self.keeps, self.flat = keeps, flat
        self.signed = flat is not None and flat.lo < 0

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        written = "".join(text.lower().split())
        if written in ("", "none"):
            return None
        if self.flat and is_number(text.strip()):
            return str(self.flat.parse(written, scope, key))
        for term in notation.parse(text).terms:
            is_odd = term.explodes or term.negative or term.mixed or term.sides == notation.FATE
            if is_odd or (term.keep and not self.keeps):
                like = "d8+1, 2d6+3 or 3d10kh2" if self.keeps else "d8+1 or 2d6+3"
                raise Refused(f"{key} takes plain dice and a bonus, not {quote(text)}.", f"Write it like {like}.")
        return written.removeprefix("+") if self.flat else written


class DieSize(Shape):
    _SIZES = ("d4", "d6", "d8", "d10", "d12", "d20")

    def choices(self, scope: Scope) -> Collection[str]:
        return self._SIZES

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if (size := slug(text).removeprefix("1")) not in (*self._SIZES, "", "none") or is_number(text):
            raise NotUnderstood(f"{key} is the size of a die, not {quote(text)}.", f"Use {listed(self._SIZES, 'or')}.")
        return size if size in self._SIZES else None


class Difficulty(Number):
    """A number, or a label such as `hard`, which is stored as its number."""

    def choices(self, scope: Scope) -> Collection[str]:
        return scope.table.game.ids("difficulty")

    def parse(self, text: str, scope: Scope, key: str) -> int:
        if is_number(text):
            return super().parse(text, scope, key)
        label = choose(text, self.choices(scope), "Difficulty", "A number will do too.")
        return scope.table.game.rule("difficulty", label, DifficultyLabel).value


class Thresholds(Shape):
    """Major and Severe, as `8/15`. One that is `none` is 0."""

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        if slug(text) in ("", "none"):
            return None
        if (pair := thresholds_in(text)) is None:
            raise NotUnderstood(f"{key} takes Major and Severe, not {quote(text)}.", "Write it like 8/15, or 4/none.")
        major, severe = pair
        if max(pair) > MOST_THRESHOLD or 0 < severe < major:
            raise Refused(f"{key} can't be {major}/{severe}.", f"Major comes first, and {MOST_THRESHOLD} is the most.")
        return f"{major}/{severe}"


class OneOrMore(Many):
    """Things in play. A single one is stored as a word, as it was before there could be several."""

    def __init__(self, *kinds: str) -> None:
        super().__init__(Thing(*kinds), ordered=True)

    def parse(self, text: str, scope: Scope, key: str) -> Value:  # type: ignore[override]
        if ("," not in text and slug(text) != "all") or slug(text) in self.choices(scope):
            return self.item.parse(text, scope, key)
        things = tuple(dict.fromkeys(super().parse(text, scope, key)))
        return things if len(things) > 1 else next(iter(things), None)

    def things(self, value: Value) -> Iterable[str]:
        return super().things((value,) if isinstance(value, str) else value)


class Rated(Shape):
    """An Experience and its bonus, as `night-eyes:3`."""

    def parse(self, text: str, scope: Scope, key: str) -> str:
        name, _, bonus = text.partition(":")
        return f"{Word().parse(name, scope, key) or ''}:{Number(-20, 20).parse(bonus.strip() or '2', scope, key)}"


DAMAGE = DamageDice(keeps=True, flat=Number(0, 1000))
DAMAGE_TYPES = Many(Word("physical", "magic"))

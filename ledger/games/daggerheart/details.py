"""The `key=value` details that Daggerheart's commands take."""

from collections.abc import Collection

from ledger.errors import Refused
from ledger.games.daggerheart import dice
from ledger.games.daggerheart.schema import TRAITS, DaggerheartMove, DifficultyLabel
from ledger.model import Flag, Many, Number, Owned, Scope, Shape, Thing, Word, listed_as, notation
from ledger.names import choose
from ledger.values import is_number, quote


class DamageDice(Shape):
    """Plain dice and a flat bonus: `d8+1`, or `2d6+3` with the number of dice fixed."""

    def parse(self, text: str, scope: Scope, key: str) -> str | None:
        written = "".join(text.lower().split())
        if written in ("", "none"):
            return None
        if any(t.explodes or t.keep or t.negative or t.sides == notation.FATE for t in notation.parse(text).terms):
            raise Refused(f"{key} takes plain dice and a bonus, not {quote(text)}.", "Write it like d8+1 or 2d6+3.")
        return written


class _Difficulty(Number):
    """A number, or a label such as `hard`, which is stored as its number."""

    def choices(self, scope: Scope) -> Collection[str]:
        return scope.table.game.ids("difficulty")

    def parse(self, text: str, scope: Scope, key: str) -> int:
        if is_number(text):
            return super().parse(text, scope, key)
        label = choose(text, self.choices(scope), "Difficulty", "A number will do too.")
        return scope.table.game.rule("difficulty", label, DifficultyLabel).value


DAMAGE_TYPES = Many(Word("physical", "magic"))
OF_VERBS: dict[str, dict[str, Shape]] = {
    "harm": {"armor": Number(0, 12), "direct": Flag(), "type": DAMAGE_TYPES},
    "advance": {
        "pick": Many(listed_as("advancement"), ordered=True),
        "traits": Many(Word(*TRAITS), ordered=True),
        "experiences": Many(Owned("experience"), ordered=True),
        "tier": Number(2, 4),
    },
}
OF_MOVES: dict[str, Shape] = {
    "trait": Word(*TRAITS),
    "stat": Word(*TRAITS),
    "vs": _Difficulty(0, 1000),
    "on": Thing("pc", "npc"),
    "with": Many(Owned("experience", "item"), ordered=True),
    "help": Many(Thing("pc"), ordered=True),
    "adv": Number(0, 100),
    "dis": Number(0, 100),
    "high": Word(*dice.SIDES),
    "ends": Many(listed_as("condition")),
    "tick": Many(Thing("countdown")),
    "ally": Many(Thing("pc")),
    "leader": Thing("pc"),
    "partner": Many(Thing("pc")),
    "critical": Flag(),
    "dice": DamageDice(),
    "cost": Number(0, 100),
    "feature": Owned("feature"),
    "card": Owned("card"),
    "vault": Owned("card"),
    "hp": Number(0, 12),
    "interrupted": Flag(),
    "armor": Number(0, 12),
}

_OF_CHECKS = ("trait", "stat", "vs", "on", "with", "help", "adv", "dis", "high")
_OF_ROLLS = {
    "action": (*_OF_CHECKS, "ends", "tick"),
    "tag-team": ("partner", *_OF_CHECKS, "ends", "tick"),
    "reaction": (*_OF_CHECKS, "leader"),
    "damage": ("with", "dice", "critical", "on"),
}


def implied(verb: str, rule: DaggerheartMove) -> tuple[str, ...]:
    """What a move takes because of its kind, so that a homebrew one needn't list it."""
    if verb == "use":
        return ("on",) if rule.kind == "action" else ()
    if verb == "pick":
        return ("high", "on")
    return _OF_ROLLS.get(rule.kind, _OF_CHECKS if rule.is_check else ())

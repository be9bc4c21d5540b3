"""The `key=value` details that Daggerheart's commands take."""

from collections.abc import Collection

from ledger.games.daggerheart import dice
from ledger.games.daggerheart.characters import DAMAGE_TYPES
from ledger.games.daggerheart.damage import DamageDice
from ledger.games.daggerheart.schema import TRAITS, DaggerheartMove, Difficulty
from ledger.names import choose
from ledger.rules.shapes import Flag, Many, Number, Owned, Scope, Shape, Thing, Word, listed_as
from ledger.values import is_number


class _Difficulty(Number):
    """A number, or a label such as `hard`, which is stored as its number."""

    def choices(self, scope: Scope) -> Collection[str]:
        return scope.table.game.ids("difficulty")

    def parse(self, text: str, scope: Scope, key: str) -> int:
        if is_number(text):
            return super().parse(text, scope, key)
        label = choose(text, self.choices(scope), "Difficulty", "A number will do too.")
        return scope.table.game.rule("difficulty", label, Difficulty).value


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
}

_OF_ANY_ROLL = ("trait", "vs", "on", "with", "help", "adv", "dis", "high")


def implied(verb: str, rule: DaggerheartMove) -> tuple[str, ...]:
    """What a move takes because of its kind, so that a homebrew one needn't list it."""
    if verb == "use":
        return ("on",) if rule.kind == "action" else ()
    if verb == "pick":
        return ("high", "on")
    match rule.kind:
        case "action":
            return (*_OF_ANY_ROLL, "ends", "tick")
        case "tag-team":
            return ("partner", *_OF_ANY_ROLL, "ends", "tick")
        case "reaction":
            return (*_OF_ANY_ROLL, "leader")
        case "damage":
            return ("with", "dice", "critical", "on")
        case "downtime" if not rule.clears:
            return _OF_ANY_ROLL
    return ()

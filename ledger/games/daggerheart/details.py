"""The `key=value` details that Daggerheart's commands take."""

from ledger.games.daggerheart import dice
from ledger.games.daggerheart.schema import TRAITS, DaggerheartMove
from ledger.games.daggerheart.shapes import (
    DAMAGE,
    DAMAGE_TYPES,
    DamageDice,
    DieSize,
    Difficulty,
    OneOrMore,
)
from ledger.model import Flag, Many, Number, Owned, Shape, Thing, Word, listed_as
from ledger.model.shapes import FACES

TARGETS = OneOrMore("pc", "npc")
_SPILL = Many(Thing("npc"), ordered=True)
OF_VERBS: dict[str, dict[str, Shape]] = {
    "harm": {
        "armor": Number(0, 12),
        "direct": Flag(),
        "type": DAMAGE_TYPES,
        "by": OneOrMore("npc"),
        "critical": Flag(),
        "spill": _SPILL,
    },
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
    "vs": Difficulty(0, 1000),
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
    "dice": DamageDice(keeps=True),
    "cost": Number(0, 100),
    "feature": Owned("feature"),
    "card": Owned("card"),
    "vault": Owned("card"),
    "hp": Number(0, 12),
    "interrupted": Flag(),
    "armor": Number(0, 12),
    "hope-die": DieSize(),
    "help-die": Many(DieSize(), ordered=True),
    "damage": FACES,
    "damage-total": Number(0),
    "extra": DAMAGE,
    "type": DAMAGE_TYPES,
    "spill": _SPILL,
}
OF_DAMAGE = ("damage", "damage-total", "extra", "armor", "type", "spill")  # for the damage that follows a hit
NEWER = {
    2: {
        "kind": "faction",
        "rule": "help-ally",
        "add key": "gear experiences",
        "roll key": "stat card hope-die help-die damage damage-total extra armor type",
        "pick key": " ".join(OF_DAMAGE),
        "harm key": "by critical spill",
        "heal key": "heal heal-total",
    },
    3: {"roll key": "feature spill"},  # `f` is `forward`, and `s` is `stat`
}

_OF_CHECKS = (
    "trait",
    "stat",
    "vs",
    "on",
    "with",
    "help",
    "adv",
    "dis",
    "high",
    "card",
    "feature",
    "hope-die",
    "help-die",
)
_OF_ROLLS = {
    "action": (*_OF_CHECKS, "ends", "tick", *OF_DAMAGE),
    "tag-team": ("partner", *_OF_CHECKS, "ends", "tick", *OF_DAMAGE),
    "reaction": (*_OF_CHECKS, "leader"),
    "damage": ("with", "dice", "critical", "on", "card", "feature", "extra"),
}


def implied(verb: str, rule: DaggerheartMove) -> tuple[str, ...]:
    """What a move takes because of its kind, so that a homebrew one needn't list it."""
    if verb == "use":
        return ("on",) if rule.kind == "action" else ()
    if verb == "pick":
        return ("high", "on", *(OF_DAMAGE if rule.kind in ("action", "tag-team") else ()))
    return _OF_ROLLS.get(rule.kind, _OF_CHECKS if rule.is_check else ())

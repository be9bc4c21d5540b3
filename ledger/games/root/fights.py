"""What weapon moves share: training, the weapon in hand, and the effects that deal and take harm."""

from collections.abc import Iterable, Sequence

from ledger.games.root import connections, equipment, harm, npcs
from ledger.games.root.equipment import handle
from ledger.games.root.schema import RootMove, rule_of
from ledger.rules.asks import Owed
from ledger.rules.effects import recipients
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect
from ledger.rules.table import Table
from ledger.values import listed

HARMFUL = ("deal", "strike", "reply", "suffer", "turn")
PLAIN_SHOT = "target-someone"  # what Long Shot wraps unless `via=` says otherwise
ARMED = ("strike", "wear")
AIMS = ("first", "last", "groups", "individuals")  # what a `deal` may say in `to`
_BENT_BY = {"strike": ("extra",), "reply": ("guard", "dodge"), "suffer": ("guard", "dodge")}
_UNARMED = {"exhaustion": 1}


def knows(table: Table, who: str, training: str) -> bool:
    return any(training in table.words(f"{who}.{name}") for name in ("feats", "skills", "granted"))


def wrapped(move: MoveInPlay) -> RootMove | None:
    """The move inside a Long Shot."""
    via = move.details.word("via", PLAIN_SHOT)
    rule = move.play.game.moves.get(via) if move.rule.code == "long-shot" else None
    return rule if isinstance(rule, RootMove) else None


def beside_shieldmate(move: MoveInPlay) -> bool:
    pairs = (pair for ally in move.details.words("ally") for pair in ((move.who, ally), (ally, move.who)))
    return move.rule.id == "parry" and any(connections.ties(move.play, a, "shieldmate", b) for a, b in pairs)


def arm(move: MoveInPlay) -> None:
    """Check the training, and settle `with=` now if only one weapon will do: a cost may yet destroy it."""
    check_training(move, move.who)
    if "with" in move.details:
        _check_weapon(move)
        return
    fitting = weapons_for(move, move.who)
    if len(fitting) <= 1:
        move.details["with"] = fitting[0] if fitting else None


def check_training(move: MoveInPlay, who: str) -> None:
    play = move.play
    for skill in _skills(move):
        taught = who == move.who and connections.lesson(move) in ("spar", skill.id)
        reason = f"{play.name(who)} hasn't learned {skill.title}."
        hint = f"If the sheet is behind: tally gain {who}.skills {skill.id}"
        play.require(taught or knows(play, who, skill.id), f"skill:{who}", reason, hint)


def weapons_for(move: MoveInPlay, who: str) -> list[str]:
    """Those that have the move's tags. If the GM waives that, any."""
    play, tags = move.play, _tags(move)
    if not tags:
        return equipment.weapons(play, who)
    fitting = [item for item in equipment.gear(play, who) if set(tags) <= set(play.words(f"{item}.tags"))]
    reason = f"{play.name(who)} has no weapon tagged {listed(tags)}."
    play.require(fitting, f"tag:{who}", reason, f"If one should be: tally gain {who}.ITEM.tags {','.join(tags)}")
    return fitting or equipment.weapons(play, who)


def lacks_weapon(move: MoveInPlay) -> bool:
    """Whether the result has to wait until the table says which of several weapons it was."""
    rule = rule_of(move)
    if "with" in move.details or not (rule.weapon == "tagged" or rule.does(*ARMED)):
        return False
    return move.outcome != "miss" or rule.code == "quick-shot" or any(_wear_costs(move))


def name_weapon(move: MoveInPlay) -> None:
    """Inside a step: wait for `with=`, then charge the wear that couldn't be charged before the roll."""
    if "with" not in move.details:
        choices = listed(map(handle, equipment.weapons(move.play, move.who)), "or")
        raise Owed("with", f"the weapon: {choices}", "with=ITEM")
    _check_weapon(move)
    move.apply(_wear_costs(move))


def weapon(move: MoveInPlay) -> str:
    item = move.details.word("with")
    return item if move.play.kind(item) else ""


def waits(move: MoveInPlay, effect: Effect) -> bool:
    """Whether an option on offer could change this effect, so that it has to wait for the picks."""
    band = move.offer()
    offered = _effects_of(move, band.options if band.picks or band.every else ())
    return any(other.do in _BENT_BY.get(effect.do, ()) for other in offered)


def foes(move: MoveInPlay) -> list[str]:
    return [target for target in move.targets if move.play.kind(target) in ("pc", "npc")]


def deal(move: MoveInPlay, blow: harm.Blow, on: Sequence[str] | None = None, pierces: bool = False) -> None:
    """With nobody named, the table is just told how much it was."""
    on = foes(move) if on is None else on
    if not on and any(blow.values()):
        dealt = listed(f"{amount} {kind}" for kind, amount in blow.items())
        move.play.remark(f"Deals {dealt}{', past any armor' * pierces}; on= names nobody to take it.")
    for foe in on:
        harm.land(move, foe, blow, pierces)


def wear_weapon(move: MoveInPlay, amount: int) -> None:
    if item := weapon(move):
        move.play.mark(f"{item}.wear", amount)


def _skills(move: MoveInPlay) -> list[RootMove]:
    """Those that have to be checked."""
    if not move.play.flag("rules.check-skills") or beside_shieldmate(move):
        return []
    return [rule for rule in (rule_of(move), wrapped(move)) if rule and rule.is_skill]


def _tags(move: MoveInPlay) -> list[str]:
    return [skill.id for skill in _skills(move) if skill.weapon == "tagged"]


def _check_weapon(move: MoveInPlay) -> None:
    play, item = move.play, weapon(move)
    if item:
        equipment.expect_whole(play, item)
    if missing := [tag for tag in _tags(move) if tag not in play.words(f"{item}.tags")]:
        reason = f"{play.name(item) if item else 'A bare paw'} isn't tagged {listed(missing)}."
        play.require(False, f"tag:{move.who}", reason, "Name another weapon with with=ITEM.")


def _wear_costs(move: MoveInPlay) -> list[Effect]:
    return [cost for rule in (move.rule, wrapped(move)) if rule for cost in rule.costs if cost.do == "wear"]


def _effects_of(move: MoveInPlay, picks: Iterable[str]) -> list[Effect]:
    return [effect for pick in picks if pick in move.rule.options for effect in move.rule.options[pick].effects]


def _total(move: MoveInPlay, bend: str) -> int:
    effects = (*(effect for band in move.bands() for effect in band.effects), *_effects_of(move, move.picks))
    return sum(effect.amount for effect in effects if effect.do == bend)


def _blow_with(table: Table, item: str) -> harm.Blow:
    return {"injury": table.number(f"{item}.deals") or 1} if item else _UNARMED


def _blow_of(table: Table, foe: str) -> harm.Blow:
    if table.kind(foe) == "npc":
        return npcs.blow_of(table, foe)
    return _blow_with(table, next(iter(equipment.weapons(table, foe)), ""))


def _deal(move: MoveInPlay, effect: Effect) -> None:
    play, everyone = move.play, foes(move)
    aimed = {
        "first": everyone[:1],
        "last": everyone[1:][-1:],
        "groups": [foe for foe in everyone if npcs.is_group(play, foe)],
        "individuals": [foe for foe in everyone if not npcs.is_group(play, foe)],
    }.get(effect.to, everyone)
    if aimed or effect.to == "last" or not (everyone or effect.to == "groups"):
        kind = effect.path or move.details.word("kind", next(iter(rule_of(move).kinds), "injury"))
        deal(move, {kind: effect.amount}, aimed, effect.word == "pierces")


def _strike(move: MoveInPlay, effect: Effect) -> None:
    blow = harm.adjusted(_blow_with(move.play, weapon(move)), _total(move, "extra"))
    deal(move, blow, pierces=effect.word == "pierces")


def _take(move: MoveInPlay, who: str, blow: harm.Blow) -> None:
    if not _total(move, "dodge"):
        harm.land(move, who, harm.adjusted(blow, -_total(move, "guard")))


def _reply(move: MoveInPlay, effect: Effect) -> None:
    """Several foes reply as one blow, so a guard counts once."""
    blow: dict[str, int] = {}
    for foe in foes(move):
        for kind, amount in _blow_of(move.play, foe).items():
            blow[kind] = blow.get(kind, 0) + amount
    if foes(move):
        _take(move, move.who, blow)
    elif not _total(move, "dodge"):
        less = f", less {guard}" if (guard := _total(move, "guard")) else ""
        move.play.hint(f"{move.name} takes the foe's harm{less}: tally harm {move.who} N")


def _suffer(move: MoveInPlay, effect: Effect) -> None:
    for who in recipients(move, effect):
        _take(move, who, {effect.path or "injury": effect.amount})


def _turn(move: MoveInPlay, effect: Effect) -> None:
    for foe in foes(move):
        harm.land(move, foe, _blow_of(move.play, foe))


EFFECTS = {
    "deal": _deal,
    "strike": _strike,
    "reply": _reply,
    "suffer": _suffer,
    "turn": _turn,
    "wear": lambda move, effect: wear_weapon(move, effect.amount),
    # These do nothing alone: the blow that they bend reads them.
    **dict.fromkeys(("extra", "guard", "dodge"), lambda move, effect: None),
}

"""The effects that deal and take harm, and the options that bend them."""

from collections.abc import Iterable, Sequence

from ledger.games.root import equipment, harm, npcs, weapons
from ledger.games.root.schema import rule_of
from ledger.rules.effects import recipients
from ledger.rules.move import MoveInPlay
from ledger.rules.schema import Effect
from ledger.rules.table import Table
from ledger.values import listed

HARMFUL = ("deal", "strike", "reply", "suffer", "turn")
_BENT_BY = {"strike": ("extra",), "reply": ("guard", "dodge"), "suffer": ("guard", "dodge")}
_UNARMED = {"exhaustion": 1}


def before_picks(move: MoveInPlay) -> list[Effect]:
    return [effect for band in move.bands() for effect in band.effects if not _waits(move, effect)]


def after_picks(move: MoveInPlay) -> list[Effect]:
    return [effect for band in move.bands() for effect in band.effects if _waits(move, effect)]


def _waits(move: MoveInPlay, effect: Effect) -> bool:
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
    blow = harm.adjusted(_blow_with(move.play, weapons.in_hand(move)), _total(move, "extra"))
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
    "wear": lambda move, effect: weapons.wear(move, effect.amount),
    # These do nothing alone: the blow that they bend reads them.
    **dict.fromkeys(("extra", "guard", "dodge"), lambda move, effect: None),
}

"""The effects that deal and take harm, and the options that bend them."""

from collections import Counter
from collections.abc import Sequence

from ledger.engine import EffectKind, MoveInPlay
from ledger.forms import AMOUNT, Hint
from ledger.games.root import blows, harm, lines, npcs, weapons
from ledger.games.root.blows import Blow
from ledger.games.root.schema import rule_of
from ledger.games.root.sheets import Denizen, Equipment, Vagabond
from ledger.kit import picks
from ledger.kit.foes import is_beaten
from ledger.model import Effect, Table
from ledger.values import listed

HARMFUL = ("deal", "strike", "reply", "suffer", "turn", "harm")
_BENT_BY = {"strike": ("extra",), "reply": ("guard", "dodge"), "suffer": ("guard", "dodge")}
_AIMS = ("target", "first", "last", "groups", "individuals")


def before_picks(move: MoveInPlay) -> list[Effect]:
    return [effect for effect in move.band_effects() if not _waits(move, effect)]


def after_picks(move: MoveInPlay) -> list[Effect]:
    return [effect for effect in move.band_effects() if _waits(move, effect)]


def _waits(move: MoveInPlay, effect: Effect) -> bool:
    """Whether an option on offer could change this effect, so that it has to wait for the picks."""
    return effect.do in _BENT_BY and any(
        other.do in _BENT_BY[effect.do] for option in picks.on_offer(move) for other in option.effects
    )


def foes(move: MoveInPlay) -> list[str]:
    return [target for target in move.targets if move.play.kind(target) in ("pc", "npc")]


def deal(
    move: MoveInPlay, blow: Blow, on: Sequence[str] | None = None, pierces: bool = False, is_strike: bool = False
) -> None:
    """With nobody named, the table is just told how much it was."""
    on = foes(move) if on is None else on
    for foe in on or [""]:
        dealt, past_armor = blows.dealt(move, foe, blow, pierces, is_strike)
        if foe:
            harm.land(move, foe, dealt, past_armor)
        elif any(dealt.values()):
            amounts = listed(f"{amount} {kind}" for kind, amount in dealt.items())
            move.play.remark(f"Deals {amounts}{', past any armor' if past_armor else ''}; on= names nobody to take it.")
        blows.after_dealing(move, foe, dealt)


def _total(move: MoveInPlay, bend: str) -> int:
    picked = (effect for option in picks.named(move.rule, move.picks) for effect in option.effects)
    return sum(effect.amount for effect in (*move.band_effects(), *picked) if effect.do == bend)


def _blow_with(weapon: Equipment | None) -> Blow:
    return {"injury": weapon.deals.value or 1} if weapon else {"exhaustion": 1}


def _blow_of(table: Table, foe: str) -> Blow:
    if table.kind(foe) == "npc":
        return Denizen(table, foe).blow
    return _blow_with(next(iter(Vagabond(table, foe).weapons), None))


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
    blow = blows.adjusted(_blow_with(weapons.in_hand(move)), _total(move, "extra"))
    deal(move, blow, pierces=effect.word == "pierces", is_strike=True)


def _take(move: MoveInPlay, who: str, blow: Blow) -> None:
    if not _total(move, "dodge"):
        harm.land(move, who, blows.adjusted(blow, -_total(move, "guard")))


def _reply(move: MoveInPlay, effect: Effect) -> None:
    """Several foes reply as one blow, so a guard counts once."""
    line = lines.of(move)
    if out_of_reach := line.boosts("no-reply"):
        line.take_up(out_of_reach[0], "the foe can't strike back.")
    elif foes(move):
        if not _total(move, "dodge"):
            _explain_the_fallen(move)
            _take(move, move.who, sum((Counter(_answer_of(move, foe)) for foe in foes(move)), Counter[str]()))
    elif not _total(move, "dodge"):
        less = f", less {guard}" if (guard := _total(move, "guard")) else ""
        move.play.hint(Hint(f"{move.name} takes the foe's harm{less}", "harm", move.who, AMOUNT))


def _explain_the_fallen(move: MoveInPlay) -> None:
    """A foe that went down in an earlier entry, as while the picks were owed, would seem to strike from the floor."""
    changed = {change.path for change in move.play.changes()}
    for foe in (foe for foe in foes(move) if move.play.kind(foe) == "npc" and f"{foe}.state" not in changed):
        if is_beaten(move.play, foe):
            move.play.hint(f"{move.play.name(foe)} is out of the fight, but its harm dates from the roll, and counts.")


def _answer_of(move: MoveInPlay, foe: str) -> Blow:
    return blows.from_npc(move, move.who, foe) if move.play.kind(foe) == "npc" else _blow_of(move.play, foe)


def _suffer(move: MoveInPlay, effect: Effect) -> None:
    for who in move.recipients(effect):
        _take(move, who, {effect.path or "injury": effect.amount})


def _turn(move: MoveInPlay, effect: Effect) -> None:
    for foe in foes(move):
        harm.land(move, foe, _blow_of(move.play, foe))


EFFECTS = {
    "deal": EffectKind(_deal, ("to", "path", "amount", "word"), words=("pierces",), to=_AIMS),
    "strike": EffectKind(_strike, ("word",), words=("pierces",), details=("with",)),
    "reply": EffectKind(_reply),
    "suffer": EffectKind(_suffer, ("to", "path", "amount")),
    "turn": EffectKind(_turn),
    "wear": EffectKind(lambda move, effect: weapons.wear(move, effect.amount), ("amount",), details=("with",)),
    # These do nothing alone: the blow that they bend reads them.
    **dict.fromkeys(("extra", "guard"), EffectKind(lambda move, effect: None, ("amount",))),
    "dodge": EffectKind(lambda move, effect: None),
}

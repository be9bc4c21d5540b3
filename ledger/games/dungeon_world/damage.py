"""Dealing damage and healing: which dice are rolled, in what order, and where they land."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.engine import Check, EffectKind, MoveInPlay, Play, Stages, bonuses, rolls
from ledger.errors import Refused
from ledger.events import Face, Modifier, Rolled
from ledger.forms import AMOUNT, Hint
from ledger.games.dungeon_world import blows, health, held, menus
from ledger.games.dungeon_world.schema import DungeonMove
from ledger.games.dungeon_world.sheets import DungeonRules, mortal, mortals
from ledger.games.dungeon_world.situations import DungeonSituation, item_of, maker_of, situation
from ledger.kit.passives import remind
from ledger.model import Effect, notation
from ledger.model.readings import DAMAGE, add_up

PLAIN, REROLL = "damage", "human-fighter"  # the ids of `roll WHO damage`, and of the move that rerolls damage
DAMAGE_DICE, HEALING_DICE = ("damage", "damage-total"), ("heal", "heal-total")


class Share(NamedTuple):
    """What one source adds to a roll, stored under its `name`. It doesn't count against the targets it `spares`."""

    name: str
    dice: str = ""
    amount: int = 0
    spends: str = ""
    spares: tuple[str, ...] = ()


def deal(move: MoveInPlay) -> None:
    """One roll for every target, each with their own armor."""
    menus.take_late(move)
    play, now, item, shares = move.play, situation(move), item_of(move), list(_damage_shares(move))
    check = _check(shares)
    if move.rule.id == PLAIN:
        _read_plain(move, check)
    elif "damage" not in play.details and len(move.details.words("damage")) != len(check.dice):
        # The faces came before a pick that changed the dice, so they are asked for again.
        move.details.pop("damage", None)
    rolled = move.throw("damage", check)
    held.list_damage_forward(now.pc)
    piercing = now.amount("piercing") + (item.piercing.value if item else 0)
    words = ("stun",) if "stun" in (*now.words, *now.tags) else ()
    for target in mortals(play, move.targets):
        damage = _against(play, rolled, [share for share in shares if target.path in share.spares])
        blows.land(target, damage, None if "ignores-armor" in now.tags else piercing, words)
    if now.pc.sworn and not move.targets:
        play.hint(Hint("Exterminatus needs the target", "amend", play.entry, on=now.pc.sworn.value))
    if play.intent.verb == "pick":
        remind(play, move.details.words("when"), now.reminders("damage", "piercing"))


def takes_bonuses(move: MoveInPlay) -> bool:
    """Whether the move may yet deal damage that a passive would add to."""
    if move.rule.id == PLAIN:
        return "total" not in move.details
    is_fixed = menus.due(move, "fixed-damage") and not DungeonRules(move.play).fixed_damage_bonuses
    return menus.may_deal_damage(move) and not is_fixed


def mend(move: MoveInPlay) -> None:
    """The healing of a move. With `take-wounds`, what was really restored comes off the healer."""
    menus.take_late(move)
    due = [effect for _, effect in menus.due(move, "heal")]
    patients = mortals(move.play, dict.fromkeys(who for effect in due for who in move.recipients(effect)))
    now = replace(situation(move), targets=tuple(patient.path for patient in patients))
    shares = [Share("", effect.dice, 0 if effect.dice else effect.amount) for effect in due]
    times = max((effect.amount for effect in due if effect.dice), default=1)
    total = move.throw("heal", _check([*shares, *_boosts(now, "heal")] * times)).total
    restored = sum(health.restore(patient, total) for patient in patients)
    if menus.due(move, "take-wounds"):
        health.lose(now.pc, restored, "wounds taken on")


def heal(play: Play, who: str, amount: int | None) -> None:
    """The `heal` command. A healer's own dice follow, and may be owed."""
    patient, healer = mortal(play, who), play.details.word("by")
    if amount is None:
        raise Refused("How much healing?", Hint("Give the HP", "heal", who, AMOUNT), wants=[AMOUNT])
    health.restore(patient, amount)
    if play.kind(healer) == "pc":
        MoveInPlay(play, healer, play.game.move("heal"), {**play.details, "on": (who,)}).attempt("tend")
    elif any(key in play.details for key in HEALING_DICE):
        raise Refused("Those dice come from a healer's moves.", "Name the healer: by=WHO")


def tend(move: MoveInPlay) -> None:
    now = situation(move)
    if (shares := list(_boosts(now, "heal"))) or move.details.words("heal"):
        total = move.throw("heal", _check(shares)).total
        for patient in mortals(move.play, move.targets):
            health.restore(patient, total, shares[0].name if shares else "")
    remind(move.play, now.words, now.reminders("heal"))


def can_reroll(roll: Rolled) -> bool:
    return roll.purpose == "damage" and bool(roll.faces) and roll.move != REROLL


def reroll(move: MoveInPlay) -> None:
    """Human Fighter: the same dice again, in place of the old faces."""
    dice = [Face(die.sides, die.purpose, negative=die.negative) for die in move.followed.rolled.faces if not die.entry]
    move.rolled_by_tally = True
    rolled = move.throw("damage", Check(dice, reading=DAMAGE))
    # A typed sum has no faces, so it stands as a modifier, in place of any from an earlier reroll.
    earlier = sum(each.amount for change in move.followed.earlier if change.replaces for each in change.modifiers)
    amount = (0 if rolled.shown else rolled.total) - earlier
    move.adjust([Modifier("reroll", amount)] if amount else [], rolled.shown, replaces=True)


def _damage_shares(move: MoveInPlay) -> Iterator[Share]:
    """In the order that their faces are typed."""
    play, pc, yours = move.play, maker_of(move), menus.due(move, "damage")
    if yours:
        yield Share("", pc.playbook.damage)
    for _, effect in menus.due(move, "fixed-damage"):
        flat = 0 if effect.dice else effect.amount
        yield Share(effect.path, effect.dice, pc.number_named(effect.path).value if effect.path else flat)
    yield from (Share("" if pick == "damage" else pick, effect.dice) for pick, effect in yours)
    if move.rule.id == PLAIN:
        yield Share("mod", amount=move.details.number("mod"))
    if not (yours or DungeonRules(play).fixed_damage_bonuses):
        return
    if item := item_of(move):
        yield Share(item.handle, amount=item.damage.value)
    yield from _boosts(situation(move), "damage")
    for bonus in bonuses.held(play, move.who, held.DAMAGE_FORWARD):
        # Earned by this very attack, or by a later one while this one's dice were owed.
        is_for_later = bonus.entry == move.entry or (bonus.on and move.entry < bonus.entry <= play.entry)
        if bonus.fits(move.targets, ()) and not is_for_later:
            spares = tuple(target for target in move.targets if bonus.on not in ("", target))
            # Dice are told apart by name, and the same move may have given one for each target.
            name = (held.giver(play, bonus) or "forward") + (f" on {play.name(bonus.on)}" if spares else "")
            yield Share(name, bonus.dice, bonus.amount, bonus.modifier(move.who).spends, spares)


def _boosts(now: DungeonSituation, changes: str) -> Iterator[Share]:
    for boost in now.boosts(changes):
        spares = tuple(target for target in now.targets if not now.reaches(boost.passive, target))
        yield Share(boost.title, boost.passive.dice, boost.amount, spares=spares)


def _check(shares: Iterable[Share]) -> Check:
    dice, modifiers = list[Face](), []
    for share in shares:
        written = notation.parse(share.dice) if share.dice else notation.Notation((), 0)
        dice += written.dice(share.name)
        if share.amount + written.flat or share.spends:
            modifiers.append(Modifier(share.name, share.amount + written.flat, share.spends))
    return Check(dice, modifiers, DAMAGE)


def _against(play: Play, rolled: Rolled, spared: Sequence[Share]) -> int:
    """The roll without the shares that are meant for another of its targets."""
    dice, flat = {share.name for share in spared if share.dice}, {share.name for share in spared if not share.dice}
    if dice and not rolled.shown:
        play.hint("A total can't be split by target, so every die counts against each.")
    total = add_up(rolled.shown) + rolls.bonus_of(rolled) if rolled.shown else rolled.total
    total -= add_up([face for face in rolled.shown if face.purpose in dice])
    return total - sum(modifier.amount for modifier in rolled.modifiers if modifier.source in flat)


def _take_faces_as_damage(move: MoveInPlay) -> None:
    move.is_rolled = False
    if move.faces:
        move.details["damage"] = tuple(map(str, move.faces))
    move.rolled_by_tally = not any(key in move.details for key in (*DAMAGE_DICE, "total"))


def _deal_plain(move: MoveInPlay) -> None:
    if not move.attempt("damage"):
        move.use()
    move.stop()


def _read_plain(move: MoveInPlay, check: Check) -> None:
    """A `total=` is final, as on any roll. Amended faces fit the dice that were rolled, or else today's."""
    if "total" in move.details:
        move.details["damage-total"] = move.details.number("total") - sum(each.amount for each in check.modifiers)
    if move.faces and move.play.terms.stands == "modifiers":
        old = rolls.recorded(move.play, move.who, "damage")
        dice = [die for die in old.faces if not die.entry] if old else []
        rolls.fitted(dice if len(dice) == len(move.faces) else check.dice, move.faces)


def _with_the_roll(move: MoveInPlay, effect: Effect) -> None:
    """Dice from the band and the picks make one roll, so such effects do nothing one at a time: see `menus.due`."""


def _heal_outright(move: MoveInPlay, effect: Effect) -> None:
    """As a cost or from a passive, healing has no roll to wait for."""
    if any(effect is each for each in move.game.move_as(move.play.cause, DungeonMove).side_effects()):
        for patient in mortals(move.play, move.recipients(effect)):
            health.restore(patient, effect.amount)


WITH_NO_MOVE_ROLL = Stages(needs=_take_faces_as_damage, use=_deal_plain)
EFFECTS = {
    "damage": EffectKind(_with_the_roll, ("dice",), details=DAMAGE_DICE),
    "fixed-damage": EffectKind(
        _with_the_roll, ("path", "amount", "dice"), either=(("path", "amount"), ("dice", "amount")), details=DAMAGE_DICE
    ),
    "heal": EffectKind(_heal_outright, ("to", "amount", "dice"), details=HEALING_DICE),
    "take-wounds": EffectKind(_with_the_roll),
}

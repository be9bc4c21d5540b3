"""Dealing damage: which dice are rolled, in what order, and where they land."""

from collections.abc import Iterator, Sequence

from ledger.engine import Check, EffectKind, MoveInPlay, Stages, bonuses, rolls
from ledger.events import Face, Modifier, Rolled
from ledger.forms import Hint
from ledger.games.dungeon_world import blows, castings, held, menus
from ledger.games.dungeon_world.schema import spell_named
from ledger.games.dungeon_world.shares import DAMAGE_DICE, Share, check_of, from_passives, top_of, total_for
from ledger.games.dungeon_world.sheets import Adventurer, DungeonRules, mortals
from ledger.games.dungeon_world.situations import DungeonSituation, item_of, maker_of, situation
from ledger.kit.passives import remind, set_off
from ledger.model import Effect
from ledger.model.readings import DAMAGE

PLAIN, REROLL = "damage", "human-fighter"  # the ids of `roll WHO damage`, and of the move that rerolls damage
_DETAILS = (*DAMAGE_DICE, "shunt")


def deal(move: MoveInPlay) -> None:
    """The damage of a move."""
    menus.take_late(move)
    play, now, item, shares = move.play, situation(move), item_of(move), list(_damage_shares(move))
    is_stale = "damage" not in play.details and len(move.details.words("damage")) != len(check_of(shares).dice)
    if is_stale and move.rule.id != PLAIN:
        # The faces came before a pick that changed the dice, so they are asked for again.
        move.details.pop("damage", None)
    piercing = now.amount("piercing") + (item.piercing.value if item else 0)
    words = ("stun",) if "stun" in (*now.words, *now.tags) else ()
    inflict(move, shares, None if "ignores-armor" in now.tags else piercing, words)
    if now.pc.sworn and not move.targets:
        play.hint(Hint("Exterminatus needs the target", "amend", play.entry, on=now.pc.sworn.value))
    if play.intent.verb == "pick":
        remind(play, move.details.words("when"), now.reminders("damage", "piercing"))


def inflict(move: MoveInPlay, shares: Sequence[Share], piercing: int | None, words: tuple[str, ...] = ()) -> None:
    """One roll for every target, each with their own armor."""
    play, shares = move.play, [*shares, *_shunted(move)]
    check = check_of(shares)
    if move.rule.id == PLAIN:
        _read_plain(move, check)
    rolled = move.throw("damage", check)
    held.list_damage_forward(maker_of(move))
    for target in mortals(play, move.targets):
        blows.land(target, total_for(play, rolled, shares, target.path), piercing, words)
    set_off(move, situation(move), "dealt")


def require_shunt(move: MoveInPlay) -> None:
    if spell := move.details.word("shunt"):
        reason = f"{move.name} has no move that turns a spell into damage."
        move.play.require(situation(move).boosts("shunt"), "owned", reason, "Leave out shunt=.")
        castings.require_maintained(maker_of(move), spell)


def _shunted(move: MoveInPlay) -> Iterator[Share]:
    """The spell ends as it adds its level. One that ended while the dice were owed adds nothing."""
    if move.play.intent.verb in ("pick", "spend") and "shunt" in move.play.details:
        require_shunt(move)
    pc, spell = maker_of(move), move.details.word("shunt")
    if spell and (casting := castings.oldest(pc, spell)):
        source = next((boost.source for boost in situation(move).boosts("shunt")), move.rule)
        castings.end(pc, casting, source.id)
        yield Share(source.title, amount=spell_named(pc.game, spell).level)


def own_die(now: DungeonSituation) -> Share:
    """The class's, unless a move gives a larger one."""
    die = Share("", now.pc.playbook.damage)
    others = list(from_passives(now, "die"))
    return max((die, *others), key=lambda share: top_of(share.dice)) if others else die


@Adventurer.damage.worked_out
def _damage_die(pc: Adventurer) -> str:
    return own_die(DungeonSituation(pc.table, pc.path)).dice


def takes_bonuses(move: MoveInPlay) -> bool:
    """Whether the move may yet deal damage that a passive would add to."""
    if move.rule.id == PLAIN:
        return "total" not in move.details
    is_fixed = menus.due(move, "fixed-damage") and not DungeonRules(move.play).fixed_damage_bonuses
    return menus.may_deal_damage(move) and not is_fixed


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
        yield own_die(situation(move))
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
    yield from from_passives(situation(move), "damage")
    yield from _against_the_challenged(move)
    for bonus in bonuses.held(play, move.who, held.DAMAGE_FORWARD):
        # Earned by this very attack, or by a later one while this one's dice were owed.
        is_for_later = bonus.entry == move.entry or (bonus.on and move.entry < bonus.entry <= play.entry)
        if bonus.fits(move.targets, ()) and not is_for_later:
            spares = tuple(target for target in move.targets if bonus.on not in ("", target))
            # Dice are told apart by name, and the same move may have given one for each target.
            name = (held.giver(play, bonus) or "forward") + (f" on {play.name(bonus.on)}" if spares else "")
            yield Share(name, bonus.dice, bonus.amount, bonus.modifier(move.who).spends, spares)


def _against_the_challenged(move: MoveInPlay) -> Iterator[Share]:
    """A move counts once, however many of the targets it is held against."""
    fitting = [
        bonus for bonus in bonuses.held(move.play, move.who, held.DAMAGE_ONGOING) if bonus.fits(move.targets, ())
    ]
    for source, bonus in {bonus.source: bonus for bonus in fitting}.items():
        reached = {each.on for each in fitting if each.source == source}
        spares = tuple(target for target in move.targets if target not in reached)
        yield Share(held.giver(move.play, bonus), amount=bonus.amount, spares=spares)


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


WITH_NO_MOVE_ROLL = Stages(needs=_take_faces_as_damage, use=_deal_plain)
EFFECTS = {
    "damage": EffectKind(_with_the_roll, ("dice",), details=_DETAILS),
    "fixed-damage": EffectKind(
        _with_the_roll, ("path", "amount", "dice"), either=(("path", "amount"), ("dice", "amount")), details=_DETAILS
    ),
    "take-wounds": EffectKind(_with_the_roll),
}

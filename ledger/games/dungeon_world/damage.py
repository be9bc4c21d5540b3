"""Dealing damage and healing: which dice are rolled, in what order, and where they land."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from ledger.errors import Refused
from ledger.events import Face, Modifier, Rolled
from ledger.games.dungeon_world import blows, gear, health, held, picks
from ledger.games.dungeon_world.passives import Situation, remind, situation
from ledger.games.dungeon_world.schema import Changes
from ledger.rules import bonuses, notation, rolls
from ledger.rules.bonuses import Bonus
from ledger.rules.effects import Apply, recipients
from ledger.rules.move import MoveInPlay
from ledger.rules.play import Play
from ledger.rules.rolls import Check, Reading
from ledger.rules.schema import Effect

READING = Reading("damage", floor=0)
REROLL = "human-fighter"


class Share(NamedTuple):
    """What one source adds to a roll. It counts for nothing against the targets that it `spares`."""

    name: str
    dice: str = ""
    amount: int = 0
    spends: str = ""
    spares: tuple[str, ...] = ()


def deal(move: MoveInPlay) -> None:
    """One roll for every target, each with their own armor."""
    play = move.play
    picks.take_late(move)
    now, shares = situation(move), list(_damage_shares(move))
    check = _check(shares)
    if move.rule.id == "damage":
        _read_plain(move, check)
    elif "damage" not in play.details and len(move.details.words("damage")) != len(check.dice):
        # The faces came before a pick that changed the dice, so they are asked for again.
        move.details.pop("damage", None)
    rolled = move.throw("damage", check)
    held.list_damage_forward(play, move.who)
    item, stun = move.details.word("with"), "stun" in (*now.words, *now.tags)
    piercing = now.amount("piercing") + (play.number(f"{item}.piercing") if item else 0)
    ignores = bool(item) and gear.tagged(play, item, "ignores-armor")
    for target in filter(play.kind, move.targets):
        damage = _against(play, rolled, [share for share in shares if target in share.spares])
        blows.land(play, target, damage, None if ignores else piercing, ("stun",) * stun)
    if not move.targets and (sworn := now.owner.word("sworn")):
        play.hint(f"Exterminatus needs the target: tally amend {play.entry} on={sworn}")
    if play.intent.verb == "pick":
        remind(play, move.details.words("when"), now.reminders("damage", "piercing"))


def deal_plain(move: MoveInPlay) -> None:
    """`roll WHO damage FACES`, which has no move roll before it."""
    if move.faces:
        move.details["damage"] = tuple(map(str, move.faces))
    move.rolled_by_tally = not any(key in move.details for key in ("damage", "damage-total", "total"))
    if not move.attempt("damage"):
        move.use()


def mend(move: MoveInPlay) -> None:
    """The healing of a move. With `take-wounds`, what was really restored comes off the healer."""
    play = move.play
    picks.take_late(move)
    due = [effect for _, effect in picks.due(move, "heal")]
    patients = [who for effect in due for who in recipients(move, effect) if play.kind(who) in ("pc", "npc")]
    now = structs.replace(situation(move), targets=tuple(patients))
    shares = [Share("", effect.dice, 0 if effect.dice else effect.amount) for effect in due]
    times = max((effect.amount for effect in due if effect.dice), default=1)
    total = move.throw("heal", _check([*shares, *_boosts(now, "heal")] * times)).total
    restored = sum(health.restore(play, patient, total) for patient in dict.fromkeys(patients))
    if picks.due(move, "take-wounds"):
        health.lose(play, move.who, restored, "wounds taken on")


def heal(play: Play, who: str, amount: int | None) -> None:
    """The `heal` command. A healer's own dice follow, and may be owed."""
    blows.require_creature(play, who)
    if amount is None:
        raise Refused("How much healing?", f"Give the HP: tally heal {who} N")
    health.restore(play, who, amount)
    if (healer := play.details.word("by")) and play.kind(healer) == "pc":
        MoveInPlay(play, healer, play.game.move("heal"), {**play.details, "on": (who,)}).attempt("tend")
    elif "heal" in play.details or "heal-total" in play.details:
        raise Refused("Those dice come from a healer's moves.", "Name the healer: by=WHO")


def tend(move: MoveInPlay) -> None:
    now = situation(move)
    if (shares := list(_boosts(now, "heal"))) or move.details.words("heal"):
        total = move.throw("heal", _check(shares)).total
        for patient in filter(move.play.kind, move.targets):
            health.restore(move.play, patient, total, shares[0].name if shares else "")
    remind(move.play, now.words, now.reminders("heal"))


def can_reroll(roll: Rolled) -> bool:
    return roll.purpose == "damage" and bool(roll.faces) and roll.move != REROLL


def reroll(move: MoveInPlay) -> None:
    """Human Fighter: the same dice again, in place of the old faces."""
    dice = [Face(die.sides, die.purpose, negative=die.negative) for die in move.followed.rolled.faces if not die.entry]
    move.rolled_by_tally = True
    rolled = move.throw("damage", Check(dice, reading=READING))
    # A typed sum has no faces, so it stands as a modifier, in place of any from an earlier reroll.
    earlier = sum(each.amount for change in move.followed.earlier if change.replaces for each in change.modifiers)
    amount = (0 if rolled.shown else rolled.total) - earlier
    move.adjust([Modifier("reroll", amount)] if amount else [], rolled.shown, replaces=True)


def _damage_shares(move: MoveInPlay) -> Iterator[Share]:
    """In the order that their faces are typed."""
    play, now = move.play, situation(move)
    yours, fixed = picks.due(move, "damage"), picks.due(move, "fixed-damage")
    if yours:
        yield Share("", now.owner.playbook.damage)
    for _, effect in fixed:
        amount = now.owner.number(effect.path) if effect.path else 0 if effect.dice else effect.amount
        yield Share(effect.path, effect.dice, amount)
    yield from (Share("" if pick == "damage" else pick, effect.dice) for pick, effect in yours)
    if move.rule.id == "damage":
        yield Share("mod", amount=move.details.number("mod"))
    if not (yours or play.flag("rules.fixed-damage-bonuses")):
        return
    if item := move.details.word("with"):
        yield Share(item.rpartition(".")[2], amount=play.number(f"{item}.damage"))
    yield from _boosts(now, "damage")
    for bonus in bonuses.held(play, move.who, held.DAMAGE_FORWARD):
        if not _is_for_later(move, bonus) and bonus.fits(move.targets, ()):
            source = play.game.moves.get(bonus.source)
            spares = tuple(target for target in move.targets if bonus.on not in ("", target))
            name = source.title if source else "forward"
            # Dice are told apart by name, and the same move may have given one for each target.
            name += f" on {play.name(bonus.on)}" if spares else ""
            yield Share(name, bonus.dice, bonus.amount, bonus.modifier(move.who).spends, spares)


def _is_for_later(move: MoveInPlay, bonus: Bonus) -> bool:
    """Earned by this very attack, or by a later one while this one's dice were owed."""
    return bonus.entry == move.entry or (bool(bonus.on) and move.entry < bonus.entry <= move.play.entry)


def _boosts(now: Situation, changes: Changes) -> Iterator[Share]:
    for boost in now.boosts(changes):
        spares = tuple(target for target in now.targets if not now.reaches(boost.passive, target))
        yield Share(boost.title, boost.passive.dice, boost.amount, spares=spares)


def _check(shares: Iterable[Share]) -> Check:
    dice, modifiers = list[Face](), []
    for share in shares:
        amount = share.amount
        if share.dice:
            written = notation.parse(share.dice)
            dice += written.dice(share.name)
            amount += written.flat
        if amount or share.spends:
            modifiers.append(Modifier(share.name, amount, share.spends))
    return Check(dice, modifiers, READING)


def _against(play: Play, rolled: Rolled, spared: Sequence[Share]) -> int:
    """The roll without the shares that are meant for another of its targets."""
    dice, flat = ({share.name for share in spared if bool(share.dice) is kind} for kind in (True, False))
    if dice and not rolled.shown:
        play.hint("A total can't be split by target, so every die counts against each.")
    total = rolls.add_up(rolled.shown) + rolls.bonus_of(rolled) if rolled.shown else rolled.total
    total -= rolls.add_up([face for face in rolled.shown if face.purpose in dice])
    return total - sum(modifier.amount for modifier in rolled.modifiers if modifier.source in flat)


def _read_plain(move: MoveInPlay, check: Check) -> None:
    """A `total=` is final, as on any roll. Amended faces fit the dice that were rolled, or else today's."""
    if "total" in move.details:
        move.details["damage-total"] = move.details.number("total") - sum(each.amount for each in check.modifiers)
    if move.faces and move.play.terms.keep == "modifiers":
        old = rolls.recorded(move.play, move.who, "damage")
        dice = [die for die in old.faces if not die.entry] if old else []
        rolls.fitted(dice if len(dice) == len(move.faces) else check.dice, move.faces)


def _harm(move: MoveInPlay, effect: Effect) -> None:
    for who in recipients(move, effect):
        blows.require_creature(move.play, who)
        blows.land(move.play, who, effect.amount, None if effect.word == "all" else 0)


# Dice from the band and the picks make one roll, so those effects do nothing one at a time: see `picks.due`.
EFFECTS: dict[str, Apply] = {
    **dict.fromkeys(("damage", "fixed-damage", "heal", "take-wounds"), lambda move, effect: None),
    "harm": _harm,
}

"""Ongoing spells: what they give and bar while they are in force, and each way that they end."""

from collections.abc import Callable, Iterator

from ledger.engine import EffectKind, ListCell, MoveInPlay, Play, Sheet, bonuses, things
from ledger.engine.debts import cancel_where, debts
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import held
from ledger.games.dungeon_world.schema import Spell, spell_named
from ledger.games.dungeon_world.sheets import Adventurer
from ledger.games.dungeon_world.situations import DungeonSituation, maker_of, rule_of
from ledger.games.dungeon_world.words import Casting
from ledger.kit.evidence import growth
from ledger.model import Effect
from ledger.values import listed


def begin(pc: Adventurer, spell: Spell, on: tuple[str, ...] = (), times: int = 1) -> None:
    casting = Casting(spell.id, pc.play.entry, times, on)
    pc.castings.include(str(casting))
    for bearer in _bearers(pc, casting):
        bearer.include(*[spell.id] * times)


def make_way(pc: Adventurer, spell: Spell, on: tuple[str, ...]) -> None:
    """End the casting that a new one takes the place of."""
    for old in pc.in_force:
        is_the_same = set(old.on) <= set(on) and bool(old.on) == bool(on)
        if old.spell == spell.id and (spell.single or is_the_same):
            end(pc, old)


def end(pc: Adventurer, casting: Casting, cause: str = "") -> None:
    """With all that it gave."""
    play = pc.play
    with play.because(cause):
        pc.castings.exclude(str(casting))
        for bearer in _bearers(pc, casting):
            bearer.exclude(*[casting.spell] * casting.times)
        for holder in Adventurer.all(play):
            if any(_gave(casting, bonus) for bonus in bonuses.held(play, holder.path)):
                held.drop(holder, lambda bonus: _gave(casting, bonus))
        if spell_named(pc.game, casting.spell).until == "hold":
            pc.hold[casting.spell].reset()
            cancel_where(play, lambda debt: (debt.entry, debt.step) == (casting.entry, "extra"), pc.path)


def end_where(pc: Adventurer, ends: Callable[[Spell], object], cause: str = "") -> None:
    for casting in pc.in_force:
        if ends(spell_named(pc.game, casting.spell)):
            end(pc, casting, cause)


def oldest(pc: Adventurer, spell_id: str) -> Casting | None:
    return next((casting for casting in pc.in_force if casting.spell == spell_id), None)


def require_maintained(pc: Adventurer, spell_id: str) -> Casting | None:
    casting, title = oldest(pc, spell_id), spell_named(pc.game, spell_id).title
    pc.play.require(
        casting, "maintained", f"{pc.name} has no {title} in force.", f"In force: {listed(pc.maintained.value)}."
    )
    return casting


def require_unbarred(move: MoveInPlay) -> None:
    pc, rule = maker_of(move), rule_of(move)
    for spell in (spell_named(pc.game, casting.spell) for casting in pc.in_force):
        if (spell.bars == "casting" and rule.casts) or (spell.bars == "class" and rule.playbook == spell.playbook):
            reason = f"{pc.name} can't use {rule.title} while {spell.title} lasts."
            move.play.require(False, "barred", reason, Hint("To end it", "clear", pc.maintained, spell.id))


def penalties(pc: Adventurer) -> list[tuple[str, int]]:
    """Each spell that weighs on casting, and then what lightens that."""
    spells = (spell_named(pc.game, casting.spell) for casting in pc.in_force)
    parts = [(spell.title, -spell.penalty) for spell in spells if spell.penalty]
    for title, amount in DungeonSituation(pc.table, pc.path).parts("cast-penalty") if parts else ():
        parts.append((title, min(amount, -sum(each for _, each in parts))))
    return parts


def end_scene(play: Play) -> None:
    for pc in Adventurer.all(play):
        end_where(pc, lambda spell: spell.until == "scene", "end of scene")


def settle(pc: Adventurer) -> None:
    """After any entry: the spells that a hurt breaks, or that have run out of hold."""
    hurt = list(_hurts(pc.play))
    for casting in pc.in_force:
        until, to_targets = spell_named(pc.game, casting.spell).until, sum(who in casting.on for who in hurt)
        if (until == "hurt" and pc.path in hurt) or (until == "target-hurt" and to_targets):
            end(pc, casting, "hurt")
        elif until == "hold" and not any(
            debt.entry == casting.entry and debt.step == "extra" for debt in debts(pc.table, pc.path)
        ):
            pc.hold[casting.spell].drain(to_targets, "hurt")
            if not pc.hold[casting.spell]:
                end(pc, casting, "no hold left")


def _hurts(play: Play) -> Iterator[str]:
    """Whoever lost HP in this entry, once for each time."""
    for change in play.changes():
        if change.path.endswith(".hp") and growth(change) < 0 and change.cause != things.NEW_LIMIT:
            who = change.path.removesuffix(".hp")
            yield from [who] if play.kind(who) else ()


def _gave(casting: Casting, bonus: bonuses.Bonus) -> bool:
    return (bonus.source, bonus.entry) == (casting.spell, casting.entry)


def _bearers(pc: Adventurer, casting: Casting) -> list[ListCell]:
    """Where its passives go: on the item or the characters that it needs, or else on the caster."""
    spell = spell_named(pc.game, casting.spell)
    bearers = () if not spell.passive else casting.on if spell.needs else (pc.path,)
    return [Sheet(pc.table, each).list_named("enchanted") for each in bearers if pc.table.kind(each) in ("pc", "item")]


@Adventurer.maintained.worked_out
def _maintained(pc: Adventurer) -> tuple[str, ...]:
    return tuple(sorted(casting.spell for casting in pc.in_force))


@Adventurer.maintained.on_set
def _set_maintained(pc: Adventurer, cell: ListCell, wanted: tuple[str, ...]) -> None:
    """`clear` ends one casting of each spell that it names. A spell that is put on the list by hand has no target."""
    intent, new = pc.play.intent, list(wanted)
    if intent.verb in ("clear", "spend") and isinstance(intent.amount, tuple):
        for spell_id in intent.amount:
            if casting := oldest(pc, spell_id):
                end(pc, casting)
        return
    for casting in reversed(pc.in_force):
        if casting.spell in new:
            new.remove(casting.spell)
        else:
            end(pc, casting)
    for spell in (spell_named(pc.game, each) for each in new):
        if not spell.ongoing:
            raise Refused(f"{spell.title} is not an ongoing spell.", Hint("See", "moves", spell.id))
        begin(pc, spell)


def _deflect(move: MoveInPlay, effect: Effect) -> None:
    """The blow is the lighter by the spell's printed level."""
    pc = maker_of(move)
    if not (spell_id := move.details.word("spell")):
        if not pc.maintained:
            raise Refused(f"{move.rule.title} ends an ongoing spell, and {pc.name} has none in force.")
        wanted = Input("spell", pc.maintained.value)
        raise Refused(f"{move.rule.title} needs spell={listed(wanted.choices, 'or')}.", wants=[wanted])
    if casting := require_maintained(pc, spell_id):
        end(pc, casting)
    move.details["deflected"] = spell_named(pc.game, spell_id).level


Adventurer.cast_penalty.parts(penalties)
Adventurer.maintained.on_clear(lambda pc, cell, amount: end_where(pc, lambda spell: True))
EFFECTS = {"deflect": EffectKind(_deflect)}

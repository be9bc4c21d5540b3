"""Casting a spell that is named in `spell=`, empowering it, and staking one on a counterspell."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.engine import MoveInPlay, Stages
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Hint, Input
from ledger.games.dungeon_world import castings, damage, gear, healing, health, spellbooks
from ledger.games.dungeon_world.schema import Spell
from ledger.games.dungeon_world.shares import DAMAGE_DICE, HEALING_DICE, Share, from_passives, top_of
from ledger.games.dungeon_world.sheets import Adventurer, mortals
from ledger.games.dungeon_world.situations import maker_of, rule_of, situation, spell_of
from ledger.games.dungeon_world.words import own_cast
from ledger.kit import picks
from ledger.model import Table
from ledger.names import matches
from ledger.values import counted, listed

DETAILS = ("spell", *DAMAGE_DICE, *HEALING_DICE, "extra", "extra-total", "shunt")
_DOUBLED, _TWO_TARGETS, _MAXIMIZED = "double-effect", "double-targets", "maximize"
# Kept among the move's details, for dice that are owed.
_BOON, _PAID_FOR, _HEALING = "boon", "paid-for", "healing"


def cast_meant(table: Table, who: str, move: str, words: Sequence[str]) -> str:
    """`cast` is their own Cast a Spell. With two, it is the one that readied the spell that is named."""
    if not (own := own_cast(table, who, move)):
        return move
    pc = Adventurer(table, who)
    for word in words if len(own) > 1 else ():
        if len(found := matches(word, spellbooks.ready(pc))) == 1 and not table.kind(word):
            return next((each.id for each in own if each.casts == spellbooks.readied_by(pc, found[0])), own[0].id)
    return own[0].id


def _check_the_spell(move: MoveInPlay) -> None:
    pc, spell = maker_of(move), spell_of(move) or Spell()
    whose = f"{spell.title} has" if spell.id else "With no spell=, there are"
    for key in () if spell.damage else (*DAMAGE_DICE, "shunt"):
        move.refuse_stray(key, f"{whose} no dice for damage.")
    for key in () if spell.heals else HEALING_DICE:
        move.refuse_stray(key, f"{whose} no dice for healing.")
    if not spell.id:
        return
    spellbooks.require_ready(pc, spell, rule_of(move).casts)
    for key in (key for key in spell.needs if not move.details.get(key)):
        blank = Input(key, blank="ITEM" if key == "with" else "WHO")
        wants = gear.wants(pc.carried) if key == "with" else [blank]
        raise Refused(f"{spell.title} needs {key}={blank.blank}.", wants=wants)
    most = 2 if _TWO_TARGETS in move.details.words("pick") else 1
    reason = f"{spell.title} has {counted(most, 'target')}, not {len(move.targets)}."
    move.play.require(spell.many or len(move.targets) <= most, "targets", reason, "Name fewer with on=.")


def _penalties(move: MoveInPlay) -> Iterator[Modifier]:
    return (Modifier(*part) for part in castings.penalties(maker_of(move)) if part[1])


def _cast(move: MoveInPlay) -> None:
    """It takes effect at once, without waiting for the pick of a 7-9."""
    play, spell, wants_two = move.play, spell_of(move), _TWO_TARGETS in move.details.words("pick")
    _empower(move)
    if spell is None:
        return
    if move.outcome == "miss":
        play.remark(f"{spell.title} fails, and is kept.")
        return
    if wants_two and move.details.word(_BOON) != _TWO_TARGETS and not spell.many:
        move.details["on"] = move.targets[:1]
    play.remark(f"{spell.title}: {spell.text}." if spell.text else spell.title)
    with play.because(spell.id):
        _take_effect(move, spell)
        _throw_its_dice(move, spell)
    if spell.by_hand:
        line = spell.by_hand.line.replace("CASTER", move.who).replace("DIE", maker_of(move).playbook.damage)
        play.hint(Hint.spoken(spell.by_hand.text, line))


def _take_effect(move: MoveInPlay, spell: Spell) -> None:
    pc, times = maker_of(move), _times(move)
    on = move.details.words("with") if "with" in spell.needs else move.targets
    if spell.ongoing:
        castings.make_way(pc, spell, on)
        castings.begin(pc, spell, on, times)
    move.apply(replace(effect, amount=effect.amount * times) for effect in spell.effects)
    if not move.targets and (spell.damage or spell.heals or any(effect.to == "target" for effect in spell.effects)):
        move.play.hint(Hint("Nobody was named for it", "amend", move.entry, Input("on", blank="WHO")))


def _throw_its_dice(move: MoveInPlay, spell: Spell) -> None:
    spent = {modifier.source for modifier in move.rolled.modifiers if modifier.spends} if move.rolled else set()
    fed = (boost.title for boost in situation(move).boosts("forward-spell"))
    move.details[_PAID_FOR] = tuple(title for title in fed if f"forward ({title})" in spent)
    if spell.damage:
        move.attempt("spell-damage")
    if spell.drains:
        victims = mortals(move.play, move.targets)
        move.details[_HEALING] = sum(victim.hp.value for victim in victims)
        for victim in victims:
            health.lose(victim, victim.hp.value)
    elif spell.heals_up_to:
        most = maker_of(move).number_named(spell.heals_up_to).value * _times(move)
        move.details[_HEALING] = wanted = move.details.number("heal-total", most)
        move.details.pop("heal-total", None)
        if wanted > most:
            raise Refused(f"{spell.title} heals {most} at most, not {wanted}.", "Leave out heal-total=.")
    if spell.heals:
        move.attempt("spell-heal")


def strike(move: MoveInPlay) -> None:
    """A spell's damage is fixed: nothing of the caster's adds to it, but for the moves that are about spells."""
    spell = spell_of(move) or Spell()
    with move.play.because(spell.id):
        shares = _own_shares(move, spell.damage, "damage")
        damage.inflict(move, shares, None if spell.ignores_armor else 0)


def mend(move: MoveInPlay) -> None:
    spell = spell_of(move) or Spell()
    patients = (move.details.word("ally", move.who),) if spell.drains else move.targets
    with move.play.because(spell.id):
        shares = [Share("", amount=move.details.number(_HEALING)), *_own_shares(move, spell.heal, "heal")]
        healing.with_bonuses(move, shares, patients)


def _own_shares(move: MoveInPlay, dice: str, purpose: str) -> list[Share]:
    boon = move.details.word(_BOON)
    move.picks = (boon,) if boon else ()
    shares = [Share("", dice)] * _times(move)
    if boon == _MAXIMIZED and dice:
        shares = [Share("maximized", amount=top_of(dice))]
        # Faces from before an amendment, or typed before tally rolled, have no dice to go on.
        has_other_dice = purpose == "heal" and any(share.dice for share in from_passives(situation(move), "heal"))
        for key in () if has_other_dice else (purpose, f"{purpose}-total"):
            if move.rolled_by_tally:
                move.details.pop(key, None)
            move.refuse_stray(key, "Maximized dice are at their top faces.")
    paid_for = move.details.words(_PAID_FOR)
    return shares + [share for share in from_passives(situation(move), "forward-spell") if share.name in paid_for]


def _times(move: MoveInPlay) -> int:
    return 2 if move.details.word(_BOON) == _DOUBLED else 1


def _empower(move: MoveInPlay) -> None:
    """A boon is typed with the roll, beside its cost from the 7-9 list. It is never owed."""
    typed, offers = move.details.words("pick"), situation(move).boosts("empower")
    boons = list(dict.fromkeys(boon for offer in offers for boon in offer.passive.options))
    if not (wanted := [pick for pick in typed if pick in boons]):
        return
    price, costs = min(offer.amount for offer in offers), move.game.result(move.rule, "weak").offer.options
    paid = [pick for pick in typed if pick in costs]
    if len(wanted) > 1 or len(paid) < price or (len(paid) > price and price):
        reason = f"{offers[0].title} gives one of {listed(boons, 'or')}, for one of {listed(costs, 'or')}."
        # Refusing what tally has rolled would be a free reroll.
        if move.rolled_by_tally or not move.play.objects("pick", "empower", reason, "Give both: pick=COST,BOON"):
            move.details["pick"] = ()
            move.play.hint(f"{reason} So it isn't empowered.")
            return
    move.details["pick"] = (*paid[:price], wanted[0])
    picks.take(move, picks.choose(move, (*costs, *boons), price + 1, least=0))
    move.play.remark(f"{offers[0].title}: {wanted[0].replace('-', ' ')}{'' if price else ', at no cost'}.")
    move.details["pick"], move.details[_BOON] = (), wanted[0]


def _check_the_stake(move: MoveInPlay) -> None:
    pc = maker_of(move)
    if (spell := spell_of(move)) is None:
        ready = spellbooks.ready(pc)
        wants = [Input("spell", ready)] if ready else []
        raise Refused(f"{move.rule.title} stakes a spell: add spell=SPELL.", f"Ready: {listed(ready)}.", wants=wants)
    spellbooks.require_ready(pc, spell)
    allies = [ally for ally in Adventurer.among(move.play, move.targets) if ally != pc]
    guards = situation(move).boosts("stake-for-ally")
    reason = f"{move.name}'s {move.rule.title} guards {'one ally' if guards else 'nobody else'}."
    move.play.require(len(allies) <= len(guards), "targets", reason, "Protective Counter lets it guard one ally.")
    if allies and guards:
        move.play.remark(f"{guards[0].title}: it guards {allies[0].name}.")


CASTING = Stages(
    needs=_check_the_spell,
    modifiers=_penalties,
    fallen=lambda move: castings.end_where(maker_of(move), lambda spell: spell.until == "cast"),
    result=_cast,
)
STAKING = Stages(needs=_check_the_stake)

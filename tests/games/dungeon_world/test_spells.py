"""Casting: each spell that changes a number, and how ongoing ones add up and end."""

import pytest

from ledger import TallyError
from ledger.games import load_game
from ledger.games.dungeon_world.schema import Spell
from ledger.history.audience import for_players
from tests.games.dungeon_world.party import said, table
from tests.ledgers import played

SPELLS = load_game("dungeon-world").rules("spell", Spell)
SOUL = "on=ogre; roll bram dex 3 4; expect last.total 7; harm ogre 30; end scene; "
SOUL += "roll bram cha 3 4 on=ogre; expect last.total 8"
# What follows `roll ash cast 5 5 spell=ID`. Bram has 1 HP.
CASTS = {
    "bless": "on=bram; expect bram.ongoing 1; end scene; expect bram.ongoing 0; expect ash.maintained none",
    "cure-light-wounds": "on=bram heal=8; expect bram.hp 9",
    "cure-moderate-wounds": "on=bram heal=8,1; expect bram.hp 10",
    "cure-critical-wounds": "on=bram heal=8,1,2; expect bram.hp 12",
    "magic-weapon": "with=bram.axe; mark bram moves merciless,bloodthirsty; roll bram damage 1 8 4 on=ogre with=axe; "
    "expect ogre.hp 17; roll bram damage 1 8; clear ash maintained magic-weapon; roll bram damage 1 8 with=axe",
    "revelation": "; roll ash dex 3 4 when=answers; expect last.total 8",
    "trap-soul": SOUL,
    "soul-gem": SOUL,
    "heal": "on=bram heal-total=4; expect bram.hp 5; refused roll ash cast 5 5 spell=heal on=bram heal-total=19; "
    "set ogre hp 1; roll ash cast 5 5 spell=heal on=ogre; expect ogre.hp 19",
    "harm": "on=troll damage=5,5 extra=4; expect troll.hp 20; expect ash.hp 14",
    "consume-unlife": "on=troll ally=bram; expect troll.state down; expect bram.hp 16",
    "unseen-servant": "; expect ash.load 10; clear ash maintained all; expect ash.load 7",
    "magic-missile": "on=troll damage=4,3; expect troll.hp 25",
    "fireball": "on=ogre,troll damage=4,3; expect ogre.hp 23; expect troll.hp 23",
    "sleep": "on=ogre,troll extra=2; expect last.extra 2",
    "animate-dead": "; expect ash.owes none; pick ash extra=3; expect last.extra 3",
    "summon-monster": "extra=6; expect last.extra 6",
    "telepathy": "on=bram; expect ash.maintained telepathy; roll ash cast 5 5 spell=telepathy on=ogre; "
    "expect ash.maintained telepathy",
    "charm-person": "on=troll; harm troll 2; harm ash 1; expect ash.maintained charm-person; harm troll 3; "
    "expect ash.maintained none",
    "invisibility": "on=bram; refused roll ash cast 5 5; clear ash maintained invisibility; roll ash cast 5 5",
    "mimic": "; mark ash moves arcane-ward,iron-hide; expect ash.armor 1; refused use ash ritual; harm ash 2; "
    "expect ash.armor 3; use ash ritual",
    "cage": "on=ogre; roll ash dex 4 4; expect ash.maintained cage; roll ash cast 1 1; expect ash.maintained none",
    "dominate": "on=ogre; expect ash.owes extra; pick ash 4; refused roll ash cast 5 5; end scene; "
    "spend ash hold dominate pick=speak,speak; harm ogre 1; expect ash.hold.dominate 1; harm ogre 1; "
    "expect ash.maintained none; roll ash cast 5 5 spell=dominate on=ogre extra=3; clear ash maintained all; "
    "expect ash.hold.dominate 0",
}
WEIGHTY = """
    bless cause-fear magic-weapon animate-dead darkness contagion true-seeing-cleric sever
    divine-presence plague summon-monster true-seeing-wizard antipathy
"""


def caster(spell, *scripts, moves=""):
    ash = f"class={SPELLS[spell].playbook} level=9 prepared={spell} moves={moves}"
    return table("set bram hp 1; add item bram.axe", *scripts, ash=ash)


@pytest.mark.parametrize("spell", CASTS)
def test_the_spell_does_what_it_says_on_a_hit_alone(spell):
    caster(spell, f"roll ash cast 5 5 spell={spell} {CASTS[spell]}")
    with pytest.raises(TallyError):
        caster(spell, f"roll ash cast 1 1 spell={spell} {CASTS[spell]}")


def test_no_spell_with_numbers_goes_untested():
    def has_numbers(spell):
        return (
            spell.damage
            or spell.heals
            or spell.effects
            or spell.passive
            or spell.extra
            or spell.until
            or spell.bars
            or spell.single
        )

    assert {spell.id for spell in SPELLS.values() if has_numbers(spell)} == CASTS.keys()


@pytest.mark.parametrize("spell", SPELLS.values(), ids=SPELLS)
def test_every_spell_names_itself_and_is_maintained_if_it_is_ongoing(spell):
    campaign = caster(spell.id)
    assert f"{spell.title}: " in said(campaign, f"roll ash cast 5 5 spell={spell.id} on=ogre with=bram.axe")
    now = campaign.now().table
    assert now.words("ash.maintained") == ((spell.id,) if spell.ongoing else ())
    assert now.number("ash.cast-penalty") == -(spell.id in WEIGHTY.split())


@pytest.mark.parametrize("spell", [spell for spell in SPELLS.values() if spell.by_hand], ids=lambda spell: spell.id)
def test_the_line_for_what_is_done_by_hand_runs(spell):
    campaign = caster(spell.id)
    hints = campaign.run(f"roll ash cast 5 5 spell={spell.id}").written[0].hints
    (line,) = [hint.partition(": tally ")[2] for hint in hints if hint.startswith(spell.by_hand.text)]
    assert campaign.run(line.replace("WHO", "bram").replace("ENTRY", "last")).written


def test_castings_count_apart_unless_their_target_is_the_same_and_the_oldest_ends_first():
    caster(
        "bless",
        "roll ash cast 6 6 spell=bless on=bram; roll ash cast 6 6 spell=bless on=bram; expect bram.ongoing 1",
        "roll ash cast 6 6 spell=bless on=ash; expect ash.maintained bless,bless; expect ash.cast-penalty -2",
        "use ash commune spell=sanctuary; clear ash maintained bless; expect bram.ongoing 0; expect ash.ongoing 1",
    )


def test_spell_damage_takes_nothing_from_moves_or_a_forward():
    caster(
        "magic-missile",
        "gain ash damage-forward d4",
        "roll ash cast 5 5 spell=magic-missile on=ogre damage=1,1; expect ogre.hp 28; expect ash.damage-forward d4",
        moves="merciless",
    )


def test_a_weak_hit_owes_its_dice_and_its_pick_apart_and_a_rote_can_be_lost():
    caster(
        "magic-missile",
        "roll ash cast 3 4 spell=magic-missile on=ogre; expect ash.owes damage,pick; pick ash forgotten",
        "pick ash 4 4; expect ogre.hp 22; roll ash cast 3 4 spell=light pick=forgotten",
        "refused roll ash cast 5 5 spell=light; use ash prepare; expect ash.prepared magic-missile",
        "roll ash cast 5 5 spell=light",
    )


def test_a_spell_that_is_forgotten_by_hand_is_no_longer_prepared():
    caster("alarm", "mark ash forgotten alarm; expect ash.prepared none; use ash prepare; expect ash.prepared alarm")


def test_what_a_spell_has_no_use_for_is_refused():
    caster(
        "bless",
        "refused roll ash cast 5 5 spell=bless on=ash,bram; refused roll ash cast 5 5 spell=bless damage=3",
        "refused roll ash cast 5 5 heal=3; refused roll ash cast 5 5 spell=bless extra=1",
        "refused harm ash 3 spell=bless; refused mark ash maintained fireball",
    )


def test_a_doubled_bonus_is_doubled_and_a_healers_additions_count_once():
    caster(
        "bless",
        "mark ash prepared cure-light-wounds,magic-weapon",
        "roll ash cast 6 6 spell=cure-light on=bram pick=trouble,double-effect heal=1,1; expect bram.hp 12",
        "roll ash cast 6 6 spell=bless on=bram pick=trouble,double-effect; expect bram.ongoing 2",
        "roll ash cast 6 6 spell=magic-weapon with=bram.axe pick=trouble,double-effect",
        "roll bram damage 1 4 4 with=axe on=ogre; expect ogre.hp 21",
        moves="empower,devoted-healer",
    )


def test_a_boon_lapses_when_the_roll_is_corrected_to_a_weak_hit():
    caster(
        "bless",
        "roll ash cast 5 5 spell=bless on=ash,bram pick=distance,double-targets; amend last 4 4",
        "expect bram.ongoing 0; expect ash.ongoing 0; expect ash.maintained bless",
        moves="empower",
    )


def test_two_classes_prepare_and_cast_apart():
    table(
        "set ash wizard-level 2; expect ash.spell-budget 7; refused use ash prepare spell=alarm,alarm,alarm,bless",
        "use ash commune spell=cure-light-wounds,sanctuary; use ash prepare spell=alarm,bless",
        "roll ash cast 4 4 spell=bless on=bram; expect last.total 10; clear ash maintained all",
        "roll ash cast 4 4 spell=sanctuary pick=revoked; expect last.total 8; roll ash cast 5 5; expect last.total 10",
        "refused roll ash cast-a-spell-cleric 5 5 spell=alarm",
        "use ash prepare spell=alarm; expect ash.prepared alarm,cure-light-wounds; expect ash.forgotten sanctuary",
        ash="class=cleric level=3 intelligence=16 moves=spellbook spells=alarm,bless",
    )


def test_a_forward_for_cast_is_for_their_own():
    table("gain ash forward 1 for=cast; roll ash cast 5 5; expect last.total 11", ash="class=wizard")


def test_a_dabbler_starts_with_three_first_spells_and_gains_one_a_level():
    dabble = "advance ash move=multiclass-dabbler-bard,spellbook stat=cha spell="
    table(
        "refused advance ash move=bamboozle stat=cha spell=alarm",
        f"refused {dabble}fireball; refused {dabble}alarm,telepathy,charm-person,invisibility; {dabble}alarm,telepathy",
        "refused advance ash move=bamboozle stat=cha spell=charm-person,invisibility",
        "refused advance ash move=bamboozle stat=cha spell=alarm",
        "advance ash move=bamboozle stat=cha spell=charm-person",
        "expect ash.wizard-level 2; expect ash.spells alarm,charm-person,telepathy",
        ash="class=bard level=4 xp=30",
    )


@pytest.mark.parametrize(
    "correction", ["revert ready", "amend first spell=invisibility", "amend first 3 4 pick=forgotten"]
)
def test_a_correction_that_takes_away_or_bars_a_later_cast_is_a_conflict(correction):
    table(
        "use ash prepare spell=alarm,invisibility label=ready; roll ash cast 5 5 spell=alarm label=first",
        f"roll ash cast 5 5 spell=alarm; refused {correction}",
        ash="class=wizard spells=alarm,invisibility",
    )


def test_a_spell_on_a_secret_foe_doesnt_name_it_to_the_players():
    campaign = caster("charm-person", "add npc mole secret=yes; roll ash cast 5 5 spell=charm-person on=mole")
    assert "mole" not in str(for_players(campaign.now()).table.state)


def test_a_wizard_with_an_empty_book_is_told_how_to_fill_it():
    campaign = played("dungeon-world")
    (hint,) = campaign.run("add pc avon class=wizard").written[0].hints
    assert ("starts with 3 spells" in hint, str(hint.form)) == (True, "set avon.spells SPELLS")
    campaign.run(hint.form.filled({"spells": ",".join(chosen := sorted(hint.form.inputs[0].choices)[:3])}))
    assert list(campaign.now().table.words("avon.spells")) == chosen
    for line in ("add pc bo class=wizard spells=alarm", "add pc cy class=cleric"):
        assert campaign.run(line).written[0].hints == ()

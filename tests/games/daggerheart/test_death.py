"""The last Hit Point and the three death moves."""

from tests.games.daggerheart.table import evening
from tests.ledgers import output


def test_death_moves_are_only_for_the_dying():
    evening("""
        refused use ash blaze-of-glory
        refused roll ash avoid-death 3
        refused roll ash risk-it-all 5 2
        refused roll ogre avoid-death 3
    """)


def test_the_dying_make_a_death_move_before_anything_else():
    evening("""
        mark ash.hp 6
        refused roll ash action 7 4
        refused roll bryn action 7 4 3 help=ash
    """)


def test_a_blaze_of_glory_is_a_critical_that_still_deals_its_damage():
    evening("""
        mark ash.hp 6
        use ash blaze-of-glory
        expect last.outcome critical
        expect ash.state dead
        roll ash damage 3 with=sword critical=yes
        refused heal ash 1
        gain all.hope
        expect ash.hope 2
    """)


def test_the_unconscious_cannot_be_targeted_and_wake_when_healed():
    evening("""
        mark ash.hp 6
        roll ash avoid-death 2
        expect last.outcome no-scar
        refused roll ogre attack 15 on=ash
        refused harm ash 3
        heal ash 1
        expect ash.state ok
    """)


def test_a_long_rest_wakes_the_unconscious_and_the_next_wound_fells_them_again():
    evening("""
        mark ash.hp 6
        roll ash avoid-death 9
        roll party short-rest 1
        expect ash.state unconscious
        roll party long-rest 1
        expect ash.state ok
        expect ash.hp 6
        harm ash 1
        expect ash.state dying
    """)


def test_a_scar_takes_a_hope_slot_until_the_story_restores_it():
    evening("""
        set ash hope=6 hp=6
        roll ash avoid-death 1
        expect ash.hope 5
        clear ash.scars
        expect ash.hope.max 6
        expect ash.hope 5
    """)


def test_the_last_scar_retires_and_a_replacement_joins_at_the_partys_level():
    evening("""
        set bryn.level 5
        set ash scars=5 hp=6
        roll ash avoid-death 1
        expect ash.state retired
        add pc Dov
        expect dov.level 5
        expect dov.proficiency 3
    """)


def test_risking_it_all_clears_hp_first_and_stress_with_the_rest():
    evening("""
        set ash hp=6 stress=4
        roll ash risk-it-all 8 2
        expect ash.hp 0
        expect ash.stress 2
        expect ash.state ok
    """)


def test_risking_it_all_clears_at_least_one_hp_and_no_more_than_the_die():
    evening("""
        set ash hp=6 stress=6
        refused roll ash risk-it-all 5 2 hp=0
        refused roll ash risk-it-all 5 2 hp=6
        refused roll ash risk-it-all total=7
        roll ash risk-it-all 5 2 hp=1
        expect ash.hp 5
        expect ash.stress 2
    """)


def test_death_dice_give_no_hope_fear_or_ticks():
    evening("""
        add countdown Tide
        mark ash,bryn.hp 6
        roll ash risk-it-all 7 7
        roll bryn risk-it-all 2 7
        expect bryn.state dead
        expect ash.hope 2
        expect gm.fear 3
        expect tide.left 4
    """)


def test_a_death_move_conflicts_once_its_wound_is_taken_back():
    evening("""
        mark ash.hp 6 label=wound
        roll ash avoid-death 1
        refused revert @wound
        revert @wound --cascade
        expect ash.scars 0
        expect ash.state ok
    """)


def test_status_says_that_a_death_move_is_due():
    assert "Ash must pick a death move" in output(evening("mark ash.hp 6"), "status")

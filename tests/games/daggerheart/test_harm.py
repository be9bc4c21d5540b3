"""Stress, conditions, damage and armor."""

import pytest

from tests.games.daggerheart.table import evening


def test_forced_stress_fills_the_track_and_then_marks_one_hp():
    evening("""
        set ash.armor.max 3
        mark ash.stress 9
        expect ash.stress 6
        expect ash.hp 1
        expect ash.armor 0
    """)


def test_the_overflow_switch_marks_an_hp_for_each_point():
    evening("""
        set rules.stress-overflow each
        mark ash.stress 9
        expect ash.hp 3
    """)


def test_overflow_can_bring_on_a_death_move():
    evening("""
        set ash hp=5 stress=6
        mark ash.stress
        expect ash.state dying
    """)


def test_gaining_a_stress_slot_ends_vulnerable():
    evening("""
        mark ash.stress 6
        expect ash.vulnerable yes
        set ash.stress.max 7
        expect ash.vulnerable no
    """)


def test_the_two_causes_of_vulnerable_end_separately_and_give_one_die():
    evening("""
        mark ash.stress 6
        mark ash.vulnerable
        refused mark ash.vulnerable
        roll ogre attack 15 on=ash dis=1
        clear ash.vulnerable
        expect ash.vulnerable yes
        clear ash.stress
        expect ash.vulnerable no
    """)


def test_hidden_gives_disadvantage_and_cancels_vulnerable():
    evening("""
        mark ogre.hidden
        refused mark ogre.hidden
        roll ash attack 9 5 3 on=ogre
        expect last.total 11
        mark ogre.vulnerable
        roll ash attack 9 5 on=ogre
        expect last.total 14
        expect ogre.conditions hidden,vulnerable
    """)


def test_only_an_attack_ends_hidden():
    evening("""
        mark ash,ogre.hidden
        roll ash action 9 5
        expect ash.hidden yes
        roll ash attack 1 2 vs=20
        expect ash.hidden no
        roll ogre attack 3 on=ash
        expect ogre.hidden no
    """)


def test_shaking_off_a_condition_takes_a_success():
    evening("""
        mark ash.restrained
        roll ash action 9 5 ends=restrained
        roll ash action 5 6 vs=13 ends=restrained
        expect ash.restrained yes
        expect gm.fear 4
        roll ash action 2 2 vs=13 ends=restrained
        expect ash.restrained no
    """)


def test_a_weapon_rolls_proficiency_dice_and_adds_its_bonus_once():
    evening("""
        set ash.proficiency 3
        refused roll ash damage 3 5 with=sword
        roll ash damage 3 5 8 with=sword
        expect last.total 17
        roll ash damage 3 5 8 with=sword critical=yes on=ogre
        expect last.total 41
        expect ogre.hp 0
    """)


def test_unarmed_damage_is_d4s():
    evening("""
        set ash.proficiency 2
        refused roll ash damage 5 1
        roll ash damage 4 1
        expect last.total 5
    """)


def test_a_written_number_of_dice_ignores_proficiency():
    evening("""
        set ash.proficiency 3
        roll ash damage 3 5 dice=2d6+2
        expect last.total 10
        refused roll ogre damage 3
        refused set ash.sword.damage 2d6!
    """)


def test_a_tag_team_sums_both_weapons():
    evening("""
        add item bryn.axe damage=d10+2
        set bryn.proficiency 2
        roll ash damage 8 10 9 with=sword,bryn.axe
        expect last.total 30
    """)


def test_unarmored_thresholds_are_the_level_and_twice_the_level():
    evening("""
        set ash.level 4
        expect ash.major 4
        expect ash.severe 8
        refused harm ash 5 armor=1
    """)


def test_immunity_stops_damage_and_resistance_halves_it_rounding_up():
    evening("""
        set ogre resist=physical immune=magic
        harm ogre 30 type=magic
        expect ogre.hp 0
        harm ogre 15
        expect ogre.hp 2
    """)


def test_mixed_damage_is_resisted_only_by_resisting_both():
    evening("""
        set ogre.resist physical
        harm ogre 15 type=physical,magic
        expect ogre.hp 3
        undo
        set ogre.resist physical,magic
        harm ogre 15 type=physical,magic
        expect ogre.hp 2
    """)


def test_armor_is_one_free_slot_a_hit_and_never_against_direct_damage():
    evening("""
        set ash.armor.max 2
        refused harm ash 9 armor=2
        refused harm ash 9 armor=1 direct=yes
        harm ash 0 armor=1
        expect ash.armor 0
        harm ash 9 armor=1
        harm ash 9 armor=1
        expect ash.hp 4
        refused harm ash 9 armor=1
    """)


def test_an_adversary_without_thresholds_marks_one_hp():
    evening("""
        add npc Rat hp.max=2
        harm rat 40
        expect rat.defeated no
        harm rat 1
        expect rat.defeated yes
    """)


def test_healing_clears_hp_down_to_none():
    evening("""
        mark ash.hp 3
        heal ash 2
        expect ash.hp 1
        heal ash 5
        expect ash.hp 0
        refused heal gm 1
        refused harm party 1
    """)


@pytest.mark.parametrize(
    ("damage", "massive", "marked"),
    [
        (0, "no", 0),
        (7, "no", 1),
        (8, "no", 2),
        (14, "no", 2),
        (15, "no", 3),
        (30, "no", 3),
        (29, "yes", 3),
        (30, "yes", 4),
    ],
)
def test_thresholds_turn_damage_into_hp(damage, massive, marked):
    evening(f"set rules.massive-damage {massive}\nharm ogre {damage}\nexpect ogre.hp {marked}")


@pytest.mark.parametrize("slots", ["hp", "stress", "armor"])
def test_slots_stop_at_twelve(slots):
    evening(f"set ash.{slots}.max 12\nrefused set ash.{slots}.max 13")

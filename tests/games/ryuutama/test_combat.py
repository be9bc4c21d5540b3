"""HP, armor, initiative and weapons."""

import pytest

from tests.games.ryuutama.party import journey
from tests.ledgers import output


def test_hp_falls_as_far_as_minus_condition():
    journey("""
        set ash.condition 5
        harm ash 14
        expect ash.state fainted
        harm ash 9
        expect ash.hp -5
        expect ash.state dying
        heal ash 30
        expect ash.hp 12
        expect ash.state ok
    """)


def test_a_worse_condition_gives_back_no_hp():
    journey("""
        set ash.condition 8
        harm ash 19
        roll ash condition 1 2
        expect ash.hp -7
        expect ash.state dying
        harm ash 1
        expect ash.hp -7
        heal ash 5
        harm ash 5
        expect ash.hp -3
    """)


def test_mp_stops_at_zero():
    journey("""
        clear ash.mp 20
        expect ash.mp 0
        expect ash.state fainted
        add pc Dov hp=0
        expect dov.state fainted
    """)


def test_only_the_gm_confirms_or_lifts_death():
    journey("""
        set ash.state dead
        set ash.hp 5
        expect ash.state dead
        refused heal ash 1
        set ash.state ok
        heal ash 1
    """)


@pytest.mark.parametrize(
    ("gear", "left", "total"),
    [
        ("light-armor", 8, 10),
        ("medium-armor", 9, 9),
        ("heavy-armor", 10, 7),
        ("light-shield", 8, 10),
        ("heavy-shield", 9, 9),
    ],
)
def test_standard_armor_stops_damage_and_hinders(gear, left, total):
    journey(f"""
        add item ash.{gear} equipped=yes
        harm ash 5
        expect ash.hp {left}
        roll ash travel 5 5
        expect last.total {total}
        roll ash initiative 5 5
        expect last.total {total}
        roll ash stealth 5 5
        expect last.total 10
    """)


def test_armor_must_be_worn_and_direct_harm_ignores_it():
    journey("""
        add item ash.coat armor=2
        expect ash.armor 0
        set ash.coat.equipped yes
        harm ash 1
        expect ash.hp 12
        harm ash 3 direct=yes
        expect ash.hp 9
        refused harm party 3
        refused harm ash
    """)


@pytest.mark.parametrize(
    ("weapon", "accuracy", "damage"),
    [
        ("light-blade", "DEX 4 + INT 5 +1 light-blade = 10", "INT 3 -1 light-blade = 2"),
        ("blade", "DEX 4 + STR 5 = 9", "STR 3"),
        ("polearm", "DEX 4 + STR 5 = 9", "STR 3 +1 polearm = 4"),
        ("axe", "STR 4 + STR 5 -1 axe = 8", "STR 3"),
        ("bow", "INT 4 + DEX 5 -2 bow = 7", "DEX 3"),
        ("unarmed", "STR 4 + DEX 5 = 9", "STR 3 -2 unarmed = 1"),
    ],
)
def test_a_weapon_has_its_accuracy_and_damage(weapon, accuracy, damage):
    campaign = journey(f"""
        set ash.mastered {weapon}
    """)
    reply = output(campaign, f"roll ash {weapon} 4 5 vs=5 damage=3")
    assert accuracy in reply
    assert f"damage: {damage}\n" in reply


def test_the_number_to_hit_is_initiative_or_a_better_shield():
    journey("""
        add npc Bandit
        refused roll bandit blade 4 4 on=ash
        roll ash initiative 4 4
        roll bandit blade 4 4 on=ash damage=2
        expect ash.hp 10
        add item ash.heavy-shield equipped=yes
        roll bandit blade 4 4 on=ash
        expect last.outcome failure
        expect bandit.hp 12
        end scene
        expect ash.initiative 0
    """)


def test_a_critical_doubles_the_damage_dice_which_may_come_late():
    journey("""
        add npc Bear hp=30 armor=2 initiative=8
        set ash type=attack mastered=blade
        roll ash blade 6 6 on=bear
        expect ash.owes damage
        refused pick ash damage=4
        pick ash damage=4,5
        expect last.damage 10
        expect bear.hp 22
    """)


def test_damage_is_never_negative():
    journey("""
        roll ash unarmed 4 4 on=bo vs=5 damage=1
        expect last.damage 0
        expect bo.hp 12
    """)


def test_an_unmastered_weapon_costs_hp_even_on_a_miss():
    journey("""
        set ash.mastered bow
        roll ash bow 1 2 vs=9
        expect ash.hp 12
        roll ash axe 1 2 vs=9
        expect ash.hp 11
    """)


def test_no_weapon_costs_hp_until_the_sheet_says_which_is_mastered():
    journey("""
        roll ash axe 1 2 vs=9
        expect ash.hp 12
    """)


def test_damage_to_a_foe_on_paper_is_taken_but_not_owed():
    journey("""
        roll ash blade 4 5 vs=7
        expect ash.owes none
        pick ash damage=3
        expect last.damage 3
    """)


def test_the_sheet_counts_hp_and_mp_left():
    campaign = journey("""
        harm ash 3
    """)
    assert "HP 9/12 left MP 12/12 left" in " ".join(output(campaign, "sheet ash").split())

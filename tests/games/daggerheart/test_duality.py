"""Action and reaction rolls, and the Hope and Fear that they give."""

import pytest

from tests.games.daggerheart.table import evening
from tests.ledgers import output


def test_a_critical_clears_one_stress():
    evening("""
        mark ash.stress 2
        roll ash action 1 1 vs=30
        expect ash.stress 1
    """)


def test_nothing_is_added_without_a_trait():
    evening("""
        roll ash action 7 4
        expect last.total 11
        roll ash action 7 4 trait=strength mod=-1
        expect last.total 12
    """)


def test_the_target_gives_the_difficulty_unless_vs_does():
    evening("""
        roll ash action 9 4 on=ogre
        expect last.outcome failure-hope
        roll ash action 9 4 on=ogre vs=13
        expect last.outcome success-hope
    """)


def test_a_difficulty_label_stands_for_its_number():
    evening("""
        roll ash action 12 7 vs=hard
        expect last.outcome failure-hope
        roll ash action 12 8 vs=hard
        expect last.outcome success-hope
    """)


def test_impossible_and_miscounted_faces_are_refused():
    evening("""
        refused roll ash action 13 4
        refused roll ash action 7
        refused roll ash action 7 4 3
        refused roll ash action 7 4 7 adv=1
    """)


def test_a_total_may_be_called_out_with_its_side():
    evening("""
        roll ash agility total=17 high=fear vs=13
        expect last.outcome success-fear
        expect gm.fear 4
        roll ash agility total=3 high=critical vs=13
        expect last.outcome critical
        expect ash.hope 3
    """)


def test_a_bare_total_owes_its_side():
    evening("""
        add countdown Tide type=progress
        roll ash agility total=17 vs=13 tick=tide
        expect ash.owes high
        expect ash.hope 2
        pick ash hope
        expect ash.hope 3
        expect tide.left 2
        expect ash.owes none
    """)


def test_faces_put_right_a_called_total():
    evening("""
        roll ash agility total=17 high=fear vs=13
        amend last 9 7
        expect last.outcome success-hope
        expect gm.fear 3
        expect ash.hope 3
    """)


def test_a_reroll_at_the_cap_takes_no_hope_that_was_never_gained():
    evening("""
        set ash.hope 6
        roll ash action 9 4 vs=10
        amend last 4 9
        expect ash.hope 6
        expect gm.fear 4
    """)


def test_a_reroll_under_the_cap_takes_the_hope_back():
    evening("""
        roll ash action 9 4 vs=10
        amend last 4 9
        expect ash.hope 2
    """)


def test_causes_of_advantage_cancel_one_for_one_and_leave_one_die():
    evening("""
        roll ash action 8 5 adv=2 dis=2
        expect last.total 13
        roll ash action 8 5 4 adv=1 dis=3
        expect last.total 9
    """)


def test_a_reaction_gives_nothing_and_ticks_nothing():
    evening("""
        add countdown Tide
        mark ash.stress
        roll ash reaction 4 9 vs=14
        expect last.outcome failure
        roll ash reaction 9 4
        expect last.outcome none
        roll ash reaction 2 2 vs=14
        expect last.outcome critical
        expect ash.hope 2
        expect ash.stress 1
        expect gm.fear 3
        expect tide.left 4
    """)


def test_the_reaction_switch_gives_resources_but_still_no_ticks():
    evening("""
        set rules.reaction-resources yes
        add countdown Tide
        mark ash.stress
        roll ash reaction 4 9 vs=13
        expect last.outcome success
        expect gm.fear 4
        roll ash reaction 9 4 vs=14
        roll ash reaction 2 2 vs=14
        expect ash.hope 4
        expect ash.stress 1
        expect tide.left 4
    """)


def test_a_group_action_adds_one_for_each_success_and_takes_one_for_each_failure():
    evening("""
        roll bryn reaction 2 3 vs=12 leader=ash
        roll ash reaction 7 4
        expect last.total 11
        roll ash action 7 4
        expect last.total 10
        roll bryn reaction 9 5 vs=12 leader=ash
        roll cyra reaction 1 1 vs=12 leader=ash
        roll ash action 7 4
        expect last.total 13
        expect ash.forward 0
        roll bryn reaction 9 5 leader=ash
        expect ash.forward 0
    """)


def test_a_weapon_lends_its_trait():
    evening("""
        set ash.sword.trait strength
        roll ash attack 7 4 with=sword
        expect last.total 13
    """)


def test_an_adversary_rolls_a_d20_against_evasion_and_gains_nothing():
    evening("""
        add countdown Tide
        roll ogre attack 8 on=ash mod=2
        expect last.outcome success
        roll ogre attack 7 on=ash mod=2
        expect last.outcome failure
        roll ogre attack 20 on=ash mod=-15
        expect last.outcome critical
        expect gm.fear 3
        expect tide.left 4
    """)


def test_an_adversary_keeps_the_higher_or_lower_of_two_d20s():
    evening("""
        roll ogre attack 4 15 on=ash adv=1
        expect last.total 15
        roll ogre attack 20 4 on=ash dis=1
        expect last.outcome failure
        refused roll ogre attack 15 on=ash adv=1
    """)


@pytest.mark.parametrize(
    ("roll", "outcome", "hope", "fear"),
    [
        ("1 1 vs=13", "critical", 3, 3),
        ("9 4 vs=13", "success-hope", 3, 3),
        ("4 9 vs=13", "success-fear", 2, 4),
        ("8 4 vs=13", "failure-hope", 3, 3),
        ("4 8 vs=13", "failure-fear", 2, 4),
        ("8 4", "hope", 3, 3),
        ("4 8", "fear", 2, 4),
    ],
)
def test_each_outcome_gives_its_resource(roll, outcome, hope, fear):
    evening(f"roll ash action {roll}\nexpect last.outcome {outcome}\nexpect ash.hope {hope}\nexpect gm.fear {fear}")


def test_one_roll_in_twelve_is_a_critical():
    assert "1/12" in output(evening(), "odds ash agility vs=13")

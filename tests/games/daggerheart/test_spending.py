"""What Hope, Fear and Stress buy."""

import pytest

from tests.games.daggerheart.table import evening
from tests.ledgers import played


def test_each_experience_costs_a_hope_and_adds_its_bonus():
    evening("""
        roll ash reaction 7 4 with=sailor,tracker
        expect last.total 16
        expect ash.hope 0
    """)


def test_an_experience_counts_once_and_only_for_its_owner():
    evening("""
        refused roll ash action 7 4 with=sailor,sailor
        refused roll bryn action 7 4 with=ash.sailor
    """)


def test_a_rolls_own_hope_pays_for_a_feature_but_not_for_its_experiences():
    evening("""
        set ash.hope 0
        refused roll ash action 7 4 with=sailor
        set ash.hope 2
        roll ash action 7 4
        use ash hope-feature
        expect ash.hope 0
    """)


def test_only_the_best_of_advantage_and_help_counts():
    evening("""
        roll ash action 8 5 6 2 3 adv=1 help=bryn,cyra
        expect last.total 19
        expect bryn.hope 1
        expect cyra.hope 1
    """)


def test_help_stacks_on_advantage_under_its_switch():
    evening("""
        set rules.help-stacks yes
        roll ash action 8 5 6 2 3 adv=1 help=bryn,cyra
        expect last.total 22
    """)


def test_help_does_not_cancel_disadvantage():
    evening("""
        roll ash action 8 5 6 2 dis=1 help=bryn
        expect last.total 9
    """)


def test_help_is_once_each_from_another_who_can_pay_and_only_on_an_action():
    evening("""
        refused roll ash action 8 5 2 3 help=bryn,bryn
        refused roll ash action 8 5 2 help=ash
        refused roll ash reaction 8 5 2 help=bryn
        refused roll ogre attack 8 2 help=bryn
        set bryn.hope 0
        refused roll ash action 8 5 2 help=bryn
    """)


def test_a_tag_team_uses_the_trait_and_experiences_of_the_roll_that_stands():
    evening("""
        set ash.hope 4
        roll ash tag-team 9 2 6 10 partner=bryn pick=bryn trait=agility with=sailor mod=1
        expect last.total 20
        expect ash.hope 0
        expect gm.fear 5
    """)


def test_a_critical_tag_team_gives_both_hope_and_clears_both_stress():
    evening("""
        set ash.hope 3
        mark all.stress 2
        roll ash tag-team 4 4 1 2 partner=bryn pick=ash vs=14
        expect ash.hope 1
        expect bryn.hope 3
        expect ash.stress 1
        expect bryn.stress 1
        expect cyra.stress 2
    """)


def test_the_starters_roll_stands_until_the_other_is_picked():
    evening("""
        set ash.hope 3
        roll ash tag-team 9 2 6 10 partner=bryn vs=14
        expect last.outcome failure-hope
        amend last pick=bryn
        expect last.outcome success-fear
        expect bryn.hope 2
    """)


def test_a_tag_team_is_two_characters_and_three_hope():
    evening("""
        refused roll ash tag-team 9 2 6 10 partner=bryn
        set ash.hope 6
        refused roll ash tag-team 9 2 6 10
        refused roll ash tag-team 9 2 6 10 partner=ash
        refused roll ash tag-team 9 2 6 10 partner=bryn,cyra
        refused roll ash tag-team 9 2 6 10 partner=bryn pick=cyra
    """)


def test_starting_a_tag_team_returns_with_the_next_session():
    evening("""
        set ash.hope 6
        roll ash tag-team 9 2 6 10 partner=bryn
        refused roll ash tag-team 9 2 6 10 partner=cyra
        end
        start
        roll ash tag-team 9 2 6 10 partner=cyra
    """)


def test_features_cost_what_is_printed():
    evening("""
        use ash hope-feature cost=2
        expect ash.hope 0
        use ash stress-feature
        use ash stress-feature cost=2
        expect ash.stress 3
    """)


def test_a_stress_cost_never_turns_into_hp_even_overruled():
    evening("""
        set ash.stress 5
        refused use ash stress-feature cost=2
        use ash stress-feature cost=2 --force
        expect ash.stress 6
        expect ash.hp 0
    """)


def test_an_adversarys_experience_costs_the_gm_a_fear():
    evening("""
        add experience ogre.brute
        roll ogre attack 8 on=ash with=brute
        expect last.total 10
        expect gm.fear 2
    """)


def test_fear_is_dealt_once_and_kept_between_sessions():
    evening("""
        spend gm.fear
        add pc Dov
        end
        start
        expect gm.fear 2
    """)


def test_gains_over_a_cap_are_lost():
    evening("""
        gain gm.fear 20
        gain ash.hope 20
        expect gm.fear 12
        expect ash.hope 6
    """)


@pytest.mark.parametrize("move", ["interrupt", "extra-move", "fear-feature", "adversary-experience"])
def test_the_gm_spends_fear_that_is_there(move):
    evening(f"use gm {move}\nexpect gm.fear 2\nrefused use gm {move} cost=3\nrefused use ash {move}")


def test_a_large_party_starts_the_gm_at_the_cap():
    played("daggerheart", *(f"add pc hero-{number}" for number in range(13)), "start\nexpect gm.fear 12")


def test_a_tag_team_on_a_target_ends_hidden_for_both():
    evening("""
        set ash.hope 3
        mark all.hidden
        roll ash tag-team 9 2 6 10 partner=bryn on=ogre
        expect ash.hidden no
        expect bryn.hidden no
        expect cyra.hidden yes
    """)

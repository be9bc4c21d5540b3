"""Levelling, domain cards and gold."""

import pytest

from tests.games.daggerheart.table import evening
from tests.ledgers import output


def test_a_level_takes_exactly_two_picks():
    evening("""
        refused advance ash
        refused advance ash pick=hp
        refused advance ash pick=hp,stress,evasion
        refused advance ogre pick=hp,stress
        advance ash pick=hp,evasion
        expect ash.hp.max 7
        expect ash.evasion 11
    """)


def test_a_new_tier_raises_proficiency_and_a_level_raises_each_threshold_once():
    evening("""
        set ash major.base=5 severe.base=11
        advance ash pick=hp,stress
        expect ash.proficiency 2
        advance ash pick=hp,stress
        expect ash.proficiency 2
        expect ash.major 8
        expect ash.severe 14
    """)


def test_slots_run_out_and_lower_tiers_stay_open():
    evening("""
        refused advance ash pick=evasion,evasion
        advance ash pick=hp,hp
        refused advance ash pick=hp,stress
        set ash.level 4
        advance ash pick=evasion,evasion
        expect ash.evasion 12
    """)


def test_raised_traits_are_marked_until_level_five_or_eight():
    evening("""
        advance ash pick=traits,hp traits=agility,strength
        expect ash.agility 2
        refused advance ash pick=traits,hp traits=agility,finesse
        refused advance ash pick=traits,hp traits=finesse
        refused advance ash pick=traits,traits traits=finesse,instinct,finesse,presence
        set ash.level 4
        advance ash pick=traits,hp traits=agility,finesse
        expect ash.agility 3
        expect ash.marked-traits agility,finesse
    """)


def test_two_different_experiences_rise():
    evening("""
        refused advance ash pick=experiences,hp experiences=sailor,sailor
        refused advance bryn pick=experiences,hp experiences=ash.sailor,ash.tracker
        advance ash pick=experiences,hp experiences=sailor,tracker
        expect ash.sailor.bonus 3
        expect ash.tracker.bonus 4
    """)


def test_the_greater_advancements_wait_for_tier_three():
    evening("""
        refused advance ash pick=proficiency
        refused advance ash pick=multiclass
        refused advance ash pick=subclass,hp
    """)


def test_proficiency_takes_both_picks_and_stops_at_six():
    evening("""
        add pc Dov level=5
        refused advance dov pick=proficiency,hp
        advance dov pick=proficiency
        expect dov.proficiency 4
        set dov level=8 proficiency=6
        refused advance dov pick=proficiency
    """)


def test_subclass_and_multiclass_bar_each_other_within_a_tier():
    evening("""
        set ash,bryn.level 4
        advance ash pick=subclass,hp
        refused advance ash pick=multiclass
        advance bryn pick=multiclass
        refused advance bryn pick=subclass,hp
        set ash,bryn.level 7
        advance ash pick=multiclass
        refused advance bryn pick=multiclass
        advance bryn pick=subclass,hp
    """)


def test_no_level_follows_the_tenth_and_no_slot_the_twelfth():
    evening("""
        set ash.level 10
        refused advance ash pick=hp,stress
        set bryn.hp.max 12
        refused advance bryn pick=hp,stress
    """)


def test_cards_go_up_to_the_level_or_half_of_it_from_a_multiclass():
    evening("""
        set ash.level 5
        refused add card ash.storm level=6
        refused add card ash.storm level=4 multiclass=yes
        add card ash.storm level=3 multiclass=yes
    """)


def test_five_cards_are_active_and_recalling_one_costs_stress_outside_a_rest():
    evening("""
        add card ash.one recall=1
        add card ash.two
        add card ash.three
        add card ash.four
        add card ash.five
        add card ash.six recall=2
        expect ash.six.vault yes
        refused use ash recall card=six
        use ash recall card=six vault=one
        expect ash.stress 2
        roll party short-rest 1
        use ash recall card=one vault=six
        expect ash.stress 2
        roll ash action 7 4
        use ash recall card=six vault=one
        expect ash.stress 4
    """)


def test_gold_makes_its_own_change_and_stops_at_one_chest():
    evening("""
        gain ash.handfuls 12
        expect ash.bags 1
        spend ash.handfuls 3
        expect ash.bags 0
        expect ash.handfuls 9
        refused spend ash.bags 1
        gain ash.bags 30
        expect ash.chests 1
    """)


@pytest.mark.parametrize(("level", "tier"), [(1, 1), (2, 2), (4, 2), (5, 3), (7, 3), (8, 4), (10, 4)])
def test_tier_and_starting_proficiency_follow_the_level(level, tier):
    evening(f"add pc Dov level={level}\nexpect dov.tier {tier}\nexpect dov.proficiency {tier}")


def test_an_extra_card_is_capped_by_the_tier_of_its_slot():
    campaign = evening("set ash.level 8")
    assert "extra domain card, of level 7" in output(campaign, "advance ash pick=card,hp tier=3")
    assert "extra domain card, of level 10" in output(campaign, "advance ash pick=card,hp")

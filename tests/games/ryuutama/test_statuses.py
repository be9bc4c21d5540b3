"""Condition, boosts, statuses and hazards."""

import pytest

from tests.games.ryuutama.party import journey


@pytest.mark.parametrize(
    ("hazard", "status", "strength"),
    [
        ("twisted-ankle", "injury", 4),
        ("rockfall-or-avalanche", "injury", 6),
        ("long-fall", "injury", 6),
        ("poisonous-plant", "poison", 4),
        ("food-poisoning", "poison", 4),
        ("snakebite", "poison", 6),
        ("cold", "sickness", 4),
        ("heatstroke", "sickness", 4),
        ("contagious-disease", "sickness", 6),
        ("insomnia", "exhaustion", 4),
        ("homesickness", "exhaustion", 6),
        ("walking-high", "muddled", 4),
        ("drunkenness", "muddled", 6),
    ],
)
def test_a_hazard_gives_its_status(hazard, status, strength):
    journey(f"""
        use gm {hazard} on=ash
        expect ash.{status} {strength}
        expect ash.statuses {status}
    """)


@pytest.mark.parametrize(
    ("status", "dice"),
    [
        ("injury", [6, 4, 6, 6]),
        ("poison", [4, 6, 6, 6]),
        ("sickness", [4, 4, 4, 4]),
        ("exhaustion", [6, 6, 6, 4]),
        ("muddled", [6, 6, 4, 6]),
        ("shock", [4, 4, 4, 4]),
    ],
)
def test_a_status_lowers_its_dice(status, dice):
    campaign = journey(f"""
        set ash.{status} 4
    """)
    table = campaign.now().table
    assert [table.get(f"ash.{stat}.die") for stat in ("str", "dex", "int", "spi")] == dice


def test_steps_are_summed_before_the_die_is_clamped():
    journey("""
        set ash str=12 boost=str
        expect ash.str.die 12
        set ash.poison 6
        expect ash.str.die 12
        set bo str=4 boost=str poison=6
        expect bo.str.die 4
    """)


def test_of_the_same_status_twice_the_stronger_stands():
    journey("""
        use gm snakebite on=ash
        use gm food-poisoning on=ash
        expect ash.poison 6
    """)


def test_condition_resists_a_hazard_unless_switched_off():
    journey("""
        set ash.condition 6
        use gm snakebite on=ash
        expect last.outcome resisted
        use gm snakebite on=all
        expect ash.poison 0
        expect bo.poison 6
        set rules.resist-hazards no
        use gm snakebite on=ash
        expect ash.poison 6
        expect ash.str.die 6
    """)


def test_a_hazard_needs_a_victim():
    journey("""
        refused use gm cold
        use ash cold
        expect ash.sickness 4
    """)


def test_a_tie_neither_cures_nor_resists_when_switched_off():
    journey("""
        set rules.ties-cure no
        set ash.injury 6
        roll ash condition 3 3
        expect ash.injury 6
        expect ash.dex.die 4
        use gm snakebite on=ash
        expect ash.poison 6
        roll ash condition 3 4
        expect ash.statuses none
    """)


def test_a_travel_critical_silences_a_status_until_the_next_morning():
    journey("""
        set ash condition=5 exhaustion=6
        roll ash travel 6 6
        expect ash.spi.die 6
        expect ash.exhaustion 6
        use party next-day
        refused roll ash condition 3 5
    """)


def test_a_travel_critical_earns_a_boost_only_from_nine():
    journey("""
        set ash.condition 9
        roll ash travel 6 6
        expect ash.owes boost
        pick ash int
        expect ash.int.die 8
        roll ash travel 6 6
        expect ash.condition 11
        expect ash.owes none
    """)


def test_the_condition_check_has_no_boost_and_ends_the_old_one():
    journey("""
        roll ash condition 5 5 pick=str
        refused roll ash condition 7 1
        roll ash condition 3 3
        expect ash.boost none
    """)


def test_an_unpicked_boost_ends_with_its_day():
    journey("""
        roll ash condition 5 5
        use party next-day
        expect ash.owes none
    """)


def test_a_pick_must_fit_the_condition():
    journey("""
        refused roll ash condition 3 3 pick=str
        refused roll ash condition 5 5 pick=injury
        roll ash condition 1 1
        expect bo.fumbles 1
        refused pick ash sickness
        refused pick ash str
        pick ash muddled
        expect ash.muddled 4
    """)


def test_in_a_party_roll_a_pick_goes_to_whoever_earns_one():
    journey("""
        roll all condition ash=5,5 bo=3,3 cyra=2,2 pick=dex
        expect ash.boost dex
        expect bo.boost none
    """)


def test_out_of_shape_follows_the_value_not_the_fumble():
    journey("""
        roll ash condition 1 1 mod=1
        expect ash.owes none
    """)


def test_setting_condition_cures_and_asks_nothing():
    journey("""
        set ash.poison 4
        set ash.condition 11
        expect ash.poison 4
        expect ash.owes none
    """)


def test_each_equipped_cursed_item_lowers_condition():
    journey("""
        add item ash.ring cursed=yes equipped=yes
        add item ash.mask cursed=yes equipped=yes
        add item ash.doll cursed=yes
        roll ash condition 3 4
        expect ash.condition 5
        roll ash sense 3 4
        expect last.total 7
    """)

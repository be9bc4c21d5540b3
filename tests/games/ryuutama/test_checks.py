"""Reading a check, and all that modifies one."""

import pytest

from tests.games.ryuutama.party import journey
from tests.ledgers import output


@pytest.mark.parametrize(
    ("check", "dice"),
    [
        ("hard-exercise", "STR 1 + DEX 2"),
        ("drinking", "STR 1 + SPI 2"),
        ("stealth", "DEX 1 + DEX 2"),
        ("perception", "DEX 1 + INT 2"),
        ("dodge", "DEX 1 + INT 2"),
        ("delicate-work", "DEX 1 + SPI 2"),
        ("negotiation", "INT 1 + SPI 2"),
        ("sense", "INT 1 + SPI 2"),
        ("job-knowledge", "INT 1 + INT 2"),
    ],
)
def test_a_named_check_rolls_its_own_two_stats(check, dice):
    campaign = journey("""
        set ash str=4 dex=6 int=8 spi=10
    """)
    assert dice in output(campaign, f"roll ash {check} 1 2")


def test_one_bare_stat_has_no_critical_or_fumble():
    journey("""
        roll ash str 6 vs=7
        expect last.outcome failure
        roll ash str 1 vs=1
        expect last.outcome success
        expect ash.fumbles 0
        refused roll ash str 3 3
    """)


def test_a_free_check_may_use_one_stat_twice():
    journey("""
        set ash.spi 8
        roll ash spi+spi 8 8 vs=30
        expect last.outcome critical
        refused roll ash check 3 3
    """)


def test_a_critical_reads_the_dice_actually_rolled():
    journey("""
        set ash poison=6 injury=6
        roll ash travel 4 4 vs=20
        expect last.outcome critical
    """)


def test_a_total_alone_is_never_a_critical_or_a_fumble():
    journey("""
        roll ash travel total=2
        expect last.outcome failure
        roll ash travel total=12
        expect last.outcome success
    """)


def test_a_total_may_be_negative():
    journey("""
        roll ash sense 1 2 mod=-5
        expect last.total -2
    """)


def test_a_fumble_pays_only_those_present():
    journey("""
        set session.absent bo
        set cyra.state dead
        roll ash sense 1 1
        expect ash.fumbles 1
        expect bo.fumbles 0
        expect cyra.fumbles 0
    """)


def test_an_npc_fumble_pays_nobody():
    journey("""
        add npc Wolf
        roll wolf stealth 1 1
        expect ash.fumbles 0
    """)


def test_concentration_costs_half_of_mp_rounded_up():
    journey("""
        set ash.mp 5
        roll ash sense 2 3 concentrate=mp
        expect last.total 6
        expect ash.mp 2
        set ash.mp 1
        roll ash sense 2 3 concentrate=mp
        expect ash.state fainted
        refused roll ash sense 2 3 concentrate=mp
    """)


def test_each_price_of_concentration_counts_once():
    journey("""
        set ash.fumbles 3
        roll ash sense 2 3 concentrate=fumble,fumble
        expect last.total 6
        roll ash sense 2 3 concentrate=fumble,mp
        expect last.total 7
        expect ash.fumbles 1
    """)


def test_nobody_concentrates_on_initiative():
    journey("""
        refused roll ash initiative 2 3 concentrate=mp
    """)


def test_support_needs_its_target_and_all_four_faces():
    journey("""
        roll ash camping 2 3 2 2 help=bo
        expect last.total 5
        set rules.support-target 4
        roll ash camping 2 3 2 2 help=bo
        expect last.total 6
        refused roll ash camping 2 3 help=bo
        refused roll ash condition 2 3 2 3 help=bo
    """)


def test_a_supporter_rolls_their_own_dice():
    journey("""
        set bo.int 4
        refused roll ash hunting 2 3 2 5 help=bo
        roll ash hunting 3 3 5 2 help=bo
        expect party.food 1
    """)


def test_a_supporter_who_fumbles_earns_the_points_and_costs_nothing():
    journey("""
        roll ash camping 3 3 1 1 help=bo
        expect last.total 6
        expect cyra.fumbles 1
    """)


def test_tally_rolls_for_the_supporter_too():
    campaign = journey("""
        roll ash camping help=bo
    """)
    assert "Bo's support" in output(campaign, "roll ash direction help=bo")


def test_travel_gear_helps_while_worn_where_it_suits():
    journey("""
        add item ash.boots suits=woods
        add item ash.cape suits=rain bonus=3 equipped=yes
        set party terrain=woods
        roll ash travel 4 5
        expect last.total 9
        set ash.boots.equipped yes
        set party.weather rain
        roll ash travel 4 5
        expect last.total 13
        roll ash direction 4 5
        expect last.total 9
    """)


def test_each_point_over_the_carrying_limit_is_a_penalty():
    journey("""
        add item ash.anvil size=11
        add item ash.cloak size=3 equipped=yes
        expect ash.load 11
        roll ash condition 4 5
        expect last.total 7
        gain ash.xp 100
        expect ash.load.max 10
        roll ash sense 4 5
        expect last.total 8
    """)


def test_only_death_bars_a_roll():
    journey("""
        harm ash 12
        roll ash sense 2 3
        set ash.state dead
        refused roll ash sense 2 3
        refused roll bo camping 2 3 2 3 help=ash
        refused roll gm sense 2 3
        refused roll party travel 2 3
    """)


def test_a_stat_is_a_die_size():
    journey("""
        refused set ash.str 7
        refused set ash.str 20
        refused gain ash.str
        add npc Giant str=20 dex=2 injury=4
        expect giant.str.die 20
        expect giant.dex.die 2
        set giant.poison 4
        expect giant.str.die 12
    """)

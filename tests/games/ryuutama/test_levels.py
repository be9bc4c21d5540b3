"""XP and what each level brings."""

import pytest

from tests.games.ryuutama.party import journey


@pytest.mark.parametrize(
    ("xp", "level"), [(100, 2), (600, 3), (1200, 4), (2000, 5), (3000, 6), (4200, 7), (5800, 8), (7500, 9), (10000, 10)]
)
def test_each_level_has_its_xp(xp, level):
    journey(f"""
        set ash.xp {xp}
        expect ash.level {level}
        clear ash.xp 1
        expect ash.level {level - 1}
    """)


def test_a_traveller_climbs_all_ten_levels():
    journey("""
        set ash class=farmer type=attack xp=10000
        expect ash.advances 9
        advance ash hp=3 stat=str
        refused advance ash hp=3 stat=str pick=woods
        refused advance ash hp=3 pick=poison
        advance ash hp=3 pick=woods
        advance ash hp=3 stat=str pick=poison
        refused advance ash mp=3 pick=farmer
        advance ash mp=3 pick=healer
        advance ash mp=3 stat=str pick=attack
        refused advance ash mp=3 pick=woods
        advance ash mp=3 pick=rain
        refused advance ash mp=3 stat=str
        advance ash mp=3 stat=dex
        advance ash mp=3 pick=winter
        advance ash mp=3 stat=spi
        refused advance ash mp=3
        expect ash.hp.max 29
        expect ash.mp.max 30
        expect ash.class farmer,healer
        expect ash.season winter
        expect ash.xp 10000
    """)


def test_a_stat_or_pick_left_out_is_owed():
    journey("""
        gain ash.xp 1200
        advance ash hp=3
        expect ash.hp.max 15
        expect ash.owes stat
        pick ash dex
        expect ash.dex 8
        advance ash mp=3
        advance ash mp=3
        expect ash.owes immunity,speciality,stat
        refused pick ash winter
        pick ash woods
        pick ash poison
        pick ash stat=int
        expect ash.owes none
        expect ash.speciality woods
        expect ash.immunity poison
        expect ash.int 8
    """)


def test_a_higher_maximum_heals_nothing():
    journey("""
        gain ash.xp 100
        advance ash hp=3 stat=str
        expect ash.hp.max 15
        expect ash.hp 12
    """)


def test_a_speciality_helps_against_its_terrain_or_weather():
    journey("""
        set ash.speciality woods,rain
        set party.terrain woods
        roll ash camping 3 4
        expect last.total 9
        set party.weather rain
        roll ash travel 3 4
        expect last.total 11
        roll ash drinking 3 4
        expect last.total 7
    """)


def test_immunity_keeps_a_status_off():
    journey("""
        set ash.immunity poison
        use gm snakebite on=ash
        expect ash.poison 0
    """)


def test_a_repeated_type_stacks():
    journey("""
        set ash.type technical,technical
        expect ash.load.max 15
        roll ash initiative 3 3
        expect last.total 8
    """)


def test_xp_is_never_spent():
    journey("""
        gain ash.xp 100
        refused spend ash.xp 50
    """)


def test_a_level_conflicts_with_taking_back_its_xp():
    journey("""
        gain ash.xp 100 label=award
        advance ash hp=3 stat=str
        refused revert @award
        revert @award --cascade
        expect ash.str 6
    """)

"""The journey day, from the lie of the land to the next morning."""

import pytest

from tests.games.ryuutama.party import journey
from tests.ledgers import output


@pytest.mark.parametrize(
    ("terrain", "target", "movement"),
    [
        ("grassland", 6, "1"),
        ("wasteland", 6, "1"),
        ("woods", 8, "1"),
        ("highlands", 8, "1"),
        ("rocky", 8, "1"),
        ("deep-forest", 10, "1/2"),
        ("swamp", 10, "1/2"),
        ("mountain", 10, "1/2"),
        ("desert", 12, "1/3"),
        ("jungle", 12, "1/3"),
        ("alpine", 14, "1/4"),
    ],
)
def test_terrain_sets_the_target_and_the_pace(terrain, target, movement):
    journey(f"""
        set party.terrain {terrain}
        expect party.target {target}
        expect party.movement {movement}
    """)


@pytest.mark.parametrize(
    ("weathers", "target"),
    [
        ("clear cloudy", 6),
        ("rain strong-wind fog hot cold", 7),
        ("hard-rain snow deep-fog darkness thunderstorm", 9),
        ("hurricane blizzard", 11),
    ],
)
def test_weather_adds_to_the_target(weathers, target):
    journey("\n".join(f"set party.weather {each}\nexpect party.target {target}" for each in weathers.split()))


def test_the_party_travels_in_one_entry():
    journey("""
        roll all travel ash=4,5 bo=2,3 cyra=1,1
        expect ash.hp 12
        expect bo.hp 6
        expect cyra.hp 3
        undo
        expect bo.hp 12
        expect cyra.hp 12
        expect all.fumbles 0
    """)


def test_a_failure_at_one_hp_leaves_none_and_a_good_camp_no_more():
    campaign = journey("""
        set ash.hp 1
        roll ash travel 1 2
        expect ash.state fainted
        roll bo camping 4 4
    """)
    assert "leaves Ash at 0 HP" in output(campaign, "use party next-day")
    assert campaign.now().table.get("ash.hp") == 0


def test_negative_hp_is_never_halved_or_doubled():
    journey("""
        set ash condition=7 hp=-4
        roll ash travel 1 2
        roll ash travel 1 1
        roll bo camping 4 4
        use party next-day
        expect ash.hp -4
        roll bo camping 1 2
        use party next-day
        expect ash.hp -2
    """)


def test_with_no_camp_nobody_recovers():
    journey("""
        set ash hp=3 mp=3
        use party next-day
        expect ash.hp 3
        expect ash.mp 3
    """)


def test_camp_rests_only_those_present():
    journey("""
        set all hp=3
        set session.absent bo
        roll ash camping 6 6
        use all next-day
        expect ash.hp 12
        expect bo.hp 3
        expect party.day 2
    """)


def test_a_good_night_counts_towards_a_cure():
    journey("""
        set ash.injury 6
        roll bo camping 6 6
        use party next-day
        roll ash condition 2 3
        expect ash.injury 0
    """)


def test_a_repeated_direction_or_camp_replaces_the_first():
    journey("""
        roll ash direction 1 2
        roll ash direction 1 2
        expect last.total 3
        expect party.movement 1/2
        roll bo direction 6 6
        expect party.movement 1
        roll ash camping 1 2
        roll ash camping 4 4
        expect party.camp success
        use party next-day
        roll ash direction 2 3
        expect last.total 5
    """)


def test_the_direction_bonus_never_stacks_and_no_fumble_earns_it():
    journey("""
        roll ash direction 1 2
        use party next-day
        roll ash direction 1 2
        use party next-day
        roll ash direction 1 1
        expect last.total 3
        use party next-day
        roll ash direction 1 2
        expect last.total 3
        expect party.distance 1
    """)


def test_the_direction_bonus_lasts_one_day():
    journey("""
        roll ash direction 1 2
        use party next-day
        use party next-day
        roll ash direction 2 3
        expect last.total 5
    """)


def test_direction_stays_the_mappers_until_they_die():
    journey("""
        set ash.role mapper
        refused roll bo direction 3 3
        set session.absent ash
        refused roll bo direction 3 3
        set ash.state dead
        roll bo direction 3 3
    """)


def test_a_critical_hunt_finds_something_and_a_fumbled_one_nothing():
    journey("""
        set party.terrain alpine
        roll ash hunting 6 6
        expect party.food 1
        expect party.water 1
        use party next-day
        roll ash hunting 1 1 mod=20
        expect party.food 1
        expect party.movement 1/8
    """)


def test_distance_is_exact():
    journey("""
        set party terrain=desert distance=1/2
        use party next-day
        expect party.distance 5/6
    """)


def test_status_lists_the_checks_left_with_todays_dice():
    campaign = journey("""
        set ash role=mapper class=minstrel
        roll all condition ash=5,5 bo=3,3 cyra=2,2 pick=int
        use gm snakebite on=cyra
        roll bo travel 3 4
        roll bo hunting 3 4
    """)
    status = output(campaign, "status")
    assert "travel (STR+DEX) Ash d6+d6+1, Cyra d4+d6\n" in status
    assert "direction (INT+INT) Ash d8+d8+1\n" in status
    assert "STR d6 · DEX d6 · INT d8 · SPI d6" in status
    assert "condition (" not in status
    assert "hunting (" not in status
    campaign.run("use party next-day")
    assert "condition (STR+SPI)" in output(campaign, "status")

"""Types and class skills."""

import pytest

from tests.games.ryuutama.party import journey


def test_a_type_raises_its_maximum():
    journey("""
        add pc Dov type=attack
        add pc Eli type=magic
        add pc Fay type=technical
        expect dov.hp 16
        expect eli.mp 16
        expect fay.load.max 12
        roll fay initiative 3 3
        expect fay.initiative 7
    """)


@pytest.mark.parametrize(
    ("trade", "check"),
    [
        ("minstrel", "travel"),
        ("minstrel", "direction"),
        ("minstrel", "camping"),
        ("farmer", "condition"),
        ("merchant", "negotiation"),
    ],
)
def test_a_passive_skill_adds_to_its_checks(trade, check):
    journey(f"""
        set ash.class {trade}
        roll ash {check} 3 4
        expect last.total 8
        roll ash hunting 3 4
        expect last.total 7
    """)


def test_a_farmer_carries_more():
    journey("""
        set ash.class farmer
        expect ash.load.max 12
    """)


def test_a_skill_needs_its_class():
    journey("""
        refused roll ash music 3 4
        roll ash music 3 4 --force
    """)


def test_music_costs_hp_and_helps_everyones_next_roll():
    journey("""
        set ash.class minstrel
        roll ash music 3 4
        expect ash.hp 11
        roll bo sense 3 4
        expect last.total 8
        roll bo sense 3 4
        expect last.total 7
        roll ash music 6 6
        expect all.bonus 3
        set ash.hp 0
        refused roll ash music 3 4
    """)


def test_fumbled_music_muddles_those_in_poor_condition():
    journey("""
        set ash class=minstrel condition=7
        set bo.condition 6
        roll ash music 1 1
        expect ash.muddled 0
        expect bo.muddled 6
    """)


def test_a_hunter_brings_food_once_a_day_and_misses_camp():
    journey("""
        set ash.class hunter
        roll ash class-hunting 4 5
        expect party.food 3
        expect party.water 0
        expect party.movement 1
        refused roll ash class-hunting 4 5
        refused roll ash camping 4 5
        refused roll bo camping 4 5 4 5 help=ash
        use party next-day
        roll ash camping 4 5
        refused roll ash class-hunting 4 5
    """)


def test_a_hunters_critical_is_delicious_and_a_fumble_hurts():
    journey("""
        set ash,bo class=hunter
        roll ash class-hunting 6 6
        expect party.food 6
        expect party.delicious 6
        roll bo class-hunting 1 1
        expect bo.injury 6
    """)


def test_healing_uses_a_herb_and_int_alone_in_combat():
    journey("""
        set ash.class healer
        set bo.hp 1
        refused roll ash healing 2 3 on=bo
        gain party.herbs 2
        refused roll ash healing 2 3
        roll ash healing 2 3 on=bo
        expect bo.hp 6
        roll ash healing 4 on=bo combat=yes
        expect bo.hp 10
        expect party.herbs 0
    """)


def test_healing_with_one_face_is_int_alone():
    journey("""
        set ash.class healer
        set bo.hp 1 label=hurt
        gain party.herbs
        refused roll ash healing 4 on=bo combat=no
        roll ash healing 4 on=bo label=salve
        expect bo.hp 5
        revert @hurt
        expect @salve.total 4
        undo
        amend @salve 4 3
        expect bo.hp 8
    """)


def test_first_aid_lifts_a_status_for_the_scene_and_weakens_it():
    journey("""
        set ash class=healer xp=100
        set bo poison=6 injury=4
        refused roll ash first-aid 3 3 on=bo
        roll ash first-aid 3 3 on=bo pick=poison
        expect bo.poison 4
        expect bo.str.die 6
        end scene
        expect bo.str.die 4
    """)


def test_first_aid_is_one_try_a_day_and_may_cure():
    journey("""
        set ash class=healer xp=2000
        set bo.injury 4
        refused roll ash first-aid 3 3 on=cyra
        roll ash first-aid 1 2 on=bo
        expect bo.injury 4
        refused roll ash first-aid 3 3 on=bo
        use party next-day
        roll ash first-aid 2 2 on=bo
        expect bo.statuses none
    """)


def test_herb_gathering_finds_one_or_three_or_poison():
    journey("""
        set ash.class healer
        roll ash herb-gathering 3 3
        expect party.herbs 1
        roll ash herb-gathering 6 6
        roll ash herb-gathering 1 2
        expect party.herbs 4
        roll ash herb-gathering 1 1
        expect ash.poison 6
    """)

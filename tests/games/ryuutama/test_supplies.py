"""Food, water and camp gear."""

from tests.games.ryuutama.party import journey
from tests.ledgers import output


def test_without_upkeep_nothing_is_eaten():
    journey("""
        gain party.fresh 2
        use party next-day
        expect party.food 2
        roll ash sense 3 3
        expect last.total 6
    """)


def test_upkeep_takes_double_water_in_the_desert():
    journey("""
        set rules.upkeep yes
        set party food=9 water=10
        use party next-day
        expect party.food 6
        expect party.water 7
        set party.terrain desert
        use party next-day
        expect party.water 1
    """)


def test_hunger_grows_by_the_day_until_a_full_days_supplies():
    journey("""
        set rules.upkeep yes
        set party food=2 water=20
        use party next-day
        expect ash.hunger 0
        use party next-day
        roll cyra sense 3 4
        expect last.total 5
        roll ash condition 3 4
        expect last.total 6
        gain party.food 3
        use party next-day
        expect all.hunger 0
    """)


def test_thirst_counts_as_going_short():
    journey("""
        set rules.upkeep yes
        set party food=9 water=2
        use party next-day
        expect bo.hunger 0
        expect cyra.hunger 1
    """)


def test_fresh_food_is_eaten_first_and_the_rest_spoils():
    journey("""
        set rules.upkeep yes
        gain party.food 4
        gain party.fresh 5
        expect party.food 9
        use party next-day
        expect party.food 4
        expect party.fresh 0
    """)


def test_delicious_food_helps_the_next_condition_check_alone():
    journey("""
        gain party.delicious 2
        use ash eat food=delicious
        use ash eat food=delicious
        refused use ash eat food=delicious
        expect party.food 0
        roll ash sense 3 3
        expect last.total 6
        roll ash condition 3 3
        expect last.total 7
        roll ash condition 3 3
        expect last.total 6
    """)


def test_disgusting_food_costs_mp_at_low_condition():
    journey("""
        gain party.disgusting 2
        set ash condition=3 mp=7
        set bo.condition 4
        use ash,bo eat
        expect ash.mp 3
        expect bo.mp 12
    """)


def test_upkeep_skips_whoever_has_eaten_and_applies_what_it_serves():
    journey("""
        set rules.upkeep yes
        set party food=2 water=9
        gain party.delicious 2
        use ash eat
        use party next-day
        expect party.food 1
        expect bo.bonus 0
        expect cyra.bonus 1
    """)


def test_an_arctic_tent_helps_any_camper_in_the_cold():
    journey("""
        add item bo.arctic-tent
        add item party.spare gear=arctic-tent
        roll ash camping 3 4
        expect last.total 7
        set party.weather cold
        roll ash camping 3 4
        expect last.total 9
    """)


def test_camp_gear_has_its_capacity():
    journey("""
        add item party.barrel
        add item party.tent
        add item party.large-tent
        add item ash.sleeping-bag
        expect party.beds 14
        expect party.barrels 15
    """)


def test_too_few_beds_are_pointed_out_but_left_to_the_gm():
    campaign = journey("""
        add item ash.sleeping-bag
    """)
    reply = output(campaign, "roll ash camping 3 4")
    assert "= 7 vs 6" in reply
    assert "sleeps 1 of 3" in reply

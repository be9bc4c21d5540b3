"""The days travelled, and the XP that the review suggests."""

import pytest

from tests.games.ryuutama.party import journey
from tests.ledgers import output


@pytest.mark.parametrize(
    ("terrain", "weather", "xp"),
    [
        ("woods", "rain", 100),
        ("swamp", "clear", 200),
        ("desert", "clear", 200),
        ("desert", "hot", 300),
        ("alpine", "cold", 300),
        ("jungle", "hurricane", 500),
    ],
)
def test_the_hardest_target_sets_the_first_part(terrain, weather, xp):
    campaign = journey(f"""
        set party terrain={terrain} weather={weather}
        roll ash travel 3 4 vs=2
        set party terrain=grassland weather=clear
        roll ash travel 3 4
    """)
    assert f"gain all.xp {xp}\n" in output(campaign, "review")


def test_benedictions_and_the_strongest_monster_are_added():
    campaign = journey("""
        use party next-day
        use gm benediction
        use gm benediction
        use party victory level=2
        add npc Wolf level=3
        add npc Dragon level=9
        harm wolf 12
        remove wolf
    """)
    assert "gain all.xp 230\n" in output(campaign, "review")


def test_the_review_lists_the_days_and_awards_nothing_itself():
    campaign = journey("""
        set party.terrain swamp
        roll ash camping 6 6
        use party next-day
        set party.terrain woods
        use party next-day
        roll ash condition 3 3
        end
        expect ash.xp 0
    """)
    review = output(campaign, "review")
    assert "2 days travelled, covering 3/2 marches (about 45 km)" in review
    assert "Day 1: swamp, clear; movement 1/2; camp critical" in review
    assert "Day 3 is under way" in review


def test_an_award_closes_the_question_and_opens_the_level():
    campaign = journey("""
        use party next-day
        gain all.xp 100
    """)
    review = output(campaign, "review")
    assert "gain all.xp" not in review
    assert "Ash reaches level 2. How are its 3 points shared?" in review


def test_after_the_end_an_absentee_still_earns_nothing():
    campaign = journey("""
        end
        start absent=bo
        use party next-day
        end
    """)
    assert "gain ash,cyra.xp 100" in output(campaign, "review")
    campaign.run("gain ash,cyra.xp 100")


def test_an_absence_set_by_hand_counts_after_the_end():
    campaign = journey("""
        end
        start absent=bo
        set session.absent cyra
        use party next-day
        end
    """)
    assert "gain ash,bo.xp 100" in output(campaign, "review")


def test_an_earlier_session_keeps_its_own_days():
    campaign = journey("""
        use party next-day
        end
        start
        set party.terrain alpine
        use party next-day
        use party next-day
    """)
    assert "1 day travelled" in output(campaign, "review 1")
    assert "journey has covered 3/2 marches" in output(campaign, "review")


def test_a_session_in_town_suggests_nothing():
    campaign = journey("""
        roll ash drinking 3 4 vs=8
    """)
    assert "Award" not in output(campaign, "review")

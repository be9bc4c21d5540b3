"""Rests and downtime moves."""

import pytest

from tests.games.daggerheart.table import evening


def test_those_present_get_two_downtime_moves_and_may_repeat_one():
    evening("""
        end
        start absent=cyra
        refused use ash prepare
        roll party short-rest 1
        expect cyra.downtime 0
        use ash prepare
        use ash prepare
        expect ash.hope 4
        refused use ash prepare
    """)


def test_a_rest_is_the_whole_partys():
    evening("""
        refused roll ash short-rest 2
        refused roll all short-rest
    """)


def test_a_long_rests_fear_counts_the_living_characters():
    evening("""
        set cyra.state dead
        roll party long-rest 4
        expect gm.fear 9
    """)


def test_an_interrupted_short_rest_gives_nothing():
    evening("""
        roll party short-rest 3
        amend last interrupted=yes
        expect gm.fear 3
        expect ash.downtime 0
        expect party.short-rests 0
    """)


def test_an_interrupted_long_rest_counts_as_short():
    evening("""
        roll party long-rest 3 interrupted=yes
        expect gm.fear 6
        expect party.short-rests 1
        refused use ash tend-wounds
    """)


def test_an_ally_can_be_tended_or_repaired_but_not_calmed():
    evening("""
        set bryn armor.max=3 armor=3 hp=6
        roll bryn avoid-death 9
        roll party short-rest 1
        refused roll ash clear-stress 1 on=bryn
        roll ash tend-wounds 1 on=bryn
        roll ash repair-armor 1 on=bryn
        expect bryn.hp 4
        expect bryn.armor 1
        expect bryn.state ok
        expect bryn.downtime 2
    """)


def test_preparing_together_gives_two_each_and_spends_each_a_move():
    evening("""
        roll party short-rest 1
        use all prepare
        expect all.hope 4
        use ash prepare partner=bryn
        expect bryn.hope 6
        refused use cyra prepare partner=bryn
    """)


def test_a_project_advances_by_itself_or_by_a_roll_on_a_long_rest():
    evening("""
        add countdown Boat size=8 type=progress
        roll party long-rest 1
        use ash project tick=boat
        expect boat.left 7
        roll ash project 9 5 vs=12 tick=boat
        expect boat.left 5
        expect ash.hope 3
        expect ash.downtime 0
    """)


def test_limited_uses_return_with_their_rest_or_session():
    evening("""
        add feature ash.dash
        add feature ash.rage per=long-rest uses=2
        add feature ash.rally per=session
        spend ash.dash
        refused spend ash.dash
        use ash stress-feature feature=rage
        spend ash.rally
        roll party short-rest 1
        expect ash.dash 1
        expect ash.rage 1
        roll party long-rest 1
        expect ash.rage 2
        end
        expect ash.rally 0
        start
        expect ash.rally 1
    """)


@pytest.mark.parametrize(
    ("move", "track"), [("tend-wounds", "hp"), ("clear-stress", "stress"), ("repair-armor", "armor")]
)
def test_a_short_rest_clears_a_d4_and_the_tier_and_a_long_one_all(move, track):
    evening(f"""
        set ash level=4 {track}.max=9 {track}=8
        roll party short-rest 1
        refused use ash {move}
        roll ash {move} 3
        expect ash.{track} 3
        roll party long-rest 1
        refused roll ash {move} 3
        use ash {move}
        expect ash.{track} 0
    """)

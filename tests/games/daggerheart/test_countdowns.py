"""Countdowns."""

import pytest

from tests.games.daggerheart.table import evening
from tests.ledgers import output


def test_only_standard_countdowns_move_unnamed():
    evening("""
        add countdown Tide
        add countdown Escape type=progress
        add countdown War type=long-term
        roll ash action 9 5 vs=10
        expect tide.left 3
        expect escape.left 4
        expect war.left 4
    """)


def test_with_no_difficulty_only_a_critical_makes_progress():
    campaign = evening("add countdown Escape type=progress size=6")
    assert "tick= did nothing" in output(campaign, "roll ash action 9 5 tick=escape")
    assert campaign.now().table.get("escape.left") == 6
    campaign.run("amend last vs=10")
    assert campaign.now().table.get("escape.left") == 4
    campaign.run("roll ash action 3 3 tick=escape")
    assert campaign.now().table.get("escape.left") == 1


def test_a_long_rest_may_tick_one_long_term_countdown():
    evening("""
        add countdown War type=long-term
        add countdown Plague type=long-term
        add countdown Tide
        refused roll ash action 9 5 vs=10 tick=war
        refused roll party long-rest 1 tick=war,plague
        refused roll party long-rest 1 tick=tide
        roll party long-rest 1 tick=war
        expect war.left 3
        expect plague.left 4
        expect tide.left 4
    """)


def test_a_loop_starts_again_and_may_grow_or_shrink():
    evening("""
        add countdown Steady size=2 loop=yes
        add countdown Growing size=2 loop=yes step=1
        add countdown Shrinking size=2 loop=yes step=-1
        roll ash action 9 5
        roll ash action 9 5
        expect steady.left 2
        expect growing.left 3
        expect shrinking.left 1
        roll ash action 9 5
        expect shrinking.left 0
    """)


def test_a_linked_pair_moves_when_either_is_named():
    evening("""
        add countdown Escape type=progress
        add countdown Caught type=consequence link=escape
        roll ash action 5 9 vs=10 tick=escape
        roll ash action 5 9 vs=10 tick=caught
        expect escape.left 2
        expect caught.left 2
    """)


@pytest.mark.parametrize(
    ("faces", "progress", "consequence"), [("2 2", 3, 0), ("9 5", 2, 0), ("5 9", 1, 1), ("5 2", 0, 2), ("2 5", 0, 3)]
)
def test_progress_and_consequence_follow_the_outcome(faces, progress, consequence):
    evening(f"""
        add countdown Escape type=progress
        add countdown Caught type=consequence
        roll ash action {faces} vs=10 tick=escape,caught
        expect escape.left {4 - progress}
        expect caught.left {4 - consequence}
    """)


def test_a_countdown_fires_once_whether_ticked_by_hand_or_by_a_roll():
    campaign = evening("add countdown Tide size=1\nadd countdown Bell size=2")
    assert "Tide fires" in output(campaign, "roll ash action 9 5")
    assert "Bell fires" in output(campaign, "clear bell")
    assert "fires" not in output(campaign, "roll ash action 9 5")


def test_a_random_start_is_rolled_once():
    campaign = evening("gain ash.hope label=gift")
    campaign.dice = lambda sides: 5
    campaign.run("add countdown Tide random=d6+2")
    campaign.dice = lambda sides: 1
    campaign.run("revert @gift")
    assert output(campaign, "get tide.left") == "7\n"

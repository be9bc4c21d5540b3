"""A Perilous Journey's rolls share one bill for the rations."""

import pytest

from tests.games.dungeon_world.party import table

PACKED = "gain all rations 10"


def test_a_good_quartermaster_saves_each_traveller_a_ration():
    table(
        "gain all rations 10; roll ash journey 5 5 pick=quartermaster days=4; expect all.rations 7",
        "roll ash journey 3 4 pick=quartermaster days=4; expect all.rations 3",
    )


@pytest.mark.parametrize(
    "rolls",
    [
        "roll ash journey 5 5 pick=quartermaster days=4; roll bram journey 4 4 pick=scout days=4",
        "roll ash journey 5 5 pick=quartermaster; roll bram journey 4 4 pick=scout days=4",
        "roll bram journey 4 4 pick=scout days=4; roll ash journey 5 5 pick=quartermaster days=4",
        "roll bram journey 4 4 pick=scout days=4; roll ash journey 5 5 pick=quartermaster",
        "roll ash journey 5 5 days=4; pick ash quartermaster",
        "roll ash journey 4 4 days=3; roll bram journey 4 4 days=3",
        "roll all journey ash=4,4 bram=4,4 days=3",
    ],
)
def test_rations_are_taken_once_whichever_rolls_give_the_days(rolls):
    table(PACKED, rolls, "expect all.rations 7")


@pytest.mark.parametrize(
    "second",
    [
        "roll ash journey 4 4 pick=trailblazer days=2",
        "roll ash journey 4 4 days=2",
        "roll bram journey 4 4 pick=quartermaster days=2",
        "use all camp when=fed; roll bram journey 4 4 pick=scout days=2",
        "end scene; roll bram journey 4 4 pick=scout days=2",
    ],
)
def test_the_next_journey_is_paid_for_in_full(second):
    table(PACKED, "roll ash journey 5 5 pick=quartermaster days=2", second, "expect all.rations 7")


def test_the_saving_hands_back_only_what_was_paid():
    table(
        "set ash rations 4; set bram rations 2; roll bram journey 4 4 pick=scout days=4",
        "roll ash journey 5 5 pick=quartermaster; expect ash.rations 1; expect bram.rations 0",
    )


def test_reverting_the_roll_that_paid_leaves_the_bill_to_the_other():
    table(
        PACKED,
        "roll ash journey 5 5 pick=quartermaster days=4 label=first; roll bram journey 4 4 pick=scout days=4",
        "revert @first; expect all.rations 6",
    )

import random

import pytest

from ledger import Campaign, NotUnderstood, Refused
from projections import get
from tests.ledgers import played


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("d6 4", 4),
        ("2d6+1 3 4", 8),
        ("2D6 + -1 3 4", 6),
        ("2d6 - 1 3 4", 6),
        ("2d6−1 3,4", 6),
        ("d8+d6-d4+2 8 6 3", 13),
        ("4d6kh3 1 4 5 6", 15),
        ("2d20kl 17 3", 3),
        ("2d20kh+5 17 3", 22),
        ("d% 100", 100),
        ("4dF -1 -1 0 1", -1),
        ("4dF+2 -1 1 1 1", 4),
        ("2d6! 6 6 2 3", 17),
        ("2d6!kh1 6 2 5", 8),
        ("2d6 3 4 mod=-2", 5),
        ("2d6+1 total=9", 9),
    ],
)
def test_notation_adds_up(typed, total):
    assert get(played("root", f"add pc ash\nroll ash {typed}").now(), "last.total") == total


@pytest.mark.parametrize("typed", ["2d6 3", "2d6 3 4 5", "2d6 3 7", "d% 0", "dF 2", "d6! 6", "2d6 3 4 total=7"])
def test_impossible_or_miscounted_faces_are_refused(typed):
    with pytest.raises(Refused):
        played("root").run(f"roll {typed}")


@pytest.mark.parametrize(
    "typed", ["1001d6", "500d6+501d4", "0d6", "d0", "2d6kh3", "d1!", "2d6+", "2d6x", "d" + "9" * 30]
)
def test_bad_notation_is_not_understood(typed):
    with pytest.raises(NotUnderstood):
        played("root").run(f"roll {typed}")


def test_a_thousand_dice_are_allowed_but_explosions_stop_there():
    campaign = played("root")
    campaign.dice = lambda sides: sides
    campaign.run("roll 1000d6")
    assert get(campaign.now(), "last.total") == 6000
    with pytest.raises(Refused, match="limit"):
        campaign.run("roll d6!")


@pytest.mark.parametrize(("dice", "totals"), [("d6", range(1, 7)), ("dF", range(-1, 2)), ("d%", range(1, 101))])
def test_tally_rolls_every_face_and_no_other(dice, totals):
    events = played("root").run(f"roll 1000{dice}").written[0].entry.events
    assert {face.value for face in events[0].faces} == set(totals)
    assert not events[0].physical


def test_tallys_own_dice_ignore_the_global_seed():
    def faces():
        random.seed(1)
        return Campaign.in_memory("root").run("roll 40d20").written[0].entry.events[0].faces

    assert faces() != faces()


def test_a_total_is_final_and_still_uses_up_the_forward():
    played(
        "root",
        """
        add pc ash charm=2
        gain ash forward 1
        roll ash persuade total=9
        expect last.total 9
        expect last.outcome weak
        expect ash.forward 0
        """,
    )


def test_a_party_rolls_in_one_entry():
    campaign = played("root", "add pc ash\nadd pc bo luck=1")
    events = campaign.run("roll all trust ash=4,5 bo=2,6").written[0].entry.events
    assert [(event.who, event.total) for event in events] == [("ash", 9), ("bo", 9)]

import pytest

from tests.games.fantasypunk.table import play
from tests.ledgers import output

# Each move's Approach, and its options with how many a critical, a solid and a messy hit pick.
MOVES = {
    "song-of-silence": ("kind", "", (0, 0, 0)),
    "well-of-wisdom": ("kind", "", (0, 0, 0)),
    "repel": ("brave", "drive-back hurt seize unbalance", (2, 1, 0)),
    "defy-your-predicament": ("brave", "surprise-ally desperate-opening inner-strength luck", (1, 1, 1)),
    "i-know-a-guy": ("curious", "favour-first costly ill-suited untrustworthy", (1, 1, 2)),
    "scrutinize": ("curious", "go-unnoticed find-something find-a-route", (1, 1, 1)),
    "birdwatcher": ("cautious", "", (0, 0, 0)),
    "infiltrate": ("cautious", "", (0, 0, 0)),
    "invoke-the-old-powers": ("insightful", "calm-the-elements natures-aid sign", (1, 1, 1)),
    "avert": ("insightful", "how-to-improve worst-threat distant-glimpse", (1, 1, 1)),
}


@pytest.mark.parametrize("move", MOVES)
def test_each_brings_its_approach_and_its_picks(move):
    approach, words, counts = MOVES[move]
    options, lines = words.split(), [f"add pc Dov striving={approach}"]
    for faces, count in zip(("6 6", "5 5", "3 3", "1 1"), (*counts, 0), strict=True):
        roll = f"roll dov {move} {faces} on=ferryman"
        lines += [f"refused {roll} pick={','.join(options[: count + 1])}"] * bool(options)
        lines += [roll + f" pick={','.join(options[-count:])}" * bool(count)]
        lines += [f"expect dov.owes {'shortcoming' if faces == '3 3' and move != 'i-know-a-guy' else 'none'}", "undo"]
    lines += [
        f"roll dov {move} 6 6",
        f"expect last.outcome {'critical' if move in ('repel', 'birdwatcher') else 'solid'}",
    ]
    assert list(play(*lines).now().table.game.moves[move].options) == options


@pytest.mark.parametrize("answers", [["delay", "find-a-route"], ["find-a-route", "delay"], ["find-a-route delay"]])
def test_an_option_and_a_shortcoming_are_owed_apart_and_paid_in_any_order(answers):
    play(
        "roll cyra scrutinize 4 4",
        "expect cyra.owes option,shortcoming",
        *(f"pick cyra {answer}" for answer in answers),
        "expect cyra.owes none",
        "expect cyra.shortcoming delay",
    )


def test_both_can_be_picked_on_the_roll():
    play("roll cyra scrutinize 4 4 pick=delay,go-unnoticed", "expect cyra.owes none", "expect cyra.shortcoming delay")


def test_a_contact_brings_two_picks_in_place_of_a_shortcoming():
    play("""
        refused roll cyra i-know-a-guy 4 4 pick=costly,delay
        roll cyra i-know-a-guy 4 4 pick=costly
        expect cyra.owes option
        pick cyra ill-suited
        expect cyra.owes none
    """)


def test_a_solid_song_alleviates_the_others_burden():
    play("""
        roll bryn song-of-silence 5 5 on=ash.lantern
        expect ash.lantern.weight 2
        refused roll bryn song-of-silence 5 5 on=bryn.oath
        roll bryn song-of-silence 5 5 on=ash
        expect bryn.owes burden
        pick bryn lantern
        expect ash.lantern.weight 1
        expect bryn.forward no
    """)


def test_a_messy_song_gives_forward_and_a_missed_one_nothing_to_brace_for():
    campaign = play("""
        roll bryn song-of-silence 4 4 on=ash.lantern
        expect bryn.forward yes
        expect ash.lantern.weight 3
    """)
    assert "Brace" not in output(campaign, "roll bryn song-of-silence 1 1 1")
    assert "Brace" in output(campaign, "roll bryn well-of-wisdom 1 1")


def test_the_well_of_wisdom_gives_forward_to_the_other_or_to_you():
    play("""
        roll bryn well-of-wisdom 4 4 on=ash
        expect all.forward no
        roll bryn well-of-wisdom 5 5 on=ash
        expect ash.forward yes
        expect bryn.forward no
        roll bryn well-of-wisdom 5 5
        expect bryn.forward yes
    """)


def test_a_birdwatcher_takes_forward_on_a_critical_and_braces_only_on_a_miss():
    campaign = play("""
        roll cyra birdwatcher 6 5 true=2
        expect cyra.forward no
        roll cyra birdwatcher 6 6 true=2
        expect cyra.forward yes
    """)
    assert "Brace" not in output(campaign, "roll cyra birdwatcher 4 4")


def test_a_move_that_is_not_on_the_sheet_is_pointed_out_but_allowed():
    assert "isn't among" in output(play("set ash.moves avert"), "roll ash repel 5 5")

from projections import log
from tests.ledgers import output, played, tally


def test_undo_restores_the_recorded_value_not_the_arithmetic():
    played("root", "add pc ash injury=1\nclear ash injury 3\nundo\nexpect ash.injury 1")


def test_the_stacks_work_like_an_editors():
    played(
        "root",
        """
        refused undo
        add pc ash
        refused redo
        mark ash injury
        mark ash injury
        mark ash injury
        undo 2
        expect ash.injury 1
        refused redo 3
        redo
        expect ash.injury 2
        undo
        redo 2
        expect ash.injury 3
        undo
        mark ash depletion
        refused redo
        undo 3
        expect ash.injury 0
        refused undo 2
        """,
    )


def test_undo_3_writes_three_entries_and_says_what_it_took_back():
    campaign = played("root", "add pc ash\nmark ash injury\nmark ash depletion 2\nclear ash exhaustion")
    told = output(campaign, "undo 3")
    assert told.startswith("#6 Undid #5: Ash clears exhaustion\n#7 Undid #4: Ash marks 2 depletion\n")
    assert "Ash · depletion 2 → 0\n#8 Undid #3" in told
    assert [line.status for line in log(campaign.now(), everything=True).entries][2:5] == ["undone"] * 3


def test_the_stacks_outlive_the_process():
    for line in ("new w --game root", "add pc ash", "mark ash injury 2", "undo", "redo", "undo"):
        assert tally(line).status == 0
    assert tally("get ash.injury").out == "0\n"
    assert tally("redo").out.startswith("#7 Redid #3: Ash marks 2 injury")


def test_strike_is_on_neither_stack():
    played(
        "root",
        """
        add pc ash
        note "x" label=n
        mark ash injury
        undo
        strike @n
        redo
        expect ash.injury 1
        undo
        expect ash.injury 0
        """,
    )

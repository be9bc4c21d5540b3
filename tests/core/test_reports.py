"""Odds, statistics, the recap and the plots."""

import pytest

from ledger import Refused
from projections import odds, recap, stats
from projections.plots import plots
from projections.statistics import chi_squared_tail
from tests.ledgers import output, played


@pytest.mark.parametrize(
    ("game", "setup", "words", "chances"),
    [
        (
            "root",
            "add pc ash charm=1\ngain ash forward 1",
            "ash persuade",
            {"strong": "5/12", "weak": "5/12", "miss": "1/6"},
        ),
        (
            "dungeon-world",
            "add pc ash strength=16\nmark ash weak",
            "ash hack",
            {"strong": "5/18", "weak": "4/9", "miss": "5/18"},
        ),
        ("daggerheart", "add pc ash", "ash agility", {"critical": "1/12", "hope": "11/24", "fear": "11/24"}),
        (
            "fantasypunk",
            "add pc ash striving=brave",
            "ash brave",
            {"critical": "1/36", "solid": "5/36", "messy": "5/9", "miss": "5/18"},
        ),
        (
            "ryuutama",
            "add pc ash",
            "ash travel",
            {"critical": "1/36", "success": "25/36", "failure": "1/4", "fumble": "1/36"},
        ),
        # The supporter succeeds 5 times in 6, and then 29 rolls of 36 succeed in place of 25.
        (
            "ryuutama",
            "add pc ash\nadd pc bo",
            "ash camping help=bo",
            {"critical": "1/36", "success": "85/108", "failure": "17/108", "fumble": "1/36"},
        ),
        ("root", "add pc ash", "ash 2d4kh-1", {"0": "1/16", "1": "3/16", "2": "5/16", "3": "7/16"}),
    ],
)
def test_odds_are_exact_with_todays_modifiers(game, setup, words, chances):
    campaign = played(game, setup)
    before = campaign.now().head
    assert {each.outcome: each.exact for each in odds(campaign.now(), words).chances} == chances
    assert campaign.now().head == before


def test_odds_mention_a_refusal_and_refuse_what_cannot_be_counted():
    moment = played("root", "add pc ash").now()
    assert odds(moment, "ash attempt feat=sneak").caveat
    for words in ("ash 900d100", "ash d6!", "ash persuade 4 3"):
        with pytest.raises(Refused):
            odds(moment, words)


def test_stats_set_outcomes_beside_what_the_dice_should_give():
    campaign = played(
        "root",
        "add pc ash\nadd pc bo\nadd pc cy",
        "roll ash trust 6 6\nroll ash trust total=3\nroll ash trust 3 4\nroll bo wreck 1 1\nroll bo trust 1 2\nundo",
    )
    found = stats(campaign.now())
    assert found.by_character[0].outcomes == {"strong": 1, "weak": 1, "miss": 1}
    assert found.by_character[0].expected == {"strong": 0.5, "weak": 1.25, "miss": 1.25}
    assert [(each.who, each.share) for each in found.spotlight] == [("ash", 0.75), ("bo", 0.25), ("cy", 0)]
    assert [(each.faces, each.verdict) for each in found.fairness] == [(6, "too few")]
    assert "too few" in output(campaign, "stats")


@pytest.mark.parametrize(("faces", "verdict"), [("1 2 3 4 5 6", "fair"), ("6 6 6 6 5 1", "suspicious")])
def test_fairness_tells_a_loaded_die(faces, verdict):
    assert stats(played("root", f"roll 6d6 {faces}\n" * 10).now()).fairness[0].verdict == verdict


@pytest.mark.parametrize(
    ("statistic", "degrees", "tail"), [(11.070, 5, 0.05), (9.210, 2, 0.01), (3.841, 1, 0.05), (18.338, 19, 0.5)]
)
def test_the_chi_squared_tail_matches_the_tables(statistic, degrees, tail):
    assert chi_squared_tail(statistic, degrees) == pytest.approx(tail, abs=1e-3)


EVENINGS = """
    add pc ash drives=justice
    add pc bo
    start
    note "The miller walks free"
    propose ash "Burn the toll book"
    agree bo
    settle
    mark ash injury 2
    fulfil ash justice
    end
    start
    clear ash injury
"""


def test_the_recap_tells_one_session_and_by_default_the_latest():
    moment = played("root", EVENINGS).now()
    first = recap(moment, 1)
    assert first.sections["The story"] == [
        "The miller walks free",
        "Everyone took up Ash's proposal: “Burn the toll book”.",
    ]
    assert first.sections["Growth"] == ["Ash fulfilled Justice."]
    assert first.sections["What changed"] == ["Ash now has 2 injury marked."]
    assert (recap(moment).session, recap(moment).open, list(recap(moment).sections)) == (2, True, ["What changed"])


def test_plots_follow_what_moved():
    found = plots(played("root", EVENINGS).now())
    plot = next(plot for plot in found.plots if plot.title == "Injury marked")
    assert [series.points for series in plot.series] == [[(0, 0), (6, 2), (10, 1)], [(0, 0)]]
    assert (found.sessions, plot.hi) == ({1: 0, 2: 8}, 4)


@pytest.mark.parametrize("columns", [1, 50])
def test_one_long_value_pads_no_other_row(columns):
    wide = ", ".join([f"iif(n = 1, printf('%.{4000 // columns}c', 'x'), '') as v"] * columns)
    rows = "with recursive c(n) as (select 1 union all select n + 1 from c limit 2000)"
    assert len(output(played("root"), f'sql "{rows} select {wide}, n from c"')) < 2000 * (10 + 2 * columns) + 9000

"""What a correction says of the rolls that it reached over, and what `audit` finds afterwards."""

import pytest

from ledger.games import GAMES
from projections import audit
from tests.ledgers import ROOT, output, played


def found(campaign, kind, session=None):
    return [(each.entry, each.fix) for each in audit(campaign.now(), session).findings if each.kind == kind]


def test_a_correction_from_long_ago_has_a_short_reply():
    rolls = "\n".join(f"roll ash persuade 3 {3 if index % 4 else 4} mod=0" for index in range(400))
    campaign = played("root", "add pc Ash\nstart\nset ash.charm 1 label=charm", rolls)
    lines = [line.strip() for line in output(campaign, "revert charm").splitlines()]
    assert len(lines) < 15 and lines[1] == "Ash · charm 1 → 0"
    assert (
        "Ash's Persuade an NPC at #404 stands as the table heard it (7, weak); it would have come to 6, miss." in lines
    )
    assert "295 earlier rolls would have fallen differently too; audit lists them." in lines
    assert "100 later rolls would have had another total, but the same outcome." in lines
    assert lines[-1] == "To have #404 fall that way: tally amend 404 --rework"
    assert len(found(campaign, "would-differ")) == 300 and len(output(campaign, "audit").splitlines()) < 900


def test_a_long_cascade_is_counted():
    campaign = played("root", "add pc Ash label=ash", "add pc Bo", *["mark ash coin 1"] * 50)
    reply = output(campaign, "revert ash --cascade")
    assert len(reply.splitlines()) < 12 and "And 45 earlier entries reverted too" in reply


@pytest.mark.parametrize("way_out", ["amend 5 --rework", "undo", "restore 4"])
def test_audit_remembers_a_roll_that_would_differ_until_it_no_longer_would(way_out):
    campaign = played(
        "root", "add pc Ash\nstart\nset ash.charm 1\nroll ash persuade 3 3\nroll ash persuade 6 6\nrevert 4"
    )
    assert found(campaign, "would-differ") == found(campaign, "would-differ", 1) == [(5, "amend 5 --rework")]
    campaign.run(way_out)
    assert found(campaign, "would-differ") == []


def test_a_late_entry_reaches_over_rolls_too_and_help_is_counted():
    script = "add pc Ash\nadd pc Bo\nstart\nroll ash persuade 4 4\nuse bo help on=ash\nset ash.charm 1 before=5"
    (finding,) = audit(played("root", script).now()).findings
    assert "(9, weak); it would have come to 10, strong" in finding.text


@pytest.mark.parametrize("game", GAMES)
def test_the_example_evenings_have_nothing_of_either_kind(game):
    campaign = played(game, (ROOT / "examples" / f"{game}.play").read_text("utf-8"))
    assert found(campaign, "would-differ") + found(campaign, "twice") == []


@pytest.mark.parametrize(
    ("lines", "minutes", "spare"),
    [
        (["gain all.xp 2", "gain bo,ash xp 2"], 3, [6]),
        (["gain all.xp 2", "gain ash xp 2", "mark bo.xp 2"], 1, [6, 7]),
        (["gain ash xp 2", "gain bo xp 2", 'note "Well played"', "gain all.xp 2"], 1, [5, 6]),
        (["gain ash xp 2", "mark ash.xp 2"], 0, [6]),
        (["harm all 2", "harm ash,bo 2"], 1, [6]),
        (["gain all.xp 2", "gain bo,ash xp 2"], 30, []),
        (["gain all.xp 2", "gain bo,ash xp 3"], 1, []),
        (["gain all.xp 2", "spend all.xp 2"], 1, []),
        (["gain all.xp 2", "roll ash spout 6 6", "gain ash xp 2"], 1, [7]),
        (["gain all.xp 1", "roll ash spout 6 6", "gain ash xp 1"], 1, []),
        (["harm all 2", "roll ash spout 6 6", "harm ash,bo 2"], 1, []),
        (["gain ash coins 20", "roll ash spout 6 6", "gain ash coins 20"], 1, [7]),
        (["gain ash xp 2", "mark ash.xp 2"], 3, []),
        (["gain ash xp 1", "mark ash.xp 1"], 1, []),
    ],
)
def test_audit_finds_one_award_typed_twice_in_different_words(lines, minutes, spare):
    campaign = played("dungeon-world", "add pc Ash class=thief\nadd pc Bo class=bard\nstart")
    for index, line in enumerate(lines):
        campaign.clock = lambda index=index: 2_000_000_000 + 60 * minutes * index
        campaign.run(line)
    assert found(campaign, "twice") == [(entry, f"revert {entry}") for entry in spare]


def test_asking_the_log_for_secrets_points_to_the_flag():
    campaign = played("root", 'note "A spy" secret=yes')
    assert "log --tag secret --secrets" in output(campaign, "log --tag secret")
    assert "A spy" in output(campaign, "log --tag secret --secrets")

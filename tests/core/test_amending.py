"""An amendment changes what it says and nothing else, and an entry can be named by a bare label."""

import pytest

from ledger.games import GAMES
from ledger.spelling import spell
from projections import get
from tests.ledgers import ROOT, output, played

# After this, the roll would be a weak hit if it were made again.
CORRECTED = """
add pc ash label=made
add npc miller
start
roll ash figure 3 3 label=plea
amend made charm=1
"""


@pytest.mark.parametrize(
    ("amendment", "total"),
    [
        ("who=ash", 6),
        ("move=figure", 6),
        ("3 3", 6),
        ("mod=0", 6),
        ("mod=", 6),
        ("on=miller", 6),
        ("2 3 who=ash move=figure", 5),
        ("mod=1", 8),
        ("--rework", 7),
    ],
)
def test_a_roll_keeps_the_modifiers_that_were_heard_unless_the_amendment_bears_on_them(amendment, total):
    assert get(played("root", CORRECTED, f"amend plea {amendment}").now(), "plea.total") == total


def test_an_amendment_that_changes_nothing_says_so():
    assert "#5 already says that" in output(played("root", CORRECTED), "amend plea who=ash")


@pytest.mark.parametrize("game", GAMES)
def test_amending_each_entry_of_an_evening_to_what_it_says_changes_nothing(game):
    campaign = played(game, (ROOT / "examples" / f"{game}.play").read_text("utf-8"))
    for record in list(campaign.now().standing()):
        if record.intent.who and record.intent.verb != "add":
            entry = campaign.run(f"amend {record.number} who={','.join(record.intent.who)}").written[0].entry
            assert (entry.events, entry.versions) == ((), ()), spell(record.intent)


@pytest.mark.parametrize(
    ("game", "entry", "detail", "path", "value"),
    [
        ("root", "add pc ash", 'drives="greed, justice"', "ash.drives", ("greed", "justice")),
        ("root", 'add pc "Old Tam"\nadd pc ash\nstart', 'absent="old tam"', "session.absent", ("old-tam",)),
        ("dungeon-world", "add pc ash\nadd item ash.axe", 'tags="close, messy"', "ash.axe.tags", ("close", "messy")),
        ("ryuutama", "add pc ash", 'mastered="blade, bow"', "ash.mastered", ("blade", "bow")),
        ("daggerheart", "add pc ash\nadd pc bo\nstart", 'absent="ash, bo"', "session.absent", ("ash", "bo")),
        ("fantasypunk", "add pc ash\nadd pc bo\nstart", 'absent="ash, bo"', "session.absent", ("ash", "bo")),
    ],
)
def test_an_amended_value_may_hold_a_space(game, entry, detail, path, value):
    campaign = played(game, entry, f"amend last {detail}")
    assert (get(campaign.now(), path), campaign.now().table.name("ash")) == (value, "Ash")


def test_a_notes_new_text_may_still_look_like_a_detail():
    campaign = played("root", 'add pc "Old Tam"', "note x", 'amend 3 "e=mc2 on the wall"', 'amend 3 ab="old tam"')
    assert "Note on Old Tam: e=mc2 on the wall" in output(campaign, "log")


LABELLED = """
add pc ash feats=sneak
add pc bo
start
roll ash attempt 4 4 feat=sneak label=favor
note "A ferry" label=ferry
"""


@pytest.mark.parametrize(
    "line",
    [
        "amend @favor 6 6",
        "revert @favor",
        "show @favor",
        "strike @ferry",
        "diff @favor @ferry",
        "status --at @favor",
        "mark ash injury before=@favor",
        "pick ash strain for=@favor",
        "use bo help on=ash after=@favor",
        "get @favor.total",
        "expect @favor outcome weak",
    ],
)
def test_a_label_needs_no_at_sign(line):
    assert output(played("root", LABELLED), line.replace("@", "")) == output(played("root", LABELLED), line)


def test_a_word_that_already_means_something_keeps_that_meaning():
    rolls = "\n".join(f"roll ash 2d6 1 {face} label={label}" for face, label in enumerate(("3", "last", "s1", "as"), 1))
    moment = played("root", "add pc ash\nstart", rolls, "roll ash 2d6 6 6").now()
    assert [moment.at(name).number for name in ("3", "last", "s1", "as")] == [3, 8, 8, 7]
    assert [moment.at(f"@{name}").number for name in ("3", "last", "s1", "as")] == [4, 5, 6, 7]
    assert (get(moment, "as.charm"), get(moment, "@as.total"), moment.labels()) == (0, 5, ["as", "@s1", "@last", "@3"])


def test_the_bonus_past_the_limit_is_refused_and_none_is_dropped(monkeypatch):
    monkeypatch.setattr("ledger.limits.THINGS", 3)
    campaign = played("root", "add pc ash", *["gain ash forward 1"] * 3, "refused gain ash forward 5")
    assert get(campaign.now(), "ash.forward") == 3

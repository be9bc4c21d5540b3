"""The GM's page for next week."""

import pytest

from ledger.games import GAMES
from projections import prep
from tests.ledgers import expand, output, played

WOODLAND = """
    add faction eyrie
    add faction cult
    add pc Ash drives=greed,justice
    add pc Bo drives=thrills
    add pc Cy
    add place Millbrook
    start
    fulfil ash greed
    advance ash stat=luck
    end
    start absent=cy
    set party.at millbrook
    add npc Vetch
    add npc Spy secret=yes
    add clock Siege steps=scouts,camp,ladders,fall
    add clock Winter size=8
    mark siege 3
    note "Wants the toll back" about=vetch
    note "Is Bo's brother" about=vetch secret=yes
    note "The well is poisoned" secret=yes
    mark bo eyrie prestige 4
    mark ash injury 2
    roll ash read 6 6
    roll ash trust 6 6
    roll bo wreck 6 6
    fulfil bo thrills
    note "The bell begins to ring"
    end
"""


def leads(campaign):
    found = prep(campaign.now(secrets=True)).sections
    return {title: [" / ".join((lead.text, *lead.notes)) for lead in some] for title, some in found.items()}


def test_it_has_all_that_the_gm_needs_for_next_week():
    found = leads(played("root", WOODLAND))
    stopped = found.pop("Where things stopped")
    assert (stopped[0], stopped[2]) == ("The party is at Millbrook.", "Ash has 2 injury marked.")
    assert stopped[1].endswith("The bell begins to ring.")
    assert found == {
        "Clocks": ["Siege has 1 step of 4 left. Next: fall.", "Further off: Winter (8 of 8 left)."],
        "Foes and factions in motion": [
            "Eyrie, a faction",
            "Vetch / Wants the toll back / Secret: Is Bo's brother",
            "Spy",
        ],
        "Secrets": ["The players know nothing of Spy.", "The well is poisoned (session 2)"],
        "Close to a step or a level": [
            "Bo has an advance to spend.",
            "1 more prestige would take Bo to +1 with Eyrie.",
        ],
        "Waiting longest to be paid": [
            "Ash has had nothing from Justice in 2 sessions.",
            "Ash has had nothing from Greed since session 1.",
        ],
        "The spotlight": [
            "Cy had the least of it over the last 2 sessions. Moves made: Cy 0 in 1 session, Bo 1, Ash 2.",
            "Cy missed session 2.",
        ],
    }


def test_it_is_still_about_last_time_just_after_a_start():
    campaign = played("root", WOODLAND)
    before = prep(campaign.now(secrets=True))
    campaign.run("start")
    assert prep(campaign.now(secrets=True)) == before and before.session == 3


@pytest.mark.parametrize(
    ("game", "setup", "line"),
    [
        ("dungeon-world", "add pc Ash xp=6", "Ash is 2 XP from level 2."),
        ("ryuutama", "add pc Ash xp=500 taken=1", "Ash is 100 XP from level 3."),
        ("daggerheart", "add pc Ash\nuse party milestone", "Ash has yet to take level 2."),
        ("fantasypunk", "add pc Ash\nadd burden ash.oath weight=2", "Oath, at Weight 2"),
        ("dungeon-world", 'add pc Ash\nnote "Bo owes me" about=ash pin=yes', "Bo owes me"),
        ("daggerheart", "add countdown Tide size=6\nclear tide 5", "Tide has 1 step of 6 left."),
    ],
)
def test_each_game_says_what_is_close(game, setup, line):
    assert line in output(played(game, setup), "prep")


@pytest.mark.parametrize("game", GAMES)
def test_the_command_shows_secrets_unasked_and_works_before_any_session(game):
    assert "nothing to go on" in output(played(game), "prep")
    assert "A traitor" in output(played(game, 'note "A traitor" secret=yes'), "prep")


def test_the_verb_takes_no_word_from_a_name():
    assert str(expand(played("root", "add pc Preparer").now(), "prep")) == "sheet prep"


def test_a_drive_waits_only_from_when_it_could_pay():
    campaign = played("root", "add pc Ash drives=greed\nstart\nend\nstart\nswap ash drop=greed drive=justice\nend")
    assert "Justice" not in output(campaign, "prep")
    assert "Justice in 1 session" in output(played("root", "add pc Ash drives=justice\nstart\nend"), "prep")


def test_it_remembers_a_claim_and_an_experience_that_were_left():
    campaign = played("root", "add pc Ash drives=greed\nstart")
    campaign.run('note "Mine" about=ash tag=greed,claim', by="ash")
    assert "Ash claimed Greed, and has had no answer." in output(campaign, "prep")
    hero = "add pc Ash\nadd experience ash.liar\nadd experience ash.cook\nadvance ash pick=hp,stress\nstart"
    assert all("Experience" in output(played("daggerheart", hero), read) for read in ("prep", "review"))


def test_a_secret_about_a_foe_who_is_only_counted_is_still_shown():
    foes = [f"add npc Guard{letter}" for letter in "abcdefghijklm"]
    campaign = played("root", "add npc Vetch", "note Turncoat about=vetch secret=yes", "start", *foes, "end")
    found = leads(campaign)
    assert found["Foes and factions in motion"][-1].startswith("And 2 more")
    assert found["Secrets"] == ["Turncoat (before the first session)"]

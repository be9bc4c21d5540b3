"""Clocks, places, people and sessions."""

import pytest

from ledger import Intent, NotUnderstood, for_players
from ledger.games import GAMES
from projections import get, in_play, log, recap, review, sheet
from tests.ledgers import expand, output, played


@pytest.mark.parametrize("game", GAMES)
def test_a_clock_fills_by_named_steps_and_says_when_it_is_full(game):
    campaign = played(game, "add faction cult", "add clock Plot steps=whispers,arrests,coup of=cult", "mark plot 2")
    assert get(campaign.now(), "plot.step") == "arrests"
    assert "Plot 2/3. If it moves: tally mark plot" in output(campaign, "use gm time-passes")
    assert "Plot is full: Coup." in output(campaign, "mark plot 5")
    assert "is full" not in output(campaign, "mark plot") and "Plot" not in output(campaign, "use gm time-passes")
    campaign.run("set plot.size 2")
    assert get(campaign.now(), "plot") == 2


def test_countdowns_show_beside_clocks():
    told = output(played("daggerheart", "add countdown Doom", "add clock Alarm"), "use gm time-passes")
    assert "tally mark alarm" in told and "tally clear doom" in told


def test_a_review_can_cite_time_passing():
    campaign = played("root", "add pc ash")
    campaign.submit(Intent("import", pack={"drive": {"patience": {"hints": [{"moves": ["time-passes"]}]}}}))
    for line in ("set ash.drives patience", "start", "use gm time-passes"):
        campaign.run(line)
    assert [each.text for each in review(campaign.now()).parts[0].points[0].evidence] == ["Time passes"]


@pytest.mark.parametrize(
    ("game", "move"), [("root", "forest pace=rush"), ("dungeon-world", "journey"), ("ryuutama", "travel")]
)
def test_travel_gets_there_whatever_the_outcome_and_to_with_a_number_is_still_the_total(game, move):
    played(
        game,
        f"""add pc ash
        add place Oakhold
        roll ash {move} 1 2 to=oak
        expect party.at oakhold
        undo
        roll ash {move} to=9
        expect last.total 9
        expect party.at none""",
    )


@pytest.mark.parametrize("game", GAMES)
def test_who_retires_keeps_their_sheet_and_that_evenings_review(game):
    campaign = played(game, "add pc Ash player=Kim pronouns=she/her species=Badger", "add pc Bo", "start", "retire ash")

    def reviewed():
        return [part.who for part in review(campaign.now()).parts if part.who in ("ash", "bo")]

    assert campaign.now().table.present() == ("bo",) and reviewed() == ["ash", "bo"]
    assert "Ash" not in output(campaign, "status") and "retired" in output(campaign, "list")
    assert all(word in output(campaign, "sheet ash") for word in ("Kim", "she/her", "Badger"))
    campaign.run("end")
    campaign.run("start")
    assert reviewed() == ["bo"] and [page.who for page in recap(campaign.now(), 2).sheets] == ["bo"]
    campaign.run("set ash.retired no")
    assert campaign.now().table.present() == ("ash", "bo") and reviewed() == ["ash", "bo"]


def test_a_campaign_is_taken_up_at_its_own_session():
    campaign = played(
        "root", "add pc ash", 'start number=11 "The long thaw"', "end", "refused start number=11", "start"
    )
    assert [line.session for line in log(campaign.now()).entries] == [0, 0, 11, 11, 12]
    assert recap(campaign.now(), 11).title == "The long thaw" and get(campaign.now(), "session.title") is None
    for read in ("review 4", "status --at s4"):
        with pytest.raises(NotUnderstood, match="Session 4 was played without tally"):
            output(campaign, read)
    campaign.run("amend 3 number=7")
    assert campaign.now().session == 8


@pytest.mark.parametrize("game", GAMES)
def test_a_pinned_note_stays_until_it_is_unpinned(game):
    campaign = played(game, "add pc ash", "start", 'note "Owes the miller" about=ash pin=yes', "end", "start")

    def shown(moment):
        part = next(part for part in review(moment).parts if part.who == "ash")
        assert [each.text for each in part.pinned] == [note.text for note in sheet(moment, "ash").notes if note.pinned]
        return [each.text for each in part.pinned]

    assert shown(campaign.now()) == ["Owes the miller"]
    campaign.run('amend 4 "Owes the baker"')
    assert shown(campaign.now()) == ["Owes the baker"]
    campaign.run("amend 4 secret=yes")
    assert shown(campaign.now(secrets=True)) and not shown(campaign.now())
    assert not shown(for_players(campaign.now()).at(6))
    campaign.run("amend 4 secret=no pin=no")
    assert shown(campaign.now()) == [] and "Owes the baker" in output(campaign, "sheet ash")


def test_a_sheet_ends_with_the_latest_notes():
    campaign = played("root", "add npc miller", *(f'note "Seen {number}" about=miller' for number in range(5)))
    assert [note.text for note in sheet(campaign.now(), "miller").notes] == ["Seen 2", "Seen 3", "Seen 4"]


def test_list_has_a_line_for_each_thing():
    campaign = played(
        "root", "add pc ash", "add item ash.axe", "add faction eyrie", "add place Oak ruler=eyrie secret=yes"
    )
    assert [each.who for each in in_play(campaign.now()).things] == ["ash", "eyrie", "oak"]
    assert [each.name for each in in_play(campaign.now(), "items").things] == ["Ash's Axe"]
    assert output(campaign, "list places").split() == ["place", "Oak", "secret", "ruler", "Eyrie"]


def test_a_users_own_name_beats_a_newer_word():
    played(
        "ryuutama",
        """add pc ash
        add item ash.gold size=2
        add item ash.players-lute size=3
        expect ash.gold.size 2
        expect ash.player.size 3
        gain ash.gold 5
        expect ash.gold 5
        remove ash.gold
        expect ash.gold 5""",
    )
    campaign = played(
        "root", "add faction species", "add pc Buy", "add pc Dice", "add p Athos", "mark buy.species.prestige"
    )
    assert str(expand(campaign.now(), "buy persuade 4 3")) == "roll buy persuade 4 3"
    assert str(expand(campaign.now(), "at persuade 4 3")) == "roll at persuade 4 3"
    assert "Dice rolls" not in output(campaign, "roll buy,dice luck buy=1,2 dice=6,6")
    assert get(campaign.now(), "last.who") == "buy"


def test_a_homebrew_pool_keeps_its_name():
    campaign = played("ryuutama", "add pc ash")
    campaign.submit(Intent("import", pack={"pool": {"gold": {"owner": "pc", "start": 7}, "at": {"start": 2}}}))
    campaign.run("buy ash rope price=2")
    assert (get(campaign.now(), "ash.gold"), get(campaign.now(), "party.at")) == (5, 2)

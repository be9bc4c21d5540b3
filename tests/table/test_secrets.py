"""What the players may see."""

import shutil

import pytest
from msgspec import json

import projections
from cli.web.links import GM
from cli.web.screens import Screens
from ledger import Campaign, TallyError, for_players
from ledger.games import GAMES
from projections import plots
from tests.ledgers import ROOT, output, played
from tests.simulation import Simulation
from tests.table.planted import any_table_command, leak_in, setup


def all_that_players_read(moment):
    reads = (
        projections.status,
        projections.party_sheets,
        projections.pools,
        projections.reputation,
        projections.review,
    )
    documents = [
        read(moment) for read in (*reads, projections.in_play, projections.recap, projections.chronicle, plots.plots)
    ]
    documents += [projections.log(moment, limit=40, everything=everything) for everything in (False, True)]
    for thing in moment.table.everything():
        page = projections.sheet(moment, *thing.split("."))
        documents += [
            page,
            *(projections.why(moment, cell.path, 5) for cells in page.groups.values() for cell in cells),
        ]
    return json.encode(documents).decode() + Screens(moment).drawn(GM).html


@pytest.mark.parametrize("game", GAMES)
def test_nothing_planted_reaches_the_players_through_random_play_and_corrections(game):
    run = Simulation(game, setup(game), 14, any_table_command)
    for _ in range(4):
        run.run(20)
        now = for_players(run.campaign.now())
        for moment in (now, now.at(run.rng.randint(1, now.number))):
            assert not leak_in(all_that_players_read(moment))
    assert leak_in(all_that_players_read(run.campaign.now()))


def told(campaign):
    return [
        (line.text, [step.text for step in line.changes])
        for line in projections.log(for_players(campaign.now())).entries
    ]


def test_a_secret_foes_blow_is_felt_and_its_cause_is_told_once_it_is_revealed():
    campaign = played(
        "dungeon-world", "add pc ash", "add npc Spy hp=4 damage=d6 secret=yes", "harm ash by=spy damage=3"
    )
    assert told(campaign)[1:] == [("Added pc Ash", []), ("Ash takes harm", ["Ash · HP 16 → 13"])]
    assert "secret" in output(campaign, "status") and "[secret]" in output(campaign, "log")
    with pytest.raises(TallyError, match="no one called 'spy'"):
        projections.why(for_players(campaign.now()), "spy.hp")
    campaign.run("set spy.secret no")
    assert ("Ash takes harm from Spy", ["Ash · HP 16 → 13"]) in told(campaign)
    assert for_players(campaign.now()).at(3).table.kind("spy")


def test_what_is_made_secret_or_removed_in_secret_stays_so_at_every_moment():
    campaign = played("root", "add npc Spy", "mark spy.injury", "set spy.secret yes", "remove spy", "add npc Spy")
    assert [text for text, _ in told(campaign)[1:]] == ["Added npc Spy"]
    assert not for_players(campaign.now()).at(3).table.kind("spy")


def test_a_rough_foe_is_a_word_and_an_exact_one_a_number():
    campaign = played("dungeon-world", "add npc Ogre hp=10", "harm ogre 6")
    assert told(campaign)[-1] == ("Ogre takes harm", ["Ogre · looks unhurt → badly hurt"])
    assert [cell.text for cell in projections.status(for_players(campaign.now())).others[0].cells] == ["badly hurt"]
    campaign.run("set ogre.shown exact")
    assert projections.get(for_players(campaign.now()), "ogre.hp") == 4


def test_a_word_that_only_sounds_like_a_secret_thing_is_left_alone():
    campaign = played("ryuutama", "add clock Rain secret=yes", "set party.weather rain")
    assert projections.get(for_players(campaign.now()), "party.weather") == "rain"


def test_an_old_campaign_shows_its_foes_exactly():
    shutil.copyfile(ROOT / "tests/fixtures/format-1/dungeon-world.tally", "old.tally")
    with Campaign.open("old.tally") as campaign:
        campaign.run("add npc Yeti hp=9")
        assert projections.get(for_players(campaign.now()), "yeti.hp") == 9

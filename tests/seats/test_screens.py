"""What the sheets say, and that every button leads somewhere."""

import html
import re

import pytest
from starlette.datastructures import QueryParams

from cli.web.links import GM, Audience
from cli.web.panels import PANELS
from cli.web.screens import Screens, moment_for
from ledger.games import GAMES
from projections.cards import card_of
from projections.menus import menu_of
from projections.news import news
from projections.pads import pad_for
from projections.possibilities import possibilities
from tests.ledgers import ROOT, played


def demo(game, *more):
    return played(game, (ROOT / "examples" / f"{game}.play").read_text("utf-8"), "start", *more)


def tiles(campaign, who):
    return {tile.label: tile for tile in card_of(campaign.now().table, who).tiles}


@pytest.mark.parametrize("game", GAMES)
def test_every_button_opens_its_panel(game):
    whole = demo(game).now()
    party = whole.table.things("pc")
    for audience in (GM, Audience(party[0]), Audience(party[-3])):
        page, moment = Screens(whole).drawn(audience).html, moment_for(audience, whole)
        ids = re.findall(r' id="([^"]+)"', page)
        assert len(ids) == len(set(ids))
        for address in set(re.findall(r'data-panel="([^"]+)"', page)):
            route, _, query = html.unescape(address).partition("?")
            assert 'id="h-why"' in PANELS[route](moment, audience, QueryParams(query)), address


def test_the_web_code_names_no_game():
    files = [file for file in (ROOT / "cli" / "web").rglob("*") if file.suffix in (".py", ".html", ".js", ".css")]
    names = re.compile("dungeon|ryuutama|daggerheart|fantasypunk|vagabond", re.IGNORECASE)
    assert [file.name for file in files if names.search(file.read_text("utf-8"))] == []


def test_a_default_is_left_out_and_death_is_an_alarm():
    campaign = played("dungeon-world", "add pc ash strength=16")
    assert (card_of(campaign.now().table, "ash").alarms, "state" in tiles(campaign, "ash")) == ([], False)
    assert (tiles(campaign, "ash")["STR"].text, tiles(campaign, "ash")["STR"].note) == ("+2", "16")
    assert tiles(campaign, "ash")["XP"].text == "0/8"
    campaign.run("set ash.state dead")
    assert [alarm.text for alarm in card_of(campaign.now().table, "ash").alarms] == ["Dead"]


def test_a_poisoned_traveller_is_shown_the_die_that_they_roll():
    campaign = played("ryuutama", "add pc ash str=8 dex=6 int=4 spi=6", "set ash.poison 6")
    assert (tiles(campaign, "ash")["STR"].text, tiles(campaign, "ash")["STR"].note) == ("d6", "usually d8")


def test_a_track_that_few_use_appears_once_it_is_marked():
    campaign = played("root", "add pc ash")
    assert "legacy" not in tiles(campaign, "ash")
    campaign.run("mark ash.legacy")
    assert tiles(campaign, "ash")["legacy"].text == "1/3"


def test_a_form_has_in_sight_just_what_makes_a_difference():
    moment = demo("dungeon-world", "add npc Troll hp=9").now()

    def in_sight(line):
        pad = pad_for(moment, "avon", line, "", {})
        return {each.key: {choice.value for choice in each.choices} for each in (*pad.asked, *pad.later)}

    assert in_sight("roll avon spout-lore") == {}
    assert "troll" in in_sight("roll avon hack-and-slash")["on"]
    assert set(preparing := in_sight("use avon prepare-spells")) == {"spell"}
    assert ("magic-missile" in preparing["spell"], "fireball" in preparing["spell"]) == (True, False)


@pytest.mark.parametrize("game", GAMES)
def test_the_gms_form_adds_a_foe_of_any_name(game):
    campaign = played(game)
    pad = pad_for(campaign.now(), "gm", menu_of(campaign.now().table, "gm").errands[0].line, "", {})
    values = {"what": "Bog", "damage": "d6", "secret": "yes", "copies": "2", "accuracy": "d6+d6", "severe": "9"}
    words = (("" if each.bare else f"{each.key}=") + values.get(each.key, "4") for each in pad.asked)
    campaign.run(" ".join([pad.line, *words]))
    table = campaign.now().table
    assert [table.is_secret(foe) for foe in table.things("npc")] == [True, True]


def test_an_answer_offers_no_option_that_the_roll_did_not_earn_and_asks_no_target_twice():
    campaign = played("dungeon-world", "add pc ash class=fighter", "add npc Ogre hp=9", "roll ash hack 4 3 on=ogre")
    assert {"on", "pick"}.isdisjoint(
        each.key for each in pad_for(campaign.now(), "ash", "pick ash for=4", "", {}).asked
    )


def test_an_outcome_has_its_own_name_and_an_advance_a_short_one():
    campaign = played(
        "ryuutama", "add pc ash", "gain ash.xp 700", "advance ash hp=1 mp=2 stat=str", "roll ash stealth 5 4 vs=6"
    )
    assert news(campaign.now(), 1).roll.outcome == "Success"
    assert "Level 3: HP and MP add up to 3" in [each.title for each in possibilities(campaign.now().table, "ash")]


def test_a_name_that_runs_right_to_left_is_set_apart_and_stays_text():
    page = Screens(played("root", 'add pc ash "name=ليلى <b>"').now()).drawn(Audience("ash")).html
    assert ("<bdi>ليلى</bdi> &lt;b&gt;" in page, "&lt;bdi" in page) == (True, False)


def test_aid_can_be_for_the_roll_just_made():
    campaign = played("dungeon-world", "add pc ash", "add pc bo", "roll ash discern 5 4")
    (after,) = (
        each for each in pad_for(campaign.now(), "bo", "roll bo aid-or-interfere", "", {}).asked if each.key == "after"
    )
    campaign.run(f"roll bo aid-or-interfere 5 5 on=ash after={after.choices[0].value}")
    assert campaign.now().record(4).made().outcome == "strong"

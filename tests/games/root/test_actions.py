"""What `actions` offers a vagabond, and the choices that come with a debt."""

import pytest

from projections import actions
from tests.games.root.tables import GAME, TRIO, root


def offered(campaign, who):
    return {action.line: action for action in actions(campaign.now(), who).actions}


def choices(action):
    return {each.key: [choice.value for choice in each.choices] for each in action.inputs if each.required}


def test_only_the_skills_and_connections_that_someone_has_are_listed():
    campaign = root(TRIO, "set ash.skills hurl\nadd connection ash.rival on=bo")
    own = {"roll ash hurl", "use ash rival", "roll ash cleave", "use ash lover", "use ash capture"}
    assert own & offered(campaign, "ash").keys() == {"roll ash hurl", "use ash rival"}
    assert {action.group for action in offered(campaign, "gm").values() if action.move} == {"gm-move"}


def test_a_move_that_only_lacks_an_input_is_open_with_the_choices_that_would_run():
    found = offered(root(TRIO, "add faction denizens\nset ash.denizens.reputation 1"), "ash")
    assert choices(found["roll ash endorse-a-new-leader"]) == {"on": ["denizens"]}
    assert choices(found["use ash plead-with-a-pc"]) == {"on": ["bo", "cy"]}
    assert choices(found["roll ash travel-through-the-forest"]) == {"pace": ["forage", "careful", "rush"]}
    assert "needs reputation +3" in found["roll ash command-resources"].blocked


def test_a_shieldmate_may_parry_untrained_beside_their_mate():
    campaign = root(TRIO, "add connection bo.shieldmate on=ash")
    assert choices(offered(campaign, "ash")["roll ash parry"]) == {"ally": ["bo"]}
    assert "roll cy parry" not in offered(campaign, "cy")


def test_a_drive_is_offered_until_it_pays_and_then_the_advances_are():
    campaign = root(TRIO, "set ash drives=greed,justice\nfulfil ash greed")
    titles = {action.title for action in actions(campaign.now(), "ash").actions if not action.blocked}
    assert {"Fulfil Justice", "Advance: a stat", "Swap a drive"} <= titles
    assert "Fulfil Greed" not in titles


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ("set cy.depletion 4", {"depletion": ["ash:3", "bo:3", "ash:2,bo:1"]}),
        ("set all depletion=3", {"depletion": ["ash:1,bo:1,cy:1"]}),
        ("set all depletion=4 exhaustion=3", {"exhaustion": ["ash:1,bo:1,cy:1"]}),
    ],
)
def test_marks_to_share_out_are_offered_as_whole_lists_that_fit(setup, expected):
    campaign = root(TRIO, setup, "roll ash forest 6 6 pace=careful")
    assert choices(actions(campaign.now(), "ash").actions[0]) == expected


@pytest.mark.parametrize(("thing", "count"), [("", 6), ("ash", 2), ("eyrie", 3), ("grub", 0)])
def test_standings_can_be_narrowed_to_one_character_or_faction(thing, count):
    standings = GAME.standings(root(TRIO, "add faction denizens").now().table, thing)
    assert len(standings) == count
    assert all(thing in ("", each.who, each.faction) for each in standings)

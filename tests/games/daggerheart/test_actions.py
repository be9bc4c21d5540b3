"""What each side of the table is offered."""

from projections import actions
from tests.games.daggerheart.table import evening


def offered(campaign, who):
    return {action.line: action for action in actions(campaign.now(), who).actions}


def required(action):
    assert not action.blocked
    return {each.key: [choice.value for choice in each.choices] for each in action.inputs if each.required}


def test_each_side_has_only_its_own_moves():
    ash, gm = offered(evening(), "ash"), offered(evening(), "gm")
    assert "use ash interrupt" not in ash and "use gm interrupt" in gm
    assert "roll ash avoid-death" in ash and "roll gm avoid-death" not in gm


def test_a_move_that_only_lacks_an_input_is_open():
    campaign = evening("gain ash.hope\nadd card ash.ward vault=yes\nadd card ash.bolt")
    ash = offered(campaign, "ash")
    assert required(ash["roll ash tag-team"]) == {"partner": ["bryn", "cyra"]}
    assert required(ash["use ash recall"]) == {"card": ["ward"]}
    assert "d8" in required(offered(campaign, "ogre")["roll ogre damage"])["dice"]


def test_a_second_tag_team_is_blocked_for_the_right_reason():
    campaign = evening("set ash.hope 6\nroll ash tag-team 9 2 6 10 partner=bryn")
    assert "already started" in offered(campaign, "ash")["roll ash tag-team"].blocked


def test_a_full_loadout_wants_a_card_for_the_vault():
    campaign = evening("\n".join(f"add card ash.{name}" for name in "abcdef"))
    assert required(offered(campaign, "ash")["use ash recall"]) == {"card": ["f"], "vault": [*"abcde"]}


def test_a_level_is_offered_once_it_is_due():
    assert "advance ash" not in offered(evening(), "ash")
    found = actions(evening("use party milestone").now(), "ash").actions
    ways = [required(action) for action in found if action.verb == "advance"]
    assert "hp,stress" in ways[0]["pick"] and "evasion,evasion" not in ways[0]["pick"]
    assert {tuple(way["experiences"]) for way in ways if "experiences" in way} == {("sailor,tracker",)}

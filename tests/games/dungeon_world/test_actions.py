import random
import re

import pytest

from projections import actions
from tests.games.dungeon_world.party import said, table
from tests.simulation import filled_in


def offered(campaign, who="ash"):
    return actions(campaign.now(), who).actions


def required(action):
    return {each.key: [choice.value for choice in each.choices] for each in action.inputs if each.required}


def test_a_thief_has_no_moves_of_another_class():
    moves = [action for action in offered(table(ash="class=thief")) if action.verb in ("roll", "use")]
    assert {action.group for action in moves} == {"basic", "special", "thief"}
    groups = {action.move: action.group for action in moves}
    assert [groups.get(move) for move in ("volley", "carouse", "backstab", "brewer")] == [
        "basic",
        "special",
        "thief",
        None,
    ]


def test_a_monster_has_no_moves():
    assert [action.verb for action in offered(table(), "ogre")] == ["harm", "heal"]


@pytest.mark.parametrize(
    ("ash", "setup", "line", "inputs"),
    [
        ("", "", "roll ash defy-danger", {"stat": ["str", "dex", "con", "int", "wis", "cha"]}),
        ("", "", "roll ash aid-or-interfere", {"on": ["bram"]}),
        ("", "add item ash.anvil weight=20; add item ash.quill", "roll ash parley", {"drop": ["anvil"]}),
        ("class=thief", "add item ash.vial", "use ash poisoner", {"with": ["vial"]}),
        ("class=ranger race=elf", "", "use ash undertake-a-perilous-journey", {"when": ["wilderness"]}),
        ("class=ranger moves=special-trick,backstab", "", "roll ash backstab", {"when": ["companion"]}),
        ("moves=charge", "", "use ash charge", {"on": ["ogre", "troll", "bram"]}),
        (
            "moves=armor-mastery",
            "add item ash.scale; add item ash.shield",
            "harm ash use=armor-mastery",
            {"with": ["scale", "shield"]},
        ),
    ],
)
def test_a_move_that_only_lacks_an_input_is_open(ash, setup, line, inputs):
    (action,) = [action for action in offered(table(setup, ash=ash)) if action.line == line]
    assert (action.blocked, required(action)) == ("", inputs)


def test_goals_and_levels_are_offered_until_they_are_taken():
    campaign, rng = table("set ash bonds bram 1", ash="class=bard xp=8"), random.Random(1)

    def growth():
        found = (*offered(campaign), *offered(campaign, "party"))
        return [action for action in found if action.verb in ("fulfil", "advance")]

    *goals, _, borrowing = sorted(growth(), key=lambda action: action.verb == "advance")
    assert len(goals) == 5 and "multiclass-dabbler-bard,backstab" in required(borrowing)["move"]
    for action in (*goals, borrowing):
        campaign.run(filled_in(rng, action.line, action.inputs))
    assert growth() == []


def test_the_hint_for_a_new_bond_runs():
    campaign = table("set ash bonds bram 1")
    (line,) = re.findall(r"mark \S+WHO", said(campaign, "fulfil ash bond"))
    campaign.run(line.replace("WHO", "bram"))
    assert campaign.now().table.number("ash.bonds.bram") == 1

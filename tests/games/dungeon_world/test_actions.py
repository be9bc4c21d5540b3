import random
import re

import pytest

from ledger.games import load_game
from ledger.games.dungeon_world.sheets import Adventurer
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


def lines(campaign, who="ash"):
    return {action.line: required(action) for action in offered(campaign, who) if not action.blocked}


def test_each_ready_spell_has_a_button_and_so_has_ending_one():
    campaign = table(
        "add item ash.mace; roll ash cast 5 5 spell=bless on=bram", ash="class=cleric prepared=bless,magic-weapon"
    )
    open_, cast = lines(campaign), "roll ash cast-a-spell-cleric spell="
    spells = {line.removeprefix(cast): inputs for line, inputs in open_.items() if line.startswith(cast)}
    assert spells == {
        "bless": {},
        "magic-weapon": {"with": ["mace"]},
        "guidance": {},
        "light-cleric": {},
        "sanctify": {},
    }
    campaign.run(next(line for line in open_ if line.startswith("clear")))
    assert campaign.now().table.words("ash.maintained") == ()


def test_a_blow_can_be_met_or_turned_by_an_ally():
    campaign = table("use ash commune", ash="class=cleric moves=penitent,divine-intervention")
    assert lines(campaign)["harm ash use=penitent"] == {"amount": []}
    assert "harm bram use=divine-intervention ally=ash" in lines(campaign, "bram")


@pytest.mark.parametrize("playbook", ["cleric", "druid", "wizard", "barbarian"])
def test_every_open_action_of_a_veteran_runs(playbook):
    moves = ",".join(move.id for move in load_game("dungeon-world").moves.values() if move.playbook == playbook)
    ash = f"class={playbook} level=9 moves={moves} prepared=alarm balance=2 appetites=glory maintained=telepathy"
    campaign, rng = table("roll ash shapeshifter 5 5 --force", ash=ash), random.Random(1)
    found = [action for action in offered(campaign) if not action.blocked]
    owned = {move.id for move in Adventurer(campaign.now().table, "ash").all_moves.values() if move.verbs}
    assert owned - {action.move for action in found} == {"carouse", "encumbrance"}
    for action in found:
        campaign.run(filled_in(rng, action.line, action.inputs), dry_run=True)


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

"""A bonus that waits on a `when=` word is mentioned, with an `amend` that works as pasted."""

import pytest

from cli.script import run_script
from tests.games.dungeon_world.party import offered_amend, said, table

FANG = "add companion ash.fang ferocity=2 cunning=1 armor=1 instinct=1"


@pytest.mark.parametrize(
    ("ash", "setup", "line", "then"),
    [
        ("moves=seeing-red", "", "roll ash discern 3 3", "expect last.total 7; expect ash.xp 0"),
        ("moves=seeing-red,human-thief", "", "roll ash discern 3 3 when=crime", "expect last.total 8"),
        ("moves=dwarf-fighter constitution=16", "", "roll ash parley 3 3", "expect last.total 8"),
        ("", "roll ash discern 5 5", "roll ash dex 3 3", "expect last.total 7; expect ash.forward 0"),
        ("", "gain ash forward 2 when=climbing", "roll ash str 3 3", "expect last.total 8"),
        ("preparation=1", "", "roll ash dex 3 3", "expect last.total 7; expect ash.preparation 0"),
        ("moves=underdog", "", "harm ash 3", "expect ash.hp 14"),
        ("moves=command", FANG, "roll ash hack 5 5 on=ogre damage=3", "expect ogre.hp 25"),
        ("moves=command", FANG, "roll bram interfere 3 3 on=ash", "expect ash.aid -2"),
        ("moves=command", FANG + "; roll ash hack 5 5 on=ogre", "pick ash damage=3", "expect ogre.hp 25"),
        ("moves=halfling-thief", "", "roll ash damage 3 on=ogre", "expect ogre.hp 25"),
        ("moves=smaugs-belly", "", "roll ash volley 5 5 on=troll damage=3", "expect troll.hp 27"),
        ("moves=vipers-strike", "", "roll ash hack 5 5 on=ogre damage=3", "pick ash 3 4; expect ogre.hp 23"),
        ("moves=vipers-strike", "", "roll ash hack 5 5 on=ogre damage-total=3", "pick ash 3 4; expect ogre.hp 23"),
        ("moves=vipers-strike", "", "roll ash damage 3 on=ogre", "pick ash 3 4; expect ogre.hp 23"),
        ("moves=human-ranger rations=2", "", "use ash make-camp", "expect ash.rations 2"),
        ("moves=elf-ranger", "", "roll ash journey 1 1 pick=scout", "expect last.outcome strong; expect ash.xp 0"),
    ],
)
def test_the_offered_amend_adds_the_bonus(ash, setup, line, then):
    campaign = table(setup, ash=ash)
    assert "when=" not in said(campaign, offered_amend(campaign, line)).partition("For ")[2]
    run_script(then.replace("; ", "\n"), campaign)


@pytest.mark.parametrize(
    ("ash", "line"),
    [
        ("moves=seeing-red", "roll ash spout 3 3"),
        ("moves=seeing-red", "roll ash discern total=8"),
        ("moves=vipers-strike", "roll ash hack 1 1"),
        ("moves=command", "roll ash hack 5 5 damage=1"),
        ("moves=halfling-thief", "roll ash hack 5 5 damage=1"),
        ("moves=underdog", "harm ash 3 piercing=all"),
    ],
)
def test_nothing_is_offered_that_would_change_nothing(ash, line):
    assert "amend" not in said(table(ash=ash), line)


def test_a_word_that_no_rule_knows_is_accepted_and_pointed_out():
    assert "Did you mean combat?" in said(table(), "roll ash discern 3 4 when=combta")

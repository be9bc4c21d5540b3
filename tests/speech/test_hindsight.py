"""A stat that was wrong all evening, a sheet's own words, and a tag that makes a new thing secret."""

import pytest

from cli.verbs import SPELLINGS, VALUED
from ledger.speech import Listener
from tests.ledgers import output, played

PARTY = 'add pc Thorn class=fighter\nadd pc Wren\nadd pc "Old Odo"\nset wren.bonds.thorn 1'


def heard(campaign, line):
    return [str(each) for each in Listener(campaign.now(), SPELLINGS, VALUED).hear(line).readings]


@pytest.mark.parametrize(
    ("game", "line", "value"),
    [
        ("root", "Hazel's finesse should have been 2 all along", "finesse=2"),
        ("root", "hazel's finesse was wrong all evening, it's 2", "finesse=2"),
        ("root", "hazel charm is actually -1", "charm=-1"),
        ("dungeon-world", "hazel's strength should have been 17", "strength=17"),
        ("daggerheart", "hazel's agility should be +2", "agility=+2"),
        ("ryuutama", "hazel's dex should have been 8", "dex=8"),
    ],
)
def test_a_wrong_stat_is_put_right_from_the_start_of_the_session(game, line, value):
    assert heard(played(game, "add pc Hazel\nstart"), line) == [f"set hazel {value} before=3"]


def test_the_reply_then_names_the_rolls_that_would_differ():
    campaign = played("root", "add pc Hazel\nstart\nroll hazel persuade 3 3")
    (line,) = heard(campaign, "hazel's charm should have been 1")
    assert "it would have come to 7, weak" in output(campaign, line)
    assert heard(played("root", "start\nadd pc Hazel"), "hazel's charm should be 1") == ["amend 3 charm=1"]


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        (
            "Thorn has a bond with Wren: Soft, for now",
            'mark thorn.bonds.wren; note "Soft, for now" about=thorn tag=bond,bond-wren pin=yes',
        ),
        (
            'mark thorn bonds "Old Odo owes me"',
            'mark thorn.bonds.old-odo; note "Old Odo owes me" about=thorn tag=bond,bond-old-odo pin=yes',
        ),
        ("wren bond: Thorn's my friend", 'note "Thorn\'s my friend" about=wren tag=bond,bond-thorn pin=yes'),
        ("thorn has a bond with wren", "mark thorn.bonds.wren"),
        ("wren's alignment: never leave a friend", 'note "never leave a friend" about=wren tag=alignment pin=yes'),
        (
            "wren's alignment is Good: shield the weak",
            'set wren alignment=good; note "shield the weak" about=wren tag=alignment pin=yes',
        ),
        ("thorn bond: Wren and Old Odo owe me", None),
    ],
)
def test_a_bond_or_an_alignment_is_given_in_its_own_words(line, commands):
    assert heard(played("dungeon-world", PARTY), line) == ([commands] if commands else [])


@pytest.mark.parametrize("line", ["new npc Silas #secret", "add npc Silas #secret"])
def test_a_new_thing_that_is_tagged_secret_is_one(line):
    assert heard(played("root"), line) == ["add npc Silas secret=yes"]

"""Stat blocks, copies, a foe's own blow, and the end of a fight."""

import json

import pytest

from cli.prompt.bar import bar_lines
from cli.script import run_script
from ledger import Intent, NotUnderstood, Refused
from projections import get, log, status, why
from tests.ledgers import output, played

BLOCKS = {
    "root": ({"injury": 2, "deals": {"injury": 2}}, "injury.max", 2),
    "dungeon-world": ({"hp": 6, "damage": "d6+1"}, "hp.max", 6),
    "ryuutama": ({"hp": 14, "damage": "d8+1"}, "hp.max", 14),
    "daggerheart": ({"hp": 3, "major": 5, "damage": "1d8+1"}, "hp.max", 3),
    "fantasypunk": ({"name": "Wolf"}, "secret", False),
}
FIGHTERS = ["root", "dungeon-world", "ryuutama", "daggerheart"]


def with_wolves(game):
    campaign = played(game, "add pc ash")
    campaign.submit(Intent("import", pack={"monster": {"wolf": BLOCKS[game][0]}}))
    return campaign


@pytest.mark.parametrize("game", BLOCKS)
def test_a_homebrew_block_is_added_by_name_and_numbered_on(game):
    campaign, (_, path, value) = with_wolves(game), BLOCKS[game]
    for line in ("add monster wolf", "add monster wolf", "add monster wol copies=2", "add monster wolf name=McFang"):
        campaign.run(line)
    table = campaign.now().table
    assert table.things("npc") == ("wolf", "wolf-2", "wolf-3", "wolf-4", "mcfang")
    assert {get(campaign.now(), f"{npc}.{path}") for npc in table.things("npc")} == {value}
    assert table.name("mcfang") == "McFang"


def test_a_name_that_is_no_block_needs_numbers_and_add_npc_looks_nothing_up():
    campaign = with_wolves("dungeon-world")
    with pytest.raises(NotUnderstood, match="no stat block called 'wolff'") as problem:
        campaign.run("add monster wolff")
    assert problem.value.hints == ("Did you mean wolf or wight-wolf?",)
    campaign.run("add monster Wolff hp=2")
    campaign.run("add npc wolf")
    assert [get(campaign.now(), f"{npc}.hp") for npc in ("wolff", "wolf")] == [2, 0]


def test_a_block_with_bad_dice_is_refused():
    with pytest.raises(NotUnderstood, match="wolf: damage: 'lots' is not dice"):
        played("dungeon-world").submit(Intent("import", pack={"monster": {"wolf": {"damage": "lots"}}}))


def test_copies_keep_their_name_and_can_be_amended():
    campaign = played("dungeon-world", "add npc McRat hp=3 copies=2", "amend 2 hp=4", "amend 2 copies=3")
    table = campaign.now().table
    assert [(table.name(npc), table.number(f"{npc}.hp")) for npc in table.things("npc")] == [
        (f"McRat {number}", 4) for number in (1, 2, 3)
    ]
    assert log(campaign.now()).entries[-1].command == "add npc mcrat name=McRat hp=4 copies=3"


@pytest.mark.parametrize(
    ("game", "script"),
    [
        ("root", "harm ash by=wolf\nexpect ash.injury 2\nheal ash d4 1\nexpect ash.injury 1"),
        ("dungeon-world", "add item ash.scale\nharm ash by=wolf damage=4\nexpect ash.hp 13"),
        ("dungeon-world", "add item ash.scale\nset wolf.piercing all\nharm ash by=wolf damage=4\nexpect ash.hp 11"),
        ("dungeon-world", "add item ash.scale\nset wolf.piercing 2\nharm ash 5 by=wolf\nexpect ash.hp 13"),
        ("dungeon-world", "set wolf.damage 3\nharm ash by=wolf\nexpect ash.hp 13\nrefused harm ash by=wolf damage=2"),
        ("ryuutama", "add item ash.hide armor=1 equipped=yes\nharm ash by=wolf damage=4\nexpect ash.hp 8"),
        ("daggerheart", "set ash major.base=4 severe.base=9\nharm ash by=wolf damage-total=4\nexpect ash.hp 2"),
    ],
)
def test_a_foes_blow_goes_through_the_games_own_defences(game, script):
    campaign = with_wolves(game)
    campaign.run("add monster wolf")
    assert run_script(script, campaign).checks


def test_a_blow_is_thrown_once_and_corrected_like_a_roll():
    campaign = played(
        "dungeon-world",
        """add pc ash
        add pc bo
        harm ash,bo d8+1 3 label=fire
        expect bo.hp 12
        amend fire 6
        expect ash.hp 9
        amend fire amount=d10+2 damage=1
        expect ash.hp 13
        amend fire amount=2
        expect bo.hp 14
        refused harm ash 3 damage=2
        refused harm ash d6!
        harm ash 2d6""",
    )
    rolled = get(campaign.now(), "ash.hp")
    campaign.run("amend 2 constitution=12")
    assert get(campaign.now(), "ash.hp") == rolled + 2
    assert "2d6 harm" in why(campaign.now(), "ash.hp").reasons[-1].text


def test_faces_for_a_foe_with_no_dice_are_not_swallowed():
    with pytest.raises(Refused, match="Rat has no damage dice"):
        played("dungeon-world", "add pc ash", "add npc rat").run("harm ash by=rat damage=3")


@pytest.mark.parametrize("game", FIGHTERS)
def test_the_beaten_leave_the_views_and_then_the_fight(game):
    campaign = with_wolves(game)
    campaign.run("add monster wolf copies=2")
    campaign.run("mark wolf-1.hp all" if game == "daggerheart" else "harm wolf-1 20")
    bar = "".join(text for _, text in bar_lines(campaign.now(), 80))
    for view in (output(campaign, "status"), bar):
        assert "Wolf 2" in view and "Wolf 1" not in view
    rows = json.loads(output(campaign, "status --json"))["others"]
    assert [(row["who"], row["beaten"]) for row in rows if row["kind"] == "npc"] == [
        ("wolf-1", True),
        ("wolf-2", False),
    ]
    assert "Out of play: Wolf 1" in output(campaign, "end fight")
    assert campaign.now().table.things("npc") == ("wolf-2",)
    campaign.run("undo")
    assert len([row for row in status(campaign.now()).others if row.kind == "npc"]) == 2


def test_a_horde_keeps_to_three_lines_of_the_bar():
    campaign = played("dungeon-world", "add pc ash", "add npc goblin hp=3 copies=60")
    lines = "".join(text for _, text in bar_lines(campaign.now(), 80)).split("\n")
    assert sum("Goblin" in line for line in lines) == 3
    assert "Goblin 60" in lines[-1] and lines[-1].rstrip().endswith("more")


@pytest.mark.parametrize(("hp", "word"), [(10, "unhurt"), (6, "hurt"), (5, "badly hurt"), (0, "down")])
def test_a_foe_looks_as_hurt_as_it_is(hp, word):
    assert get(played("dungeon-world", "add npc ogre hp=10", f"set ogre.hp {hp}").now(), "ogre.looks") == word


@pytest.mark.parametrize(("game", "unhurt"), [("daggerheart", 0), ("ryuutama", 5)])
def test_a_foe_that_comes_hurt_says_so_and_how_to_make_that_its_size(game, unhurt):
    campaign = played(game)
    (hint,) = (hint for hint in campaign.run("add npc Bandit hp=5").written[-1].hints if "comes hurt" in hint)
    campaign.run(str(hint.form))
    assert [campaign.now().table.number(f"bandit.{name}") for name in ("hp", "hp.max")] == [unhurt, 5]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("dungeon-world", ("add pc ash class=fighter", "add npc Ogre hp=30", "roll ash hack 4 3 on=ogre")),
        ("ryuutama", ("add pc ash", "add npc Ogre hp.max=30 initiative=4", "roll ash blade 4 3 on=ogre")),
    ],
)
def test_damage_that_is_owed_can_be_left_to_tally(game, lines):
    campaign = played(game, *lines, "pick ash damage=roll")
    left = campaign.now().table.number("ogre.hp")
    assert left < 30
    campaign.run("amend 4 5 3")
    assert campaign.now().table.number("ogre.hp") == left

"""The kit's effects and passives, as a Ryuutama pack uses them."""

import tomllib

import pytest

from cli.script import run_script
from ledger.games import load_game
from tests.games.ryuutama.party import journey
from tests.ledgers import output


@pytest.fixture
def with_pack(tmp_path):
    def play(pack, script):
        campaign = journey("add npc Wolf")
        (tmp_path / "pack.toml").write_text(pack)
        output(campaign, f"import {tmp_path / 'pack.toml'}")
        run_script(script, campaign)
        return campaign

    return play


def charm(*effects):
    return f'[move.charm]\nverbs = ["use"]\nbands.any.effects = [{", ".join(effects)}]'


def totals(*rolls):
    """Each roll shows 3 and 3."""
    return "".join(f"\nroll {roll} 3 3\nexpect last.total {total}" for roll, total in rolls)


def test_a_forward_counts_once_on_the_move_it_fits(with_pack):
    pack = charm('{ do = "forward", amount = 2, fits = "sense" }')
    with_pack(pack, "use ash charm\nexpect ash.bonus 0" + totals(("ash dodge", 6), ("ash sense", 8), ("ash sense", 6)))


def test_a_forward_waits_for_its_foe_and_its_word(with_pack):
    pack = charm('{ do = "forward", versus = true, when = "hidden" }')
    rolls = [("ash sense on=bo when=hidden", 6), ("ash sense on=wolf", 6), ("ash sense on=wolf when=hidden", 7)]
    with_pack(pack, "use ash charm on=wolf" + totals(*rolls))


def test_a_forward_given_once_does_not_stack(with_pack):
    with_pack(charm('{ do = "forward", word = "once" }'), "use ash charm\nuse ash charm" + totals(("ash sense", 7)))


def test_a_bonus_replaces_its_like_but_no_forward(with_pack):
    pack = charm('{ do = "forward" }', '{ do = "bonus" }')
    with_pack(pack, "use ash charm\nuse ash charm" + totals(("ash sense", 9)))


@pytest.mark.parametrize("who", ["ash", "wolf"])
def test_an_ongoing_lasts_until_the_scene_ends(with_pack, who):
    during, after = totals((f"{who} sense", 5), (f"{who} dodge", 5)), totals((f"{who} sense", 6))
    with_pack(charm('{ do = "ongoing", amount = -1 }'), f"use {who} charm{during}\nend scene{after}")


def test_a_night_may_give_a_forward_that_waits_for_a_word(with_pack):
    pack = '[camp.success]\neffects = [{ do = "forward", when = "rested" }]'
    with_pack(pack, "set party.camp success\nuse party next-day" + totals(("bo sense when=rested", 7)))


@pytest.mark.parametrize(("word", "left"), [("", 10), ("direct", 9), ("pierces", 9)])
def test_harm_goes_through_armor_unless_it_says_otherwise(with_pack, word, left):
    pack = charm(f'{{ do = "harm", amount = 4, word = "{word}" }}', '{ do = "heal" }')
    with_pack(pack, f"add item ash.light-armor equipped=yes\nuse ash charm\nexpect ash.hp {left}")


@pytest.mark.parametrize(("word", "kept"), [("direct", "direct"), ("all", ""), ("pierces", "")])
def test_a_pack_from_the_first_release_keeps_its_meaning(word, kept):
    pack = tomllib.loads(charm(f'{{ do = "harm", word = "{word}" }}'))
    game = load_game("ryuutama").with_pack(pack, from_first_release=True)
    assert game.move("charm").bands["any"].effects[0].word == kept


PASSIVE = 'passive = [{ changes = "roll", amount = 2, moves = ["travel"] }]'


@pytest.mark.parametrize(
    ("pack", "having"),
    [
        (f"[type.swift]\n{PASSIVE}", "type=swift"),
        (f"[skill.well-spoken]\n{PASSIVE}", "class=merchant"),
        (f'[move.carriage]\nverbs = []\nclass = "noble"\n{PASSIVE}', "class=noble"),
    ],
)
def test_a_passive_works_for_whoever_has_its_rule(with_pack, pack, having):
    campaign = with_pack(pack, f"set ash,cyra {having}" + totals(("ash travel", 8), ("ash sense", 6), ("bo travel", 6)))
    assert "travel (STR+DEX) Cyra d6+d6+2\n" in output(campaign, "status")


def test_a_passive_may_add_to_a_result(with_pack):
    pack = '[type.lucky]\npassive = [{ changes = "result", band = "fail", effects = [{ do = "gain", path = "xp" }] }]'
    with_pack(pack, "set ash.type lucky\nroll ash sense 3 3 vs=5\nroll ash sense 3 3 vs=9\nexpect ash.xp 1")

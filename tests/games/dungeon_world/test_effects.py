"""The effects that every game shares mean here what they mean there."""

import pytest

from cli.script import run_script
from ledger import exchange
from ledger.games import load_game
from tests.games.dungeon_world.party import said, table


@pytest.fixture
def play(tmp_path):
    def with_pack(pack, script, ash=""):
        campaign = table(ash=ash)
        (path := tmp_path / "pack.toml").write_text(pack)
        exchange.import_rules(campaign, path)
        run_script(script.replace("; ", "\n"), campaign)
        return campaign

    return with_pack


def trick(effects, more=""):
    return f'[move.gambit]\nverbs = ["use"]\nbands.any.effects = [{effects}]\n{more}'


def test_a_forward_waits_for_its_move_target_and_word_and_counts_once(play):
    play(
        trick('{ do = "forward", amount = 2, fits = "parley", versus = true, when = "night", word = "once" }'),
        "use ash gambit on=ogre; use ash gambit on=ogre; expect ash.forward 2\n"
        "roll ash spout 3 4 on=ogre when=night; roll ash parley 3 4 on=troll when=night; roll ash parley 3 4 on=ogre\n"
        "expect ash.forward 2; roll ash parley 3 4 on=ogre when=night; expect last.total 9; expect ash.forward 0",
    )


@pytest.mark.parametrize(
    ("until", "ending"), [("scene", "end scene"), ("make-camp", "use ash camp"), ("", "clear ash ongoing all")]
)
def test_an_ongoing_counts_until_it_ends(play, until, ending):
    play(
        trick('{ do = "ongoing", fits = "parley" }', f'until = "{until}"'),
        "use ash gambit; roll ash parley 3 4; roll ash parley 3 4; expect last.total 8\n"
        f"{ending}; roll ash parley 3 4; expect last.total 7",
    )


def test_a_word_that_a_move_implies_brings_in_a_forward():
    table("gain ash forward 1 when=ranged; roll ash parley 3 4; roll ash volley 5 5; expect last.total 11")


@pytest.mark.parametrize(("word", "left"), [("", 27), ("all", 25), ("direct", 25), ("pierces", 25)])
def test_harm_goes_through_armor_unless_told_otherwise(play, word, left):
    pack = trick(f'{{ do = "harm", amount = 5, to = "target", word = "{word}" }}')
    play(pack, f"use ash gambit on=troll; expect troll.hp {left}")


def test_a_first_release_pack_keeps_the_armor_that_its_harm_met():
    pack = {"move": {"gambit": {"costs": [{"do": "harm", "word": "direct"}, {"do": "harm", "word": "all"}]}}}
    game = load_game("dungeon-world").with_pack(pack, from_first_release=True)
    assert [cost.word for cost in game.moves["gambit"].costs] == ["", "all"]


@pytest.mark.parametrize(
    "where",
    [
        'bands.any.effects = [{ do = "heal", amount = 3 }]',
        'costs = [{ do = "heal", amount = 3 }]',
        'bands.any.text = "So"\npassive = [{ changes = "result", effects = [{ do = "heal", amount = 3 }] }]',
    ],
)
def test_heal_restores_its_amount_once_wherever_it_is_written(play, where):
    play(f'[move.gambit]\nverbs = ["use"]\n{where}', "harm ash 5; use ash gambit; expect ash.hp 14")


def test_hold_and_the_effects_on_numbers(play):
    pack = trick(
        '{ do = "hold", amount = 2 }, { do = "divide", path = "coins", amount = 2 },'
        '{ do = "multiply", path = "ammo", amount = 3 }, { do = "recover", path = "hp", word = "all" }'
    )
    play(
        pack,
        "gain ash coins 9; gain ash ammo 2; harm ash 5; use ash gambit\n"
        "expect ash.hold.gambit 2; expect ash.coins 4; expect ash.ammo 6; expect ash.hp 16",
    )


def test_a_passive_works_for_whoever_has_its_move(play):
    pack = '[move.glib]\nclass = "thief"\npassive = [{ changes = "roll", amount = 2, when = ["lying"] }]'
    script = "roll ash parley 3 4 when=lying; expect last.total 9; roll bram parley 3 4 when=lying; expect last.total 7"
    assert "For Glib (+2)" in said(play(pack, script, ash="class=thief"), "roll ash parley 3 4")


def test_a_replaced_last_breath_still_takes_no_bonuses(play):
    play('[move.last-breath]\ntext = "Ours"', "gain ash forward 2; roll ash last-breath 3 4; expect last.total 7")

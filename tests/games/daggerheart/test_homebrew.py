"""The effects and passives that mean the same in every game, as Daggerheart's rolls meet them."""

import tomllib

import pytest

from ledger.games import load_game
from tests.games.daggerheart.table import PARTY
from tests.ledgers import tally

PACK = """
[move]
aim = { verbs = ["use"], bands.any.effects = [{ do = "forward", amount = 2, fits = "attack", versus = true }] }
whet = { verbs = ["use"], bands.any.effects = [{ do = "forward", amount = 3, fits = "damage" }] }
lurk = { verbs = ["use"], bands.any.effects = [{ do = "forward", when = "dark", word = "once" }] }
hex = { verbs = ["use"], bands.any.effects = [{ do = "ongoing", amount = -2, to = "target" }] }
blast = { verbs = ["use"], bands.any.effects = [{ do = "harm", amount = 9, to = "target" }] }
sear = { verbs = ["use"], bands.any.effects = [{ do = "harm", amount = 9, to = "target", word = "direct" }] }
mend = { verbs = ["use"], bands.any.effects = [{ do = "heal", to = "target" }] }
lucky = { verbs = [], passive = [{ changes = "roll", amount = 1 }] }
brutal = { verbs = [], passive = [{ changes = "roll", amount = 2, moves = ["damage"] }] }
grim.verbs = []
grim.passive = [{ changes = "result", band = "with-fear", effects = [{ do = "gain", path = "hope" }] }]
"""


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TALLY_CAMPAIGN", raising=False)
    (tmp_path / "pack.toml").write_text(PACK)
    assert tally("new cove --game daggerheart").status == 0
    assert tally("import pack.toml").err == ""

    def run(script):
        (tmp_path / "night.play").write_text(PARTY + script)
        ran = tally("run night.play")
        assert ran.status == 0, ran.out + ran.err

    return run


def test_a_forward_waits_for_its_move_and_its_target(play):
    play("""
        use ash aim on=ogre
        roll ash action 7 4 on=ogre
        expect last.total 11
        roll ash attack 7 4 on=bryn
        expect last.total 11
        roll ash attack 7 4 on=ogre
        expect last.total 13
        expect ash.forward 0
    """)


def test_damage_takes_only_a_forward_that_names_it(play):
    play("""
        gain ash.forward 1
        use ash whet
        roll ash damage 5 with=sword
        expect last.total 9
        expect ash.forward 1
    """)


def test_a_forward_given_once_waits_for_its_word(play):
    play("""
        use ash lurk
        use ash lurk
        roll ash action 7 4
        expect last.total 11
        roll ash action 7 4 when=dark
        expect last.total 12
    """)


@pytest.mark.parametrize(("who", "faces"), [("ogre", "11"), ("bryn", "7 4")])
def test_an_ongoing_counts_until_the_scene_ends(play, who, faces):
    play(f"""
        use ash hex on={who}
        roll {who} action {faces}
        roll {who} action {faces}
        expect last.total 9
        end scene
        roll {who} action {faces}
        expect last.total 11
    """)


def test_an_ongoing_typed_for_an_adversary_outlasts_the_scene(play):
    play("gain ogre.ongoing 1\nend scene\nexpect ogre.ongoing 1")


def test_harm_goes_through_thresholds_and_armor_unless_it_is_direct(play):
    play("""
        use ash blast on=ogre
        expect ogre.hp 2
        use ash mend on=ogre
        expect ogre.hp 1
        set bryn armor.max=2 major.base=5 severe.base=11
        use ogre blast on=bryn armor=1
        expect bryn.hp 1
        use ogre sear on=bryn armor=1
        expect bryn.hp 3
        expect bryn.armor 1
    """)


def test_a_passive_comes_with_a_feature_or_an_active_card(play):
    play("""
        add card ash.lucky
        add feature ash.brutal
        roll ash action 7 4
        expect last.total 12
        roll ash damage 5 with=sword
        expect last.total 8
        roll bryn action 7 4
        expect last.total 11
        roll bryn tag-team 2 3 7 4 partner=ash pick=ash
        expect last.total 12
        mark ash.lucky.vault
        roll ash action 7 4
        expect last.total 11
    """)


def test_a_result_passive_waits_with_the_rest_for_the_higher_die(play):
    play("""
        add feature ash.grim
        roll ash action total=12
        expect ash.hope 2
        pick ash fear
        expect ash.hope 3
        roll ash action 4 7
        expect ash.hope 4
    """)


def test_once_means_nothing_in_a_pack_from_the_first_release():
    game = load_game("daggerheart").with_pack(tomllib.loads(PACK), from_first_release=True)
    (effect,) = game.move("lurk").every_effect()
    assert (effect.word, effect.when) == ("", "dark")

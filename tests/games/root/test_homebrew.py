"""The effects and passives that mean the same in every game, as Root plays them."""

from pathlib import Path

import pytest

from tests.games.root.tables import ARMED, GAME
from tests.ledgers import tally

PACK = """
[move.sting]
verbs = ["use"]
bands.any.effects = [{ do = "harm", amount = 2, to = "target" }]

[move.pierce]
verbs = ["use"]
bands.any.effects = [{ do = "harm", amount = 2, to = "target", word = "direct" }]

[move.soothe]
verbs = ["use"]
bands.any.effects = [{ do = "heal", to = "target" }]

[move.size-up]
verbs = ["use"]
bands.any.effects = [{ do = "forward", amount = 2, fits = "persuade-an-npc", versus = true, word = "once" }]

[move.lurk]
verbs = ["use"]
bands.any.effects = [{ do = "ongoing", when = "dark" }]

[move.silver-tongue]
verbs = []
passive = [{ changes = "roll", amount = 1, moves = ["persuade-an-npc"] }]

[playbook-move.second-wind]
passive = [{ changes = "result", band = "miss", effects = [{ do = "clear", path = "exhaustion" }] }]

[connection.mentor]
passive = [{ changes = "roll", amount = 2, when = ["taught"] }]
"""


def play(script):
    Path("pack.toml").write_text(PACK)
    Path("setup.play").write_text(ARMED)
    Path("night.play").write_text(script)
    for line in ("new camp --game root", "run setup.play", "import pack.toml", "run night.play"):
        assert tally(line).err == ""


def test_harm_meets_armor_unless_it_is_direct_and_heal_clears_injury():
    play("""
        add item bo.mail boxes=3 armor=yes
        use ash sting on=bo absorb=bo.mail
        expect bo.injury 1
        expect bo.mail.wear 1
        refused use ash pierce on=bo absorb=bo.mail
        use ash pierce on=bo,grub
        expect bo.injury 3
        use ash soothe on=bo,grub,eyrie
        expect bo.injury 2
        expect grub.injury 1
    """)


def test_a_forward_counts_once_on_its_own_move_and_target():
    play("""
        use ash size-up on=grub
        use ash size-up on=grub
        roll ash persuade 3 3 on=bo
        expect last.total 6
        roll ash trust 3 3 on=grub
        expect last.total 6
        roll ash persuade 3 3 on=grub
        expect last.total 8
        expect ash.forward 0
    """)


def test_an_ongoing_waits_for_its_word_and_ends_with_the_scene():
    play("""
        use ash lurk
        roll ash luck 3 3
        expect last.total 6
        roll ash luck 3 3 when=dark
        expect last.total 7
        expect ash.ongoing 1
        end scene
        roll ash luck 3 3 when=dark
        expect last.total 6
    """)


def test_a_passive_works_for_whoever_has_the_move_or_the_connection():
    play("""
        set ash moves=silver-tongue borrowed=second-wind exhaustion=2
        add connection bo.mentor on=ash
        roll ash persuade 3 3 when=taught
        expect last.total 7
        roll bo persuade 3 3 when=taught
        expect last.total 8
        roll ash luck 1 1
        expect ash.exhaustion 1
    """)


@pytest.mark.parametrize("do", ["forward", "ongoing"])
def test_a_pack_from_the_first_release_still_stacks_its_bonuses(do):
    pack = {"move": {"psych": {"costs": [{"do": do, "word": "once"}]}}}
    assert GAME.with_pack(pack, from_first_release=True).move("psych").costs[0].word == ""


def test_an_effect_that_may_need_an_answer_is_refused_outside_an_option():
    Path("pack.toml").write_text(
        '[playbook-move.tinker]\npassive = [{ changes = "result", effects = [{do = "mend"}] }]'
    )
    tally("new camp --game root")
    assert "belongs in an option" in tally("import pack.toml").err

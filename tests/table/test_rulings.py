"""Another stat, other dice, a forward kept back, an overruled outcome, and the wider notation."""

import pytest

from ledger import NotUnderstood, Refused
from projections import odds, sql, stats
from tests.ledgers import output, played


@pytest.mark.parametrize(
    ("game", "setup", "roll", "total"),
    [
        ("root", "might=2", "persuade 4 3 stat=might", 9),
        ("dungeon-world", "strength=16", "spout 4 3 stat=str", 9),
        ("daggerheart", "strength=2", "action 4 3 stat=strength", 9),
        ("ryuutama", "str=10 dex=8", "perception 9 7 stat=str,dex", 16),
        ("fantasypunk", "striving=brave", "MOVE 4 3 stat=brave", 7),
    ],
)
def test_a_move_adds_another_stat(game, setup, roll, total):
    campaign = played(game, f"add pc ash {setup}")
    move = next(
        move.id for move in campaign.now().table.game.moves.values() if move.stat == "kind" or game != "fantasypunk"
    )
    campaign.run(f"roll ash {roll.replace('MOVE', move)}")
    assert output(campaign, "get last.total") == f"{total}\n"


@pytest.mark.parametrize(
    ("game", "gain", "roll", "path"),
    [
        ("root", "gain ash.forward 1", "persuade 4 3", "forward 1"),
        ("dungeon-world", "gain ash.forward 1", "spout 4 3", "forward 1"),
        ("daggerheart", "gain ash.forward 1", "agility 4 3", "forward 1"),
        ("ryuutama", "gain ash.bonus 1", "perception 4 3", "bonus 1"),
        ("fantasypunk", "mark ash.forward", "brave 4 3", "forward yes"),
    ],
)
def test_a_forward_is_kept_back(game, gain, roll, path):
    setup = "add pc ash" + " striving=brave" * (game == "fantasypunk")
    played(game, setup, gain, f"roll ash {roll} forward=no", "expect last.total 7", f"expect ash.{path}")


def test_other_dice_keep_the_moves_bands_and_take_help():
    campaign = played(
        "root",
        """add pc ash
        add pc bo
        start
        roll ash persuade 1 4 5 dice=3d6kh2 label=plea
        expect plea.outcome weak
        use bo help
        expect plea.total 10
        amend plea 1 1 6
        expect plea.total 8
        roll ash persuade 6 8 dice=d6+d8
        expect last.total 14
        refused roll ash persuade 4 3 dice=3d6kh2""",
    )
    chances = odds(campaign.now(), "ash persuade dice=3d6kh2").chances
    assert [(each.outcome, each.exact) for each in chances] == [
        ("strong", "77/216"),
        ("weak", "97/216"),
        ("miss", "7/36"),
    ]


def test_a_ruling_keeps_the_dice_and_outlives_a_correction():
    campaign = played(
        "dungeon-world",
        """add pc ash
        roll ash dex 3 2 label=leap
        refused amend leap outcome=weak
        amend leap outcome=weak --force
        expect ash.xp 0
        amend 2 dexterity=13
        expect leap.outcome weak
        expect leap.total 5
        roll ash dex 6 6 outcome=strong""",
    )
    assert stats(campaign.now()).fairness[0].faces == 4
    campaign.run("amend leap 1 1")
    assert output(campaign, "get leap.outcome") == "miss\n"


@pytest.mark.parametrize(
    ("dice", "total"),
    [("4d6dl1 1 2 3 4", 9), ("3d6dh 6 1 2", 3), ("b[2d10+2] 3 8", 10), ("w[2d8]-1 3 8", 2), ("{d4,d6,d8}kh1 4 2 7", 7),
     ("{2d4,d8}dl1 1 2 8", 10), ("d66 3 5", 35), ("d66 35", 35), ("2d6 4 3 -1", 6), ("4dF -1 +1 0 +1", 1)],
)  # fmt: skip
def test_the_notation(dice, total):
    played("root", f"roll {dice}", f"expect last.total {total}")


def test_one_face_of_a_d66_is_pointed_out_and_a_pool_cannot_drop_every_die():
    campaign = played("root")
    assert "one die of 66 sides" in output(campaign, "roll d66 35") and "66 sides" not in output(
        campaign, "roll d66 3 5"
    )
    with pytest.raises(NotUnderstood, match="keeps 0 of 2"):
        campaign.run("roll 2d6dl2")


def test_the_odds_of_a_mixed_pool():
    chances = {each.outcome: each.exact for each in odds(played("root").now(), "{d4,d6}kh1").chances}
    assert (chances["1"], chances["6"]) == ("1/24", "1/6")


def test_sql_has_the_dropped_die():
    campaign = played("root", "roll 4d6dl1 1 2 3 4")
    assert sql(campaign.now(), "select dice, faces, dropped from rolls").rows == [["d6 d6 d6", "2 3 4", "1"]]


def test_a_detail_that_comes_too_late_is_refused_with_the_amend():
    campaign = played("root", "add pc ash", "add pc bo", "set party.level 1", "roll ash camp 4 4")
    with pytest.raises(Refused) as refusal:
        campaign.run("pick ash sleep depletion=ash,bo")
    assert refusal.value.hints == ("To change the roll: tally amend 5 depletion=ash:1,bo:1",)


def test_after_a_weak_last_breath_only_the_bargain_is_owed():
    campaign = played("dungeon-world", "add pc ash", "harm ash 30", "roll ash last-breath 4 4")
    assert "is due" not in output(campaign, "status") + output(campaign, "harm ash 1")


@pytest.mark.parametrize("rest", ["use all make-camp", "use ash recover", "end scene"])
def test_aid_and_hold_do_not_outlast_a_rest(rest):
    played(
        "dungeon-world",
        "add pc ash",
        "add pc bo",
        "roll ash defend 6 6",
        "roll bo aid 6 6 on=ash",
        rest,
        "expect ash.aid 0",
        "expect ash.hold.defend 0",
    )


def test_a_pair_is_outnumbered_by_a_group_and_any_other_fact_is_named():
    arms = [f"add item {pc}.axe range=close tags=paired-fighting" for pc in ("ash", "bo")]
    pair = [f"add pc {pc} skills=paired-fighting" for pc in ("ash", "bo")]
    campaign = played("root", *pair, *arms, "add npc mob count=12", "add npc grub", "set party.level 1")
    assert "+1 outnumbered" in output(campaign, "roll ash paired 1 1 on=mob ally=bo")
    assert "For outnumbered (+1): tally amend 10 has=outnumbered" in output(
        campaign, "roll ash paired 1 1 on=grub ally=bo"
    )
    assert "For guide (+1): tally amend 11 has=map,guide" in output(campaign, "roll ash search 1 1 has=map")


@pytest.mark.parametrize(("line", "said"), [("set ash.state dead", "Ash is dead."), ("retire ash", "Ash is retired.")])
def test_someone_who_is_gone_is_not_just_away_from_the_band(line, said):
    with pytest.raises(Refused, match=said):
        played("root", "add pc ash", "add pc bo", line).run("roll ash forest 4 4 pace=rush")

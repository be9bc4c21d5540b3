import pytest

from tests.games.dungeon_world.party import said, table


@pytest.mark.parametrize(
    ("score", "modifier"),
    [(3, -3), (4, -2), (5, -2), (6, -1), (8, -1), (9, 0), (12, 0), (13, 1), (15, 1), (17, 2), (18, 3)],
)
def test_a_score_gives_its_modifier(score, modifier):
    table(f"expect ash.wis {modifier}", ash=f"wisdom={score}")


def test_a_debility_can_reach_minus_four_and_cuts_load():
    campaign = table("mark ash weak; expect ash.str -4; expect ash.load 5", ash="strength=3")
    assert "-3 STR -1 weak" in said(campaign, "roll ash str 6 6")


@pytest.mark.parametrize(
    ("move", "score"),
    [
        ("defend", "constitution"),
        ("discern-realities", "wisdom"),
        ("hack-and-slash", "strength"),
        ("parley", "charisma"),
        ("spout-lore", "intelligence"),
        ("volley", "dexterity"),
        ("outstanding-warrants", "charisma"),
        ("supply", "charisma"),
        ("take-watch", "wisdom"),
        ("undertake-a-perilous-journey", "wisdom"),
        ("con", "constitution"),
    ],
)
def test_a_move_adds_its_stat_unless_told_otherwise(move, score):
    other = "int" if score != "intelligence" else "str"
    table(
        f"roll ash {move} 1 2; expect last.total 6; expect ash.xp 1; roll ash {move} 1 2 stat={other}",
        "expect last.total 3",
        ash=f"{score}=18",
    )


def test_defy_danger_needs_a_stat():
    table("refused roll ash defy 3 4; roll ash defy 3 4 stat=wisdom")


def test_only_player_characters_make_moves():
    table("refused roll ogre hack 3 4; refused roll gm dex; refused use party camp; refused harm gm 2; roll ogre d8 5")


def test_xp_for_a_miss_can_be_left_to_the_table():
    table("set rules miss-xp no; roll ash dex 1 1; expect ash.xp 0")


def test_forwards_add_up_unless_the_table_keeps_the_extremes():
    held = "gain ash forward 1; gain ash forward 2; gain ash forward -1; "
    table(held + "roll ash dex 3 4; expect last.total 9; expect ash.forward 0")
    table(held + "set rules forward-stacks no; roll ash dex 3 4; expect last.total 8; expect ash.forward 1")


def test_ongoing_stays_and_never_touches_damage():
    table(
        "gain ash ongoing 1 for=hack; roll ash dex 3 3; expect last.total 6",
        "roll ash hack 3 3 damage=2; expect last.total 7; expect last.damage 2; expect ash.ongoing 1",
    )


def test_discern_realities_gives_one_forward_for_acting_on_the_answers():
    table(
        "roll ash discern 5 5 pick=watch-for,who-controls,recent-events; expect ash.owes none; roll ash dex 3 3",
        "expect last.total 6; roll ash dex 3 3 when=answers; expect last.total 7; expect ash.forward 0",
        "refused roll ash discern 3 4 pick=watch-for,who-controls",
    )


def test_aid_and_interference_each_count_once():
    table(
        "add pc cora; roll bram aid 5 5 on=ash; roll cora aid 5 5 on=ash; roll cora interfere 5 5 on=ash",
        "roll bram aid 5 5 on=ash pick=interfere; expect ash.aid -1; roll ash dex 4 4; expect last.total 7",
        "refused roll ash aid 5 5 on=ash; refused roll ash aid 5 5 on=ogre; refused roll ash aid 5 5",
    )


def test_late_aid_amends_the_roll_once():
    table(
        "add pc cora; roll ash hack 3 3 on=ogre damage=4 label=swing; expect ash.xp 1",
        "roll bram aid 5 5 after=@swing label=help; expect @swing.total 7; expect ash.xp 0; expect ogre.hp 26",
        "expect ash.aid 0; roll cora aid 5 5 after=@swing; expect @swing.total 7",
        "revert @help; expect @swing.total 7",
    )


def test_preparation_is_trained_and_spent_a_point_at_a_time():
    table(
        "refused roll ash dex 3 3 when=prepared; refused use ash bolster days=6; use ash bolster days=7",
        "use ash bolster days=30; roll ash dex 3 3 when=prepared; expect last.total 7; expect ash.preparation 3",
    )


def test_carouse_spends_the_coins_for_its_bonus():
    table(
        "refused roll ash carouse 3 3 coins=99; refused roll ash carouse 3 3 coins=500",
        "roll ash carouse 3 3 coins=399 pick=rumor; expect last.total 8; expect ash.coins 1",
        ash="coins=400",
    )


def test_turning_a_recruit_away_costs_the_next_recruit():
    table(
        "roll ash recruit 3 3 mod=2; expect ash.owes pick; pick ash refuse; roll ash cha 3 4; expect last.total 7",
        "roll ash recruit 5 6; expect last.total 10; expect ash.forward 0",
    )


def test_a_good_watch_readies_everybody():
    table("roll ash take-watch 4 4; expect bram.forward 0; roll ash take-watch 5 5; expect all.forward 1")


def test_orders_add_loyalty_and_how_the_hireling_was_treated():
    table(
        "add npc porter loyalty=2; gain porter forward 1; gain porter ongoing -1; roll ash order 3 3 on=porter",
        "expect last.total 8; roll ash order 3 3 on=porter; expect last.total 7",
    )


def test_new_hold_replaces_the_old_even_on_a_miss():
    table(
        "roll ash defend 5 5; roll ash defend 3 4; expect ash.hold.defend 1",
        "roll ash defend 1 1; expect ash.hold.defend 0",
    )


def test_weight_can_be_switched_off():
    table("add item ash.anvil weight=30; set rules encumbrance no; roll ash dex 3 4; expect last.total 7")


def test_shedding_everything_still_rolls_at_minus_one():
    table(
        "refused use ash encumbrance; add item ash.anvil weight=30; add item ash.feather",
        "refused roll ash dex 3 4 drop=feather; roll ash dex 3 4 drop=anvil; expect last.total 6",
    )


def test_supplies_have_weight():
    table("expect ash.weight 5", ash="ammo=4 rations=6 coins=199")


def test_picks_typed_before_tally_rolls_never_refuse_the_roll():
    campaign = table()
    campaign.dice = lambda sides: 1
    assert "leaves out press" in said(campaign, "roll ash hack on=ogre pick=press")


def test_the_roll_names_each_source():
    campaign = table("add item ash.plate; gain ash forward", ash="class=thief race=human wisdom=13 moves=seeing-red")
    line = said(campaign, "roll ash discern 3 3 when=combat,crime")
    assert "3+3 +1 WIS +1 Human +1 Seeing Red +1 forward -1 clumsy = 9" in line


def test_a_bonus_outlasts_the_scene_unless_its_foe_is_beaten():
    table(
        "gain ash forward 1; gain ash forward 2 on=ogre; gain ash forward 4 on=troll; gain ash ongoing 1",
        "gain ash damage-forward d4; harm ogre 30; end scene",
        "expect ash.forward 5; expect ash.ongoing 1; expect ash.damage-forward d4",
        "remove troll; end scene; expect ash.forward 1",
    )


def test_the_gms_pick_for_arcane_art_may_be_given_and_is_never_owed():
    table(
        "set bram hp 1; roll ash arcane 4 4 on=bram pick=attention,heal heal=3; expect bram.hp 4",
        "roll ash arcane 4 4 on=bram pick=damage; expect ash.owes none; pick ash spills-to-others",
        "roll ash arcane 4 4 on=bram; pick ash heal; pick ash 2; expect bram.hp 6; expect ash.owes none",
        "refused roll ash arcane 5 5 on=bram pick=damage,attention",
        ash="class=bard",
    )

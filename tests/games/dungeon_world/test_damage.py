from tests.games.dungeon_world.party import said, table


def test_owed_damage_names_its_dice_in_order():
    campaign = table("gain ash damage-forward d6", ash="class=fighter moves=smite,merciless quest=yes")
    line = said(campaign, "roll ash hack 5 5 on=ogre pick=press")
    assert "d10, press d6, Merciless d4, Smite d4 and forward d6" in line
    assert "pick ash damage=N,N,N,N,N" in line


def test_a_sum_stands_for_the_damage_dice_and_a_plain_total_is_final():
    table(
        "add item ash.axe damage=1; roll ash hack 5 5 on=ogre with=axe damage-total=9; expect ogre.hp 20",
        "roll ash hack 5 5 on=ogre; pick ash damage-total=5; expect ogre.hp 15",
        "roll ash damage on=ogre with=axe total=5; expect ogre.hp 10",
        ash="moves=merciless",
    )


def test_press_is_never_owed_and_may_come_with_the_dice():
    table(
        "roll ash hack 5 5 on=ogre damage=1; expect ash.owes none; refused roll ash hack 3 4 pick=press damage=1,1",
        "roll ash hack 5 5 on=ogre; pick ash press damage=2,6; expect ogre.hp 21",
    )


def test_a_pick_takes_effect_while_the_dice_are_owed():
    table(
        "roll ash volley 3 4 on=ogre; expect ash.owes pick; pick ash spend-ammo; expect ash.ammo 2",
        "expect ash.owes damage; pick ash 4; expect ogre.hp 26",
        ash="ammo=3",
    )


def test_tally_rolls_the_damage_when_it_rolled_the_move():
    table("roll ash hack on=ogre mod=9; expect ash.owes none; roll ash damage; expect ash.owes none")


def test_damage_faces_are_ignored_on_a_miss():
    table("roll ash hack 1 1 on=ogre damage=9,9,9; expect ogre.hp 30; expect last.damage 0")


def test_amended_plain_damage_has_to_fit_its_dice():
    table("roll ash damage 2 on=ogre; refused amend last 7; refused amend last 1 1; amend last 6; expect ogre.hp 24")


def test_fixed_damage_takes_no_bonus_unless_the_table_says_so():
    table(
        "roll ash defend 5 5; spend ash hold defend pick=strike-back on=troll; expect troll.hp 27",
        "set rules fixed-damage-bonuses yes; spend ash hold defend pick=strike-back on=troll; pick ash damage=4",
        "expect troll.hp 20",
        ash="level=5 moves=merciless",
    )


def test_halving_rounds_down_before_armor_and_covers_the_ward_once():
    table(
        "add item bram.leather; roll ash defend 5 5 on=bram; spend ash hold defend pick=halve; harm ogre 4",
        "harm bram 7; expect bram.hp 14; harm bram 7; expect bram.hp 8; expect ogre.hp 26",
    )


def test_cover_adds_to_armor():
    table("add item ash.leather; harm ash 5 cover=2; expect ash.hp 14")


def test_stun_damage_takes_no_hp_and_some_weapons_ignore_armor():
    table(
        "harm ogre 9 when=stun; expect ogre.hp 30; add item ash.wand tags=ignores-armor",
        "roll ash damage 3 on=troll with=wand; expect troll.hp 27",
    )


def test_a_dropped_weapon_counts_for_nothing():
    table("add item ash.axe damage=1 carried=no; refused roll ash hack 5 5 with=axe damage=1")


def test_a_reroll_reaches_damage_that_came_late():
    table(
        "roll bram hack 5 5 on=ogre; pick bram damage=1; use ash human-fighter damage=5; expect ogre.hp 25",
        "use ash human-fighter damage=3; expect ogre.hp 27; refused use ash human-fighter damage=7",
        ash="class=fighter race=human",
    )


def test_last_breath_takes_no_bonus_unless_the_table_says_so():
    dying = "gain ash forward 1; add item ash.anvil weight=30; harm ash 99; "
    table(dying + "roll ash last-breath 5 5; expect last.total 10; expect ash.forward 1; expect ash.state stable")
    table(
        dying + "set rules last-breath-bonuses yes; set rules encumbrance no; roll ash last-breath 3 3",
        "expect last.total 7; expect ash.forward 0; expect ash.owes pick",
    )


def test_taking_back_the_blow_does_not_leave_its_last_breath_standing():
    table(
        "harm ash 20 label=blow; roll ash last-breath 4 4; pick ash refuse",
        "refused revert @blow; refused amend @blow amount=2",
        "revert @blow --cascade; expect ash.state up; expect ash.hp 16",
    )


def test_a_last_breath_called_above_zero_hp_survives_corrections():
    table(
        "harm ash 2 label=blow; roll ash last-breath 5 5 label=breath; revert @blow",
        "amend @breath 1 1; expect ash.state doomed",
    )


def test_hp_changed_by_hand_still_brings_last_breath():
    table(
        "set ash hp 0; expect ash.state dying; gain ash hp 2; expect ash.state up; clear ash hp 5",
        "expect ash.state dying",
    )


def test_healing_before_the_bargain_is_answered_still_wakes():
    table("harm ash 99; roll ash last-breath 4 4; heal ash 3; pick ash accept-bargain; expect ash.state up")


def test_a_doom_outlasts_healing_and_the_dead_are_out_of_play():
    table(
        "harm ash 99; roll ash last-breath 1 1; heal ash 3; expect ash.state doomed",
        "set ash state dead; refused heal ash 3; refused roll ash dex 3 4; gain all xp; expect ash.xp 1",
    )


def test_an_npc_with_no_hp_on_record_stays_up():
    table("add npc rat; harm rat 3; expect rat.state up; set rat hp 4; harm rat 4; expect rat.state down")


def test_camp_without_a_ration_leaves_healing_to_the_gm():
    campaign = table(ash="hp=2")
    assert "heal ash 8" in said(campaign, "use ash make-camp")
    table("use ash camp; expect ash.hp 2; use ash camp when=fed; expect ash.hp 10", ash="hp=2")


def test_recovery_asks_which_debility_only_when_there_is_a_choice():
    table(
        "mark ash sick; mark ash weak; use ash recover days=3; expect ash.hp 16; expect ash.owes pick; pick ash sick",
        "use ash recover days=3; expect ash.debilities none",
        ash="hp=2",
    )


def test_every_source_of_damage_adds_up_with_its_dice_in_order():
    table(
        "add item ash.knife tags=hand damage=1; use ash exterminatus on=ogre",
        "gain ash damage-forward d12; gain ash damage-forward d6",
        "roll ash hack 5 5 on=ogre with=knife when=two-weapons pick=press",
        "refused pick ash damage=10,6,4,4,4,4,8,4,12,6; refused pick ash damage=10,6,4,4,4,8,4,4,6,12",
        "pick ash damage=10,6,4,4,4,8,4,4,12,6; expect last.damage 63",
        ash="class=paladin quest=yes moves=vipers-strike,merciless,holy-smite,exterminatus,dirty-fighter",
    )


def test_a_die_for_one_foe_counts_against_that_foe_alone():
    table(
        "roll ash hack 1 1 on=ogre,troll; roll ash hack 5 5 on=ogre,troll damage=5,1,4",
        "expect ogre.hp 24; expect troll.hp 23; expect ash.damage-forward d4,d4",
        ash="moves=scent-of-blood",
    )


def test_owed_damage_takes_no_die_that_a_later_attack_earned():
    table(
        "roll ash hack 5 5 on=ogre label=first; roll ash hack 5 5 on=ogre; pick ash for=@first damage=5",
        "pick ash damage=5,4; expect ogre.hp 16; expect ash.damage-forward d4",
        ash="moves=scent-of-blood",
    )


def test_a_pick_that_adds_a_die_asks_for_the_faces_again():
    table("roll ash volley 3 4 on=ogre damage=4; pick ash weak-shot; pick ash damage=4,1; expect ogre.hp 27")


def test_a_reroll_may_be_given_as_a_sum():
    table(
        "add item ash.axe damage=1; roll ash hack 5 5 on=ogre with=axe damage=1",
        "use ash human-fighter damage-total=9; expect ogre.hp 20; expect last.damage 10",
        "use ash human-fighter damage=2; expect ogre.hp 27",
        ash="class=fighter race=human",
    )

"""Weapons, armor and blows in both directions."""

from tests.games.root.tables import ARMED, root
from tests.ledgers import output, played


def test_with_several_weapons_the_blow_waits_until_one_is_named():
    root(
        ARMED,
        """
        add item ash.maul range=close deals=2
        refused roll ash engage 4 4 on=grub pick=guard,shift
        roll ash engage 4 4 on=grub pick=guard
        expect ash.owes with
        expect grub.injury 0
        pick ash with=maul
        expect grub.injury 2
        expect ash.injury 1
        """,
    )


def test_a_wear_cost_waits_for_the_weapon_too():
    root(
        ARMED,
        """
        add item ash.bow boxes=2 range=far tags=harry-a-group
        roll ash harry 1 1 on=grub
        pick ash with=bow
        expect ash.bow.wear 1
        expect ash.sword.wear 0
        """,
    )


def test_harm_that_no_pick_can_change_lands_before_the_pick():
    root(
        ARMED,
        """
        roll ash cleave 4 4 on=grub
        expect grub.wear 3
        roll ash engage 4 4 on=grub
        expect grub.injury 0
        expect ash.injury 0
        pick ash hit-hard
        expect grub.injury 2
        expect ash.injury 2
        """,
    )


def test_the_use_that_destroys_a_weapon_still_works():
    root(
        ARMED,
        """
        set ash.sword.wear 6
        roll ash battle-fury 6 6 on=grub
        expect ash.sword.state destroyed
        expect grub.injury 8
        refused clear ash.sword.wear
        roll ash engage 4 4 on=grub pick=guard
        expect grub.exhaustion 1
        """,
    )


def test_a_brutes_wear_is_owed_but_its_injury_is_not_kept_waiting():
    root(
        ARMED,
        """
        add npc crag block=brute
        harm ash by=crag
        expect ash.injury 2
        expect ash.owes wear
        refused pick ash wear=sword:2
        pick ash wear=sword
        expect ash.sword.wear 1
        roll bo engage 4 4 on=crag pick=guard wear=spear
        expect bo.injury 1
        expect bo.spear.wear 1
        """,
    )


def test_a_pick_and_the_wear_it_lets_through_are_answered_in_turn():
    root(
        ARMED,
        """
        add npc crag block=brute
        roll ash engage 4 4 on=crag
        pick ash shift
        pick ash sword
        expect ash.sword.wear 1
        expect ash.owes none
        """,
    )


def test_piercing_harm_cannot_be_absorbed():
    root(
        ARMED,
        """
        refused roll ash vicious 6 6 on=grub absorb=grub
        roll ash target 4 4 on=grub absorb=grub
        expect grub.injury 0
        expect grub.wear 1
        """,
    )


def test_only_armor_absorbs_and_no_more_than_its_last_use():
    root(
        ARMED,
        """
        add item ash.mail boxes=1 armor=yes
        refused harm ash 1 absorb=sword
        refused harm ash 3 absorb=mail:3
        harm ash 3 absorb=2
        expect ash.injury 1
        expect ash.mail.state destroyed
        """,
    )


def test_help_that_removes_the_reply_gives_the_armor_back():
    root(
        ARMED,
        """
        add item ash.mail boxes=2 armor=yes
        roll ash vicious 5 4 on=grub absorb=mail
        expect ash.mail.wear 1
        use bo help
        expect ash.mail.wear 0
        expect ash.injury 0
        """,
    )


def test_several_foes_all_take_the_blow_and_all_reply():
    root(
        ARMED,
        """
        add npc moll block=guard
        roll ash engage 4 4 on=grub,moll pick=guard
        expect grub.injury 1
        expect moll.injury 1
        expect ash.injury 2
        """,
    )


def test_a_foe_felled_by_a_lunge_does_not_strike_back():
    root(
        ARMED,
        """
        add npc moll block=guard
        roll ash lunge 4 4 on=moll amount=2
        expect moll.state out
        expect ash.injury 0
        """,
    )


def test_a_grappling_foe_can_exploit_too():
    root(
        ARMED,
        """
        add item ash.mail armor=yes
        use ash grapple on=grub pick=jab,exploit absorb=1
        expect grub.injury 1
        expect grub.exhaustion 1
        expect ash.injury 1
        expect ash.mail.wear 1
        """,
    )


def test_point_blank_stakes_two_of_each_at_most():
    root(
        ARMED,
        """
        refused roll ash point-blank 6 6 on=grub wear=3
        refused roll ash point-blank 6 6 on=grub exhaustion=bo
        roll ash point-blank 6 6 on=grub
        expect grub.injury 0
        """,
    )


def test_long_shot_wraps_only_far_moves_and_its_pick_can_come_late():
    root(
        ARMED,
        """
        refused roll ash long-shot 6 6 on=grub via=cleave
        refused roll bo long-shot 6 6 on=grub
        roll ash long-shot 6 6 on=grub
        pick ash second-shot
        expect grub.injury 2
        """,
    )


def test_paired_fighting_needs_both_trained_and_caps_only_its_own_bonuses():
    root(
        ARMED,
        """
        add pc cy
        refused roll ash paired 6 6 ally=cy
        refused roll ash paired 6 6 ally=bo exhaustion=1
        roll ash paired 1 1 ally=bo has=outnumbered exhaustion=ash:3,bo:3 mod=1
        expect last.total 6
        undo
        set rules.cap-bonuses yes
        roll ash paired 1 1 ally=bo has=outnumbered exhaustion=ash:3,bo:3 mod=1
        expect last.total 5
        """,
    )


def test_a_missed_quick_shot_costs_by_the_switch():
    root(
        ARMED,
        """
        set rules.quick-shot-miss-costs yes
        roll ash quick-shot 1 1 on=grub
        expect ash.sword.wear 1
        expect ash.exhaustion 1
        """,
    )


def test_the_pick_and_the_weapon_come_in_either_order():
    root(
        ARMED,
        """
        add item ash.maul range=close deals=2
        roll ash engage 4 4 on=grub
        pick ash hit-hard
        pick ash maul
        expect grub.injury 3
        roll ash engage 4 4 on=grub
        pick ash with=sword
        pick ash guard
        expect grub.injury 4
        expect ash.owes none
        """,
    )


def test_armor_can_be_added_to_a_late_pick():
    root(
        ARMED,
        """
        add item ash.mail boxes=2 armor=yes
        roll ash engage 4 4 on=grub
        pick ash guard
        amend last absorb=mail
        expect ash.injury 0
        expect ash.mail.wear 1
        """,
    )


def test_hurling_something_else_spares_the_weapon():
    root(
        ARMED,
        """
        roll ash hurl 4 4 on=grub with=none pick=harder
        expect grub.injury 2
        expect ash.sword.wear 0
        """,
    )


def test_the_reply_says_when_the_harm_waits_for_picks():
    assert "waits for the picks" in output(played("root", "add pc ash\nadd npc grub"), "roll ash engage 4 3 on=grub")


def test_harm_is_traded_at_the_roll_so_a_foe_who_falls_before_the_picks_still_deals_it():
    campaign = played("root", "add pc ash", "add npc grub deals.injury=2", "roll ash engage 4 4 on=grub")
    campaign.run("set grub.state out")
    assert "Grub is out of the fight, but its harm dates from the roll" in output(campaign, "pick ash shift")
    assert campaign.now().table.number("ash.injury") == 2

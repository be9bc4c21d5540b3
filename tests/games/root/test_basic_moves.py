"""Basic moves, bonuses and who may roll."""

from tests.games.root.tables import ARMED, TRIO, root


def test_a_bare_stat_can_be_rolled_and_takes_bonuses_for_that_stat():
    root(
        TRIO,
        """
        set ash.might 2
        gain ash forward 1 for=might
        roll ash might 3 4
        expect last.total 10
        expect ash.forward 0
        """,
    )


def test_a_missed_roll_replaces_the_hold_that_was_left():
    root(
        TRIO,
        """
        roll ash figure 6 6
        spend ash hold figure pick=honesty,intent
        expect ash.hold.figure 1
        refused spend ash hold figure pick=honesty,intent
        roll ash figure 1 1
        expect ash.hold.figure 0
        """,
    )


def test_a_list_that_changes_no_number_is_no_debt():
    root(
        TRIO,
        """
        roll ash wreck 4 4
        expect ash.owes none
        pick ash attention
        roll ash trick-an-npc 4 4
        expect ash.owes pick
        """,
    )


def test_a_granted_feat_counts_and_the_check_has_a_switch():
    root(
        TRIO,
        """
        set ash.granted hide
        roll ash attempt 6 6 feat=hide
        refused roll ash attempt 6 6 feat=sneak
        set rules.check-skills no
        roll ash attempt 6 6 feat=sneak
        """,
    )


def test_strain_needs_a_free_box():
    root(
        TRIO,
        """
        mark ash exhaustion 4
        refused roll ash attempt 4 4 pick=strain
        roll ash attempt 4 4 pick=risk risk=detection
        """,
    )


def test_the_modifier_cap_covers_mod_and_help():
    root(
        TRIO,
        """
        set rules.modifier-cap yes
        roll ash luck 2 2 mod=6
        use bo help
        expect last.total 8
        roll ash luck 6 6 mod=-5
        expect last.total 9
        """,
    )


def test_help_can_name_an_earlier_roll():
    root(
        TRIO,
        """
        roll ash figure 5 4 label=first
        roll ash trust 1 1
        use bo help on=ash after=@first
        expect ash.hold.figure 3
        """,
    )


def test_only_player_characters_make_moves_and_only_the_gm_makes_gm_moves():
    root(
        TRIO,
        """
        refused roll grub trust 3 3
        refused roll gm might 3 3
        refused use ash capture
        refused use ash plead on=grub pick=accepted
        refused fulfil grub nature
        refused harm eyrie 1
        """,
    )


def test_options_may_repeat_by_the_switch():
    root(
        ARMED,
        """
        set rules.repeat-picks yes
        roll ash engage 6 6 on=grub pick=hit-hard,hit-hard,hit-hard
        expect grub.injury 4
        """,
    )


def test_help_never_skips_back_over_the_latest_roll():
    root(
        TRIO,
        """
        set party.level 1
        roll ash luck 3 3 label=x
        roll ash scavenge 4
        refused use bo help on=ash
        use bo help on=ash after=@x
        expect @x.total 7
        """,
    )

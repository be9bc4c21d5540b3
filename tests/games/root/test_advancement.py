"""Caps and swaps beyond tests/cases/root/advancement.play."""

from tests.games.root.tables import TRIO, root


def test_moves_stop_at_five_and_borrowed_ones_at_two():
    root(
        TRIO,
        """
        set ash moves=a,b,c,d borrowed=x advances=4
        refused advance ash move=x
        advance ash move=e
        refused advance ash move=f
        advance ash borrow=y
        refused advance ash borrow=z
        """,
    )


def test_skills_come_two_at_a_time_up_to_seven():
    root(
        TRIO,
        """
        set ash skills=charge,cleave,disarm,hurl granted=sweep advances=4
        refused advance ash skills=lunge,parry,quick-shot
        advance ash skills=lunge,parry
        refused advance ash skills=quick-shot,trick-shot
        advance ash skills=quick-shot
        """,
    )


def test_connections_come_two_at_a_time_up_to_six():
    root(
        TRIO,
        """
        gain ash advances 4
        advance ash connection=friend,rival on=bo
        advance ash connection=lover,family on=bo,cy
        expect ash.family cy
        advance ash connection=watcher,protector on=cy
        refused advance ash connection=refugee on=cy
        """,
    )


def test_an_advance_buys_one_kind_and_the_gm_can_lift_a_cap():
    root(
        TRIO,
        """
        set ash might=2 advances=1
        refused advance ash
        refused advance ash stat=luck track=injury
        advance ash stat=might --force
        expect ash.might 3
        """,
    )


def test_a_swap_drops_only_what_is_held_and_takes_the_subject_with_it():
    root(
        TRIO,
        """
        set ash drives=revenge,greed revenge=grub
        refused swap ash drop=crime drive=glory
        refused swap ash drop=revenge drive=greed
        refused swap ash drive=glory
        swap ash drop=revenge drive=protection on=bo
        expect ash.revenge none
        expect ash.protection bo
        """,
    )


def test_a_swap_after_the_end_counts_against_that_session():
    root(
        TRIO,
        """
        swap ash nature=hero
        end
        refused swap ash nature=fool
        start
        swap ash nature=fool
        """,
    )


def test_a_swapped_in_drive_pays_at_once_only_by_the_switch():
    root(
        TRIO,
        """
        set ash.drives greed
        swap ash drop=greed drive=ambition
        mark ash eyrie prestige 5
        expect ash.advances 0
        set rules.swapped-drive-pays yes
        fulfil ash ambition
        expect ash.advances 1
        """,
    )


def test_a_connection_can_be_swapped_to_someone_else():
    root(
        TRIO,
        """
        add connection ash.friend on=bo
        swap ash drop=friend connection=friend on=cy
        expect ash.friend cy
        """,
    )


def test_only_ones_own_nature_can_be_met_by_name():
    root(
        TRIO,
        """
        set ash nature=hero exhaustion=2
        refused fulfil ash fool
        refused fulfil ash hero ally=bo
        fulfil ash hero
        expect ash.exhaustion 0
        """,
    )

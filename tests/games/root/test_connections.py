"""The connections that tests/cases/root/connections.play leaves out."""

from tests.games.root.tables import ARMED, TRIO, root


def test_a_battle_sibling_adds_one_to_the_owners_weapon_moves():
    root(
        ARMED,
        """
        add connection ash.battle-sibling on=bo
        roll ash confuse 3 3 ally=bo
        expect last.total 7
        roll bo confuse 3 3 ally=ash
        expect last.total 6
        """,
    )


def test_advice_followed_clears_all_exhaustion():
    root(
        TRIO,
        """
        add connection ash.confidant on=bo
        mark bo exhaustion 3
        use ash confidant
        expect ash.exhaustion 1
        pick ash followed
        expect bo.exhaustion 0
        """,
    )


def test_an_enablers_plea_gives_ongoing_to_the_plan():
    root(
        TRIO,
        """
        refused use ash plead on=bo has=enabler pick=accepted
        add connection ash.enabler on=bo
        use ash plead on=bo has=enabler pick=accepted
        roll bo luck 3 3 has=enabler
        expect last.total 7
        refused roll cy luck 3 3 has=enabler
        """,
    )


def test_an_accomplice_marks_both_and_asks_a_free_question_even_on_a_miss():
    root(
        TRIO,
        """
        add connection ash.accomplice on=bo faction=eyrie
        expect ash.eyrie.notoriety 2
        expect bo.eyrie.notoriety 2
        roll ash read 1 1 pick=most-valuable
        roll ash read 4 4 pick=most-valuable,top-threat
        refused roll bo read 4 4 pick=most-valuable
        """,
    )


def test_a_professional_helps_a_feat_with_a_free_option():
    root(
        TRIO,
        """
        add connection ash.professional on=bo
        roll bo attempt 6 6
        use ash help pick=conceal
        expect ash.exhaustion 1
        roll bo luck 6 6
        use ash help pick=conceal
        expect ash.exhaustion 3
        """,
    )


def test_a_friend_pays_two_at_most():
    root(
        TRIO,
        """
        add connection ash.friend on=bo
        roll bo luck 3 3
        refused use ash help amount=2 pick=conceal
        refused use ash interfere amount=2
        """,
    )


def test_a_protege_spends_the_hold_on_the_lesson_taught():
    root(
        TRIO,
        """
        add connection ash.protege on=bo
        use ash protege teach=feat
        refused use ash protege teach=spar
        refused roll ash confuse 3 3 has=protege
        roll ash attempt 6 6 feat=hide has=protege
        refused roll ash attempt 6 6 feat=hide has=protege
        end
        start
        use ash protege teach=outlook
        roll ash luck 3 3 has=protege
        expect last.total 7
        """,
    )


def test_protecting_twice_is_still_plus_one():
    root(
        TRIO,
        """
        add connection ash.protector on=bo
        use ash protector
        use ash protector on=bo
        expect ash.ongoing 1
        """,
    )


def test_a_refugees_custom_costs_a_depletion():
    root(
        TRIO,
        """
        refused use ash refugee
        add connection ash.refugee on=bo
        use ash refugee
        expect ash.depletion 1
        """,
    )


def test_a_rivals_dare_gives_forward_or_exhaustion():
    root(
        TRIO,
        """
        add connection ash.rival on=bo
        use ash rival pick=declined
        expect bo.exhaustion 1
        use ash rival pick=accepted
        roll bo luck 3 3
        expect bo.forward 1
        roll bo luck 3 3 has=rival
        expect last.total 7
        expect bo.forward 0
        """,
    )


def test_shieldmates_parry_untrained_and_harass_for_two():
    root(
        TRIO,
        """
        add connection ash.shieldmate on=bo
        refused roll bo parry 6 6 on=grub
        roll bo parry 6 6 on=grub ally=ash
        expect grub.morale 2
        """,
    )


def test_creation_marks_wait_until_the_connection_is_filled_in():
    root(
        TRIO,
        """
        add connection ash.old-comrade
        expect ash.owes on
        pick ash bo
        expect bo.eyrie.prestige 0
        set ash.old-comrade.faction eyrie
        expect bo.eyrie.prestige 2
        expect ash.owes none
        set ash.old-comrade cy
        expect cy.eyrie.prestige 0
        """,
    )


def test_a_connection_names_someone_else_and_asks_nothing_once_removed():
    root(
        TRIO,
        """
        refused add connection ash.friend on=ash
        add connection ash.friend
        remove ash.friend
        expect ash.owes none
        """,
    )


def test_a_late_connection_gives_its_marks_by_the_switch():
    root(
        TRIO,
        """
        gain all advances
        advance ash connection=accomplice on=cy faction=eyrie
        expect cy.eyrie.notoriety 2
        set rules.late-connection-marks no
        advance bo connection=old-comrade on=cy faction=eyrie
        expect cy.eyrie.prestige 0
        """,
    )


def test_peer_is_another_name_for_professional():
    root(TRIO, "add connection ash.peer on=bo\nexpect ash.connections professional")

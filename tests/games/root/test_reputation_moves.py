"""Gates and joint rolls. The thresholds are in tests/cases/root/reputation.play."""

from tests.games.root.tables import TRIO, root


def test_a_gate_admits_only_its_own_number_by_the_switch():
    root(
        TRIO,
        """
        set ash.eyrie.reputation 2
        roll ash endorse 3 3 on=eyrie
        set rules.exact-gates yes
        refused roll ash endorse 3 3 on=eyrie
        roll ash forge 3 3 on=eyrie
        """,
    )


def test_a_threat_rolls_three_and_needs_the_worst_name():
    root(
        TRIO,
        """
        set ash.eyrie.reputation -2
        refused roll ash make-a-pointed 3 3 on=grub
        set ash.eyrie.reputation -3
        roll ash make-a-pointed 3 3 on=grub
        expect last.total 9
        """,
    )


def test_a_reputation_move_needs_a_faction():
    root(
        TRIO,
        """
        add npc moll
        refused roll ash ask 3 3
        refused roll ash ask 3 3 on=moll
        """,
    )


def test_a_favor_can_spend_prestige_that_isnt_there_by_the_switch():
    root(
        TRIO,
        """
        set rules.favor-needs-prestige no
        roll ash ask 4 4 on=eyrie pick=spend
        expect ash.eyrie.notoriety 0
        """,
    )


def test_boxes_at_the_end_of_the_scale_are_ignored_by_the_switch():
    root(
        TRIO,
        """
        set rules.reputation-bank no
        set ash.eyrie.reputation 3
        mark ash eyrie prestige 2
        expect ash.eyrie.prestige 0
        """,
    )


def test_a_step_between_sessions_pays_by_the_switch():
    root(
        TRIO,
        """
        set ash.drives ambition
        end
        set rules.setup-pays yes
        mark ash eyrie prestige 5
        expect ash.advances 1
        """,
    )


def test_a_good_word_waits_for_the_same_target():
    root(
        TRIO,
        """
        roll ash meet 6 6 on=grub
        roll ash persuade 3 3
        expect ash.forward 1
        roll ash persuade 3 3 on=grub
        expect last.total 7
        """,
    )


def test_a_joint_roll_on_a_bad_name_is_never_a_penalty():
    root(
        TRIO,
        """
        set ash.eyrie.reputation -2
        set bo.eyrie.reputation 3
        roll ash draw 1 1 on=eyrie ally=bo
        expect last.total 3
        set ash.eyrie.reputation -3
        roll ash call 1 1 on=eyrie ally=bo
        expect last.total 5
        """,
    )

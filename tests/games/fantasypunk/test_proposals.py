from tests.games.fantasypunk.table import play
from tests.ledgers import output

OPEN = 'propose ash "A ferry" kind=location'
CONTESTED = f"""
    {OPEN}
    agree bryn
    decline cyra "A ford"
    decline gm "A bridge"
"""


def test_when_all_agree_there_is_no_roll_and_the_dice_go_to_the_party():
    play(f"""
        {OPEN}
        expect proposal.dice 1
        agree all
        refused settle 6 6 6 6
        settle
        expect proposal.outcome accepted
        expect proposal.dice 0
        expect party.dice 4
    """)


def test_one_six_carries_it_whatever_was_picked():
    play(CONTESTED, "settle 1 6 pick=gm", "expect proposal.outcome accepted", "expect proposal.chosen none")


def test_without_a_six_the_proposer_owes_a_pick_among_the_alternatives():
    play(f"""
        {CONTESTED}
        settle 2 4
        expect proposal.outcome alternative
        expect party.dice 2
        expect ash.owes alternative
        refused pick ash bryn
        pick ash gm
        expect proposal.chosen gm
        expect ash.owes none
    """)


def test_a_late_pick_leaves_a_newer_proposal_alone():
    play(CONTESTED, "settle 2 4", 'propose bryn "A storm"', "pick ash gm", "expect proposal.chosen none")


def test_settling_waits_for_an_alternative_and_a_lone_one_needs_no_pick():
    play(f"""
        {OPEN}
        agree bryn
        decline cyra
        decline gm
        refused settle 1 1
        decline gm "A bridge"
        refused settle 1 1 pick=cyra
        settle 1 1
        expect proposal.chosen gm
        expect ash.owes none
    """)


def test_one_proposal_is_open_at_a_time_and_each_player_answers_once():
    play(f"""
        {OPEN}
        refused propose bryn "A storm"
        refused agree ash
        agree bryn
        refused agree bryn
        refused decline bryn "A ford"
        decline cyra "A ford"
        refused agree cyra
        refused decline cyra "A raft"
    """)


def test_a_ruling_that_changes_an_answer_moves_the_die_back():
    play(OPEN, "agree bryn", 'decline bryn "A ford" --force', "expect bryn.dice 4", "expect proposal.dice 1")


def test_only_players_at_the_table_have_a_say():
    play(f"""
        end
        start absent=cyra
        refused propose ferryman "A toll"
        refused propose party "A toll"
        {OPEN}
        refused agree cyra
        refused agree ferryman
        agree bryn,gm
        settle
    """)


def test_a_player_with_no_die_may_agree_and_adds_none():
    play("set bryn.dice 0", OPEN, "agree all", "expect proposal.dice 3", "settle", "expect proposal.outcome accepted")


def test_a_proposer_who_declines_withdraws_and_every_die_goes_home():
    play(f"""
        set cyra.dice 0
        {OPEN}
        agree bryn,cyra
        decline ash
        expect proposal.outcome withdrawn
        expect proposal.dice 0
        expect ash.dice 4
        expect bryn.dice 4
        expect cyra.dice 0
        expect party.dice 0
    """)


def test_a_proposal_does_not_outlast_its_session():
    play(OPEN, "end", "expect proposal.outcome withdrawn", "expect ash.dice 4", OPEN, "start", "expect proposal.dice 0")


def test_the_die_of_a_backer_who_was_removed_goes_to_the_party():
    play(OPEN, "agree cyra", "remove cyra", "decline ash", "expect party.dice 1")


def test_each_reply_gives_the_next_step():
    campaign = play()
    assert "Waiting for Bryn, Cyra and GM" in output(campaign, OPEN)
    assert "Waiting for GM" in output(campaign, "agree bryn,cyra")
    assert "needs an Alternative" in output(campaign, "decline gm")
    assert "Roll 3 dice" in output(campaign, 'decline gm "A bridge"')
    assert "Roll 3 dice" in output(campaign, "status")

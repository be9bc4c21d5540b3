from tests.games.fantasypunk.table import BEARERS, play, refusal
from tests.ledgers import output, played


def test_each_player_present_gets_one_die_per_player_and_the_absent_get_none():
    play("""
        expect all.dice 4
        expect gm.dice 4
        end
        start absent=cyra
        expect ash.dice 3
        expect gm.dice 3
        expect cyra.dice 0
    """)


def test_a_new_session_resets_every_pool():
    play("""
        use ash seek-answers by=bryn
        set party dice=5 spent=2
        end
        start
        expect all.dice 4
        expect party.dice 0
        expect party.spent 0
    """)


def test_a_switch_keeps_the_party_pool():
    play("""
        set rules.keep-party-dice yes
        set party.dice 5
        end
        start
        expect party.dice 5
    """)


def test_a_gm_without_dice_is_not_counted_but_still_answers():
    played(
        "fantasypunk",
        BEARERS,
        """
        set rules.gm-dice no
        start
        expect all.dice 3
        expect gm.dice 0
        propose ash "A ferry"
        agree bryn,cyra
        refused settle
        agree gm
        settle
        expect party.dice 3
        use ash seek-answers by=gm
        use gm small-rest
        expect gm.dice 0
        expect party.dice 4
        """,
    )


def test_an_empty_pool_cannot_propose_help_or_seek_answers():
    play("""
        set bryn.dice 0
        refused propose bryn "A ferry"
        refused use bryn seek-answers pick=advice
        refused roll ash brave 5 5 5 help=bryn
        roll ash brave 5 5
        refused roll bryn offer-help 5 on=ash
    """)


def test_before_the_first_session_the_refusal_says_to_start_one():
    assert "tally start" in refusal(played("fantasypunk", BEARERS), 'propose ash "A ferry"')


def test_trait_burden_bonus_and_oracle_dice_come_from_no_pool():
    play("""
        mark ash.forward
        roll ash brave 1 1 1 3 3 3 true=2 with=oath uneven=delay
        roll ash take-a-shortcoming 1
        expect ash.dice 4
        expect party.dice 0
    """)


def test_an_answer_takes_the_die_even_past_the_starting_size():
    play("""
        use ash seek-answers pick=secret by=gm
        expect ash.dice 3
        expect gm.dice 5
        expect party.dice 0
    """)


def test_no_answer_costs_nothing_and_nobody_answers_themselves_or_from_afar():
    play("""
        use ash seek-answers pick=missed-opportunity
        expect ash.dice 4
        expect ash.owes none
        refused use ash seek-answers pick=advice by=ash
        refused use ash seek-answers pick=advice,secret by=bryn
        set session.absent cyra
        refused use ash seek-answers pick=advice by=cyra
    """)


def test_pools_shows_where_every_die_is():
    campaign = play("""
        roll ash brave 5 5 5 5 help=bryn,cyra
        roll party group-effort 1 1 by=ash,bryn
        roll ash brave 5 5 5 help=gm
        propose ash "A ferry"
    """)
    shown = " ".join(output(campaign, "pools").split())
    assert shown == "Ash dice 3 Bryn dice 3 Cyra dice 3 GM dice 3 Party dice 1 spent 2 Proposal dice 1"

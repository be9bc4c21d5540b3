"""Travel and ruins."""

from tests.games.root.tables import TRIO, root
from tests.ledgers import output


def test_rolling_for_all_charges_the_band_once():
    root(
        TRIO,
        """
        roll all path pace=urgent bo=3,3
        expect last.who bo
        expect all.exhaustion 1
        roll all forest 1 1 pace=rush
        expect all.exhaustion 2
        use all press-forward
        expect ash.depletion 2
        expect bo.depletion 1
        """,
    )


def test_a_pool_and_a_pick_are_answered_in_either_order():
    root(
        TRIO,
        """
        roll ash forest 3 3 pace=careful
        pick ash exhaustion=all
        pick ash shake-off
        expect all.exhaustion 2
        roll ash forest 4 4 pace=forage
        pick ash allow
        pick ash exhaustion=bo:2,cy
        expect bo.exhaustion 4
        expect ash.owes none
        """,
    )


def test_the_dead_and_the_absent_are_not_of_the_band():
    root(
        TRIO,
        """
        harm cy 5
        refused roll ash forest 3 3 pace=careful depletion=cy:2
        refused roll cy path 3 3 pace=urgent
        roll ash forest 6 6 pace=careful depletion=2
        expect ash.depletion 2
        """,
    )


def test_a_pace_must_be_given_and_takes_only_its_own_marks():
    root(
        TRIO,
        """
        refused roll ash path 3 3
        refused roll ash path 3 3 pace=rush
        refused roll ash path 3 3 pace=urgent depletion=bo
        """,
    )


def test_fleeing_wears_the_gear_of_everyone_who_has_some():
    root(
        TRIO,
        """
        add item ash.pack boxes=3
        add item bo.mail boxes=3
        refused roll ash return 3 3 pace=flee injury=bo
        refused roll ash return 3 3 pace=flee wear=pack:4
        roll ash return 3 3 pace=flee
        expect last.total 8
        expect all.exhaustion 2
        pick ash wear=pack:2,bo.mail:2
        expect bo.mail.wear 2
        """,
    )


def test_delving_unhurt_and_prepared_is_plus_two():
    root(
        TRIO,
        """
        add item ash.rope boxes=2
        refused roll ash delve 3 3 depletion=1 wear=2
        roll ash delve 3 3 depletion=bo:2
        expect last.total 8
        expect ash.owes wear
        pick ash wear=rope:2
        expect bo.depletion 2
        """,
    )


def test_pressing_forward_unpaid_costs_nothing():
    root(
        TRIO,
        """
        use ash press-forward depletion=0
        expect all.depletion 0
        refused use ash press-forward depletion=2
        """,
    )


def test_each_scavenge_die_is_spent_once_and_a_new_level_loses_the_rest():
    root(
        TRIO,
        """
        refused roll ash scavenge 1
        set party.level 3
        mark ash depletion 4
        roll ash scavenge 1 2 6 pick=supplies
        refused pick ash supplies supplies
        pick ash supplies
        expect ash.depletion 2
        expect party.finds 1
        mark party level
        expect party.finds 0
        refused pick bo cache
        """,
    )


def test_scavenge_dice_wait_for_the_next_session():
    root(
        TRIO,
        """
        set party.level 1
        roll ash scavenge 6
        end
        start
        pick bo treasure
        expect bo.load 1
        """,
    )


def test_mending_asks_which_of_several_worn_items():
    root(
        TRIO,
        """
        add item ash.mail wear=1
        add item ash.axe wear=1
        roll ash camp 4 4 pick=mend
        expect ash.owes with
        pick ash with=axe
        expect ash.axe.wear 0
        expect ash.mail.wear 1
        """,
    )


def test_a_watcher_who_rolls_the_camp_gets_no_pick():
    root(
        TRIO,
        """
        refused roll ash camp 4 4 watch=ash pick=sleep
        roll ash camp 4 4 watch=ash
        expect ash.owes none
        expect bo.owes pick
        """,
    )


def test_the_retreats_bonus_needs_everyone_to_pay():
    root(
        TRIO,
        """
        refused roll ash retreat 4 4 exhaustion=ash,bo
        """,
    )


def test_two_treasures_can_be_picked_at_once():
    root(
        TRIO,
        """
        set party.level 2
        roll ash scavenge 5 6
        pick bo treasure treasure name=idol
        expect bo.idol.value 3
        expect bo.load 2
        """,
    )


def test_scavenge_dice_are_counted_and_never_added_up():
    campaign = root(TRIO, "set party.level 3")
    assert "1, 4, 6 → 3" in output(campaign, "roll ash scavenge 1 4 6")

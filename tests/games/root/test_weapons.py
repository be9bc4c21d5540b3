"""With several weapons and no `with=`, the weapon is owed, and only what depends on it waits."""

import pytest

from tests.games.root.tables import ARMED, root
from tests.ledgers import output

TWO = ARMED + "add item ash.knife range=intimate\n"


def test_the_weapon_is_owed_even_if_only_one_has_the_tag():
    campaign = root(TWO)
    assert "pick ash with=sword" in output(campaign, "roll ash harry 6 6 on=grub")
    root(
        TWO,
        """
        roll ash harry 6 6 on=grub
        expect ash.owes with
        expect grub.morale 2
        expect ash.sword.wear 0
        refused pick ash with=knife
        pick ash with=sword
        expect ash.sword.wear 1
        expect grub.morale 2
        expect ash.owes none
        """,
    )


@pytest.mark.parametrize(
    "answers", ["pick ash rattle with=sword", "pick ash rattle\npick ash with=sword", "pick ash sword\npick ash rattle"]
)
def test_the_weapon_and_the_picks_come_in_any_order(answers):
    root(
        TWO,
        "roll ash harry 4 4 on=grub",
        answers,
        "expect grub.morale 2\nexpect ash.sword.wear 1\nexpect ash.owes none",
    )


def test_fixed_harm_lands_at_once_and_only_once():
    root(
        TWO,
        """
        roll ash cleave 4 4 on=grub pick=strain-weapon
        expect grub.wear 3
        pick ash with=sword
        expect grub.wear 3
        expect ash.sword.wear 1
        roll ash target 4 4 on=grub
        expect grub.injury 1
        expect ash.owes with
        """,
    )


def test_a_weapons_own_harm_waits():
    root(TWO, "roll ash vicious 6 6 on=grub\nexpect grub.injury 0\npick ash with=sword\nexpect grub.injury 2")


def test_a_miss_that_costs_no_wear_owes_nothing():
    root(
        TWO,
        """
        roll ash engage 1 1 on=grub
        roll ash quick-shot 1 1 on=grub
        expect ash.owes none
        set rules.quick-shot-miss-costs yes
        roll ash quick-shot 1 1 on=grub
        pick ash with=sword
        expect ash.sword.wear 1
        """,
    )


def test_wear_staked_point_blank_waits_for_the_weapon_or_names_it():
    root(
        TWO,
        """
        refused roll ash point-blank 4 4 on=grub wear=3
        refused roll ash point-blank 4 4 on=grub wear=knife
        roll ash point-blank 4 4 on=grub wear=2 exhaustion=1
        expect grub.injury 3
        pick ash with=sword
        expect ash.sword.wear 2
        roll ash point-blank 4 4 on=grub wear=sword
        expect ash.sword.wear 3
        expect ash.owes none
        """,
    )


def test_a_long_shots_bow_must_reach_far_even_if_it_is_named_late():
    root(
        TWO,
        """
        gain ash.knife.tags long-shot
        roll ash long-shot 4 4 on=grub
        refused pick ash with=knife
        pick ash with=sword
        expect ash.sword.wear 1
        expect grub.injury 1
        """,
    )


def test_late_help_keeps_the_weapon_that_was_named():
    root(
        TWO,
        """
        roll ash harry 3 3 on=grub
        pick ash with=sword
        use bo help on=ash
        pick ash rattle
        expect grub.morale 2
        expect ash.sword.wear 1
        expect ash.owes none
        """,
    )

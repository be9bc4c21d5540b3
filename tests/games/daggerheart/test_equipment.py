"""Equipped armor and weapons."""

import pytest

from projections import actions, why
from tests.games.daggerheart.table import evening
from tests.ledgers import output

MAIL = "add item ash.mail thresholds=7/14 score=3 evasion=-1 agility=-1 equipped=yes\n"


def parts(campaign, path):
    return [(part.source, part.value) for part in why(campaign.now(), path).parts]


def test_armor_replaces_the_typed_numbers_while_it_is_worn():
    evening(f"""
        set ash major.base=5 severe.base=11 armor.max=2
        {MAIL}
        expect ash.major 8
        expect ash.severe 15
        expect ash.armor.max 3
        set ash.mail.equipped no
        expect ash.major 6
        expect ash.severe 12
        expect ash.armor.max 2
    """)


@pytest.mark.parametrize("ending", ["set ash.mail.equipped no", "give ash.mail bryn", "remove ash.mail", "undo"])
def test_its_part_ends_however_it_goes(ending):
    evening(f"""
        {MAIL}
        expect ash.evasion 9
        expect ash.agility 0
        {ending}
        expect ash.evasion 10
        expect ash.agility 1
        expect ash.armor.max 0
        expect bryn.evasion 10
    """)


def test_bonuses_add_and_name_themselves():
    campaign = evening(MAIL + "add item ash.ring major=1 severe=3 score=2 evasion=2")
    assert "Evasion 9 → 11 (Ring)" in output(campaign, "set ash.ring.equipped yes")
    assert parts(campaign, "ash.evasion") == [("Ash's own", 10), ("Mail", -1), ("Ring", 2)]
    assert parts(campaign, "ash.major") == [("Mail", 7), ("level", 1), ("Ring", 1)]
    assert parts(campaign, "ash.severe") == [("Mail", 14), ("level", 1), ("Ring", 3)]
    assert parts(campaign, "ash.armor.max") == [("Ash's own", 0), ("Mail", 3), ("Ring", 2)]


def test_set_names_the_final_value():
    evening(f"""
        refused set ash.major 9
        refused add pc Dov major=9
        {MAIL}
        set ash evasion=12 major=10
        expect ash.evasion 12
        expect ash.major 10
        set ash.mail.evasion -3
        expect ash.evasion 10
        set ash.mail.equipped no
        expect ash.evasion 13
        expect ash.major 3
        set ash evasion=11 mail.equipped=yes
        expect ash.evasion 11
    """)


def test_a_paper_sheet_is_taken_as_final():
    campaign = evening()
    output(campaign, "reconcile ash major=5 hope=4 --accept")
    assert [campaign.now().table.get(f"ash.{name}") for name in ("major", "hope")] == [1, 4]
    campaign.run(MAIL.strip())
    output(campaign, "reconcile ash major=9 evasion=12 --accept")
    assert [campaign.now().table.get(f"ash.{name}") for name in ("major", "evasion")] == [9, 12]


def test_the_armor_score_stops_at_twelve_and_loses_nothing():
    evening("""
        add item ash.plate thresholds=9/20 score=10 equipped=yes
        add item ash.wall score=5 equipped=yes
        expect ash.armor.max 12
        set ash.wall.equipped no
        expect ash.armor.max 10
    """)


def test_marked_slots_go_with_the_suit():
    evening(f"""
        {MAIL}
        add item ash.furs thresholds=5/9 score=2
        mark ash.armor 2
        set ash mail.equipped=no furs.equipped=yes
        expect ash.armor 0
        mark ash.armor
        give ash.furs cyra
        expect cyra.furs.equipped no
        set cyra.furs.equipped yes
        expect cyra.armor 1
        set ash.mail.equipped yes
        expect ash.armor 2
        refused set ash.mail.marked 0
    """)


@pytest.mark.parametrize(
    ("held", "more"),
    [
        ("thresholds=5/9", "thresholds=6/12"),
        ("damage=d6", "damage=d8"),
        ("damage=d6 slot=secondary", "damage=d8 slot=secondary"),
        ("damage=d6 hands=2", "damage=d8 slot=secondary"),
        ("evasion=1", "damage=d8 tier=2"),
        ("evasion=1", "damage=d8 type=magic"),
    ],
)
def test_what_cannot_be_equipped_can_be_carried_or_ruled_in(held, more):
    evening(f"""
        add item ash.one {held} equipped=yes
        refused add item ash.two {more} equipped=yes
        add item ash.two {more}
        refused mark ash.two.equipped
        set ash.two.equipped yes --force
        expect ash.two.equipped yes
    """)


def test_what_can_be_equipped():
    evening("""
        add item ash.blade damage=d8 type=either equipped=yes
        add item ash.lid damage=d4 slot=secondary equipped=yes
        set bryn spellcast=instinct level=2
        add item bryn.rod damage=d8 type=magic tier=2 equipped=yes
        expect bryn.primary bryn.rod
        refused add item ogre.club damage=d8 equipped=yes
    """)


def test_an_attack_uses_the_primary_unless_another_is_named():
    evening("""
        add item ash.maul damage=d10 trait=strength attack=1 equipped=yes
        add item ash.bow damage=d6 trait=agility attack=5
        roll ash attack 7 4 on=ogre
        expect last.total 14
        roll ash attack 7 4 on=ogre with=sailor
        expect last.total 16
        roll ash attack 7 4 on=ogre with=bow
        expect last.total 12
        roll ash attack 9 4 on=ogre stat=finesse damage=10
        expect last.total 14
        expect last.damage 10
        roll ash strength 7 4
        expect last.total 13
    """)


def test_a_spellcast_bonus_counts_only_on_spellcast_rolls():
    evening("""
        set ash.spellcast strength
        add item ash.robe spellcast=1 equipped=yes
        roll ash spellcast 7 4
        expect last.total 14
        roll ash strength 7 4
        expect last.total 13
    """)


def test_a_correction_carries_through():
    evening("""
        add item ash.mail thresholds=7/14 score=3 evasion=-1 equipped=yes label=mail
        harm ash 8 armor=1
        expect ash.hp 1
        amend mail thresholds=9/14 evasion=-2
        expect ash.hp 0
        expect ash.evasion 8
    """)


def test_equipping_is_offered():
    found = {each.title: each for each in actions(evening(MAIL).now(), "ash").actions}
    assert found["Unequip Mail"].line == "set ash.mail.equipped no"
    assert not found["Equip Sword"].blocked


@pytest.mark.parametrize(("typed", "unworn"), [(5, 3), (2, 0)])
def test_a_score_that_is_set_under_armor_outlasts_taking_it_off(typed, unworn):
    off_and_on = f"""
        set ash.mail.equipped no
        expect ash.armor.max {unworn}
        set ash.mail.equipped yes
        expect ash.armor.max {typed}
    """
    campaign = evening(f"set ash.armor.max 1\n{MAIL}set ash.armor.max {typed}{off_and_on * 2}")
    assert ("set by hand", typed - 3) in parts(campaign, "ash.armor.max")


def test_the_reply_says_when_armor_replaces_a_typed_score():
    assert "Mail replaces Ash's own Armor Score of 5" in output(evening("set ash.armor.max 5"), MAIL.strip())
    assert "replaces" not in output(evening("set ash.armor.max 0"), MAIL.strip())

"""Several targets, the damage that follows a hit, and adversaries."""

import pytest

from projections import actions
from tests.games.daggerheart.table import evening, fight
from tests.ledgers import output

HITS = {
    "stored": "roll ash attack 9 5 on=troll",
    "found in the story": "remove ash.maul\nroll ash attack 9 5 on=troll with=sword",
}
both_offers = pytest.mark.parametrize("hit", HITS.values(), ids=HITS)


def test_each_target_has_its_own_difficulty_and_defenses():
    fight("""
        set ogre resist=physical difficulty=12
        roll ash attack 7 4 on=troll,ogre damage=5,5
        expect last.hits ogre
        expect last.damage 12
        expect ogre.hp 1
        expect troll.hp 0
        roll ash attack 1 1 on=troll,ogre damage=1,1
        expect last.hits ogre,troll
        expect troll.hp 3
        expect ogre.hp 3
        roll ash attack 1 2 on=troll,ogre damage=1,1
        expect last.hits none
        expect last.damage 0
    """)


def test_a_condition_counts_only_if_all_have_it():
    fight("""
        mark troll.vulnerable
        roll ash attack 7 4 on=troll,ogre
        mark ogre.vulnerable
        roll ash attack 7 4 3 on=troll,ogre
        expect last.total 16
    """)


@both_offers
def test_damage_is_offered_once_and_never_owed(hit):
    fight(f"""
        {hit}
        expect ash.owes none
        mark bryn.stress
        pick ash damage=4,4
        expect troll.hp 2
        refused pick ash damage=4,4
    """)


@both_offers
@pytest.mark.parametrize("ending", ["roll ash agility 7 4", "roll ash damage 1 1", "roll ash d6 3", "end scene", "end"])
def test_the_offer_lapses(hit, ending):
    fight(f"{hit}\n{ending}\nrefused pick ash damage=4,4")


@both_offers
def test_the_damage_follows_a_correction_of_its_hit(hit):
    fight(f"""
        {hit} label=hit
        pick ash damage=4,4 label=blow
        amend hit 9 9
        expect troll.hp 3
        amend hit 1 2
        expect troll.hp 0
        amend hit 9 5
        expect troll.hp 2
        amend blow damage=1,1
        expect troll.hp 1
        revert hit
        expect troll.hp 0
    """)


def test_a_hit_keeps_its_damage_when_a_correction_equips_the_weapon():
    evening("""
        roll ash attack total=15 on=ogre with=sword label=hit
        pick ash hope
        pick ash damage=8
        set ash.sword.equipped yes before=hit
        expect ogre.hp 2
        refused pick ash damage=8
    """)


def test_an_unarmed_hit_deals_d4s():
    evening("roll ash attack 9 5 on=ogre\nrefused pick ash damage=5\npick ash damage=4\nexpect last.damage 4")


def test_an_adversarys_offer_lapses_at_its_blow():
    fight("roll troll attack 15 on=ash\nharm ash by=troll damage=1\nrefused pick troll damage=4")


def test_totals_extras_and_tallys_own_dice():
    campaign = fight("""
        roll ash attack 9 9 on=troll damage-total=7
        expect last.damage 7
        expect troll.hp 1
        roll ash attack 9 9 on=ogre extra=1d6+1 damage=1,2,3
        expect last.damage 35
        roll ash attack 9 5 on=troll
        pick ash damage=1,1 extra=4
        expect last.damage 8
        roll ash attack 9 5 on=troll
    """)
    assert "tally rolled" in output(campaign, "pick ash damage=roll")


def test_a_bare_total_deals_its_damage_once_the_side_is_known():
    fight("""
        roll ash attack total=12 on=troll,mite-1 damage=1,1
        expect mite-1.defeated no
        pick ash fear
        expect last.hits mite-1
        expect mite-1.defeated yes
    """)


def test_powerful_drops_the_lowest_and_a_critical_counts_the_kept():
    campaign = fight("set ash.maul.powerful yes\nroll ash attack 3 3 on=troll")
    reply = output(campaign, "pick ash damage=2,9,5")
    assert "Maul is Powerful" in reply and "+20 critical → 36" in reply


def test_either_is_physical_unless_the_hit_says_magic():
    fight("""
        set ash.maul.type either
        set troll.immune physical
        roll ash attack 9 5 on=troll damage=4,4
        expect troll.hp 0
        roll ash attack 9 5 on=troll damage=4,4 type=magic
        expect troll.hp 2
    """)


def test_a_tag_team_sums_both_weapons():
    fight("""
        add item bryn.bow damage=d6+1 trait=agility equipped=yes
        set ash.hope 3
        roll ash tag-team 1 2 8 3 partner=bryn pick=bryn on=troll damage=5,5,5
        expect last.total 14
        expect last.damage 18
        expect troll.hp 3
    """)


def test_a_bonus_held_for_damage_counts():
    fight("gain ash.forward 3 for=damage\nroll ash attack 9 5 on=troll damage=1,1\nexpect last.damage 7")


def test_damage_needs_an_attack_and_a_target_that_was_hit():
    fight("""
        refused roll ash agility 9 5 on=troll damage=4
        refused roll ash attack 9 5 on=troll armor=1
        roll ash attack 5 4 on=troll,mite-1
        refused pick ash damage=1,1 on=troll
        roll ash attack 9 5 vs=10
        pick ash damage=1,1 on=troll
        expect troll.hp 1
    """)


def test_the_offer_is_an_action():
    found = actions(fight(HITS["stored"]).now(), "ash").actions[0]
    assert (found.group, found.blocked, found.inputs[0].dice) == ("owed", "", (10, 10))


def test_an_adversarys_attack_bonus_may_be_dice():
    fight("""
        set troll attack=2d4 critical=18
        roll troll attack 5 17 3 4 on=ash adv=1
        expect last.total 24
        expect last.outcome success
        roll troll attack 18 1 1 on=ash
        expect last.outcome critical
        roll troll reaction 18 vs=30
        expect last.total 18
        expect last.outcome failure
    """)


def test_flat_damage_takes_no_faces_and_gains_nothing_from_a_critical():
    fight("""
        roll mite-1 attack 20 on=ash
        refused pick mite-1 damage=3
        pick mite-1 damage=roll
        expect last.damage 3
    """)


def test_a_blow_has_its_type_and_may_be_direct_or_critical():
    fight("""
        set ash major.base=4 severe.base=10 armor.max=2 resist=magic hp.max=12
        set troll type=magic direct=yes
        refused harm ash by=troll damage=5 armor=1
        harm ash by=troll damage=5
        expect ash.hp 1
        amend last critical=yes
        expect ash.hp 2
        refused harm ash 9 critical=yes
        roll troll attack 15 on=ash
        refused pick troll damage=5 armor=1
    """)


def test_a_horde_thins_at_half():
    campaign = fight("set troll horde=1d4+1 hp=3\nharm cyra by=troll damage=10\nmark troll.hp")
    reply = output(campaign, "harm ash by=troll damage=1")
    assert "horde" in reply and "1 +1 = 2" in reply


def test_a_group_attack_is_one_hit():
    campaign = fight("set ash major.base=5 severe.base=20")
    reply = output(campaign, "harm ash by=mite-1,troll damage=1")
    assert "from Mite 1 and Troll" in reply and "HP 0 → 2" in reply


def test_any_damage_fells_a_minion_and_enough_fells_more():
    campaign = fight("""
        set mite-1 hp.max=3 resist=physical
        refused harm mite-1 6 spill=mite-2
        refused harm mite-1 8 spill=troll
        refused harm mite-1 16 spill=mite-2,mite-2
        set mite-3.difficulty 15
        roll ash attack 7 4 on=mite-1
        refused pick ash damage=4,4 spill=mite-3
        harm mite-1 0
        expect mite-1.defeated no
    """)
    reply = output(campaign, "harm mite-1 16")
    assert "could defeat 2 more minions" in reply and "HP 0 → 3 (minion)" in reply


def test_thresholds_are_a_path_too():
    fight("expect troll.thresholds 8/18\nset troll.thresholds 4/none\nexpect troll.major 4\nexpect troll.severe 0")

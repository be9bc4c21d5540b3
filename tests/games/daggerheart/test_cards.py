"""Classes, Spellcast, cards and features, other dice, and help that is said beforehand."""

import pytest

from ledger import NotUnderstood
from projections import actions
from projections.creation import next_choice
from tests.games.daggerheart.table import evening, fight
from tests.ledgers import output


def test_ancestry_and_species_are_one_value():
    evening("""
        add pc Dov class=duelist,seer subclass=embers ancestry=otterkin,moth community=docks
        expect dov.class duelist,seer
        expect dov.species otterkin,moth
        set dov.species Toad
        expect dov.ancestry toad
    """)


def test_the_walk_asks_for_class_and_spellcast():
    moment, asked = evening().now(), []
    while choice := next_choice(moment, {}, asked):
        asked.append(choice.key)
    assert {"class", "subclass", "spellcast", "ancestry", "community", "evasion"} <= {*asked}


def test_a_card_is_paid_for_first_and_even_on_a_miss():
    fight("""
        set bryn.hope 0
        refused roll bryn sparks 9 4 on=troll
        set bryn.hope 1
        set bryn.sparks.stress 2
        roll bryn sparks 1 4 on=troll damage=6
        expect last.total 8
        expect bryn.hope 0
        expect bryn.stress 2
        expect troll.hp 0
        refused spend bryn.sparks.hope
        refused roll ash action 9 4 card=bryn.sparks
    """)


def test_a_card_names_itself():
    reply = output(fight(), "roll bryn spa 9 4 on=troll damage=6")
    assert "Bryn rolls Sparks on Troll" in reply and "Hope 2 → 1 (Sparks)" in reply and "+2 Sparks" in reply


def test_uses_run_out_and_come_back():
    fight("""
        add card ash.ward stress=1 uses=1
        add card ash.free
        add feature ash.roar hope=1 roll=strength per=long-rest
        use ash ward
        expect ash.stress 1
        refused use ash ward
        use ash free
        use ash free
        roll ash roar 4 7
        expect last.total 13
        expect ash.hope 1
        roll party short-rest 1
        use ash ward
        refused roll ash roar 4 7
        set ash.free.uses 2
        expect ash.free.left 2
    """)


def test_a_vaulted_card_is_refused():
    fight("mark bryn.sparks.vault\nrefused roll bryn sparks 9 4\nrefused use bryn sparks")


def test_a_printed_difficulty_outranks_the_targets():
    fight("""
        set bryn.sparks.vs 10
        roll bryn sparks 5 2 on=troll,ogre
        expect last.hits ogre,troll
        roll bryn sparks 5 2 on=troll vs=11
        expect last.hits none
    """)


def test_a_card_may_be_the_weapons_attack():
    fight("""
        add card ash.arc roll=attack
        mark ash.hidden
        roll ash arc 8 4 on=troll damage=3,4
        expect last.total 14
        expect last.damage 9
        expect ash.hidden no
    """)


def test_a_spell_is_magic_and_may_follow_the_spellcast_trait():
    fight("""
        set troll.resist magic
        set bryn.sparks.times spellcast
        roll bryn sparks 9 4 on=troll damage=4,4,4
        expect last.damage 14
        expect troll.hp 1
        set bryn.agility 0
        roll bryn sparks 12 4 on=troll
        refused pick bryn damage=4
        expect troll.hp 1
    """)


def test_a_card_of_another_domain_needs_a_multiclass():
    evening("""
        add card ash.any domain=soot
        set ash.domains reed,rust
        add card ash.one domain=reed
        refused add card ash.two domain=soot
        add card ash.two domain=soot multiclass=yes
    """)


def test_a_sixth_card_is_active_only_by_a_ruling():
    cards = "".join(f"add card ash.c{number}\n" for number in range(5))
    evening(cards + "add card ash.six vault=no\nexpect ash.six.vault yes")
    evening(cards + "add card ash.six --force\nexpect ash.six.vault yes")


def test_a_card_takes_no_word_from_an_older_move():
    evening("""
        add card ash.strike-true roll=agility
        add card ash.spell roll=agility
        roll ash str 7 4
        expect last.total 13
        roll ash spell 7 4
        expect last.total 12
    """)


def test_cards_and_spellcast_are_offered_to_those_who_have_them():
    campaign = fight("add card bryn.ward hope=3")
    ash, bryn = ({each.title: each for each in actions(campaign.now(), who).actions} for who in ("ash", "bryn"))
    assert "Spellcast" not in ash and not bryn["Spellcast"].blocked
    assert (bryn["Sparks"].line, bryn["Sparks"].dice) == ("roll bryn action card=sparks", (12, 12))
    assert "costs 3" in bryn["Ward"].blocked


def test_other_dice():
    campaign = evening("""
        roll ash action 9 9 hope-die=d20 vs=30
        expect last.outcome critical
        refused roll ash action 17 4
        roll ash action 17 4 8 6 hope-die=d20 help=bryn,cyra help-die=d8,d6
        expect last.total 29
        expect last.outcome hope
        refused roll ash action 7 4 6 8 help=bryn,cyra help-die=d8,d6
        refused roll ash action 7 4 help-die=d8
        refused roll ogre attack 7 hope-die=d20
    """)
    with pytest.raises(NotUnderstood, match="size of a die"):
        campaign.run("roll ash action hope-die=d2")


def test_help_said_beforehand_is_paid_once_and_waits_for_an_action():
    evening("""
        use bryn help-ally on=ash
        expect bryn.hope 1
        refused use bryn help-ally on=ash
        refused use bryn help-ally on=bryn
        refused use bryn help-ally on=ogre
        roll ash reaction 7 4
        roll ash action 7 4 2 5 help=cyra
        expect last.total 16
        expect ash.helpers none
        use bryn help-ally on=ash
        roll ash action 7 4 3 help=bryn
        expect bryn.hope 0
        use cyra help-ally on=ash
        end scene
        roll ash action 7 4
    """)

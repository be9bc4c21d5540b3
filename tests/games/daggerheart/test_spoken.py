"""A whole party's lines as they are said. They are model-written."""

from functools import cache

import pytest

from tests.speech.tables import effect_of, effects, table

PARTY = """
set varian spellcast=finesse
set marlowe-fairwind spellcast=knowledge
set garrick.battleaxe hands=2 equipped=yes
add item garrick.sling damage=d6 trait=agility
add item garrick.chainmail thresholds=7/15 score=4 evasion=-1
add card marlowe-fairwind.ember-dart roll=spellcast damage=d6+2 hope=1
add card marlowe-fairwind.glass-ward hope=1
add card marlowe-fairwind.deep-sleep roll=spellcast vault=yes
add card garrick.reaping-arc roll=attack stress=1
add feature sera.second-wind stress=1
add npc Troll difficulty=14 hp.max=8 thresholds=8/18 attack=2 damage=1d10+3
add npc Mite difficulty=9 hp.max=1 minion=4 damage=3 copies=3
"""
HIT = "roll garrick attack 9 5 on=troll"
STRUCK = "roll troll attack 15 on=sera"
HURT = f"{STRUCK}\npick troll damage=6"

MEANS = [
    ("", "sera helps varian", "use sera help-ally on=varian"),
    ("", "sera spends a hope to help varian", "use sera help-ally on=varian"),
    ("", "sera assists varian", "use sera help-ally on=varian"),
    ("", "sera helps varian agility 7 4 3", "roll varian agility 7 4 3 help=sera"),
    ("", "marlowe casts ember dart on the troll 8 5", "roll marlowe ember-dart 8 5 on=troll"),
    ("", "marlowe casts ember dart at troll and bandit 8 5", "roll marlowe ember-dart 8 5 on=troll,bandit"),
    ("", "marlowe ember dart troll 8 5 damage 4", "roll marlowe ember-dart 8 5 on=troll damage=4"),
    ("", "marlowe spends a hope to cast ember dart on troll 8 5", "roll marlowe ember-dart 8 5 on=troll"),
    ("", "ember dart on troll 8 5", "roll marlowe ember-dart 8 5 on=troll"),
    ("", "marlowe casts glass ward", "use marlowe glass-ward"),
    ("", "marlowe spends a hope on glass ward", "use marlowe glass-ward"),
    ("", "marlowe recalls deep sleep", "use marlowe recall card=deep-sleep"),
    ("", "marlowe casts a spell 9 4 vs 13", "roll marlowe spellcast 9 4 vs=13"),
    ("", "marlowe spellcast roll 15 with hope", "roll marlowe spellcast total=15 high=hope"),
    ("", "sera uses second wind", "use sera second-wind"),
    ("", "sera marks a stress to use second wind", "use sera second-wind"),
    ("", "garrick uses reaping arc on troll and bandit 9 5", "roll garrick reaping-arc 9 5 on=troll,bandit"),
    ("", "garrick attacks the troll and the bandit 9 5", "roll garrick attack 9 5 on=troll,bandit with=battleaxe"),
    ("", "garrick attacks troll 9 5 damage 7", "roll garrick attack 9 5 on=troll with=battleaxe damage=7"),
    ("", "garrick hits troll 9 5 for 10 damage", "roll garrick attack 9 5 on=troll with=battleaxe damage-total=10"),
    ("", "garrick attacks troll with sling 9 5", "roll garrick attack 9 5 on=troll with=sling"),
    ("", "garrick puts on his chainmail", "set garrick.chainmail.equipped yes"),
    ("", "garrick equips chainmail", "set garrick.chainmail.equipped yes"),
    ("", "garrick puts away his battleaxe", "set garrick.battleaxe.equipped no"),
    ("", "troll attacks 15", "roll troll attack 15"),
    ("", "troll attacks sera 15 damage 6", "roll troll attack 15 on=sera damage=6"),
    ("", "troll attacks sera and varian 15", "roll troll attack 15 on=sera,varian"),
    ("", "troll hits sera, rolled 6", "harm sera by=troll damage=6"),
    ("", "troll hits sera with a crit, rolled 6", "harm sera by=troll damage=6 critical=yes"),
    ("", "sera takes damage from mite 1 and mite 2", "harm sera by=mite-1,mite-2"),
    ("", "mite 1 takes 9, spill mite 2", "harm mite-1 9 spill=mite-2"),
    ("", "varian agility 17 4 with a d20 hope die", "roll varian agility 17 4 hope-die=d20"),
    ("", "varian agility hope die 10 fear die 3", "roll varian agility 10 3"),
    ("", "new adversary Rat hp 1 minion 3 damage 2 atk -4", "add npc Rat hp.max=1 minion=3 damage=2 attack=-4"),
    (
        "",
        "add item sera.plate thresholds 8/17 score 4 equipped",
        "add item sera.plate thresholds=8/17 score=4 equipped=yes",
    ),
    ("", "new pc Wren thresholds 5/11", "add pc Wren major.base=5 severe.base=11"),
    ("", "new pc Wren major 5 severe 11", "add pc Wren major.base=5 severe.base=11"),
    ("", "sera's spellcast is strength", "set sera.spellcast strength"),
    (HIT, "damage 7", "pick garrick damage=7"),
    (HIT, "garrick damage 7", "pick garrick damage=7"),
    (HIT, "garrick deals 10 damage to the troll", "pick garrick damage-total=10"),
    (HIT, "garrick rolls damage", "pick garrick damage=roll"),
    (HIT, "garrick marks armor", "mark garrick.armor"),
    (HIT, "troll takes 10", "harm troll 10"),
    (STRUCK, "damage 6, sera marks armor", "pick troll damage=6 armor=1"),
    (HURT, "sera marks an armor slot", "amend last armor=1"),
]


@cache
def party(after):
    return table("daggerheart", PARTY, after)


@pytest.mark.parametrize(("after", "typed", "means"), MEANS, ids=[case[1] for case in MEANS])
def test_a_line_has_one_reading(after, typed, means):
    assert effects(party(after), typed) == [effect_of(party(after), means)]


@pytest.mark.parametrize(
    "typed",
    [
        "sera casts ember dart on troll 8 5",
        "marlowe casts deep sleep 8 5",
        "garrick spellcast 9 4",
        "troll crits sera 6",
    ],
)
def test_a_line_that_the_rules_refuse_has_no_other_reading(typed):
    assert effects(party(""), typed) == []

"""Spells: their cost, whom they reach, and what they do."""

from ledger import for_players
from projections import log
from tests.games.ryuutama.party import journey, with_pack
from tests.ledgers import output

MAGE = """
set bo type=magic,attack
set bo.mp 16
add spell bo.spark mp=4 damage=spi
add spell bo.mend mp=3 heals=int+d4+1
add spell bo.hex mp=2 status=poison strength=5
add spell bo.glow mp=1
add npc Boar hp.max=14 condition=6 armor=2
add npc Wolf hp.max=14 condition=9
"""


def mage(script):
    return journey(MAGE + script)


def test_a_spell_names_itself_passes_armor_and_gets_nothing_from_the_attack_type():
    reply = output(mage(""), "roll bo cast 2 4 spell=spark on=boar damage=5")
    assert "Bo rolls Spark on Boar: INT 2 + SPI 4 = 6 vs 6, success" in reply
    assert "MP 16 → 12 (Spark)" in reply and "HP 14 → 9 (Spark)" in reply


def test_a_failure_costs_mp_and_ignores_the_faces():
    mage("""
        roll bo cast 2 3 spell=spark on=boar damage=99
        expect last.outcome failure
        expect last.hits none
        expect boar.hp 14
        expect bo.mp 12
        expect bo.owes none
    """)


def test_only_the_magic_type_casts_unless_it_is_an_npc():
    mage("""
        add spell ash.glow
        refused roll ash cast 3 3 spell=glow
        refused roll bo cast 3 3 spell=ash.glow
        refused roll bo cast 3 3
        add spell wolf.howl mp=2 status=shock
        set ash.condition 5
        roll wolf cast 3 3 spell=howl on=ash
        expect ash.shock 4
        expect wolf.mp 10
    """)


def test_mp_is_paid_after_concentration_has_taken_its_half():
    mage("""
        set bo.mp 7
        refused roll bo cast 2 3 spell=spark on=boar concentrate=mp
        expect bo.mp 7
        set bo.mp 8
        roll bo cast 2 3 spell=spark on=boar concentrate=mp damage=3
        expect last.total 6
        expect bo.mp 0
        expect bo.state fainted
        expect boar.hp 11
    """)


def test_an_unresisted_spell_fails_only_on_a_fumble_and_heals_the_caster_by_default():
    mage("""
        harm bo 9
        roll bo cast 1 1 spell=mend heal=6,4
        expect bo.hp 3
        expect ash.fumbles 1
        roll bo cast 1 2 spell=mend mod=-5 heal=2,3
        expect last.outcome success
        expect last.hits bo
        expect bo.hp 9
        roll bo glow 6 6
        expect last.outcome critical
    """)


def test_a_resisted_spell_needs_a_condition_or_a_number():
    mage("""
        refused roll bo cast 3 3 spell=spark
        refused roll bo cast 3 3 spell=spark on=boar,ash
        refused roll bo cast 3 3 spell=spark on=ash vs=5 resisted=no
        roll bo cast 3 3 spell=spark on=ash,wolf vs=6 damage=2
        expect last.hits ash,wolf
        roll bo cast 1 2 spell=spark on=wolf resisted=no damage=2
        expect wolf.hp 10
        roll bo cast 1 2 spell=mend on=wolf resisted=yes heal=2,2
        expect last.outcome failure
    """)


def test_a_spell_is_resisted_if_it_does_harm_unless_told_otherwise():
    mage("""
        expect bo.hex.resisted yes
        expect bo.glow.resisted no
        set bo.glow.damage d4
        expect bo.glow.resisted yes
        add spell bo.dart damage=2 resisted=no
        roll bo cast 1 2 spell=dart on=wolf
        expect wolf.hp 12
    """)


def test_one_check_and_one_throw_are_compared_with_each_target():
    mage("""
        roll bo cast 4 4 spell=spark on=boar,wolf label=zap
        expect last.outcome success
        expect last.hits boar
        pick bo damage=5
        expect boar.hp 9
        expect wolf.hp 14
        amend zap 5 4
        expect last.hits boar,wolf
        expect wolf.hp 9
    """)


def test_a_critical_reaches_everyone_and_doubles_no_dice():
    mage("""
        set wolf.condition 20
        refused roll bo cast 6 6 spell=spark on=boar,wolf damage=3,3
        roll bo cast 6 6 spell=spark on=boar,wolf damage=3
        expect last.hits boar,wolf
        expect wolf.hp 11
    """)


def test_a_status_is_given_whatever_the_condition_and_then_works_like_any():
    mage("""
        roll bo cast 5 4 spell=hex on=boar,wolf
        expect wolf.poison 5
        expect wolf.str.die 6
        set wolf.condition 4
        expect wolf.str.die 4
    """)


def test_the_casters_dice_follow_their_statuses():
    mage("set bo.exhaustion 9\nrefused roll bo cast 4 3 spell=spark on=boar damage=5")


def test_faces_for_dice_that_a_spell_lacks_are_not_swallowed():
    mage("refused roll bo cast 4 4 spell=mend damage=3\nrefused roll bo cast 4 4 spell=glow heal=3")


def test_what_is_owed_outlasts_the_spell_and_a_target():
    mage("""
        add spell bo.flux damage=d4 heals=d6
        roll bo cast 5 5 spell=flux on=boar,wolf
        expect bo.owes damage,heal
        remove bo.flux
        remove wolf
        pick bo damage=4 heal=1
        expect boar.hp 11
        expect bo.owes none
    """)


def test_a_pack_lists_spells():
    spells = {"frost": {"mp": 5, "damage": "d4+1", "status": "injury", "strength": 7, "resisted": False}}
    script = """
        set ash.type magic
        add spell ash.frost mp=3
        roll ash cast 1 2 spell=frost on=bo damage=4
        expect ash.mp 9
        expect bo.hp 7
        expect bo.injury 7
    """
    with_pack({"spell": spells}, script)


def test_the_players_learn_nothing_of_a_secret_target():
    campaign = mage("set wolf.secret yes\nroll bo cast 5 4 spell=spark on=boar,wolf damage=2")
    seen = for_players(campaign.now())
    assert "wolf" not in repr([log(seen), [record.events for record in seen.records()]]).lower()

"""`attack`, both ways, and what a monster keeps."""

import pytest

from ledger import TallyError
from tests.games.ryuutama.party import journey, with_pack
from tests.ledgers import output

BOAR = """
add npc Boar hp.max=14 condition=6 initiative=7 armor=1 level=2 accuracy=d8+d6+1 damage=d8+1
set ash.initiative 8
"""
SWORD = "add item ash.sword weapon=blade accuracy=1 damage=2 equipped=yes\n"


def test_a_monster_hits_on_equal_through_armor():
    journey(f"""{BOAR}
        add item ash.light-armor equipped=yes
        roll boar attack 3 3 on=ash damage=6
        expect last.outcome failure
        roll boar attack 3 4 on=ash damage=6
        expect last.total 8
        expect ash.hp 6
    """)


def test_a_shields_dodge_counts_if_higher_and_no_number_to_hit_is_refused():
    journey(f"""{BOAR}
        add item ash.heavy-shield equipped=yes
        roll boar attack 3 4 on=ash
        expect last.outcome failure
        refused roll boar attack 3 4 on=bo
        roll boar attack 3 4 on=bo vs=8
        expect boar.owes damage
        pick boar damage=2
        expect bo.hp 9
    """)


def test_a_critical_rolls_the_die_twice_and_adds_the_number_once():
    journey(f"""{BOAR}
        refused roll boar attack 8 6 on=ash damage=3
        roll boar attack 8 6 on=ash damage=3,2
        expect ash.hp 6
        harm bo by=boar critical=yes damage=1,2
        expect bo.hp 8
        refused harm bo 3 by=boar critical=yes
    """)


def test_a_monsters_fumble_gives_no_points():
    journey(f"{BOAR}roll boar attack 1 1 on=ash\nexpect last.outcome fumble\nexpect ash.fumbles 0")


def test_only_stats_follow_statuses():
    journey("""
        add npc Imp str=8 dex=8 accuracy=d8+str damage=str poison=9
        refused roll imp attack 3 8 vs=5
        refused roll imp attack 8 5 on=ash vs=5 damage=7
        roll imp attack 8 5 on=ash vs=5 damage=6
        refused harm bo by=imp damage=7
        expect ash.hp 6
    """)


def test_a_plain_npc_attacks_with_str_and_dex_for_str():
    campaign = journey("add npc Thug str=10 dex=4")
    reply = output(campaign, "roll thug attack 9 3 on=ash vs=5 damage=9")
    assert "STR 9 + DEX 3" in reply and "HP 12 → 3" in reply
    assert "HP 12 → 2" in output(campaign, "harm bo by=thug damage=10")


def test_flat_damage_is_never_owed():
    journey("add npc Bee accuracy=2d6 damage=2\nroll bee attack 3 3 on=ash vs=5\nharm ash by=bee\nexpect ash.hp 8")


@pytest.mark.parametrize(
    "detail",
    [
        "accuracy=d8",
        "accuracy=3d6",
        "accuracy=8+6",
        "damage=luck",
        "damage=d6!",
        "damage=d0",
        "damage=99d6",
        "damage=d6-d4",
        "damage=str+",
    ],
)
def test_dice_that_are_no_sum_are_refused_with_an_example(detail):
    with pytest.raises(TallyError) as problem:
        journey().run(f"add npc Thing {detail}")
    assert problem.value.hints


def test_a_printed_initiative_lasts_and_any_other_lapses():
    for line in ("end scene", "use party next-day"):
        journey(f"""{BOAR}
            add npc Thug initiative=5
            {line}
            expect boar.initiative 7
            expect boar.condition 6
            expect thug.initiative 0
            expect ash.initiative 0
        """)


def test_a_traveller_attacks_with_the_weapon_in_hand():
    campaign = journey(f"{BOAR}{SWORD}set ash.mastered blade")
    reply = output(campaign, "roll ash attack 3 3 on=boar damage=4")
    assert "+1 Sword = 7 vs 7, success" in reply and "STR 4 +2 Sword = 6" in reply and "HP 14 → 9" in reply
    assert "+1 Sword" in output(campaign, "roll ash blade 3 3")
    assert "Sword" not in output(campaign, "roll ash polearm 3 3 on=boar vs=5 damage=1")


def test_with_no_weapon_in_hand_it_is_unarmed():
    journey(f"""{BOAR}
        add item ash.sword weapon=blade accuracy=1
        set ash.mastered blade
        refused roll ash attack 4 3 on=boar with=sword
        roll ash attack 4 3 on=boar damage=6
        expect last.total 7
        expect boar.hp 11
        expect ash.hp 11
    """)


def test_one_weapon_is_equipped_at_a_time():
    journey(f"""{SWORD}
        refused add item ash.yew weapon=bow equipped=yes
        add item ash.yew weapon=bow
        refused mark ash.yew.equipped
        set ash yew.equipped=yes sword.equipped=no
        roll ash attack 4 4
        expect last.total 6
    """)


def test_a_bonus_for_attack_is_for_any_weapon():
    knack = {"passive": [{"changes": "roll", "amount": 2, "moves": ["attack"]}], "checks": {"attack": 4}}
    script = """
        set ash.type fierce
        gain ash.bonus 1 for=attack
        add item ash.band suits=any checks=attack bonus=8 equipped=yes
        roll ash blade 2 3
        expect last.total 20
    """
    with_pack({"type": {"fierce": knack}}, script)


def test_homebrew_called_attack_or_cast_wins():
    script = f"{SWORD}roll ash attack 2 3\nexpect last.total 8\nroll ash cast 2 3\nexpect last.total 5"
    with_pack({"move": {"attack": {"stat": "int+int", "modifier": 3}, "cast": {"stat": "dex+dex"}}}, script)


def test_a_block_brings_its_attack_and_the_review_counts_it_after_the_fight():
    block = {"hp": 5, "initiative": 6, "level": 4, "accuracy": "d10+d4", "damage": "d4+3"}
    script = """
        add monster toad
        roll toad attack 9 1 on=ash vs=10 damage=1
        expect ash.hp 8
        harm toad 5
        end fight
    """
    assert "Toad of level 4, for 40 XP" in output(with_pack({"monster": {"toad": block}}, script), "review")

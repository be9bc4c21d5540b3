from contextlib import suppress

import pytest

from cli.script import run_script
from ledger import Refused, TallyError
from ledger.games import load_game
from ledger.kit.faults import rule_faults
from tests.games.dungeon_world.party import said, table

GAME = load_game("dungeon-world")
RULES = [rule for section in GAME.catalogue.values() for rule in section.values()]
PACK = """
[class.barbarian]
hp = 8
damage = "d10"
load = 8

[move.rage]
class = "barbarian"
level = 2
passive = [
  { changes = "damage", dice = "d6", when = ["raging"] },
  { changes = "load", amount = 3 },
]

[move.bellow]
stat = "con"
bands.hit.effects = [{ do = "fixed-damage", dice = "d4" }]
bands.strong.effects = [{ do = "hold", amount = 2 }]
bands.weak.picks = 1
options.hoarse.effects = [{ do = "mark", path = "scarred" }]
options.winded.effects = [{ do = "harm", amount = 2 }]

[question.feast]
text = "did we eat well?"
xp = 2
"""


def test_there_are_152_moves():
    assert len(GAME.ids("move")) == 152


def test_the_rules_pass_the_checks_that_homebrew_must():
    now = table().now().table
    assert [(rule.id, fault) for rule in RULES for fault in rule_faults(now, rule)] == []


def test_every_example_is_understood():
    campaign = table(
        "add npc porter; add item ash.sword; add item ash.dagger; add item ash.poison; add item ash.shield"
    )
    for rule in RULES:
        with suppress(Refused):
            campaign.run(f"{rule.example} --dry-run")


def imported(campaign, tmp_path, pack):
    (path := tmp_path / "pack.toml").write_text(pack)
    return said(campaign, f"import {path}")


def test_homebrew_classes_passives_moves_and_questions_need_no_code(tmp_path):
    imported(campaign := table(), tmp_path, PACK)
    script = """
        add pc gorm class=barbarian xp=8
        advance gorm move=rage stat=str
        expect gorm.load 11
        roll gorm damage 10 6 on=ogre when=raging
        expect ogre.hp 14
        roll ash bellow 3 4 on=ogre pick=winded damage=4
        expect ogre.hp 10
        expect ash.hp 14
        roll ash bellow 5 5 damage=1
        expect ash.hold.bellow 2
        fulfil party feast
        end
        expect gorm.xp 2
    """
    run_script(script, campaign)
    assert "For Rage (+d6 damage)" in said(campaign, "roll gorm damage 3")


def test_a_passive_that_marks_a_debility_does_not_set_itself_off(tmp_path):
    effects = '[{ do = "clear", path = "weak" }, { do = "mark", path = "weak" }]'
    imported(
        campaign := table(), tmp_path, f'[move.frail]\npassive = [{{ changes = "debility", effects = {effects} }}]'
    )
    run_script("mark ash sick\nexpect ash.debilities sick,weak", campaign)


def test_improved_weapon_outlives_a_plain_signature_weapon(tmp_path):
    imported(campaign := table(ash="moves=improved-weapon"), tmp_path, '[move.signature-weapon]\nverbs = ["use"]')
    run_script("add item ash.axe\nuse ash improved with=axe pick=sharp\nexpect ash.axe.piercing 2", campaign)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('replaces = "nothing"', "replaces: 'nothing' is unknown"),
        ('passive = [{ changes = "companion", stat = "str", amount = 1 }]', "ferocity"),
        ('class = "pirate"', "class: 'pirate' is unknown"),
        ('passive = [{ changes = "damage", dice = "3d6!" }]', "not plain dice"),
        ('passive = [{ changes = "armor", amount = 1, during = "armor" }]', "stored path"),
        ('passive = [{ changes = "result", effects = [{ do = "explode" }] }]', "'explode' is unknown"),
    ],
)
def test_a_faulty_passive_is_named(tmp_path, line, fault):
    with pytest.raises(TallyError) as caught:
        imported(table(), tmp_path, f"[move.odd]\n{line}")
    assert fault in " ".join((caught.value.message, *caught.value.hints))

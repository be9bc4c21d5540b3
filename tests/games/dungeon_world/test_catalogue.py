import json
from contextlib import suppress

import pytest

from cli.script import run_script
from ledger import Refused, TallyError
from ledger.games import load_game
from ledger.kit.faults import rule_faults
from tests.games.dungeon_world.party import said, table
from tests.ledgers import ROOT, tally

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
WITCH = """
[class.witch]
gear = "2 rations + cauldron"
choices = [{ among = ["broom", "dagger + 3 coins"] }]
own.cauldron.weight = 3

[move.brood]
class = "witch"
verbs = ["use"]
prepares = "witch"

[move.curse]
class = "witch"
stat = "cha"
casts = "witch"
bands.weak.picks = 1
options.spent.effects = [{ do = "forget" }]

[spell]
cackle = { class = "witch", level = 0 }
hex = { class = "witch", damage = "d6+1", ignores_armor = true }

[spell.thorns]
class = "witch"
ongoing = true
penalty = 1
needs = ["on"]
until = "target-hurt"
passive = [{ changes = "armor", amount = 2 }]

[monster.goblin]
hp = 9

[gear.dagger]
damage = 2
"""


def test_there_are_as_many_rules_as_the_book_has():
    counts = {section: len(GAME.ids(section)) for section in ("class", "move", "spell", "monster", "gear")}
    assert counts == {"class": 9, "move": 259, "spell": 63, "monster": 154, "gear": 92}


def test_every_id_of_the_party_is_listed():
    listed = {
        (item["kind"], item["id"]) for item in json.loads(tally("moves --game dungeon-world --json").out)["items"]
    }
    ids = (ROOT / "tests/cases/parties/dungeon-world-classes-ids.txt").read_text("utf-8").splitlines()
    assert {tuple(line.split()) for line in ids} - listed == set()


def test_the_rules_pass_the_checks_that_homebrew_must():
    now = table().now().table
    assert [(rule.id, fault) for rule in RULES for fault in rule_faults(now, rule)] == []


def test_every_example_is_understood():
    campaign = table(
        "add npc porter; add item ash.sword; add item ash.dagger; add item ash.poison; add item ash.shield"
    )
    for rule in RULES:
        with suppress(Refused):
            campaign.run(f"{rule.sample} --dry-run")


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


def test_a_table_that_has_its_own_barbarian_gets_none_of_the_printed_moves(tmp_path):
    imported(campaign := table(), tmp_path, PACK)
    script = """
        add pc gorm class=barbarian xp=8
        expect gorm.class-moves none
        refused advance gorm move=samson stat=str
        refused advance gorm stat=str
    """
    run_script(script, campaign)


def test_a_tables_own_tracks_keep_the_names_that_spells_and_forms_now_have(tmp_path):
    names = ("spells", "prepared", "forgotten", "maintained", "form", "land", "balance")
    imported(campaign := table(), tmp_path, "".join(f"[track.{name}]\nstart = 2\n" for name in names))
    run_script("add pc wes class=cleric\nuse wes commune\nroll wes cast 3 4 pick=revoked\nend scene", campaign)
    assert {campaign.now().table.number(f"wes.{name}") for name in names} == {2}


def test_a_homebrew_caster_spell_monster_and_outfit_need_no_code(tmp_path):
    imported(campaign := table(), tmp_path, WITCH)
    script = """
        add pc nan class=witch level=2 gear=broom
        expect nan.items broom,cauldron
        expect nan.rations 10
        expect nan.rotes cackle
        refused use nan brood spell=hex,hex,hex,thorns
        use nan brood spell=hex,thorns
        roll nan curse 5 5 spell=thorns on=bram
        expect bram.armor 2
        roll nan curse 4 4 spell=hex on=troll damage=6 pick=spent
        expect last.total 7
        expect troll.hp 23
        expect nan.prepared thorns
        harm bram 3
        expect bram.armor 0
        add monster goblin
        expect goblin.hp 9
        add item nan.dagger
        expect nan.dagger.damage 2
    """
    run_script(script, campaign)


@pytest.mark.parametrize(
    ("pack", "fault"),
    [
        ("[spell.odd]\nlevel = 1", "class: it is needed"),
        ('[spell.odd]\nclass = "wizard"\ndamage = "lots"', "not plain dice"),
        ('[spell.odd]\nclass = "wizard"\npenalty = 1', "ongoing = true"),
        ('[spell.odd]\nclass = "wizard"\nheals_up_to = "class"', "needs a number"),
        ('[spell.odd]\nclass = "wizard"\neffects = [{ do = "heal", dice = "d4" }]', "no heal effect"),
        ('[class.odd]\ngear = "0 rope"', "staff + 3 bandages"),
        ('[class.odd]\nchoices = [{ among = ["rope"], picks = 2 }]', "as many bundles"),
        ('[move.odd]\npassive = [{ changes = "load", amount = 1, provided = ["unburdened"] }]', "depends on load"),
        ('[move.odd]\npassive = [{ changes = "armor", plus = "armor" }]', "stored number"),
        ('[move.odd]\npassive = [{ changes = "rote", spell = "nope" }]', "'nope' is unknown"),
    ],
)
def test_a_faulty_spell_or_outfit_is_named(tmp_path, pack, fault):
    with pytest.raises(TallyError) as caught:
        imported(table(), tmp_path, pack)
    assert fault in " ".join((caught.value.message, *caught.value.hints))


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

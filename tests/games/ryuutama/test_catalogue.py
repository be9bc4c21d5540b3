"""The shipped data, and homebrew laid over it."""

import tomllib

import pytest

from cli.script import run_script
from ledger import Refused
from ledger.games import load_game
from ledger.kit.faults import rule_faults
from ledger.kit.packs import inspect_pack
from tests.games.ryuutama.party import journey
from tests.ledgers import output, played

RULES = [rule for section in load_game("ryuutama").catalogue.values() for rule in section.values()]
PACK = """
[move.fording]
stat = "str+spi"
against = "terrain"
details = ["help"]
bands.fail.effects = [{ do = "harm", amount = 2 }, { do = "pace", word = "2/3" }]
bands.pass.picks = 1
options.fish.effects = [{ do = "gain", path = "food", to = "party" }]

[hazard.lightning]
status = "shock"
strength = 8

[terrain.glacier]
number = 13
movement = "1/5"

[weapon.sling]
stat = "dex+dex"
damage = "dex"

[figure.out-of-shape]
value = 6
"""


def test_every_example_is_understood():
    campaign = journey("set ash class=minstrel,hunter,healer\nset bo.poison 4\ngain party.herbs\ngain party.delicious")
    campaign.run("set bo.type magic")
    campaign.run("add spell bo.spark damage=spi")
    for rule in RULES:
        if rule.example.startswith(("advance", "add pc")):
            continue
        campaign.run(rule.example)
        campaign.run("undo")


def test_the_level_examples_lead_from_first_to_last():
    first, *others = (rule.example for rule in RULES if rule.id.startswith("level-"))
    played("ryuutama", first, "gain ash.xp 10000", *others, "expect ash.advances 0")


def test_the_shipped_rules_have_no_faults():
    table = journey().now().table
    assert [(rule.id, fault) for rule in RULES for fault in rule_faults(table, rule)] == []


def test_homebrew_needs_no_code(tmp_path):
    campaign = journey()
    (tmp_path / "pack.toml").write_text(PACK)
    output(campaign, f"import {tmp_path / 'pack.toml'}")
    script = """
        set party.terrain glacier
        roll ash fording 3 4
        expect ash.hp 10
        expect party.movement 2/15
        roll ash fording 6 6 pick=fish
        expect party.food 1
        use gm lightning on=bo
        expect bo.shock 8
        roll ash sling 3 4 on=bo vs=5 damage=2
        expect bo.hp 10
        roll cyra condition 1 1 pick=poison
        expect cyra.poison 6
    """
    run_script(script, campaign)


@pytest.mark.parametrize(
    ("pack", "field"),
    [
        ('[hazard.x]\nstatus = "gout"', "status"),
        ("[status.gout]", "id"),
        ("[move.x]", "stat"),
        ('[move.x]\nstat = "str"\nclass = "pirate"', "class"),
        ('[move.x]\nstat = "str"\ncosts = [{ do = "pace", word = "slow" }]', "costs.word"),
        ('[move.x]\nstat = "str"\ncosts = [{ do = "divide", path = "state" }]', "costs.path"),
        ('[move.x]\nstat = "str"\ncosts = [{ do = "catch", path = "state" }]', "costs.path"),
        ('[move.x]\nstat = "str"\ncosts = [{ do = "afflict" }]', "costs.word"),
        ('[camp.fumble]\neffects = [{ do = "snore" }]', "effects.do"),
        ('[type.x]\npassive = [{ changes = "roll", moves = ["flying"] }]', "passive.moves"),
        ('[class.x]\nskills = ["flying"]', "skills"),
        ('[spell.x]\nheals = "luck"', "heals"),
        ('[spell.x]\ndamage = "d6!"', "damage"),
        ('[spell.x]\nstatus = "gout"', "status"),
        ('[monster.x]\naccuracy = "d8"', "accuracy"),
        ('[gear.x]\nweapon = "laser"', "weapon"),
        ('[gear.x]\nsuits = ["moon"]', "suits"),
        ('[terrain.x]\nmovement = "1/0"', "movement"),
    ],
)
def test_homebrew_that_names_something_unknown_is_faulted(pack, field):
    _, problems = inspect_pack(journey().now().table, tomllib.loads(pack))
    assert [problem.split(": ")[1] for problem in problems] == [field]


def test_a_skill_that_is_always_on_is_not_rolled():
    with pytest.raises(Refused):
        journey().run("roll ash robust")

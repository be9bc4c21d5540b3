"""The catalogue's examples, and homebrew laid over it."""

from contextlib import suppress

import pytest

from ledger import TallyError
from ledger.games import load_game
from ledger.kit.faults import rule_faults
from tests.games.daggerheart.table import PARTY, evening
from tests.ledgers import output, tally

RULES = [(section, rule) for section, rules in load_game("daggerheart").catalogue.items() for rule in rules.values()]
PROPS = "set ash hope=6\nset bryn.armor.max 2\nadd card ash.ward vault=yes\nadd countdown Boat\n"
PACK = """
[move.taunt]
stat = "presence"
costs = [{ do = "pay", path = "stress" }]
bands.success = { picks = 1 }
bands.with-fear.effects = [{ do = "mark", path = "shaken" }]
options.expose.effects = [{ do = "mark", path = "vulnerable", to = "target" }]
options.rally.effects = [{ do = "gain", path = "hope", to = "others" }]

[condition.shaken]
against = 1

[difficulty.hard]
value = 18
"""


@pytest.mark.parametrize(("section", "rule"), RULES, ids=lambda each: getattr(each, "id", each))
def test_the_example_runs_and_the_rule_is_sound(section, rule):
    kind = getattr(rule, "kind", "")
    scenes = {"death": "mark ash.hp 6", "downtime": f"roll party {'long' if rule.id == 'project' else 'short'}-rest 1"}
    campaign = evening(PROPS + ("set ash.level 4" if section == "advancement" else scenes.get(kind, "")))
    if rule.id in ("spellcast", "activate"):
        campaign.run("set ash spellcast=instinct ward.vault=no")
    assert list(rule_faults(campaign.now().table, rule)) == []
    campaign.run(rule.sample)


@pytest.mark.parametrize("who", ["gm", "party", "rules", "ogre", "boat", "all"])
def test_any_subject_is_served_or_refused(who):
    campaign = evening(PROPS + "roll party short-rest 1")
    lines = [f"{verb} {who} {move.id}" for move in campaign.now().table.game.moves.values() for verb in move.verbs]
    for line in [*lines, f"harm {who} 3 armor=1", f"heal {who} 1", f"advance {who} pick=hp,stress"]:
        for force in ("", " --force"):
            with suppress(TallyError):
                campaign.run(line + force)
    assert output(campaign, "review")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TALLY_CAMPAIGN", raising=False)
    (tmp_path / "party.play").write_text(PARTY)
    assert tally("new cove --game daggerheart").status == tally("run party.play").status == 0
    return tmp_path


def test_a_homebrew_move_condition_and_difficulty_need_no_code(folder):
    (folder / "pack.toml").write_text(PACK)
    (folder / "night.play").write_text("""
        roll ash taunt 8 10 on=ogre vs=hard
        expect last.outcome success-fear
        expect ash.stress 1
        expect gm.fear 4
        expect ash.conditions shaken
        pick ash expose
        expect ogre.vulnerable yes
        roll ogre attack 3 15 on=ash
        expect last.total 15
        roll ogre taunt 15 on=bryn pick=expose
        expect bryn.vulnerable yes
    """)
    assert tally("import pack.toml").err == tally("run night.play").err == ""


def test_homebrew_that_names_what_a_sheet_lacks_is_refused(folder):
    (folder / "pack.toml").write_text(
        '[advancement.luck]\nraises = "luck"\n[condition.hope]\n[move.nap]\nclears = "sleep"'
    )
    refusal = tally("import pack.toml")
    assert refusal.status
    assert all(field in refusal.err for field in ("luck: raises", "hope: id", "nap: clears"))

import pytest

from ledger.games import load_game
from ledger.kit.faults import rule_faults
from tests.games.fantasypunk.table import FALLING_APART, play
from tests.ledgers import tally

RULES = {
    f"{kind}-{rule.id}": rule for kind, rules in load_game("fantasypunk").catalogue.items() for rule in rules.values()
}
# What has to have happened first, by a word of the example.
LEADS = {
    "take-an-opportunity": "roll ash brave 6 6",
    "listen-to-intuition": "roll ash brave 6 6",
    "pick ash": "roll ash brave 3 3",
    "offer-help": "roll ash brave 1 1",
    "group-effort": "set party.dice 2",
    "let-go": FALLING_APART,
    "hold-on-to-it": FALLING_APART,
    "find-release": "remove ash.oath\nremove ash.lantern",
}
PACK = """
[move.stare-down]
stat = "brave"
bands.critical.effects = [{ do = "ongoing" }]
bands.solid.picks = 1
options.unburden.effects = [{ do = "alleviate", word = "all", amount = 2 }]
options.gloat = {}

[move.confess]
verbs = ["use"]
details = ["with"]
costs = [{ do = "spend", path = "dice" }]
bands.any.effects = [{ do = "mend" }]

[shortcoming.mud]
text = "You are filthy."
"""


@pytest.mark.parametrize("name", RULES)
def test_the_example_can_be_pasted(name):
    example = RULES[name].example
    lead = next((lead for word, lead in LEADS.items() if word in example), "set ash.struggling none")
    play(lead, example)


def test_the_games_own_rules_pass_the_checks_for_homebrew():
    table = play().now().table
    assert [(name, fault) for name, rule in RULES.items() for fault in rule_faults(table, rule)] == []


@pytest.fixture
def campaign_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in ("new tale --game fantasypunk", "add pc Ash", "add burden ash.oath weight=3", "start"):
        tally(line)
    return tmp_path


def test_homebrew_moves_and_shortcomings_need_no_code(campaign_file):
    (campaign_file / "pack.toml").write_text(PACK)
    (campaign_file / "evening.play").write_text("""
        roll ash stare-down 5 5 true=2 pick=unburden
        expect ash.oath.weight 1
        roll ash stare-down 3 3 true=2 pick=mud
        expect ash.shortcoming mud
        roll ash stare-down 6 6 true=2
        expect ash.ongoing yes
        set ash.oath.cracked yes
        use ash confess with=oath
        expect ash.cracks 0
        expect ash.dice 1
    """)
    assert [tally(line).err for line in ("import pack.toml", "run evening.play")] == ["", ""]


def test_homebrew_faults_name_the_field(campaign_file):
    (campaign_file / "pack.toml").write_text("""
        [trait.sly]
        [move.gloom]
        costs = [{ do = "heighten", to = "everyone" }]
        bands.miss.effects = [{ do = "alleviate", amount = -1 }]
    """)
    problems = tally("import pack.toml").err
    assert [where for where in ("trait.sly", "costs.to", "bands.miss.effects") if where not in problems] == []

"""One pack means the same in every game."""

from pathlib import Path

import pytest

from ledger import Intent, NotUnderstood, exchange
from ledger.games import GAMES
from projections import get, reply
from tests.ledgers import played

# A rolled move, another, and what makes Ash own the move `knack`.
TABLES = {
    "root": ("persuade-an-npc", "trust-fate", "gain ash moves knack"),
    "dungeon-world": ("parley", "spout-lore", "gain ash moves knack"),
    "ryuutama": ("initiative", "travel", "gain ash class hunter"),
    "daggerheart": ("action", "reaction", "add feature ash.knack"),
    "fantasypunk": ("i-know-a-guy", "defy-your-predicament", "gain ash moves knack"),
}
OWNED = {"dungeon-world": "level = 2", "ryuutama": 'class = "hunter"'}
HEALTH = {"root": ("injury", 1), "dungeon-world": ("hp", -1), "ryuutama": ("hp", -1), "daggerheart": ("hp", 1)}


def with_pack(game, pack):
    campaign = played(game, "add pc ash\nadd pc bo\nadd npc ogre\nadd npc troll\nstart")
    Path("pack.toml").write_text(pack)
    exchange.import_rules(campaign, "pack.toml")
    return campaign


def boon(*effects):
    return f'[move.boon]\nverbs = ["use"]\nbands.any.effects = [{", ".join(effects)}]'


def lift(campaign, words):
    """What a roll has beyond its dice. In fantasypunk a bonus is a die."""
    campaign.dice = lambda sides: 3
    roll = next(roll for roll in reply(campaign.run(f"roll ash {words}")).rolls if not roll.purpose)
    return sum(modifier.amount for modifier in roll.modifiers) + len(roll.faces)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("do", "lifts"), [("forward", [0, 1, 0]), ("ongoing", [0, 1, 1])])
def test_a_bonus_counts_on_the_rolls_that_it_fits(game, do, lifts):
    fitting, other, _ = TABLES[game]
    campaign = with_pack(game, boon(f'{{ do = "{do}", fits = "{fitting}" }}'))
    plain = {move: lift(campaign, move) for move in (fitting, other)}
    campaign.run("use ash boon")
    assert [lift(campaign, move) - plain[move] for move in (other, fitting, fitting)] == lifts


@pytest.mark.parametrize("game", GAMES)
def test_a_bonus_may_wait_for_a_word_and_the_reply_says_so(game):
    move = TABLES[game][0]
    campaign = with_pack(game, boon('{ do = "forward", when = "moonlight" }'))
    plain = lift(campaign, move)
    campaign.run("use ash boon")
    assert any("when=moonlight" in hint for hint in reply(campaign.run(f"roll ash {move}")).hints)
    assert [lift(campaign, f"{move} when=moonlight") - plain for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("game", GAMES)
def test_a_passive_counts_for_whoever_has_its_rule(game):
    move, other, learning = TABLES[game]
    passive = f'passive = [{{ changes = "roll", amount = 2, moves = ["{move}"] }}]'
    campaign = with_pack(game, f"[move.knack]\nverbs = []\n{OWNED.get(game, '')}\n{passive}")
    plain = {each: lift(campaign, each) for each in (move, other)}
    campaign.run(learning)
    assert [lift(campaign, each) - plain[each] for each in (move, other)] == [2, 0]


@pytest.mark.parametrize("game", HEALTH)
@pytest.mark.parametrize("amount", [1, 3])
def test_harm_and_heal_do_what_their_commands_do(game, amount):
    path = f"bo.{HEALTH[game][0]}"
    for verb in ("harm", "heal"):
        by_move, by_hand = (with_pack(game, boon(f'{{ do = "{verb}", to = "bo", amount = {amount} }}')) for _ in "ab")
        for campaign, line in ((by_move, "use ash boon"), (by_hand, f"{verb} bo {amount}")):
            campaign.run("harm bo 1")
            before = get(campaign.now(), path)
            campaign.run(line)
        assert get(by_move.now(), path) == get(by_hand.now(), path) != before


@pytest.mark.parametrize("game", GAMES)
def test_the_effects_on_numbers_are_everyones(game):
    effects = ('{ do = "gain", path = "grit", amount = 3 }', '{ do = "multiply", path = "grit", amount = 3 }')
    campaign = with_pack(
        game, '[pool.grit]\nowner = "pc"\n' + boon(*effects, '{ do = "divide", path = "grit", amount = 2 }')
    )
    campaign.run("use ash boon")
    assert get(campaign.now(), "ash.grit") == 4


def test_an_effect_that_a_game_has_no_rule_for_is_refused():
    with pytest.raises(NotUnderstood, match="'harm' is unknown"):
        with_pack("fantasypunk", boon('{ do = "harm" }'))


def test_a_pack_from_the_first_release_keeps_its_meaning(monkeypatch):
    """Root took no notice of `word = "once"` then."""
    pack = {"move": {"boon": {"verbs": ["use"], "bands": {"any": {"effects": [{"do": "forward", "word": "once"}]}}}}}
    old, new = (played("root", "add pc ash") for _ in "ab")
    new.submit(Intent("import", pack=pack))
    monkeypatch.setattr("ledger.actions.verbs.check", lambda table, intent, prose, past: (intent, prose))
    old.submit(Intent("import", pack=pack))
    for campaign in (old, new, old, new):
        campaign.run("use ash boon")
    assert [get(campaign.now(), "ash.forward") for campaign in (old, new)] == [2, 1]

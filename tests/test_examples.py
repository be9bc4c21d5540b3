import pytest

from ledger import Campaign
from ledger.games import GAMES
from projections import audit
from tests.ledgers import ROOT, tally


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.play")), ids=lambda path: path.stem)
def test_the_example_runs_and_the_audit_finds_nothing(script):
    assert tally(["run", str(script), "-c", "w.tally"]).status == 0
    with Campaign.open("w.tally") as campaign:
        assert audit(campaign.now()).findings == []


@pytest.mark.parametrize("game", GAMES)
def test_the_quick_typed_reads_agree_with_get(game):
    assert tally(f"demo {game} -c w.tally").status == 0
    with Campaign.open("w.tally") as campaign:
        table = campaign.now().table
    for thing in table.everything():
        for name in table.game.kinds[table.kind(thing)].fields:
            path = f"{thing}.{name}"
            assert (table.number(path) or table.word(path) or table.words(path) or None) == (table.get(path) or None)


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_plays_an_evening_and_leaves_no_file(game, tmp_path):
    status, out, err = tally(f"demo {game}")
    assert (status, err, "Review of session 1" in out, list(tmp_path.iterdir())) == (0, "", True, [])

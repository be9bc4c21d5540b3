"""The acceptance scripts and each game's list of ids."""

import json

import pytest

from ledger.games import GAMES
from tests.ledgers import ROOT, tally

CASES = ROOT / "tests" / "cases"


@pytest.mark.parametrize("script", sorted(CASES.glob("*/*.play")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_script_holds(script):
    status, out, err = tally(["run", str(script), "--json"])
    assert (status, err) == (0, "")
    assert json.loads(out)["checks"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_the_catalogue_has_every_id_with_words_of_its_own(game):
    items = {(item["kind"], item["id"]): item for item in json.loads(tally(f"moves --game {game} --json").out)["items"]}
    wanted = {tuple(line.split()) for line in (CASES / game / "ids.txt").read_text("utf-8").splitlines()}
    assert wanted - items.keys() == set()
    assert [key for key, item in items.items() if not (item["text"] and item["example"])] == []

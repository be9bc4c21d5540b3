"""Programs keep working, and campaigns keep opening. The fixtures are never written again once released."""

import json
import shutil
from pathlib import Path

import pytest

from ledger import Campaign, exchange
from ledger.games import GAMES
from projections import get, log
from tests import interface
from tests.ledgers import ROOT, output, tally

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"


def test_all_that_was_released_is_still_there_and_all_that_is_new_is_pinned():
    facts, pinned = set(interface.facts()), interface.pinned()
    assert pinned - facts == set()
    assert facts - pinned == set(), "if these are meant to last, run: python -m tests.interface"


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("new other --game root", "entry file game dry_run"),
        ("get session.number", "value"),
        ("expect session.open yes", "holds"),
        ("rebuild", "entries"),
        ("backup", "file"),
        ("export x.db", "file secrets"),
        ("verify --salvage x.tally", "entries file"),
        ("redo", "error hints status"),
    ],
)
def test_the_small_documents_keep_their_fields(line, keys):
    shutil.copyfile(FORMAT_1 / "root.tally", "w.tally")
    assert set(keys.split()) <= json.loads("".join(tally(f"{line} --json")[1:])).keys()


@pytest.mark.parametrize("game", GAMES)
def test_a_format_1_campaign_opens_whole_with_its_numbers_as_they_were(game):
    shutil.copyfile(FORMAT_1 / f"{game}.tally", "w.tally")
    expected = json.loads((FORMAT_1 / f"{game}.json").read_text("utf-8"))
    with Campaign.open("w.tally") as campaign:

        def sheets():
            return json.loads(json.dumps({path: get(campaign.now(), path) for path in expected["sheets"]}))

        assert exchange.verify(campaign).hash == expected["hash"]
        assert sheets() == expected["sheets"]
        lines = log(campaign.now(secrets=True), everything=True, limit=None).entries
        assert {"revert", "restore", "amend", "undo", "redo", "import", "strike"} <= {line.verb for line in lines}
        assert all(words in output(campaign, "log --secrets --kind note") for words in ("[struck]", "A secret kept"))
        assert output(campaign, "review") and output(campaign, "moves call-in")

        campaign.rebuild()
        # This restates the whole campaign under today's rules, which must change nothing else.
        campaign.run('note "Long ago" before=2')
        assert sheets() == expected["sheets"]
        exchange.export_ledger(campaign, "x.jsonl")
    assert exchange.import_ledger(Path("x.jsonl"), None) == len(lines) + 1

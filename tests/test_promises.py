"""Programs keep working, and campaigns keep opening. The fixtures are never written again once released."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign, exchange
from ledger.games import GAMES
from projections import get, log
from tests import interface
from tests.ledgers import ROOT, output, tally

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
FORMAT_2 = ROOT / "tests" / "fixtures" / "format-2"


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


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=lambda folder: folder.name)
@pytest.mark.parametrize("game", GAMES)
def test_a_released_campaign_opens_whole_with_its_numbers_as_they_were(game, folder):
    shutil.copyfile(folder / f"{game}.tally", "w.tally")
    expected = json.loads((folder / f"{game}.json").read_text("utf-8"))
    with Campaign.open("w.tally") as campaign:

        def sheets():
            return json.loads(json.dumps({path: get(campaign.now(), path) for path in expected["sheets"]}))

        assert exchange.verify(campaign).hash == expected["hash"]
        assert sheets() == expected["sheets"]
        lines = log(campaign.now(secrets=True), everything=True, limit=None).entries
        verbs = {"give", "retire"} if folder == FORMAT_2 else set()
        assert {"revert", "restore", "amend", "undo", "redo", "import", "strike", *verbs} <= {
            line.verb for line in lines
        }
        assert all(words in output(campaign, "log --secrets --kind note") for words in ("[struck]", "A secret kept"))
        assert all(output(campaign, read) for read in ("review", "moves call-in", "recap --all", "prep", "audit"))

        campaign.rebuild()
        # This restates the whole campaign under today's rules, which must change nothing else.
        campaign.run('note "Long ago" before=2')
        assert sheets() == expected["sheets"]
        exchange.export_ledger(campaign, "x.jsonl")
    assert exchange.import_ledger(Path("x.jsonl"), None) == len(lines) + 1


def format_of(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0]


def test_a_format_1_file_is_left_as_it_is_until_its_first_new_entry():
    shutil.copyfile(FORMAT_1 / "root.tally", "w.tally")
    for line in ("status", "recap", "prep", "verify", "add clock Doom --dry-run", "spend pip advances 9", "backup old"):
        tally(f"{line} -c w.tally")
    assert Path("w.tally").read_bytes() == (FORMAT_1 / "root.tally").read_bytes()
    assert tally("add clock Doom").status == 0 and format_of("w.tally") == format_of(FORMAT_2 / "root.tally") == 2
    assert format_of(next(Path().glob("old*"))) == 1


def test_a_batch_that_fails_leaves_the_format_alone():
    shutil.copyfile(FORMAT_1 / "root.tally", "w.tally")
    Path("x.play").write_text("add clock Doom\nlog\nspend pip advances 9\n")
    assert (tally("run x.play").status, format_of("w.tally")) == (1, 1)


def test_the_first_releases_export_is_still_read():
    shutil.copyfile(FORMAT_1 / "root.tally", "w.tally")
    tally("export x.jsonl")
    Path("x.jsonl").write_bytes(Path("x.jsonl").read_bytes().replace(b'{"tally":2,', b'{"tally":1,', 1))
    assert exchange.import_ledger("x.jsonl", None) == json.loads(tally("verify --json").out)["entries"]

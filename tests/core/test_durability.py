"""Real processes: many at once, killed mid-write, and out of disk."""

import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ledger import Campaign, exchange
from tests.ledgers import tally
from tests.systems import has_posix_limits

WRITER = """
import sys
from ledger import Campaign
with Campaign.open("w.tally") as campaign:
    for _ in range(int(sys.argv[1])):
        print(campaign.run("gain ash advances").entry, flush=True)
"""


@pytest.fixture(autouse=True)
def _campaign():
    tally("new w --game root"), tally("add pc ash")


def writer(count):
    return subprocess.Popen([sys.executable, "-c", WRITER, str(count)], stdout=subprocess.PIPE, text=True)


def advances():
    """Each entry after the second gains one, so a torn or lost entry shows in the count."""
    with Campaign.open("w.tally") as campaign:
        count = campaign.now().table.number("ash.advances")
        assert count == exchange.verify(campaign).entries - 2
        return count


def test_eight_writers_at_once_lose_nothing():
    writers = [writer(25) for _ in range(8)]
    acknowledged = [int(line) for each in writers for line in each.communicate()[0].split()]
    assert sorted(acknowledged) == list(range(3, 203))
    assert advances() == 200


def test_kill_9_loses_nothing_acknowledged_and_tears_nothing():
    rng = random.Random(1)
    for _ in range(10):
        process = writer(100_000)
        first = process.stdout.readline()
        time.sleep(rng.random() / 30)
        process.kill()
        acknowledged = int((first + process.stdout.read()).split()[-1])
        process.wait()
        # It may have committed one more than it lived to report.
        assert advances() + 2 - acknowledged in (0, 1)


def test_kill_9_in_a_script_leaves_none_of_it():
    Path("long.play").write_text("gain ash advances\n" * 500_000)
    process = subprocess.Popen([sys.executable, "-m", "cli", "run", "long.play"])
    while not Path("w.tally-journal").exists() and process.poll() is None:
        time.sleep(0.01)
    process.kill(), process.wait()
    assert tally("verify").status == 0
    assert advances() == 0


def on_a_disk_that_holds(size, *words):
    import resource

    limit, command = (resource.RLIMIT_FSIZE, (size, size)), [sys.executable, "-B", "-m", "cli", *words]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=lambda: resource.setrlimit(*limit))


@has_posix_limits
def test_a_full_disk_is_a_clear_error_and_loses_nothing():
    size = Path("w.tally").stat().st_size + 12_000
    results = [on_a_disk_that_holds(size, "note", "word " * 1500) for _ in range(4)]
    assert results[0].returncode == 0 and results[-1].returncode == 3
    assert "disk is full" in results[-1].stderr and "Traceback" not in results[-1].stderr
    assert exchange.verify("w.tally").entries == 2 + sum(result.returncode == 0 for result in results)
    assert tally("gain ash advances").status == 0


def test_an_end_that_fits_on_the_disk_when_its_backup_does_not_says_just_that(monkeypatch):
    def full(log, target, replace):
        log.store.query("PRAGMA max_page_count = 1")
        log.store.query("INSERT INTO prose VALUES (0, NULL, ?)", "x" * 100_000)

    monkeypatch.setattr("ledger.storage.backups.copy", full)
    tally("start")
    status, out, _ = tally("end")
    assert (status, "The entry is saved, but no backup was made. The disk is full" in out) == (0, True)
    assert "nothing was written" not in out.lower()


def test_opening_the_file_again_does_not_drop_a_writers_lock():
    probe = "import sqlite3; sqlite3.connect('w.tally', timeout=0).execute('begin immediate')"
    with Campaign.open("w.tally") as campaign, campaign.batch():
        campaign.run("gain ash advances")
        Campaign.open("w.tally").close()
        assert b"locked" in subprocess.run([sys.executable, "-c", probe], capture_output=True).stderr

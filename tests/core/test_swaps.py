"""The file changes underneath: copied over, swapped, crashed, and recovered."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Campaign, UnusableFile, exchange
from ledger.storage import backups
from tests.ledgers import tally
from tests.systems import can_replace_open_files

FILE, JOURNAL, BACKUPS = Path("w.tally"), Path("w.tally-journal"), Path("w.backups")


@pytest.fixture(autouse=True)
def _campaign():
    """Session 1 ends at #5 with one advance, and the campaign at #9 with four."""
    for line in ("new w --game root", "add pc ash", "start", "gain ash advances", "end", "start"):
        tally(line)
    for _ in range(3):
        tally("gain ash advances")


def first_backup():
    return BACKUPS / "session-1-entry-5.tally"


def copy_over(source):
    shutil.copyfile(source, FILE)


def swap_in(source):
    Path(shutil.copyfile(source, "incoming")).replace(FILE)


WAYS = [copy_over, pytest.param(swap_in, marks=can_replace_open_files)]


def played_on(source, *lines):
    shutil.copyfile(source, "other")
    for line in lines:
        assert tally(f"{line} -c other").status == 0
    return Path("other")


def advances(campaign):
    return campaign.now().table.number("ash.advances")


@pytest.mark.parametrize("replace", WAYS)
@pytest.mark.parametrize(("more", "entries", "held"), [(0, 5, 1), (4, 9, 9), (60, 65, 121)])
def test_an_open_campaign_loads_another_copy_says_so_and_goes_on(replace, more, entries, held):
    other = played_on(first_backup(), *["gain ash advances 2"] * more)
    with Campaign.open(FILE) as campaign:
        campaign.run('note "Before"')
        replace(other)
        receipt = campaign.run("gain ash advances")
        assert (receipt.entry, advances(campaign)) == (entries + 1, held + 1)
        lacks = "#6 to #10" if entries == 5 else "#10"
        assert f"has been loaded again. It ends at #{entries}, and lacks the old one's {lacks}." in receipt.notices[0]
        assert campaign.run("gain ash advances").notices == []
    assert exchange.verify(FILE).entries == entries + 2


@pytest.mark.parametrize("replace", WAYS)
def test_a_longer_copy_of_the_same_campaign_is_simply_followed(replace):
    tally("backup longer")
    with Campaign.open(FILE) as campaign:
        campaign.now()
        replace(played_on("longer", "gain ash advances 5"))
        assert (campaign.run("gain ash advances").entry, advances(campaign)) == (11, 10)
    assert exchange.verify(FILE).entries == 11


@pytest.mark.parametrize("replace", WAYS)
def test_a_campaign_of_another_game_is_loaded_with_its_own_rules(replace):
    tally("demo daggerheart -c other")
    with Campaign.open(FILE) as campaign:
        campaign.now()
        replace("other")
        assert (campaign.now().table.game.id, len(campaign.notices)) == ("daggerheart", 1)


@can_replace_open_files
def test_a_file_that_loses_its_name_is_rescued_with_all_that_was_acknowledged():
    with Campaign.open(FILE) as campaign:
        campaign.run("gain ash advances")
        swap_in(first_backup())
        assert (advances(campaign), campaign.notices[0].endswith("tally recover replaced-entry-10")) == (1, True)
        assert tally("recover replaced-entry-10").status == 0
        assert advances(campaign) == 5


def test_a_copy_that_is_still_arriving_is_an_error_until_it_is_whole():
    whole = first_backup().read_bytes()
    with Campaign.open(FILE) as campaign:
        campaign.now()
        for size in (0, 50, 4096, len(whole) // 2):
            FILE.write_bytes(whole[:size])
            with pytest.raises(UnusableFile):
                campaign.run("gain ash advances")
            assert FILE.read_bytes() == whole[:size]
        FILE.write_bytes(whole)
        assert campaign.run("gain ash advances").entry == 6


@pytest.mark.parametrize("replace", WAYS)
def test_a_swap_in_the_middle_of_a_write_is_not_acknowledged_and_spoils_nothing(replace):
    with Campaign.open(FILE) as campaign:
        with pytest.raises(UnusableFile, match="replaced in the middle"), campaign.batch():
            for _ in range(300):
                campaign.run(f'note "{"word " * 1900}"')
            replace(first_backup())
        assert FILE.read_bytes() == first_backup().read_bytes()
        assert campaign.run("gain ash advances").entry == 6
    assert exchange.verify(FILE).entries == 6


def crash():
    """Leave the file half-written and its journal waiting, as a power cut would."""
    code = """if True:
        import os, sqlite3
        file = sqlite3.connect("w.tally", isolation_level=None)
        file.execute("PRAGMA cache_size = 1")
        file.execute("BEGIN")
        file.executemany("INSERT INTO prose VALUES (?, NULL, ?)", ((n, "x" * 3000) for n in range(100, 300)))
        os._exit(1)
    """
    subprocess.run([sys.executable, "-c", code], check=False)
    assert JOURNAL.stat().st_size


def test_a_crashed_file_is_mended_by_its_own_journal():
    crash()
    assert (tally("get ash.advances").out, JOURNAL.exists(), exchange.verify(FILE).entries) == ("4\n", False, 9)


def test_a_journal_is_never_played_onto_a_backup_that_was_copied_back():
    crash()
    copy_over(first_backup())
    status, _, err = tally("status")
    assert (status, "w.tally-journal was left by a crash" in err, "tally recover" in err) == (3, True, True)
    assert FILE.read_bytes() == first_backup().read_bytes()
    assert tally("recover session-1").status == 0
    assert exchange.verify(FILE).entries == 5


@pytest.mark.parametrize(
    "line", ["new w --game root", "import x.jsonl -c w.tally", "backup w.tally -c other", "demo -c w.tally"]
)
def test_no_file_is_created_under_a_stale_journal(line):
    tally("export x.jsonl"), tally("backup other")
    crash()
    FILE.unlink()
    status, _, err = tally(line)
    assert (status, "left by a crash" in err, FILE.exists()) == (3, True, False)


def test_a_file_that_is_replaced_on_purpose_takes_its_journal_with_it():
    tally("export x.db")
    crash()
    shutil.copyfile(JOURNAL, "x.db-journal")
    assert tally("export x.db --force").status == 0
    assert sqlite3.connect("x.db").execute("select count(*) from entries").fetchall() == [(9,)]


def test_recover_lists_the_backups_and_how_each_stands():
    tally("backup")
    (BACKUPS / "junk.tally").write_text("junk")
    shutil.copyfile(played_on(first_backup(), "mark ash injury"), BACKUPS / "laptop.tally")
    rows = {line.split()[0]: line for line in tally("recover").out.splitlines()}
    assert rows["session-1-entry-5"].endswith("4 entries behind")
    assert rows["laptop"].endswith("has 1 entry that the campaign lacks")
    assert rows["junk"].endswith("can't be opened")
    assert sum(row.endswith("the same as now") for row in rows.values()) == 1


@pytest.mark.parametrize("spoil", [lambda: None, crash, FILE.unlink, lambda: FILE.write_text("junk")])
def test_recover_sets_the_file_and_its_journal_aside_untouched_and_puts_the_backup_in_place(spoil):
    spoil()
    present = [file.read_bytes() for file in (FILE, JOURNAL) if file.exists()]
    assert "session-1-entry-5" in tally("recover").out
    assert tally("recover session-1 --dry-run").status == 0
    done = json.loads(tally("recover session-1 --json").out)
    assert [Path(file).read_bytes() for file in done["set_aside"]] == present
    assert (exchange.verify(FILE).entries, JOURNAL.exists(), first_backup().exists()) == (5, False, True)


def test_what_recover_set_aside_can_be_recovered_even_after_a_crash():
    crash()
    tally("recover session-1")
    assert tally("recover set-aside").status == 0
    assert tally("get ash.advances").out == "4\n"


@pytest.mark.parametrize(
    ("name", "status", "told"),
    [("bad", 3, "damaged at #4"), ("session-", 2, "could be"), ("session-2", 2, "no backup"), ("w.tally", 1, "itself")],
)
def test_recover_changes_nothing_for_a_backup_that_will_not_do(name, status, told):
    (BACKUPS / "bad.tally").write_bytes(first_backup().read_bytes().replace(b'"asked":1', b'"asked":2'))
    shutil.copyfile(first_backup(), BACKUPS / "session-21-entry-5.tally")
    before = FILE.read_bytes()
    result = tally(f"recover {name}")
    assert (result.status, told in result.err, FILE.read_bytes()) == (status, True, before)


def sessions_kept():
    return sorted(int(file.name.split("-")[1]) for file in BACKUPS.glob("session-*"))


def test_thinning_goes_by_the_entries_and_not_by_file_times():
    for _ in range(backups.KEPT - 1):
        tally("end"), tally("start")
    for age, file in enumerate(sorted(BACKUPS.iterdir())):
        os.utime(file, (1e9 - age * 100, 1e9 - age * 100))
    tally("end")
    assert sessions_kept() == [2, 3, 4, 5, 6]


def test_a_backup_of_evenings_that_the_campaign_no_longer_has_is_neither_thinned_nor_overwritten():
    tally("end")
    abandoned = (BACKUPS / "session-2-entry-10.tally").read_bytes()
    tally("recover session-1")
    for line in ("start", *["mark ash injury"] * 3, *["end", "start"] * 7):
        tally(line)
    assert sessions_kept() == [2, 4, 5, 6, 7, 8]
    assert (BACKUPS / "session-2-entry-10.tally").read_bytes() == abandoned


def test_the_files_that_macos_adds_are_neither_campaigns_nor_backups():
    for file in (Path("._w.tally"), BACKUPS / "._session-1-entry-5.tally"):
        file.write_bytes(b"\0\5\26\7")
    tally('note "Gone"')
    assert "The words are gone" in tally("strike last").out
    assert "._" not in tally("recover").out


@pytest.mark.parametrize(("typed", "meant"), [("reco ash injury=0", "paper agrees"), ("recov", "Backups of")])
def test_recover_takes_no_prefix_from_reconcile(typed, meant):
    assert meant in tally(typed).out


def test_what_was_entered_before_a_copy_over_is_listed_without_its_words():
    with Campaign.open(FILE) as campaign:
        campaign.run("mark ash injury 2")
        campaign.run('note "Hush" secret=yes')
        copy_over(first_backup())
        campaign.now()
        assert "entered here:\n#10 mark ash.injury 2\n#11 note secret=yes\n" in campaign.notices[0]


class Typing(io.StringIO):
    """Lines for the prompt, with the file replaced just before the last."""

    def __init__(self, replace, *lines):
        super().__init__()
        self.replace, self.lines = replace, list(lines)

    def readline(self, limit=-1):
        if len(self.lines) == 1:
            self.replace(first_backup())
        return self.lines.pop(0) + "\n" if self.lines else ""


@pytest.mark.parametrize("replace", WAYS)
def test_leaving_the_prompt_just_after_a_swap_says_what_is_missing(replace, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Typing(replace, "ash injury +1", "quit"))
    assert "lacks the old one's #6 to #10" in tally("play").out


@pytest.mark.parametrize("replace", WAYS)
def test_an_undo_typed_for_the_old_file_is_not_run_on_the_new(replace, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Typing(replace, "ash injury +1", "u"))
    assert "was meant for the old file" in tally("play").err
    assert exchange.verify(FILE).entries == 5

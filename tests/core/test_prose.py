"""Notes: secrets, striking, and text that stays text."""

import csv
import sqlite3
from pathlib import Path

import pytest

from tests.ledgers import output, played, tally

READS = [
    "log",
    "log --all",
    "log --text dragon",
    "review",
    "replay",
    "recap",
    "recap --html",
    "recap --secrets",
    "status",
    "audit",
    "show 6",
    'sql "select * from entries, notes"',
]


@pytest.fixture(autouse=True)
def _campaign():
    for line in ("new w --game root", "add pc ash drives=greed", "start"):
        tally(line)


@pytest.mark.parametrize("read", READS)
def test_a_secret_is_left_out_of_every_read(read):
    tally('note "The miller is a dragon" about=ash tag=greed secret=yes')
    tally('note "Bo is a dragon too" about=ash tag=greed')
    tally('amend 5 "Bo is the elder dragon" secret=yes')
    for flags in ("", " --json", " --at 5"):
        assert "dragon" not in "".join(tally(read + flags)[1:])


def test_secrets_are_shown_when_asked_for_and_not_in_replies():
    assert (
        "dragon"
        not in tally('note "A dragon" secret=yes').out + tally("undo").out + tally("redo").out + tally("show 4").err
    )
    assert "A dragon" in tally("log --secrets").out


def test_struck_words_are_gone_from_every_byte_and_the_chain_holds(tmp_path):
    tally(["note", "unspeakable " * 800])
    tally('amend 4 "unspeakable again"')
    Path("more.play").write_text('note "something else entirely"\n' * 300)
    tally("run more.play")
    tally("end")
    assert tally("strike 4").status == 0
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert len(files) == 3 and not any(b"unspeakable" in file.read_bytes() for file in files)
    assert [tally(["verify", "-c", str(file)]).status for file in tmp_path.rglob("*.tally")] == [0, 0]
    assert "[struck]" in tally("show 4").out
    assert tally("strike 4").status == 1


def test_no_entry_or_cache_holds_prose():
    tally('propose ash "unspeakable"')
    tally("rebuild")
    dump = sqlite3.connect("w.tally").execute("select state from stored_events union all select head from snapshot")
    assert b"unspeakable" not in b"".join(row for (row,) in dump)


def test_control_characters_never_reach_the_terminal():
    nasty = "a\x1b[2J\x07\x9b\u202e\udcffb"
    results = [
        tally(["add", "pc", f"Z{nasty}"]),
        tally(["note", nasty, "--as", nasty]),
        tally(["mark", nasty, "injury"]),
        tally(["log", "-c", nasty]),
    ]
    results += [tally(read) for read in ("log", "log --json", "status", "recap", 'sql "select char(27, 155)"')]
    assert [result.status for result in results] == [0, 0, 2, 3, 0, 0, 0, 0, 0]
    assert not set("".join(result.out + result.err for result in results)) & set("\x1b\x07\x9b\u202e\udcff")


def test_a_spreadsheet_runs_nothing_in_the_csv():
    tally(["add", "pc", "bo", "name==cmd|calc", "charm=-1"])
    tally(["set", "ash", "name", "@SUM(A1);=1+1"])
    tally("roll ash 4dF -1 -1 0 1")
    assert tally("export x.csv").status == 0
    cells = [
        part
        for row in csv.reader(Path("x.csv").read_text("utf-8-sig").splitlines())
        for cell in row
        for part in cell.split(";")
    ]
    assert {"'=cmd|calc", "'@SUM(A1)", "'=1+1", "-1"} <= set(cells)
    assert [cell for cell in cells if cell[:1] in tuple("=+-@") and not cell[1:].isdigit()] == []


def test_the_recap_keeps_text_as_text():
    tally(["note", "<script>alert(1)</script> **bold** [a](b) @everyone"])
    assert r"\<script\>alert(1)\</script\> \*\*bold\*\* \[a\](b) \@everyone" in tally("recap").out
    page = tally("recap --html").out
    assert "&lt;script&gt;" in page and "<script" not in page and "http" not in page


@pytest.mark.parametrize(
    "words",
    [
        ["A dragon #secret"],
        ["A", "dragon", "#secret"],
        ["A dragon", "tag=secret"],
        ["A dragon", "tag=greed,#Secret"],
        ["A dragon #SECRET.", "secret=no"],
    ],
)
def test_any_way_of_calling_a_note_secret_hides_it(words):
    assert tally(["note", *words]).out.startswith("#4 Secret note: [secret]")
    assert "dragon" not in tally("log").out + tally("recap").out
    assert "Secret note: A dragon" in tally("log --secrets --tag secret").out
    tally("amend 4 secret=no")
    assert "A dragon" in tally("recap").out


@pytest.mark.parametrize("words", [["A dragon #secret"], ["tag=secret"]])
def test_an_amendment_can_call_a_note_secret_in_the_same_ways(words):
    tally('note "A dragon" secret=no')
    assert tally(["amend", "4", *words]).status == 0
    assert "dragon" not in tally("log --all").out


def test_a_word_that_only_starts_like_the_mark_hides_nothing():
    assert "dragon" in tally(["note", "The dragon's #secretary", "tag=secrets"]).out


@pytest.mark.parametrize("line", ['note "A dragon #secret"', 'note "A dragon" tag=secret'])
def test_a_note_that_the_first_release_stored_with_the_mark_is_secret_too(line, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ledger.secrecy.is_marked", lambda *_: False)
        assert "dragon" in tally(line).out
    assert "dragon" not in tally("log").out + tally("recap").out + tally('amend 4 "The dragon"').out + tally("log").out
    tally("amend 4 secret=no")
    assert "The dragon" in tally("log").out


@pytest.mark.parametrize(
    "lines",
    [
        ('note "A dragon" secret=yes', "amend 4 secret=no", "undo"),
        ('note "A dragon" secret=yes', "amend 4 secret=no", "undo", "redo", "undo 2"),
        ('note "A dragon"', "amend 4 secret=yes", "undo", "mark ash injury", "amend 4 secret=yes", "revert 4"),
    ],
)
def test_what_is_secret_now_is_secret_at_every_moment(lines):
    for line in lines:
        assert tally(line).status == 0
    for entry in range(4, 4 + len(lines)):
        assert [read for read in READS if "dragon" in "".join(tally(f"{read} --at {entry}")[1:])] == []
    assert "dragon" in tally("log --at 4 --secrets").out


@pytest.mark.parametrize("name", ["5/4", "1:30", "May 5", "3-4"])
def test_a_spreadsheet_takes_nothing_in_the_csv_for_a_date_or_a_number(name):
    tally(["set", "ash", "name", name]), tally("roll ash 2d6 4 3"), tally("export x.csv")
    cells = {cell for row in csv.reader(Path("x.csv").read_text("utf-8-sig").splitlines()) for cell in row}
    assert ({f"'{name}", "2d6", "4 3", "7"} <= cells, name in cells) == (True, False)


@pytest.mark.parametrize("note", ['"[secret] a bomb"', '"GM only: a traitor"', "a hawk tag=secrets", "a hare tag=gm"])
def test_a_public_note_that_sounds_secret_says_how_to_hide_it(note):
    campaign = played("root")
    assert "The players can read this. To hide it: tally amend 2 secret=yes" in output(campaign, f"note {note}")
    assert "players can read" not in output(campaign, f"note {note} secret=no") + output(campaign, "note a bomb")

"""A strike that is interrupted, and the drafts that killed commands leave behind."""

import subprocess
import sys
from pathlib import Path

import pytest

from ledger import UnusableFile, exchange
from ledger.storage import erasing
from ledger.storage.new_files import new_file, sweep
from tests.ledgers import tally


@pytest.fixture(autouse=True)
def _campaign():
    for line in ("new w --game root", "start", 'note "unspeakable"', "end", "start", "end"):
        tally(line)


def holders():
    return [file.name for file in Path().rglob("*") if file.is_file() and b"unspeakable" in file.read_bytes()]


def stop_at_rewrite(monkeypatch, number, stop):
    """The campaign is rewritten first, and then each of its two backups."""
    calls, rewrite = iter(range(3)), erasing.rewrite

    def interrupted(log):
        if next(calls) == number:
            raise stop
        rewrite(log)

    monkeypatch.setattr(erasing, "rewrite", interrupted)


@pytest.mark.parametrize("number", [0, 1])
def test_a_second_try_finishes_an_interrupted_strike(number, monkeypatch):
    with monkeypatch.context() as patch:
        stop_at_rewrite(patch, number, KeyboardInterrupt)
        assert (tally("strike 3").status, bool(holders())) == (130, True)
    status, out, _ = tally("strike 3")
    assert (status, "The words are gone" in out, holders()) == (0, True, [])
    assert all(exchange.verify(file).entries for file in Path().rglob("*.tally"))


def test_a_strike_that_cannot_finish_says_how_to(monkeypatch):
    stop_at_rewrite(monkeypatch, 0, UnusableFile("The disk is full.", "Nothing was written."))
    out = tally("strike 3").out
    assert "the words aren't all erased. The disk is full. Once that is put right: tally strike 3" in out


def test_with_no_words_left_a_second_try_still_rewrites_every_file(monkeypatch):
    tally("strike 3")
    rewritten = []
    monkeypatch.setattr(erasing, "rewrite", lambda log: rewritten.append(log.store.name))
    status, _, err = tally("strike 3")
    assert (status, "struck already" in err, len(rewritten)) == (1, True, 3)


def killed(line):
    """Run a command that dies just as its new file is whole."""
    code = "import os, sys, cli.main, ledger.storage.new_files as files\n"
    code += "files._publish = lambda *_: os._exit(9)\ncli.main.main(sys.argv[1:])"
    assert subprocess.run([sys.executable, "-c", code, *line.split()], check=False).returncode == 9


@pytest.mark.parametrize(
    "line", ["backup", "backup copy.tally", "export x.jsonl", "export x.db", "verify --salvage x.tally"]
)
@pytest.mark.parametrize("then", ["strike 3", "backup"])
def test_the_draft_of_a_killed_command_is_cleaned_up(line, then):
    killed(line)
    assert any(name.startswith(".tally-") for name in holders())
    assert tally(then).status == 0
    assert list(Path().rglob(".tally-*")) == []


def test_a_draft_that_is_still_being_filled_is_left_alone():
    with new_file(Path("x.txt")) as draft:
        draft.write_text("whole")
        sweep(Path())
        assert subprocess.run([sys.executable, "-m", "cli", "backup"], capture_output=True, check=False).returncode == 0
    assert Path("x.txt").read_text("utf-8") == "whole"

"""The shell command itself: help, completion, JSON, exit statuses, scripts and what a write imports."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from cli.running import describe
from cli.verbs import EVERYWHERE, VALUED, VERBS
from ledger import Campaign
from tests.ledgers import ROOT, tally
from tests.systems import has_bash, has_terminals

TALLY = [sys.executable, "-m", "cli"]
PARTY = """game root
add faction eyrie
add pc ash charm=1 drives=greed,justice
add pc bo
start
roll ash persuade 4 3
note "A ferry" label=ferry
"""
SAMPLES = [
    "status",
    "sheet ash",
    "sheet",
    "reputation",
    "pools",
    "review",
    "get ash.drives",
    "expect ash.charm 1",
    "moves",
    "log",
    "show 6",
    "why ash.charm",
    "diff 2 last",
    "replay",
    "audit",
    "odds ash persuade",
    "stats",
    "recap",
    'sql "select 1"',
    "reconcile ash injury=2",
    "verify",
    "rebuild",
    "backup",
    "recover",
    "export x.csv",
    "demo",
    "mark ash injury",
    "undo",
    "strike @ferry",
    "revert 6 --dry-run",
    "new other --game root",
    "run party.play",
]


@pytest.fixture(autouse=True)
def _campaign():
    Path("party.play").write_text(PARTY)
    assert tally("run party.play -c w.tally").status == 0


@pytest.mark.parametrize("verb", VERBS)
def test_every_command_has_help_with_an_example(verb):
    status, out, _ = tally(f"{verb} --help")
    assert (status, f"tally {verb}" in out.partition("Example:")[2]) == (0, True)
    assert verb in tally("--help").out


def test_the_parser_knows_just_the_flags_that_take_a_value():
    flags = [*EVERYWHERE.items(), *(flag for verb in VERBS for flag in describe(verb).flags.items())]
    assert [name for name, flag in flags if bool(flag.value) != (name in VALUED)] == []


@pytest.mark.parametrize("line", SAMPLES)
def test_json_is_one_document_wherever_the_flag_goes(line):
    status, out, err = tally(f"--json {line}")
    assert (status, err, out.count("\n")) == (0, "", 1)
    assert json.loads(out)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("set ash charm -1", 0),
        ("spend ash advances", 1),
        ("expect ash.charm 2", 1),
        ("redo", 1),
        ("mark zed injury", 2),
        ("frob", 2),
        ("status --cascade", 2),
        ("log --at 99", 2),
        ("status -c nowhere", 3),
    ],
)
def test_exit_statuses_and_errors_on_standard_error(line, status):
    result = tally(line)
    assert (result.status, bool(result.out), bool(result.err)) == (status, not status, bool(status))
    if status:
        assert json.loads(tally(f"{line} --json").err)["status"] == status


def test_a_failed_expectation_gives_both_figures_and_where_to_look():
    assert tally("expect ash charm 3").err == "ash.charm is 1, not 3, off by -2.\n  Look further: tally why ash.charm\n"


def test_a_bug_is_no_traceback(monkeypatch):
    monkeypatch.delenv("TALLY_DEBUG")
    monkeypatch.setattr(Campaign, "_append", lambda *_: 1 / 0)
    status, _, err = tally("mark ash injury")
    assert (status, "Traceback" in err, tally("get ash.injury").out) == (70, False, "0\n")


def test_the_typist_is_recorded():
    tally("--as Sam mark ash injury")
    assert "[by Sam]" in tally("log").out


def test_a_script_is_all_or_nothing_and_names_the_line():
    Path("more.play").write_text("mark ash injury\n\n# a comment\nmark ash injry\n")
    status, _, err = tally("run more.play")
    assert (status, err.startswith("Line 4: mark ash injry\n"), tally("get ash.injury").out) == (2, True, "0\n")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("refused spend ash advances", 0),
        ("refused mark ash injury", 1),
        ("refused mark zed injury", 2),
        ("serve", 2),
        ("run more.play", 2),
    ],
)
def test_a_refused_line_holds_only_on_status_1(line, status):
    Path("more.play").write_text(line)
    assert tally("run more.play").status == status
    assert tally("get ash.injury").out == "0\n"


def test_a_whole_campaign_script_that_fails_leaves_no_file(tmp_path):
    Path("bad.play").write_text(PARTY + "expect ash.charm 2")
    assert tally("run bad.play -c new.tally").status == 1
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bad.play", "party.play", "w.tally"]


def test_a_write_imports_nothing_slow():
    code = "import sys; from cli.main import main; main(['roll', 'ash', 'persuade']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "ledger.games.root" in loaded
    assert not loaded & {
        "typer",
        "rich",
        "wcwidth",
        "sqlite_utils",
        "icepool",
        "prompt_toolkit",
        "starlette",
        "jinja2",
        "chardet",
        "hashlib",
        "python_calamine",
        "ledger.games.ryuutama",
        "ledger.history.audience",
        "ledger.storage.backups",
    }


def completed(**env):
    return subprocess.run(TALLY, env={**os.environ, **env}, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ro", "roll"),
        ("roll a", "ash"),
        ("roll ash pers", "persuade-an-npc"),
        ("mark ash inj", "injury"),
        ("undo --dry", "--dry-run"),
        ("show fer", "ferry"),
        ("roll ash ask on =", "eyrie"),
        ("roll ash ask mod = 1 on = ey", "eyrie"),
        ("add pc cy drives = greed,ju", "greed,justice"),
        ("-c w.tally ro", "roll"),
        ("-c w.tally roll a", "ash"),
        ("--campaign = w.tally roll ash ask on = ey", "eyrie"),
    ],
)
def test_bash_completes_from_the_live_campaign_with_its_words_cut_at_equals_signs(typed, offered):
    if "w.tally" in typed:
        tally("new other --game ryuutama")
    words = ["tally", *typed.split()]
    found = completed(_TALLY_COMPLETE="complete_bash", COMP_WORDS="\n".join(words), COMP_CWORD=str(len(words) - 1))
    assert offered in found.split()


@pytest.mark.parametrize(
    ("typed", "offered"), [("-c w.tally ro", "roll"), ("-c w.tally roll ash ask on=e", "on=eyrie")]
)
def test_zsh_completes_after_a_leading_campaign(typed, offered):
    tally("new other --game ryuutama")
    assert f'"{offered}"' in completed(_TALLY_COMPLETE="complete_zsh", _TYPER_COMPLETE_ARGS=f"tally {typed}")


@pytest.mark.parametrize("shell", ["powershell", "pwsh"])
def test_completion_is_not_installed_into_powershell(shell, monkeypatch):
    monkeypatch.setattr("shellingham.detect_shell", lambda: (shell, shell))
    monkeypatch.setattr("typer.completion.install", lambda **_: pytest.fail("it would change the execution policy"))
    status, _, err = tally("--install-completion")
    assert (status, "tally --show-completion" in err) == (1, True)
    assert "Register-ArgumentCompleter" in tally("--show-completion").out


@has_terminals
@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_needs_a_terminal_and_no_objection(env, coloured):
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
    assert (b"\x1b[" in pexpect.run(shlex.join([*TALLY, "sheet", "ash"]), env=env)) == coloured
    assert b"\x1b[" not in subprocess.check_output([*TALLY, "sheet", "ash"], env=env)


def test_output_is_plain_ascii_if_that_is_asked_for():
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert b"injury     .... 0/4" in subprocess.check_output([*TALLY, "sheet", "ash"], env=env)


def test_pipes_are_utf8_whatever_the_systems_code_page_and_a_line_that_is_not_is_refused():
    typed = "add pc Zoë\n".encode() + "add pc Chloé\n".encode("cp1252") + b"zoe injury +1\n"
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*TALLY, "play"], input=typed, capture_output=True, env=env)
    assert "Zoë · injury 0 → 1" in done.stdout.decode()
    assert (b"is not UTF-8" in done.stderr, "Chlo" in tally("status").out) == (True, False)


@pytest.mark.parametrize("verb", ["demo", "play"])
def test_a_closed_pipe_is_quiet(verb):
    process = subprocess.Popen([*TALLY, verb], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    process.stdin.write(b"moves\n" * 20)
    process.stdin.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@has_terminals
def test_a_long_script_shows_progress_on_a_terminal():
    Path("long.play").write_text("gain ash advances\n" * 300_000)
    child = pexpect.spawn(shlex.join([*TALLY, "run", "long.play"]))
    assert child.expect(r"Running +\[[#.]+\] +\d+%") == 0
    child.close(force=True)


@has_bash
def test_make_names_an_old_python_before_it_builds_anything():
    Path("old.py").write_text("import sys\nsys.version_info = (3, 9, 6)\nexec(sys.argv[2])")
    Path("pyproject.toml").touch()
    command = ["make", "-f", ROOT / "Makefile", "demo", f"PYTHON={sys.executable} old.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "needs Python 3.11 or later" in done.stderr, Path(".venv").exists()) == (2, True, False)

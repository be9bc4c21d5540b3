"""The campaign file: what is refused, what heals, and what can be saved."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from ledger import Campaign, Damaged, UnusableFile, exchange
from ledger.storage import backups, hash_chain
from tests.ledgers import tally
from tests.systems import has_posix_limits, takes_any_name

FILE = Path("w.tally")


@pytest.fixture(autouse=True)
def _campaign():
    lines = [
        "game root",
        "add pc ash",
        "start",
        'note "Plain" label=plain',
        'note "Hidden" secret=yes',
        'note "Gone"',
        "strike 6",
    ]
    Path("s.play").write_text("\n".join(lines + ["mark ash injury", "clear ash injury"] * 60 + ["mark ash injury 2"]))
    assert tally("run s.play -c w.tally").status == 0


def execute(*statements):
    with closing(sqlite3.connect(FILE, isolation_level=None)) as connection:
        return [connection.execute(*((each,) if isinstance(each, str) else each)).fetchall() for each in statements][-1]


def tamper(number, old, new):
    (row,) = execute(f"select state from stored_events where rowid = {number}")[0]
    execute(
        "drop trigger if exists no_update",
        ("update stored_events set state = ? where rowid = ?", (row.replace(old, new), number)),
    )


def test_entries_can_be_neither_updated_nor_deleted():
    for statement in ("update stored_events set topic = ''", "delete from stored_events"):
        with pytest.raises(sqlite3.IntegrityError):
            execute(statement)


def test_the_file_stands_alone_and_each_row_is_json():
    assert execute("pragma journal_mode") == [("delete",)]
    assert execute("select json_extract(cast(state as text), '$.intent.verb') from stored_events limit 2") == [
        ("new",),
        ("add",),
    ]


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda: FILE.unlink(), "doesn't exist"),
        (lambda: FILE.write_text("dear diary"), "not a tally campaign"),
        (lambda: FILE.write_bytes(b""), "not a tally campaign"),
        (lambda: execute("pragma application_id = 7"), "not a tally campaign"),
        (lambda: execute("pragma user_version = 3"), "newer"),
        (lambda: FILE.write_bytes(FILE.read_bytes()[:30_000]), "damaged"),
        (lambda: tamper(128, b'"after":2', b'"after":3'), "damaged at #128"),
    ],
)
@pytest.mark.parametrize("line", ["mark ash injury", "status", "verify", "rebuild"])
def test_an_unusable_file_is_named_as_such_and_left_untouched(spoil, named, line, tmp_path):
    spoil()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, err = tally(f"{line} -c w.tally")
    assert (status, named in err) == (3, True), err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_new_never_overwrites():
    before = FILE.read_bytes()
    assert [tally(line).status for line in ("new w --game root", "run s.play -c w.tally", "backup w.tally")] == [
        3,
        3,
        3,
    ]
    assert FILE.read_bytes() == before


@pytest.mark.parametrize(
    "name", ["no. #1 at 50%", "Zoë's 卓", *(pytest.param(name, marks=takes_any_name) for name in ("what?", ":memory:"))]
)
def test_any_file_name_works(name):
    assert (
        tally(["new", name, "--game", "root"]).status == tally(["add", "pc", "bo", "-c", f"{name}.tally"]).status == 0
    )
    assert exchange.verify(f"{name}.tally").entries == 2


def test_the_campaign_is_the_flag_then_the_variable_then_the_only_file(monkeypatch):
    tally("new other --game root")
    assert tally("status").status == 2
    monkeypatch.setenv("TALLY_CAMPAIGN", "other.tally")
    assert [json.loads(tally(f"status --json {flag}").out)["campaign"] for flag in ("", "-c w.tally")] == ["other", "w"]


@pytest.mark.parametrize(
    ("spoil", "entry"),
    [
        (lambda: (tamper(40, b"injury", b"injurx"), tamper(90, b"injury", b"injurx")), 40),
        (lambda: execute("drop trigger no_delete", "delete from stored_events where rowid = 40"), 40),
        (lambda: execute("update prose set text = 'Forged' where entry = 5"), 5),
        (lambda: (execute("delete from prose where entry = 4"), tamper(40, b"injury", b"injurx")), 4),
    ],
)
def test_verify_names_the_first_damaged_entry_and_all_before_it_can_be_saved(spoil, entry):
    spoil()
    status, _, err = tally("verify")
    assert (status, f"damaged at #{entry}:" in err) == (3, True)
    assert tally("verify --salvage saved.tally").status == 0
    assert exchange.verify("saved.tally").entries == entry - 1
    assert tally("mark ash depletion -c saved.tally").status == 0


def test_a_file_cut_short_can_be_salvaged():
    FILE.write_bytes(FILE.read_bytes()[:-9000])
    assert 10 < exchange.salvage(FILE, "saved.tally") == exchange.verify("saved.tally").entries


@pytest.mark.skipif(sys.version_info < (3, 12), reason="earlier Pythons can't set SQLite's defensive mode")
def test_a_file_cut_short_can_be_salvaged_where_sqlite_starts_in_defensive_mode(monkeypatch):
    connect = sqlite3.connect

    def as_on_macos(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, True)
        return connection

    monkeypatch.setattr(sqlite3, "connect", as_on_macos)
    test_a_file_cut_short_can_be_salvaged()


def test_verify_checks_each_before_even_under_a_mended_chain():
    (previous,), (row,) = execute("select state from stored_events where rowid >= 127")
    forged = hash_chain.seal(hash_chain.hash_of(previous), b"{" + row[75:].replace(b'"before":0', b'"before":1'))
    tamper(128, row, forged)
    with pytest.raises(Damaged, match=r"#128: it has ash\.injury as 1"):
        exchange.verify(FILE)


@pytest.mark.parametrize(
    "spoil",
    [
        "update snapshot set head = replace(head, 'ash.injury\":2', 'ash.injury\":4')",
        "update snapshot set head = x'00ff'",
        "delete from snapshot",
        "drop table snapshot",
        "drop table labels",
        "update labels set entry = 9",
        "alter table labels add column stray",
    ],
)
def test_a_damaged_cache_heals_itself_and_reads_never_write(spoil):
    execute(spoil)
    before = FILE.read_bytes()
    assert (tally("get ash.injury").out, tally("show @plain").out[:3]) == ("2\n", "#4 ")
    assert FILE.read_bytes() == before
    assert tally("mark ash injury label=more").status == 0
    assert exchange.verify(FILE).caches_sound


@has_posix_limits
def test_a_read_only_file_can_be_read(tmp_path):
    # Root may write anything, so the child gives that up once it has loaded the code.
    code = """if True:
        import os
        from cli.main import main
        main(["mark", "ash", "injury", "--dry-run"]), main(["get", "ash.luck"])
        os.geteuid() or os.setuid(65534)
        print([main(words.split()) for words in ("get ash.injury", "mark ash injury")])
    """
    with TemporaryDirectory() as folder:
        (copy := Path(folder) / "w.tally").write_bytes(FILE.read_bytes())
        copy.chmod(0o444), Path(folder).chmod(0o755)
        done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, env=os.environ)
    assert done.stdout.endswith("2\n[0, 3]\n") and "read-only" in done.stderr


def test_end_backs_up_and_keeps_the_last_few():
    assert "Backed up" in tally("backup").out
    for _ in range(backups.KEPT + 2):
        assert "Backed up" in tally("end").out
        tally("start")
    kept = sorted(file.name.split("-")[1] for file in Path("w.backups").glob("session-*"))
    assert (kept, len(list(Path("w.backups").iterdir()))) == (["3", "4", "5", "6", "7"], 6)
    assert all(exchange.verify(file).caches_sound for file in Path("w.backups").iterdir())


def test_a_backup_that_fails_does_not_cost_the_entry():
    Path("w.backups").write_text("in the way")
    status, out, _ = tally("end")
    assert (status, "The entry is saved, but" in out, tally("get session.open").out) == (0, True, "no\n")


def test_export_import_and_export_again_give_the_same_bytes():
    tally("amend 8 2")
    assert "Secret notes are included" in tally("export a.jsonl").out
    assert tally("import a.jsonl -c copy.tally").status == tally("export b.jsonl -c copy.tally").status == 0
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()
    assert tally("log --all --secrets --limit 0 -c copy.tally") == tally("log --all --secrets --limit 0 -c w.tally")
    assert tally("undo -c copy.tally").out.startswith("#130 Undid #129")


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda text: text.replace('"after":2', '"after":3'), "#128"),
        (lambda text: text.replace("Hidden", "Forged"), "#5"),
        (lambda text: text[: text.rindex('{"hash')], "127 entries of the 128"),
        (lambda text: text.replace('{"tally":2', '{"tally":3'), "newer"),
        (lambda text: "name,charm\n", "not a ledger"),
    ],
)
def test_a_spoiled_export_creates_nothing(spoil, named, tmp_path):
    tally("export a.jsonl")
    Path("a.jsonl").write_text(spoil(Path("a.jsonl").read_text("utf-8")), "utf-8")
    status, _, err = tally("import a.jsonl -c copy.tally")
    assert (status, named in err) == (3, True), err
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.jsonl", "s.play", "w.tally"]


def test_the_tables_export_has_search_and_no_secrets():
    assert [tally(line).status for line in ("export x.db", "export x.db", "export x.db --force")] == [0, 3, 0]
    assert sqlite3.connect("x.db").execute("select rowid from notes_fts where notes_fts match 'plain'").fetchall() == [
        (4,)
    ]
    assert b"Hidden" not in Path("x.db").read_bytes()


def test_a_batch_is_all_or_nothing():
    with Campaign.open(FILE) as campaign:
        with pytest.raises(ZeroDivisionError), campaign.batch():
            campaign.run("mark ash depletion")
            campaign.run(f"mark ash depletion {1 // 0}")
        assert campaign.run("mark ash depletion").entry == 129
        assert campaign.now().table.number("ash.depletion") == 1


def test_a_moment_of_a_closed_campaign_says_so():
    with Campaign.open(FILE) as campaign:
        moment = campaign.now()
    for read in (lambda: next(moment.records()), moment.labels, campaign.now):
        with pytest.raises(UnusableFile, match="The campaign is closed") as raised:
            read()
        assert not isinstance(raised.value, Damaged)


def test_damage_never_pushes_out_a_sound_backup():
    tally("end"), tally("start")
    tamper(40, b"injury", b"injurx")
    status, out, _ = tally("end")
    assert (status, "damaged at #40" in out, tally("backup copy.tally").status) == (0, True, 3)
    assert [exchange.verify(file).entries for file in Path("w.backups").iterdir()] == [129]


def test_a_strike_goes_past_a_backup_that_it_cannot_open_and_names_it():
    tally("end")
    Path("w.backups/a.tally").write_text("junk")
    assert "may hold the words: a.tally" in tally("strike @plain").out
    assert not any(b"Plain" in file.read_bytes() for file in Path("w.backups").iterdir())

"""A submitted intent meets every check that a typed line does."""

import json
import sqlite3

import pytest

from ledger import Campaign, Intent, NotUnderstood, Refused, TallyError
from ledger.games import GAMES
from projections import get, log
from tests.ledgers import played, tally
from tests.net.recordings import FOLDER, evenings, take

PARTY = "add faction eyrie\nadd pc ash charm=1\nadd pc bo\nadd item ash.sword boxes=2\nstart\nroll ash persuade 4 3"


def roll(**parts):
    return Intent("roll", **{"who": ("ash",), "what": "persuade-an-npc", **parts})


@pytest.mark.parametrize("game", GAMES)
def test_every_typed_line_can_be_submitted_as_its_intent_to_the_same_effect(game):
    typed, submitted = Campaign.in_memory(game), Campaign.in_memory(game)
    for each in next(iter(evenings(FOLDER / "simulations" / f"{game}.txt").values())):
        if take(typed, each.line, each.dice).result.startswith("status"):
            continue
        record = typed.now(secrets=True).record(typed.now().number)
        if record.intent.target or record.entry.before or "--" in each.line:
            take(submitted, each.line, each.dice)
        else:
            dice = iter(each.dice)
            submitted.dice = lambda sides, dice=dice: next(dice)
            entry = submitted.submit(record.intent, typed.now(secrets=True).prose(record)).written[0].entry
            assert (entry.intent, entry.events) == (record.entry.intent, record.entry.events), each.line


@pytest.mark.parametrize(
    "intent",
    [
        roll(details={"bogus": "x"}),
        roll(details={"mod": 10**12}),
        roll(details={"mod": "1"}),
        roll(details={"mod": True}),
        roll(details={"mod": 1.5}),
        roll(details={"on": ("nobody",)}),
        roll(details={"bo.faces": ("4", "3")}),
        roll(faces=(7, 1)),
        roll(faces=(10**12, 1)),
        roll(faces=("4", "3")),
        roll(amount=2),
        roll(follows=7),
        roll(target=2),
        roll(pack={"move": {}}),
        roll(who=()),
        roll(who="ash"),
        roll(who=("ash", "ash")),
        roll(who=("ash.sword",)),
        roll(who=("zed",)),
        roll(who=("ash", "bo"), faces=(4, 3)),
        roll(what="pers"),
        roll(what="9999d6"),
        roll(what="help-or-interfere"),
        Intent("use", ("bo",), "help-or-interfere", follows=2),
        Intent("frob"),
        Intent("new", what="ryuutama"),
        Intent("mark", ("ash",), "injury", -1),
        Intent("mark", ("ash",), "injury", 10**12),
        Intent("mark", ("ash",), "injury", True),
        Intent("mark", ("ash",), "nothing", 1),
        Intent("mark", ("ash",), "", 1),
        Intent("mark", ("ash",), "load", 1),
        Intent("gain", ("ash",), "drives", ("no-such-drive",)),
        Intent("set", ("ash",)),
        Intent("set", ("ash",), details={"charm": 99}),
        Intent("set", ("ash",), details={"state": "sleepy"}),
        Intent("set", ("ash",), details={"name": "x" * 500}),
        Intent("set", ("session",), details={"number": 9}),
        Intent("set", ("ash",), details={"~kind": "npc"}),
        Intent("add", ("Big Tam",), "pc"),
        Intent("add", ("ash.tam",), "pc"),
        Intent("add", ("axe",), "item"),
        Intent("add", ("tam",), "dragon"),
        Intent("add", ("ash.nemesis",), "connection"),
        Intent("remove", ("ash",), "injury"),
        Intent("harm", ("ash",), amount="lots"),
        Intent("fulfil", ("ash",), "world-peace"),
        Intent("pick", ("ash",), details={"pick": ("strain",)}),
        Intent("end", what="the world"),
        Intent("note"),
        Intent("propose", ("ash",)),
        Intent("undo", target=2),
        Intent("revert"),
        Intent("amend", ("bo",), target=7),
        Intent("import"),
        Intent("import", pack={"move": {"x": {"code": "help"}}}),
        Intent("import", steps=(roll(),)),
        Intent("import", steps=(Intent("add", ("cy",), "pc", details={"bogus": 1}),)),
        "roll ash persuade",
    ],
    ids=repr,
)
def test_what_no_line_could_say_is_refused_and_nothing_is_written(intent):
    campaign = played("root", PARTY)
    with pytest.raises(TallyError):
        campaign.submit(intent)
    assert campaign.now().number == 7


def test_a_list_may_be_a_python_list_or_one_word():
    campaign = played("root", PARTY)
    for on in (["eyrie"], "eyrie"):
        entry = campaign.submit(roll(who=["ash"], faces=[4, 3], details={"on": on})).written[0].entry
        assert entry.intent == roll(faces=(4, 3), details={"on": ("eyrie",)})


def test_a_follow_up_finds_its_roll_and_an_answer_its_debt():
    campaign = played("root", PARTY)
    campaign.submit(Intent("use", ("bo",), "help-or-interfere"))
    assert get(campaign.now(), "7.total") == 9
    campaign.run("roll ash attempt 4 4")
    campaign.submit(Intent("pick", ("ash",), details={"pick": "strain"}))
    assert get(campaign.now(), "ash.owes") == ()


def test_text_flags_and_bookkeeping_work_as_they_do_on_a_line():
    campaign = played("root", PARTY)
    campaign.submit(Intent("note"), "The owl lies #secret", label="owl", by="Sam")
    assert [line.verb for line in log(campaign.now()).entries].count("note") == 0
    with pytest.raises(Refused):
        campaign.submit(Intent("spend", ("ash",), "advances"))
    assert campaign.submit(Intent("spend", ("ash",), "advances"), force=True, dry_run=True).dry_run
    campaign.submit(Intent("gain", ("ash",), "advances", 2), before="owl")
    campaign.submit(Intent("amend", faces=(6, 6), target=7))
    assert (get(campaign.now(), "7.total"), get(campaign.now(), "ash.advances")) == (13, 2)
    campaign.submit(Intent("undo"))
    assert get(campaign.now(), "7.total") == 8
    assert campaign.submit(roll(), "the gate").written[0].prose == "the gate"
    with pytest.raises(NotUnderstood, match="has no text"):
        campaign.submit(Intent("end"), "words")


def test_a_shorthand_in_an_amendment_brings_its_own_details():
    played("root", PARTY, "use bo help\namend last move=interfere\nexpect 7.total 6")


@pytest.mark.parametrize(
    "line", ["mark ash injury", "undo 2", "amend 7 6 6", "strike 8", "run more.play", "note Hello"]
)
def test_a_dry_run_takes_no_write_lock(line, tmp_path, monkeypatch):
    (tmp_path / "party.play").write_text(f"game root\n{PARTY}\nnote Regrettable")
    (tmp_path / "more.play").write_text("mark ash injury\nexpect ash.injury 1")
    tally("run party.play -c w.tally")
    monkeypatch.setattr("ledger.storage.store.LOCK_SECONDS", 1)
    before, other = (tmp_path / "w.tally").read_bytes(), sqlite3.connect("w.tally", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    status, out, err = tally(f"{line} --dry-run --json")
    other.close()
    assert (status, err, json.loads(out)["dry_run"], (tmp_path / "w.tally").read_bytes()) == (0, "", True, before)


def test_a_correction_stops_deciding_once_the_two_lines_agree(monkeypatch):
    from ledger.history import line

    campaign = played("root", PARTY, "note Tpyo\nmark bo injury\nclear bo injury all", "roll bo read 3 3\n" * 200)
    decided, usual = [], line.decide
    monkeypatch.setattr(line, "decide", lambda *arguments: decided.append(1) or usual(*arguments))
    campaign.run("amend 8 Typo")
    campaign.run("amend 9 2")
    assert len(decided) < 12

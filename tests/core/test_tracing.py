"""Finding a mistake: why, log, show, --at, diff, replay, audit, reconcile and sql."""

import itertools

import pytest

from ledger import NotUnderstood, Refused, limits
from ledger.games import GAMES, load_game
from projections import audit, diff, get, log, reconcile, replay, show, sql, why
from tests.ledgers import ROOT, output, played

PARTY = "add faction eyrie\nadd pc ash charm=1 feats=sneak drives=justice\nadd pc bo\nstart"
TWO_SESSIONS = (
    'mark ash injury\nnote "The mill burns" tag=fire about=bo\nend\nstart\nmark ash injury 2\nroll bo trust 3 4'
)


def test_why_gives_each_change_with_caps_and_corrections():
    campaign = played(
        "root",
        PARTY,
        "mark ash depletion 3\nmark ash depletion\nmark ash depletion 3\nmark ash depletion\nrevert 7\namend 9 who=bo",
    )
    found = [
        (each.entry, [(step.after, step.lost) for step in each.changes], each.corrected_by)
        for each in why(campaign.now(), "ash depletion").reasons
    ]
    assert found == [(6, [(3, 0)], 0), (7, [], 10), (8, [(4, 2)], 10), (9, [], 11)]
    assert "2 lost at the cap" in output(campaign, "why ash.depletion")


def test_why_gives_the_parts_of_a_worked_out_value():
    campaign = played("root", PARTY, "add item ash.chest load=3\nadd item ash.urn")
    found = why(campaign.now(), "ash.load")
    assert (found.value, sorted(part.value for part in found.parts)) == (4, [1, 3])
    assert why(played("root", PARTY, "add item ash.chest load=6").now(), "ash.burdened").parts


@pytest.mark.parametrize(
    ("filters", "entries"),
    [
        ({"who": "bo"}, [4, 7, 11]),
        ({"session": "s2"}, [9, 10, 11]),
        ({"kind": "mark"}, [6, 10]),
        ({"kind": "trust"}, [11]),
        ({"tag": "Fire"}, [7]),
        ({"text": "MILL burns"}, [7]),
        ({"who": "ash", "session": 1, "kind": "marks"}, [6]),
        ({"limit": 2}, [10, 11]),
    ],
)
def test_the_log_filters(filters, entries):
    assert [line.entry for line in log(played("root", PARTY, TWO_SESSIONS).now(), **filters).entries] == entries


def test_only_the_whole_log_shows_what_was_taken_back():
    campaign = played("root", PARTY, "mark ash injury\nrevert 6\nmark bo injury\nundo")
    assert "injury" not in output(campaign, "log")
    assert "#6 Ash marks injury [reverted]" in output(campaign, "log --all")
    assert "#8 Bo marks injury [undone]" in output(campaign, "log --all")


def test_show_gives_the_arithmetic_and_the_history():
    campaign = played("root", PARTY, "roll ash persuade 4 3 mod=-1\nuse bo help on=ash\namend 6 6 3")
    found = show(campaign.now(), 6)
    assert [turn.what for turn in found.history] == ["entered", "restated", "amend"]
    assert [modifier.amount for modifier in found.rolls[0].modifiers] == [1, -1, 1]
    assert "= 10" in output(campaign, "show 6")


def test_at_is_as_the_table_saw_it_then():
    campaign = played("root", PARTY, TWO_SESSIONS, "revert 6")
    assert [get(campaign.at(when), "ash.injury") for when in (5, "s1", 10, "s2")] == [0, 1, 3, 2]
    assert "Session 2" not in output(campaign, "log --at s1")


@pytest.mark.parametrize(
    "read",
    [
        "status",
        "sheet ash",
        "reputation",
        "pools",
        "review",
        "log",
        "show 6",
        "why ash.injury",
        "diff 2",
        "replay",
        "audit",
        "stats",
        "recap",
        "odds ash persuade",
        "moves trust",
        'sql "select * from sheets"',
    ],
)
def test_every_read_at_an_entry_is_what_it_was_then(read):
    campaign = played("root", PARTY, "mark ash injury\nroll ash persuade 4 4")
    then = output(campaign, read)
    for line in ("set ash charm 2", "revert 6", "mark ash eyrie prestige 5", "end"):
        campaign.run(line)
    assert output(campaign, f"{read} --at 7") == then


def test_diff_between_sessions():
    found = diff(played("root", PARTY, TWO_SESSIONS).now(), "s1", "s2")
    assert [(step.path, step.before, step.after) for step in found.changes] == [("ash.injury", 1, 3)]


def test_replay_has_the_sheets_as_they_stood():
    frames = replay(played("root", PARTY, TWO_SESSIONS).now(), 1).frames
    injuries = [next(cell.value for cell in frame.sheets[0].cells if cell.path == "ash.injury") for frame in frames]
    assert ([frame.line.entry for frame in frames], injuries) == ([5, 6, 7, 8], [0, 1, 1, 1])


MISTAKES = """
    mark bo injury
    mark bo injury
    roll ash attempt 4 4 feat=sneak pick=strain
    mark ash exhaustion
    roll ash persuade total=15
    spend ash advances --force
    roll ash attempt 4 3 feat=sneak
    gain bo forward 1
    end
    roll ash trust 3 3
    start
    roll ash attempt 5 3 feat=sneak
"""


def test_audit_finds_every_kind_in_one_run_and_each_fix_works():
    campaign = played("root", PARTY, MISTAKES)
    findings = audit(campaign.now()).findings
    kinds = ["twice", "echo", "impossible-total", "ruling", "hanging", "hanging", "between-sessions", "hanging"]
    assert [(finding.entry, finding.kind) for finding in findings] == list(
        zip([7, 9, 10, 11, 12, 13, 15, 17], kinds, strict=True)
    )
    for finding in findings:
        campaign.run(finding.fix.replace("OPTION", "risk").replace("=N", "=12"))
    assert audit(campaign.now()).findings == []


def test_the_same_entry_a_minute_later_is_no_finding():
    campaign = played("root", PARTY)
    campaign.clock = itertools.count(2_000_000_000, 60).__next__
    campaign.run("mark bo injury"), campaign.run("mark bo injury")
    assert audit(campaign.now()).findings == []


def test_reconcile_names_the_gap_and_what_explains_it_and_accept_records_it():
    campaign = played("root", PARTY, "mark ash injury\nmark ash injury 2")
    found = reconcile(campaign.now(), "ash", {"injury": "1", "charm": "+1"})
    assert (found.agreed, found.gaps[0].gap) == (["ash.charm"], -2)
    assert [suspect.command for suspect in found.gaps[0].recent] == ["", "revert 7"]
    output(campaign, "reconcile ash injury=1 charm=1")
    assert campaign.now().number == 7
    assert "injury 3 → 1" in output(campaign, "reconcile ash injury=1 charm=1 load=9 --accept")
    assert "agrees" in output(campaign, "reconcile ash injury=1 --accept")


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("select entry from entries where verb = 'mark' order by position", [[13], [10]]),
        ("select who, faces, total, outcome from rolls", [["bo", "3 4", 7, "weak"]]),
        ("select entry, before, after, delta from changes where path = 'ash.injury'", [[10, 0, 2, 2]]),
        ("select value, max from sheets where path = 'ash.injury'", [[2, 4]]),
        ("select prestige, rise_at from reputation where who = 'bo'", [[1, 5]]),
        ("select session, state from reviews where point = 'justice' order by 1", [[1, "open"], [2, "open"]]),
        ("select rowid from notes_fts where notes_fts match 'mill'", [[7]]),
    ],
)
def test_sql_reads_the_standing_timeline(query, rows):
    campaign = played("root", PARTY, TWO_SESSIONS, "revert 6\nmark bo eyrie prestige before=10")
    assert sql(campaign.now(), query).rows == rows


@pytest.mark.parametrize(
    "query",
    ["delete from rolls", "drop table rolls", "attach 'x.db' as x", "pragma query_only = off", "vacuum into 'x.db'"],
)
def test_sql_only_reads(query, tmp_path):
    with pytest.raises(Refused):
        sql(played("root").now(), query)
    assert list(tmp_path.iterdir()) == []


def test_sql_is_bounded(monkeypatch):
    moment, endless = played("root").now(), "with recursive n(i) as (select 1 union all select i + 1 from n) "
    with pytest.raises(Refused, match="rows"):
        sql(moment, endless + "select i from n")
    with pytest.raises(NotUnderstood, match="too big"):
        sql(moment, "select randomblob(900000000)")
    monkeypatch.setattr(limits, "QUERY_SECONDS", 0.05)
    with pytest.raises(Refused, match="seconds"):
        sql(moment, endless + "select count(*) from n")


@pytest.mark.parametrize("game", GAMES)
def test_every_worked_out_value_says_what_it_is_worked_out_from(game):
    example = (ROOT / "examples" / f"{game}.play").read_text("utf-8")
    kinds = load_game(game).kinds.values()
    unseen = {(kind.name, field.name) for kind in kinds for field in kind.fields.values() if field.derived}
    for campaign in (
        played(game, example),
        played(game, "add pc ash", "add npc ogre", "add clock alarm"),
    ):
        table = campaign.now().table
        for thing in table.everything():
            for field in table.game.kinds[table.kind(thing)].fields.values():
                if field.derived:
                    unseen.discard((table.kind(thing), field.name))
                    assert why(campaign.now(), f"{thing}.{field.name}").parts, f"{thing}.{field.name}"
                    assert "Nothing has changed" not in output(campaign, f"why {thing}.{field.name}")
    assert {name for _, name in unseen} <= {"owes"}  # which is the same for every kind


def test_a_tier_is_explained_by_the_level():
    told = output(played("daggerheart", "add pc ash level=5"), "why ash.tier")
    assert told == "Ash's tier is 3, worked out from:\n  ash.level  5\n"

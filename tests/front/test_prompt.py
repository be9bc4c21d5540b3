"""The prompt through a pipe, its short forms, and its completion."""

import io
import sys
from pathlib import Path

import pytest

from cli.completion import at_the_prompt
from cli.prompt.bar import bar_lines
from ledger import NotUnderstood
from tests.ledgers import expand, played, tally

PARTY = """
add faction eyrie
add pc ash feats=sneak drives=justice,greed
add pc bo
add npc "Old Tam"
start
"""


@pytest.fixture
def typed(monkeypatch):
    Path("party.play").write_text("game root" + PARTY)
    tally("run party.play -c w.tally")

    def pipe(*lines, command="play"):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))
        return tally(command)

    return pipe


def value(path):
    return tally(f"get {path}").out.strip()


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("ash persuade 4 3", "roll ash persuade 4 3"),
        ("Ash charm 4 3 mod=-1", "roll Ash charm 4 3 mod=-1"),
        ("bo help on=ash", "use bo help on=ash"),
        ("ash exhaustion +1", "mark ash exhaustion 1"),
        ("ash.exh −2", "clear ash.exh 2"),
        ("ash injury+1", "mark ash injury 1"),
        ("all eyrie prestige +2", "mark all eyrie prestige 2"),
        ("ash forward -1 for=trust", "gain ash forward -1 for=trust"),
        ("ash harm 2", "harm ash 2"),
        ("ash 2d6+1", "roll ash 2d6+1"),
        ("d20", "roll d20"),
        ("ash injury", "get ash injury"),
        ("ash", "sheet ash"),
        ("strain", "pick ash strain"),
        ("ash strain", "pick ash strain"),
        ("u", "undo"),
        ("u 2", "undo 2"),
        ("s", "status"),
        ("n ash freed the miller #justice", 'note "ash freed the miller" about=ash tag=justice'),
        (
            "n Old Tam's \"friend\" isn't #greed y #secret",
            'note "Old Tam\'s \\"friend\\" isn\'t greed y" about=old-tam secret=yes tag=greed',
        ),
        ("n see #12: x=1 about=bo", 'note "see #12: x=1" about=bo'),
        ('note "As in the shell" tag=x', 'note "As in the shell" tag=x'),
    ],
)
def test_the_short_forms(short, full):
    moment = played("root", PARTY, "roll ash attempt 4 4 feat=sneak").now()
    assert str(expand(moment, short)) == full


def test_a_bare_number_is_not_guessed_at():
    with pytest.raises(NotUnderstood, match="could mean 2 things"):
        expand(played("root", PARTY, "mark ash injury").now(), "ash injury 2")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("a", "ash"),
        ("str", "strain"),
        ("ash pers", "persuade-an-npc"),
        ("ash exh", "exhaustion"),
        ("ash eyrie ", "prestige"),
        ("ash persuade 4 3 on=o", "on=old-tam"),
        ("ash attempt f", "feat="),
        ("roll ash read pick=best-route,t", "pick=best-route,top-threat"),
        ("mark ash.eyrie.n", "ash.eyrie.notoriety"),
        ("pick ash ", "risk"),
        ("add pc cy drives=j", "drives=justice"),
        ("set ash nature lo", "loner"),
        ("fulfil ash ju", "justice"),
        ("revert @", "@creep"),
        ("revert c", "creep"),
    ],
)
def test_completion(line, offered):
    *words, partial = line.split(" ")
    assert offered in at_the_prompt(
        played("root", PARTY, "roll ash attempt 4 4 feat=sneak label=creep").now(), words, partial
    )


def test_the_bar_has_tracks_pools_and_debts_within_the_width():
    bar = "".join(
        text
        for _, text in bar_lines(played("root", PARTY, "mark bo injury\nroll ash attempt 4 4 feat=sneak").now(), 80)
    )
    assert "Bo  injury ■□□□" in bar and "owed: Ash pick #8" in bar
    narrow = "".join(text for _, text in bar_lines(played("daggerheart", "add pc ash\nstart").now(), 40))
    assert "GM Fear ■□" in narrow and max(map(len, narrow.split("\n"))) < 40


def test_a_typo_never_ends_it_and_a_debt_never_blocks_it(typed):
    status, out, err = typed(
        "ash attempt 4 4 feat=sneak",
        "frobnicate",
        'note "open',
        "x" * 50_000,
        "bo injury +2",
        "strain",
        "quit",
        "bo injury +1",
    )
    assert (status, "Ash owes: pick 1" in out, "frobnicate" in err) == (0, True, True)
    assert (value("bo.injury"), value("ash.exhaustion")) == ("2", "1")


@pytest.mark.parametrize(
    ("answer", "might", "advances"),
    [("cascade", "0", "0"), ("k", "1", "0"), ("", "1", "0"), ("ash advances +1", "1", "1")],
)
def test_a_conflict_offers_cascade_keep_or_cancel(typed, answer, might, advances):
    out = typed("fulfil ash greed label=x", "advance ash stat=might", "revert @x", answer).out
    assert "#8 advance ash stat=might" in out
    assert (value("ash.might"), value("ash.advances")) == (might, advances)
    assert value("ash.fulfilled") == ("none" if answer in ("cascade", "k") else "greed")


def test_end_walks_the_review_and_can_be_left_and_resumed_without_paying_twice(typed):
    out = typed("n ash freed the miller #justice", "end", "n", "y", "q").out
    assert "#7 Note on Ash: ash freed the miller" in out.partition("Review of session 1")[2]
    assert (value("ash.advances"), value("session.open")) == ("1", "yes")
    out = typed("n", "1", "might", "", "", "y", command="review --ask").out
    assert out.count("Was it met?") == 1
    assert (value("ash.advances"), value("ash.might"), value("session.open")) == ("0", "1", "no")


def test_a_piped_evening_needs_no_answers(typed):
    typed("end", "start", "end now", "start", "end")
    assert (value("session.number"), value("session.open")) == ("3", "no")


@pytest.mark.parametrize(
    ("game", "setup", "short", "full"),
    [
        ("root", 'add pc "Old Tam"', "old tam persuade 4 3", "roll old-tam persuade 4 3"),
        ("root", "add pc mark", "mark persuade 4 3", "roll mark persuade 4 3"),
        ("root", "add pc mark", "mark mark injury", "mark mark injury"),
        ("daggerheart", "", "fear +1", "gain gm fear 1"),
        ("dungeon-world", "add pc ash\nadd npc ogre\nroll ash hack 5 5 on=ogre", "4", "pick ash 4"),
    ],
)
def test_the_short_forms_of_names_pools_and_owed_dice(game, setup, short, full):
    assert str(expand(played(game, setup).now(), short)) == full


def test_a_name_keeps_its_word_from_a_newer_verb():
    moment = played("root", 'add pc recover\nadd npc "Recovery Officer"').now()
    assert [str(expand(moment, line)) for line in ("recover", "recover injury +1")] == [
        "sheet recover",
        "mark recover injury 1",
    ]
    assert expand(played("root", "add pc recoverer").now(), "recover").verb == "sheet"
    assert expand(played("root").now(), "recover").verb == "recover"


def test_the_prompt_can_recover_a_file_that_has_been_ruined_under_it(typed, monkeypatch):
    def lines():
        yield from ("ash injury +1", "end now", "ash injury +1")
        Path("w.tally").write_text("junk")
        yield from ("ash injury +1", "recover", "recover session-1", "ash injury +2", "quit")

    coming = lines()
    monkeypatch.setattr("cli.prompt.voices.Pipe.command", lambda _: next(coming))
    status, _, err = tally("play")
    assert (status, "To go back to a backup: recover" in err, value("ash.injury")) == (0, True, "3")

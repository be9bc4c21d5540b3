"""Spoken lines at the prompt and in the shell: questions, errors, surprises, first steps and replies."""

import json

import pytest

from ledger.games import GAMES
from projections import get, log
from tests.ledgers import output, played, tally
from tests.speech.tables import Person, effects, listener, say, table


def test_a_question_is_answered_by_number_and_enter_keeps_the_line():
    campaign, nobody = table("root", "mark pip injury"), Person("")
    assert "1 Pip the Thief marks 2 injury" in say(campaign, "pip injury 2", nobody)
    assert (get(campaign.now(), "pip.injury"), nobody.kept) == (1, "pip injury 2")
    say(campaign, "pip injury 2", Person("9", "2"))
    assert get(campaign.now(), "pip.injury") == 2
    assert "Undid" in say(campaign, "pip injury 1", Person("undo"))


def test_a_refused_line_says_what_was_understood_and_stays_to_edit():
    person = Person()
    assert "Wren · Persuade an NPC: 'twice' fits nowhere" in say(table("root"), "wren persuade 4 3 twice", person)
    assert person.kept == "wren persuade 4 3 twice"


def test_a_suggestion_is_a_whole_line_that_works():
    assert "Did you mean: quill wreck the gate 4 4" in say(table("root"), "quill wrek the gate 4 4")


@pytest.mark.parametrize(
    ("game", "line", "word"), [("ryuutama", "hana gold +3", "cold"), ("root", "pip hold", "Did you mean")]
)
def test_no_suggestion_is_far_off_or_the_word_itself(game, line, word):
    assert word not in say(table(game), line)


@pytest.mark.parametrize(
    ("game", "after", "line", "other"),
    [
        ("root", "mark all exhaustion 2", "clear all exhaustion", "exhaustion all"),
        ("root", "", "add npc Rat injury=1", "injury.max=1"),
        ("daggerheart", "", "add npc Rat hp=5", "hp.max=5"),
        ("daggerheart", "", "varian hidden", "mark varian.hidden"),
        ("root", "", "pip nature", "fulfil pip-the-thief nature"),
        ("daggerheart", "roll party short-rest 2", "clear sera stress 2", "roll sera clear-stress 2"),
        ("daggerheart", "mark sera hp 3", "sera hp -2", "mark sera.hp 2"),
        ("root", "add npc Guard", "bramble engage guard 6 6", "on=guard"),
    ],
)
def test_a_released_line_that_surprises_keeps_its_meaning_and_offers_the_other(game, after, line, other):
    heard = listener(table(game, after)).hear(line)
    assert heard.readings[0].cover is None
    assert any(other in str(each) for each in heard.otherwise)
    assert "Which do you mean?" in say(table(game, after), line, Person(""))


def test_scenery_is_kept_shown_and_can_be_struck():
    campaign = table("root")
    assert "“the gate”" in say(campaign, "quill wrecks the gate 4 4")
    assert "can't be secret" in say(campaign, 'roll quill wreck 4 4 remark="the gate #secret"')
    campaign.run("amend last 5 5")
    assert "10, strong · “the gate”" in output(campaign, "log")
    campaign.run("strike last")
    assert "gate" not in output(campaign, "log --all")


def test_a_care_move_keeps_nothing_that_was_said_around_it():
    campaign = table("fantasypunk")
    campaign.run('use teo hold-on remark="the drowning"')
    say(campaign, "teo needs to take a step back from the drowning")
    assert [line.text for line in log(campaign.now(), limit=2).entries] == [
        "Party uses Hold On",
        "Party uses Take a Step Back",
    ]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("root", "roll pip trust outcome=strong"),
        ("dungeon-world", "roll mouse spout outcome=miss"),
        ("ryuutama", "roll hana perception outcome=success"),
        ("daggerheart", "roll sera agility outcome=failure-fear"),
        ("fantasypunk", "roll teo kind outcome=messy"),
    ],
)
def test_a_called_outcome_has_its_effects_and_no_place_in_the_statistics(game, line):
    campaign = table(game)
    campaign.run(line)
    assert get(campaign.now(), "last.outcome") == line.partition("=")[2]
    assert json.loads(output(campaign, "stats --json"))["rolls"] == 0
    assert output(campaign, "recap") and output(campaign, "audit")
    campaign.run("amend last 4 4")
    assert "called" not in output(campaign, "log --limit 2")


def test_a_called_miss_marks_xp_and_takes_no_help():
    played(
        "dungeon-world",
        """add pc ash
        add pc bo
        roll ash spout outcome=miss
        expect ash xp 1
        refused roll bo aid 6 6 on=ash after=last
        refused roll ash spout 1 1 outcome=weak""",
    )


def test_what_a_roll_has_just_done_is_pointed_out():
    assert "had already done that" in say(table("dungeon-world", "roll mouse spout 1 1"), "mouse marks xp")


def test_several_things_in_one_line_are_entered_together_or_not_at_all():
    campaign = table("root")
    before = campaign.now().number
    say(campaign, "pip takes 1 injury and spends 99 coin")
    say(campaign, "pip takes 1 injury and 1 exhaustion --dry-run")
    assert campaign.now().number == before
    say(campaign, "pip takes 1 injury and 1 exhaustion")
    assert campaign.now().number == before + 2


@pytest.mark.parametrize(
    ("line", "about"),
    [
        ("n vole lies", "captain-vole"),
        ("note: the Captain's ring", "captain-vole"),
        ("n bram sulks", "bramble"),
        ("n bar fight", None),
    ],
)
def test_a_note_is_about_whoever_it_opens_with(line, about):
    (reading,) = listener(table("root")).hear(line).readings
    assert reading.commands[0].details.get("about") == about


def test_the_shell_takes_spoken_lines_and_never_asks():
    tally("new w --game root")
    tally("add pc Ash luck=1")
    assert "Ash rolls Trust Fate: 4+3 +1 Luck = 8" in tally("ash trust fate 4 3").out
    assert json.loads(tally("roll ash trust fate 4 3 --json --dry-run -c w.tally").out)["dry_run"]
    assert "Ash takes 1 harm" in tally(["ash takes 1 injury"]).out
    status, _, err = tally("ash injury 2")
    assert (status, "tally mark ash.injury 2" in err, "tally set ash.injury 2" in err) == (2, True, True)
    assert "There is no command called 'stauts'" in tally("stauts").err


def test_in_the_shell_and_a_script_every_loose_word_is_the_name_with_a_hint(tmp_path):
    tally("new w --game root")
    assert "tally add pc Hazel charm=1" in tally("add pc Hazel charm +1").out
    (tmp_path / "s.play").write_text("add pc Wren luck +2\nash trust 4 3\n", "utf-8")
    assert tally(["run", str(tmp_path / "s.play")]).status == 2
    (tmp_path / "s.play").write_text("add pc Wren luck +2\n", "utf-8")
    assert "Did you mean: add pc Wren luck=2" in tally(["run", str(tmp_path / "s.play")]).out
    assert tally("get hazel.name").out == "Hazel charm +1\n"


@pytest.mark.parametrize(
    ("game", "answers", "path", "value"),
    [
        ("root", ["ranger", "nonsense", "1", "1", "1, 2", "1", "1, 2, 3"], "playbook", "ranger"),
        (
            "dungeon-world",
            ["thief", "halfling", "chaotic", "8", "16", "16", "15", "13", "12", "9", ""],
            "constitution",
            15,
        ),
        ("ryuutama", ["hunter", "attack", "d8", "6", "6", "4", "bow", "", "900"], "gold", 900),
        (
            "daggerheart",
            ["+2", "1", "1", "0", "0", "-1", "many", "12", "6", "3", "5", "11", "seer", "", "instinct", "moth", ""],
            "spellcast",
            "instinct",
        ),
        ("fantasypunk", ["elder", "kind", "brave", "repel, avert", "Never sleeps"], "unique", "Never sleeps"),
    ],
)
def test_add_pc_with_no_details_walks_the_choices(game, answers, path, value):
    campaign = played(game)
    say(campaign, "add pc", Person("Fern", *answers))
    assert (campaign.now().number, get(campaign.now(), f"fern.{path}")) == (2, value)


@pytest.mark.parametrize("game", [game for game in GAMES if game != "root"])
def test_help_teaches_the_game_in_play(game):
    campaign = table(game)
    assert "persuade" not in say(campaign, "help") + say(campaign, "help roll")
    tally(f"new w --game {game}")
    assert "persuade" not in tally("roll --help").out


def test_an_entry_made_during_the_review_is_no_news():
    campaign = table("root")
    assert "From elsewhere" not in say(campaign, "end", Person("y", "pip coin +1", "q"))


@pytest.mark.parametrize("game", GAMES)
def test_status_fits_80_columns_and_no_empty_track_says_marked(game):
    debt = {"root": "roll bramble engage 4 3 on=captain", "daggerheart": "roll marlowe agility total=14"}
    campaign = table(game, debt.get(game, ""))
    assert max(map(len, output(campaign, "status").splitlines())) <= 80
    assert "marked" not in output(campaign, "status") + output(campaign, "sheet")


def test_harm_that_has_landed_is_not_also_pending():
    printed = output(table("root"), "roll hazel storm 4 3 on=guards")
    assert "Guards · injury 0 → 1" in printed
    assert "The harm that Mother Hazel takes waits for the picks." in printed


def test_a_hint_keeps_the_target_names_the_field_and_minds_the_class():
    resting = table("daggerheart", "roll party short-rest 2")
    assert "roll sera tend-wounds FACE on=varian" in say(resting, "use sera tend-wounds on=varian")
    assert "That is the Cleric's, not the Wizard's" in say(table("dungeon-world"), "avon turns undead 4 4")
    tally("new w --game dungeon-world")
    assert tally("add pc Zed str=16").err.endswith("Give strength= instead.\n")
    assert len(effects(played("dungeon-world"), "add pc Zed str=16")) == 1

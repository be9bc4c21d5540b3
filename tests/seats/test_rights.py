"""What a seat may enter, and what its undo takes back."""

import pytest

from cli.verbs import SPELLINGS
from ledger import Conflict, Refused, TallyError
from ledger.games import GAMES
from ledger.seats import NotYours, Seat, Unsure, may_type
from tests.ledgers import played
from tests.table.planted import MONEY

PARTY = ("ash", "bo")
SETUP = """
    add pc ash drives=greed coin=9 advances=1
    add pc bo drives=greed coin=9 advances=1
    add npc jailer
    add item ash.rope
    add item bo.rope
    start
    mark all injury
    roll ash attempt 4 4 feat=sneak --force
    roll bo attempt 4 4 feat=sneak --force
"""
# A line for every verb that a seat has, after whatever must come first.
LINES = {
    "roll": "roll {} persuade 4 3",
    "use": "use {0} help on={1}",
    "pick": "pick {} risk",
    "mark": "mark {} exhaustion",
    "clear": "clear {} injury",
    "gain": "gain {}.coin 1",
    "spend": "spend {}.coin 1",
    "harm": "harm {} 1",
    "heal": "heal {} 1",
    "give": "give {0}.rope {1}",
    "buy": "buy {} lamp price=1",
    "sell": "sell {}.rope price=1",
    "advance": "advance {} stat=luck",
    "swap": "swap {} drop=greed drive=justice",
    "propose": 'propose {} "We go north"',
    "agree": "agree {}",
    "decline": "decline {}",
}


def seat(campaign, who):
    return Seat(campaign, who, SPELLINGS)


def refusal(campaign, who, line):
    before = campaign.now().number
    with pytest.raises(TallyError) as caught:
        seat(campaign, who).enter(line)
    assert campaign.now().number == before
    return caught.value


def test_every_verb_that_a_seat_has_is_tried_here():
    assert {verb for verb in SPELLINGS.values() if may_type(verb)} == {*LINES, "note", "undo"}


@pytest.mark.parametrize("verb", LINES)
@pytest.mark.parametrize("who", PARTY)
def test_a_seat_has_a_verb_for_its_own_character_alone(verb, who):
    other = PARTY[who == "ash"]
    first = {"agree": 'propose gm "Rest"', "decline": 'propose gm "Rest"', "swap": "end"}.get(verb, "")
    campaign = played("root", SETUP, first)
    assert isinstance(refusal(campaign, who, LINES[verb].format(other, who)), NotYours)
    entry = seat(campaign, who).enter(LINES[verb].format(who, other)).written[-1].entry
    assert (entry.intent.verb, entry.by) == (verb, who)


@pytest.mark.parametrize("who", PARTY)
def test_every_other_verb_is_the_gms_in_every_spelling(who):
    campaign = played("root", SETUP)
    for spelling, verb in SPELLINGS.items():
        if not may_type(verb):
            for words in ("", "last", f"{who} luck=2", "npc Spy", "notes.txt"):
                refusal(campaign, who, f"{spelling} {words}")


@pytest.mark.parametrize(
    "line",
    [
        "set ash.luck 2",
        "add item ash.sword",
        "remove jailer",
        "retire ash",
        "fulfil ash greed",
        "end",
        "redo",
        "revert 8",
        "amend last 6 6",
        "strike 8",
        "undo 2",
        "mark ash injury --force",
        "mark ash injury --as bo",
        "mark ash injury before=8",
        "mark all injury",
        "mark ash,bo injury",
        "mark jailer injury",
        "harm jailer 1",
        "bo takes 1 injury",
        "export stolen.jsonl",
        "mark ash injury -c other.tally",
    ],
)
def test_what_is_the_gms_is_refused_as_theirs(line):
    assert isinstance(refusal(played("root", SETUP), "ash", line), NotYours)


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_a_seat_keeps_its_own_purse_and_nobody_elses(game):
    campaign, money = played(game, "add pc ash", "add pc bo", "start"), MONEY[game]
    had = campaign.now().table.number(f"ash.{money}")
    seat(campaign, "ash").enter(f"gain ash.{money} 1")
    assert campaign.now().table.number(f"ash.{money}") == had + 1
    assert isinstance(refusal(campaign, "bo", f"spend ash.{money} 1"), NotYours)


def test_a_move_may_land_on_others_and_a_line_with_no_name_is_the_seats_own():
    campaign = played("root", SETUP)
    seat(campaign, "bo").enter("engage jailer 1 1")
    assert campaign.now().record(campaign.now().number).intent.details["on"] == ("jailer",)
    assert campaign.now().record(campaign.now().number).intent.who == ("bo",)


def test_a_line_that_could_mean_two_things_says_so_even_of_a_rough_foe():
    problem = refusal(played("root", SETUP, "add npc guard"), "bo", "engage guard 6 6")
    assert isinstance(problem, Unsure) and len(problem.hints) == 2


def test_a_care_move_records_nobody():
    campaign = played("fantasypunk", "add pc ash", "start")
    care = next(move.id for move in campaign.now().table.game.moves.values() if move.anonymous)
    entry = seat(campaign, "ash").enter(f"use ash {care}").written[-1].entry
    assert (entry.by, "ash" in entry.intent.who) == ("", False)


def test_undo_takes_back_the_seats_own_latest_entry_and_no_other():
    campaign = played("root", SETUP)
    for who, line in (("ash", "mark ash exhaustion"), ("ash", "mark ash depletion"), ("bo", "mark bo exhaustion")):
        seat(campaign, who).enter(line)

    def marks():
        return [campaign.now().table.number(path) for path in ("ash.exhaustion", "ash.depletion", "bo.exhaustion")]

    seat(campaign, "ash").enter("undo")
    assert marks() == [1, 0, 1]
    seat(campaign, "ash").enter("undo")
    assert marks() == [0, 0, 1]
    assert "nothing" in refusal(campaign, "ash", "undo").message


def test_undo_stops_at_the_session_at_a_roll_that_tally_made_and_at_a_conflict():
    campaign = played("root", SETUP)
    seat(campaign, "ash").enter("mark ash exhaustion")
    campaign.run("end"), campaign.run("start")
    assert isinstance(refusal(campaign, "ash", "undo"), Refused)
    seat(campaign, "ash").enter("roll ash persuade")
    assert isinstance(refusal(campaign, "ash", "undo"), NotYours)
    seat(campaign, "ash").enter("give ash.coin 5 bo")
    seat(campaign, "bo").enter("spend bo.coin 14")
    assert isinstance(refusal(campaign, "ash", "undo"), Conflict)


def test_a_lucky_guess_at_a_secret_name_gets_no_word_of_it():
    campaign = played("root", SETUP, "add npc Vex secret=yes")
    assert seat(campaign, "ash").enter('note "Is Vex behind this?"').written[-1].hints == ()

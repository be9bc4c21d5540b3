"""A number after `amend` or `undo`, and the pages that are asked for in passing."""

import pytest

from ledger.games import GAMES
from projections import get
from tests.ledgers import output, played
from tests.speech.tables import Person, listener, say


def stressed():
    return played("daggerheart", "add pc Odo\nadd pc Kes\nstart\nmark odo stress 2\nmark odo hope 1")


def noted(game="root"):
    return played(game, "add pc Ash", "start", *(f'note "Page {number}"' for number in range(4, 10)))


def notes_in(campaign):
    return [record.number for record in campaign.now().standing() if record.intent.verb == "note"]


@pytest.mark.parametrize(
    ("line", "odo", "kes"),
    [
        ("amend 5 Kes", 0, 2),
        ("amend 5 Kes marks a stress", 0, 1),
        ("amend 5 3 stress", 3, 0),
        ("fix #5, it was Kes who marked that stress, not Odo", 0, 2),
        ("change entry 5 to 1", 1, 0),
        ("amend 6 Kes marks a stress", 2, 0),
        ("amend 99 Kes", 2, 0),
    ],
)
def test_the_number_after_amend_is_the_entry_and_never_an_amount(line, odo, kes):
    campaign = stressed()
    say(campaign, line)
    assert [get(campaign.now(), path) for path in ("odo.stress", "kes.stress", "odo.hope")] == [odo, kes, 3]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "answers", "left"),
    [
        ("undo 2", [], [7, 6, 5, 4]),
        ("undo 5", ["1"], [4]),
        ("undo 5", ["2"], [9, 8, 7, 6, 4]),
        ("undo 5", [""], [9, 8, 7, 6, 5, 4]),
        ("undo #5", [], [9, 8, 7, 6, 4]),
        ("undo entry 4", [], [9, 8, 7, 6, 5]),
    ],
)
def test_a_long_undo_could_be_an_entry_so_the_prompt_asks(game, line, answers, left):
    campaign = noted(game)
    say(campaign, line, Person(*answers))
    assert notes_in(campaign) == left


def test_with_nobody_to_ask_it_is_a_count_and_the_reply_gives_the_way_back():
    campaign = noted()
    assert "redo 5 at once, and then: tally revert 5" in output(campaign, "undo 5")
    assert notes_in(campaign) == [4]


@pytest.mark.parametrize(
    ("line", "command"),
    [("what happened last time?", "recap"), ("where were we", "recap"), ("resume the review", "review --ask")],
)
def test_a_page_can_be_asked_for_in_words(line, command):
    assert [str(each) for each in listener(noted()).hear(line).readings] == [command]


def test_a_page_takes_the_words_that_come_with_its_name():
    campaign = noted()
    assert say(campaign, "prep for next week") == say(campaign, "prep")
    assert say(campaign, "recap in plain text") == say(campaign, "recap --for text")


def test_an_attack_on_someone_is_no_name_for_the_attack():
    campaign = played("dungeon-world", "add pc Ash class=thief\nadd npc Ogre hp=9\nstart")
    for line in ("ogre attacks ash", "ash is attacked by the ogre"):
        assert "How much damage?" in listener(campaign).hear(line).problem.message


def test_hp_are_not_taken_for_the_damage_of_the_last_blow():
    campaign = played("daggerheart", "add pc Odo\nstart\nharm odo 9")
    before = campaign.now().number
    say(campaign, "oops, that was only 1 hp")
    assert campaign.now().number == before

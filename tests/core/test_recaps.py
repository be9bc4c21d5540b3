"""An evening in sentences, the chronicle, and the ways of sending them."""

import json
import re

import pytest

from ledger.games import GAMES, load_game
from projections import chronicle, discord_parts, markdown, plain_text, recap
from projections.phrasebook import phrasebook_in
from tests.ledgers import ROOT, output, played, tally

FOE = {
    "root": "add npc Ogre\nset ogre.state out",
    "dungeon-world": "add npc Ogre hp=3\nharm ogre 5",
    "daggerheart": "add npc Ogre hp.max=1 thresholds=5/9\nharm ogre 3",
    "ryuutama": "add npc Ogre hp.max=3\nharm ogre 5",
}


def example(name):
    script = (ROOT / "examples" / f"{name}.play").read_text("utf-8")
    return played(name.removesuffix("-campaign"), script)


def story(campaign, session=None):
    return " ".join(recap(campaign.now(), session).paragraphs)


@pytest.mark.parametrize("game", GAMES)
def test_it_is_sentences_with_no_ids_details_or_semicolons(game):
    told = recap(example(game).now())
    lines = [line for lines in told.sections.values() for line in lines]
    assert len(told.sections["The story"]) >= 10 and all(text.endswith(".") for text in told.paragraphs)
    assert [line for line in lines if re.search(r"[=;→{}\[\]/]|#\d|\b[a-z]+-[a-z]+\b", line)] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_games_phrases_are_for_moves_that_it_has(game):
    rules = load_game(game)
    book = phrasebook_in(rules.folder)
    assert {*book.moves, *book.results, *book.routine, *book.weighty, *book.scenes} <= rules.moves.keys()
    assert all(re.match(r"\w+/\w+\b", phrase) for phrase in book.moves.values())


def test_it_tells_the_evening_in_order():
    campaign = played(
        "root",
        "add pc Ash drives=justice\nadd pc Bo\nadd place Millbrook\nstart\nset party.at millbrook",
        'roll ash persuade 6 6 remark="the old miller"\nadd npc Guard copies=2\nroll bo trick-an-npc 1 1 on=guard-1',
        "set bo.state dead\nfulfil ash justice\nadvance ash stat=luck\nend",
    )
    assert recap(campaign.now()).sections["The story"] == [
        "The party came to Millbrook.",
        "Ash talked the old miller round.",
        "Guard (2 of them) came on the scene.",
        "Bo tried to trick Guard 1, and came off worse.",
        "Bo died.",
    ]
    assert recap(campaign.now()).sections["Growth"] == ["Ash fulfilled Justice and raised Luck."]


@pytest.mark.parametrize("shown", ["rough", "exact"])
@pytest.mark.parametrize("game", FOE)
def test_it_says_who_fell_though_they_have_left_play(game, shown):
    campaign = played(game, f"set rules.foes-shown {shown}\nadd pc Ash\nstart", FOE[game], "end fight")
    assert story(campaign) == "Ogre came on the scene. Ogre went down."


def test_of_many_rolls_it_keeps_a_dozen_and_leaves_nobody_out():
    foes = [f"add npc foe{chr(97 + index)}\nroll ash trick-an-npc 1 1 on=foe{chr(97 + index)}" for index in range(20)]
    told = story(played("root", "add pc Ash\nadd pc Bo\nstart", *foes, "roll bo read 4 4"))
    assert told.count("Ash tried") == 11 and "Bo sized up" in told


def test_it_quotes_the_alternative_that_was_chosen_and_no_other():
    told = story(example("fantasypunk"))
    assert "Cyra's alternative: “Ash owes the ferryman a boat”" in told
    assert "owes Ash his life" not in told and "never met" not in told


def test_the_best_roll_is_the_partys():
    assert "Ogre" not in " ".join(recap(example("daggerheart").now()).sections["The best and worst of the dice"])


def test_a_later_correction_is_in_the_pages_sheets_as_well_as_its_words():
    campaign = played("root", "add pc Ash\nstart\nmark ash injury 3 label=cut\nend\nstart\namend cut amount=1")
    page = output(campaign, "recap 1 --html")
    assert "Ash now has 1 injury marked" in page and "1/4" in page and "3/4" not in page


@pytest.mark.parametrize("game", GAMES)
def test_it_knows_nothing_of_who_was_added_after_the_end(game):
    campaign = played(
        game, 'add pc Ash\nstart\nnote "They set out"\nend\nadd pc Zed\nnote "Zed is new"\nnote "They slept"'
    )
    pages = [output(campaign, f"recap {flags}") for flags in ("", "--html", "--json", "--all")]
    assert all("Zed" not in page and "They slept" in page for page in pages)


@pytest.mark.parametrize("game", GAMES)
def test_just_after_a_start_it_tells_the_session_before(game):
    campaign = played(game, 'add pc Ash\nstart\nnote "First"\nend\nstart number=5\nadd npc Ogre\nnote "x" secret=yes')
    assert (recap(campaign.now()).session, recap(campaign.now(), 5).session) == (1, 5)
    campaign.run('note "Second"')
    assert recap(campaign.now()).session == 5


def test_the_chronicle_has_every_session_oldest_first():
    moment = example("root-campaign").now()
    told = chronicle(moment)
    assert [each.paragraphs for each in told.sessions] == [recap(moment, number).paragraphs for number in (1, 2, 3)]
    assert re.findall(r"Session (\d)", markdown(told)) == ["1", "2", "3"]
    assert "No session" in plain_text(chronicle(played("root").now()))


def test_discord_gets_parts_that_fit_and_lose_no_word():
    notes = [
        f'note "{" ".join(f"w{note}x{word}🎲" for word in range(count))}"' for note, count in enumerate((40, 900, 9))
    ]
    told = recap(played("root", "start", *notes, f'note "{"*" * 3000} @everyone"').now())
    parts = discord_parts(told)
    assert len(parts) > 4 and all(len(part.encode("utf-16-le")) // 2 < 2000 for part in parts)
    assert len(re.findall(r"w\dx\d+", " ".join(parts), re.IGNORECASE)) == 949
    assert "@everyone" not in "".join(parts) and "".join(parts).count("\\*") == 3000


def test_plain_text_has_no_markdown_and_no_escapes():
    text = plain_text(recap(played("root", "start", 'note "Ash & Bo_2 [rest]"').now()))
    assert "Ash & Bo_2 [rest]." in text and not re.search(r"[*#\\]", text)


def test_the_command_takes_its_flags_as_words_too():
    tally(["run", str(ROOT / "examples" / "root-campaign.play"), "-c", "w.tally"])
    assert tally("recap all for discord").out == tally("recap --all --for discord").out
    assert json.loads(tally("recap 2 --for discord --json").out)["parts"][0].startswith("# Previously")
    assert tally("recap 1 --session 2").out == tally("recap --session 1").out != tally("recap 2").out
    assert json.loads(tally("recap html --json").out) == json.loads(tally("recap --json").out)
    assert tally("recap --all --html").out.count("<h2>Session") == 3
    assert [tally(line).status for line in ("recap --for slack", "recap 1 --all", "recap --html --for text")] == [2] * 3


def test_a_level_is_told_with_all_that_it_brought():
    assert recap(example("daggerheart").now()).sections["Growth"][1] == (
        "Bryn reached level 2, gained an HP slot, gained a Stress slot and added Bell Ringer to their Experiences."
    )


def test_a_bond_and_a_wish_are_told_as_what_they_are():
    campaign = played(
        "dungeon-world", 'add pc Ash\nstart\nnote "I stole from Bo" about=ash tag=bond pin=yes\namend last pin=no'
    )
    assert story(campaign) == "Ash wrote down a bond: “I stole from Bo”."
    campaign = played("fantasypunk", 'start\nnote "More sea" tag=wish\nnote "The Tale continues" tag=continues')
    assert story(campaign) == "A wish for next time: “More sea”."


def test_it_tells_the_road_who_left_and_who_was_there():
    campaign = played(
        "ryuutama",
        "add pc Ash\nadd pc Bo\nadd pc Cy\nadd npc Wolf\nstart absent=cy\nset party terrain=mountain weather=rain",
        "roll ash condition 3 3\nremove wolf",
    )
    assert story(campaign) == "Their road led on through mountain (rain). Wolf left the scene."
    assert recap(campaign.now()).summary == "1 roll, with Ash and Bo"
    assert output(campaign, "previously") == output(campaign, "recap")


def test_each_character_grows_on_a_line_of_their_own_and_gold_is_called_gold():
    lines = ["add experience ash.Sailor", "add experience ash.Cook", "add experience bo.Spy", "gain ash gold 1"]
    rolls = ["roll ash agility 9 4 vs=10", "roll bo agility 4 4"]
    text = plain_text(recap(played("daggerheart", "add pc Ash\nadd pc Bo\nstart", *lines, *rolls).now()))
    assert "Ash added Sailor and Cook to their Experiences.\n\nBo added Spy to their Experiences." in text
    assert "Ash gained 1 handful of gold" in text
    assert "The best roll" in text and "The worst" not in text


def test_it_tells_the_prestige_and_notoriety_that_the_evening_marked():
    before = "add faction eyrie\nadd faction cult\nadd faction Hidden secret=yes\nadd pc Ash\nmark ash cult prestige 1"
    evening = "start\nmark ash eyrie prestige 3\nmark ash eyrie notoriety 2\nmark ash hidden notoriety 1"
    text = plain_text(recap(played("root", before, evening).now()))
    assert "Ash now has 3 prestige and 2 notoriety with Eyrie." in text
    assert "Cult" not in text and "Hidden" not in text

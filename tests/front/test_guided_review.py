"""The review as a person is taken through it."""

import io
import re

import pytest

from cli.context import Context
from cli.prompt.loop import Prompt
from cli.screen import Screen
from ledger.games import GAMES
from projections import get
from tests.ledgers import ROOT, output, played

SYNTAX = re.compile(r"\w=[A-Z]{2,}|\b(PICKS?|PAIR|OLD|NAME)\b|Was it met")
FOUR = ("Ash", "Bo", "Cy", "Di")


class Person:
    is_live = True

    def __init__(self, answers, stream):
        self.answers, self.stream = list(answers), stream

    def answer(self, question, choices=()):
        self.stream.write(f"{question}{self.answers[0]}\n")
        return self.answers.pop(0)

    def keep(self, line):
        pass


def walk(campaign, *answers, line="end"):
    """Every answer has to be asked for, and no more. Returns the screen."""
    stream = io.StringIO()
    person = Person(answers, stream)
    Prompt(Context(Screen(stream, ""), campaign=campaign), person).obey(line)
    assert not person.answers and "tally has a bug" not in stream.getvalue(), stream.getvalue()
    return stream.getvalue()


def values(campaign, *paths):
    return [get(campaign.now(), path) for path in paths]


def root(*names):
    party = (f"add pc {name} playbook=thief nature=kleptomaniac drives=greed,thrills exhaustion=1" for name in names)
    return played("root", *party, "start")


def bonded():
    party = [f"add pc {name} class=fighter alignment=good xp=7" for name in FOUR]
    bonds = [f"set {one} bonds {other} 1" for one in FOUR for other in FOUR if one != other]
    return played("dungeon-world", *party, *bonds, "start")


def heroes():
    party = (f"add pc {name}\nadd experience {name}.sailor\nadd experience {name}.liar" for name in FOUR)
    return played("daggerheart", *party, "start")


def travellers():
    party = (f"add pc {name} xp=1150 taken=2" for name in FOUR)
    return played("ryuutama", *party, "start", "use party next-day")


@pytest.mark.parametrize(
    ("table", "answers", "path", "value"),
    [
        (lambda: root(*FOUR), ["y", "n", "n", "3", "1", "1", *["y", "n", "n", "1", "1"] * 3, ""], "charm", 1),
        (lambda: root(*FOUR), [*["y", "n", "n", "7", "friend", "1"] * 4, ""], "connections", ("friend",)),
        (
            bonded,
            ["y", "n", "n", "1", "y", "I owe Bo", *["1", "y", "I owe Ash"] * 3, *["merciless", "1"] * 4],
            "level",
            2,
        ),
        (heroes, ["y", *["Diver", "1", "1 2", "experiences", "1,3"] * 4], "level", 2),
        (travellers, ["y", *["1", "1", "1"] * 4], "taken", 3),
    ],
)
def test_a_party_of_four_with_an_advance_each_needs_at_most_25_plain_answers(table, answers, path, value):
    campaign = table()
    screen = walk(campaign, *answers)
    assert len(answers) <= 25 and not SYNTAX.search(screen)
    assert values(campaign, f"di.{path}", "session.open") == [value, False]


@pytest.mark.parametrize(
    ("typed", "path", "value"),
    [
        (["1", "4"], "might", 0),
        (["stat", "Might"], "might", 0),
        (["might"], "might", 0),
        (["+1 might"], "might", 0),
        (["injury"], "injury.max", 5),
        (["feats", "hide and pick lock"], "feats", ("hide", "pick-lock")),
        (["he learns hide and sneak"], "feats", ("hide", "sneak")),
        (["hide, sneak"], "feats", ("hide", "sneak")),
        (["feats", "1 2 3", "1 2"], "feats", ("acrobatics", "blindside")),
        (["another injury box"], "injury.max", 5),
        (["she'll take master thief"], "moves", ("master-thief",)),
        (["4 5", "prep", "not really sure what", "feats", "hide"], "feats", ("hide",)),
        (["orator"], "borrowed", ("orator",)),
        (["2", "master"], "moves", ("master-thief",)),
        (["9", "frobnicate", "stat", "luck?", "luck"], "luck", 2),
        (["1", "back", "6", "3"], "depletion.max", 5),
    ],
)
def test_a_choice_is_taken_by_its_number_or_its_name(typed, path, value):
    campaign = root("Ash")
    walk(campaign, "y", "", "", *typed, "")
    assert values(campaign, f"ash.{path}", "ash.advances") == [value, 0]


@pytest.mark.parametrize(
    ("typed", "hp", "mp"),
    [(["two mp and one hp", "spirit"], 1, 2), (["all in MP", "SPI"], 0, 3), (["2 hp 1 mp and spi"], 2, 1)],
)
def test_a_travellers_points_and_stat_are_taken_as_they_are_said(typed, hp, mp):
    campaign = played("ryuutama", "add pc Ash spi=6 xp=100", "start")
    hp_before, mp_before = values(campaign, "ash.hp.max", "ash.mp.max")
    walk(campaign, *typed)
    assert values(campaign, "ash.hp.max", "ash.mp.max", "ash.spi") == [hp_before + hp, mp_before + mp, 8]


def test_an_owed_choice_is_taken_by_what_it_does_and_a_swap_in_one_sentence():
    campaign = root("Ash", "Bo")
    campaign.run("mark ash feats sneak")
    campaign.run("roll ash attempt 3 2 feat=sneak")
    walk(campaign, "she takes the exhaustion", *[""] * 6, "Bo swaps greed for justice", "")
    assert values(campaign, "ash.exhaustion", "bo.drives") == [2, ("justice", "thrills")]


def test_a_name_that_could_be_two_choices_is_asked_about():
    campaign = root("Ash")
    assert "Pick Lock or Pickpocket?" in walk(campaign, "y", "", "", "feats", "pick", "pickpocket", "")


@pytest.mark.parametrize(
    "typed", [["hp and stress"], ["2 and 3"], ["2 3"], ["stress", "what?", "status", "a hit point"]]
)
def test_both_of_daggerhearts_picks_can_be_said_at_once(typed):
    campaign = played("daggerheart", "add pc Ash level=2", "start")
    walk(campaign, "y", *typed)
    assert sorted(get(campaign.now(), "ash.advancements")) == ["t2-hp", "t2-stress"]


def test_back_takes_back_what_an_answer_paid_and_asks_again():
    campaign = root("Ash", "Bo")
    screen = walk(campaign, "back", "y", "", "", "might", "back", "back", "back", "back", "n", "q")
    assert "This is the first question" in screen and screen.count("did you come into") == 4
    assert values(campaign, "ash.might", "ash.advances", "ash.fulfilled", "session.open") == [-1, 0, (), True]


def test_back_leaves_alone_what_was_entered_since():
    campaign = root("Ash", "Bo")
    walk(campaign, "y", "/bo takes 1 injury", "back", "q")
    assert values(campaign, "ash.advances", "bo.injury") == [0, 1]


def test_back_opens_the_session_again_if_the_close_came_in_between():
    campaign = played("dungeon-world", "add pc Ash class=fighter alignment=good xp=7", "start")
    walk(campaign, "", "", "", "y", "back", "q")
    assert values(campaign, "session.open", "ash.xp", "ash.met") == [True, 7, ()]


def test_the_swap_is_one_line_for_the_whole_party_unless_it_is_wanted():
    screen = walk(root("Ash", "Bo"), *[""] * 7)
    assert screen.lower().count("swap") == 1
    campaign = root("Ash", "Bo")
    walk(campaign, *[""] * 6, "bo", "thrills for infamy", "n")
    assert values(campaign, "bo.drives", "ash.drives") == [("greed", "infamy"), ("greed", "thrills")]


@pytest.mark.parametrize(("answer", "state", "has_lapsed"), [("1", "stable", False), ("", "dying", True)])
def test_a_bargain_with_death_is_asked_about_before_it_can_lapse(answer, state, has_lapsed):
    campaign = played("dungeon-world", "add pc Ash class=thief", "start", "harm ash 30", "roll ash last-breath 4 4")
    assert "Ash owes for Last Breath" in output(campaign, "review")
    screen = walk(campaign, answer, "", "", "", "", *(["y"] if has_lapsed else []))
    assert (get(campaign.now(), "ash.state"), "Lapsed" in screen) == (state, has_lapsed)


def test_owed_dice_and_an_open_proposal_are_asked_about():
    campaign = played(
        "ryuutama",
        "add pc Ash",
        "add npc Cat hp.max=9 condition=4 initiative=4",
        "start",
        "roll ash blade 4 5 on=cat",
        'propose ash "Rest"',
    )
    walk(campaign, "she rolled 3", "y")
    assert values(campaign, "cat.hp", "proposal.outcome") == [6, "accepted"]


def test_a_bond_and_an_alignment_are_read_out_in_their_own_words():
    campaign = played(
        "dungeon-world",
        "add pc Ash class=fighter alignment=good\nadd pc Bo\nadd pc Cy\nset ash bonds bo 1",
        'note "Bo owes me their life" about=ash tag=bond pin=yes',
        'note "Never leave a friend behind" about=ash tag=alignment pin=yes',
        "start",
    )
    page = output(campaign, "review")
    assert re.search("Bond with Bo.*\n +“Bo owes me their life”", page) and "Pinned" not in page
    assert re.search("Alignment, good.*\n +“Never leave a friend behind”", page)
    walk(campaign, "", "", "", "y", "n", "Cy knows my secret", "", "")
    campaign.run("start")
    page = output(campaign, "review")
    assert re.search("Bond with Cy.*\n +“Cy knows my secret”", page) and "Bo owes me" not in page


@pytest.mark.parametrize("game", GAMES)
def test_the_printed_review_has_no_blanks_to_fill_in(game):
    script = (ROOT / "examples" / f"{game}.play").read_text("utf-8")
    page = output(played(game, re.split(r"\n(?:advance|end\n)", script)[0]), "review")
    assert "Review of session 1" in page and not SYNTAX.search(page)


def test_the_review_says_when_it_leaves_out_a_secret_note():
    campaign = played("root", "add pc Ash", "start", 'note "A spy" about=ash secret=yes')
    assert "1 secret note is left out" in output(campaign, "review")
    assert "A spy" in (whole := output(campaign, "review --secrets")) and "left out" not in whole


def test_a_choice_that_cannot_be_completed_says_why_and_asks_again():
    campaign = root("Ash", "Bo")
    screen = walk(campaign, "y", "", "", "connections", "partner, friend", "friend", "q")
    assert "a faction that isn't in play" in screen and get(campaign.now(), "ash.connections") == ("friend",)


@pytest.mark.parametrize(
    ("typed", "foe"),
    [
        ("Old Tam", "old-tam"),
        ("her foe is Old Tam", "old-tam"),
        ("it's Captain Vole", "captain-vole"),
        ("Vole", "captain-vole"),
        ("against the captain", "captain-vole"),
        ("Vole's brother", "voles-brother"),
        ("Shrike", "shrike"),
    ],
)
def test_a_drive_that_is_swapped_in_is_asked_for_its_subject(typed, foe):
    campaign = root("Ash")
    campaign.run('add npc "Captain Vole"')
    campaign.run('add npc "Lady Shrike" secret=yes')
    screen = walk(campaign, "", "", "", "y", "greed", "revenge", typed)
    assert get(campaign.now(), "ash.revenge") == foe and not SYNTAX.search(screen)


def test_a_sentence_that_is_taken_for_a_no_is_said_to_be():
    assert "Taken as no" in walk(root("Ash"), "she never left empty-handed", "q")
    assert "Taken as no" not in walk(root("Ash"), "n", "q")


@pytest.mark.parametrize(
    ("typed", "paid"),
    [
        *((each, 1) for each in ("Y", "she did", "we did!", "hell yes", "absolutely", "of course")),
        *((each, 1) for each in ("no doubt about it", "oh no question", "sure, why not", "sounds right")),
        ("yep, and with no backup", 1),
        ("I don't think so", 0),
        *(
            (each, 0)
            for each in (
                "",
                "not really",
                "not this time",
                "she didn't",
                "she did not",
                "just a goblin, so no",
                "skip it",
            )
        ),
    ],
)
def test_a_yes_or_a_no_is_taken_as_it_is_said_and_writes_nothing_else(typed, paid):
    campaign = root("Ash")
    before = campaign.now().number
    walk(
        campaign,
        "yes and no",
        "did she?",
        "she almost did",
        "got in with no backup",
        "she did no such thing",
        "ash takes 1 injury",
        "3 and 4",
        typed,
        "oops go back",
        typed,
        "q",
    )
    assert get(campaign.now(), "ash.advances") == paid and campaign.now().number == before + 3 * paid


def test_end_now_asks_nothing_and_an_end_inside_the_review_gives_up_on_the_rest():
    for campaign, answers, line in ((root("Ash"), (), "end now"), (root("Ash"), ("end",), "end")):
        screen = walk(campaign, *answers, line=line)
        assert not campaign.now().is_open
        assert ("The rest went unasked" in screen) == bool(answers) and "Left for later" not in screen


def test_a_debt_that_is_not_let_lapse_is_asked_again_and_the_dying_take_no_level():
    campaign = played(
        "dungeon-world", "add pc Ash class=thief xp=9", "start", "harm ash 30", "roll ash last-breath 4 4"
    )
    screen = walk(campaign, "", "", "", "", "", "n", "q")
    assert screen.count("Ash owes for Last Breath") == 3 and "level 2" not in screen
    campaign.run("end")
    assert "Ash's Last Breath at #5 was never answered." in output(campaign, "prep")


def test_a_hero_with_no_experiences_is_asked_for_one_and_no_more():
    campaign = played("daggerheart", "add pc Ash", "start")
    walk(campaign, "y", "No Mercy", "hp and stress")
    assert campaign.now().table.things("experience", "ash") == ("ash.no-mercy",)


def test_xp_that_only_some_have_had_is_offered_to_the_rest():
    campaign = played("ryuutama", "add pc Ash\nadd pc Bo\nadd pc Cy\nstart\nuse party next-day\ngain ash.xp 100")
    assert "none has gone to Bo or Cy" in walk(campaign, "y", "q")
    assert values(campaign, "ash.xp", "bo.xp", "cy.xp") == [100, 100, 100]


@pytest.mark.parametrize("answer", ["Sea Legs +2", "call it Sea Legs", '"Sea Legs" at +2'])
def test_an_experience_is_named_without_the_words_around_it(answer):
    campaign = played("daggerheart", "add pc Ash", "start")
    walk(campaign, "y", answer, "raise two traits", "bump her agility and instinct", "improve her evasion")
    assert values(campaign, "ash.sea-legs.bonus", "ash.agility", "ash.instinct", "ash.evasion") == [2, 1, 1, 11]


@pytest.mark.parametrize("answer", ["she hasn't decided yet", "don't know yet", "undecided", "TBD"])
def test_having_no_name_yet_is_no_name(answer):
    campaign = played("daggerheart", "add pc Ash", "start")
    walk(campaign, "y", answer, "q")
    assert campaign.now().table.things("experience", "ash") == ()


def test_a_secret_countdown_is_not_read_aloud():
    campaign = played("daggerheart", "add pc Ash", "start", "add countdown Tide", "add countdown Queen secret=yes")
    screen = walk(campaign, "q")
    assert "Tide" in screen and "Queen" not in screen

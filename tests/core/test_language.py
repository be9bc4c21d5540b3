import pytest

from ledger import NotUnderstood, Refused
from ledger.command import parse, split
from projections import get, log
from tests.ledgers import output, played

PARTY = 'add faction eyrie\nadd pc Ash\nadd pc Ashe\nadd pc "Zoë d\'Arc"\nadd npc "Old Tam"\nadd item ash.sword boxes=2'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('note "a b" about=ash', ["note", "a b", "about=ash"]),
        ("note Ash's plan isn't Bo's", ["note", "Ash's", "plan", "isn't", "Bo's"]),
        ("note 'it's so' x", ["note", "it's so", "x"]),
        ("note “curly words” on=‘Old Tam’", ["note", "curly words", "on=Old Tam"]),
        (r'note "say \"no\"" ""', ["note", 'say "no"', ""]),
    ],
)
def test_quotes_group_words_and_apostrophes_are_free(line, words):
    assert split(line) == words


def test_flags_go_anywhere_and_a_negative_number_is_no_flag():
    command = parse("--force set ash --as Sam charm -1")
    assert (command.verb, command.words, command.flags) == ("set", ["ash", "charm", "-1"], {"force": "", "as": "Sam"})


def test_a_sentence_with_an_equals_sign_is_still_prose():
    assert "x=1 and y=2" in output(played("root"), 'note "x=1 and y=2"')


def test_names_ignore_case_and_accents_and_an_exact_name_wins():
    played(
        "root",
        PARTY,
        "mark ASH inj\nmark zoe inj 2\nexpect ash.injury 1\nexpect ashe.injury 0\nexpect ZOË-DARC.injury 2",
    )


def test_a_path_takes_dots_or_spaces_and_prefixes():
    played("root", PARTY, "mark ash ey.pre 2\nmark ash.swo wear\nexpect ash eyrie prestige 2\nexpect ash.sword.wear 1")


def test_a_renamed_thing_answers_to_both_names():
    campaign = played("root", PARTY, 'set old-tam name "Sir Tam"\nmark sir-tam injury\nmark "Old Tam" morale')
    assert (get(campaign.now(), "old-tam.injury"), get(campaign.now(), "sir.morale")) == (1, 1)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("mark as injury", "ash or ashe"),
        ("mark ash injry", "injury"),
        ("roll ash persaude 4 3", "persuade-an-npc"),
        ("roll ash persuade 4 3 mdo=1", "mod"),
        ("mrak ash injury", "mark"),
        ("add pc bo drives=justcie", "justice"),
        ("mark ash injury --froce", "force"),
        ("revert @nope", "label"),
    ],
)
def test_a_typo_gets_candidates_and_writes_nothing(line, offered):
    campaign = played("root", PARTY)
    before = campaign.now().head
    with pytest.raises(NotUnderstood) as caught:
        campaign.run(line)
    assert offered in " ".join((caught.value.message, *caught.value.hints))
    assert campaign.now().head == before


@pytest.mark.parametrize(
    "line",
    [
        "add pc ash",
        "add pc all",
        "add pc 12",
        "add faction injury",
        "add faction sword",
        "add item ash.eyrie",
        "set ash injury 5",
        "set ash load 1",
        "set session.number 3",
        "mark ash injury -1",
        "remove gm",
        "use ash persuade",
        "roll ash persuade 4 3 pace=rush",
        "pick ash strain",
        "end",
        "settle",
    ],
)
def test_a_known_word_in_the_wrong_place_is_refused(line):
    with pytest.raises(Refused):
        played("root", PARTY).run(line)


def test_all_is_pinned_to_those_present_when_it_was_typed():
    played(
        "root",
        "add pc ash\nadd pc bo\nstart absent=bo\nmark all injury label=rockfall\nadd pc cy before=@rockfall",
        "expect ash.injury 1\nexpect bo.injury 0\nexpect cy.injury 0",
    )


def test_a_label_used_again_means_the_newer_entry():
    played("root", "add pc ash\nroll ash trust 1 1 label=x\nroll ash trust 6 6 label=X\nexpect @x.total 12")


def test_removing_a_thing_takes_everything_under_its_name():
    campaign = played("root", PARTY)
    before = played("root", 'add pc Ashe\nadd pc "Zoë d\'Arc"\nadd npc "Old Tam"').now().head.state
    for line in ("mark ashe eyrie prestige", "gain ash forward 1", "remove eyrie", "remove ash"):
        campaign.run(line)
    assert campaign.now().head.state == before


def test_play_outside_a_session_is_kept_with_a_reminder_and_start_names_an_open_one():
    campaign = played("root", "add pc ash")
    assert "No session is open" in output(campaign, "mark ash injury")
    campaign.run("start")
    assert "No session is open" not in output(campaign, "mark ash injury")
    with pytest.raises(Refused, match="Session 1 is still open"):
        campaign.run("start")
    campaign.run("start --force")
    assert [line.session for line in log(campaign.now(), limit=3).entries] == [1, 1, 2]


def test_debts_lapse_at_the_end_which_lists_them():
    campaign = played("root", "add pc ash feats=sneak\nstart\nroll ash attempt 4 4 feat=sneak\nexpect ash.owes pick")
    assert "Lapsed: the pick that Ash owed for #4" in output(campaign, "end")
    assert get(campaign.now(), "ash.owes") == ()


def test_a_pick_can_name_an_earlier_roll():
    played(
        "root",
        "add pc ash feats=sneak\nroll ash attempt 4 4 feat=sneak label=a\nroll ash attempt 4 4 feat=sneak label=b",
        "pick ash strain for=@a\nrevert @b\nexpect ash.exhaustion 1\nexpect ash.owes none",
    )


@pytest.mark.parametrize("name", ["Ashe", "gm", "Old Tam", "12"])
def test_a_rename_takes_no_name_that_is_in_use(name):
    with pytest.raises(Refused):
        played("root", PARTY).run(f'set ash name "{name}"')


def test_faces_targets_and_options_may_be_typed_as_they_are_said():
    played(
        "root",
        PARTY,
        "roll ash trick-an-npc 4+3 old-tam overreact\nexpect ash.forward 1\nuse ashe help ash\nexpect last.total 8",
    )


def test_a_lone_number_is_offered_as_a_total():
    with pytest.raises(Refused) as caught:
        played("root", PARTY).run("roll ash persuade 9")
    assert "total=9" in caught.value.hints[-1]


def test_the_only_hold_needs_no_name():
    played("root", PARTY, "refused spend ash hold\nroll ash figure 6 6\nspend ash hold 2\nexpect ash.hold.figure 1")


def test_a_name_of_two_words_needs_no_quotes_and_a_choice_or_modifier_no_key():
    played("root", PARTY, "mark old tam injury\nharm Old Tam 1\nexpect old tam state out")
    played("dungeon-world", "add pc ash dexterity=16\nroll ash defy dex 3 3 +1\nexpect last.total 9")


def test_expect_under_all_names_the_one_who_differs_and_get_takes_only_one():
    campaign = played("root", "add pc ash injury=1\nadd pc bo")
    with pytest.raises(Refused, match=r"bo\.injury is 0, not 1"):
        output(campaign, "expect all.injury 1")
    with pytest.raises(NotUnderstood):
        get(campaign.now(), "all.injury")


def test_a_forced_value_stays_in_its_range_and_the_reply_says_so():
    assert "injury is 4, the nearest that fits" in output(played("root", PARTY), "set ash injury 9 --force")


def test_one_line_can_answer_two_questions_of_one_entry():
    played(
        "ryuutama",
        "add pc ash\ngain ash.xp 1200\nadvance ash hp=3 stat=dex\nadvance ash hp=3 pick=woods\nadvance ash hp=3",
        "pick ash str poison\nexpect ash.str 8\nexpect ash.owes none",
    )


def test_the_target_of_a_move_can_give_its_answer():
    played("root", PARTY, "mark ashe exhaustion\nuse ash plead on=ashe\npick ashe accepted\nexpect ashe.exhaustion 0")

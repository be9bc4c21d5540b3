import pytest

from tests.games.fantasypunk.table import play, refusal
from tests.ledgers import output


def test_a_bearer_added_by_name_has_ordinary_traits_and_no_burdens():
    play("""
        add pc Dov
        expect dov.brave 1
        expect dov.insightful 1
        expect dov.burdens none
        expect dov.state ok
    """)


def test_one_trait_cannot_be_both_striving_and_struggling():
    play("""
        refused add pc Dov striving=kind struggling=kind
        refused set ash.striving cautious
        set ash striving=cautious struggling=brave
        expect ash.cautious 2
        expect ash.brave 0
    """)


@pytest.mark.parametrize(("true", "outcome"), [(3, "automatic"), (2, "bonus"), (1, "chance"), (0, "reconsider")])
def test_giving_it_a_try_only_records_the_count(true, outcome):
    play(f"""
        use ash give-it-a-try true={true}
        expect last.outcome {outcome}
        roll ash brave 5 5
    """)


def test_a_roll_with_nothing_true_warns_and_is_unmodified():
    assert "No statement is true" in output(play(), "roll ash brave 5 5 true=0")


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ("6 1 6", "critical"),
        ("1 5 6", "solid"),
        ("4 6 4", "solid"),
        ("4 4 5", "messy"),
        ("3 3 3", "messy"),
        ("2 2 3", "miss"),
    ],
)
def test_the_best_two_dice_decide(faces, outcome):
    play(f"roll ash brave {faces} true=2", f"expect last.outcome {outcome}")


def test_a_switch_makes_six_a_miss_from_then_on():
    play("""
        roll ash brave 3 3 label=old
        set rules.messy-from 7
        roll ash brave 3 3
        expect last.outcome miss
        roll ash brave 3 4
        expect last.outcome messy
        amend @old 4 2
        expect @old.outcome messy
        refused set rules.messy-from 8
    """)


def test_fewer_than_two_dice_miss_whatever_is_added():
    play("""
        roll ash kind 6 mod=4
        expect last.outcome miss
        roll ash cautious mod=9
        expect last.outcome miss
        refused roll ash kind total=9
    """)


def test_a_modifier_adds_to_the_sum_and_a_total_stands_for_faces():
    play("""
        roll ash brave 4 5 mod=1
        expect last.outcome solid
        roll ash brave total=12
        expect last.outcome critical
        refused roll ash brave total=9 with=oath
    """)


def test_miscounted_faces_are_refused_with_the_pool_spelled_out():
    told = refusal(play(), "roll ash brave 5 5 with=lantern help=bryn")
    assert "Ash rolls 4 dice (2 brave + 1 from Bryn + 1 Lantern), not 2." in told


def test_the_gm_can_rule_that_other_dice_stand():
    play("""
        mark ash.forward label=earlier
        roll ash kind 1 1 5 6 --force
        expect last.total 11
        revert @earlier
        expect last.total 11
    """)


def test_a_chance_needs_an_approach():
    assert "approach=" in refusal(play(), "roll ash take-a-chance 5 5")


def test_forward_is_used_up_by_the_next_chance_alone_and_ongoing_lasts():
    play("""
        set ash forward=yes ongoing=yes
        set party.dice 3
        roll party group-effort 1 1 1
        roll ash take-a-shortcoming 1
        end scene
        expect ash.forward yes
        roll ash kind 5 5
        expect ash.forward no
        roll ash kind 5 5
        clear ash.ongoing
        refused roll ash kind 5 5
    """)


def test_the_gm_and_their_characters_have_ordinary_traits_and_the_party_has_none():
    play("""
        roll gm brave 3 3 true=2 pick=delay
        roll ferryman kind 5 5 help=ash
        expect last.outcome solid
        refused roll ferryman kind 5 5 help=gm
        refused roll party brave 5
    """)


@pytest.mark.parametrize(
    ("face", "shortcoming"),
    list(enumerate(["mistake", "commotion", "suspicion", "misunderstanding", "delay", "complication"], 1)),
)
def test_the_oracle_names_the_shortcoming(face, shortcoming):
    play(f"""
        roll ash take-a-shortcoming {face}
        expect last.outcome {shortcoming}
        expect ash.shortcoming {shortcoming}
    """)


def test_taking_a_shortcoming_pays_one_of_those_owed():
    play("""
        roll ash brave 3 3
        roll ash brave 4 4
        roll ash take-a-shortcoming 1
        expect ash.owes shortcoming
        use ash take-a-shortcoming pick=delay
        expect ash.owes none
        expect ash.shortcoming delay
    """)


def test_an_old_shortcoming_can_be_picked_while_a_newer_pick_waits():
    play("roll ash brave 3 3", "roll ash brave 6 6", "pick ash delay", "expect ash.owes insight")


def test_only_a_messy_hit_takes_a_shortcoming_and_only_a_critical_an_insight():
    play("""
        refused roll ash brave 5 5 pick=delay
        refused roll ash brave 4 4 pick=pass
        refused roll ash brave 4 4 pick=delay,mistake
        roll ash brave 4 4 pick=delay
        expect ash.shortcoming delay
        roll ash brave 6 6
        refused pick ash mistake
        pick ash pass
        expect ash.owes none
    """)


def test_a_messy_hit_after_an_uneven_start_owes_a_second_shortcoming():
    play("""
        roll ash kind 4 4 uneven=mistake
        expect ash.shortcoming mistake
        expect ash.owes shortcoming
    """)


@pytest.mark.parametrize(
    ("approach", "question"),
    [
        ("kind", "needs most"),
        ("brave", "resisted"),
        ("curious", "secret"),
        ("cautious", "which way"),
        ("insightful", "best thing"),
    ],
)
def test_intuition_asks_the_question_of_the_approach(approach, question):
    campaign = play("add pc Dov", f"roll dov {approach} 6 6 true=2")
    assert question in output(campaign, "pick dov listen-to-intuition")


def test_a_miss_says_to_brace_and_pushing_back_leaves_the_roll_as_it_fell():
    campaign = play()
    assert "Brace yourself" in output(campaign, "roll ash brave 1 2 label=miss")
    campaign.run("use ash push-back with=oath")
    assert output(campaign, "get ash.oath.weight") + output(campaign, "get @miss.outcome") == "2\nmiss\n"


@pytest.mark.parametrize(
    "line",
    [
        "ash play-your-role",
        "ash brace-yourself",
        "gm offer-a-choice",
        "gm foreshadow",
        "gm take-something-away on=ash",
        "gm show-the-mood",
        "gm ask-a-question",
        "gm random-encounter",
        "gm grant-their-wish",
        "gm add-a-but",
    ],
)
def test_a_story_move_changes_no_number(line):
    campaign = play()
    before = dict(campaign.now().head.state)
    campaign.run(f"use {line}")
    assert campaign.now().head.state == before


def test_a_roll_takes_one_burden_and_starts_uneven_once():
    play("""
        refused roll ash brave 4 5 2 2 with=lantern,oath
        refused roll ash brave 4 5 2 2 uneven=delay,mistake
        refused use ash push-back with=lantern,oath
    """)

from projections.reviews import review
from tests.games.fantasypunk.table import FALLING_APART, play
from tests.ledgers import output

CONTESTED = """
    propose ash "A ferry" kind=location
    agree bryn
    decline cyra "A ford"
    decline gm "A bridge"
"""


def part(campaign, who, session=None):
    return next(part for part in review(campaign.now(), session).parts if part.who == who)


def made_true(campaign):
    points = [point for point in part(campaign, "party").points if point.title.startswith("Now true")]
    return [evidence.text.split("“")[1].split("”")[0] for point in points for evidence in point.evidence]


def test_it_lists_the_words_that_proposals_made_true():
    campaign = play(
        *(CONTESTED, "settle 6 1"),
        *(CONTESTED, "settle 1 1 pick=cyra"),
        *(CONTESTED, "decline ash"),
        *(CONTESTED, "settle 1 1"),
    )
    assert made_true(campaign) == ["A ferry", "A ford"]
    assert "Undecided" in output(campaign, "review")
    campaign.run("pick ash gm")
    assert made_true(campaign) == ["A ferry", "A ford", "A bridge"]


def test_it_tells_how_each_burden_changed():
    campaign = play("""
        roll ash kind 5 4 with=lantern
        roll ash kind 5 1 with=lantern
        use ash small-rest with=lantern pick=mend
        add burden ash.scar weight=2
    """)
    ash = part(campaign, "ash")
    assert [(point.title, point.text, len(point.evidence)) for point in ash.points] == [
        ("Lantern", "Weight 3 → 4, cracked, mended", 3),
        ("Scar", "new, Weight 2", 1),
    ]
    assert ash.facts == ["Took 2 chances: 2 messy", "Unchanged: Oath 1"]


def test_it_offers_the_ways_to_fall_apart_and_then_release():
    campaign = play("remove ash.oath", "set ash.lantern.cracked yes")
    letting_go, holding_on = (offer.command for offer in part(campaign, "ash").advances)
    campaign.run(holding_on.replace("BURDEN", "lantern").replace("OPTION", "flee"))
    assert "permanent 0 → 1" in part(campaign, "ash").points[-1].text
    assert part(campaign, "ash").advances == []
    campaign.run("undo")
    campaign.run(letting_go.replace("BURDEN", "lantern"))
    assert part(campaign, "ash").points[-1].text == "let go"
    (release,) = part(campaign, "ash").advances
    campaign.run(release.command.replace("OPTION", "retire"))
    assert part(campaign, "ash").advances == []


def test_its_only_question_is_whether_the_tale_continues():
    campaign = play()
    (question,) = [point for each in review(campaign.now()).parts for point in each.points if point.state == "open"]
    campaign.run(question.command)
    assert part(campaign, "party").points[-1].state == "met"


def test_an_earlier_session_is_told_as_it_ended():
    campaign = play("use ash push-back with=oath", "end", "start", "mark ash.oath.weight 5", FALLING_APART)
    assert [point.text for point in part(campaign, "ash", 1).points] == ["Weight 1 → 2"]


def test_care_moves_are_left_out():
    assert "Hold On" not in output(play("use ash hold-on"), "review")

"""The session-end review, and the sheet's words."""

from projections.reviews import review
from tests.games.daggerheart.table import evening
from tests.ledgers import output

NIGHT = """
    gain ash.hope 3
    roll ash action 9 4
    roll ash action 9 5
    use ash hope-feature
    gain gm.fear 8
    roll bryn action 4 9
    roll bryn action 5 9
    use gm fear-feature cost=2
"""


def part(campaign, who, session=None):
    return next(each for each in review(campaign.now(), session).parts if each.who == who)


def offers(campaign, who):
    return [offer.command for offer in part(campaign, who).advances]


def test_hope_and_fear_are_shown_earned_spent_and_lost_at_the_cap():
    campaign = evening(NIGHT)
    assert part(campaign, "ash").facts[0] == "Hope 2 → 3: 4 earned, 3 spent, 1 lost at the cap"
    assert part(campaign, "gm").facts[0] == "Fear 0 → 10: 9 earned, 2 spent, 1 lost at the cap, +3 to begin"
    assert "Hope 9 + Fear 5" in part(campaign, "ash").points[0].evidence[0].text


def test_an_earlier_session_keeps_its_own_account():
    campaign = evening(NIGHT + "end\nstart\nspend ash.hope")
    assert part(campaign, "ash", 1).facts[0] == "Hope 2 → 3: 4 earned, 3 spent, 1 lost at the cap"
    assert part(campaign, "ash").facts[0] == "Hope 3 → 2: 0 earned, 1 spent, 0 lost at the cap"


def test_the_account_follows_a_reroll():
    campaign = evening("set ash.hope 6\nroll ash action 9 4\namend last 4 9")
    assert part(campaign, "ash").facts[0] == "Hope 2 → 6: 0 earned, 0 spent, 0 lost at the cap, +4 set by hand"


def test_a_milestone_offers_each_character_one_level():
    campaign = evening()
    assert offers(campaign, "ash") == []
    campaign.run(part(campaign, "party").points[0].command)
    assert part(campaign, "party").points[0].state == "met"
    assert "advance ash pick=experiences,PICK experiences=PAIR" in offers(campaign, "ash")
    assert offers(campaign, "bryn") == [
        "advance bryn pick=PICKS",
        "advance bryn pick=traits,PICK traits=PAIR",
        "advance bryn pick=traits,traits traits=FOUR",
    ]
    campaign.run("advance ash pick=hp,stress")
    assert offers(campaign, "ash") == ["add experience ash.NAME"]
    campaign.run("add experience ash.diver")
    assert offers(campaign, "ash") == []
    assert offers(campaign, "bryn")


def test_the_sheet_says_marked_or_left():
    campaign = evening("set ash armor.max=3 hp=2\nadd countdown Tide")
    sheet = output(campaign, "sheet ash")
    assert all(text in sheet for text in ("2/6 marked", "0/6\n", "0/3\n"))
    assert "4/4 left" in output(campaign, "sheet tide")


def test_why_explains_a_threshold():
    told = output(evening("set ash level=2 major.base=7"), "why ash.major")
    assert all(word in told for word in ("armor", "level", "9"))


def test_a_side_given_late_is_counted():
    campaign = evening("roll ash action 9 4\nroll ash action total=12\npick ash fear")
    assert "2 action rolls: 1 with Hope, 1 with Fear, 0 critical" in part(campaign, "ash").facts

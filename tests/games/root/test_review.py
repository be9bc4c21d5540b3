"""The review: evidence beside each drive and nature, and what is still open."""

import pytest

from projections.reviews import review
from tests.games.root.tables import ARMED, GAME, TRIO, root
from tests.ledgers import output

CAST = """
add faction denizens
add npc mob block=guard count=5
add npc growler block=bear
add npc moll block=guard
add connection ash.protector on=bo
add connection ash.lover on=bo
set ash revenge=grub partisan=eyrie protection=bo
set ash.eyrie.reputation 3
set ash.denizens.reputation -2
mark mob morale
end
start
"""
# For each drive or nature with a hint: an entry that it should bring, and a near miss that it shouldn't.
HINTS = {
    "activist": ("roll ash vilify 1 1 on=eyrie", "roll ash endorse 1 1 on=eyrie"),
    "advisor": ("roll ash endorse 1 1 on=eyrie", "roll ash vilify 1 1 on=eyrie"),
    "arsonist": ("roll ash wreck 1 1", "roll bo wreck 1 1"),
    "bandit": ("roll ash persuade 1 1", "roll ash figure 1 1"),
    "charitable": ("remove ash.sword", "remove bo.spear"),
    "combative": ("roll ash engage 1 1 on=mob", "roll ash engage 1 1 on=moll"),
    "commander": ("roll ash lead 1 1 on=eyrie", "roll ash command 1 1 on=eyrie"),
    "defender": ("use ash protector", "use ash lover"),
    "dove": ("mark mob morale 3", "mark moll morale 3"),
    "explorer": ("roll bo search 1 1", "roll bo path 1 1 pace=urgent"),
    "extrovert": ("use ash lover", "use ash protector"),
    "generous": ("mark ash depletion", "use ash press-forward"),
    "hero": ("roll ash engage 1 1 on=moll", "roll ash engage 1 1 on=bo"),
    "hustler": ("roll ash trick-an-npc 1 1", "roll ash persuade 1 1"),
    "improviser": ("roll ash trust 1 1 feat=hide", "roll ash attempt 1 1 feat=sneak"),
    "inspiring": ("clear mob morale all", "mark moll morale"),
    "kleptomaniac": ("roll ash trust 1 1 feat=pickpocket", "roll ash attempt 1 1 feat=sneak"),
    "martyr": ("roll bo paired 1 1 on=mob ally=ash", "roll bo engage 1 1 on=mob"),
    "muckraker": ("roll ash attempt 1 1 feat=sneak", "roll ash trust 1 1 feat=hide"),
    "populist": ("roll ash forge 6 6 on=eyrie", "roll ash sway 6 6 on=eyrie"),
    "rebellious": ("roll ash draw 1 1 on=denizens", "roll ash intimidate 1 1 on=denizens"),
    "sage": ("roll ash sway 6 6 on=eyrie", "roll ash forge 6 6 on=eyrie"),
    "schemer": ("roll ash persuade 1 1", "roll bo persuade 1 1"),
    "scrappy": ("roll ash vicious 6 6 on=moll", "roll ash battle-fury 6 6 on=growler"),
    "survivor": ("roll bo return 1 1 pace=flee", "roll bo return 1 1 pace=brisk"),
    "ambition": ("mark ash denizens prestige 5", "mark ash eyrie prestige 5"),
    "chaos": ("roll ash vilify 6 6 on=eyrie", "roll ash vilify 1 1 on=eyrie"),
    "discovery": ("roll bo forest 1 1 pace=rush", "roll bo path 1 1 pace=urgent"),
    "esprit-de-corps": ("harm mob 9", "harm moll 9"),
    "folk-hero": ("mark ash denizens prestige", "mark ash eyrie prestige"),
    "freedom": ("roll ash forge 6 6 on=eyrie", "roll ash lead 6 6 on=eyrie"),
    "glory": ("roll ash vicious 6 6 on=moll", "roll bo lunge 6 6 on=mob amount=3"),
    "greed": ("add item ash.crown value=5", "add item bo.crown value=5"),
    "guardian": ("mark growler morale 5", "harm moll 9"),
    "infamy": ("mark ash eyrie notoriety 3", "mark ash denizens notoriety 3"),
    "partisan": ("mark ash eyrie prestige", "mark ash denizens prestige"),
    "protection": ("use ash protector", "use ash lover"),
    "revenge": ("roll ash target 4 4 on=grub", "roll ash target 4 4 on=moll"),
    "wanderlust": ("roll bo path 1 1 pace=urgent", "roll bo search 1 1"),
}


def part(campaign, who="ash", session=None):
    return next(each for each in review(campaign.now(), session).parts if each.who == who)


def point(campaign, goal, **which):
    return next(each for each in part(campaign, **which).points if each.id == goal)


def entries(campaign, goal):
    return [each.entry for each in point(campaign, goal).evidence]


@pytest.mark.parametrize("goal", HINTS)
def test_a_hint_brings_its_entries_and_no_others(goal):
    campaign = root(ARMED, CAST, f"set ash {'drives' if goal in GAME.catalogue['drive'] else 'nature'} {goal}")
    wanted, near_miss = HINTS[goal]
    entry = campaign.run(wanted).entry
    campaign.run(near_miss)
    assert entries(campaign, goal) == [entry]


def test_every_hint_is_tested():
    hinted = {goal.id for kind in ("drive", "nature") for goal in GAME.catalogue[kind].values() if goal.hints}
    assert hinted == {*HINTS, "traveler"}


def test_a_trade_takes_an_item_lost_and_one_gained():
    campaign = root(TRIO, "set ash.drives traveler\nadd item ash.locket")
    assert entries(campaign, "traveler") == []
    campaign.run("remove ash.locket")
    assert len(entries(campaign, "traveler")) == 2


def test_small_gains_count_for_greed_once_they_add_up():
    campaign = root(TRIO, "set ash.drives greed\nadd item ash.idol value=3")
    assert entries(campaign, "greed") == []
    campaign.run("gain ash coin 2")
    assert len(entries(campaign, "greed")) == 2


def test_a_beaten_beast_is_evidence_after_it_has_left_play():
    campaign = root(TRIO, "set ash.drives guardian\nadd npc growler block=bear")
    entry = campaign.run("harm growler 6").entry
    campaign.run("remove growler")
    assert entries(campaign, "guardian") == [entry]


def test_notes_come_by_tag_and_only_to_whom_they_are_about():
    campaign = root(TRIO, "set ash drives=justice nature=fool")
    mine = campaign.run('note "The miller is paid" about=ash tag=justice').entry
    campaign.run('note "The judge is bribed" about=bo tag=justice')
    blurted = campaign.run('note "Ash tells the mayor" about=ash tag=nature').entry
    assert (entries(campaign, "justice"), entries(campaign, "fool")) == ([mine], [blurted])


def test_a_drive_is_asked_until_it_pays_and_then_never_again():
    campaign = root(TRIO, "set ash.drives justice")
    campaign.run(point(campaign, "justice").command)
    campaign.run("end")
    assert (point(campaign, "justice").state, point(campaign, "justice").command) == ("met", "")
    assert part(campaign).openings[0].first.question == "Ash has an advance to spend. On what?"
    campaign.run("start")
    assert point(campaign, "justice").state == "open"
    assert point(campaign, "justice", session=1).state == "met"


def test_a_drive_that_pays_by_itself_is_asked_only_if_it_may_have_been_missed():
    campaign = root(TRIO, "set ash.drives ambition,wanderlust\nmark ash eyrie prestige 3")
    assert "2 more prestige with Eyrie" in point(campaign, "ambition").text
    assert point(campaign, "wanderlust").state == "noted"
    campaign.run("roll bo path 1 1 pace=urgent")
    assert point(campaign, "wanderlust").command == "fulfil ash wanderlust"


def test_a_corrected_entry_takes_its_payment_out_of_the_review():
    campaign = root(TRIO, "set ash.drives ambition\nmark ash eyrie prestige 5 label=x\namend @x amount=4")
    assert (point(campaign, "ambition").state, entries(campaign, "ambition")) == ("noted", [])


def test_only_advances_under_their_caps_are_offered():
    campaign = root(TRIO, "set ash charm=2 cunning=2 injury.max=6 borrowed=a,b")
    assert part(campaign).advances == []
    campaign.run("gain ash advances")
    offers = {offer.command.split()[2].partition("=")[0]: offer.text for offer in part(campaign).advances}
    assert list(offers) == ["stat", "move", "skills", "feats", "track", "connection"]
    assert (offers["stat"], offers["track"]) == ("finesse, luck or might", "exhaustion or depletion")


def test_the_swap_is_offered_until_it_is_used_and_a_paid_drive_stays_in_view():
    campaign = root(TRIO, "set ash.drives greed\nfulfil ash greed")
    assert len(part(campaign).swaps) == 2
    campaign.run("swap ash drop=greed drive=crime")
    assert part(campaign).swaps == []
    assert {each.id: each.state for each in part(campaign).points} == {"crime": "noted", "greed": "met"}


def test_an_absent_character_is_asked_nothing():
    campaign = root(TRIO, "set ash.drives greed\nend\nstart absent=ash\nend")
    assert part(campaign).points == []
    assert "Absent." in output(campaign, "review")


def test_an_offer_says_what_is_still_open():
    campaign = root(TRIO, "add pc di playbook=ranger skills=cleave granted=disarm,tracking moves=hardy advances=1")
    offers = {offer.command.split()[2].partition("=")[0]: offer.text for offer in part(campaign, "di").advances}
    assert offers["skills"] == "has 1 of 7; up to 2: harry-a-group, vicious-strike or any other"
    assert offers["connection"] == "has 0 of 6; up to 2: watcher, protector or any other"
    assert (
        offers["move"]
        == "has 1 of 5; silent-paws, slip-away, poisons-and-antidotes, forager, threatening-visage or dirty-fighter"
    )
    assert [feat for feat in GAME.ids("feat") if feat not in offers["feats"]] == ["hide", "sneak", "tracking"]

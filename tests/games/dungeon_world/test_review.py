import pytest

from cli.script import run_script
from projections.reviews import review
from tests.games.dungeon_world.party import table

EVENING = """
set ash bonds bram 1
roll ash dex 1 1 label=miss
roll ash spout 5 5 label=lore
roll bram aid 5 5 on=ash label=aid
harm ogre 30 label=kill
gain bram coins 50 label=loot
note "Stood over the fallen scribe" about=ash tag=good label=deed
"""
ASH = "class=fighter alignment=good xp=5"


def parts(campaign, session=None):
    return {part.who: part for part in review(campaign.now(), session).parts}


@pytest.mark.parametrize(
    ("who", "question", "label"),
    [
        ("party", "discovery", "@lore"),
        ("party", "victory", "@kill"),
        ("party", "treasure", "@loot"),
        ("ash", "bond-bram", "@aid"),
        ("ash", "alignment", "@deed"),
    ],
)
def test_each_question_has_its_evidence_and_a_command_that_meets_it(who, question, label):
    campaign = table(EVENING, ash=ASH)

    def point():
        return next(point for point in parts(campaign)[who].points if point.id == question)

    assert [each.entry for each in point().evidence] == [campaign.now().entry_named(label)]
    campaign.run(point().command)
    assert (point().state, point().command) == ("met", "")


def test_the_review_counts_misses_and_says_who_will_level_into_what():
    campaign = table(EVENING, "fulfil ash alignment; fulfil party victory", ash=ASH)
    ash = parts(campaign)["ash"]
    assert "1 XP from 1 miss" in ash.facts[1]
    assert "level 2" in ash.facts[-1]
    assert not ash.advances
    campaign.run("end")
    own, borrowed = parts(campaign)["ash"].advances
    assert (
        "iron-hide" in own.text
        and "bloodthirsty" not in own.text
        and "backstab" in borrowed.text
        and "smite" not in borrowed.text
    )
    campaign.run(borrowed.command.replace("MOVE", "backstab").replace("STAT", "dex"))
    assert not parts(campaign)["ash"].advances


def test_an_earlier_session_is_reviewed_as_it_ended():
    campaign = table(EVENING, "fulfil ash bond on=bram; end; start", ash=ASH)
    assert [point.state for point in parts(campaign, 1)["ash"].points] == ["met", "noted"]
    assert [point.state for point in parts(campaign)["ash"].points] == ["open"]


def test_the_absent_are_neither_reviewed_nor_paid():
    campaign = table("end; start absent=bram; fulfil bram alignment; fulfil party treasure; end")
    run_script("expect ash.xp 1\nexpect bram.xp 0", campaign)
    assert list(parts(campaign)) == ["party", "ash"]


def test_a_session_pays_five_xp_at_most_and_the_next_starts_afresh():
    table(
        "set ash bonds bram 2; refused fulfil bram bond on=ash; fulfil ash bond; fulfil ash alignment",
        "fulfil party discovery; fulfil party victory; fulfil party treasure; fulfil ash treasure; end",
        "expect ash.xp 5; refused fulfil ash alignment; start; end; expect ash.xp 5",
    )

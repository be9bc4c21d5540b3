"""Each way through an advance or a swap runs, and each advance that would run has a way."""

import random
from itertools import combinations, combinations_with_replacement

import pytest

from ledger import NotUnderstood, Refused
from ledger.games.daggerheart.schema import TRAITS
from projections import get
from projections.reviews import Decision, interview, review
from tests.ledgers import played

ROOT = """
    add faction eyrie
    add faction denizens
    add pc Ash playbook=thief luck=2 nature=kleptomaniac drives=greed,thrills moves=rope-a-dope advances=1
    add pc Bo
    add pc Cy
    add connection ash.friend on=bo
"""
DAGGERHEART = "add pc Ash level={}\nadd experience ash.sailor\nadd experience ash.liar\nstart\nuse party milestone"
FALLING_APART = "add pc Ash\nadd burden ash.oath\nadd burden ash.map\nset ash.state falling-apart"
TABLES = [
    ("root", ROOT),
    ("root", "add pc Ash playbook=dealer advances=1"),
    ("root", "add pc Ash advances=1\nadd pc Bo\nadd faction eyrie\nadd faction cult"),
    *(("dungeon-world", f"add pc Ash class={each} level=3 xp=20") for each in ("fighter", "wizard", "bard", "ranger")),
    ("dungeon-world", "add pc Ash class=thief level=10 xp=20"),
    ("dungeon-world", "add pc Ash xp=20"),
    *(("daggerheart", DAGGERHEART.format(level)) for level in (1, 4, 7)),
    *(("ryuutama", f"add pc Ash xp=10000 taken={taken}") for taken in range(9)),
    ("fantasypunk", FALLING_APART),
    ("fantasypunk", "add pc Ash\nset ash.state released"),
]


def ways(whole, given=(), choose=list):
    step = whole.after(given)
    if not isinstance(step, Decision):
        yield step
        return
    values = [choice.value for choice in step.choices]
    answers = [",".join(some) for count in range(step.fewest, step.most + 1) for some in combinations(values, count)]
    for answer in choose(answers or ["Big Pockets"]) if given else answers or ["Big Pockets"]:
        yield from ways(whole, (*given, answer), choose)


@pytest.mark.parametrize(("game", "setup"), TABLES)
def test_every_way_through_runs(game, setup):
    campaign, rng = played(game, setup), random.Random(1)
    (part,) = (part for part in review(campaign.now()).parts if part.who == "ash")
    assert "advance" in [opening.id for opening in part.openings]
    for opening in part.openings:
        whole = interview(campaign.now(), "ash", opening.id)
        for forms in ways(whole, choose=lambda answers: rng.sample(answers, min(3, len(answers)))):
            assert campaign.run(forms[0].filled({}), dry_run=True).written


@pytest.mark.parametrize(
    ("level", "earlier"),
    [
        (1, ""),
        (2, "set ash advancements=t2-hp,t2-evasion marked-traits=agility,finesse,strength"),
        (4, ""),
        (7, "set ash.proficiency 5"),
    ],
)
def test_daggerheart_offers_just_the_pairs_of_picks_that_the_rules_allow(level, earlier):
    campaign = played("daggerheart", DAGGERHEART.format(level), earlier)
    ids, legal = campaign.now().table.game.ids("advancement"), set()
    unmarked = [trait for trait in TRAITS if trait not in (get(campaign.now(), "ash.marked-traits") or ())]
    for picks in (*combinations(ids, 1), *combinations_with_replacement(ids, 2)):
        line = f"advance ash pick={','.join(picks)}"
        line += f" traits={','.join(unmarked[: 2 * picks.count('traits')])}" if "traits" in picks else ""
        line += (
            f" experiences={','.join(['sailor,liar'] * picks.count('experiences'))}" if "experiences" in picks else ""
        )
        try:
            campaign.run(line, dry_run=True)
            legal.add(tuple(sorted(picks)))
        except Refused:
            continue
    found = ways(
        interview(campaign.now(), "ash", "advance"),
        choose=lambda answers: answers[:1] if "," in answers[0] else answers,
    )
    assert {tuple(sorted(forms[0].intent.details["pick"].split(","))) for forms in found} == legal
    assert ("experiences", "traits") in legal


def test_a_wizard_is_asked_for_the_spell_that_a_level_brings():
    campaign = played("dungeon-world", "add pc Ash class=wizard level=2 xp=9 spells=alarm")
    whole = interview(campaign.now(), "ash", "advance")
    spells = [choice.value for choice in whole.after(["logical", "int"]).choices]
    assert "fireball" in spells and "alarm" not in spells


@pytest.mark.parametrize(
    "answers", [["luck"], ["stat", "luck"], ["feats", "hide,hide"], ["feats", ""], ["feats", "hide,sneak,tracking"]]
)
def test_an_answer_that_is_no_choice_is_refused(answers):
    with pytest.raises(NotUnderstood, match="of the choices that are open"):
        interview(played("root", ROOT).now(), "ash", "advance").after(answers)

"""Three corrected rules, each of which keeps its old reading in an old campaign."""

import shutil

import pytest

from cli.script import run_script
from ledger import Campaign
from tests.games.ryuutama.party import journey
from tests.ledgers import ROOT, output

RAISED = (
    "gain ash.xp 1200\nadvance ash hp=3 stat=str\nadvance ash hp=3 pick=woods\nadvance ash hp=3 stat=spi pick=shock\n"
)


def test_a_veteran_whose_str_rose_from_8_to_12_has_40_hp():
    journey("""
        add pc Vet str=12 str.start=8 type=attack hp.extra=20 xp=7500 taken=8
        expect vet.hp.max 40
        expect vet.hp 40
        expect vet.load.max 23
        set rules.maxima raised
        expect vet.hp.max 48
    """)


def test_a_level_leaves_the_starting_stats_and_the_switch_works_at_once():
    campaign = journey(f"""{RAISED}
        expect ash.str.start 6
        expect ash.spi.start 6
        expect ash.hp.max 21
        expect ash.mp.max 12
        set rules.maxima raised
        expect ash.mp.max 16
        heal ash 20
        expect ash.hp 25
    """)
    reply = output(campaign, "set rules.maxima starting")
    assert "Ash's maxima are now 21 HP and 12 MP" in reply and "HP 25 → 21" in reply
    assert "twice starting STR" in output(campaign, "why ash.hp.max")


def test_a_typed_stat_moves_its_start_by_as_much():
    journey(f"""{RAISED}
        set bo.str 10
        expect bo.str.start 10
        set ash.str 12
        expect ash.str.start 10
        set ash str.start=8 str=10
        expect ash.str.start 8
        set ash.str 4
        expect ash.str.start 4
        refused set ash.str.start 6
        refused set ash.str.start 5
        refused add pc Odd str.start=8
    """)


@pytest.mark.parametrize(
    ("gear", "size"),
    {
        "tent": 3,
        "large-tent": 5,
        "arctic-tent": 5,
        "sleeping-bag": 1,
        "barrel": 5,
        "light-shield": 3,
        "heavy-shield": 3,
        "light-armor": 3,
        "medium-armor": 5,
        "heavy-armor": 5,
    }.items(),
)
def test_standard_gear_has_the_size_that_the_switch_gave_when_it_was_added(gear, size):
    journey(f"""
        add item ash.{gear}
        add item cyra.thing gear={gear} size=2
        set rules.gear-sizes no
        add item bo.{gear}
        expect ash.load {size}
        expect bo.load 1
        expect cyra.load 2
    """)


def test_a_barrel_is_a_container():
    journey("add item party.barrel\nexpect party.barrel.capacity 10")


def test_a_second_technical_type_adds_nothing_to_concentration():
    journey("""
        set ash type=technical,technical fumbles=2
        roll ash sense 2 3 concentrate=mp,fumble
        expect last.total 8
        mark rules.concentration-stacks
        roll ash sense 2 3 concentrate=mp,fumble
        expect last.total 9
    """)


def test_an_old_campaign_keeps_the_old_readings_until_it_is_switched():
    shutil.copyfile(ROOT / "tests" / "fixtures" / "format-1" / "ryuutama.tally", "old.tally")
    script = """
        expect rules.maxima raised
        expect rules.gear-sizes no
        expect rules.concentration-stacks yes
        add pc Newt xp=100
        add item newt.barrel
        expect newt.load 1
        expect newt.barrel.capacity 0
        advance newt hp=3 stat=str
        expect newt.hp.max 19
        expect newt.str.start 8
        set rules.maxima starting
        expect newt.hp.max 19
        set newt.str.start 6
        expect newt.hp.max 15
    """
    with Campaign.open("old.tally") as campaign:
        run_script(script, campaign)

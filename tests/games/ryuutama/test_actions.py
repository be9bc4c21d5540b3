"""What each one at the table is offered."""

from projections import actions
from tests.games.ryuutama.party import journey


def offered(campaign, who, start=""):
    return [action for action in actions(campaign.now(), who).actions if action.line.startswith(start)]


def required(action):
    return {each.key: [choice.value for choice in each.choices] for each in action.inputs if each.required}


def test_a_traveller_has_the_skills_of_their_class_and_none_of_the_gms_moves():
    moves = {action.move for action in offered(journey("set ash.class hunter"), "ash")}
    assert {"travel", "bow", "eat", "class-hunting"} <= moves
    assert moves.isdisjoint({"healing", "snakebite", "benediction", "next-day"})


def test_nothing_is_blocked_for_lack_of_an_input():
    campaign = journey("set ash class=healer xp=100\nset bo.poison 4\nset party food=1 herbs=1")
    assert [each.line for who in ("ash", "party", "gm") for each in offered(campaign, who) if each.blocked] == []
    assert [action.move for action in offered(campaign, "party")] == ["next-day", "victory"]


def test_first_aid_is_offered_for_the_statuses_that_are_held():
    campaign = journey("set ash.class healer\nset bo poison=4 injury=4\nset cyra shock=6 muddled=4")
    ways = [required(action) for action in offered(campaign, "ash", "roll ash first-aid")]
    assert ways == [{"on": ["bo"], "pick": ["injury", "poison"]}, {"on": ["cyra"], "pick": ["muddled", "shock"]}]


def test_a_level_offers_each_way_to_share_its_points():
    ways = [required(action) for action in offered(journey("set ash str=12 xp=100"), "ash", "advance")]
    assert ways == [{"hp": [str(hp)], "mp": [str(3 - hp)], "stat": ["dex", "int", "spi"]} for hp in range(4)]


def test_a_level_is_offered_with_no_stat_left_to_raise():
    ways = offered(journey("set ash str=12 dex=12 int=12 spi=12 xp=100"), "ash", "advance")
    assert [list(required(action)) for action in ways if not action.blocked] == [["hp", "mp"]] * 4


def test_each_spell_is_offered_with_the_targets_that_it_needs():
    campaign = journey("""
        set bo.type magic
        add spell bo.spark mp=4 damage=spi
        add spell bo.mend mp=3 heals=int
        add spell bo.doom mp=99
        add npc Boar condition=6
    """)
    ways = [required(action) for action in offered(campaign, "bo", "roll bo cast")]
    assert ways == [{"spell": ["spark"], "on": ["boar"]}, {"spell": ["mend"]}]
    assert offered(campaign, "ash", "roll ash cast") == []


def test_whoever_has_an_attack_of_their_own_is_offered_that():
    campaign = journey("""
        add npc Boar accuracy=d8+d4
        add item ash.sword weapon=blade equipped=yes
        add item ash.yew weapon=bow
    """)
    assert [action.dice for action in offered(campaign, "boar", "roll boar attack")] == [(8, 4)]
    moves = {action.move for action in offered(campaign, "ash")}
    assert "attack" in moves and "axe" not in moves
    (swap,) = offered(campaign, "ash", "set")
    assert (swap.title, swap.blocked) == ("Equip Yew", "")
    campaign.run(swap.line)
    assert campaign.now().table.get("ash.yew.equipped")

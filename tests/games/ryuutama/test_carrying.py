"""Containers, animals, and items that work while equipped."""

import pytest

from ledger import Refused
from tests.games.ryuutama.party import journey, with_pack
from tests.ledgers import output

PACKED = """
add item ash.pack capacity=4 size=2
add item ash.rope in=pack
add item bo.pot size=2 in=ash.pack
add animal party.mule capacity=6 riders=1
"""


def test_what_is_stowed_is_the_containers_load_and_not_its_owners():
    journey(f"""{PACKED}
        expect ash.pack.load 3
        expect ash.load 2
        expect bo.load 0
        set bo.pot.in none
        expect bo.load 2
        expect ash.pack.load 1
    """)


def test_each_of_a_count_has_its_size():
    journey("""
        add item ash.pot size=2
        expect ash.pot.count 1
        gain ash.pot.count 2
        expect ash.load 6
        spend ash.pot.count 1
        expect ash.load 4
        refused spend ash.pot.count 3
        refused set ash.pot.count 1001
        add item party.tent count=2
        expect party.beds 6
    """)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("add item ash.anvil size=2 in=pack", "room for 4, and that comes to 5"),
        ("set ash.rope.count 3", "room for 4"),
        ("set ash.rope.size 3", "room for 4"),
        ("set ash.pack.capacity 2", "room for 2"),
        ("set ash.pack.capacity 0", "still holds things"),
        ("add item ash.pin in=rope", "Rope has no capacity"),
        ("add item ash.hat equipped=yes in=pack", "is equipped"),
        ("set ash.pack.in pack", "itself"),
        ("add item ash.pouch capacity=1 in=pack", "only an animal"),
        ("set ash.rope.capacity 1", "only an animal"),
        ("add animal party.cat in=mule", "goes in nothing"),
    ],
)
def test_what_does_not_fit_is_refused(line, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        journey(PACKED).run(line)
    assert refusal.value.hints


def test_an_overfull_container_can_be_emptied_and_handed_on():
    journey(f"""{PACKED}
        add item ash.anvil size=5 in=pack --force
        set ash.rope.in none
        refused set ash.rope.in pack
        give ash.pack cyra
        expect cyra.pack.load 7
    """)


def test_a_container_rides_on_an_animal_at_its_own_size():
    journey(f"""{PACKED}
        set ash.pack.in mule
        expect party.mule.load 2
        expect ash.load 0
        refused set party.mule.animal no
    """)


def test_equipping_takes_an_item_out_and_what_is_equipped_stays_out():
    journey(f"""{PACKED}
        set ash.rope.equipped yes
        expect ash.rope.in none
        refused set ash.rope.in pack
        set ash.rope equipped=no in=pack
        expect ash.pack.load 3
    """)


def test_a_gift_comes_out_and_a_container_goes_with_what_it_holds():
    journey(f"""{PACKED}
        add item ash.lamp in=pack
        give ash.lamp cyra
        expect cyra.lamp.in none
        give ash.pack cyra
        expect cyra.rope.in cyra.pack
        expect bo.pot.in cyra.pack
        expect cyra.load 3
        expect ash.load 0
        set cyra.pack.in party.mule
        give party.mule bo
        expect cyra.pack.in bo.mule
    """)


@pytest.mark.parametrize("line", ["remove ash.pack", "sell ash.pack price=1", "remove ash"])
def test_a_container_that_goes_leaves_things_to_their_owners(line):
    journey(f"{PACKED}{line}\nexpect bo.pot.in none\nexpect bo.load 2\nundo\nexpect bo.load 0")


def test_an_animal_is_no_load_and_the_party_counts_everyones():
    journey("""
        add animal ash.dog
        add item bo.goose animal=yes size=3 count=2
        add animal party.mule
        expect ash.dog.size 0
        expect bo.load 0
        expect party.animals 4
    """)


@pytest.mark.parametrize(("classes", "left"), [("noble", 3), ("farmer", 5), ("merchant", 5), ("farmer,merchant", 5)])
def test_animals_past_the_free_ones_eat_and_drink(classes, left):
    journey(f"""
        set ash.class {classes}
        add animal party.mule count=5
        set party food=10 water=10
        use party next-day
        expect party.food 10
        set rules.upkeep yes
        use party next-day
        expect party.food {left}
        expect party.water {left}
    """)


def test_travellers_eat_before_animals():
    campaign = journey("set rules.upkeep yes\nadd animal party.mule count=3\nset party food=4 water=3")
    assert "Feeding 2 animals takes 1 food and 0 water, short" in output(campaign, "use party next-day")
    assert [campaign.now().table.get(path) for path in ("cyra.hunger", "party.food")] == [0, 0]


def test_an_item_that_suits_any_helps_everywhere():
    campaign = journey("add item ash.staff suits=any bonus=2 equipped=yes\nset party terrain=desert weather=snow")
    assert "+2 Staff = 9" in output(campaign, "roll ash travel 3 4")
    assert "Staff" not in output(campaign, "roll ash perception 3 4")
    journey("add item ash.crampons suits=a\nexpect ash.crampons.suits alpine")


def test_an_equipped_item_raises_the_maxima_until_it_is_lost():
    journey("""
        add item ash.charm hp=3 mp=2
        expect ash.hp.max 12
        set ash.charm.equipped yes
        expect ash.hp.max 15
        expect ash.mp.max 14
        set ash hp=15 mp=14
        give ash.charm bo
        expect ash.hp 12
        expect ash.mp 12
        expect bo.hp.max 12
    """)


def test_a_packs_own_tracks_and_pools_keep_their_names_and_bring_no_rules():
    pack = {
        "track": {"hp": {"owner": "item", "start": 3}},
        "pool": {"count": {"owner": "item"}, "animals": {"start": 9}},
    }
    script = """
        add item ash.hat equipped=yes
        add item ash.pot size=2
        expect ash.hp.max 12
        expect ash.load 2
        set party food=5 water=5
        set rules.upkeep yes
        use party next-day
        expect party.food 2
    """
    with_pack(pack, script)

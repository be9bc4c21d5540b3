"""Gold, and items with a count and a price."""

from tests.games.ryuutama.party import journey, with_pack
from tests.ledgers import output

TORCHES = "set ash.gold 100\nbuy ash torch count=3 price=5\n"


def test_standard_gear_needs_a_price_and_supplies_weigh_nothing():
    journey("""
        set ash.gold 100
        refused buy ash tent
        buy ash water count=5 price=1
        buy ash herbs count=2 price=10
        expect party.water 5
        expect party.herbs 2
        expect ash.gold 75
        expect ash.load 0
    """)


def test_a_purchase_is_one_item_and_more_of_the_same_joins_it():
    journey(f"""{TORCHES}
        buy ash torch count=2 price=5
        expect ash.torch.count 5
        expect ash.load 5
        buy ash torch price=9
        expect ash.torch-2.price 9
        expect ash.gold 66
    """)


def test_a_second_piece_of_standard_gear_has_its_numbers_too():
    journey(
        "set ash.gold 99\nbuy ash tent price=9\nbuy ash tent price=8\nexpect ash.tent-2.size 3\nexpect party.beds 6"
    )


def test_a_sale_is_of_the_whole_count_for_half_of_what_was_paid():
    campaign = journey(TORCHES)
    assert "sells 3 Torch for 7 gold" in output(campaign, "sell ash.torch")
    assert [campaign.now().table.get(path) for path in ("ash.gold", "ash.load")] == [92, 0]
    journey("add item ash.stick\nrefused sell ash.stick")


def test_some_of_a_count_may_be_sold_at_a_price_for_each_or_for_the_lot():
    journey(f"""{TORCHES}
        refused sell ash.torch 4 price=1
        refused sell ash.torch price=1 total=3
        sell ash.torch 2 price=4
        expect ash.gold 93
        amend last total=5
        expect ash.gold 90
        expect ash.torch.count 1
    """)


def test_some_of_a_count_may_be_given():
    journey(f"""{TORCHES}
        gain ash.torch.count 2
        give ash.torch 1 bo
        give ash.torch 2 bo
        expect bo.torch.count 3
        expect bo.torch.price 5
        expect ash.torch.count 2
        refused give ash.torch 3 bo
        give ash.torch cyra
        expect cyra.load 2
    """)


def test_doses_add_up_and_so_does_what_was_paid_for_them():
    journey("""
        set ash.gold 100
        buy ash salve count=2 price=20 heals=4
        buy ash salve price=20
        expect ash.salve.uses 3
        sell ash.salve
        expect ash.gold 70
    """)


def test_a_pack_gives_prices_and_numbers():
    gear = {
        "pony": {"price": 40, "animal": True, "capacity": 9},
        "sabre": {"price": 30, "size": 3, "weapon": "blade", "damage": 2},
        "candle": {"price": 6, "size": 0, "count": 3},
    }
    script = """
        set ash.gold 100
        set rules.gear-sizes no
        buy ash pony
        buy ash sabre in=pony
        buy ash candle count=2
        expect ash.gold 18
        expect ash.pony.load 3
        expect ash.sabre.damage 2
        expect ash.candle.count 6
        expect ash.load 0
    """
    with_pack({"gear": gear}, script)

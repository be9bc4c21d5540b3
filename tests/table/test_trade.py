"""Giving, buying, selling and using up."""

import pytest

from cli.script import run_script
from ledger import Intent, Refused
from ledger.games import GAMES
from projections import review, why
from tests.ledgers import output, played

MONEY = {"root": "coin", "dungeon-world": "coins", "ryuutama": "gold", "daggerheart": "handfuls"}


@pytest.mark.parametrize(("game", "money"), MONEY.items())
def test_money_and_things_change_hands_in_one_entry_each(game, money):
    campaign = played(
        game,
        f"""add pc ash {money}=9
        add pc bo
        give ash.{money} 3 party
        give party {money} 1 to bo
        refused give bo.{money} 2 ash
        buy ash Rope price=2
        buy ash rope price=1 by=party
        expect party.{money} 1
        refused buy bo lamp price=2
        refused buy ash lamp
        give ash.rope bo
        give ash.rope-2 bo
        sell bo.rope price=4
        expect bo.{money} 5
        expect ash.{money} 4""",
    )
    assert campaign.now().table.things("item", "bo") == ("bo.rope-2",)
    assert [reason.text for reason in why(campaign.now(), f"bo.{money}".replace("handfuls", "gold")).reasons][-2:] == [
        f"Party gives 1 {money} to Bo",
        f"Bo sells Rope for 4 {money}",
    ]
    campaign.run("undo 3")
    assert campaign.now().table.things("item", "ash") == ("ash.rope", "ash.rope-2")


@pytest.mark.parametrize("game", GAMES)
def test_an_item_is_used_up_and_goes_with_its_uses(game):
    played(
        game,
        """add pc ash
        add pc bo
        add item ash.torch uses=2
        use ash torch
        give ash.torch bo
        expect bo.torch.uses 1
        use bo bo.torch
        refused use bo torch
        refused give bo.torch bo""",
    )


@pytest.mark.parametrize(
    ("game", "hurt", "path", "healed"),
    [
        ("root", "mark bo.injury 4", "injury", 1),
        ("dungeon-world", "harm bo 9", "hp", 10),
        ("ryuutama", "harm bo 9", "hp", 6),
        ("daggerheart", "mark bo.hp 4", "hp", 1),
    ],
)
def test_an_item_heals_by_its_dice(game, hurt, path, healed):
    played(
        game,
        "add pc ash",
        "add pc bo",
        "add item ash.salve heals=d4+1",
        hurt,
        "use ash salve on=bo heal=2",
        f"expect bo.{path} {healed}",
        "expect ash.salve.uses 0",
    )


@pytest.mark.parametrize(("game", "money"), MONEY.items())
def test_listed_gear_brings_its_price_and_more_of_it_adds_uses(game, money):
    campaign = played(game, f"add pc ash {money}=9")
    campaign.submit(Intent("import", pack={"gear": {"tonic": {"price": 2, "uses": 2, "heals": "1"}}}))
    assert run_script(
        f"buy ash tonic count=2\nbuy ash tonic\nexpect ash.tonic.uses 6\nexpect ash.{money} 3", campaign
    ).checks


def test_a_supply_raises_its_pool():
    played(
        "dungeon-world",
        "add pc ash coins=9",
        "buy ash ammo count=3 price=1",
        "sell ash.ammo 2 price=2",
        "expect ash.ammo 1",
        "expect ash.coins 10",
    )
    played(
        "ryuutama", "add pc ash gold=50", "buy ash food count=4 price=10", "expect party.food 4", "expect ash.gold 10"
    )


def test_a_gift_arrives_unworn_and_is_never_lost_at_a_cap():
    played(
        "ryuutama",
        "add pc ash",
        "add pc bo",
        "add item ash.hat equipped=yes",
        "give ash.hat bo",
        "expect bo.hat.equipped no",
    )
    played(
        "daggerheart",
        "add pc ash gold=199",
        "add pc bo bags=1",
        "refused give bo.handfuls 2 ash",
        "give bo.bags 1 party",
        "expect party.gold 10",
    )
    played(
        "root",
        "add pc ash",
        "add pc bo",
        "add item ash.anvil load=8",
        "add item bo.bell load=8",
        "refused give ash.anvil bo",
    )


def test_what_is_given_to_a_stranger_leaves_the_ledger():
    campaign = played(
        "root",
        "add pc ash coin=3",
        "add npc miller",
        "add item ash.axe",
        "give ash.axe miller",
        "give ash.coin 2 miller",
        "expect ash.coin 1",
    )
    assert not campaign.now().table.things("item", "ash")


def test_fantasypunk_has_no_money():
    with pytest.raises(Refused, match="keeps no money"):
        played("fantasypunk", "add pc ash").run("buy ash rope price=1")


def test_a_purchase_is_no_evidence_of_greed_or_of_loot():
    for game, setup, point, found in (
        ("root", "drives=greed coin=20", "greed", "add item ash.crown boxes=9"),
        ("dungeon-world", "coins=20", "treasure", "add item ash.crown"),
    ):
        campaign = played(game, f"add pc ash {setup}", "start", "buy ash plate price=9" + " boxes=9" * (game == "root"))
        campaign.run(found)
        points = (each for part in review(campaign.now()).parts for each in part.points if each.id == point)
        assert [each.entry for each in next(points).evidence] == [5]


def test_trades_are_amended_like_any_entry():
    played(
        "root",
        """add pc ash coin=9
        add pc bo
        add pc cy
        give ash.coin 3 bo label=loan
        amend loan 2
        amend loan to=cy
        expect cy.coin 2
        buy ash rope price=2 label=rope
        amend rope price=5
        expect ash.coin 2
        refused amend loan 5
        amend rope who=cy price=1
        expect cy.rope.load 1""",
    )


def test_use_means_the_move_where_an_item_shares_its_name():
    campaign = played("dungeon-world", "add pc ash", "add item ash.recover uses=1")
    assert "uses" not in output(campaign, "use ash recover").partition("Recover")[2]
    assert "uses 1 → 0" in output(campaign, "use ash ash.recover")

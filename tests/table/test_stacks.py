"""An item with several uses changes hands in part."""

import pytest

from ledger.games import GAMES
from tests.ledgers import output, played
from tests.speech.tables import effect_of, effects

STOCKED = "add pc ash\nadd pc bo\nadd item ash.potion uses=3\nadd item ash.wand uses=3"


@pytest.mark.parametrize("game", GAMES)
def test_some_uses_are_given_and_join_those_given_before(game):
    campaign = played(
        game,
        STOCKED,
        """set ash.potion.heals d8
        give ash.potion 1 bo
        expect ash.potion.uses 2
        expect bo.potion.uses 1
        expect bo.potion.heals d8
        refused give ash.potion 3 bo
        refused give ash.potion 1 ash
        give ash.potion 1 bo
        expect ash.potion.uses 1
        expect bo.potion.uses 2
        undo 2
        expect ash.potion.uses 3
        give ash.potion 1 bo
        amend last 2
        expect bo.potion.uses 2
        amend last 3
        expect bo.potion.uses 3""",
    )
    assert campaign.now().table.things("item", "ash") == ("ash.wand",)


def test_they_do_not_join_something_else_of_that_name():
    played(
        "dungeon-world",
        STOCKED,
        "add item bo.potion heals=d4",
        "give ash.potion 2 bo",
        "expect bo.potion.uses 1",
        "expect bo.potion-2.uses 2",
    )


def test_weight_and_price_are_shared_out_and_a_default_does_not_come_back():
    lot = "add pc ash\nadd pc bo\nadd item ash.tonic uses=3 {0}={1}\ngive ash.tonic 1 bo"
    for game, field, whole, kept, given in (
        ("dungeon-world", "weight", 4, 3, 1),
        ("ryuutama", "price", 300, 200, 100),
        ("root", "load", 0, 0, 0),
    ):
        table = played(game, lot.format(field, whole)).now().table
        assert [table.number(f"{who}.tonic.{field}") for who in ("ash", "bo")] == [kept, given]


def test_some_uses_are_sold():
    played(
        "ryuutama",
        """add pc ash gold=0
        add item ash.tonic uses=3 price=300
        sell ash.tonic 1
        expect ash.gold 50
        expect ash.tonic.price 200
        sell ash.tonic 2 price=7
        expect ash.gold 64""",
    )


@pytest.mark.parametrize("line", ["give ash.potion bo", "sell ash.potion price=1"])
def test_the_reply_says_when_they_all_go(line):
    assert "All 3 uses go with it" in output(played("root", STOCKED), line)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("ash gives bo a potion", ["give ash.potion 1 bo"]),
        ("ash gives bo one potion", ["give ash.potion 1 bo"]),
        ("bo takes 2 potions from ash", ["give ash.potion 2 bo"]),
        ("ash gives bo the potions", ["give ash.potion bo"]),
        ("ash drops a potion", ["spend ash.potion.uses 1"]),
        ("ash gives bo a wand", ["give ash.wand bo", "give ash.wand 1 bo"]),
    ],
)
def test_a_potion_is_one_of_them(game, typed, meanings):
    campaign = played(game, STOCKED)
    assert effects(campaign, typed) == [effect_of(campaign, each) for each in meanings]


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("ash sells a potion for 3", "sell ash.potion 1 price=3"),
        ("ash sells the potions for 3 each", "sell ash.potion 3 total=9"),
        ("ash sells the potions for 3", "sell ash.potion price=3"),
    ],
)
def test_a_sale_is_of_as_many_as_were_said(typed, means):
    campaign = played("root", STOCKED)
    assert effects(campaign, typed) == [effect_of(campaign, means)]

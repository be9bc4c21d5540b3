"""Monsters, shopping and starting gear."""

from itertools import combinations, product

import pytest

from ledger.games import load_game
from ledger.games.dungeon_world.schema import CharacterClass
from tests.games.dungeon_world.party import said, table
from tests.speech.tables import Person, say

GAME = load_game("dungeon-world")


def test_every_block_can_be_added_and_all_but_twelve_strike():
    campaign, harmless = table("remove ogre,troll"), []
    for block in GAME.ids("monster"):
        campaign.run(f"add monster {block}")
        if campaign.now().table.word(f"{block}.damage"):
            campaign.run(f"harm ash by={block}", dry_run=True)
        else:
            harmless.append(block)
    assert len(harmless) == 12
    assert {campaign.now().table.number(f"{block}.hp.max") for block in harmless} == {0}


def test_a_block_fills_the_paths_and_its_blow_can_be_met():
    table(
        "add monster angel; expect angel.piercing all; expect angel.damage b[2d10]+4",
        "expect angel.tags divine,intelligent,organized,solitary,terrifying; expect angel.attack 'Sword of Flames'",
        "harm ash by=angel damage-total=2 use=penitent extra=1; expect ash.hp 9",
        "harm ash by=angel use=indestructible-hunger; expect ash.hp 9",
        ash="moves=penitent,indestructible-hunger",
    )


def test_everything_with_a_price_can_be_bought_and_a_magic_item_has_none():
    campaign = table("refused buy ash vorpal-sword", ash="coins=100000")
    prices = {gear.id: gear.price for gear in GAME.catalogue["gear"].values() if gear.price}
    for ware in prices:
        campaign.run(f"buy ash {ware}")
    assert (len(prices), campaign.now().table.number("ash.coins")) == (53, 100000 - sum(prices.values()))


def test_packs_raise_their_pool_and_more_of_a_thing_adds_uses_and_weight():
    table(
        "buy ash arrows count=2; buy ash elven-arrows; buy ash elven-bread; expect ash.ammo 10; expect ash.rations 7",
        "expect ash.items none; buy ash bag-of-books count=2; buy ash bag-of-books",
        "expect ash.bag-of-books.uses 15; expect ash.bag-of-books.weight 6",
        "buy ash dagger; buy ash dagger; expect ash.dagger-2.weight 1; expect ash.coins 34",
        ash="coins=100",
    )


def test_a_potion_cures_in_place_of_healing():
    table(
        "buy ash healing-potion count=2; buy ash bandages; refused use ash healing-potion pick=weak",
        "refused use ash bandages pick=sick; use ash healing-potion pick=sick",
        "expect ash.sick no; expect ash.hp 1; expect ash.healing-potion.uses 1",
        ash="coins=200 sick=yes hp=1",
    )


def test_an_item_heals_with_the_users_bonuses():
    table(
        "set bram hp 1; add item ash.bandages like=bandages; use ash bandages on=bram heal=3; expect bram.hp 9",
        "add item ash.salve heals=d4; use ash salve on=bram heal=1,2; expect bram.hp 13",
        "expect bram.damage-forward +2,+2",
        ash="moves=devoted-healer,hospitaller,invigorate",
    )


def test_add_item_points_to_the_listing_without_using_it():
    campaign = table()
    assert "like=halberd" in said(campaign, "add item ash.halberd")
    assert campaign.now().table.number("ash.halberd.damage") == 0
    campaign.run("amend last like=halberd")
    assert campaign.now().table.number("ash.halberd.damage") == 1


@pytest.mark.parametrize("playbook", GAME.rules("class", CharacterClass).values(), ids=lambda each: each.id)
def test_every_outfit_can_be_chosen(playbook):
    campaign = table()
    for outfit in product(*(combinations(choice.bundles, choice.picks) for choice in playbook.choices)):
        gear = ",".join(option for taken in outfit for option in taken)
        assert campaign.run(f"add pc kit class={playbook.id} gear={gear}", dry_run=True).written


@pytest.mark.parametrize(
    ("ash", "script"),
    [
        (
            "class=thief gear=bloodweed,dagger,throwing-dagger,healing-potion",
            "expect ash.coins 10; expect ash.bloodweed.uses 3; expect ash.bloodweed.tags touch; expect ash.weight 4; "
            "expect ash.throwing-dagger-3.tags near,thrown",
        ),
        (
            "class=bard gear=lute,fine-clothes,dueling-rapier,coins coins=2",
            "expect ash.coins 5; expect ash.dueling-rapier.piercing 0; expect ash.weight 3",
        ),
        ("class=ranger gear=spear,arrows ammo=1", "expect ash.ammo 7; expect ash.spear.tags reach"),
        (
            "class=wizard gear=bag-of-books,staff,healing-potion",
            "expect ash.healing-potion.uses 4; expect ash.weight 5",
        ),
        ("class=druid gear=wooden-shield,spear,antitoxin", "expect ash.armor 1; expect ash.rations 0"),
        ("class=paladin gear=long-sword,rations", "expect ash.rations 10; expect ash.armor 3; expect ash.weight 8"),
        ("class=barbarian gear=two-handed,chainmail", "expect ash.two-handed-sword.damage 1; expect ash.weight 5"),
    ],
)
def test_starting_gear_has_the_playbooks_numbers(ash, script):
    table(script, ash=ash)


@pytest.mark.parametrize(
    "details",
    [
        "gear=scale",
        "class=fighter gear=scale,shield",
        "class=fighter gear=scale,shield,shield",
        "class=fighter gear=scale,shield,lute",
    ],
)
def test_each_choice_has_to_be_made_exactly(details):
    table(f"refused add pc kit {details}")


@pytest.mark.parametrize(
    ("playbook", "answers", "path", "value"),
    [
        ("wizard", ["alarm, telepathy, missile", "leather, dagger, antitoxin"], "spells", "magic-missile"),
        ("druid", ["mire", "hide, staff, 3 antitoxin"], "land", "mire"),
        ("barbarian", ["unencumbered", "glory, riches", "axe, chainmail"], "moves", "unencumbered-unharmed"),
    ],
)
def test_the_walk_asks_what_the_class_has_to_choose(playbook, answers, path, value):
    say(campaign := table(), "add pc", Person("Fern", playbook, "human", *[""] * 7, *answers))
    now = campaign.now().table
    assert value in now.words(f"fern.{path}")
    assert now.words("fern.items")
